"""Which kinds of question a student has yet to master, from their last few results."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from random import Random

RUN = 3  # so many right answers in a row make a kind secure


class Standing(IntEnum):
    """Its value is how often such a kind comes up in a mix."""

    SECURE = 1
    STARTED = 3
    NEW = 4
    NEEDS_WORK = 8


def standing(results: Sequence[bool]) -> Standing:
    """Return how well the learner knows a kind of question, from the results so far.

    A mistake is remembered until a whole run of right answers has followed it.
    """
    if not all(results[-RUN:]):
        return Standing.NEEDS_WORK
    if len(results) >= RUN:
        return Standing.SECURE
    return Standing.STARTED if results else Standing.NEW


def next_kind(results: Mapping[str, Sequence[bool]], last: str | None, random: Random) -> str:
    """Another kind than the last, and most likely one that needs work."""
    kinds = [kind for kind in results if kind != last]
    return random.choices(kinds, [standing(results[kind]) for kind in kinds])[0]
