"""Chooses the panels of a comparison: a ready-made set, or each panel's own strategy, kernel and C."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from svmviz.i18n import N_, _
from svmviz.picture.comparison import DEFAULT_PANELS
from svmviz.scene.limits import MAX_PANELS
from svmviz.scene.settings import KERNELS, STRATEGIES, TIES
from svmviz.ui import state
from svmviz.ui.widgets import menu

Panels = tuple[Mapping[str, Any], ...]

FEWEST_PANELS = 2
SETS: dict[str, tuple[str, Panels]] = {
    "strategies": (N_("Three strategies"), DEFAULT_PANELS),
    "all": (N_("All six"), tuple({"strategy": name} for name in STRATEGIES)),
    "kernels": (N_("Kernels"), tuple({"kernel": name} for name in KERNELS)),
    "C": (N_("Small to large C"), tuple({"C": C} for C in (0.01, 1.0, 100.0))),
    "ties": (N_("Tie rules"), tuple({"strategy": "ovo", "ties": name} for name in TIES)),
}
_SHARED = ""  # a panel that leaves a setting to the scene


def editor() -> None:
    panels = _panels()
    names = {key: _(name) for key, (name, _set) in SETS.items()}
    current = next((key for key, (_name, each) in SETS.items() if each == panels), None)
    st.segmented_control(
        _("What to compare"),
        list(names),
        format_func=names.__getitem__,
        label_visibility="collapsed",
        **state.bind("compare-set", current, _use_set, "default"),
    )
    rows = st.popover(_("Edit panels"), icon=":material/tune:", key="compare-editor", on_change="rerun")
    if not rows.open:
        return
    with rows:
        for number, panel in enumerate(panels):
            _row(number, panel, removable=len(panels) > FEWEST_PANELS)
        full = len(panels) == MAX_PANELS
        st.button(_("Add a panel"), "panel-add", on_click=_add, icon=":material/add:", disabled=full)


def _panels() -> Panels:
    return state.scene().panels or DEFAULT_PANELS


def _use_set(key: str | None) -> None:
    if key:
        state.change(panels=SETS[key][1])


def _row(number: int, panel: Mapping[str, Any], removable: bool) -> None:
    heading: Any = "collapsed" if number else "visible"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, label, options in (("strategy", _("Strategy"), STRATEGIES), ("kernel", _("Kernel"), KERNELS)):
            texts = {_SHARED: _("As in the scene")} | {key: _(text) for key, text in options.items()}
            value, apply = panel.get(name, _SHARED), partial(_set, number, name)
            menu(f"panel-{number}-{name}", label, texts, value, apply, label_visibility=heading, width=170)
        typed = f"{panel['C']:.6g}" if "C" in panel else _SHARED
        bound = state.bind(f"panel-{number}-C", typed, partial(_set, number, "C"))
        st.text_input("C", placeholder=_("As in the scene"), label_visibility=heading, width=130, **bound)
        st.button(_("Remove"), f"panel-{number}-remove", on_click=_remove, args=(number,), disabled=not removable)


def _set(number: int, name: str, value: str) -> None:
    panels = [dict(panel) for panel in _panels()]
    for panel in panels[number : number + 1]:
        panel[name] = value.strip()
        if panel[name] == _SHARED:
            del panel[name]
    state.change(panels=panels)


def _add() -> None:
    """The new panel has a strategy that no other has, so that it shows something new."""
    panels, shared = _panels(), state.scene().settings.strategy
    used = {panel.get("strategy", shared) for panel in panels}
    state.change(panels=[*panels, {"strategy": next((name for name in STRATEGIES if name not in used), shared)}])


def _remove(number: int) -> None:
    if len(panels := _panels()) > FEWEST_PANELS:
        state.change(panels=panels[:number] + panels[number + 1 :])
