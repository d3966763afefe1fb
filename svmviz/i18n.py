"""The current language, and gettext look-ups in it."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "中文"}
CATALOGUES = Path(__file__).parent / "course" / "locale"

# One server speaks to many people at once, so the language belongs to the thread or task.
_language: ContextVar[str] = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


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


def compile_catalogue(code: str) -> bytes:
    """Return a language's .po file as the bytes of a .mo file."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return compiled.getvalue()


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Return the translations for a language code, such as "zh".

    A .po file is compiled on first use, so that no .mo file can fall behind it. Only the static site has one.
    """
    if code == "en":
        return gettext.NullTranslations()
    ready = CATALOGUES / f"{code}.mo"
    compiled = ready.read_bytes() if ready.exists() else compile_catalogue(code)
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message in a table for the catalogue; `_` translates it where it is shown."""
    return message
