"""The picture of a scene: its layers, from back to front."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.budget import budget
from svmviz.picture.build_up import Reveal
from svmviz.picture.canvas import Canvas
from svmviz.picture.captions.lettering import machine_text, symbol_text
from svmviz.picture.layers import areas, lines, points, probes, strength, words
from svmviz.picture.layers.labels import Labels
from svmviz.picture.regions.partition import partition_of
from svmviz.picture.shapes import Area, Key, Line, Marks, Picture, Shape, Text
from svmviz.picture.style.palette import PaletteChoice, palette_of
from svmviz.scene import Scene

# From back to front, by role or else by kind, whatever order the shapes were added in.
_DEPTHS = ("region", "strength", Area, "level", Line, "test", Marks)


def draw(
    scene: Scene,
    model: Model | None,
    size: tuple[float, float] = (720, 540),
    palette: PaletteChoice = "light",
    reveal: Reveal | None = None,
    against: Model | None = None,
    handles: bool = False,
    earlier: Picture | None = None,
) -> Picture:
    """Draw exactly the scene's view, as large as it goes in `size` pixels. Without a model, only the points.

    `reveal` holds some layers back, and `against` is another model whose disagreement is to be shaded.
    `handles` draws for the stage: it marks what can be picked up, and leaves out what only print needs.
    `earlier` is the last picture of a drag: its lines' labels then follow their lines, and are not placed anew.
    """
    view = scene.view
    unit = max(view.width / size[0], view.height / scene.aspect / size[1])
    fitted = max(1.0, view.width / unit), max(1.0, view.height / scene.aspect / unit)
    canvas = Canvas(scene, model, view, fitted, palette_of(palette), handles)
    with budget(model):
        texts = _draw_layers(canvas, reveal, against, earlier)
    shapes: list[Shape] = sorted(canvas.shapes, key=_depth)
    return Picture(
        view=view,
        size=fitted,
        shapes=(*shapes, *texts),
        background=canvas.palette.background,
        ink=canvas.palette.ink,
        legend=_legend(canvas),
        aspect=scene.aspect,
        title=scene.title,
        x_name=scene.x_name,
        y_name=scene.y_name,
        credit="  ".join(filter(None, (model.note if model else "", scene.credit))),
        math=scene.math,
    )


def _draw_layers(canvas: Canvas, reveal: Reveal | None, against: Model | None, earlier: Picture | None) -> list[Text]:
    """Fill the canvas, and return the labels that go on top."""
    scene, model = canvas.scene, canvas.model
    labels = Labels(canvas, earlier)
    annotations = words.annotation_texts(canvas, labels)
    if canvas.shows("points"):
        points.draw_points(canvas)
    if canvas.shows("points") and canvas.shows("numbers"):
        words.number_the_points(canvas, labels)
    if canvas.shows("test"):
        points.draw_test_points(canvas)
    if model:
        reveal = reveal or _everything(scene, model)
        _draw_model(canvas, labels, model, reveal, against)
    if reveal is None or reveal.regions:
        lines.draw_own_lines(canvas, labels)
        _draw_probes(canvas, labels)
        words.draw_annotations(canvas, labels, annotations)
    if model and reveal and reveal.regions:
        if canvas.shows("strength"):
            strength.draw_strength(canvas, labels, model)
        _name_regions(canvas, labels, model, reveal)
    return labels.placed


def _depth(shape: Shape) -> int:
    return _DEPTHS.index(shape.role if shape.role in _DEPTHS else type(shape))


def shares_out(scene: Scene) -> bool:
    """With the no-man's-land switched off, its area simply goes to the winners."""
    return "shared" in scene.layers or "ambiguity" not in scene.layers


def _everything(scene: Scene, model: Model) -> Reveal:
    return Reveal("", len(model.boundaries), True, "ambiguity" in scene.layers, shares_out(scene))


def _draw_model(canvas: Canvas, labels: Labels, model: Model, reveal: Reveal, against: Model | None) -> None:
    tinted = reveal.regions and (canvas.shows("regions") or bool(reveal.title))
    deciding = None if canvas.alone else partition_of(model, canvas.view, reveal.shared)
    if tinted:
        areas.draw_regions(canvas, _regions(canvas, model, reveal))
    if deciding and reveal.ambiguity:
        areas.draw_ambiguity(canvas, deciding, reveal.shared)
    if against and deciding and reveal.regions and canvas.shows("disagreement"):
        areas.draw_disagreement(canvas, model, against)

    revealed = [machine for machine in canvas.drawn if model.boundaries.index(machine) < reveal.boundaries]
    if canvas.shows("boundaries"):
        # Without regions there is nothing to decide, and a few lines are drawn strong from end to end.
        lines.draw_boundaries(canvas, model, deciding if tinted or not canvas.drawn else None, reveal.boundaries)
        if canvas.shows("labels"):
            _label_boundaries(canvas, labels, model, revealed)
    for machine in (each for each in revealed if each.f.has_margins):
        if canvas.shows_margins:
            lines.draw_margins(canvas, machine)
        if canvas.shows("width"):
            lines.draw_width(canvas, labels, machine)
        if canvas.shows("slack"):
            lines.draw_slack(canvas, labels, machine)
    if reveal.boundaries == len(model.boundaries) and (canvas.shows("support") or canvas.alone):
        points.draw_support(canvas, model)
    if reveal.regions and canvas.shows("errors"):
        points.draw_errors(canvas, model)
    if reveal.regions and canvas.shows("lost"):
        points.draw_lost(canvas, model)


def _regions(canvas: Canvas, model: Model, reveal: Reveal) -> areas.Regions:
    if canvas.alone:
        return areas.sides_of(canvas, model, canvas.alone)
    return areas.regions_in(model, partition_of(model, canvas.view, reveal.shared))


def _draw_probes(canvas: Canvas, labels: Labels) -> None:
    """Arrows first, so that the probes' names keep off them, and the names before the values."""
    if canvas.shows("probes") and len(canvas.scene.probes):
        values = probes.draw_arrows(canvas, labels, canvas.model) if canvas.model and canvas.shows("arrows") else []
        probes.draw_probes(canvas, labels)
        probes.label_arrows(canvas, labels, values)


def _name_regions(canvas: Canvas, labels: Labels, model: Model, reveal: Reveal) -> None:
    if reveal.ambiguity and canvas.shows("labels") and not (canvas.on_stage or canvas.alone):
        words.point_to_a_speck(canvas, labels, partition_of(model, canvas.view, reveal.shared))
    if canvas.shows("names"):
        # As they will be in the end, so that the names keep their places in a build-up.
        words.draw_class_names(canvas, labels, _regions(canvas, model, _everything(canvas.scene, model)))


def _label_boundaries(canvas: Canvas, labels: Labels, model: Model, revealed: list[Machine]) -> None:
    """Labels take no notice of what has been revealed, so that they keep their places in a build-up."""
    # One machine's H, H₁ and H₂.
    textbook = len(model.boundaries) == 1 and canvas.shows("width") and model.machines[0].f.has_margins
    partition = None if canvas.alone else partition_of(model, canvas.view, shares_out(canvas.scene))
    style = canvas.palette, canvas.font
    for machine in revealed:
        paths = canvas.level(machine)
        strong = canvas.deciding(partition, model.boundaries.index(machine)) if partition else []
        label = symbol_text("H", *style, machine.name) if textbook else machine_text(machine, *style)
        if (place := labels.on_line(label, paths, strong)) is not None:
            _mark_positive_side(canvas, labels, model, machine, place)
        for level, name in ((1.0, "H1"), (-1.0, "H2")) if textbook else ():
            labels.on_line(symbol_text(name, *style), canvas.level(machine, level))


def _mark_positive_side(canvas: Canvas, labels: Labels, model: Model, machine: Machine, place: Floats) -> None:
    if machine.name in canvas.scene.label_positions:  # a dragged label may have left its line
        nearest = canvas.nearest(canvas.level(machine), canvas.from_pixels(place))
        place = place if nearest is None else canvas.to_pixels(nearest)
    around = canvas.from_pixels(place + np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]))
    right, left, above, below = machine.f(model.scaling(around))
    uphill = np.array([right - left, above - below])
    if slope := np.hypot(*uphill):
        labels.positive_side(place, uphill / slope, machine.name)


def _legend(canvas: Canvas) -> tuple[Key, ...]:
    """Each class's marker is shown on its region's tint."""
    regions = {s.name: replace(s, rings=[]) for s in canvas.shapes if isinstance(s, Area) and s.role == "region"}
    keys = []
    for key in canvas.legend.values():
        first = key.samples[0]
        behind = (regions[first.name],) if first.role == "points" and first.name in regions else ()
        keys.append(Key(key.text, behind + key.samples))
    return tuple(keys)
