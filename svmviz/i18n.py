"""The current language, and gettext look-ups in it."""

import gettext
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "中文"}
CATALOGUES = Path(__file__).parent / "course" / "locale"

# One server speaks to many people at once, so the language belongs to the thread or task.
_language: ContextVar[str | None] = ContextVar("language", default=None)
_when_unset: Callable[[], str] = lambda: "en"  # noqa: E731


def language() -> str:
    return _language.get() or _when_unset()


def ask_when_unset(source: Callable[[], str]) -> None:
    """Say where a thread that has set no language finds one."""
    global _when_unset
    _when_unset = source


def set_language(code: str) -> None:
    """Speak this language for the rest of the current thread or task."""
    _language.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """The .po files are compiled on first use, so that no binary catalogue can fall behind them."""
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message in a table for the catalogue; `_` translates it where it is shown."""
    return message
