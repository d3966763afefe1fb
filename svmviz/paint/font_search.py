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
    """Return the names of the fonts that a style may choose, in alphabetical order."""
    return sorted({entry.name for entry in fontManager.ttflist if not _UNUSABLE.match(entry.name)})


def installed_family(name: str) -> str:
    """Return a style's font as Matplotlib spells it. A font that is not installed is refused."""
    if found := _family_named(name):
        return found
    _notice_new_fonts()
    if found := _family_named(name):
        return found
    similar = get_close_matches(name, installed_families(), 3, cutoff=0.5)
    options = ", ".join(dict.fromkeys([*similar, *GENERIC, "STIXGeneral"]))
    message = _("font cannot be {value}: it is not installed. Install it, or choose another, such as: {options}.")
    raise SvmVizError(message.format(value=values.quoted(name), options=options))


def _family_named(name: str) -> str | None:
    families = [*GENERIC, *(entry.name for entry in fontManager.ttflist)]
    return {family.lower(): family for family in families}.get(name.strip().lower())


def face(family: str) -> Any:
    """Return the regular font of a family, as Matplotlib has loaded it."""
    regular = FontProperties(family=[family], style="normal", weight="normal", variant="normal", stretch="normal")
    return font_manager.get_font(fontManager.findfont(regular))


def has(family: str, character: str) -> bool:
    return bool(face(family).get_char_index(ord(character)))


def family_for(character: str) -> str:
    """Return an installed family that has this character. If there is none, the refusal names a package."""
    if found := _family_with(character):
        return found
    _notice_new_fonts()
    if found := _family_with(character):
        return found
    code = f"U+{ord(character):04X}"
    if unicodedata.name(character, "").startswith(("CJK", "IDEOGRAPHIC", "FULLWIDTH")):
        message = _(
            "No installed font can show {character} ({code}). Install a Chinese font, such as the package {package}."
        )
        raise SvmVizError(message.format(character=character, code=code, package="fonts-noto-cjk"))
    package = "fonts-symbola" if unicodedata.category(character) == "So" else "fonts-noto"
    message = _("No installed font can show {character} ({code}). Remove it, or install the package {others}.")
    raise SvmVizError(message.format(character=character, code=code, others=package))


def _family_with(character: str) -> str | None:
    """Return the most suitable installed font family that has this character, or None."""
    upright = [entry for entry in fontManager.ttflist if entry.style == "normal" and not _UNUSABLE.match(entry.name)]
    for entry in sorted(upright, key=_preference):
        with suppress(OSError, RuntimeError):  # removed or damaged since Matplotlib listed it
            font = ft2font.FT2Font(entry.fname, face_index=entry.index)
            if font.get_char_index(ord(character)) and has(entry.name, character):
                return entry.name
    return None


def _preference(entry: font_manager.FontEntry) -> tuple[int, bool, str]:
    """Return a sort key: our list of Chinese fonts comes first, and a regular weight before any other."""
    rank = _CHINESE.index(entry.name) if entry.name in _CHINESE else len(_CHINESE)
    return rank, entry.weight != 400, entry.name


def _notice_new_fonts() -> None:
    """Add the fonts that were installed lately. Matplotlib lists them on its first run and never looks again."""
    for path in sorted(set(font_manager.findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}):
        with suppress(OSError, RuntimeError):  # not a font that Matplotlib can draw, such as colour emoji
            fontManager.addfont(path)
