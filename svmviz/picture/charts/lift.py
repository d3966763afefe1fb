"""One machine in three dimensions: its feature space where that has three, and otherwise the surface f(x)."""

from itertools import product

import contourpy
import numpy as np

from svmviz.analysis.lift import Lift, exact_lift, plane_in_box
from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.captions.lettering import class_name
from svmviz.picture.charts.chart import BOX, Axis, Chart, Cloud, Flat, Space, Surface
from svmviz.picture.style.looks import look_of, side_colour
from svmviz.picture.style.palette import Palette, PaletteChoice, blend, palette_of
from svmviz.scene import Scene
from svmviz.scene.view import view_around

_GRID_SIZE = 41  # samples along each side of the surface
# The sine of the angle at which the separating plane is seen. From nearly edge on, it visibly parts the points.
_GRAZING_SINE = 0.2
# The directions that it may be seen from, in degrees, best first. None of them looks straight along an axis.
_ELEVATIONS = (18, 26, 10)
_AZIMUTHS = [quarter + turn for quarter in (-90, 0, 90, 180) for turn in range(20, 71, 5)]


def lift_chart(scene: Scene, model: Model, machine: Machine, palette: PaletteChoice = "light") -> Chart:
    """Return a chart with one three-dimensional plot of the machine and its points."""
    colours = palette_of(palette)
    lift = exact_lift(machine.f, model.scaling(scene.points[machine.indices]))
    space = _feature_space(scene, machine, lift, colours) if lift else _surface(scene, model, machine, colours)
    return Chart((space,), colours)


def _feature_space(scene: Scene, machine: Machine, lift: Lift, palette: Palette) -> Space:
    """Return the points in the three dimensions of the kernel (γ x·z)², with the plane that separates them."""
    low, high = _box_around(lift.points)
    factor = "" if machine.f.kernel.gamma == 1 else "γ "
    x, y, z = (
        Axis(factor + name, span=(float(start), float(end)))
        for name, start, end in zip(("x₁²", "√2 x₁x₂", "x₂²"), low, high, strict=True)
    )
    corners = plane_in_box(lift.w, lift.bias, low, high)
    flats = (Flat(corners, palette.accent, _("The plane w·φ(x) + b = 0")),) if len(corners) else ()
    normal_as_drawn = lift.w * (high - low) / BOX
    return Space(
        title=_("Feature space"),
        x=x,
        y=y,
        z=z,
        clouds=_clouds(scene, machine, lift.points, palette),
        flats=flats,
        eye=_grazing_eye(normal_as_drawn),
    )


def _surface(scene: Scene, model: Model, machine: Machine, palette: Palette) -> Space:
    """Return the machine's f(x) as a surface over the plane, with the points on it and the level f = 0."""
    points = scene.points[machine.indices]
    view = view_around(points, scene.aspect)
    xs = np.linspace(view.x0, view.x1, _GRID_SIZE)
    ys = np.linspace(view.y0, view.y1, _GRID_SIZE)
    heights = model.on_grid((machine,), xs, ys)[0]
    point_heights = machine.f(model.scaling(points))

    # The box holds the surface, the points and both margins, f = ±1.
    low, high = _box_around(np.r_[heights.ravel(), point_heights, -1.0, 1.0][:, None])
    zero_level = np.array([[view.x0, view.y0, 0], [view.x1, view.y0, 0], [view.x1, view.y1, 0], [view.x0, view.y1, 0]])
    boundary = [] if machine.f.flat else contourpy.contour_generator(xs, ys, heights, line_type="Separate").lines(0.0)
    colours = (
        side_colour(scene, machine.negative, palette),
        blend(palette.ink, palette.background, share=0.88),
        side_colour(scene, machine.positive, palette),
    )
    return Space(
        title=_("The surface f(x), cut at zero (not the feature space)"),
        x=Axis(scene.x_name or "x₁", span=(view.x0, view.x1)),
        y=Axis(scene.y_name or "x₂", span=(view.y0, view.y1)),
        z=Axis("f(x)", span=(float(low[0]), float(high[0]))),
        clouds=_clouds(scene, machine, np.c_[points, point_heights], palette),
        flats=(Flat(zero_level, palette.accent, _("The level f = 0")),),
        eye=_uphill_eye(heights),
        sheet=Surface(xs, ys, heights, colours),
        paths=tuple(np.c_[path, np.zeros(len(path))] for path in boundary),
    )


def _clouds(scene: Scene, machine: Machine, lifted: Floats, palette: Palette) -> tuple[Cloud, ...]:
    """Return the machine's points, `lifted` (n, 3), class by class. The last cloud rings the support vectors."""
    codes = scene.codes[machine.indices]
    clouds = []
    for code in np.unique(codes).tolist():
        look = look_of(scene, code, palette)
        clouds.append(Cloud(lifted[codes == code], look.marker, look.colour, class_name(scene, code)))
    clouds.append(Cloud(lifted[machine.support], "circle", palette.ink, _("Support vector"), ring=True))
    return tuple(clouds)


def _box_around(points: Floats) -> tuple[Floats, Floats]:
    """Return the lowest and the highest corner of a box around the points. No side of it has length 0."""
    low = points.min(axis=0)
    high = points.max(axis=0)
    is_flat = high - low <= 1e-9 * np.abs(high)
    padding_if_flat = np.where(high == 0, 1.0, np.abs(high) / 2)
    padding = np.where(is_flat, padding_if_flat, 0.06 * (high - low))
    return low - padding, high + padding


def _uphill_eye(heights: Floats) -> tuple[float, float]:
    """Return an elevation and an azimuth near the surface's lowest corner, so that its high parts hide little."""
    corners = [heights[-1, -1], heights[-1, 0], heights[0, 0], heights[0, -1]]  # anticlockwise from the top right
    return 24.0, 32.0 + 90.0 * int(np.argmin(corners))


def _grazing_eye(normal: Floats) -> tuple[float, float]:
    """Return an elevation and an azimuth from which the plane with this normal is seen nearly edge on."""
    candidates = list(product(_ELEVATIONS, _AZIMUTHS))
    elevation, azimuth = np.radians(candidates).T
    directions = np.c_[np.cos(elevation) * np.cos(azimuth), np.cos(elevation) * np.sin(azimuth), np.sin(elevation)]
    sines = np.abs(directions @ normal) / (np.hypot.reduce(normal) or 1.0)
    # Rounding makes near misses equal, so that the first of them is taken.
    misses = np.abs(sines - _GRAZING_SINE).round(1)
    return candidates[int(misses.argmin())]
