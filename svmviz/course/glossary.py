"""The glossary, and where a text mentions its terms."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from svmviz.course.lessons.claims import TomlTable
from svmviz.course.lessons.text import Wording


class Term(TomlTable):
    name: Wording
    words: list[str]  # in any language
    meaning: Wording


@cache
def terms() -> tuple[Term, ...]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(Term.model_validate(table) for table in tables["term"])


@cache
def _finder() -> tuple[re.Pattern[str], list[Term]]:
    """One group for each word. The longest come first, so that "soft margin" is not taken for "margin"."""
    words = sorted(((word, term) for term in terms() for word in term.words), key=lambda pair: -len(pair[0]))
    return re.compile("|".join(f"({_pattern(word)})" for word, _term in words)), [term for _word, term in words]


def _pattern(word: str) -> str:
    if not word.isascii():
        return re.escape(word) + "ᵢ?"
    return (
        rf"(?<![A-Za-z])(?i:{re.escape(word)}s?)(?![A-Za-z])" if len(word) > 1 else rf"(?<![A-Za-z]){word}(?![A-Za-z])"
    )


def mentions(text: str) -> Iterator[tuple[str, Term | None]]:
    """The text in pieces. The first mention of each term is a piece of its own, and comes with the term."""
    pattern, owners = _finder()
    done, met = 0, []
    for found in pattern.finditer(text):
        term = owners[(found.lastindex or 1) - 1]
        if term not in met:
            met.append(term)
            yield text[done : found.start()], None
            yield found[0], term
            done = found.end()
    yield text[done:], None
