"""Functions sampled over a view, and their zero lines.

Geometry is worked out in unit coordinates, in which the view is [0, 1]², so that it behaves the same at any
zoom. Each cell of the grid is four flat triangles around its centre. Lines are traced on that surface and
faces are labelled from that same surface, so the two cannot disagree and leave a sliver. A linear function
is its own surface, which makes its lines exact.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from scipy.ndimage import binary_dilation

from svmviz.arrays import Bools, Floats, Ints, frozen, in_batches
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture import budget
from svmviz.progress import pulse
from svmviz.scene import View

_CELLS = 112  # along each axis: pieces of line are then about four pixels long
_CELLS_IN_A_DRAG = 56  # curves are then off by less than a pixel, until the gesture ends
_CELLS_PER_SIGMA = 6  # a narrow RBF kernel needs more
_MOST_CELLS = 420
_MOST_VALUES = 6_000_000  # 48 MB
_BATCH = 4000  # places that are decided at a time, which bounds the memory that 190 machines take
# The grid overhangs the view by odd shares of a cell, so that no tidy line passes through its nodes.
_OVERHANG = ((0.6180340, 0.7320508), (0.4142136, 0.8284271))
# A surface that gets this many tolerances from zero within the view reaches its threshold within a hair of its zero.
_STEEP = 1e8
_RIGHT, _UP = np.array([[[0], [0], [1], [1]], [[0], [1], [0], [1]]])  # a cell's four corners
_NOTHING = np.array(False)  # ContourPy's mask when no node is hidden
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
    us: Floats  # evenly spaced, in unit coordinates
    vs: Floats

    @classmethod
    def over(cls, model: Model, view: View) -> "Grid":
        kernel, count = model.machines[0].f.kernel, len(model.boundaries)
        least = _CELLS_IN_A_DRAG if in_a_drag(model) else _CELLS
        if is_straight(model):  # any grid is exact; a finer one only helps to leave idle lines out
            return cls.of(view, *[2 if count <= 10 else 48] * 2)
        sigma, most = kernel.length or np.inf, min(_MOST_CELLS, (_MOST_VALUES / count) ** 0.5)
        sides = zip((view.width, view.height), model.scaling.spread, strict=True)
        return cls.of(view, *(min(max(_CELLS_PER_SIGMA * (side / unit / sigma), least), most) for side, unit in sides))

    @classmethod
    def of(cls, view: View, *cells: float) -> "Grid":
        """With so many cells across, and so many up."""
        return cls(view, *(_axis(float(n), *overhang) for n, overhang in zip(cells, _OVERHANG, strict=True)))

    def sample(self, model: Model, machines: tuple[Machine, ...]) -> Floats:
        """Shape (machines, len(vs), len(us))."""
        pulse()
        x0, x1, y0, y1 = self.view
        return model.on_grid(machines, x0 + self.us * (x1 - x0), y0 + self.vs * (y1 - y0))

    def window(self, bounds: Any) -> tuple["Grid", slice, slice]:
        """The part of the grid that covers the box (u0, v0, u1, v1), with its rows and columns."""
        columns, rows = (
            slice(max(0, axis.searchsorted(low) - 2), axis.searchsorted(high) + 2)
            for axis, low, high in ((self.us, *bounds[::2]), (self.vs, *bounds[1::2]))
        )
        return Grid(self.view, self.us[columns], self.vs[rows]), rows, columns

    def cells_meeting(self, shape: Any) -> Bools:
        """The cells that have a part in a Shapely shape, and perhaps their neighbours."""
        cell = np.array([self.us[1] - self.us[0], self.vs[1] - self.vs[0]])
        shapely.prepare(shape)
        met = shapely.contains_xy(shape, self.us[None, :-1], self.vs[:-1, None])
        outline = shapely.get_coordinates(shapely.segmentize(shape.boundary, cell.min() / 2))
        met[_cell(self.vs, outline[:, 1])[0], _cell(self.us, outline[:, 0])[0]] = True
        return binary_dilation(met, np.ones((3, 3)))

    def nodes_in(self, shapes: Any) -> tuple[Floats, Ints]:
        """The nodes that lie in each of some Shapely shapes, and for each the number of its shape."""
        u0, v0, u1, v1 = shapely.bounds(shapes).T
        left, bottom = self.us.searchsorted(u0), self.vs.searchsorted(v0)
        across = self.us.searchsorted(u1) - left
        counts = across * (self.vs.searchsorted(v1) - bottom)
        budget.spend(50 * budget.VALUE * counts.sum())
        owner = np.repeat(np.arange(len(shapes)), counts)
        row, column = np.divmod(np.arange(len(owner)) - (counts.cumsum() - counts)[owner], across[owner])
        nodes = np.c_[self.us[left[owner] + column], self.vs[bottom[owner] + row]]
        shapely.prepare(shapes)
        within = shapely.contains_xy(shapes[owner], *nodes.T)
        return nodes[within], owner[within]

    def interpolate(self, values: Floats, places: Floats) -> Floats:
        """The sampled surfaces (M, rows, columns) at n places in unit coordinates, shape (n, M)."""
        (i, s), (j, t) = _cell(self.us, places[:, 0]), _cell(self.vs, places[:, 1])
        # The two corners of the place's triangle have positive weights; the centre's is shared by all four.
        s, t = s - 0.5, t - 0.5
        reach = np.maximum(np.abs(s), np.abs(t))
        budget.spend_on_array(4 * len(values) * len(places))
        weights = np.maximum(0, (2 * _RIGHT - 1) * s + (2 * _UP - 1) * t) + (1 - 2 * reach) / 4
        corners = values.reshape(len(values), -1).take((j + _UP) * len(self.us) + i + _RIGHT, axis=1)
        return np.einsum("mcn,cn->mn", corners, weights).T

    def ask(self, question: Callable[[Floats], tuple[Any, ...]], values: Floats, places: Floats) -> tuple[Any, ...]:
        """What `question` makes of the surfaces at these places: some arrays, with a row for each place."""
        return in_batches(lambda batch: question(self.interpolate(values, batch)), places, _BATCH)

    def contours(self, surfaces: Floats, levels: Floats) -> list[list[Floats]]:
        """For each surface, where it equals its level, as paths in unit coordinates."""
        budget.spend(len(surfaces) * budget.CALL + budget.VALUE * surfaces.size)
        x, y = self._mesh()
        return [_lines(x, y, z, _NOTHING, level) for z, level in zip(surfaces, levels, strict=True)]

    def contours_in(self, cells: Bools, surfaces: Floats, levels: Floats) -> Iterator[Floats]:
        """The same paths, all in a row, but only in each surface's own cells and perhaps their neighbours."""
        traced = np.flatnonzero(cells.any(axis=(1, 2)))
        shown = np.zeros((len(traced), *surfaces.shape[1:]), dtype=bool)  # the corners of those cells
        shown[:, :-1, :-1] = cells[traced]
        shown[:, 1:] |= shown[:, :-1]
        shown[:, :, 1:] |= shown[:, :, :-1]
        x, y = self._mesh()
        boxes = zip(_spans(shown.any(axis=2)), _spans(shown.any(axis=1)), strict=True)
        for m, hidden, box in zip(traced.tolist(), ~shown, boxes, strict=True):
            z = surfaces[m][box]
            budget.spend(budget.CALL + budget.VALUE * z.size)
            yield from _lines(x[box], y[box], z, hidden[box], levels[m])

    def above(self, z: Floats, levels: list[float]) -> list[list[Floats]]:
        """For each of the rising levels, the outlines and holes of where one surface is higher."""
        if not levels or not (high := z > levels[0]).any():
            return []
        us, vs = self.us[high.any(axis=0)], self.vs[high.any(axis=1)]
        part, rows, columns = self.window((us[0], vs[0], us[-1], vs[-1]))
        tracer = _tracer(*part._mesh(), z[rows, columns], _NOTHING)
        filled: list[Any] = [tracer.filled(level, np.inf) for level in levels]
        return [
            [ring for places, ends in zip(*polygons, strict=True) for ring in np.split(places, ends[1:-1])]
            for polygons in filled
        ]

    def _mesh(self) -> tuple[Floats, Floats]:
        """u and v at every node."""
        x, y = np.empty((2, len(self.vs), len(self.us)))
        x[:], y[:] = self.us, self.vs[:, None]
        return x, y


@lru_cache(maxsize=64)
def _axis(cells: float, before: float, after: float) -> Floats:
    return frozen(np.linspace(-before / cells, 1 + after / cells, int(cells) + 1))


def _tracer(x: Floats, y: Floats, z: Floats, hidden: Bools) -> SerialContourGenerator:
    # contourpy.contour_generator would spend five times as long on checking its arguments as on tracing.
    return SerialContourGenerator(x, y, z, hidden, **_TRACING)


def _lines(x: Floats, y: Floats, z: Floats, hidden: Bools, level: float) -> list[Any]:
    return [path for path in _tracer(x, y, z, hidden).lines(level) if len(path) > 1]


def _spans(flags: Any) -> Iterator[slice]:
    """For each row, from its first true flag to its last."""
    return map(slice, flags.argmax(axis=1).tolist(), (flags.shape[1] - flags[:, ::-1].argmax(axis=1)).tolist())


def in_a_drag(model: Model) -> bool:
    return any(machine.warm for machine in model.machines)


def is_straight(model: Model) -> bool:
    """Whether every boundary is a straight line."""
    return all(machine.f.w is not None for machine in model.machines)


def to_data(view: View, unit: Floats) -> Floats:
    """Written as a weighted mean, which puts 0 and 1 exactly on the view's edges."""
    return (1 - unit) * (view.x0, view.y0) + unit * (view.x1, view.y1)


def _cell(axis: Floats, places: Floats) -> tuple[Any, Floats]:
    """Each place's cell along one axis, and how far across it the place is."""
    steps = (places - axis[0]) * ((len(axis) - 1) / (axis[-1] - axis[0]))
    cell = np.minimum(np.maximum(steps.astype(np.intp), 0), len(axis) - 2)
    return cell, steps - cell


def levels_of(values: Floats, thresholds: Floats) -> Floats:
    """For surfaces (M, rows, columns): the level at which each one's boundary is traced.

    It is zero, which keeps textbook lines exact, where no eye could tell that from the rule's threshold. It is the
    threshold itself for a surface that is shallow (a tiny C) or lingers near zero (an RBF kernel far from its points).
    """
    flat, near = values.reshape(len(values), -1), 10 * np.abs(thresholds).max()
    # Every seventh node shows the slope well enough: to take a surface for shallow is never wrong.
    shallow = np.abs(flat[:, :: 7 if flat.shape[1] > 100 else 1]).max(axis=1) < _STEEP * np.abs(thresholds)
    lingering = ((flat < near) & (flat > -near)).any(axis=1)
    return np.where(shallow | lingering, thresholds, 0.0)


def trace(grid: Grid, surfaces: Floats, thresholds: Floats, matters: Callable[[Bools, Bools], Bools]) -> list[Floats]:
    """The boundaries of the surfaces, in the cells that they cross and in which they might matter."""
    levels = levels_of(surfaces, thresholds)
    above = (surfaces > levels[:, None, None]).view(np.uint8)
    above = above[:, :-1] + above[:, 1:]
    corners = (above[:, :, :-1] + above[:, :, 1:]).reshape(len(surfaces), -1)  # of each cell, that are above
    yes, no = corners == 4, corners == 0
    wanted = ~(yes | no) & matters(yes, no)
    # Where many lines share a cell, it is their crossings that cost.
    crowds = wanted.sum(axis=0, dtype=np.uint16).astype(float)
    budget.spend(2 * budget.VERTEX * crowds.sum() + budget.NEIGHBOURS * (crowds @ (crowds - 1)) / 2)
    return list(grid.contours_in(wanted.reshape(len(surfaces), len(grid.vs) - 1, -1), surfaces, levels))
