"""One machine alone on the plane, with some of its points lit."""

from collections.abc import Sequence
from dataclasses import replace

from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.captions.lettering import class_name
from svmviz.picture.plane import draw
from svmviz.picture.shapes import Area, Marks, Picture
from svmviz.picture.style.palette import PaletteChoice, blend, palette_of
from svmviz.scene import Scene
from svmviz.scene.view import view_around

_HALO = 2.7  # times as wide as a point


def draw_machine(
    scene: Scene,
    model: Model,
    machine: Machine,
    layers: Sequence[str],
    size: tuple[float, float],
    palette: PaletteChoice = "light",
) -> Picture:
    """Framed around the machine's own points, and never upright. Other classes are faint, and not in the legend."""
    view = view_around(scene.points[machine.indices], scene.aspect).filling(size[0], min(size), scene.aspect)
    alone = scene.replace(
        focus=machine.name, layers=["points", "legend", *layers], view=view, lines=(), annotations=(), title=""
    )
    picture = draw(alone, model, size, palette)
    others = {
        class_name(scene, code) for code in set(scene.codes.tolist()) - set(scene.codes[machine.indices].tolist())
    }
    return replace(picture, legend=tuple(key for key in picture.legend if key.text not in others))


def with_halos(picture: Picture, at: Floats, palette: PaletteChoice = "light") -> Picture:
    """The picture with a halo behind each of the places `at` (n, 2)."""
    colours = palette_of(palette)
    width = _HALO * next(shape.size for shape in picture.shapes if isinstance(shape, Marks) and shape.role == "points")
    halos = Marks("lit", at, "circle", width, blend(colours.accent, colours.background, 0.6), colours.accent, 2)
    areas = sum(isinstance(shape, Area) for shape in picture.shapes)
    return replace(picture, shapes=(*picture.shapes[:areas], halos, *picture.shapes[areas:]))
