"""One machine in three dimensions: its feature space where that has three, and otherwise the surface f(x)."""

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

_MESH = 41  # places along each side of the surface
_GRAZING = 0.2  # the sine of the angle at which the plane is seen: nearly edge on, so that it visibly parts the points


def lift_chart(scene: Scene, model: Model, machine: Machine, palette: PaletteChoice = "light") -> Chart:
    colours = palette_of(palette)
    lift = exact_lift(machine.f, model.scaling(scene.points[machine.indices]))
    space = _feature_space(scene, machine, lift, colours) if lift else _surface(scene, model, machine, colours)
    return Chart((space,), colours)


def _feature_space(scene: Scene, machine: Machine, lift: Lift, palette: Palette) -> Space:
    low, high = _padded(lift.points)
    corners = plane_in_box(lift.w, lift.bias, low, high)
    names = ("x₁²", "√2 x₁x₂", "x₂²") if machine.f.kernel.gamma == 1 else ("γ x₁²", "γ √2 x₁x₂", "γ x₂²")
    x, y, z = (Axis(name, span=(float(a), float(b))) for name, a, b in zip(names, low, high, strict=True))
    flats = (Flat(corners, palette.accent, _("The plane w·φ(x) + b = 0")),) if len(corners) else ()
    clouds = _clouds(scene, machine, lift.points, palette)
    return Space(_("Feature space"), x, y, z, clouds, flats, _grazing(lift.w * (high - low) / BOX))


def _surface(scene: Scene, model: Model, machine: Machine, palette: Palette) -> Space:
    places = scene.points[machine.indices]
    view = view_around(places, scene.aspect)
    xs, ys = np.linspace(view.x0, view.x1, _MESH), np.linspace(view.y0, view.y1, _MESH)
    heights = model.on_grid((machine,), xs, ys)[0]
    at = np.c_[places, machine.f(model.scaling(places))]
    low, high = _padded(np.r_[heights.ravel(), at[:, 2], -1.0, 1.0][:, None])
    zeros = [] if machine.f.flat else contourpy.contour_generator(xs, ys, heights, line_type="Separate").lines(0.0)
    level = np.array([[view.x0, view.y0, 0], [view.x1, view.y0, 0], [view.x1, view.y1, 0], [view.x0, view.y1, 0]])
    below, above = (side_colour(scene, side, palette) for side in (machine.negative, machine.positive))
    return Space(
        _("The surface f(x), cut at zero (not the feature space)"),
        Axis(scene.x_name or "x₁", span=(view.x0, view.x1)),
        Axis(scene.y_name or "x₂", span=(view.y0, view.y1)),
        Axis("f(x)", span=(float(low[0]), float(high[0]))),
        _clouds(scene, machine, at, palette),
        (Flat(level, palette.accent, _("The level f = 0")),),
        _uphill(heights),
        Surface(xs, ys, heights, (below, blend(palette.ink, palette.background, 0.88), above)),
        tuple(np.c_[path, np.zeros(len(path))] for path in zeros),
    )


def _clouds(scene: Scene, machine: Machine, at: Floats, palette: Palette) -> tuple[Cloud, ...]:
    codes = scene.codes[machine.indices]
    looks = {code: look_of(scene, code, palette) for code in np.unique(codes).tolist()}
    classes = [Cloud(at[codes == k], look.marker, look.colour, class_name(scene, k)) for k, look in looks.items()]
    return (*classes, Cloud(at[machine.support], "circle", palette.ink, _("Support vector"), ring=True))


def _padded(points: Floats) -> tuple[Floats, Floats]:
    """The corners of a box around the points, never a flat one."""
    low, high = points.min(axis=0), points.max(axis=0)
    air = np.where(high - low > 1e-9 * np.abs(high), 0.06 * (high - low), np.where(high == 0, 1.0, np.abs(high) / 2))
    return low - air, high + air


def _uphill(heights: Floats) -> tuple[float, float]:
    """An elevation and azimuth from near the surface's lowest corner, so that its high parts hide little."""
    corners = heights[[-1, -1, 0, 0], [-1, 0, 0, -1]]  # anticlockwise from the top right
    return 24.0, 32.0 + 90.0 * int(corners.argmin())


def _grazing(normal: Floats) -> tuple[float, float]:
    """An elevation and azimuth from which a plane is seen nearly edge on, and no axis end on."""
    views = [(up, quarter + turn) for up in (18, 26, 10) for quarter in (-90, 0, 90, 180) for turn in range(20, 71, 5)]
    up, around = np.radians(views).T
    eyes = np.c_[np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)]
    sines = np.abs(eyes @ normal) / (np.hypot.reduce(normal) or 1.0)
    return views[int(np.abs(sines - _GRAZING).round(1).argmin())]
