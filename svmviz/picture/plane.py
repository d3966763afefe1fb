"""The picture of a scene. This is the place to start reading: `draw` calls each layer in turn."""

from dataclasses import replace
from functools import partial

from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.budget import budget
from svmviz.picture.build_up import Reveal
from svmviz.picture.canvas import Canvas
from svmviz.picture.layers import areas, lines, points, probes, references, strength, words
from svmviz.picture.layers.details import details_of
from svmviz.picture.layers.labels import Labels
from svmviz.picture.regions.partition import Partition, partition_of
from svmviz.picture.shapes import Area, Key, Line, Marks, Picture, Shape
from svmviz.picture.style.palette import PaletteChoice, palette_of
from svmviz.scene import Scene

# From back to front, by role or else by kind, whatever order the shapes were added in. Labels are in front of all.
_DEPTHS = ("region", "strength", Area, "level", "resample", Line, "test", "test stack", Marks)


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
    """Return a picture of exactly the scene's view, as large as fits in `size` pixels. Without a model, only points.

    `reveal` holds some layers back, and `against` is another model whose disagreement is to be shaded.
    `handles` draws for the stage: it marks what can be picked up, and leaves out what only print needs.
    `earlier` is the last picture of a drag: the labels then follow their lines, and are not placed anew.
    """
    canvas = Canvas(scene, model, scene.view, _fitted(scene, size), palette_of(palette), on_stage=handles)
    with budget(model):
        labels = _draw_layers(canvas, reveal or _everything(scene, model), against, earlier)
    credits = (model.note if model else "", scene.credit)
    return Picture(
        view=scene.view,
        size=canvas.size,
        shapes=(*sorted(canvas.shapes, key=_depth), *labels.placed),
        background=canvas.palette.background,
        ink=canvas.palette.ink,
        legend=_legend(canvas),
        aspect=scene.aspect,
        title=scene.title,
        x_name=scene.x_name,
        y_name=scene.y_name,
        credit="  ".join(filter(None, credits)),
        math=canvas.math,
        label_choices=labels.choices,
    )


def shares_out(scene: Scene) -> bool:
    """Return whether the tie rule's winners are shown. They also are when the no-man's-land is switched off."""
    return "shared" in scene.layers or "ambiguity" not in scene.layers


def _fitted(scene: Scene, size: tuple[float, float]) -> tuple[float, float]:
    """Return the largest size within `size` that has the proportions of the scene's view."""
    width = scene.view.width
    height = scene.view.height / scene.aspect
    pixel = max(width / size[0], height / size[1])
    return max(1.0, width / pixel), max(1.0, height / pixel)


def _everything(scene: Scene, model: Model | None) -> Reveal:
    """Return the last stage of a build-up, in which nothing is held back."""
    return Reveal(
        boundaries=len(model.boundaries) if model else 0,
        regions=True,
        ambiguity="ambiguity" in scene.layers,
        shared=shares_out(scene),
    )


def _draw_layers(canvas: Canvas, reveal: Reveal, against: Model | None, earlier: Picture | None) -> Labels:
    """Fill the canvas, and return the labels that go on top. Earlier labels get the better positions."""
    model = canvas.model
    # Labels avoid what the finished picture will have, so that they keep their positions during a build-up.
    final_partition = _partition(canvas, shares_out(canvas.scene))
    arrows = probes.arrows_of(canvas)
    labels = Labels(canvas, earlier, partial(details_of, canvas, final_partition, arrows))
    annotations = words.reserve_annotations(canvas, labels)

    _draw_points(canvas, labels)
    if reveal.regions:
        references.draw_references(canvas, labels, earlier)
    if model:
        _draw_areas(canvas, model, reveal, against)
        _draw_boundaries(canvas, labels, model, reveal, final_partition)
        _draw_margins(canvas, labels, _revealed(canvas, model, reveal))
        _mark_points(canvas, model, reveal)
    if reveal.regions:
        lines.draw_own_lines(canvas, labels)
        probes.draw_probes(canvas, labels, arrows)
        words.draw_annotations(canvas, labels, annotations)
    if model and reveal.regions:
        if canvas.shows("strength"):
            strength.draw_strength(canvas, labels, model)
        _name_regions(canvas, labels, model, reveal)
    return labels


def _partition(canvas: Canvas, shared: bool) -> Partition | None:
    """Return the model's regions. None without a model, and while one machine is shown alone."""
    if canvas.model is None or canvas.alone:
        return None
    return partition_of(canvas.model, canvas.view, shared)


def _regions(canvas: Canvas, model: Model, shared: bool) -> areas.Regions:
    if canvas.alone:
        return areas.sides_of(canvas, model, canvas.alone)
    return areas.regions_in(model, partition_of(model, canvas.view, shared))


def _is_tinted(canvas: Canvas, reveal: Reveal) -> bool:
    """Return whether the regions are to be shaded. A build-up shows the regions even if the scene does not."""
    in_a_build_up = bool(reveal.title)
    return reveal.regions and (canvas.shows("regions") or in_a_build_up)


def _revealed(canvas: Canvas, model: Model, reveal: Reveal) -> list[Machine]:
    """Return the boundaries that are drawn whole, as far as the build-up has come."""
    return [machine for machine in model.boundaries[: reveal.boundaries] if machine in canvas.drawn]


def _draw_points(canvas: Canvas, labels: Labels) -> None:
    """Draw the training points, their numbers and the test points, as far as their layers are on."""
    if canvas.shows("points"):
        points.draw_points(canvas, labels)
        if canvas.shows("numbers"):
            words.number_the_points(canvas, labels)
    if canvas.shows("test"):
        points.draw_test_points(canvas, labels)


def _draw_areas(canvas: Canvas, model: Model, reveal: Reveal, against: Model | None) -> None:
    """Shade the regions, the no-man's-land, and the places where the model `against` gives another class."""
    if _is_tinted(canvas, reveal):
        areas.draw_regions(canvas, _regions(canvas, model, reveal.shared))
    partition = _partition(canvas, reveal.shared)
    if partition and reveal.ambiguity:
        areas.draw_ambiguity(canvas, partition, reveal.shared)
    if partition and against and reveal.regions and canvas.shows("disagreement"):
        areas.draw_disagreement(canvas, model, against)


def _draw_boundaries(
    canvas: Canvas, labels: Labels, model: Model, reveal: Reveal, final_partition: Partition | None
) -> None:
    """Draw the boundaries that are revealed so far, and their labels.

    Labels are placed by `final_partition`, that of the finished picture, so that they stay still during a build-up.
    """
    if not canvas.shows("boundaries"):
        return
    # Without regions there is nothing to decide, so a few lines are drawn strong from end to end.
    strong_everywhere = canvas.drawn and not _is_tinted(canvas, reveal)
    partition = None if strong_everywhere else _partition(canvas, reveal.shared)
    lines.draw_boundaries(canvas, model, partition, reveal.boundaries)
    if canvas.shows("labels"):
        lines.label_boundaries(canvas, labels, model, final_partition, _revealed(canvas, model, reveal))


def _draw_margins(canvas: Canvas, labels: Labels, machines: list[Machine]) -> None:
    """Draw the margins of these machines, with their widths and slacks if those layers are on."""
    for machine in machines:
        if not (canvas.shows_margins and machine.f.has_margins):
            continue
        lines.draw_margins(canvas, machine)
        if canvas.shows("width"):
            lines.draw_width(canvas, labels, machine)
        if canvas.shows("slack"):
            lines.draw_slack(canvas, labels, machine)


def _mark_points(canvas: Canvas, model: Model, reveal: Reveal) -> None:
    """Mark the support vectors, the errors and the points that a tree sends down a wrong branch, once revealed."""
    if reveal.boundaries == len(model.boundaries) and (canvas.shows("support") or canvas.alone):
        points.draw_support(canvas, model)
    if reveal.regions and canvas.shows("errors"):
        points.draw_errors(canvas, model)
    if reveal.regions and canvas.shows("lost"):
        points.draw_lost(canvas, model)


def _name_regions(canvas: Canvas, labels: Labels, model: Model, reveal: Reveal) -> None:
    if reveal.ambiguity and canvas.shows("labels") and not canvas.on_stage and not canvas.alone:
        words.point_to_a_speck(canvas, labels, partition_of(model, canvas.view, reveal.shared))
    if canvas.shows("names"):
        # These are the finished picture's regions, so that the names keep their positions during a build-up.
        words.draw_class_names(canvas, labels, _regions(canvas, model, shares_out(canvas.scene)))


def _depth(shape: Shape) -> int:
    return _DEPTHS.index(shape.role if shape.role in _DEPTHS else type(shape))


def _legend(canvas: Canvas) -> tuple[Key, ...]:
    """Return the legend's entries, in which each class's marker stands on the tint of its region."""
    if not canvas.legend:
        return ()
    regions = [shape for shape in canvas.shapes if isinstance(shape, Area) and shape.role == "region"]
    tints = {region.name: replace(region, rings=[]) for region in regions}
    keys = []
    for key in canvas.legend.values():
        first = key.samples[0]
        if first.role == "points" and first.name in tints:
            key = Key(key.text, (tints[first.name], *key.samples))
        keys.append(key)
    return tuple(keys)
