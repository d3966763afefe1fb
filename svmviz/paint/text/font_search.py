"""Which installed font has a name, or a character."""

import re
import unicodedata
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from matplotlib import font_manager, ft2font
from matplotlib.font_manager import FontProperties, fontManager

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import values

# These come with Matplotlib, so a figure looks the same on every machine.
MAIN = "DejaVu Sans"
GENERIC = {"sans-serif": MAIN, "serif": "DejaVu Serif", "monospace": "DejaVu Sans Mono"}
# Fonts with the simplified forms. Those with TrueType outlines come first, because a PDF can embed them.
_CHINESE = (
    "Microsoft YaHei", "WenQuanYi Micro Hei", "Heiti SC", "SimHei", "Droid Sans Fallback", "Arial Unicode MS",
    "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "PingFang SC", "Hiragino Sans GB",
)  # fmt: skip
# Matplotlib's own boxes, and its TeX fonts, whose glyphs are not the characters that they stand at.
_UNUSABLE = re.compile(r"Last ?Resort|cm[a-z]+10|STIX(NonUni|Size)")


def installed_families() -> list[str]:
    return sorted({entry.name for entry in fontManager.ttflist if not _UNUSABLE.match(entry.name)})


def installed_family(name: str) -> str:
    """A style's font, as Matplotlib spells it."""
    for _attempt in range(2):
        known = {each.lower(): each for each in (*GENERIC, *(entry.name for entry in fontManager.ttflist))}
        if found := known.get(name.strip().lower()):
            return found
        _notice_new_fonts()
    near = get_close_matches(name, installed_families(), 3, cutoff=0.5)
    raise SvmVizError(
        _("font cannot be {value}: it is not installed. Install it, or choose another, such as: {options}.").format(
            value=values.quoted(name), options=", ".join(dict.fromkeys([*near, *GENERIC, "STIXGeneral"]))
        )
    )


def face(family: str) -> Any:
    plain = FontProperties(family=[family], style="normal", weight="normal", variant="normal", stretch="normal")
    return font_manager.get_font(fontManager.findfont(plain))


def has(family: str, character: str) -> bool:
    return bool(face(family).get_char_index(ord(character)))


def family_for(character: str) -> str:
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
            font = ft2font.FT2Font(entry.fname, face_index=entry.index)
            if font.get_char_index(ord(character)) and has(entry.name, character):
                return entry.name
    return None


def _notice_new_fonts() -> None:
    """Matplotlib lists the fonts on its first run and never looks again."""
    for path in sorted(set(font_manager.findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}):
        with suppress(OSError, RuntimeError):  # not a font that Matplotlib can draw, such as colour emoji
            fontManager.addfont(path)
