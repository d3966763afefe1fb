"""A lesson's words, in one language or several, and the numbers that its claims put into them."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import RootModel, model_validator

from svmviz.errors import SvmVizError
from svmviz.i18n import LANGUAGES, _, language
from svmviz.scene import values

MAX_LENGTH = 2000
PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)\}", re.ASCII)
# In place of a language: words for every reader, in which nothing is filled in or marked. They may be empty.
LITERAL = "literal"


class Wording(RootModel[dict[str, str]]):
    """Each language's wording, with one paragraph to a line."""

    @model_validator(mode="before")
    @classmethod
    def _read(cls, given: Any) -> dict[str, str]:
        if isinstance(given, dict) and given.keys() == {LITERAL} and isinstance(words := given[LITERAL], str):
            return {LITERAL: "\n".join(_line(line.expandtabs(4)) for line in words.splitlines())}
        wordings = given if isinstance(given, dict) and given else {"en": given}
        return {values.choice(_("A language"), code, LANGUAGES): _lines(words) for code, words in wordings.items()}

    def say(self, numbers: Mapping[str, str] | None = None) -> str:
        """In the current language, or else in the first that there is."""
        words = self.root.get(language()) or next(iter(self.root.values()))
        return words if self.literal else PLACEHOLDER.sub(lambda found: (numbers or {}).get(found[1], found[0]), words)

    @property
    def literal(self) -> bool:
        return LITERAL in self.root

    @property
    def templates(self) -> list[str]:
        """The wordings in which braces mean something."""
        return [] if self.literal else list(self.root.values())

    @property
    def placeholders(self) -> set[str]:
        return {name for words in self.templates for name in PLACEHOLDER.findall(words)}


def _lines(words: object) -> str:
    if not isinstance(words, str) or not words.strip():
        raise SvmVizError(_("Write some text here, in quotation marks."))
    return "\n".join(filter(None, (_line(" ".join(line.split())) for line in words.splitlines())))


def _line(words: str) -> str:
    return values.text("text", words, MAX_LENGTH)
