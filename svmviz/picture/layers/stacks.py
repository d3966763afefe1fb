"""Points of different classes at exactly the same position. Such a stack shows its commonest class, and the counts."""

from dataclasses import replace

import numpy as np

from svmviz.analysis.stacks import stacks_of
from svmviz.arrays import Floats, Ints
from svmviz.i18n import _
from svmviz.numerals import whole
from svmviz.picture.canvas import Canvas
from svmviz.picture.layers.labels import Labels
from svmviz.picture.shapes import Area, Line, Marks, Text

_AREA_FOR_A_LABEL = 12_000  # square pixels, so that the counts cover at most a tenth of the picture
_MOST_CLASSES_COUNTED = 4
_MARKER_SPACE = 3.0  # pixels that a marker takes in a box, beyond its own size
_BOX_PADDING = 2.0  # pixels, at each end
_BOX_HEIGHT = 1.46  # in font sizes
_MARKER_REACH = 0.6  # from a marker's centre to its edge, as a share of its size
_POINTER_LENGTHS = (6.0, 22.0, 40.0)  # pixels from there to the box; the longer ones lead out of a crowd
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])


def draw_stacks(canvas: Canvas, labels: Labels, points: Floats, codes: Ints, styles: list[Marks]) -> None:
    """Draw each stack's commonest class on top of its other points, and write the counts beside it.

    `styles` has each class's points as they were drawn. Classes that are faded are not counted.
    """
    counted = np.array([style.opacity == 1 for style in styles], dtype=bool)[codes]
    stacks = stacks_of(points[counted], codes[counted], len(styles))
    if not len(stacks.at):
        return
    for code in np.unique(stacks.majority).tolist():
        style = styles[code]
        role = "stack" if style.role == "points" else "test stack"
        canvas.add(replace(style, role=role, at=stacks.at[stacks.majority == code], scales=None))
    in_view = np.flatnonzero(canvas.view.contains(stacks.at))
    most_labels = 1 + int(canvas.size[0] * canvas.size[1] / _AREA_FOR_A_LABEL)
    for rank, index in enumerate(in_view[:most_labels].tolist()):
        # The largest stack gets its counts even if these cover a point.
        _write_counts(canvas, labels, stacks.at[index], stacks.counts[index], styles, optional=rank > 0)


def _write_counts(
    canvas: Canvas, labels: Labels, at: Floats, counts: Ints, styles: list[Marks], optional: bool
) -> None:
    """Put a box beside a stack that holds each class's marker and count, as in "●9  ▲1".

    `at` is the stack's place. `counts` and `styles` have an entry for each class. An `optional` box is left out where
    it would cover a point.
    """
    palette = canvas.palette
    contents = _contents(canvas, counts, styles)
    widths = np.array([item.box[0] if isinstance(item, Text) else item.size + _MARKER_SPACE for item in contents])
    half = np.array([widths.sum() / 2 + _BOX_PADDING, _BOX_HEIGHT * canvas.small_font / 2])
    lengths = _POINTER_LENGTHS[:1] if optional else _POINTER_LENGTHS
    gaps = tuple(_MARKER_REACH * canvas.marker_size + length for length in lengths)
    centre = labels.box_around(half, at, key=f"{styles[0].role} at {at.tolist()}", gaps=gaps, optional=optional)
    if centre is None:
        return
    # A short line from the stack to the box's nearest edge says which stack the box belongs to.
    nearest = canvas.from_pixels(np.clip(canvas.to_pixels(at), centre - half, centre + half))
    canvas.add(Line("stack pointer", [np.array([at, nearest])], palette.ink, width=1.0))
    frame = [canvas.from_pixels(centre + _CORNERS * half)]
    box = Area("stack box", frame, palette.background)
    labels.placed += [box, Line("stack box", frame, palette.muted, width=0.8)]
    canvas.explain(_("Points at one place"), replace(box, fill=palette.neutral))

    offsets = widths.cumsum() - widths / 2 - widths.sum() / 2 + 1
    for item, position in zip(contents, canvas.from_pixels(centre + np.outer(offsets, (1, 0))), strict=True):
        if isinstance(item, Text):
            labels.placed.append(replace(item, at=tuple(position.tolist())))
        else:
            labels.placed.append(replace(item, at=position[None]))


def _contents(canvas: Canvas, counts: Ints, styles: list[Marks]) -> list[Text | Marks]:
    """Return a marker and a count for each of the commonest classes, and one count for all the others."""

    def text(words: str) -> Text:
        return Text("stack count", (0, 0), words, canvas.palette.ink, canvas.small_font)

    present = [code for code in np.argsort(-counts, kind="stable").tolist() if counts[code]]
    contents: list[Text | Marks] = []
    for code in present[:_MOST_CLASSES_COUNTED]:
        contents.append(replace(styles[code], role="stack class", size=0.7 * canvas.small_font, scales=None))
        contents.append(text(whole(counts[code])))
    others = counts[present[_MOST_CLASSES_COUNTED:]].sum()
    if others:
        contents.append(text(f"+{whole(others)}"))
    return contents
