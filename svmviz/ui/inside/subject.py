"""What a view is given, and the few things that several views do with it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.scene import Scene
from svmviz.scene.scene import problem_of
from svmviz.svm.solution import Solution
from svmviz.ui import state

# With this height in pixels, a figure ends above the bottom of a 768-pixel projector.
HEIGHT = 580


@dataclass(frozen=True)
class Subject:
    scene: Scene
    model: Model
    machine: Machine  # a binary one
    toolbar: DeltaGenerator  # the place for the view's download control

    @property
    def solution(self) -> Solution:
        assert self.machine.solution is not None
        return self.machine.solution

    def identity(self, **ignored: Any) -> Hashable:
        """Equal while the machine is the same. Settings that do not matter are given a fixed value."""
        return problem_of(self.scene.replace(**ignored)), self.machine.name


def offer(label: str, key: str, **changes: Any) -> None:
    """A button that changes the scene's settings."""
    st.button(label, key=key, on_click=lambda: state.change(**changes), icon=":material/arrow_forward:")


def side_copy(slot: str, wanted: Scene, aid: str) -> Scene:
    """A scene in a slot of its own, so that its `aid` (its lines or its probes) never gets into the user's.

    It follows `wanted`, but the aid stays where the user put it for as long as the points are the same.
    """
    origin = state.digest(wanted)
    if slot in state.visitor().starts:
        current = state.scene(slot)
        same_points = current.labels == wanted.labels and current.points.tobytes() == wanted.points.tobytes()
        if same_points and len(getattr(current, aid)):
            wanted = wanted.replace(view=current.view, **{aid: getattr(current, aid)})
    return state.open_slot(slot, wanted, origin)
