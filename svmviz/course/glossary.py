"""The glossary, and where a text mentions its terms."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from svmviz.course.lessons.claims import TomlTable
from svmviz.course.lessons.text import Wording

# Terms are marked only in this much of a text, so that a huge text costs no more than a long one.
_MAX_SEARCHED = 5000


class Term(TomlTable):
    name: Wording
    words: list[str]  # how a text may mention it, in any language
    meaning: Wording


@cache
def terms() -> tuple[Term, ...]:
    """Return the terms of glossary.toml, in the order of the course."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(Term.model_validate(table) for table in tables["term"])


@cache
def _finder() -> tuple[re.Pattern[str], list[Term]]:
    """Return a pattern with one group for each word of the glossary, and the term of each group."""
    term_of = {word: term for term in terms() for word in term.words}
    # The longest words come first, so that "soft margin" is not taken for "margin".
    words = sorted(term_of, key=len, reverse=True)
    english = [word for word in words if word.isascii()]
    others = [word for word in words if not word.isascii()]  # Chinese, or a symbol such as α
    any_english = "|".join(f"({_forms(word)})" for word in english)
    any_other = "|".join(f"({re.escape(word)}ᵢ?)" for word in others)
    # The search is quick because each list is tried only where one of its words can begin.
    first_letters = re.escape("".join(word[0] for word in others))
    pattern = re.compile(f"(?=[{first_letters}])(?:{any_other})|(?<![A-Za-z])(?:{any_english})(?![A-Za-z])")
    return pattern, [term_of[word] for word in others + english]


def _forms(word: str) -> str:
    """Return a regular expression that finds a word of the glossary in a text.

    A single letter, such as C, must match exactly. A longer word may be in any letter case, and in the plural.
    """
    return word if len(word) == 1 else f"(?i:{re.escape(word)}s?)"


def mentions(text: str) -> Iterator[tuple[str, Term | None]]:
    """Yield the text in pieces. The first mention of a term is a piece with that term; other pieces have None."""
    pattern, term_of_group = _finder()
    mentioned = set()
    position = 0
    for match in pattern.finditer(text, 0, _MAX_SEARCHED):
        term = term_of_group[(match.lastindex or 1) - 1]
        if term.words[0] in mentioned:
            continue
        mentioned.add(term.words[0])
        yield text[position : match.start()], None
        yield match[0], term
        position = match.end()
    yield text[position:], None
