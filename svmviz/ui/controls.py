"""Widgets bound to a scene's settings. C, γ and C⁺/C⁻ are scrubbed on the stage instead."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from svmviz.i18n import N_, _
from svmviz.picture.canvas import FEW_BOUNDARIES
from svmviz.scene import LAYERS, Scene
from svmviz.scene.limits import MAX_DEGREE
from svmviz.scene.scaling import scale_gamma
from svmviz.scene.settings import KERNELS, SOLVERS, STRATEGIES, TIES
from svmviz.ui import state
from svmviz.ui.arrangement import order_editor, tree_editor
from svmviz.ui.widgets import menu

_CHOICES: dict[str, tuple[str, Mapping[str, str]]] = {
    "strategy": (N_("Strategy"), STRATEGIES),
    "kernel": (N_("Kernel"), KERNELS),
    "ties": (N_("Tie rule"), TIES),
    "solver": (N_("Solver"), SOLVERS),
}
# The layers that people reach for, and those that are nearly always on.
_MAIN_LAYERS = ("margins", "support", "errors", "slack", "width", "lost", "all_lines", "arrows")
_BASIC_LAYERS = ("points", "boundaries", "labels", "regions", "ambiguity", "shared", "probes", "disagreement", "legend")


def controls(names: Sequence[str], slot: str = state.MAIN) -> None:
    """A widget for each of these settings that has an effect; "layers" and "basic_layers" are offered too."""
    for name in names:
        if state.scene(slot).settings.applies(name):
            _WIDGETS[name](slot)


def _bound(slot: str, name: str, value: Any) -> dict[str, Any]:
    return state.bind(f"{slot}:{name}", value, lambda new: state.change(slot, **{name: new}))


def _choice(name: str, slot: str) -> None:
    label, options = _CHOICES[name]
    titles = {option: _(title) for option, title in options.items()}
    value = getattr(state.scene(slot).settings, name)
    menu(f"{slot}:{name}", _(label), titles, value, lambda new: state.change(slot, **{name: new}))


def _degree(slot: str) -> None:
    bound = _bound(slot, "degree", state.scene(slot).settings.degree)
    st.number_input(_("Degree"), 1, MAX_DEGREE, required=True, **bound)


def _coef0(slot: str) -> None:
    bound = _bound(slot, "coef0", state.scene(slot).settings.offset)
    st.number_input(_("Offset (coef0)"), step=0.5, format="%g", required=True, **bound)


def _standardize(slot: str) -> None:
    bound = _bound(slot, "standardize", state.scene(slot).settings.standardize)
    st.toggle(_("Standardize"), help=_("Train on z-scores. Coordinates stay in your own units."), **bound)


def _balanced(slot: str) -> None:
    bound = state.bind(
        f"{slot}:balanced",
        state.scene(slot).settings.positive_weight == "balanced",
        lambda on: state.change(slot, positive_weight="balanced" if on else 1),
    )
    st.toggle(_("Balance C⁺ and C⁻"), help=_("For each machine, C⁺/C⁻ = negatives/positives."), **bound)


def _usual_gamma(slot: str) -> None:
    scene = state.scene(slot)
    st.button(
        _("Set γ from the points"),
        help=_("γ = 1 / (2 × the variance of the coordinates)"),
        disabled=scene.settings.gamma == scale_gamma(scene.points, scene.settings.standardize),
        on_click=lambda: state.change(slot, gamma="scale"),
        key=f"{slot}:gamma",
    )


def _has_effect(layer: str, scene: Scene) -> bool:
    K, settings = len(scene.classes), scene.settings
    boundaries = {"ovr": K, "hierarchical": K - 1}.get(settings.strategy, K * (K - 1) // 2)
    conditions = {
        "lost": settings.strategy == "hierarchical",
        "width": settings.kernel == "linear",
        "all_lines": boundaries > FEW_BOUNDARIES,
    }
    return conditions.get(layer, True)


def _layers(name: str, label: str, layers: Sequence[str], slot: str) -> None:
    scene = state.scene(slot)
    titles = {layer: _(LAYERS[layer]) for layer in layers if _has_effect(layer, scene)}
    bound = state.bind(
        f"{slot}:{name}",
        [layer for layer in titles if layer in scene.layers],
        lambda chosen: state.change(slot, layers=state.scene(slot).layers - set(titles) | set(chosen)),
        "default",
    )
    st.pills(_(label), list(titles), selection_mode="multi", format_func=titles.__getitem__, wrap=True, **bound)


_WIDGETS: dict[str, Callable[[str], None]] = {name: partial(_choice, name) for name in _CHOICES} | {
    "degree": _degree,
    "coef0": _coef0,
    "standardize": _standardize,
    "positive_weight": _balanced,
    "gamma": _usual_gamma,
    "tree": tree_editor,
    "order": order_editor,
    "layers": partial(_layers, "layers", N_("Show"), _MAIN_LAYERS),
    "basic_layers": partial(_layers, "basic_layers", N_("Basic layers"), _BASIC_LAYERS),
}
