"""The Strength layer: bands that are darker the more firmly a class wins, and one machine's level lines."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import short
from svmviz.picture import geometry
from svmviz.picture.canvas import FEW_BOUNDARIES, Canvas
from svmviz.picture.layers.labels import Labels
from svmviz.picture.regions.grid import Grid, is_straight
from svmviz.picture.regions.surfaces import surfaces_of
from svmviz.picture.shapes import Area, Line
from svmviz.picture.style.palette import blend
from svmviz.scene import Label
from svmviz.svm.function import TOLERANCE

_BANDS = 4
# Each band lies over the weaker ones, in its class's colour. Black needs less opacity, or it would hide the points.
_OPACITY = 0.1
_BLACK_OPACITY = 0.06
# Cells along each axis. Strength has creases even where the machines are straight, so it needs a grid of its own.
_CELLS = 96
_CELLS_FOR_MANY_BOUNDARIES = 56
_ROUND_STEPS = np.array([1.0, 2.0, 5.0, 10.0])


def draw_strength(canvas: Canvas, labels: Labels, model: Model) -> None:
    if canvas.alone or len(model.boundaries) == 1:
        _draw_levels_of_f(canvas, labels, model, canvas.alone or model.boundaries[0])
    else:
        _draw_strength_of_answer(canvas, model)


def _draw_strength_of_answer(canvas: Canvas, model: Model) -> None:
    """Shade each class's region in bands, by how firmly the rule gives each place to that class."""
    levels = _round_levels(model.rule.strength(model.decision_function(model.scene.points[model.used])))
    grid = _grid_for(canvas, model)
    values = surfaces_of(model, model.machines, grid)
    F = values.reshape(len(values), -1).T
    winner = model.rule.decide(F).winner.reshape(values.shape[1:])
    strength = model.rule.strength(F).reshape(values.shape[1:])
    for k, label in enumerate(model.classes):
        # Counted as negative in the other classes' regions, it passes through 0 on the border however steep it is.
        _draw_bands(canvas, grid, np.where(winner == k, strength, -strength), levels, (label,))
    _explain(canvas, _("Strength, in steps of {step}"), levels)


def _grid_for(canvas: Canvas, model: Model) -> Grid:
    if len(model.boundaries) > FEW_BOUNDARIES:
        return Grid.of(canvas.view, _CELLS_FOR_MANY_BOUNDARIES, _CELLS_FOR_MANY_BOUNDARIES)
    return Grid.of(canvas.view, _CELLS, _CELLS) if is_straight(model) else canvas.grid


def _draw_levels_of_f(canvas: Canvas, labels: Labels, model: Model, machine: Machine) -> None:
    """Shade both sides of one machine in bands of f, with a line at each round level."""
    if machine.f.flat:
        return
    levels = _round_levels(np.abs(machine.f(model.scaling(model.scene.points[machine.indices]))))
    for sign, side in ((1, machine.positive), (-1, machine.negative)):
        _draw_bands(canvas, canvas.grid, sign * canvas.surface(machine), levels, side)
        colour = blend(canvas.colour(side), canvas.palette.ink, share=0.3)
        for level in levels:
            _draw_level_line(canvas, labels, machine, sign * level, colour)
    _explain(canvas, _("Levels of f, in steps of {step}"), levels)


def _draw_level_line(canvas: Canvas, labels: Labels, machine: Machine, level: float, colour: str) -> None:
    """Draw and label the line on which f equals the level. A level that is drawn as a margin only gets its label."""
    paths = canvas.level(machine, level)
    if not paths:
        return
    drawn_as_margin = abs(level) == 1 and canvas.shows_margins and machine.f.has_margins
    if not drawn_as_margin:
        canvas.add(Line("level", paths, colour, width=0.7, opacity=0.7, name=machine.name))
    if canvas.shows("labels"):
        text = f"+{short(level)}" if level > 0 else short(level)
        labels.on_line(labels.note(text, colour), paths, optional=True)


def _round_levels(strength_at_points: Floats) -> list[float]:
    """Return levels at round steps, up to about the strength of the firmer points. They do not depend on the view."""
    step = float(np.quantile(strength_at_points, 0.9) or strength_at_points.max()) / _BANDS
    if step <= TOLERANCE:
        return []
    round_steps = _ROUND_STEPS * 10.0 ** np.floor(np.log10(step))
    nearest = round_steps[np.abs(np.log(round_steps / step)).argmin()]
    return (nearest * np.arange(1, _BANDS + 1)).tolist()


def _draw_bands(canvas: Canvas, grid: Grid, surface: Floats, levels: list[float], side: tuple[Label, ...]) -> None:
    """Shade the area above each level in the colour of this side."""
    name = str(side[0]) if len(side) == 1 else ""
    for rings in grid.above(surface, levels):
        if rings:
            canvas.add(_band(canvas, canvas.paths(geometry.lines(rings)), canvas.colour(side), name))


def _band(canvas: Canvas, rings: list[Floats], colour: str, name: str = "") -> Area:
    opacity = _BLACK_OPACITY if canvas.palette.monochrome else _OPACITY
    return Area("strength", rings, colour, opacity=opacity, name=name)


def _explain(canvas: Canvas, key: str, levels: list[float]) -> None:
    if levels:
        band = _band(canvas, [], canvas.palette.muted)
        canvas.explain(key.format(step=short(levels[0])), band, band, band)
