"""A challenge's goals as they stand, its hint, and its solution."""

from collections.abc import Iterator
from typing import NamedTuple

from svmviz.course.lessons import Challenge
from svmviz.course.lessons.claims import Claim
from svmviz.course.lessons.judging import Verdict
from svmviz.course.lessons.measures import MEASURES
from svmviz.course.lessons.model import numbers
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, Outcome, button
from svmviz.live.pages.content import Cell, data_table, notice
from svmviz.live.pages.lessons import texts
from svmviz.live.pages.lessons.course import Place
from svmviz.live.pages.structure import remembering
from svmviz.multiclass.naming import spoken
from svmviz.scene import Scene

# The fact "help" says how much help has been asked for.
_HINT = 1
_SOLUTION = 2


class Goal(NamedTuple):
    met: bool
    name: str
    value: str
    wanted: str

    @property
    def mark(self) -> str:
        return "✓" if self.met else "✗"


def wants_solution(place: Place) -> bool:
    return isinstance(place.page, Challenge) and place.recall("help") == _SOLUTION


def goals_of(challenge: Challenge, start: Scene, verdict: Verdict) -> list[Goal]:
    """Return a row for each goal of a challenge: whether it is met, its name, its value now, and the value wanted."""
    goals = [
        Goal(score.met, _name(score.goal, start), score.goal.shown(score.value), _wanted(score.goal))
        for score in verdict.scores
    ]
    if most := challenge.most_edits:
        goals.append(Goal(verdict.edits <= most, _("Points changed"), str(verdict.edits), f"≤ {most}"))
    return goals


def _name(goal: Claim, scene: Scene) -> str:
    subjects = [goal.machine] if goal.machine else []
    if goal.class_:
        subjects.append(spoken(scene.classes[goal.class_ - 1]))
    measure = _(MEASURES[goal.measure].title)
    return _("{measure} ({subject})").format(measure=measure, subject=", ".join(subjects)) if subjects else measure


def _wanted(goal: Claim) -> str:
    if goal.at_least is not None:
        return f"≥ {goal.stated}"
    if goal.at_most is not None:
        return f"≤ {goal.stated}"
    return goal.stated


def table(goals: list[Goal]) -> Control:
    rows: list[list[str | Cell]] = [
        [goal.name, Cell(f"{goal.value} {goal.mark}", "right" if goal.met else "wrong"), goal.wanted] for goal in goals
    ]
    return data_table([_("Measure"), _("Now"), _("Goal")], rows, "goals", testid="goals", look="wide")


def in_a_line(goals: list[Goal], verdict: Verdict) -> str:
    """Return how the attempt stands, for the caption of present mode."""
    return verdict.objection or "\N{EM SPACE}".join(f"{goal.mark} {goal.name} {goal.value}" for goal in goals)


def help_and_result(place: Place, challenge: Challenge, verdict: Verdict, solution_shown: bool) -> Iterator[Control]:
    """Yield what stands under the goals. The stored solution earns nothing."""

    def ask_for(help: int, name: str, label: str) -> Control:
        return button(name, label, lambda: Outcome(remember={place.fact("help"): help}), look="compact")

    if solution_shown:
        text = challenge.solution.text.say(numbers(challenge, challenge.solution))
        yield notice(texts.marked(text, _("A solution.")), name="solution")
        yield from texts.formulas(challenge.solution, "solution")
        yield ask_for(_HINT, "attempt", _("Back to my attempt"))
    elif verdict.passed:
        yield remembering({place.fact("done"): 1})
        yield notice(texts.marked(_("The solver agrees."), "✓ " + _("Well done!")), "right", "result")
        yield ask_for(_SOLUTION, "solution", _("Compare with our solution"))
    else:
        if verdict.objection:
            yield notice(verdict.objection, "warning", "result")
        if place.recall("help"):
            yield notice(texts.marked(challenge.hint.say(numbers(challenge)), _("Hint.")), name="hint")
            yield ask_for(_SOLUTION, "solution", _("Show a solution"))
        else:
            yield ask_for(_HINT, "hint", _("Give me a hint"))
