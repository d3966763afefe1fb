"""The layers that are words: the user's annotations, class names, points' numbers, and a pointer to a speck."""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.picture.canvas import Canvas
from svmviz.picture.captions.lettering import class_title
from svmviz.picture.captions.maths import runs_of, words_of
from svmviz.picture.layers.areas import DOUBTS, Regions
from svmviz.picture.layers.labels import Labels
from svmviz.picture.regions.grid import to_data
from svmviz.picture.regions.partition import Partition
from svmviz.picture.shapes import Line, Marks, Text, formula_runs, runs_ems
from svmviz.picture.style.palette import blend
from svmviz.scene import Annotation
from svmviz.scene.limits import MAX_NAME_LENGTH

_LONGEST_LINE = 20.0  # of an annotation, in ems: it breaks alike on the stage and in print
_MOST_NUMBERED = 30
_SPECK = 400.0  # square pixels: a smaller no-man's-land is easily missed
_SMALLEST_POINTED = 150.0  # pixels: a smaller picture is a thumbnail


def annotation_texts(canvas: Canvas, labels: Labels) -> list[list[Text]]:
    """The lines of each annotation. They stand where the user put them, so all other labels keep off them."""
    blocks = [_lines_of(canvas, note, str(number)) for number, note in enumerate(canvas.scene.annotations)]
    for note, lines in zip(canvas.scene.annotations, blocks, strict=True):
        labels.room.take(canvas.whole_in_print(note.at, _half_of(lines)), _half_of(lines))
        if note.to:
            labels.room.lines[f"annotation {lines[0].name}"] = np.linspace(
                *canvas.to_pixels(np.array([note.at, note.to]))
            )
    return blocks


def _lines_of(canvas: Canvas, note: Annotation, name: str) -> list[Text]:
    math, palette, lines = canvas.scene.math, canvas.palette, [""]
    longest = min(_LONGEST_LINE, 0.9 * canvas.size[0] / canvas.font)
    for word in words_of(note.text, math):
        if lines[-1] and runs_ems(runs_of(lines[-1] + word.rstrip(), math)) > longest:
            lines.append("")
        lines[-1] += word
    blank = Text("annotation", note.at, "", palette.ink, canvas.font, name=name)
    texts = [
        replace(blank, text=line, runs=formula_runs(line, math), background=palette.background if line else None)
        for line in map(str.strip, lines)
    ]
    heights = np.array([text.box[1] for text in texts])
    rises = (heights.sum() + heights) / 2 - heights.cumsum()
    slid = canvas.whole_in_print(note.at, _half_of(texts)) - canvas.to_pixels(np.array(note.at))
    pixel = np.divide((canvas.view.width, canvas.view.height), canvas.size)
    places = note.at + (slid + np.outer(rises, (0, 1))) * pixel
    return [replace(text, at=tuple(at)) for text, at in zip(texts, places.tolist(), strict=True)]


def _half_of(lines: list[Text]) -> Floats:
    return np.array([max(line.box[0] for line in lines), sum(line.box[1] for line in lines)]) / 2


def draw_annotations(canvas: Canvas, labels: Labels, blocks: list[list[Text]]) -> None:
    palette = canvas.palette
    for note, lines in zip(canvas.scene.annotations, blocks, strict=True):
        labels.placed += lines
        if note.to is None:
            continue
        centre, tip = canvas.whole_in_print(note.at, _half_of(lines)), canvas.to_pixels(np.array(note.to))
        # An arrow to a point stops short of it, or the point would hide its head.
        on_a_point = np.isfinite(tip).all() and labels.room.clearance(tip) < canvas.marker_size
        _arrow(canvas, "annotation-arrow", lines, centre, tip, canvas.marker_size if on_a_point else 0.0)
        if canvas.on_stage:
            at = np.array([note.to])
            canvas.add(Marks("annotation-tip", at, "circle", 9, None, palette.muted, 1.0, name=lines[0].name))


def _arrow(canvas: Canvas, role: str, lines: list[Text], centre: Floats, tip: Floats, short: float) -> None:
    """From the text around `centre` towards the tip, both in pixels."""
    if not (length := np.hypot(*(tip - centre))):
        return
    direction = (tip - centre) / length
    start = ((_half_of(lines) + 1) / np.maximum(np.abs(direction), 1e-9)).min()
    if start + 6 < length - short:
        # It begins under the text's box, which a narrow font makes smaller than we can know.
        shaft = canvas.from_pixels(centre + np.outer([start / 2, length - short], direction))
        canvas.add(Line(role, [shaft], canvas.palette.ink, 1.3, heads=1, name=lines[0].name))


def draw_class_names(canvas: Canvas, labels: Labels, regions: Regions) -> None:
    scene, palette = canvas.scene, canvas.palette
    for side, shapes in regions.items():
        if len(side) > 1:
            continue
        code = scene.classes.index(side[0])
        words, name = class_title(scene, code), f"class {side[0]}"[:MAX_NAME_LENGTH]
        colour = blend(canvas.looks[code].colour, palette.ink, 0.4)
        label = Text("class name", (0, 0), words, colour, canvas.font, bold=True, name=name)
        label = replace(label, runs=formula_runs(words, scene.math))
        labels.inside(replace(label, background=palette.background if palette.monochrome else None), shapes)


def point_to_a_speck(canvas: Canvas, labels: Labels, partition: Partition) -> None:
    """The stage can zoom in on a tiny no-man's-land. Print cannot, so it points to the largest patch."""
    patches: list[tuple[Any, int]] = [
        (patch, piece.doubt) for piece in partition.pieces if piece.doubt for patch in shapely.get_parts(piece.shape)
    ]
    if not patches or min(canvas.size) < _SMALLEST_POINTED:
        return
    patch, doubt = max(patches, key=lambda each: each[0].area)
    if patch.area * canvas.size[0] * canvas.size[1] > _SPECK:
        return
    speck = to_data(canvas.view, shapely.get_coordinates(patch.point_on_surface())[0])
    label = labels.note(_(DOUBTS[doubt][0]), canvas.palette.ink, name="speck")
    if (centre := labels.pointing_at(label, speck)) is not None:
        _arrow(canvas, "pointer", [label], centre, canvas.to_pixels(speck), 2.0)


def number_the_points(canvas: Canvas, labels: Labels) -> None:
    """Each point's row, from 1, as the formulas and the table of points count them."""
    points = canvas.scene.points
    for row in np.flatnonzero(canvas.view.contains(points)).tolist() if len(points) <= _MOST_NUMBERED else ():
        number = labels.note(f"#{row + 1}", canvas.palette.ink)
        labels.around(replace(number, role="number", background=None), points[row], (canvas.marker_size + 3,))
