"""A lesson's texts, in one language or several, and the numbers that its claims put into them."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import RootModel, model_validator

from svmviz.errors import SvmVizError
from svmviz.i18n import LANGUAGES, _, language
from svmviz.scene import values

MAX_LENGTH = 2000  # of one line
PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)\}", re.ASCII)
# This key stands in place of a language. It gives one text for every reader, in which no placeholder is filled in
# and no term of the glossary is marked. Only such a text may be empty.
LITERAL = "literal"


class Wording(RootModel[dict[str, str]]):
    """One text, by language code. Each line of a text is a paragraph."""

    @model_validator(mode="before")
    @classmethod
    def _read(cls, value: Any) -> dict[str, str]:
        """Return a text of a lesson file by language. A plain string is English."""
        if not isinstance(value, dict) or not value:
            return {"en": _paragraphs(value)}
        if value.keys() == {LITERAL} and isinstance(value[LITERAL], str):
            lines = [_checked_line(line.expandtabs(4)) for line in value[LITERAL].splitlines()]
            return {LITERAL: "\n".join(lines)}
        return {values.choice(_("A language"), code, LANGUAGES): _paragraphs(text) for code, text in value.items()}

    def say(self, numbers: Mapping[str, str] | None = None) -> str:
        """Return the text in the current language, or else in the file's first, with `numbers` filled in."""
        text = self.root.get(language()) or next(iter(self.root.values()))
        if self.literal or not numbers:
            return text
        return PLACEHOLDER.sub(lambda placeholder: numbers.get(placeholder[1], placeholder[0]), text)

    @property
    def literal(self) -> bool:
        return LITERAL in self.root

    @property
    def templates(self) -> list[str]:
        """The text in each language, with its placeholders. A literal text has no templates."""
        return [] if self.literal else list(self.root.values())

    @property
    def placeholders(self) -> set[str]:
        """The names that stand in braces, in any language."""
        return {name for template in self.templates for name in PLACEHOLDER.findall(template)}


def _paragraphs(text: object) -> str:
    """Return the text without empty lines and repeated spaces."""
    if not isinstance(text, str) or not text.strip():
        raise SvmVizError(_("Write some text here, in quotation marks."))
    lines = [" ".join(line.split()) for line in text.splitlines()]
    return "\n".join(_checked_line(line) for line in lines if line)


def _checked_line(line: str) -> str:
    return values.text("text", line, MAX_LENGTH)
