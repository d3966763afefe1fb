"""Literal text in fonts that have all of its characters, and its size on the page."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import Any

from matplotlib import font_manager, ft2font
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

from svmviz.errors import SvmVizError
from svmviz.i18n import _

# It comes with Matplotlib, so a figure looks the same on every machine.
_MAIN = "DejaVu Sans"
# Fonts with the simplified forms. Those with TrueType outlines come first, because a PDF can embed them.
_CHINESE = (
    "Microsoft YaHei", "WenQuanYi Micro Hei", "Heiti SC", "SimHei", "Droid Sans Fallback", "Arial Unicode MS",
    "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "PingFang SC", "Hiragino Sans GB",
)  # fmt: skip
# Matplotlib's own boxes, and its TeX fonts, whose glyphs are not the characters that they stand at.
_UNUSABLE = re.compile(r"Last ?Resort|cm[a-z]+10|STIX(NonUni|Size)")
_USUAL: dict[str, Any] = {"variant": "normal", "stretch": "normal"}

# In a coarse PNG each letter is fitted to whole pixels, which can make a text this much wider.
SLACK = 1.05
LEADING = 1.25  # the height of a line, in multiples of the font's size


def literal(text: str, size: float, bold: bool = False, italic: bool = False) -> dict[str, Any]:
    """The keywords with which Matplotlib shows this text just as it is written."""
    font = _font(text, size, bold, italic)
    return {"fontproperties": font, "parse_math": False, "usetex": False, "linespacing": LEADING}


def _font(text: str, size: float, bold: bool, italic: bool) -> FontProperties:
    names = families(text)
    styled = len(names) == 1  # few other fonts have a bold or an italic
    weight, style = "bold" if bold and styled else "normal", "oblique" if italic and styled else "normal"
    return FontProperties(family=list(names), style=style, weight=weight, size=size, **_USUAL)  # type: ignore[arg-type]


@lru_cache(maxsize=4096)
def width(text: str, size: float = 1.0, bold: bool = False, italic: bool = False) -> float:
    """Of the text's longest line, in the units of `size`."""
    font = _font(text, 100, bold, italic)
    widths = (text_to_path.get_text_width_height_descent(line, font, False)[0] for line in text.split("\n") if line)
    return max(widths, default=0.0) * size / 100


def height(text: str, size: float) -> float:
    return (text.count("\n") + 1) * LEADING * size if text else 0.0


def wrap(text: str, size: float, room: float) -> str:
    """The text in lines no wider than `room`, broken at spaces where it has them."""
    if width(text, size) <= room:
        return text
    lines = [""]
    for word in re.findall(r" *(?:[^ \u2e80-\uffef]+|[^ ])[，。、；：）！？]*", text):
        for piece in word if width(word, size) > room else [word]:
            if lines[-1] and width(lines[-1] + piece, size) > room:
                lines.append("")
            lines[-1] = (lines[-1] + piece).lstrip()
    return "\n".join(lines)


@lru_cache(maxsize=4096)
def families(text: str) -> tuple[str, ...]:
    """The main font, and then as many others as the text needs."""
    chosen = [_MAIN]
    for character in dict.fromkeys(text):
        if _is_visible(character) and not any(_has(name, character) for name in chosen):
            chosen.append(_family_for(character))
    return tuple(chosen)


def embeddable(text: str) -> bool:
    """Matplotlib declares every font in a PDF as TrueType, so one with other outlines would spoil the file."""
    return all(_face(name).get_sfnt_table("maxp").get("maxPoints") for name in families(text))


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf") and not "\ufe00" <= character <= "\ufe0f"


def _face(family: str) -> Any:
    return font_manager.get_font(
        fontManager.findfont(FontProperties(family=[family], style="normal", weight="normal", **_USUAL))
    )


@lru_cache(maxsize=4096)
def _has(family: str, character: str) -> bool:
    return bool(_face(family).get_char_index(ord(character)))


def _family_for(character: str) -> str:
    if found := _search(character):
        return found
    _notice_new_fonts()
    if found := _search(character):
        return found
    message = (
        _("No installed font can show {character} ({code}). Install a Chinese font, such as the package {package}.")
        if unicodedata.name(character, "").startswith(("CJK", "IDEOGRAPHIC", "FULLWIDTH"))
        else _("No installed font can show {character} ({code}). Remove it, or install the package {others}.")
    )
    raise SvmVizError(
        message.format(
            character=character,
            code=f"U+{ord(character):04X}",
            package="fonts-noto-cjk",
            others="fonts-symbola" if unicodedata.category(character) == "So" else "fonts-noto",
        )
    )


def _search(character: str) -> str | None:
    plain = [entry for entry in fontManager.ttflist if entry.style == "normal" and not _UNUSABLE.match(entry.name)]
    rank = {name: place for place, name in enumerate(_CHINESE)}
    for entry in sorted(plain, key=lambda entry: (rank.get(entry.name, len(rank)), entry.weight != 400, entry.name)):
        with suppress(OSError, RuntimeError):  # removed or damaged since Matplotlib listed it
            face = ft2font.FT2Font(entry.fname, face_index=entry.index)
            if face.get_char_index(ord(character)) and _has(entry.name, character):
                return entry.name
    return None


def _notice_new_fonts() -> None:
    """Matplotlib lists the fonts on its first run and never looks again."""
    for path in sorted(set(font_manager.findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}):
        with suppress(OSError, RuntimeError):  # not a font that Matplotlib can draw, such as colour emoji
            fontManager.addfont(path)
