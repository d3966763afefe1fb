"""What the HTML export says about the place under the pointer. It is all worked out before the file is written."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmviz.analysis.equations import place_digits
from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.multiclass.explanation import Explanation, Reading
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.numerals import exact, short, signed
from svmviz.picture.captions.lettering import probe_names
from svmviz.picture.shapes import Picture
from svmviz.progress import report_progress, working_on
from svmviz.scene import Scene

_GRID_STEP = 11.0  # pixels between the places that are explained
_MOST_IN_GRID = 4000
_MOST_READINGS = 6


class ExplainedPlace(NamedTuple):
    x: float
    y: float
    marked: bool  # whether a probe or a point is here, and not just a crossing of the grid
    lines: list[str]  # the first is the heading


def explained_places(scene: Scene, model: Model, picture: Picture) -> list[ExplainedPlace]:
    """Return the explanation of each probe and point that the picture shows, and of a grid over its view."""
    named = list(_marked_places(scene))
    named += [(place, "") for place in _grid(picture)]
    digits = place_digits(scene.view)
    explained = []
    for number, (place, name) in enumerate(named):
        with working_on(number, len(named)):
            report_progress()
        x = round(float(place[0]), digits[0])
        y = round(float(place[1]), digits[1])
        heading = f"{name} ({exact(x)}, {exact(y)})".strip()
        explained.append(ExplainedPlace(x, y, marked=bool(name), lines=[heading, *_lines(model, place)]))
    return explained


def _marked_places(scene: Scene) -> Iterator[tuple[Floats, str]]:
    """Yield the place and the name of each probe, point and test point in view."""
    if "probes" in scene.layers:
        for place, name in zip(scene.probes, probe_names(scene), strict=False):
            yield place, _("Probe {name}").format(name=name)
    if "points" in scene.layers:
        yield from _named_points(scene)
    if "test" in scene.layers:
        for row in np.flatnonzero(scene.view.contains(scene.test_points)):
            yield scene.test_points[row], _("A test point of {name}").format(name=spoken(scene.test_labels[row]))


def _named_points(scene: Scene) -> Iterator[tuple[Floats, str]]:
    """Yield each place that has training points. Where several share one, its name counts those of each class."""
    rows_at: dict[bytes, list[int]] = {}
    for row in np.flatnonzero(scene.view.contains(scene.points)).tolist():
        rows_at.setdefault((scene.points[row] + 0.0).tobytes(), []).append(row)  # adding 0 turns −0 into 0
    weights = scene.weights
    for rows in rows_at.values():
        first = rows[0]
        if len(rows) == 1:
            message = _("A point of {name}") if weights[first] == 1 else _("A point of {name}, with weight {weight}")
            name = message.format(name=spoken(scene.classes[scene.codes[first]]), weight=short(weights[first]))
        else:
            counts = np.bincount(scene.codes[rows])
            codes = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
            name = ", ".join(f"{counts[code]} × {spoken(scene.classes[code])}" for code in codes)
        yield scene.points[first], name


def _grid(picture: Picture) -> Floats:
    """Return places all over the view, shape (n, 2). They are rounded, so that each is just what its heading says."""
    view = picture.view
    width, height = picture.size
    step = max(_GRID_STEP, np.sqrt(width * height / _MOST_IN_GRID))
    x_digits, y_digits = place_digits(view)
    xs = _cell_centres(view.x0, view.x1, width / step).round(x_digits)
    ys = _cell_centres(view.y0, view.y1, height / step).round(y_digits)
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def _cell_centres(low: float, high: float, cells: float) -> Floats:
    count = max(1, round(cells))
    return low + (np.arange(count) + 0.5) / count * (high - low)


def _lines(model: Model, place: Floats) -> list[str]:
    """Return the machines' values at a place, and then the verdict."""
    explanation = model.explain(place)
    readings = [reading for reading in explanation.readings if reading.asked]
    too_many = len(readings) > _MOST_READINGS
    if too_many:
        readings = _most_telling_first(readings, model, explanation)[:_MOST_READINGS]
    lines = [f"{reading.caption} = {signed(reading.value)}" for reading in readings]
    if too_many:
        lines.append("…")
    return [*lines, explanation.verdict]


def _most_telling_first(readings: list[Reading], model: Model, explanation: Explanation) -> list[Reading]:
    """Return the machines' values at a point, with those that best explain its class first.

    With a score for each class, the largest come first. Otherwise the winner's closest contests do.
    """
    if len(model.machines) == len(model.classes):
        return sorted(readings, key=lambda reading: -reading.value)
    winners = {machine.name for machine in model.machines if explanation.label in machine.positive + machine.negative}
    return sorted(readings, key=lambda reading: (reading.name not in winners, abs(reading.value)))
