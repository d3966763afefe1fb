"""Outlines the characters of Matplotlib's font at build time. svmviz/site/backends/formulas.py sets them."""

import json
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.textpath import text_to_path

from svmviz.picture.captions.maths import EM, MATPLOTLIB_LOCK, rings_of
from svmviz.site.backends.formulas import UNITS_PER_EM

_FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
LICENCE = _FONTS / "LICENSE_DEJAVU"

# ASCII, Latin-1 and Greek.
_LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *range(0x391, 0x3F6)]
# A dot accent, Cyrillic, punctuation, letter-like symbols, arrows, operators, ceilings and floors, and more brackets.
_SYMBOLS = [
    0x2D9,
    *range(0x410, 0x450),
    *range(0x2010, 0x2035),
    *range(0x2102, 0x2136),
    *range(0x2190, 0x21D6),
    *range(0x2200, 0x22F2),
    *range(0x2308, 0x230C),
    *range(0x27E8, 0x27FD),
]
_STYLES = {
    "upright": ("DejaVuSans.ttf", _LETTERS + _SYMBOLS),
    "italic": ("DejaVuSans-Oblique.ttf", _LETTERS),
    "bold": ("DejaVuSans-Bold.ttf", _LETTERS),
}


def glyph_file() -> bytes:
    """Return JSON that has, for each style and character, its width and then its rings as x, y, x, y, …"""
    with MATPLOTLIB_LOCK:
        styles = {style: _glyphs(_FONTS / name, codes) for style, (name, codes) in _STYLES.items()}
    return json.dumps(styles, separators=(",", ":")).encode()


def _glyphs(font_file: Path, codes: list[int]) -> dict[str, list[Any]]:
    """Return the width and the rings of each character that has one of these codes, if the font has it."""
    font = get_font(font_file)
    glyphs = {}
    for code in filter(font.get_char_index, codes):
        font.set_size(EM, 72)
        width = font.load_char(code, LoadFlags.NO_HINTING).linearHoriAdvance / 2**16 / EM
        path = text_to_path.get_text_path(FontProperties(fname=font_file, size=EM), chr(code))
        glyphs[chr(code)] = [_in_units(width), *map(_in_units, rings_of(*path))]
    return glyphs


def _in_units(ems: Any) -> Any:
    return np.rint(np.multiply(ems, UNITS_PER_EM)).astype(int).tolist()
