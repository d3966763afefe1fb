"""Whether a learner's scene meets a challenge, by the means that the challenge allows."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from svmviz.course.lessons.claims import Claim
from svmviz.course.lessons.measures import Solve
from svmviz.course.lessons.model import Challenge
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

Rows = Counter[tuple[float, float, int]]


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
    """The view and the test points are those of the start, so that moving either changes nothing."""
    edits = _edits(start, attempt, challenge.controls)
    objection = next(_objections(challenge, start, attempt, edits), None)
    judged = attempt.replace(
        view=start.view,
        test=start.test,
        probes=(attempt if "probe" in challenge.controls else start).probes,
        lines=(attempt if "lines" in challenge.controls else start).lines,
    )
    try:
        scores = [Score(goal, goal.measured(judged, solve)) for goal in challenge.goals.values()]
    except SvmVizError as refusal:
        lost_probe = len(judged.probes) < len(start.probes)
        reason = _("The probe is gone. Undo that, or start again.") if lost_probe else str(refusal)
        return Verdict([], edits.total(), objection or reason)
    return Verdict(scores, edits.total(), objection)


def _objections(challenge: Challenge, start: Scene, attempt: Scene, edits: Counter[str]) -> Iterator[str]:
    for name in SETTINGS:
        if name not in challenge.controls and not _kept(name, start, attempt, challenge.controls):
            yield _("{name} may not change in this challenge. Undo that, or start again.").format(name=name)
    yield from (_(_FORBIDDEN[kind]) for kind in +edits if kind not in challenge.controls)
    if _heavy(attempt) - _heavy(start) or (_heavy(start) - _heavy(attempt)).total() > edits["erase"]:
        yield _("Weights may not change in this challenge. Undo that, or start again.")
    if set(attempt.codes.tolist()) != set(start.codes.tolist()):
        yield _("Every class must keep a point, and no class may be added. Undo that, or start again.")
    if challenge.most_edits and edits.total() > challenge.most_edits:
        yield _("You have changed {count} points, and the limit is {most}. Undo some, or start again.").format(
            count=edits.total(), most=challenge.most_edits
        )
    # The stage shows more than the starting view, but points far outside could carry a region off with them.
    room = start.view.resized(2 * start.view.width, 2 * start.view.height)
    if (~room.contains(attempt.points)).sum() > (~room.contains(start.points)).sum():
        yield _("A point is too far from the starting view. Bring it back, or start again.")


def _kept(name: str, start: Scene, attempt: Scene, controls: list[str]) -> bool:
    """Choosing a kernel, or standardizing, puts the kernel's settings back to their usual values."""
    value = getattr(attempt.settings, name)
    if chooser_of(name) == "kernel" and {"kernel", "standardize"} & set(controls):
        usual = attempt.usual_gamma if name == "gamma" else SETTINGS[name].default
        return value in (getattr(start.settings, name), usual)
    return bool(value == getattr(start.settings, name))


def _heavy(scene: Scene) -> Counter[float]:
    """The weights other than 1."""
    return Counter(scene.weights[scene.weights != 1].tolist())


def _edits(start: Scene, attempt: Scene, allowed: list[str]) -> Counter[str]:
    """How many points were relabelled, moved, erased and added."""
    before, after = _rows(start), _rows(attempt)
    gone, new = before - after, after - before
    edits: Counter[str] = Counter()
    for kind, kept in (("relabel", slice(0, 2)), ("move", slice(2, 3))):
        if kind in allowed or not {"add", "erase"} <= set(allowed):  # otherwise it counts as one of each
            edits[kind] = _pair_off(gone, new, kept)
    return edits + Counter(erase=gone.total(), add=new.total())


def _rows(scene: Scene) -> Rows:
    return Counter(zip(*scene.points.T.tolist(), scene.codes.tolist(), strict=True))


def _pair_off(gone: Rows, new: Rows, kept: slice) -> int:
    """Take out of both the pairs of rows that agree in the kept columns, and count them."""
    pairs = Counter(row[kept] for row in gone.elements()) & Counter(row[kept] for row in new.elements())
    for rows in (gone, new):
        left = pairs.copy()
        for row in rows:
            taken = min(rows[row], left[row[kept]])
            rows[row] -= taken
            left[row[kept]] -= taken
    return pairs.total()
