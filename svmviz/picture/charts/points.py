"""The small planes that stand beside a chart: one machine or the whole classifier, with some points lit."""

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


def draw_classifier(
    scene: Scene, model: Model, layers: Sequence[str], size: tuple[float, float], palette: PaletteChoice = "light"
) -> Picture:
    """Draw the whole classifier with these layers, framed around the training points."""
    return draw(_plain_scene(scene, scene.points, None, layers, size), model, size, palette)


def draw_machine(
    scene: Scene,
    model: Model,
    machine: Machine,
    layers: Sequence[str],
    size: tuple[float, float],
    palette: PaletteChoice = "light",
) -> Picture:
    """Draw one machine with these layers, framed around its points. Other classes are faint, and not in the legend."""
    alone = _plain_scene(scene, scene.points[machine.indices], machine.name, layers, size)
    picture = draw(alone, model, size, palette)
    other_codes = set(scene.codes.tolist()) - set(scene.codes[machine.indices].tolist())
    other_names = {class_name(scene, code) for code in other_codes}
    return replace(picture, legend=tuple(key for key in picture.legend if key.text not in other_names))


def _plain_scene(
    scene: Scene, framed: Floats, focus: str | None, layers: Sequence[str], size: tuple[float, float]
) -> Scene:
    """Return the scene without the user's lines and notes, with a view around the points `framed`."""
    width, height = size
    # The view is never made taller than it is wide just to fill the room.
    view = view_around(framed, scene.aspect).filling(width, min(width, height), scene.aspect)
    layers = ["points", "legend", *layers]
    return scene.replace(focus=focus, layers=layers, view=view, lines=(), annotations=(), title="")


def with_halos(picture: Picture, at: Floats, palette: PaletteChoice = "light") -> Picture:
    """Return the picture with a halo behind each of the points `at` (n, 2)."""
    colours = palette_of(palette)
    point_size = next(shape.size for shape in picture.shapes if isinstance(shape, Marks) and shape.role == "points")
    fill = blend(colours.accent, colours.background, share=0.6)
    halos = Marks("lit", at, "circle", _HALO * point_size, fill, colours.accent, width=2)
    # The areas come first among the shapes. The halos go over them, and under everything else.
    area_count = sum(isinstance(shape, Area) for shape in picture.shapes)
    return replace(picture, shapes=(*picture.shapes[:area_count], halos, *picture.shapes[area_count:]))
