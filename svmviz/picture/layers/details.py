"""The small things that one label could hide completely: arrowheads, short segments and a small no-man's-land."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.picture import geometry
from svmviz.picture.canvas import Canvas
from svmviz.picture.layers import lines, probes
from svmviz.picture.layers.room import NO_POINTS, dots_along
from svmviz.picture.regions.partition import Partition

_SMALL_PATCH = 6000.0  # square pixels, or about six labels
_HEAD_DOTS = 6  # an arrowhead counts as this many dots
_SEGMENT_DOTS = 6
_SHORT_ARROW = 90.0  # pixels; a label would hide most of a shorter one
_MOST_PATCHES = 20


def details_of(canvas: Canvas, partition: Partition | None, arrows: list[probes.Arrow]) -> Floats:
    """Return dots on the details that the finished picture has, in pixels, in an array (n, 2)."""
    heads = probes.arrowheads(canvas, arrows)
    heads += [canvas.to_pixels(np.array(note.to)) for note in canvas.scene.annotations if note.to]
    short_arrows = [arrow for arrow in arrows if arrow.length < _SHORT_ARROW]
    dots = [NO_POINTS, *(_dots_on(canvas, arrow.segment) for arrow in short_arrows)]
    for machine in canvas.drawn:
        if not machine.f.has_margins:
            continue
        if canvas.shows("width") and (segment := lines.width_segment(canvas, machine)) is not None:
            heads.append(canvas.to_pixels(segment))
        if canvas.shows("slack") and lines.has_few_slacks(machine):
            dots += [_dots_on(canvas, segment) for segment, _slack in lines.slack_segments(canvas, machine)]
    dots += heads * _HEAD_DOTS
    if partition and canvas.shows("ambiguity"):
        dots += _on_small_patches(canvas, partition)
    return np.vstack(dots)


def _dots_on(canvas: Canvas, segment: Floats) -> Floats:
    start, end = canvas.to_pixels(segment)
    return np.linspace(start, end, _SEGMENT_DOTS)


def _on_small_patches(canvas: Canvas, partition: Partition) -> list[Floats]:
    """Return dots, in pixels, in and around the small patches of no-man's-land, which labels should not cover."""
    patches, _owner = geometry.parts([piece.shape for piece in partition.pieces if piece.doubt])
    areas = geometry.areas(patches) * canvas.size[0] * canvas.size[1]
    largest_first = np.argsort(-areas, kind="stable")
    small = patches[largest_first[areas[largest_first] < _SMALL_PATCH][:_MOST_PATCHES]]
    if not len(small):
        return []
    outlines = [canvas.to_pixels(ring) for ring in canvas.rings(list(small))]
    return [geometry.inner_points(small) * canvas.size, dots_along(outlines)]
