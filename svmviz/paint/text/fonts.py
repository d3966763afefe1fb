"""A user's text as Matplotlib is to set it, in fonts that have all of its characters, and its size on the page.

Like the language, the typeface is set around a piece of work, with `using`, and not handed from call to call.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from svmviz.paint.style import Style
from svmviz.paint.text import tex
from svmviz.paint.text.font_search import GENERIC, MAIN, face, family_for, has
from svmviz.picture.captions.maths import MATPLOTLIB_LOCK, runs_of, words_of

# On a screen, or in a document's own font, a text can come out this much wider than it was measured.
SLACK = 1.06
LEADING = 1.25  # the height of a line, in multiples of the font's size


class Typeface(NamedTuple):
    families: tuple[str, ...] = (MAIN,)
    math_font: str = "dejavusans"
    math: bool = False  # whether dollars enclose formulas
    weight: Any = "normal"
    slant: Any = "normal"
    usetex: bool = False
    measured_only: bool = False  # TeX or a browser will set the text, so its fonts need not be installed here
    files: tuple[str, ...] = ()  # what a family such as "serif" stands for just now; only the caches look at it


_typeface = ContextVar("typeface", default=Typeface())  # noqa: B039 (it is immutable)


@contextmanager
def using(**changes: Any) -> Iterator[None]:
    token = _typeface.set(_typeface.get()._replace(**changes))
    try:
        yield
    finally:
        _typeface.reset(token)


def of_style(style: Style) -> dict[str, Any]:
    """The changes to a Typeface that the style asks for. Formulas get the font that looks most like the text's."""
    changes: dict[str, Any] = {}
    if style.font:
        family = GENERIC.get(style.font, style.font)
        alike = {"DejaVu Serif": "dejavuserif", "cmr10": "cm"}.get(family, "stix")
        sans = "Sans" in family or family in mpl.rcParamsDefault["font.sans-serif"]
        changes = {"families": (family,), "math_font": "dejavusans" if sans else alike}
    return changes | ({"math_font": style.math_font} if style.math_font else {})


def of_matplotlib() -> dict[str, Any]:
    """The changes that make a Typeface follow the user's own settings."""
    font = FontProperties()
    return {
        "families": tuple(font.get_family()),
        "math_font": font.get_math_fontfamily(),
        "weight": font.get_weight(),
        "slant": font.get_style(),
        "usetex": mpl.rcParams["text.usetex"],
        "files": tuple(face(family).fname for family in font.get_family()),
    }


def typeset(text: str, size: float, bold: bool = False, italic: bool = False) -> dict[str, Any]:
    """The properties of a Matplotlib Text that shows this one: as it is written, but for formulas if they are on."""
    typeface = _typeface.get()
    source, formulas, names = _source(text, typeface)
    if typeface.usetex:
        source = "\n".join(_for_tex(line, typeface, bold, italic) for line in text.split("\n"))
    font = _font(names, size, bold, italic, typeface)
    manner = {"parse_math": formulas, "usetex": typeface.usetex, "linespacing": LEADING}
    return {"text": source, "fontproperties": font, **manner}


def _for_tex(line: str, typeface: Typeface, bold: bool, italic: bool) -> str:
    source = r"\bfseries " * bool(bold) + r"\itshape " * bool(italic) + tex.escaped(line, typeface.math)
    return "".join(each for each in tex.definitions(source) if not each.startswith("%")) + source


@lru_cache(maxsize=4096)
def _source(text: str, typeface: Typeface) -> tuple[str, bool, tuple[str, ...]]:
    """What Matplotlib is given, whether it is to look for formulas in that, and the fonts."""
    lines = [runs_of(line, typeface.math) for line in text.split("\n")]
    words = "\n".join("".join(run.text for run in runs if not run.math) for runs in lines)
    names = _families(words, typeface)
    if not any(run.math for runs in lines for run in runs):
        return words, False, names
    # Beside a formula, Matplotlib sets all the words in one font.
    enough = [name for name in names if all(has(name, each) for each in _visible(words))]
    if not enough and not typeface.measured_only:
        return text, False, _families(text, typeface)
    written = ("".join(f"${run.text}$" if run.math else run.text.replace("$", r"\$") for run in runs) for runs in lines)
    return "\n".join(written), True, names if enough[:1] == [names[0]] else tuple(enough[:1]) or names


def _font(names: tuple[str, ...], size: float, bold: bool, italic: bool, typeface: Typeface) -> FontProperties:
    styled = names == typeface.families  # few other fonts have a bold or an italic
    weight = "normal" if not styled else "bold" if bold else typeface.weight
    slant: Any = "normal" if not styled else "italic" if italic else typeface.slant
    return FontProperties(
        family=list(names),
        style=slant,
        variant="normal",
        weight=weight,
        stretch="normal",
        size=size,
        math_fontfamily=typeface.math_font,
    )


def families(text: str) -> tuple[str, ...]:
    """The typeface's own, and then as many others as the text needs."""
    return _families(text, _typeface.get())


@lru_cache(maxsize=4096)
def _families(text: str, typeface: Typeface) -> tuple[str, ...]:
    chosen = list(typeface.families)
    for character in () if typeface.measured_only else _visible(text):
        if not any(has(name, character) for name in chosen):
            chosen.append(MAIN if has(MAIN, character) else family_for(character))
    return tuple(chosen)


def _visible(text: str) -> list[str]:
    unseen = ("Cc", "Cf")
    return [c for c in dict.fromkeys(text) if unicodedata.category(c) not in unseen and not "\ufe00" <= c <= "\ufe0f"]


def embeddable(names: Iterable[str]) -> bool:
    """Matplotlib declares every font in a PDF as TrueType, so one with other outlines would spoil the file."""
    return all(face(name).get_sfnt_table("maxp").get("maxPoints") for name in names)


def width(text: str, size: float = 1.0, bold: bool = False, italic: bool = False) -> float:
    """Of the text's longest line, in the units of `size`."""
    return size * max(_ems(line, bold, italic, _typeface.get()) for line in text.split("\n"))


@lru_cache(maxsize=4096)
def _ems(line: str, bold: bool, italic: bool, typeface: Typeface) -> float:
    if typeface.measured_only:  # a W is as wide as a Chinese character
        line = "".join(each if has(typeface.families[0], each) else "W" for each in line)
    source, formulas, names = _source(line, typeface)
    if not source:
        return 0.0
    with MATPLOTLIB_LOCK:
        font = _font(names, 100, bold, italic, typeface)
        return text_to_path.get_text_width_height_descent(source, font, formulas)[0] / 100


def height(text: str, size: float) -> float:
    lines = (runs_of(line, _typeface.get().math) for line in text.split("\n") if text)
    return size * sum(max([LEADING, *(run.ascent + run.descent + 0.2 for run in runs)]) for runs in lines)


def words(text: str) -> list[str]:
    return words_of(text, _typeface.get().math)


def wrap(text: str, size: float, room: float) -> str:
    """The text in lines no wider than `room`, broken at spaces where it has them, and never inside a formula."""
    if width(text, size) <= room:
        return text
    if "\n" in text:
        return "\n".join(wrap(line, size, room) for line in text.split("\n"))
    lines = [""]
    for word in words(text):
        whole = width(word.rstrip(), size) <= room or _source(word, _typeface.get())[1]
        for piece in [word] if whole else word:
            if lines[-1] and piece.strip() and width((lines[-1] + piece).rstrip(), size) > room:
                lines.append("")
            lines[-1] += piece
    return "\n".join(line.strip() for line in lines)
