"""The layers that are lines: boundaries, margins, slack, the margin's width, and the user's own lines."""

import numpy as np

from svmviz.analysis.own_line import judge_line
from svmviz.arrays import Floats
from svmviz.i18n import _, ngettext
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import unsigned
from svmviz.picture.canvas import FEW_BOUNDARIES, Canvas, length_of
from svmviz.picture.layers.labels import Labels
from svmviz.picture.layers.room import distances_to_nearest
from svmviz.picture.regions.partition import Partition
from svmviz.picture.shapes import Area, Line, Marks
from svmviz.picture.style.palette import blend
from svmviz.picture.symbols import machine_text, symbol_text
from svmviz.svm.function import TOLERANCE

_FEW_SLACKS = 8
_MOST_SLACKS = 400
_NEIGHBOURS = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])  # of a pixel: right, left, above, below


def draw_boundaries(canvas: Canvas, model: Model, partition: Partition | None, count: int) -> None:
    """Draw the first `count` boundaries: strong where they decide in the partition, or everywhere without one."""
    palette = canvas.palette
    strong_parts = {
        machine: canvas.deciding(partition, index) if partition else canvas.level(machine)
        for index, machine in enumerate(model.boundaries[:count])
        if canvas.alone in (None, machine)
    }
    pale = blend(palette.ink, palette.background, share=0.6)
    for machine, strong in strong_parts.items():
        if machine in canvas.drawn and length_of(canvas.level(machine)) > 1.01 * length_of(strong):
            idle = Line("idle", canvas.level(machine), pale, width=1.0, name=machine.name)
            canvas.add(idle, key=_("Does not decide here"))
    width = 2.2 if len(model.boundaries) <= FEW_BOUNDARIES or canvas.alone else 1.5
    for machine, strong in strong_parts.items():
        if strong:
            canvas.add(Line("boundary", strong, palette.ink, width, name=machine.name))


def label_boundaries(
    canvas: Canvas, labels: Labels, model: Model, partition: Partition | None, machines: list[Machine]
) -> None:
    """Name each of these boundaries, where it decides in the partition if possible, and mark its positive side."""
    # One machine with its margin's width is the textbook's figure, whose lines are called H, H₁ and H₂.
    textbook = len(model.boundaries) == 1 and canvas.shows("width") and model.machines[0].f.has_margins
    for machine in machines:
        if textbook:
            label = symbol_text("H", canvas.palette, canvas.font, machine.name)
        else:
            label = machine_text(machine, canvas.palette, canvas.font)
        strong = canvas.deciding(partition, model.boundaries.index(machine)) if partition else []
        centre = labels.on_line(label, canvas.level(machine), strong, optional=canvas.is_thumbnail)
        if centre is not None:
            _mark_positive_side(canvas, labels, model, machine, centre)
        if textbook:
            labels.on_line(symbol_text("H1", canvas.palette, canvas.font), canvas.level(machine, 1.0))
            labels.on_line(symbol_text("H2", canvas.palette, canvas.font), canvas.level(machine, -1.0))


def _mark_positive_side(canvas: Canvas, labels: Labels, model: Model, machine: Machine, anchor: Floats) -> None:
    """Put a + on the side of the machine's boundary where f rises. `anchor` is its label's centre, in pixels."""
    if machine.name in canvas.scene.label_positions:  # a dragged label may have left its line
        nearest = canvas.nearest(canvas.level(machine), canvas.from_pixels(anchor))
        if nearest is not None:
            anchor = canvas.to_pixels(nearest)
    right, left, above, below = machine.f(model.scaling(canvas.from_pixels(anchor + _NEIGHBOURS)))
    gradient = np.array([right - left, above - below])
    slope = np.hypot(*gradient)
    if slope:
        labels.positive_side(anchor, gradient / slope, machine.name)


def draw_margins(canvas: Canvas, machine: Machine) -> None:
    for level, side in ((1.0, machine.positive), (-1.0, machine.negative)):
        paths = canvas.level(machine, level)
        if paths:
            line = Line("margin", paths, canvas.colour(side), width=1.4, dash=(6, 4), name=machine.name)
            canvas.add(line, key=_("Margin, f = ±1"))


def slack_segments(canvas: Canvas, machine: Machine) -> list[tuple[Floats, float]]:
    """Return, for each point that is short of its margin, the segment from it to that margin, and its slack."""
    segments = []
    for row in np.flatnonzero(machine.slack > TOLERANCE)[:_MOST_SLACKS]:
        point = canvas.scene.points[machine.indices[row]]
        foot = canvas.foot(machine, point, machine.y[row])
        if foot is not None:
            segments.append((np.array([point, foot]), float(machine.slack[row])))
    return segments


def has_few_slacks(machine: Machine) -> bool:
    """Return whether there are so few slacks that a reader looks at each."""
    return bool(np.count_nonzero(machine.slack > TOLERANCE) <= _FEW_SLACKS)


def draw_slack(canvas: Canvas, labels: Labels, machine: Machine) -> None:
    """Draw each slack ξ as a segment. If the machine is alone and has few of them, write their values too."""
    segments = slack_segments(canvas, machine)
    if not segments:
        return
    accent = canvas.palette.accent
    paths = [segment for segment, _slack in segments]
    canvas.add(Line("slack", paths, accent, width=2.0, name=machine.name), key=_("Slack ξ"))
    if len(canvas.drawn) == 1 and has_few_slacks(machine):
        for number, (segment, slack) in enumerate(segments):
            labels.beside(labels.note(f"ξ = {unsigned(slack)}", accent), segment, f"slack {number}")


def width_segment(canvas: Canvas, machine: Machine) -> Floats | None:
    """Return the segment across a straight margin, where it is farthest from the points. None for a curved one."""
    paths = canvas.level(machine)
    if machine.f.w is None or not paths:
        return None
    along = np.linspace(paths[0][0], paths[0][-1], 21)[4:-4]
    middle = along[distances_to_nearest(canvas.to_pixels(along), canvas.visible_points).argmax()]
    return np.array([canvas.foot(machine, middle, -1.0), canvas.foot(machine, middle, level=1.0)])


def draw_width(canvas: Canvas, labels: Labels, machine: Machine) -> None:
    """Draw a double arrow across a straight margin, with its length."""
    segment = width_segment(canvas, machine)
    if segment is None:
        return
    ink = canvas.palette.ink
    canvas.add(Line("width", [segment], ink, width=1.5, heads=2, name=machine.name))
    text = f"Δ = 2/‖w‖ = {unsigned(2 / machine.f.norm)}"
    name = f"width {machine.name}"
    labels.beside(labels.note(text, ink, name), segment, name)


def draw_own_lines(canvas: Canvas, labels: Labels) -> None:
    """Draw each of the user's lines, with its margin or its number of mistakes on one machine's points."""
    accent = canvas.palette.accent
    for number, ends in enumerate(canvas.scene.lines.reshape(-1, 2, 2), 1):
        paths = _across_the_view(canvas, ends)
        canvas.add(Line("own line", paths, accent, width=1.8), key=_("Trial line"))
        if canvas.on_stage:
            canvas.add(
                Marks("handles", ends, "circle", size=11, fill=canvas.palette.background, stroke=accent, width=2.0)
            )
        if not (canvas.model and paths):
            continue
        judged = judge_line(canvas.model, canvas.alone or canvas.model.boundaries[0], ends)
        if judged.wrong:
            message = ngettext("{count} on the wrong side", "{count} on the wrong side", judged.wrong)
            text = message.format(count=judged.wrong)
        else:
            text = _("width {width}").format(width=unsigned(judged.width))
            if len(canvas.scene.lines) == 1:
                _draw_empty_band(canvas, paths[0], judged.reach)
        labels.on_line(labels.note(text, accent, f"line {number}"), paths)


def _draw_empty_band(canvas: Canvas, segment: Floats, reach: Floats) -> None:
    """Shade the band that extends by the vector `reach` to both sides of a line."""
    # The segment is made three times as long, so that the band's ends are out of view.
    length = segment[1] - segment[0]
    start = segment[0] - length
    end = segment[1] + length
    corners = np.array([start + reach, end + reach, end - reach, start - reach, start + reach])
    canvas.add(Area("street", [corners], canvas.palette.accent, opacity=0.16))


def _across_the_view(canvas: Canvas, ends: Floats) -> list[Floats]:
    """Return the part in view of the endless line through two points: one path, or none."""
    start, end = canvas.to_pixels(ends)
    length = np.hypot(*(end - start))
    if not length:
        return []
    direction = (end - start) / length
    nearest_to_centre = start + direction * (direction @ (np.divide(canvas.size, 2) - start))
    long_enough = nearest_to_centre + np.outer([-1, 1], direction) * sum(canvas.size)
    return canvas.paths_in_view([[long_enough / canvas.size]])[0]
