"""The rectangle of the plane that is shown."""

from typing import Any, NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import values
from svmviz.scene.limits import MAX_COORDINATE
from svmviz.scene.scaling import Scaling

# Narrower than this, next to its distance from the origin, a view has too few doubles in it to draw.
_FINEST = 1e-11
_SMALLEST = 1e-120
_FARTHEST = 1000 * MAX_COORDINATE
_PADDING = 0.15
# Axes whose spreads differ by less than this keep equal scale, and so true angles.
_UNEQUAL_SPREADS = 3.0
_PLANE_SHAPE = 4 / 3  # width to height, on most screens and pages
MIN_ASPECT = 1e-30
MAX_ASPECT = 1e30


class View(NamedTuple):
    x0: float
    x1: float
    y0: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return self.width * self.height

    def contains(self, points: Floats) -> Bools:
        x, y = points.T
        return (self.x0 <= x) & (x <= self.x1) & (self.y0 <= y) & (y <= self.y1)

    def resized(self, width: float, height: float) -> "View":
        """Return a view of this size with the same centre."""
        x = (self.x0 + self.x1) / 2
        y = (self.y0 + self.y1) / 2
        return View(x - width / 2, x + width / 2, y - height / 2, y + height / 2)

    def is_sliver(self, aspect: float) -> bool:
        """Return whether it is drawn far longer than wide, with `aspect` units of y as long as one of x."""
        return not 1 / _UNEQUAL_SPREADS <= self.height / aspect / self.width <= _UNEQUAL_SPREADS

    def filling(self, width: float, height: float, aspect: float = 1.0) -> "View":
        """Return the view grown to fill a box of these proportions, with `aspect` units of y as long as one of x."""
        unit = max(self.width / width, self.height / aspect / height)
        return self.resized(unit * width, unit * height * aspect)


EMPTY_VIEW = View(-8.0, 8.0, -8.0, 8.0)


def read_view(value: Any) -> View:
    """Return the view (x0, x1, y0, y1), if it can be drawn."""
    numbers = [values.number(item) for item in values.items("view", value, most=1000)]
    if len(numbers) != 4 or not all(abs(number) <= _FARTHEST for number in numbers):
        raise SvmVizError(_("view must be four finite numbers: x0, x1, y0, y1."))
    view = View(*numbers)
    if view.width <= 0 or view.height <= 0:
        raise SvmVizError(_("view must have x0 < x1 and y0 < y1."))
    for low, high in (view[:2], view[2:]):
        if high - low < max(_FINEST * abs(high), _SMALLEST):
            raise SvmVizError(_("This view is too narrow to draw. Zoom out."))
    return view


def filling_aspect(points: Floats, view: View | None = None, standardize: bool = False) -> float:
    """Return the aspect at which the points fill the plane both ways, or 1 if equal scale shows them well enough.

    Standardized points are drawn as their z-scores would be, so that the angles are those that the machines see.
    """
    if not len(points):
        return 1.0
    extent = np.ptp(points, axis=0)
    if not extent.all():
        return 1.0
    across, up = Scaling.of(points, True).spread if standardize else extent.tolist()
    ratios = [up / across]
    if view is not None:
        ratios.append(view.height / view.width)
    too_tall = min(ratios) > _UNEQUAL_SPREADS
    too_wide = max(ratios) < 1 / _UNEQUAL_SPREADS
    if not (too_tall or too_wide):
        return 1.0
    aspect = up / across * (1 if standardize else _PLANE_SHAPE)
    return min(max(aspect, MIN_ASPECT), MAX_ASPECT)


def view_around(points: Floats, aspect: float = 1.0) -> View:
    """Return a view of all the points with some padding. It is drawn at most twice as long as it is wide."""
    if not len(points):
        return EMPTY_VIEW
    low = points.min(axis=0)
    high = points.max(axis=0)
    units = np.array([1.0, aspect])  # lengths divided by these are as they are drawn
    extent = (high - low) / units
    distance_from_zero = float(np.abs(high / units).max())
    longest = extent.max() if extent.max() > 0 else max(2.0, 1e-3 * distance_from_zero)
    size = (np.maximum(extent, longest / 2) + 2 * _PADDING * longest) * units
    narrowest = max(100 * _FINEST * distance_from_zero, 1e10 * _SMALLEST) * units
    width, height = np.minimum(np.maximum(size, narrowest), _FARTHEST).tolist()
    return View(float(low[0]), float(high[0]), float(low[1]), float(high[1])).resized(width, height)
