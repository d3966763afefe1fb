"""The visitor's scenes and memory, as the pages see them.

The browser owns them. It sends a whole copy after each change, and nothing here is ever sent back in its place.
A page that wants a change leaves a command, which the browser applies once. Until the next copy shows that it
has, the pages see the copy with the command's effect.
"""

import hashlib
import itertools
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz import i18n
from svmviz.course.presets import DEFAULT, PRESETS, preset
from svmviz.errors import SvmVizError
from svmviz.scene import Scene, from_dict, to_dict
from svmviz.live.launch import launch

MAIN = "main"  # the slot of the scene that the pages share; each lesson step has another
BRIDGE = "bridge"  # the key of the component through which the copy comes


class Command(NamedTuple):
    number: int
    kind: str  # see `apply` in web/state/workspace.js
    name: str  # of the slot, the fact, or the new scene
    value: Any = None


@dataclass
class Visitor:
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    copy: dict[str, Any] = field(default_factory=dict)  # empty until the browser has spoken
    starts: dict[str, dict[str, Any]] = field(default_factory=dict)  # how each slot begins
    commands: list[Command] = field(default_factory=list)
    numbers: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))
    scenes: dict[str, tuple[dict[str, Any], Scene]] = field(default_factory=dict)  # each slot's, as last read
    steps_taken: int | None = None

    @property
    def pending(self) -> list[Command]:
        applied = self.copy.get("applied", {}).get(self.session, 0)
        return [command for command in self.commands if command.number > applied]

    def command(self, kind: str, name: str, value: Any = None) -> None:
        self.commands = [*self.pending, Command(next(self.numbers), kind, name, value)]


def visitor() -> Visitor:
    """Callbacks run before the page does, so every look first takes the newest copy."""
    if "visitor" not in st.session_state:
        st.session_state.visitor = Visitor()
    found: Visitor = st.session_state.visitor
    found.copy = st.session_state.get(BRIDGE, {}).get("copy") or found.copy
    if MAIN not in found.starts:
        own = launch.scene
        start = {"scene": to_dict(own or preset(DEFAULT)), "origin": digest(own) if own else ""}
        found.starts[MAIN] = start | {"slot": MAIN, "example": None if own else [DEFAULT]}
        found.starts[MAIN]["name"] = "" if own else i18n._(PRESETS[DEFAULT].title)
    return found


def digest(scene: Scene) -> str:
    """Of all but the fields that have their default values, which a later release may add to."""
    usual = to_dict(Scene())
    own = sorted((name, value) for name, value in to_dict(scene).items() if value != usual[name])
    return hashlib.sha256(repr(own).encode()).hexdigest()[:16]


def open_slot(slot: str, first: Scene, origin: str | None = None) -> Scene:
    """A scene apart from the one that the pages share. It begins as `first`, and again when its origin changes."""
    visitor().starts[slot] = {"slot": slot, "scene": to_dict(first), "origin": origin or digest(first)}
    return scene(slot)


def scene(slot: str = MAIN) -> Scene:
    own = visitor()
    start, held = own.starts[slot], own.copy.get("slots", {}).get(slot)
    flat = held["scene"] if held and held["origin"] == start["origin"] else start["scene"]
    for command in own.pending:
        if command.kind == "forget" and slot.startswith(command.name):
            flat = start["scene"]
        elif (command.kind, command.name) == ("change", slot) or (command.kind in ("open", "visit") and slot == MAIN):
            flat = flat | command.value
    if slot not in own.scenes or own.scenes[slot][0] != flat:
        try:
            own.scenes[slot] = flat, from_dict(flat)
        except SvmVizError:  # damaged in the browser's storage: the stage says how, and Open can replace it
            return from_dict(start["scene"])
    return own.scenes[slot][1]


def shown_scene() -> Scene:
    """The scene with its view grown to what the stage shows."""
    current, size = scene(), visitor().copy.get("size")
    return current.replace(view=current.view.filling(size[0], size[1], current.aspect)) if size else current


def change(slot: str = MAIN, **changes: Any) -> None:
    """One undo step."""

    def command() -> None:
        old, new = to_dict(scene(slot)), to_dict(scene(slot).replace(**changes))
        visitor().command("change", slot, {name: value for name, value in new.items() if value != old[name]})

    attempt(command)


def restart(slot: str) -> None:
    visitor().command("change", slot, visitor().starts[slot]["scene"])


def open_scene(new: Scene, name: str, again: bool = False) -> None:
    """Replace the main scene, which the browser shelves first. `again` says that the new one can be had again."""
    visitor().command("visit" if again else "open", name, to_dict(new))


def attempt(action: Callable[..., None], *arguments: Any) -> None:
    """Do something that may be refused; the refusal is shown and nothing changes."""
    try:
        action(*arguments)
    except SvmVizError as refusal:
        visitor().command("say", str(refusal))


def remember(key: str, value: Any) -> None:
    """Have the browser keep a JSON value across reloads and restarts."""
    if recall(key) != value:
        visitor().command("remember", key, value)


def recall(key: str, default: Any = None) -> Any:
    value = visitor().copy.get("memory", {}).get(key)
    for command in visitor().pending:
        if (command.kind, command.name) == ("remember", key) or (
            command.kind == "forget" and key.startswith(command.name)
        ):
            value = command.value
    return default if value is None else value


def recall_all(start: str) -> dict[str, Any]:
    """The facts whose names begin so."""
    keys = [*visitor().copy.get("memory", {}), *(each.name for each in visitor().pending if each.kind == "remember")]
    return {key: value for key in sorted(keys) if key.startswith(start) and (value := recall(key)) is not None}


def forget(start: str) -> None:
    """Drop the facts and the slots whose names begin so."""
    visitor().command("forget", start)


def revision() -> int:
    """It changes whenever the browser sends a copy."""
    return int(visitor().copy.get("revision", 0))


def language() -> str:
    """The visitor's choice, or else the browser's."""
    if get_script_run_ctx(suppress_warning=True) is None:
        return "en"
    memory = st.session_state.visitor.copy.get("memory", {}) if "visitor" in st.session_state else {}
    wanted = memory.get("language") or (st.context.locale or "").lower().split("-")[0]
    return wanted if wanted in i18n.LANGUAGES else "en"


# Callbacks and dialogs run in threads that never reach the shell.
i18n.ask_when_unset(language)
