"""Prepares a user's text for Matplotlib, in fonts that have all of its characters, and measures it.

Like the language, the typeface is set around a piece of work, with `using`. It is not handed from call to call.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from svmviz.paint.font_search import GENERIC, MAIN, face, family_for, has
from svmviz.paint.style import Style
from svmviz.paint.text import tex
from svmviz.picture.captions.maths import MATPLOTLIB_LOCK, Run, runs_of, words_of
from svmviz.picture.captions.mathtext import for_mathtext
from svmviz.progress import report_progress

# In a document's own font, a text can come out this much wider than it was measured.
SLACK = 1.06
LEADING = 1.25  # the height of a line, in multiples of the font's size
_MEASURING_SIZE = 100  # points


class Typeface(NamedTuple):
    """How all text is set just now."""

    families: tuple[str, ...] = (MAIN,)
    math_font: str = "dejavusans"
    math: bool = False  # whether dollars enclose formulas
    weight: Any = "normal"
    slant: Any = "normal"
    usetex: bool = False
    measured_only: bool = False  # TeX will set the text, so its fonts need not be installed here
    files: tuple[str, ...] = ()  # the files that a family such as "serif" stands for; only the caches compare them


class _Source(NamedTuple):
    """A text as Matplotlib is given it."""

    text: str
    parse_math: bool
    families: tuple[str, ...]


_typeface = ContextVar("typeface", default=Typeface())  # noqa: B039 (it is immutable)


@contextmanager
def using(**changes: Any) -> Iterator[None]:
    """Change these fields of the Typeface inside a block."""
    token = _typeface.set(_typeface.get()._replace(**changes))
    try:
        yield
    finally:
        _typeface.reset(token)


def of_style(style: Style) -> dict[str, Any]:
    """Return the changes to a Typeface that a style asks for."""
    changes: dict[str, Any] = {}
    if style.font:
        family = GENERIC.get(style.font, style.font)
        changes["families"] = (family,)
        changes["math_font"] = _math_font_like(family)
    if style.math_font:
        changes["math_font"] = style.math_font
    return changes


def _math_font_like(family: str) -> str:
    """Return Matplotlib's font for formulas that looks most like this font for text."""
    if "Sans" in family or family in mpl.rcParamsDefault["font.sans-serif"]:
        return "dejavusans"
    return {"DejaVu Serif": "dejavuserif", "cmr10": "cm"}.get(family, "stix")


def of_matplotlib() -> dict[str, Any]:
    """Return the changes that make a Typeface follow the user's own Matplotlib settings."""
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
    """Return the properties of a Matplotlib Text that shows this text, with its formulas if they are on."""
    report_progress()
    typeface = _typeface.get()
    source = _source(text, typeface)
    written = source.text
    if typeface.usetex:
        written = "\n".join(_for_tex(line, typeface, bold, italic) for line in text.split("\n"))
    return {
        "text": written,
        "fontproperties": _font(source.families, size, bold, italic, typeface),
        "parse_math": source.parse_math,
        "usetex": typeface.usetex,
        "linespacing": LEADING,
    }


def loses_formulas(text: str) -> bool:
    """Return whether the text has formulas that must be shown as typed, because its words need too many fonts."""
    typeface = _typeface.get()
    has_formulas = any(run.math for run in runs_of(text, typeface.math))
    return has_formulas and not _source(text, typeface).parse_math


def _for_tex(line: str, typeface: Typeface, bold: bool, italic: bool) -> str:
    """Return one line as TeX, for a user who has set `text.usetex`."""
    source = tex.escaped(line, typeface.math)
    if italic:
        source = r"\itshape " + source
    if bold:
        source = r"\bfseries " + source
    definitions = [definition for definition in tex.definitions(source) if not definition.startswith("%")]
    return "".join(definitions) + source


@lru_cache(maxsize=4096)
def _source(text: str, typeface: Typeface) -> _Source:
    """Return the text as Matplotlib needs it, with the font families that have its characters.

    If no one font can set the words beside a formula, the formula is shown as it was typed.
    """
    lines = [runs_of(line, typeface.math) for line in text.split("\n")]
    words = "\n".join("".join(run.text for run in runs if not run.math) for runs in lines)
    families = _families(words, typeface)
    if not any(run.math for runs in lines for run in runs):
        return _Source(words, parse_math=False, families=families)
    if typeface.measured_only:
        return _Source(_mathtext(lines, lacking=set()), parse_math=True, families=families)

    # In a line with a formula, Matplotlib sets all the words in one font. Take the font that lacks the fewest
    # characters. The formulas' own font can make up for Latin letters, which some Chinese fonts do not have.
    lacking_in = {family: {c for c in _visible(words) if not has(family, c)} for family in families}
    usable = [family for family in families if all(has(MAIN, c) for c in lacking_in[family])]
    if not usable:
        return _Source(text, parse_math=False, families=_families(text, typeface))
    best = min(usable, key=lambda family: len(lacking_in[family]))
    if best != families[0] or lacking_in[best]:
        families = (best,)
    return _Source(_mathtext(lines, lacking_in[best]), parse_math=True, families=families)


def _mathtext(lines: list[tuple[Run, ...]], lacking: set[str]) -> str:
    """Return the lines as Matplotlib's mathtext. The characters in `lacking` are set in the formulas' font."""
    written = []
    for runs in lines:
        parts = [
            f"${for_mathtext(run.text)}$" if run.math else _words_beside_formulas(run.text, lacking) for run in runs
        ]
        written.append("".join(parts))
    return "\n".join(written)


def _words_beside_formulas(words: str, lacking: set[str]) -> str:
    """Return plain words as mathtext. The characters in `lacking` are set in the formulas' font."""
    parts = []
    for is_lacking, characters in groupby(words, lacking.__contains__):
        part = "".join(characters)
        if is_lacking:
            parts.append(r"$\text{" + re.sub(r"[\\{}$]", r"\\\g<0>", part) + "}$")
        else:
            parts.append(part.replace("$", r"\$"))
    return "".join(parts)


def _font(families: tuple[str, ...], size: float, bold: bool, italic: bool, typeface: Typeface) -> FontProperties:
    """Return Matplotlib's description of a font. Bold and italic apply only to the typeface's own families."""
    weight: Any = "normal"
    slant: Any = "normal"
    if families == typeface.families:  # few of the other fonts have a bold or an italic
        weight = "bold" if bold else typeface.weight
        slant = "italic" if italic else typeface.slant
    return FontProperties(
        family=list(families),
        style=slant,
        variant="normal",
        weight=weight,
        stretch="normal",
        size=size,
        math_fontfamily=typeface.math_font,
    )


def families(text: str) -> tuple[str, ...]:
    """Return the typeface's own font families, and then as many others as the text needs."""
    return _families(text, _typeface.get())


@lru_cache(maxsize=4096)
def _families(text: str, typeface: Typeface) -> tuple[str, ...]:
    """Return the font families for a text: the chosen ones, and more if those lack some of its characters."""
    if typeface.measured_only:
        return typeface.families
    chosen = list(typeface.families)
    for character in _visible(text):
        if not any(has(family, character) for family in chosen):
            chosen.append(MAIN if has(MAIN, character) else family_for(character))
    return tuple(chosen)


def _visible(text: str) -> list[str]:
    """Return each character once, without control characters, joiners and variation selectors."""
    return [
        character
        for character in dict.fromkeys(text)
        if unicodedata.category(character) not in ("Cc", "Cf") and not "\ufe00" <= character <= "\ufe0f"
    ]


def embeddable(names: Iterable[str]) -> bool:
    """Return whether all these fonts are TrueType. Matplotlib declares every font in a PDF as such."""
    return all(face(name).get_sfnt_table("maxp").get("maxPoints") for name in names)


def width(text: str, size: float = 1.0, bold: bool = False, italic: bool = False) -> float:
    """Return the width of the text's longest line, in the units of `size`."""
    return size * max(_ems(line, bold, italic, _typeface.get()) for line in text.split("\n"))


@lru_cache(maxsize=4096)
def _ems(line: str, bold: bool, italic: bool, typeface: Typeface) -> float:
    """Return the width of one line, in multiples of the font's size."""
    report_progress()
    if typeface.measured_only:  # a W is as wide as a Chinese character
        line = "".join(character if has(typeface.families[0], character) else "W" for character in line)
    source = _source(line, typeface)
    if not source.text:
        return 0.0
    with MATPLOTLIB_LOCK:
        font = _font(source.families, _MEASURING_SIZE, bold, italic, typeface)
        points, _height, _descent = text_to_path.get_text_width_height_descent(source.text, font, source.parse_math)
    return points / _MEASURING_SIZE


def height(text: str, size: float) -> float:
    """Return the height of all the text's lines, in the units of `size`. A tall formula makes its line taller."""
    if not text:
        return 0.0
    ems = 0.0
    for line in text.split("\n"):
        runs = runs_of(line, _typeface.get().math)
        ems += max([LEADING, *(run.ascent + run.descent + 0.2 for run in runs)])
    return size * ems


def ascent(line: str, size: float) -> float:
    """Return the distance from the top of one line's `height` down to its baseline."""
    runs = runs_of(line, _typeface.get().math)
    return size * max([0.95, *(run.ascent + 0.1 for run in runs)])


def words(text: str) -> list[str]:
    """Return the text, cut wherever a line may end."""
    return words_of(text, _typeface.get().math)


def wrap(text: str, size: float, room: float) -> str:
    """Return the text in lines no wider than `room`, broken at spaces where it has them and never in a formula."""
    if width(text, size) <= room:
        return text
    if "\n" in text:
        return "\n".join(wrap(line, size, room) for line in text.split("\n"))
    lines = [""]
    for word in words(text):
        stays_whole = width(word.rstrip(), size) <= room or _source(word, _typeface.get()).parse_math
        pieces = [word] if stays_whole else list(word)
        for piece in pieces:
            if lines[-1] and piece.strip() and width((lines[-1] + piece).rstrip(), size) > room:
                lines.append("")
            lines[-1] += piece
    return "\n".join(line.strip() for line in lines)
