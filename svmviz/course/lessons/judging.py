"""Whether a learner's scene meets a challenge, by the means that the challenge allows."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from svmviz.course.lessons.claims import Claim
from svmviz.course.lessons.model import Challenge
from svmviz.course.lessons.target import Solve
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.training import train
from svmviz.registry import SETTINGS, chooser_of
from svmviz.scene import Scene

_FORBIDDEN = {
    "move": N_("Points may not be moved in this challenge. Undo that, or start again."),
    "add": N_("Points may not be added in this challenge. Undo that, or start again."),
    "erase": N_("Points may not be erased in this challenge. Undo that, or start again."),
    "relabel": N_("Points may not change class in this challenge. Undo that, or start again."),
}

# How often each point occurs, as (x, y, class code).
PointCounts = Counter[tuple[float, float, int]]
_SAME_POSITION = slice(0, 2)
_SAME_CLASS = slice(2, 3)


class Score(NamedTuple):
    goal: Claim
    value: float

    @property
    def met(self) -> bool:
        return self.goal.holds(self.value)


class Verdict(NamedTuple):
    scores: list[Score]  # one for each goal; none if the scene cannot be measured
    edits: int
    objection: str | None  # why this scene cannot count, whatever its scores

    @property
    def passed(self) -> bool:
        return self.objection is None and all(score.met for score in self.scores)


def judge(challenge: Challenge, start: Scene, attempt: Scene, solve: Solve = train) -> Verdict:
    """Return how the learner's `attempt` scores, and any rule that it breaks. `start` is the challenge's own scene.

    The goals are measured with the view and the test points of the start, so changing those gains nothing.
    """
    edits = _count_edits(start, attempt, challenge.controls)
    objection = next(_objections(challenge, start, attempt, edits), None)
    judged = attempt.replace(
        view=start.view,
        test=start.test,
        probes=attempt.probes if "probe" in challenge.controls else start.probes,
        lines=attempt.lines if "lines" in challenge.controls else start.lines,
    )
    try:
        scores = [Score(goal, goal.measured(judged, solve)) for goal in challenge.goals.values()]
    except SvmVizError as error:
        probe_was_erased = len(judged.probes) < len(start.probes)
        reason = _("The probe is gone. Undo that, or start again.") if probe_was_erased else str(error)
        return Verdict([], edits.total(), objection or reason)
    return Verdict(scores, edits.total(), objection)


def _objections(challenge: Challenge, start: Scene, attempt: Scene, edits: Counter[str]) -> Iterator[str]:
    """Yield a message for each rule of the challenge that the attempt breaks."""
    for name, setting in SETTINGS.items():
        if name not in challenge.controls and not _setting_kept(name, start, attempt, challenge.controls):
            yield _("{name} may not change in this challenge. Undo that, or start again.").format(name=_(setting.title))
    for tool, count in edits.items():
        if count and tool not in challenge.controls:
            yield _(_FORBIDDEN[tool])
    if _weights_changed(start, attempt, edits["erase"]):
        yield _("Weights may not change in this challenge. Undo that, or start again.")
    if set(attempt.codes.tolist()) != set(start.codes.tolist()):
        yield _("Every class must keep a point, and no class may be added. Undo that, or start again.")
    if challenge.most_edits and edits.total() > challenge.most_edits:
        message = _("You have changed {count} points, and the limit is {most}. Undo some, or start again.")
        yield message.format(count=edits.total(), most=challenge.most_edits)
    # Points that are dragged far away could take a region out of the view with them.
    frame = start.view.resized(2 * start.view.width, 2 * start.view.height)
    if (~frame.contains(attempt.points)).sum() > (~frame.contains(start.points)).sum():
        yield _("A point is too far from the starting view. Bring it back, or start again.")


def _setting_kept(name: str, start: Scene, attempt: Scene, controls: list[str]) -> bool:
    """Return whether the learner has left this setting alone."""
    value = getattr(attempt.settings, name)
    if value == getattr(start.settings, name):
        return True
    # Choosing a kernel, or standardizing, puts the kernel's settings back to their usual values.
    if chooser_of(name) == "kernel" and ("kernel" in controls or "standardize" in controls):
        usual = attempt.usual_gamma if name == "gamma" else SETTINGS[name].default
        return bool(value == usual)
    return False


def _weights_changed(start: Scene, attempt: Scene, erased: int) -> bool:
    """Return whether a weight other than 1 is new, or more of them are gone than points were erased."""
    before = Counter(start.weights[start.weights != 1].tolist())
    after = Counter(attempt.weights[attempt.weights != 1].tolist())
    return bool(after - before) or (before - after).total() > erased


def _count_edits(start: Scene, attempt: Scene, controls: list[str]) -> Counter[str]:
    """Count how many points were relabelled, moved, erased and added, by the name of each tool."""
    before = _point_counts(start)
    after = _point_counts(attempt)
    gone = before - after
    new = after - before
    # A learner who may both add and erase can make a move or a relabelling from one of each.
    can_replace = "add" in controls and "erase" in controls
    edits: Counter[str] = Counter()
    for tool, columns in (("relabel", _SAME_POSITION), ("move", _SAME_CLASS)):
        if tool in controls or not can_replace:
            edits[tool] = _remove_pairs(gone, new, columns)
    edits["erase"] = gone.total()
    edits["add"] = new.total()
    return edits


def _point_counts(scene: Scene) -> PointCounts:
    return Counter(zip(*scene.points.T.tolist(), scene.codes.tolist(), strict=True))


def _remove_pairs(gone: PointCounts, new: PointCounts, columns: slice) -> int:
    """Pair points of `gone` with points of `new` that agree in these columns. Remove the pairs, and count them."""
    pairs = Counter(point[columns] for point in gone.elements()) & Counter(point[columns] for point in new.elements())
    for points in (gone, new):
        unpaired = pairs.copy()
        for point in points:
            removed = min(points[point], unpaired[point[columns]])
            points[point] -= removed
            unpaired[point[columns]] -= removed
    return pairs.total()
