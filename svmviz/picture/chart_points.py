"""One machine alone on the plane, with some of its points lit."""

from collections.abc import Sequence
from dataclasses import replace

from svmviz.arrays import Ints
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.canvas import sample_of
from svmviz.picture.palette import PALETTES, blend
from svmviz.picture.plane import draw
from svmviz.picture.shapes import Area, Key, Marks, Picture
from svmviz.scene import Scene
from svmviz.scene.view import view_around

_HALO = 2.7  # times as wide as a point


def draw_machine(
    scene: Scene,
    model: Model,
    machine: Machine,
    layers: Sequence[str],
    lit: Ints,
    meaning: str,
    size: tuple[float, float],
    palette: str = "light",
) -> Picture:
    """Framed around the machine's own points. `lit` are places in its arrays, and `meaning` their legend."""
    points = scene.points[machine.indices]
    view = view_around(points, scene.aspect).filling(*size, scene.aspect)
    alone = scene.replace(focus=machine.name, layers=["points", "legend", *layers], view=view, lines=(), title="")
    picture, colours = draw(alone, model, size, palette), PALETTES[palette]
    width = _HALO * next(shape.size for shape in picture.shapes if isinstance(shape, Marks) and shape.role == "points")
    halo = Marks("lit", points[lit], "circle", width, blend(colours.accent, colours.background, 0.6), colours.accent, 2)
    areas = sum(isinstance(shape, Area) for shape in picture.shapes)
    shapes = (*picture.shapes[:areas], halo, *picture.shapes[areas:])
    return replace(picture, shapes=shapes, legend=(*picture.legend, Key(meaning, (sample_of(halo),))))
