"""Functions sampled over a view, and the lines along which they have a given value.

Geometry is worked out in unit coordinates (u, v), in which the view is [0, 1]², so that it behaves the same at any
zoom. A function's *surface* is its values at the nodes of a grid, with each cell as four flat triangles around its
centre. Lines are traced on that surface and faces are named from that same surface, so the two cannot disagree and
leave a sliver. A linear function is its own surface, which makes its lines exact.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from svmviz.arrays import Bools, Floats, Ints, frozen, in_batches
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture import budget, geometry
from svmviz.picture.geometry import Shape, Shapes
from svmviz.progress import report_progress
from svmviz.scene import View

CELLS = 112  # along each axis: pieces of line are then about four pixels long
_CELLS_IN_A_DRAG = 56  # curves are then off by less than a pixel, until the gesture ends
_CELLS_PER_SIGMA = 6  # a narrow RBF kernel needs more
_MOST_CELLS = 420
_MOST_VALUES = 6_000_000  # 48 MB
_BATCH = 4000  # points that are decided at a time, which bounds the memory that 190 machines take
# The grid overhangs the view by odd shares of a cell, so that no tidy line passes through its nodes.
_OVERHANG_ACROSS = (0.6180340, 0.7320508)
_OVERHANG_UP = (0.4142136, 0.8284271)
# If a surface gets this many thresholds away from zero, then its zero line and its threshold line look the same.
_STEEP = 1e8
# The four corners of a cell, as steps from its bottom left one.
_RIGHT = np.array([[0], [0], [1], [1]])
_UP = np.array([[0], [1], [0], [1]])
_NO_MASK = np.array(False)  # ContourPy's way to say that no node is hidden
_TRACING: dict[str, Any] = {
    "corner_mask": False,
    "line_type": LineType.Separate,
    "fill_type": FillType.OuterOffset,
    "quad_as_tri": True,
    "z_interp": ZInterp.Linear,
}


@dataclass(frozen=True, eq=False)
class Grid:
    view: View
    us: Floats  # the nodes' columns: evenly spaced, in unit coordinates
    vs: Floats  # and their rows

    @classmethod
    def over(cls, model: Model, view: View) -> "Grid":
        """Return a grid that is fine enough for this model's boundaries."""
        boundaries = len(model.boundaries)
        if is_straight(model):  # any grid is exact; a finer one only helps to leave idle lines out
            cells = 2 if boundaries <= 10 else 48
            return cls.of(view, cells, cells)
        least = _CELLS_IN_A_DRAG if model.draft else CELLS
        most = min(_MOST_CELLS, (_MOST_VALUES / boundaries) ** 0.5)
        sigma = model.machines[0].f.kernel.length or np.inf

        def cells_along(side: float, unit: float) -> float:
            return min(max(_CELLS_PER_SIGMA * (side / unit / sigma), least), most)

        x_unit, y_unit = model.scaling.spread
        return cls.of(view, cells_along(view.width, x_unit), cells_along(view.height, y_unit))

    @classmethod
    def of(cls, view: View, cells_across: float, cells_up: float) -> "Grid":
        return cls(view, _axis(float(cells_across), *_OVERHANG_ACROSS), _axis(float(cells_up), *_OVERHANG_UP))

    def sample(self, model: Model, machines: tuple[Machine, ...]) -> Floats:
        """Return the machines' surfaces, in an array (machines, rows, columns)."""
        report_progress()
        view = self.view
        return model.on_grid(machines, view.x0 + self.us * view.width, view.y0 + self.vs * view.height)

    def nodes(self) -> Floats:
        """Return all the nodes in data coordinates, row by row, in an array (n, 2)."""
        return to_data(self.view, np.stack(self._mesh(), axis=-1).reshape(-1, 2))

    def window(self, bounds: Any) -> tuple["Grid", slice, slice]:
        """Return the part of the grid that covers the box (u0, v0, u1, v1), with its rows and its columns."""
        u0, v0, u1, v1 = bounds
        columns = slice(max(0, self.us.searchsorted(u0) - 2), self.us.searchsorted(u1) + 2)
        rows = slice(max(0, self.vs.searchsorted(v0) - 2), self.vs.searchsorted(v1) + 2)
        return Grid(self.view, self.us[columns], self.vs[rows]), rows, columns

    def cells_meeting(self, shape: Shape) -> Bools:
        """Return which cells have a part in the shape, in an array (rows, columns). Their neighbours count too."""
        corners = np.stack(self._mesh(), axis=-1)[:-1, :-1].reshape(-1, 2)
        met = geometry.contains([shape], np.zeros(len(corners), dtype=np.intp), corners)
        met = met.reshape(len(self.vs) - 1, len(self.us) - 1)
        # A thin shape may hold no corner, so the cells along its outline are added.
        outline = _along_outline(shape, min(self.us[1] - self.us[0], self.vs[1] - self.vs[0]) / 2)
        rows, _across = _cell(self.vs, outline[:, 1])
        columns, _across = _cell(self.us, outline[:, 0])
        met[rows, columns] = True
        padded = np.pad(met, 1)
        with_rows = padded[:-2] | padded[1:-1] | padded[2:]
        return with_rows[:, :-2] | with_rows[:, 1:-1] | with_rows[:, 2:]

    def nodes_in(self, polygons: Shapes) -> tuple[Floats, Ints]:
        """Return the nodes that lie in the polygons, and for each the index of its polygon."""
        u0, v0, u1, v1 = geometry.bounds(polygons).T
        left = self.us.searchsorted(u0)
        bottom = self.vs.searchsorted(v0)
        across = self.us.searchsorted(u1) - left
        counts = across * (self.vs.searchsorted(v1) - bottom)  # of the nodes in each polygon's box
        budget.spend(50 * budget.VALUE * counts.sum())
        owner, number = _numbered(counts)
        row, column = np.divmod(number, across[owner])
        nodes = np.column_stack([self.us[left[owner] + column], self.vs[bottom[owner] + row]])
        within = geometry.contains(polygons, owner, nodes)
        return nodes[within], owner[within]

    def interpolate(self, values: Floats, points: Floats) -> Floats:
        """Return the M surfaces `values` at n points in unit coordinates, in an array (n, M)."""
        column, s = _cell(self.us, points[:, 0])
        row, t = _cell(self.vs, points[:, 1])
        s = s - 0.5  # from the cell's centre
        t = t - 0.5
        budget.spend_on_array(4 * len(values) * len(points))
        # The two corners of the point's triangle have positive weights. The centre's weight is shared by all four.
        centre_weight = 1 - 2 * np.maximum(np.abs(s), np.abs(t))
        weights = np.maximum(0, (2 * _RIGHT - 1) * s + (2 * _UP - 1) * t) + centre_weight / 4
        corners = values.reshape(len(values), -1).take((row + _UP) * len(self.us) + column + _RIGHT, axis=1)
        return np.einsum("mcn,cn->mn", corners, weights).T

    def ask(self, question: Callable[[Floats], tuple[Any, ...]], values: Floats, points: Floats) -> tuple[Any, ...]:
        """Call `question` with the surfaces' values at these points, and return its arrays: a row for each point."""
        return in_batches(lambda batch: question(self.interpolate(values, batch)), points, _BATCH)

    def contours(self, surfaces: Floats, levels: Floats) -> list[list[Floats]]:
        """Return, for each surface, the paths in unit coordinates along which it equals its level."""
        budget.spend(len(surfaces) * budget.CALL + budget.VALUE * surfaces.size)
        u, v = self._mesh()
        return [_paths(u, v, surface, _NO_MASK, level) for surface, level in zip(surfaces, levels, strict=True)]

    def contours_in(self, cells: Bools, surfaces: Floats, levels: Floats) -> Iterator[Floats]:
        """Yield the paths along which each surface equals its level, within its `cells` and their neighbours."""
        traced = np.flatnonzero(cells.any(axis=(1, 2)))
        corners = np.zeros((len(traced), *surfaces.shape[1:]), dtype=bool)
        corners[:, :-1, :-1] = cells[traced]
        corners[:, 1:] |= corners[:, :-1]
        corners[:, :, 1:] |= corners[:, :, :-1]
        u, v = self._mesh()
        boxes = zip(_spans(corners.any(axis=2)), _spans(corners.any(axis=1)), strict=True)
        for index, hidden, box in zip(traced.tolist(), ~corners, boxes, strict=True):
            surface = surfaces[index][box]
            budget.spend(budget.CALL + budget.VALUE * surface.size)
            yield from _paths(u[box], v[box], surface, hidden[box], levels[index])

    def above(self, surface: Floats, levels: list[float]) -> list[list[Floats]]:
        """Return, for each of the rising levels, the outlines and holes of the area where the surface is higher."""
        if not levels:
            return []
        high = surface > levels[0]
        if not high.any():
            return []
        us = self.us[high.any(axis=0)]
        vs = self.vs[high.any(axis=1)]
        part, rows, columns = self.window((us[0], vs[0], us[-1], vs[-1]))
        tracer = _tracer(*part._mesh(), surface[rows, columns], _NO_MASK)
        return [_rings_of(tracer.filled(level, np.inf)) for level in levels]

    def _mesh(self) -> tuple[Floats, Floats]:
        """Return u and v at every node."""
        u, v = np.empty((2, len(self.vs), len(self.us)))
        u[:] = self.us
        v[:] = self.vs[:, None]
        return u, v


def is_straight(model: Model) -> bool:
    """Return whether every boundary is a straight line."""
    return all(machine.f.w is not None for machine in model.machines)


def to_data(view: View, unit: Floats) -> Floats:
    """Return the data coordinates of points in unit coordinates."""
    # A weighted mean puts 0 and 1 exactly on the view's edges.
    return (1 - unit) * (view.x0, view.y0) + unit * (view.x1, view.y1)


def to_unit(view: View, points: Floats) -> Floats:
    """Return the unit coordinates of points in data coordinates."""
    return (points - (view.x0, view.y0)) / (view.width, view.height)


def levels_of(values: Floats, thresholds: Floats) -> Floats:
    """Return the level at which to trace the boundary of each of the surfaces (M, rows, columns).

    It is zero, which keeps textbook lines exact, where no eye could tell that from the rule's threshold. It is the
    threshold itself for a surface that is shallow (a tiny C) or stays near zero (an RBF kernel far from its points).
    """
    flat = values.reshape(len(values), -1)
    # Every seventh node shows the slope well enough, because to take a surface for shallow is never wrong.
    step = 7 if flat.shape[1] > 100 else 1
    shallow = np.abs(flat[:, ::step]).max(axis=1) < _STEEP * np.abs(thresholds)
    near = 10 * np.abs(thresholds).max()
    stays_near_zero = ((flat < near) & (flat > -near)).any(axis=1)
    return np.where(shallow | stays_near_zero, thresholds, 0.0)


def trace(grid: Grid, surfaces: Floats, thresholds: Floats, matters: Callable[[Bools, Bools], Bools]) -> list[Floats]:
    """Return the paths, in unit coordinates, along which each surface crosses its threshold.

    Only some cells are traced. `matters(all_above, all_below)` is told in which cells each surface lies wholly above or
    below, and returns those in which its boundary might change the answer. All three have the shape (surfaces, cells).
    """
    levels = levels_of(surfaces, thresholds)
    above = (surfaces > levels[:, None, None]).view(np.uint8)
    two_rows = above[:, :-1] + above[:, 1:]
    corners_above = (two_rows[:, :, :-1] + two_rows[:, :, 1:]).reshape(len(surfaces), -1)
    all_above = corners_above == 4
    all_below = corners_above == 0
    wanted = ~(all_above | all_below) & matters(all_above, all_below)
    # Where many lines share a cell, it is their crossings that cost.
    lines_in_cell = wanted.sum(axis=0, dtype=np.uint16).astype(float)
    pairs_of_lines = lines_in_cell @ (lines_in_cell - 1) / 2
    budget.spend(2 * budget.VERTEX * lines_in_cell.sum() + budget.NEIGHBOURS * pairs_of_lines)
    return list(grid.contours_in(wanted.reshape(len(surfaces), len(grid.vs) - 1, -1), surfaces, levels))


@lru_cache(maxsize=64)
def _axis(cells: float, before: float, after: float) -> Floats:
    return frozen(np.linspace(-before / cells, 1 + after / cells, int(cells) + 1))


def _tracer(u: Floats, v: Floats, surface: Floats, hidden: Bools) -> SerialContourGenerator:
    # contourpy.contour_generator would spend five times as long on checking its arguments as on tracing.
    return SerialContourGenerator(u, v, surface, hidden, **_TRACING)


def _paths(u: Floats, v: Floats, surface: Floats, hidden: Bools, level: float) -> list[Any]:
    return [path for path in _tracer(u, v, surface, hidden).lines(level) if len(path) > 1]


def _rings_of(filled: Any) -> list[Floats]:
    """Return the rings of ContourPy's filled polygons, each of which is its vertices and the offsets of its rings."""
    return [ring for vertices, offsets in zip(*filled, strict=True) for ring in np.split(vertices, offsets[1:-1])]


def _spans(flags: Any) -> Iterator[slice]:
    """Yield, for each row, the slice from its first true flag to its last."""
    starts = flags.argmax(axis=1)
    ends = flags.shape[1] - flags[:, ::-1].argmax(axis=1)
    return map(slice, starts.tolist(), ends.tolist())


def _cell(axis: Floats, coordinates: Floats) -> tuple[Any, Floats]:
    """Return the cell of each coordinate along one axis, and how far across that cell it is, from 0 to 1."""
    steps = (coordinates - axis[0]) * ((len(axis) - 1) / (axis[-1] - axis[0]))
    cell = np.minimum(np.maximum(steps.astype(np.intp), 0), len(axis) - 2)
    return cell, steps - cell


def _numbered(counts: Ints) -> tuple[Ints, Ints]:
    """For groups of these sizes, return each member's group and its number in the group: [2, 1] gives 001 and 010."""
    group = np.repeat(np.arange(len(counts)), counts)
    firsts = counts.cumsum() - counts
    return group, np.arange(len(group)) - firsts[group]


def _along_outline(shape: Shape, spacing: float) -> Floats:
    """Return points on the shape's outlines and holes, at most `spacing` apart."""
    rings, _owner = geometry.rings([shape])
    vertices, ring = geometry.vertices(rings)
    same_ring = ring[1:] == ring[:-1]
    starts = vertices[:-1][same_ring]
    steps = np.diff(vertices, axis=0)[same_ring]
    counts = (np.hypot(*steps.T) / spacing).astype(np.intp) + 1
    segment, number = _numbered(counts)
    return starts[segment] + steps[segment] * (number / counts[segment])[:, None]
