"""One visitor's scenes, and how the browser's edits are merged into them.

The browser commits whole scenes, and says at which revision it last edited each field. Fields edited since
the last revision that was taken in are the browser's; the rest stay as they are here. So a drag and a change
of strategy that cross on the wire both survive, and a commit that is repeated or skipped does no harm.
"""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.scene import Scene, from_dict, to_dict

MAIN = "main"  # the scene that the pages share; each lesson step has another


@dataclass
class Slot:
    scene: Scene
    origin: str = ""  # work saved in a browser is restored only if it began from the same origin
    version: int = 0  # counts the changes made here rather than in the browser: each is one undo step there
    insists: bool = False  # a link or a button chose this scene before the browser could restore its own


@dataclass
class Binding:
    """A widget that shows a value held elsewhere."""

    key: str
    value: Any  # what it was last known to hold
    language: str
    apply: Callable[[Any], None]  # what to do when the user changes it


@dataclass
class Desk:
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    slots: dict[str, Slot] = field(default_factory=dict)
    memory: dict[str, Any] = field(default_factory=dict)  # small things that the browser keeps for us
    refusals: list[str] = field(default_factory=list)  # waiting to be shown
    bindings: dict[str, Binding] = field(default_factory=dict)
    # From the browser:
    revision: int = 0
    asks: dict[str, Any] = field(default_factory=dict)  # how each slot's stage wants to be drawn
    offline: bool = False  # its socket is down, so pictures must come with the page
    steps: int = 0  # the sum of its presses of forward (+1) and back (−1) in present mode
    steps_taken: int = 0
    # A run that Streamlit has interrupted goes on for a moment beside the next, and must not write over it.
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def put(self, name: str, scene: Scene) -> None:
        with self._lock:
            slot = self.slots.setdefault(name, Slot(scene))
            if scene != slot.scene:
                slot.scene, slot.version = scene, slot.version + 1

    def absorb(self, commit: Any) -> None:
        with self._lock:
            self._absorb(commit)

    def _absorb(self, commit: Any) -> None:
        # After a restart, Streamlit replays the last commit to a session that it was not meant for.
        if not commit or commit["session"] != self.session or commit["revision"] <= self.revision:
            return
        for name, theirs in commit["slots"].items():
            if name in self.slots:
                self._merge(self.slots[name], theirs["scene"], theirs["edited"])
        if not self.revision:
            self.memory = commit["memory"] | self.memory
        self.asks, self.offline, self.steps = commit["asks"], commit["offline"], commit["steps"]
        self.revision = commit["revision"]

    def _merge(self, slot: Slot, theirs: dict[str, Any], edited: dict[str, int]) -> None:
        fresh = {name: theirs[name] for name, revision in edited.items() if revision > self.revision}
        try:
            slot.scene = from_dict(to_dict(slot.scene) | fresh)
        except SvmVizError:
            # The two edits do not go together, like a new point and the removal of its class. Keep the point.
            try:
                slot.scene = from_dict(theirs)
            except SvmVizError as refusal:
                self.refusals.append(str(refusal))

    def report(self, name: str) -> dict[str, Any]:
        """What the browser needs to know about one slot."""
        slot = self.slots[name]
        return {
            "session": self.session,
            "revision": self.revision,
            "slot": name,
            "scene": to_dict(slot.scene),
            "version": slot.version,
            "origin": slot.origin,
            "insists": slot.insists,
        }
