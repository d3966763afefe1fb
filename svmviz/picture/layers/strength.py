"""The Strength layer: bands that deepen the more firmly a place is won, and one machine's level lines."""

from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import short
from svmviz.picture.canvas import FEW_BOUNDARIES, Canvas
from svmviz.picture.layers.labels import Labels
from svmviz.picture.regions.faces import as_lines
from svmviz.picture.regions.grid import Grid, is_straight
from svmviz.picture.regions.surfaces import surfaces_of
from svmviz.picture.shapes import Area, Line
from svmviz.picture.style.palette import blend
from svmviz.scene import Label
from svmviz.svm.function import TOLERANCE

_BANDS = 4
# Each band is a veil of its class's colour over the weaker ones. Black needs less, or it would hide the points.
_VEIL, _BLACK_VEIL = 0.1, 0.06
# Along each axis, for few boundaries and for many. Strength has creases even where the machines are straight.
_CELLS, _FEWER_CELLS = 96, 56
_STEPS = np.array([1.0, 2.0, 5.0, 10.0])


def draw_strength(canvas: Canvas, labels: Labels, model: Model) -> None:
    if machine := canvas.alone or (model.boundaries[0] if len(model.boundaries) == 1 else None):
        _draw_function(canvas, labels, model, machine)
    else:
        _draw_bands(canvas, model)


def _draw_bands(canvas: Canvas, model: Model) -> None:
    levels = _levels(model.rule.strength(model.decision_function(model.scene.points[model.used])))
    few = len(model.boundaries) <= FEW_BOUNDARIES
    grid = (
        canvas.grid if few and not is_straight(model) else Grid.of(canvas.view, *[_CELLS if few else _FEWER_CELLS] * 2)
    )
    values = surfaces_of(model, model.machines, grid)
    F = values.reshape(len(values), -1).T
    winner, strength = (
        each.reshape(values.shape[1:]) for each in (model.rule.decide(F).winner, model.rule.strength(F))
    )
    for k, label in enumerate(model.classes):
        # Counted as negative in the other classes' regions, it passes through 0 on the border however steep it is.
        _veil(canvas, grid, np.where(winner == k, strength, -strength), levels, (label,))
    _explain(canvas, _("Strength, in steps of {step}"), levels)


def _draw_function(canvas: Canvas, labels: Labels, model: Model, machine: Machine) -> None:
    if machine.f.flat:
        return
    levels = _levels(np.abs(machine.f(model.scaling(model.scene.points[machine.indices]))))
    for sign, side in ((1, machine.positive), (-1, machine.negative)):
        _veil(canvas, canvas.grid, sign * canvas.surface(machine), levels, side)
        colour = blend(canvas.colour(side), canvas.palette.ink, 0.3)
        for level in levels:
            if not (paths := canvas.level(machine, sign * level)):
                continue
            if not (level == 1 and canvas.shows_margins and machine.f.has_margins):
                canvas.add(Line("level", paths, colour, 0.7, opacity=0.7, name=machine.name))
            if canvas.shows("labels"):
                labels.on_line(labels.note("+" * (sign > 0) + short(sign * level), colour), paths, optional=True)
    _explain(canvas, _("Levels of f, in steps of {step}"), levels)


def _levels(at_the_points: Floats) -> list[float]:
    """Round steps up to about the strength of the firmer points. They do not depend on the view."""
    step = float(np.quantile(at_the_points, 0.9) or at_the_points.max()) / _BANDS
    if step <= TOLERANCE:
        return []
    steps = _STEPS * 10.0 ** np.floor(np.log10(step))
    return (steps[np.abs(np.log(steps / step)).argmin()] * np.arange(1, _BANDS + 1)).tolist()


def _veil(canvas: Canvas, grid: Grid, z: Floats, levels: list[float], side: tuple[Label, ...]) -> None:
    name = str(side[0]) if len(side) == 1 else ""
    for rings in grid.above(z, levels):
        if rings:
            canvas.add(_band(canvas, canvas.paths(as_lines(rings)), canvas.colour(side), name))


def _band(canvas: Canvas, rings: Any, colour: str, name: str = "") -> Area:
    return Area("strength", rings, colour, opacity=_BLACK_VEIL if canvas.palette.monochrome else _VEIL, name=name)


def _explain(canvas: Canvas, key: str, levels: list[float]) -> None:
    if levels:
        canvas.explain(key.format(step=short(levels[0])), *[_band(canvas, [], canvas.palette.muted)] * 3)
