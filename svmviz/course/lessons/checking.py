"""Finds a lesson's faults, and names the place of each in the file.

`check_form` solves nothing. `check_truth` trains every scene that a claim or the challenge needs.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from svmviz.course.lessons.claims import Claim
from svmviz.course.lessons.judging import judge
from svmviz.course.lessons.measures import MEASURES
from svmviz.course.lessons.model import CHALLENGE, Challenge, Keys, Lesson, Placed, numbers, texts
from svmviz.course.lessons.scenes import changed
from svmviz.course.lessons.target import Solve
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.numerals import short
from svmviz.progress import report_progress
from svmviz.scene import values


def fault(file: str, keys: Keys, reason: object) -> SvmVizError:
    """Return an error such as "mine.toml, step 2, claims.width: …". Keys that are numbers count from 0."""
    path = ""
    for key in keys:
        if isinstance(key, int):
            path = f"{path.rstrip('. ')} {key + 1}, "
        else:
            path += _key_text(key) + "."
    place = ", ".join(part for part in (file, path.rstrip("., ")) if part)
    return SvmVizError(_("{place}: {reason}").format(place=place, reason=reason))


def _key_text(key: str) -> str:
    return key if key.isidentifier() and len(key) <= 40 else values.quoted(key)


@contextmanager
def _reported_at(file: str, *keys: str | int) -> Iterator[None]:
    """Add this place in the file to any SvmVizError that the block raises."""
    report_progress()
    try:
        yield
    except SvmVizError as error:
        raise fault(file, keys, error) from None


def check_form(lesson: Lesson, file: str) -> None:
    """Raise SvmVizError if a scene cannot be made, two steps share an address, or a placeholder has no claim."""
    if lesson.scene:
        with _reported_at(file, "scene"):
            lesson.scene_of()
    for number, step in enumerate(lesson.steps):
        if step.id and (step.id.isdigit() or step.id == CHALLENGE or lesson.addresses.count(step.id) > 1):
            reason = _("Give this step an id that no other has, and that is neither a number nor challenge.")
            raise fault(file, ("step", number, "id"), reason)
    for placed in lesson.placed():
        _check_scenes(lesson, placed, file)
        _check_placeholders(placed, file)


def _check_scenes(lesson: Lesson, placed: Placed, file: str) -> None:
    with _reported_at(file, *placed.keys, "scene"):
        scene = lesson.scene_of(*placed.parts)
    for name, claim in placed.parts[-1].claims.items():
        with _reported_at(file, *placed.keys, "claims", name, "if"):
            changed(scene, claim.if_)


def _check_placeholders(placed: Placed, file: str) -> None:
    """Refuse a text that has a name in braces, such as {width}, if no claim has that name."""
    known = numbers(*placed.parts)
    for key, text in texts(placed.parts[-1]):
        if unknown := text.placeholders - known.keys():
            reason = _("No claim is called {name}. Add one, or remove the braces. The claims here: {options}.")
            reason = reason.format(name=values.quoted(min(unknown)), options=", ".join(known) or _("none"))
            raise fault(file, (*placed.keys, key), reason)


class _Failure(NamedTuple):
    keys: Keys
    claims: list[Claim]  # the claims or goals that it is about
    reason: str


def check_truth(lesson: Lesson, file: str) -> list[str]:
    """Raise SvmVizError unless every claim is true, and the challenge fails at its start and passes when solved.

    A wrong number that depends on our folds or on our solver's path is not an error, because it may have been right
    with an earlier release. Those are returned as warnings.
    """
    solve = cache(train)
    warnings = []
    for failure in _failures(lesson, file, solve):
        error = fault(file, failure.keys, failure.reason)
        if not any(MEASURES[claim.measure].of_method for claim in failure.claims):
            raise error
        warnings.append(str(error))
    return warnings


def _failures(lesson: Lesson, file: str, solve: Solve) -> Iterator[_Failure]:
    """Yield each claim of the lesson that the solver finds untrue, and then each fault of its challenge."""
    for keys, parts in lesson.placed():
        scene = lesson.scene_of(*parts)
        for name, claim in parts[-1].claims.items():
            claim_keys = (*keys, "claims", name)
            with _reported_at(file, *claim_keys):
                value = claim.measured(scene, solve)
            if not claim.holds(value):
                reason = _("The claim says {stated}, but the solver finds {value}. Correct it.")
                yield _Failure(claim_keys, [claim], reason.format(stated=claim.stated, value=short(value, 6)))
    if lesson.challenge:
        yield from _challenge_failures(lesson, lesson.challenge, file, solve)


def _challenge_failures(lesson: Lesson, challenge: Challenge, file: str, solve: Solve) -> Iterator[_Failure]:
    """Yield each goal that the challenge's solution misses, and a failure if the start already meets them all."""
    start = lesson.scene_of(challenge)
    with _reported_at(file, "challenge", "solution"):
        solved = lesson.scene_of(challenge, challenge.solution)
        verdict = judge(challenge, start, solved, solve)
        if verdict.objection:
            raise SvmVizError(verdict.objection)
    for name, score in zip(challenge.goals, verdict.scores, strict=True):
        if not score.met:
            reason = _("The goal is {stated}, but the solution reaches {value}. Change one of them.")
            reason = reason.format(stated=score.goal.stated, value=short(score.value, 6))
            yield _Failure(("challenge", "goals", name), [score.goal], reason)
    if judge(challenge, start, start, solve).passed:
        reason = _("The starting scene already meets the goals. Make them harder.")
        yield _Failure(("challenge", "goals"), list(challenge.goals.values()), reason)
