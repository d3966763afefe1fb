"""Endless questions that can be worked on paper. A kind and a variant number always give the same one."""

import hmac
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from svmviz.course.practice import counting, kernels, machines, optimization, strategies
from svmviz.course.practice.question import Question
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import Doubt
from svmviz.scene import values
from svmviz.svm.binary import Inseparable

MAX_VARIANT = 999_999_999  # room for a student's number


class Kind(NamedTuple):
    title: str
    attempt: Callable[..., Question | None]  # it is given a Random and one of the cases, until it makes a question
    cases: Sequence[tuple[Any, ...]] = ((),)  # all equally likely, however many attempts each takes


_VOTES = [(K, Doubt.TIE, "margin") for K in (3, 3, 4)] + [(K, Doubt.NONE, "margin") for K in (3, 4)]
KINDS = {
    "margin": Kind(N_("w, b and the width"), machines.margin, [(2,), (2,), (3,)]),
    "role": Kind(N_("A point's role"), machines.roles),
    "kernel": Kind(N_("A kernel value"), kernels.kernel_value, [(True,), (False,)]),
    "count": Kind(N_("Count the machines"), counting.count_machines),
    "votes": Kind(N_("Votes and ties"), strategies.votes, [*_VOTES, (3, Doubt.TIE, "sum"), (4, Doubt.TIE, "first")]),
    "rest": Kind(
        N_("One-vs-rest"), strategies.one_against_rest, [(Doubt.NONE,), *[(Doubt.UNCLAIMED,), (Doubt.CONTESTED,)] * 2]
    ),
    "tree": Kind(N_("Walk a tree"), strategies.tree, [(4,), (5,), (6,)]),
    "ddag": Kind(N_("Walk a DDAG"), strategies.ddag, [(Doubt.NONE,), (Doubt.ORDER,)]),
    "code": Kind(N_("Decode a word"), strategies.decode, [(False,), (False,), (True,)]),
    # New kinds go last, so that the questions of a sheet that was printed earlier keep their numbers.
    "alpha": Kind(N_("α from the dual"), optimization.dual, [(3,), (3,), (2,)]),
    "hinge": Kind(N_("Hinge loss"), optimization.hinge),
    "features": Kind(N_("The feature map φ"), kernels.feature_map),
    "evaluate": Kind(N_("f(x) with a kernel"), kernels.evaluate, [(True,), (False,), (False,)]),
    "smo": Kind(N_("One step of SMO"), optimization.smo_step, [(True,), (True,), (False,)]),
}


def chosen_kinds(kinds: Sequence[str] | None) -> list[str]:
    """Return these kinds, each once; or all, if none is named. An unknown kind is refused."""
    return [values.choice("kind", kind, KINDS) for kind in dict.fromkeys(kinds or KINDS)]


def make_questions(kinds: Sequence[str] | None, variant: int, secret: str = "") -> dict[str, Question]:
    """Return one question of each of these kinds, or of all."""
    return {kind: make_question(kind, variant, secret) for kind in chosen_kinds(kinds)}


def _seed(kind: str, variant: int, secret: str) -> str:
    seed = f"{kind} {variant}"
    word = unicodedata.normalize("NFC", secret.strip())
    return hmac.new(word.encode(), seed.encode(), "sha256").hexdigest() if word else seed


def make_question(kind: str, variant: int, secret: str = "") -> Question:
    """Return a question. With a secret it is another one, which nobody can make again without that word."""
    _title, attempt, cases = KINDS[values.choice("kind", kind, KINDS)]
    if isinstance(variant, bool) or not isinstance(variant, int) or not 1 <= variant <= MAX_VARIANT:
        message = _("variant must be a whole number from 1 to {most}, not {value}.")
        raise SvmVizError(message.format(most=MAX_VARIANT, value=values.quoted(variant)))
    random = Random(_seed(kind, variant, secret))
    case = random.choice(cases)
    while True:
        with suppress(Inseparable):
            if question := attempt(random, *case):
                return question
