"""The layers that are words: the user's annotations, class names, points' numbers, and a pointer to a speck."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.picture import geometry
from svmviz.picture.canvas import Canvas
from svmviz.picture.captions.lettering import class_title
from svmviz.picture.captions.maths import runs_of, words_of
from svmviz.picture.layers.areas import Regions
from svmviz.picture.layers.labels import Labels
from svmviz.picture.regions.grid import to_data
from svmviz.picture.regions.partition import Partition
from svmviz.picture.shapes import Line, Marks, Text, formula_runs, runs_ems
from svmviz.picture.style.doubts import DOUBTS
from svmviz.picture.style.palette import blend
from svmviz.scene import Annotation
from svmviz.scene.limits import MAX_NAME_LENGTH

_LONGEST_LINE = 20.0  # of an annotation, in ems: it breaks alike on the stage and in print
_MOST_NUMBERED = 30
_SPECK = 400.0  # square pixels: a smaller no-man's-land is easily missed


def reserve_annotations(canvas: Canvas, labels: Labels) -> list[list[Text]]:
    """Return the lines of each annotation, and reserve its space. An annotation never moves for a label."""
    blocks = []
    for number, annotation in enumerate(canvas.scene.annotations):
        lines = _typeset_annotation(canvas, annotation, str(number))
        half = _half_size_of(lines)
        labels.room.take(canvas.centre_of_box(annotation.at, half), half)
        if annotation.to:
            labels.keep_off(
                f"annotation {number}", canvas.paths_in_view([[_arrow_in_unit_square(canvas, annotation)]])[0]
            )
        blocks.append(lines)
    return blocks


def _arrow_in_unit_square(canvas: Canvas, annotation: Annotation) -> Floats:
    """Return the segment from an annotation to its tip, in unit coordinates."""
    return canvas.to_pixels(np.array([annotation.at, annotation.to])) / canvas.size


def _wrapped(canvas: Canvas, text: str) -> list[str]:
    """Return an annotation's text, broken between words into lines that fit the picture."""
    longest = min(_LONGEST_LINE, 0.9 * canvas.size[0] / canvas.font)
    lines = [""]
    for word in words_of(text, canvas.math):
        if lines[-1] and runs_ems(runs_of(lines[-1] + word.rstrip(), canvas.math)) > longest:
            lines.append("")
        lines[-1] += word
    return [line.strip() for line in lines]


def _typeset_annotation(canvas: Canvas, annotation: Annotation, name: str) -> list[Text]:
    """Return an annotation's lines, one below another, centred on its position."""
    palette = canvas.palette
    lines = [
        Text(
            "annotation",
            annotation.at,
            line,
            palette.ink,
            canvas.font,
            background=palette.background if line else None,
            name=name,
            runs=formula_runs(line, canvas.math),
        )
        for line in _wrapped(canvas, annotation.text)
    ]
    heights = np.array([line.box[1] for line in lines])
    above_centre = (heights.sum() + heights) / 2 - heights.cumsum()
    slide = canvas.centre_of_box(annotation.at, _half_size_of(lines)) - canvas.to_pixels(np.array(annotation.at))
    pixel = np.divide((canvas.view.width, canvas.view.height), canvas.size)
    centres = annotation.at + (slide + np.outer(above_centre, (0, 1))) * pixel
    return [replace(line, at=tuple(centre)) for line, centre in zip(lines, centres.tolist(), strict=True)]


def _half_size_of(lines: list[Text]) -> Floats:
    """Return half the size of the box around lines that stand one below another."""
    return np.array([max(line.box[0] for line in lines), sum(line.box[1] for line in lines)]) / 2


def draw_annotations(canvas: Canvas, labels: Labels, blocks: list[list[Text]]) -> None:
    """Draw the annotations that `reserve_annotations` returned, with their arrows."""
    for annotation, lines in zip(canvas.scene.annotations, blocks, strict=True):
        labels.placed += lines
        if annotation.to is None:
            continue
        centre = canvas.centre_of_box(annotation.at, _half_size_of(lines))
        tip = canvas.to_pixels(np.array(annotation.to))
        # An arrow to a point stops short of it, or the point would hide its head.
        on_a_point = np.isfinite(tip).all() and labels.room.clearance(tip[None])[0] < canvas.marker_size
        _draw_arrow(canvas, "annotation-arrow", lines, centre, tip, canvas.marker_size if on_a_point else 0.0)
        if canvas.on_stage:
            at = np.array([annotation.to])
            canvas.add(
                Marks(
                    "annotation-tip",
                    at,
                    "circle",
                    size=9,
                    fill=None,
                    stroke=canvas.palette.muted,
                    width=1.0,
                    name=lines[0].name,
                )
            )


def _draw_arrow(canvas: Canvas, role: str, lines: list[Text], centre: Floats, tip: Floats, gap: float) -> None:
    """Draw an arrow from the text around `centre`, which ends `gap` short of the tip. All are in pixels."""
    length = np.hypot(*(tip - centre))
    if not length:
        return
    direction = (tip - centre) / length
    to_edge_of_text = ((_half_size_of(lines) + 1) / np.maximum(np.abs(direction), 1e-9)).min()
    if to_edge_of_text + 6 < length - gap:
        # It begins under the text's box, which a narrow font makes smaller than we can know.
        shaft = canvas.from_pixels(centre + np.outer([to_edge_of_text / 2, length - gap], direction))
        canvas.add(Line(role, [shaft], canvas.palette.ink, width=1.3, heads=1, name=lines[0].name))


def draw_class_names(canvas: Canvas, labels: Labels, regions: Regions) -> None:
    """Write each class's name in its region."""
    palette = canvas.palette
    for side, polygons in regions.items():
        if len(side) > 1:
            continue
        code = canvas.scene.classes.index(side[0])
        title = class_title(canvas.scene, code)
        label = Text(
            "class name",
            (0, 0),
            title,
            blend(canvas.looks[code].colour, palette.ink, share=0.4),
            canvas.font,
            background=palette.background if palette.monochrome else None,
            bold=True,
            name=f"class {side[0]}"[:MAX_NAME_LENGTH],
            runs=formula_runs(title, canvas.math),
        )
        labels.inside(label, polygons)


def point_to_a_speck(canvas: Canvas, labels: Labels, partition: Partition) -> None:
    """Point to the largest patch of a tiny no-man's-land. This is for print, where the reader cannot zoom in."""
    largest = partition.largest_ambiguous_patch()
    if largest is None or canvas.is_thumbnail:
        return
    patch, doubt = largest
    area = geometry.areas([patch])[0] * canvas.size[0] * canvas.size[1]
    if area > _SPECK:
        return
    speck = to_data(canvas.view, geometry.inner_points([patch])[0])
    label = labels.note(_(DOUBTS[doubt].name), canvas.palette.ink, name="speck")
    centre = labels.pointing_at(label, speck)
    if centre is not None:
        radius = np.sqrt(area / np.pi)  # the arrow ends outside the speck, or its head would hide it
        _draw_arrow(canvas, "pointer", [label], centre, canvas.to_pixels(speck), radius + 2)


def number_the_points(canvas: Canvas, labels: Labels) -> None:
    """Write each point's row beside it, from 1, as the formulas and the table of points count them."""
    points = canvas.scene.points
    if len(points) > _MOST_NUMBERED:
        return
    for row in np.flatnonzero(canvas.view.contains(points)).tolist():
        number = Text("number", (0, 0), f"#{row + 1}", canvas.palette.ink, canvas.small_font)
        labels.around(number, points[row], number.text, (canvas.marker_size + 3,))
