"""The layers that are lines: boundaries, margins, slack, the margin's width, and the user's own lines."""

import numpy as np
import shapely

from svmviz.analysis.own_line import judge_line
from svmviz.arrays import Floats
from svmviz.i18n import _, ngettext
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import unsigned
from svmviz.picture.canvas import FEW_BOUNDARIES, Canvas, length_of
from svmviz.picture.layers.labels import Labels
from svmviz.picture.regions.partition import Partition
from svmviz.picture.shapes import Area, Line, Marks
from svmviz.picture.style.palette import blend
from svmviz.svm.function import TOLERANCE

_STRONG = 2.2
_MOST_NAMED_SLACKS = 8
_MOST_SLACKS = 400


def draw_boundaries(canvas: Canvas, model: Model, partition: Partition | None, count: int) -> None:
    """The first `count` boundaries: strong where they decide in the partition, or everywhere without one."""
    palette = canvas.palette
    width = _STRONG if len(model.boundaries) <= FEW_BOUNDARIES or canvas.alone else 1.5
    wanted = [(m, machine) for m, machine in enumerate(model.boundaries[:count]) if canvas.alone in (None, machine)]
    strong = {m: canvas.deciding(partition, m) if partition else canvas.level(machine) for m, machine in wanted}
    for m, machine in wanted:
        if machine in canvas.drawn and length_of(canvas.level(machine)) > 1.01 * length_of(strong[m]):
            idle = Line(
                "idle", canvas.level(machine), blend(palette.ink, palette.background, 0.6), 1.0, name=machine.name
            )
            canvas.add(idle, key=_("Does not decide here"))
    for m, machine in wanted:
        if strong[m]:
            canvas.add(Line("boundary", strong[m], palette.ink, width, name=machine.name))


def draw_margins(canvas: Canvas, machine: Machine) -> None:
    for level, side in ((1.0, machine.positive), (-1.0, machine.negative)):
        if paths := canvas.level(machine, level):
            line = Line("margin", paths, canvas.colour(side), 1.4, dash=(6, 4), name=machine.name)
            canvas.add(line, key=_("Margin, f = ±1"))


def draw_slack(canvas: Canvas, labels: Labels, machine: Machine) -> None:
    """A segment from each point that is short of its margin to that margin."""
    segments = []
    for row in np.flatnonzero(machine.slack > TOLERANCE)[:_MOST_SLACKS]:
        place = canvas.scene.points[machine.indices[row]]
        if (foot := canvas.foot(machine, place, machine.y[row])) is not None:
            segments.append((np.array([place, foot]), machine.slack[row]))
    if segments:
        paths = [segment for segment, _slack in segments]
        canvas.add(Line("slack", paths, canvas.palette.accent, 2.0, name=machine.name), key=_("Slack ξ"))
    if len(canvas.drawn) == 1 and len(segments) <= _MOST_NAMED_SLACKS:
        for segment, slack in segments:
            labels.beside(labels.note(f"ξ = {unsigned(slack)}", canvas.palette.accent), segment)


def draw_width(canvas: Canvas, labels: Labels, machine: Machine) -> None:
    """A double arrow across a straight margin, where it is farthest from the points."""
    paths = canvas.level(machine)
    if machine.f.w is None or not paths:
        return
    along = np.linspace(paths[0][0], paths[0][-1], 21)[4:-4]
    middle = along[np.argmax(labels.room.clearance(canvas.to_pixels(along)))]
    segment = np.array([canvas.foot(machine, middle, level) for level in (-1.0, 1.0)])
    canvas.add(Line("width", [segment], canvas.palette.ink, 1.5, heads=2, name=machine.name))
    text = f"Δ = 2/‖w‖ = {unsigned(2 / machine.f.norm)}"
    labels.beside(labels.note(text, canvas.palette.ink, f"width {machine.name}"), segment)


def draw_own_lines(canvas: Canvas, labels: Labels) -> None:
    """Each of the user's lines with the empty street around it, judged on one machine's points."""
    accent = canvas.palette.accent
    machine = canvas.alone or (canvas.model.boundaries[0] if canvas.model else None)
    for number, ends in enumerate(canvas.scene.lines.reshape(-1, 2, 2), 1):
        whole = _across_the_view(canvas, ends)
        canvas.add(Line("own line", whole, accent, 1.8), key=_("Trial line"))
        if canvas.on_stage:
            canvas.add(Marks("handles", ends, "circle", 11, canvas.palette.background, accent, 2.0))
        if not (canvas.model and machine and whole):
            continue
        judged = judge_line(canvas.model, machine, ends)
        if judged.wrong:
            text = ngettext("{count} on the wrong side", "{count} on the wrong side", judged.wrong)
        else:
            text = _("width {width}")
            if len(canvas.scene.lines) == 1:
                street = np.vstack([whole[0] + judged.reach, whole[0][::-1] - judged.reach])
                street += np.outer([-1, 1, 1, -1], whole[0][1] - whole[0][0])  # so that its ends are out of view
                canvas.add(Area("street", [np.vstack([street, street[:1]])], accent, opacity=0.16))
        text = text.format(count=judged.wrong, width=unsigned(judged.width))
        labels.on_line(labels.note(text, accent, f"line {number}"), whole)


def _across_the_view(canvas: Canvas, ends: Floats) -> list[Floats]:
    start, end = canvas.to_pixels(ends)
    if not (length := np.hypot(*(end - start))):
        return []
    direction = (end - start) / length
    middle = start + direction * (direction @ (np.divide(canvas.size, 2) - start))
    line = shapely.LineString(middle + np.outer([-1, 1], direction) * sum(canvas.size))
    inside = shapely.get_coordinates(shapely.clip_by_rect(line, 0, 0, *canvas.size))
    return [canvas.from_pixels(inside)] if len(inside) else []
