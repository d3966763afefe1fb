"""What every layer needs to know: the scene, the model, the colours, and the size of a pixel.

There are three kinds of coordinate. *Data* coordinates are the user's. In *unit* coordinates the view is [0, 1]².
*Pixels* count from the view's bottom left corner, with y up.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from svmviz.arrays import Floats, Ints, owners
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture import budget, geometry
from svmviz.picture.captions.maths import typesets
from svmviz.picture.geometry import Batch, Shape, Shapes
from svmviz.picture.regions.grid import Grid, levels_of, to_data
from svmviz.picture.regions.partition import Partition
from svmviz.picture.regions.surfaces import surfaces_of
from svmviz.picture.shapes import Area, Key, Line, Marks
from svmviz.picture.style.looks import Look, look_of, side_colour
from svmviz.picture.style.palette import Palette
from svmviz.scene import Label, Scene, View

# With more boundaries than this, only their deciding parts are drawn, without labels.
FEW_BOUNDARIES = 10
# Lines are simplified until they may be off by this many pixels. The coarser grid of a drag is off by more anyway.
_PRECISION = 0.06
_PRECISION_IN_A_DRAG = 0.2

# Sizes are in pixels. Within their limits, so many markers or letters fit across the picture's shorter side.
_MARKERS_ACROSS = 36
_LETTERS_ACROSS = 30
_LARGEST_MARKER = 12.0
_SMALLEST_MARKER_ALONE = 7.0
_SMALLEST_MARKER_IN_A_CROWD = 4.0
_MARKER_SHARE_OF_SPACING = 0.2  # of the usual distance between neighbouring points
_SMALLEST_FONT = 12.0
_LARGEST_FONT = 17.0
_SMALL_SHARE = 0.78
_SMALLEST_SMALL_FONT = 11.0
_SMALL_SHARE_OF_GIVEN_FONT = 0.85  # a given font is often small already
_THUMBNAIL = 150.0
_SLANT = (0.8090170, 0.5877853)  # a direction that no tidy row of points is at right angles to

Drawn = Area | Line | Marks


@dataclass
class Canvas:
    scene: Scene
    model: Model | None
    view: View
    size: tuple[float, float]
    palette: Palette
    on_stage: bool = False  # otherwise in print, where nothing can be picked up or zoomed in on
    shapes: list[Drawn] = field(default_factory=list)
    legend: dict[str, Key] = field(default_factory=dict)
    _levels: dict[tuple[str, float], list[Floats]] = field(default_factory=dict)
    _deciding: dict[Partition, list[list[Floats]]] = field(default_factory=dict)

    # Drawing

    def add(self, *shapes: Drawn, key: str | None = None) -> None:
        """Draw the shapes, and show their style in the legend under `key`."""
        shapes = tuple(map(self._styled, shapes))
        self.shapes.extend(shapes)
        if key:
            self.explain(key, *shapes)

    def explain(self, key: str, *shapes: Drawn) -> None:
        """Show the shapes' style in the legend under `key`, without drawing them."""
        if key not in self.legend and self.shows("legend"):
            self.legend[key] = Key(key, tuple(map(_without_geometry, shapes)))

    def _styled(self, shape: Drawn) -> Drawn:
        """Return the shape with the line width that the user's style asks for."""
        if not isinstance(shape, Line):
            return shape
        width = self.palette.width(shape.role, shape.width)
        return shape if width == shape.width else replace(shape, width=width)

    # What is shown, and how

    def shows(self, layer: str) -> bool:
        return layer in self.scene.layers

    @property
    def shows_margins(self) -> bool:
        return bool(self.alone or self.scene.layers & {"margins", "width", "slack"})

    @property
    def is_thumbnail(self) -> bool:
        """Whether the picture is so small that a label or two would hide much of it."""
        return min(self.size) < _THUMBNAIL

    @cached_property
    def math(self) -> bool:
        """Whether $…$ in the user's text is set as mathematics."""
        return typesets(self.scene)

    @cached_property
    def alone(self) -> Machine | None:
        """The boundary that the scene shows alone."""
        boundaries = self.model.boundaries if self.model else ()
        return next((machine for machine in boundaries if machine.name == self.scene.focus), None)

    @cached_property
    def drawn(self) -> tuple[Machine, ...]:
        """The boundaries that are drawn whole, with their labels and margins."""
        if self.alone:
            return (self.alone,)
        if self.model and (len(self.model.boundaries) <= FEW_BOUNDARIES or self.shows("all_lines")):
            return self.model.boundaries
        return ()

    @cached_property
    def marker_size(self) -> float:
        """A point's size in pixels. Points shrink when they are at many positions, and on a small picture."""
        width, height = self.size
        # Two points are at the same position if their shadows on a slanting line are, which is quicker to count.
        shadows = np.sort(self.scene.points @ _SLANT)
        positions = 1 + np.count_nonzero(shadows[1:] != shadows[:-1])
        spacing = (width * height / positions) ** 0.5
        for_the_count = max(_MARKER_SHARE_OF_SPACING * spacing, _SMALLEST_MARKER_IN_A_CROWD)
        for_the_picture = max(min(self.size) / _MARKERS_ACROSS, _SMALLEST_MARKER_ALONE)
        return self.palette.marker_size or min(for_the_count, for_the_picture, _LARGEST_MARKER)

    @cached_property
    def font(self) -> float:
        return self.palette.font or min(max(min(self.size) / _LETTERS_ACROSS, _SMALLEST_FONT), _LARGEST_FONT)

    @property
    def small_font(self) -> float:
        """The size of values and counts, which is less than that of names."""
        if self.palette.font:
            return _SMALL_SHARE_OF_GIVEN_FONT * self.font
        return max(_SMALLEST_SMALL_FONT, _SMALL_SHARE * self.font)

    @cached_property
    def looks(self) -> list[Look]:
        return [look_of(self.scene, code, self.palette) for code in range(len(self.scene.classes))]

    def colour(self, side: tuple[Label, ...]) -> str:
        return side_colour(self.scene, side, self.palette)

    # Changing coordinates

    def to_pixels(self, points: Floats) -> Floats:
        return (points - self._corner) * self._pixels_per_unit

    def from_pixels(self, pixels: Floats) -> Floats:
        return self._corner + pixels / self._pixels_per_unit

    @cached_property
    def _corner(self) -> Floats:
        return np.array([self.view.x0, self.view.y0])

    @cached_property
    def _pixels_per_unit(self) -> Floats:
        return np.divide(self.size, (self.view.width, self.view.height))

    @cached_property
    def visible_points(self) -> Floats:
        """The points in the view, in pixels. Test points count if they are drawn."""
        points = self.scene.points
        if self.shows("test"):
            points = np.concatenate([points, self.scene.test_points])
        return self.to_pixels(points[self.view.contains(points)])

    def centre_of_box(self, at: tuple[float, float], half: Floats) -> Floats:
        """Return the centre, in pixels, of a box of this half size that the user put `at` a point.

        Print cannot pan, so there a box at the edge of the view slides inwards until all of it shows.
        """
        centre = self.to_pixels(np.array(at))
        if self.on_stage or not self.view.contains(np.array(at)):
            return centre
        reach = np.minimum(half + 1, np.divide(self.size, 2))
        return np.clip(centre, reach, self.size - reach)

    # From geometry's shapes in unit coordinates to simplified paths in data coordinates

    def paths(self, lines: Shapes) -> list[Floats]:
        """Return a path for each line."""
        return self._paths_by_group(lines, np.zeros(len(lines), dtype=np.intp), groups=1)[0]

    def paths_in_view(self, groups: list[list[Floats]]) -> list[list[Floats]]:
        """Return, for each group of paths in unit coordinates, the parts of them that are in the view."""
        lines = geometry.lines([path for paths in groups for path in paths])
        parts, line_of_part = geometry.parts(geometry.clip(lines))
        return self._paths_by_group(parts, owners(groups)[line_of_part], len(groups))

    def rings(self, polygons: list[Shape]) -> list[Floats]:
        """Return the polygons' outlines and holes."""
        return self.rings_of_each([polygons])[0]

    def rings_of_each(self, groups: list[list[Shape]]) -> list[list[Floats]]:
        """Return the outlines and holes of each group of polygons."""
        rings, polygon_of_ring = geometry.rings([polygon for group in groups for polygon in group])
        return self._paths_by_group(rings, owners(groups)[polygon_of_ring], len(groups))

    def _paths_by_group(self, lines: Batch, group_of_line: Ints, groups: int) -> list[list[Floats]]:
        """Return the lines as simplified paths in data coordinates, in a list for each of `groups` groups."""
        paths: list[list[Floats]] = [[] for _group in range(groups)]
        if not len(lines):
            return paths
        vertices, line_of_vertex = geometry.vertices(geometry.simplify(lines, self._precision))
        vertices = to_data(self.view, vertices)
        ends = np.bincount(line_of_vertex, minlength=len(lines)).cumsum().tolist()
        for group, (start, end) in zip(group_of_line.tolist(), pairwise([0, *ends]), strict=True):
            if end > start:
                paths[group].append(vertices[start:end])
        return paths

    @cached_property
    def _precision(self) -> float:
        pixels = _PRECISION_IN_A_DRAG if self.model and self.model.draft else _PRECISION
        return pixels / max(self.size)

    # The machines' lines

    @cached_property
    def grid(self) -> Grid:
        assert self.model
        return Grid.over(self.model, self.view)

    def surface(self, machine: Machine) -> Floats:
        """Return the machine's function at the grid's nodes."""
        assert self.model
        return surfaces_of(self.model, (machine,), self.grid)[0]

    def unit_levels(self, machines: tuple[Machine, ...], level: float) -> list[list[Floats]]:
        """Return the paths along which each machine's f equals the level, in unit coordinates, beyond the view too."""
        assert self.model
        surfaces = surfaces_of(self.model, machines, self.grid)
        levels = np.full(len(machines), level)
        if level == 0:
            indices = [self.model.boundaries.index(machine) for machine in machines]
            levels = levels_of(surfaces, self.model.rule.thresholds()[indices])
        found = self.grid.contours(surfaces, levels)
        budget.spend(sum(budget.VERTEX * len(path) + budget.CALL / 5 for paths in found for path in paths))
        return found

    def levels(self, machines: Sequence[Machine], level: float = 0.0) -> list[list[Floats]]:
        """Return the same paths within the view, in data coordinates. A machine with w = 0 has none.

        Level 0 gives the boundaries, and levels ±1 give the margins.
        """
        new = [machine for machine in machines if (machine.name, level) not in self._levels and not machine.f.flat]
        for first in range(0, len(new), FEW_BOUNDARIES):
            batch = tuple(new[first : first + FEW_BOUNDARIES])
            for machine, paths in zip(batch, self.paths_in_view(self.unit_levels(batch, level)), strict=True):
                self._levels[machine.name, level] = paths
        return [self._levels.get((machine.name, level), []) for machine in machines]

    def level(self, machine: Machine, level: float = 0.0) -> list[Floats]:
        known = self._levels.get((machine.name, level))
        return self.levels([machine], level)[0] if known is None else known

    def deciding(self, partition: Partition, index: int) -> list[Floats]:
        """Return the parts of `model.boundaries[index]` along which the partition's answer changes."""
        assert self.model
        if partition not in self._deciding:
            lines, boundary_of_line = geometry.merge_lines(*partition.deciding)
            self._deciding[partition] = self._paths_by_group(lines, boundary_of_line, len(self.model.boundaries))
        return self._deciding[partition][index]

    def foot(self, machine: Machine, point: Floats, level: float = 0.0) -> Floats | None:
        """Return the nearest point at which the machine's f equals the level. None for a curve that is out of view."""
        assert self.model
        budget.spend(budget.CALL / 3)
        if machine.f.w is None or machine.f.flat:
            return self.nearest(self.level(machine, level), point)
        scaled = self.model.scaling(point)
        distance = (float(machine.f(scaled[None])[0]) - level) / machine.f.norm
        return self.model.scaling.undo(scaled - distance * (machine.f.w / machine.f.norm))

    def nearest(self, paths: list[Floats], point: Floats) -> Floats | None:
        """Return the point on the paths that looks nearest to this one. None if there are no paths."""
        if not paths:
            return None
        # The vertices are complex numbers x + iy, in pixels from the point.
        vertices = ((np.concatenate(paths) - point) * self._pixels_per_unit).view(complex)[:, 0]
        budget.spend(budget.CALL / 2 + 10 * budget.VALUE * len(vertices) + len(paths))
        starts = vertices[:-1]
        steps = vertices[1:] - starts
        for end in accumulate(map(len, paths[:-1])):
            steps[end - 1] = 0  # there is no segment from one path to the next
        along = -(starts * steps.conj()).real / np.maximum(np.abs(steps) ** 2, 1e-300)
        feet = starts + steps * np.minimum(np.maximum(along, 0), 1)
        foot = feet[np.abs(feet).argmin()]
        return point + np.array([foot.real, foot.imag]) / self._pixels_per_unit


def length_of(paths: list[Floats]) -> float:
    return sum(float(np.hypot(*(path[1:] - path[:-1]).T).sum()) for path in paths)


def _without_geometry(shape: Drawn) -> Drawn:
    if isinstance(shape, Marks):
        return replace(shape, at=np.zeros((0, 2)), scales=None)
    if isinstance(shape, Area):
        return replace(shape, rings=[])
    return replace(shape, paths=[])
