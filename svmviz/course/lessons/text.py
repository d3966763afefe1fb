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


class Text(RootModel[dict[str, str]]):
    """Each language's wording, with one paragraph to a line."""

    @model_validator(mode="before")
    @classmethod
    def _read(cls, given: Any) -> dict[str, str]:
        wordings = given if isinstance(given, dict) and given else {"en": given}
        return {values.choice(_("A language"), code, LANGUAGES): _lines(words) for code, words in wordings.items()}

    def say(self, numbers: Mapping[str, str] | None = None) -> str:
        """In the current language, or else in the first that there is."""
        words = self.root.get(language()) or next(iter(self.root.values()))
        return PLACEHOLDER.sub(lambda found: (numbers or {}).get(found[1], found[0]), words)

    @property
    def placeholders(self) -> set[str]:
        return {name for words in self.root.values() for name in PLACEHOLDER.findall(words)}


def _lines(words: object) -> str:
    if not isinstance(words, str) or not words.strip():
        raise SvmVizError(_("Write some text here, in quotation marks."))
    lines = [values.text("text", " ".join(line.split()), MAX_LENGTH) for line in words.splitlines()]
    return "\n".join(filter(None, lines))
