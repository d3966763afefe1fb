"""The sidebar that the playground and the pages behind it share."""

from typing import Any

import streamlit as st

from svmviz.course import presets
from svmviz.course.presets import PRESETS, Recipe, preset
from svmviz.i18n import _
from svmviz.ui import dialogs, state
from svmviz.ui.controls import controls
from svmviz.ui.launch import launch
from svmviz.ui.widgets import menu


def sidebar() -> None:
    with st.sidebar:
        _examples()
        controls(("strategy", "ties", "tree", "order", "positive_weight", "kernel", "degree", "layers"))
        with st.expander(_("Advanced")):
            controls(("coef0", "gamma", "standardize", "solver", "basic_layers"))
        dialogs.buttons()
    dialogs.show_open_one()


def example() -> tuple[str, Recipe | None] | None:
    """The example that the scene came from, as long as most of its points are still there."""
    name, *recipe = state.recall("example", None if launch.scene else [presets.DEFAULT]) or [None]
    if name not in PRESETS:
        return None
    original, points = preset(name, *recipe).points.tolist(), set(map(tuple, state.scene().points.tolist()))
    kept = sum(tuple(point) in points for point in original)
    if 2 * kept < len(original):
        return None
    return name, Recipe(*recipe) if recipe else PRESETS[name].recipe


def _load(name: str | None, *recipe: Any) -> None:
    if name is None:
        return
    new = preset(name, *recipe)
    if recipe:  # the same example drawn again, so the settings that were tried on it stay
        own = {"points": new.points, "labels": new.labels, "classes": new.classes, "view": new.view}
        same_classes = new.classes == state.scene().classes
        new = state.scene().replace(**own) if same_classes else new
    state.set_scene(new)
    state.remember("example", [name, *recipe])


def _examples() -> None:
    name, recipe = example() or (None, None)
    titles = {key: _(each.title) for key, each in PRESETS.items()}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xxsmall", wrap=False):
        menu("example", _("Example"), titles, name, _load, placeholder=_("Your own points"))
        if name and recipe:
            with st.popover(":material/casino:", help=_("Count, noise and seed")):
                _recipe(name, recipe)


def _recipe(name: str, recipe: Recipe) -> None:
    def bound(field: str) -> dict[str, Any]:
        value = getattr(recipe, field)
        return state.bind(f"recipe:{field}", value, lambda new: _load(name, *recipe._replace(**{field: new})))

    st.number_input(
        _("Points in a class"), presets.MIN_COUNT, presets.MAX_COUNT, step=5, required=True, **bound("count")
    )
    st.slider(_("Noise"), 0.0, presets.MAX_NOISE, step=0.05, **bound("noise"))
    st.number_input(_("Seed"), 0, presets.MAX_SEED, required=True, **bound("seed"))
