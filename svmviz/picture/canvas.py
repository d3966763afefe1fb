"""What every layer needs to know: the scene, the model, the colours, and the size of a pixel."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
import shapely

from svmviz.arrays import Floats, Ints, owners
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture import budget
from svmviz.picture.regions.faces import as_lines
from svmviz.picture.regions.grid import Grid, in_a_drag, levels_of, to_data
from svmviz.picture.regions.partition import Partition
from svmviz.picture.regions.surfaces import surfaces_of
from svmviz.picture.shapes import Area, Key, Line, Marks, Shape
from svmviz.picture.style.looks import Look, look_of, side_colour
from svmviz.picture.style.palette import Palette
from svmviz.scene import Label, Scene, View

# With more boundaries than this, only their deciding parts are drawn, without labels.
FEW_BOUNDARIES = 10
# Outlines are thinned out until they may be off by this many pixels. A drag's coarser grid is off by more.
_PRECISION, _PRECISION_IN_A_DRAG = 0.06, 0.2


@dataclass
class Canvas:
    scene: Scene
    model: Model | None
    view: View
    size: tuple[float, float]
    palette: Palette
    on_stage: bool = False  # otherwise in print, where nothing can be picked up or zoomed in on
    shapes: list[Shape] = field(default_factory=list)
    legend: dict[str, Key] = field(default_factory=dict)
    _levels: dict[tuple[str, float], list[Floats]] = field(default_factory=dict)
    _deciding: dict[Partition, list[list[Floats]]] = field(default_factory=dict)

    def add(self, *shapes: Area | Line | Marks, key: str | None = None) -> None:
        """Draw the shapes, and show their style in the legend under `key`."""
        shapes = tuple(map(self._styled, shapes))
        self.shapes.extend(shapes)
        if key:
            self.explain(key, *shapes)

    def explain(self, key: str, *shapes: Area | Line | Marks) -> None:
        """Only show the shapes' style in the legend."""
        if key not in self.legend and self.shows("legend"):
            self.legend[key] = Key(key, tuple(map(_sample_of, shapes)))

    def _styled(self, shape: Area | Line | Marks) -> Area | Line | Marks:
        if isinstance(shape, Line) and (width := self.palette.width(shape.role, shape.width)) != shape.width:
            return replace(shape, width=width)
        return shape

    def shows(self, layer: str) -> bool:
        return layer in self.scene.layers

    @property
    def shows_margins(self) -> bool:
        return bool(self.alone or self.scene.layers & {"margins", "width", "slack"})

    @cached_property
    def alone(self) -> Machine | None:
        """The boundary that the scene shows alone."""
        boundaries = self.model.boundaries if self.model else ()
        return next((machine for machine in boundaries if machine.name == self.scene.focus), None)

    @cached_property
    def drawn(self) -> tuple[Machine, ...]:
        """The boundaries that are drawn whole, with their labels and margins."""
        if self.alone or not self.model:
            return (self.alone,) if self.alone else ()
        few = len(self.model.boundaries) <= FEW_BOUNDARIES
        return self.model.boundaries if few or self.shows("all_lines") else ()

    @cached_property
    def marker_size(self) -> float:
        """Points shrink in a crowd, and on a small picture."""
        room = (self.size[0] * self.size[1] / max(1, len(self.scene.points))) ** 0.5
        return self.palette.marker_size or min(max(0.2 * room, 4.0), max(min(self.size) / 36, 7.0), 12.0)

    @cached_property
    def font(self) -> float:
        return self.palette.font or min(max(min(self.size) / 30, 12.0), 17.0)

    @property
    def small_font(self) -> float:
        return 0.8 * self.font if self.palette.font else max(11.0, 0.78 * self.font)

    @cached_property
    def looks(self) -> list[Look]:
        return [look_of(self.scene, code, self.palette) for code in range(len(self.scene.classes))]

    def colour(self, side: tuple[Label, ...]) -> str:
        return side_colour(self.scene, side, self.palette)

    def to_pixels(self, places: Floats) -> Floats:
        """From the bottom left corner, y up."""
        corner, scale = self._frame
        return (places - corner) * scale

    @cached_property
    def _frame(self) -> tuple[Floats, Floats]:
        view = self.view
        return np.array([view.x0, view.y0]), np.divide(self.size, (view.width, view.height))

    def whole_in_print(self, place: tuple[float, float], half: Floats) -> Floats:
        """The pixels of a box that the user put in view. Print cannot pan, so there it slides until all of it shows."""
        centre = self.to_pixels(np.array(place))
        if self.on_stage or not self.view.contains(np.array(place)):
            return centre
        reach = np.minimum(half + 1, np.divide(self.size, 2))
        return np.clip(centre, reach, self.size - reach)

    def from_pixels(self, pixels: Floats) -> Floats:
        return to_data(self.view, pixels / self.size)

    def paths(self, lines: Any) -> list[Floats]:
        """An array of Shapely lines in unit coordinates, thinned out, in data coordinates."""
        return self._paths_by_owner(lines, np.zeros(len(lines), dtype=np.intp), 1)[0]

    def rings(self, shapes: list[Any]) -> list[Floats]:
        """The same for the outlines and holes of Shapely polygons."""
        return self.rings_of_each([shapes])[0]

    def rings_of_each(self, groups: list[list[Any]]) -> list[list[Floats]]:
        """The same for several groups of polygons at once: Shapely's calls cost more than its work."""
        shapes = np.array([shape for group in groups for shape in group], dtype=object)
        polygons, shape_of = shapely.get_parts(shapes, return_index=True)
        rings, polygon_of = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
        return self._paths_by_owner(rings, owners(groups)[shape_of[polygon_of]], len(groups))

    def _paths_by_owner(self, lines: Any, owner_of: Ints, count: int) -> list[list[Floats]]:
        paths: list[list[Floats]] = [[] for _owner in range(count)]
        if len(lines):
            thinned = shapely.simplify(lines, self._precision, preserve_topology=False)
            places, line_of = shapely.get_coordinates(thinned, return_index=True)
            places, ends = to_data(self.view, places), np.bincount(line_of).cumsum().tolist()
            for owner, start, end in zip(owner_of.tolist(), [0, *ends], ends, strict=False):
                if end > start:
                    paths[owner].append(places[start:end])
        return paths

    @cached_property
    def _precision(self) -> float:
        return (_PRECISION_IN_A_DRAG if self.model and in_a_drag(self.model) else _PRECISION) / max(self.size)

    @cached_property
    def grid(self) -> Grid:
        assert self.model
        return Grid.over(self.model, self.view)

    def surface(self, machine: Machine) -> Floats:
        """The machine's function at the grid's nodes."""
        assert self.model
        return surfaces_of(self.model, (machine,), self.grid)[0]

    def unit_levels(self, machines: tuple[Machine, ...], level: float) -> list[list[Floats]]:
        """Where each machine's function equals the level, in unit coordinates, overhanging the view."""
        assert self.model
        surfaces, levels = surfaces_of(self.model, machines, self.grid), np.full(len(machines), level)
        if level == 0:
            numbers = [self.model.boundaries.index(machine) for machine in machines]
            levels = levels_of(surfaces, self.model.rule.thresholds()[numbers])
        found = self.grid.contours(surfaces, levels)
        budget.spend(sum(budget.VERTEX * len(path) + budget.CALL / 5 for paths in found for path in paths))
        return found

    def levels(self, machines: Sequence[Machine], level: float = 0.0) -> list[list[Floats]]:
        """The same within the view, in data coordinates: the boundaries or, at ±1, margins. None if w = 0."""
        new = [machine for machine in machines if not ((machine.name, level) in self._levels or machine.f.flat)]
        for first in range(0, len(new), FEW_BOUNDARIES):
            some = tuple(new[first : first + FEW_BOUNDARIES])
            found = self.unit_levels(some, level)
            inside = shapely.clip_by_rect(as_lines([path for paths in found for path in paths]), 0, 0, 1, 1)
            parts, line_of = shapely.get_parts(inside, return_index=True)
            thinned = self._paths_by_owner(parts, owners(found)[line_of], len(some))
            for machine, paths in zip(some, thinned, strict=True):
                self._levels[machine.name, level] = paths
        return [self._levels.get((machine.name, level), []) for machine in machines]

    def level(self, machine: Machine, level: float = 0.0) -> list[Floats]:
        return self.levels([machine], level)[0]

    def deciding(self, partition: Partition, m: int) -> list[Floats]:
        """The parts of the m-th boundary along which the partition's answer changes."""
        assert self.model
        if partition not in self._deciding:
            (edges, boundaries), count = partition.deciding, len(self.model.boundaries)
            lines = shapely.multilinestrings(edges, indices=boundaries, out=np.full(count, None))
            joined, owner_of = shapely.get_parts(shapely.line_merge(lines), return_index=True)
            self._deciding[partition] = self._paths_by_owner(joined, owner_of, count)
        return self._deciding[partition][m]

    def foot(self, machine: Machine, place: Floats, level: float = 0.0) -> Floats | None:
        """The nearest place at which the machine's function equals the level. A curve must be in view."""
        assert self.model
        budget.spend(budget.CALL / 3)
        if machine.f.w is not None and not machine.f.flat:
            z = self.model.scaling(place)
            excess = float(machine.f(z[None])[0]) - level
            return self.model.scaling.undo(z - excess / machine.f.norm * (machine.f.w / machine.f.norm))
        return self.nearest(self.level(machine, level), place)

    def nearest(self, paths: list[Floats], place: Floats) -> Floats | None:
        """The place on the paths that looks nearest."""
        if not paths:
            return None
        wanted = self.to_pixels(place)
        ends = (self.to_pixels(np.concatenate(paths)) - wanted).view(complex)[:, 0]  # as seen from there
        budget.spend(budget.CALL / 2 + 10 * budget.VALUE * len(ends) + len(paths))
        starts, steps = ends[:-1], ends[1:] - ends[:-1]
        steps[[end - 1 for end in accumulate(map(len, paths[:-1]))]] = 0  # from one path to the next
        along = -(starts * steps.conj()).real / np.maximum(np.abs(steps) ** 2, 1e-300)
        feet = starts + steps * np.minimum(np.maximum(along, 0), 1)
        foot = feet[np.abs(feet).argmin()]
        return self.from_pixels(wanted + np.array([foot.real, foot.imag]))


def length_of(paths: list[Floats]) -> float:
    return sum(float(np.hypot(*(path[1:] - path[:-1]).T).sum()) for path in paths)


def _sample_of(shape: Area | Line | Marks) -> Area | Line | Marks:
    """A shape's style, without its geometry."""
    if isinstance(shape, Marks):
        return replace(shape, at=np.zeros((0, 2)), scales=None)
    return replace(shape, rings=[]) if isinstance(shape, Area) else replace(shape, paths=[])
