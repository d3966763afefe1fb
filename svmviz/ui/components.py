"""Mounts the stage, the controls, and the bridge that carries copies and commands. See web/hosts/streamlit.js."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from svmviz.modules import css
from svmviz.live.session import Session
from svmviz.live.setup import STAGE, setup
from svmviz.ui import state
from svmviz.ui.navigation import PAGES
from svmviz.ui.routes import module_url

# Inline code cannot import its neighbours, so it only fetches the real module, from the app's root.
_SHIM = """
export default async function (component) {
  const root = location.pathname.replace(/(\\/(%s))?\\/*$/, "/");
  return (await import(location.origin + root + component.data.module)).mount(component);
}
""" % "|".join(PAGES)  # noqa: UP031 (the braces are JavaScript's)


def _mount(key: str, data: dict[str, Any], **callbacks: Any) -> None:
    """Registering the same definition again is free, and each new runtime needs it."""
    component = st.components.v2.component("svmviz", js=_SHIM)
    component(key=key, data=data | {"module": module_url("hosts/streamlit.js")}, **callbacks)


def bridge(afterwards: bool = False) -> None:
    """It comes before the page, so that a slow page cannot hold it up; and after, with the page's commands."""
    visitor = state.visitor()
    commands = [command._asdict() for command in visitor.pending]
    data = {"session": visitor.session, "revision": state.revision(), "commands": commands}
    if afterwards:
        _mount(f"{state.BRIDGE}-afterwards", data)
        return
    # The messages that would have gone over the socket, had it been open.
    session = Session(st.get_option("server.address"))
    replies = [session.handle(message) for message in visitor.copy.get("messages", ())]
    data |= {"setup": setup(), "css": css(), "start": visitor.starts[state.MAIN], "replies": replies}
    _mount(state.BRIDGE, data, on_copy_change=lambda: None)


def _start(slot: str) -> dict[str, Any] | None:
    return None if slot == state.MAIN else state.visitor().starts[slot]


def controls(names: Sequence[str], slot: str = state.MAIN, *, layout: str = "column", key: str = "") -> None:
    """Those of these controls that apply to a slot's scene, in a "column" or a "row". See live/controls."""
    if names:
        _mount(key or f"controls-{names[0]}", {"names": list(names), "layout": layout, "start": _start(slot)})


def stage(slot: str = state.MAIN, *, key: str, on_step: Callable[[int], None] | None = None, **options: Any) -> None:
    """The live plane for one slot's scene, with the options of `live.setup.STAGE`.

    In present mode forward and back call `on_step`, if given, at either end of the build-up.
    """
    visitor = state.visitor()
    steps = visitor.copy.get("steps", 0)
    if visitor.steps_taken is None or not on_step:
        visitor.steps_taken = steps
    elif steps != visitor.steps_taken:
        step = 1 if steps > visitor.steps_taken else -1
        visitor.steps_taken += step
        on_step(step)
        st.rerun()
    _mount(key, stage_data(slot, **{"stepped": on_step is not None, "staged": on_step is None} | options))


def stage_data(slot: str, **options: Any) -> dict[str, Any]:
    """A lecture also sends this for its next slide, as the option `ahead`."""
    compare = options.get("compare", slot != state.MAIN and bool(state.scene(slot).panels))
    data = STAGE | options | {"compare": compare}
    if compare:
        data |= {"side": False, "sliders": [f"{name}*" for name in data["sliders"]]}
    return {"stage": data, "start": _start(slot)}
