"""A challenge's goals as they stand, its hint, and its solution."""

from html import escape

import streamlit as st

from svmviz.course.lessons import Challenge
from svmviz.course.lessons.claims import Claim
from svmviz.course.lessons.judging import Verdict, judge
from svmviz.course.lessons.measures import MEASURES
from svmviz.course.lessons.model import numbers
from svmviz.course.practice import KINDS
from svmviz.i18n import _
from svmviz.live.models import model_of
from svmviz.multiclass.naming import spoken
from svmviz.scene import Scene
from svmviz.ui import navigation
from svmviz.ui.lessons.progress import Place
from svmviz.ui.lessons.prose import prose

_HINT, _SOLUTION = 1, 2  # how much help has been asked for


def solution_shown(place: Place) -> bool:
    return place.recall("help") == _SOLUTION


def show(place: Place, challenge: Challenge, start: Scene, scene: Scene) -> str:
    """Judge the scene on the stage, and say how it stands in a line. The stored solution earns nothing."""
    verdict = judge(challenge, start, scene, model_of)
    rows = _rows(challenge, start, verdict)
    _table(rows)
    if solution_shown(place):
        prose(challenge.solution.text.say(numbers(challenge, challenge.solution)), "box", _("A solution."))
        st.button(_("Back to my attempt"), "attempt", on_click=place.remember, args=("help", _HINT))
    elif verdict.passed:
        place.remember("done")
        prose(_("The solver agrees."), "box right", "✓ " + _("Well done!"))
        st.button(_("Compare with our solution"), "solution", on_click=place.remember, args=("help", _SOLUTION))
    else:
        _help(place, challenge, verdict)
    if place.recall("done") or solution_shown(place):
        for kind in dict.fromkeys(place.lesson.practice):
            label = _("Practise: {kind}").format(kind=_(KINDS[kind].title))
            if st.button(label, f"practise-{kind}", type="tertiary", icon=":material/edit:"):
                navigation.go("practice", kind=kind)
    return verdict.objection or "\N{EM SPACE}".join(
        f"{'✓' if met else '✗'} {name} {value}" for met, name, value, _goal in rows
    )


def _help(place: Place, challenge: Challenge, verdict: Verdict) -> None:
    if verdict.objection:
        prose(verdict.objection, "box wrong")
    if place.recall("help"):
        prose(challenge.hint.say(numbers(challenge)), "box", _("Hint."))
        st.button(_("Show a solution"), "solution", on_click=place.remember, args=("help", _SOLUTION))
    else:
        st.button(
            _("Give me a hint"), "hint", on_click=place.remember, args=("help", _HINT), icon=":material/lightbulb:"
        )


Row = tuple[bool, str, str, str]  # whether a goal is met, its name, the value now, and the value wanted


def _rows(challenge: Challenge, start: Scene, verdict: Verdict) -> list[Row]:
    rows = [(s.met, _name(s.goal, start), s.goal.shown(s.value), _wanted(s.goal)) for s in verdict.scores]
    if most := challenge.most_edits:
        rows.append((verdict.edits <= most, _("Points changed"), str(verdict.edits), f"≤ {most}"))
    return rows


def _name(goal: Claim, scene: Scene) -> str:
    label = spoken(scene.classes[goal.class_ - 1]) if goal.class_ else None
    measure, about = _(MEASURES[goal.measure].title), ", ".join(filter(None, [goal.machine, label]))
    return _("{measure} ({subject})").format(measure=measure, subject=about) if about else measure


def _wanted(goal: Claim) -> str:
    sign = "≥ " if goal.at_least is not None else "≤ " if goal.at_most is not None else ""
    return sign + goal.stated


def _table(rows: list[Row]) -> None:
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in (_("Measure"), _("Now"), _("Goal")))
    body = "".join(
        f'<tr class="{"met" if met else "unmet"}"><th scope="row">{escape(name)}</th>'
        f"<td>{value} <span>{'✓' if met else '✗'}</span></td><td>{wanted}</td></tr>"
        for met, name, value, wanted in rows
    )
    st.html(f'<table class="goals" data-testid="goals" aria-live="polite"><tr>{head}</tr>{body}</table>')
