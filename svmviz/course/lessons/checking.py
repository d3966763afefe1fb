"""A lesson's faults, each with its place in the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from svmviz.course.lessons.claims import Claim
from svmviz.course.lessons.judging import judge
from svmviz.course.lessons.measures import MEASURES, Solve
from svmviz.course.lessons.model import CHALLENGE, Challenge, Lesson, numbers, texts
from svmviz.course.lessons.scenes import changed
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.numerals import short
from svmviz.progress import pulse
from svmviz.scene import values


def fault(file: str, keys: tuple[Any, ...], reason: object) -> SvmVizError:
    """As in "mine.toml, step 2, claims.width: …". Keys that are numbers count from 0."""
    place = "".join(f" {key + 1}, " if isinstance(key, int) else f"{_key(key)}." for key in keys)
    where = ", ".join(filter(None, [file, place.replace(". ", " ").rstrip("., ")]))
    return SvmVizError(_("{place}: {reason}").format(place=where, reason=reason))


def _key(key: str) -> str:
    return key if key.isidentifier() and len(key) <= 40 else values.quoted(key)


@contextmanager
def _at(file: str, *keys: Any) -> Iterator[None]:
    pulse()
    try:
        yield
    except SvmVizError as refusal:
        raise fault(file, keys, refusal) from None


def check_form(lesson: Lesson, file: str) -> None:
    """Every scene can be made, and every placeholder has its claim. Nothing is solved."""
    if lesson.scene:
        with _at(file, "scene"):
            lesson.scene_of()
    for number, step in enumerate(lesson.steps):
        if step.id and (step.id.isdigit() or step.id == CHALLENGE or lesson.addresses.count(step.id) > 1):
            reason = _("Give this step an id that no other has, and that is neither a number nor challenge.")
            raise fault(file, ("step", number, "id"), reason)
    for keys, parts in lesson.placed():
        with _at(file, *keys, "scene"):
            scene = lesson.scene_of(*parts)
        for name, claim in parts[-1].claims.items():
            with _at(file, *keys, "claims", name, "if"):
                changed(scene, claim.if_)
        for key, text in texts(parts[-1]):
            if unknown := text.placeholders - numbers(*parts).keys():
                reason = _("No claim is called {name}. Add one, or remove the braces. The claims here: {options}.")
                options = ", ".join(numbers(*parts)) or _("none")
                raise fault(file, (*keys, key), reason.format(name=values.quoted(min(unknown)), options=options))


def check_truth(lesson: Lesson, file: str) -> list[str]:
    """The solver bears out every claim, and the challenge fails at its start and passes with its solution.

    Returns warnings: a number that depends on our method may have been right when the lesson was written.
    """
    warnings = []
    for keys, claims, reason in _untruths(lesson, file, cache(train)):
        if not any(MEASURES[claim.measure].of_method for claim in claims):
            raise fault(file, keys, reason)
        warnings.append(str(fault(file, keys, reason)))
    return warnings


Untruth = tuple[tuple[Any, ...], list[Claim], str]  # its place, the claims that it is about, and the reason


def _untruths(lesson: Lesson, file: str, solve: Solve) -> Iterator[Untruth]:
    for keys, parts in lesson.placed():
        scene = lesson.scene_of(*parts)
        for name, claim in parts[-1].claims.items():
            with _at(file, *keys, "claims", name):
                value = claim.measured(scene, solve)
            if not claim.holds(value):
                reason = _("The claim says {stated}, but the solver finds {value}. Correct it.")
                yield (*keys, "claims", name), [claim], reason.format(stated=claim.stated, value=short(value, 6))
    if lesson.challenge:
        yield from _of_challenge(lesson, lesson.challenge, file, solve)


def _of_challenge(lesson: Lesson, challenge: Challenge, file: str, solve: Solve) -> Iterator[Untruth]:
    start = lesson.scene_of(challenge)
    with _at(file, "challenge", "solution"):
        verdict = judge(challenge, start, lesson.scene_of(challenge, challenge.solution), solve)
        if verdict.objection:
            raise SvmVizError(verdict.objection)
    for name, (goal, value) in zip(challenge.goals, verdict.scores, strict=True):
        if not goal.holds(value):
            reason = _("The goal is {stated}, but the solution reaches {value}. Change one of them.")
            yield ("challenge", "goals", name), [goal], reason.format(stated=goal.stated, value=short(value, 6))
    if judge(challenge, start, start, solve).passed:
        reason = _("The starting scene already meets the goals. Make them harder.")
        yield ("challenge", "goals"), list(challenge.goals.values()), reason
