"""Mounts the stage, and the keeper that carries the browser's edits to Streamlit."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import streamlit as st

from svmviz import i18n
from svmviz.errors import SvmVizError
from svmviz.picture.comparison import DEFAULT_PANELS
from svmviz.picture.markers import CLASS_OUTLINES, OUTLINES
from svmviz.picture.palette import PALETTES
from svmviz.scene import limits
from svmviz.scene.scaling import scale_gamma
from svmviz.ui import state
from svmviz.ui.stage.ask import read_ask
from svmviz.ui.stage.frames import SLIDERS, FrameMaker
from svmviz.ui.stage.routes import WEB, module_url
from svmviz.ui.stage.words import words

TOOLS = ("add", "spray", "erase", "relabel", "probe", "move")

# Inline code cannot import its neighbours, so it only fetches the real module.
_SHIM = """
export default async function (component) {
  return (await import(new URL(component.data.module, location.href).href)).mount(component);
}
"""


def _component(name: str, css: str | None = None) -> Callable[..., Any]:
    """Registering the same definition again is free, and each new runtime needs it."""
    return st.components.v2.component(f"svmviz_{name}", js=_SHIM, css=css)


def keeper(afterwards: bool = False) -> None:
    """It comes before the page, so that a slow page cannot hold it up; and after, with what the page changed."""
    desk = state.desk()
    data = {
        "module": module_url("keeper.js"),
        "commits": not afterwards,
        "report": desk.report(state.MAIN),
        "memory": desk.memory,
        "language": i18n.language(),
    }
    key = f"{state.KEEPER}-afterwards" if afterwards else state.KEEPER
    _component("keeper")(key=key, data=data, on_commit_change=lambda: None)


def stage(
    slot: str = state.MAIN,
    *,
    key: str,
    hint: str = "",
    compare: bool | None = None,
    side: bool = True,
    status: bool = True,
    tools: Sequence[str] | None = None,
    sliders: Sequence[str] | None = None,
    show: Mapping[str, Any] | None = None,
    caption: str | None = None,
    on_step: Callable[[int], None] | None = None,
    height: int | None = None,
) -> None:
    """The live plane for one slot's scene.

    `compare` draws the scene's panels side by side; left out, it does so for a lesson's scene that has some.
    `side` is the "Why here?" panel, and `status` the sentence under the plane. `show` overrides fields of the
    scene for drawing only. In present mode `caption` is shown, and forward and back call `on_step`, if given,
    instead of revealing the scene. Without a `height` it fills the window.
    """
    desk = state.desk()
    if on_step and desk.steps != desk.steps_taken:
        step = 1 if desk.steps > desk.steps_taken else -1
        desk.steps_taken += step
        on_step(step)
        st.rerun()
    scene = state.scene(slot)
    compare = slot != state.MAIN and bool(scene.panels) if compare is None else compare
    data = {
        "module": module_url("stage.js"),
        "report": desk.report(slot),
        "language": i18n.language(),
        "hint": hint,
        "compare": compare,
        "side": side and not compare,
        "status": status,
        "tools": list(TOOLS if tools is None else tools),
        "sliders": list(SLIDERS if sliders is None else sliders),
        "show": dict(show or {}),
        "caption": caption or "",
        "stepped": on_step is not None,
        "height": height,
        "usualGamma": scale_gamma(scene.points, scene.settings.standardize),
        "words": words(),
        "frame": _frame_by_page(slot) if desk.offline and slot in desk.asks else None,
        **_constants(),
    }
    _component("stage", _css())(key=key, data=data)


def _frame_by_page(slot: str) -> str | None:
    try:
        return FrameMaker().frame(state.scene(slot), read_ask(state.desk().asks[slot]))
    except SvmVizError as refusal:
        state.desk().refusals.append(str(refusal))
        return None


@cache
def _css() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(WEB.glob("*.css")))


@cache
def _constants() -> dict[str, Any]:
    return {
        "outlines": {name: outline.round(3).ravel().tolist() for name, outline in OUTLINES.items()},
        "panels": len(DEFAULT_PANELS),
        "markers": list(CLASS_OUTLINES),
        "colours": {name: PALETTES[name].colours for name in ("light", "dark")},
        "limits": {"points": limits.MAX_POINTS, "classes": limits.MAX_CLASSES, "probes": limits.MAX_PROBES},
    }
