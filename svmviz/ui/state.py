"""The current visitor's scenes and memory, as the pages see them."""

import hashlib
import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz import i18n
from svmviz.course.presets import DEFAULT, preset
from svmviz.errors import SvmVizError
from svmviz.files import from_link, scene_json
from svmviz.scene import Scene
from svmviz.ui.desk import MAIN, Binding, Desk, Slot
from svmviz.ui.launch import launch

KEEPER = "keeper"  # the key of the component through which the browser commits


def desk() -> Desk:
    """Callbacks run before the page does, so every look first takes in what the browser has sent."""
    if "desk" not in st.session_state:
        st.session_state.desk = Desk()
    found: Desk = st.session_state.desk
    if MAIN not in found.slots:
        origin = hashlib.sha256(scene_json(launch.scene).encode()).hexdigest() if launch.scene else ""
        found.slots[MAIN] = Slot(launch.scene or preset(DEFAULT), origin)
    found.absorb(st.session_state.get(KEEPER, {}).get("commit"))
    return found


def begin() -> None:
    """Start a run: apply the bound widgets that changed, and open a link."""
    for binding in list(desk().bindings.values()):
        if not _same(value := st.session_state.get(binding.key, binding.value), binding.value):
            attempt(binding.apply, value)
            binding.value = value
    i18n.set_language(language())
    if "scene" in st.query_params:
        attempt(_open_link, st.query_params["scene"])
        del st.query_params["scene"]  # or a reload would throw away the work done since


def _open_link(token: str) -> None:
    set_scene(from_link(token))
    desk().slots[MAIN].insists = True


def bind(name: str, value: Any, apply: Callable[[Any], None], default: str = "value") -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `apply` when the user changes it.

    `default` is the widget's name for its first value. Unlike a callback or a value set in the session's state,
    this cannot be lost when the next edit interrupts the run. If the value or the language has changed by other
    means, the key is new: messages on their way from the browser still carry the old widget's value, which would
    otherwise look like the user's choice.
    """
    last = desk().bindings.get(name)
    unchanged = last and _same(last.value, value) and last.language == i18n.language()
    key = last.key if last and unchanged else f"{name}-{secrets.token_hex(4)}"
    desk().bindings[name] = Binding(key, value, i18n.language(), apply)
    return {"key": key, default: value}


def _same(first: Any, second: Any) -> bool:
    """Pills give their choices in the order of clicking."""
    return set(first) == set(second) if isinstance(first, list) and isinstance(second, list) else first == second


def attempt(action: Callable[..., None], *arguments: Any) -> None:
    """Do something that may be refused; the refusal is shown and nothing changes."""
    try:
        action(*arguments)
    except SvmVizError as refusal:
        desk().refusals.append(str(refusal))


def scene(slot: str = MAIN) -> Scene:
    return desk().slots[slot].scene


def set_scene(new: Scene, slot: str = MAIN) -> None:
    desk().put(slot, new)


def open_scene(new: Scene, name: str) -> None:
    """Replace the work in hand. `name` says where the new scene came from."""
    set_scene(new)


def change(slot: str = MAIN, **changes: Any) -> None:
    attempt(lambda: set_scene(scene(slot).replace(**changes), slot))


def open_slot(slot: str, first: Scene) -> Scene:
    """A scene of its own, apart from the one that the pages share. It begins as `first`."""
    return desk().slots.setdefault(slot, Slot(first)).scene


def shown_scene(slot: str = MAIN) -> Scene:
    """The scene with its view grown to what the stage shows."""
    current, ask = scene(slot), desk().asks.get(slot)
    if not ask:
        return current
    width, height = ask["size"]
    return current.replace(view=current.view.filling(width, height, current.aspect))


def remember(key: str, value: Any) -> None:
    """Have the browser keep a JSON value across reloads and restarts."""
    desk().memory[key] = value


def recall(key: str, default: Any = None) -> Any:
    return desk().memory.get(key, default)


def language() -> str:
    """The visitor's choice, or else the browser's."""
    if get_script_run_ctx(suppress_warning=True) is None:
        return "en"
    chosen = st.session_state.desk.memory.get("language") if "desk" in st.session_state else None
    wanted = chosen or (st.context.locale or "").lower().split("-")[0]
    return wanted if wanted in i18n.LANGUAGES else "en"


# Callbacks and dialogs run in threads that never reach `begin`.
i18n.ask_when_unset(language)
