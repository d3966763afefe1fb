"""Mathematics between dollars in the user's text, for a scene that asks for it.

Matplotlib's mathtext sets each formula, so no TeX is needed. Its outlines travel with the text, so a painter that
knows nothing of mathematics only has to fill polygons.
"""

import re
import threading
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

# Matplotlib has one parser for mathematics, and one set of settings, for all threads.
MATPLOTLIB_LOCK = threading.RLock()
FONTSET = "dejavusans"

# A dollar opens and closes a formula, unless a backslash stands before it.
_FORMULA = re.compile(r"((?<!\\)\$(?:\\.|[^\\$])*\$)", re.DOTALL)
_LONE_DOLLAR = re.compile(r"(?<!\\)\$")
_EM = 100.0  # the size at which formulas are set
_PRECISION = 0.004  # of an outline, in ems: a fifth of a pixel on a slide
_LARGEST = 200.0  # ems; \hspace can ask for any width
_DEEPEST = 8  # braces within braces: the parser's time grows quickly with them


@dataclass(frozen=True)
class Run:
    """A stretch of literal text, or one formula. Lengths are in ems, from the left end of the baseline, y up."""

    text: str  # of a formula, what stood between the dollars
    math: bool = False
    width: float = 0.0  # these four are a formula's alone: literal text is measured in the painter's own font
    ascent: float = 0.0
    descent: float = 0.0
    rings: tuple[tuple[float, ...], ...] = ()  # x, y, x, y, …; closed; to be filled by the non-zero rule


def runs_of(text: str, math: bool) -> tuple[Run, ...]:
    """The text as literal runs and formulas. Bad mathematics stays literal, dollars and all."""
    return _read(text)[0] if math and "$" in text else (Run(text),) if text else ()


def bad_mathematics(text: str) -> tuple[str, ...]:
    """The parts of the text that were meant as formulas, but cannot be set."""
    return _read(text)[1] if "$" in text else ()


def words_of(text: str, math: bool) -> list[str]:
    """The text cut wherever a line may end: after a space or a Chinese character, but never inside a formula."""
    formula = _FORMULA.pattern[1:-1] + "|" if math else ""
    return re.findall(rf"(?:{formula}[^ \u2e80-\uffef])+ *|[\u2e80-\uffef][，。、；：）！？]* *| +", text, re.DOTALL)


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[tuple[Run, ...], tuple[str, ...]]:
    runs, bad = [], []
    for number, part in enumerate(_FORMULA.split(text)):
        if number % 2 == 0:
            runs.append(Run(part.replace(r"\$", "$")))
            if lone := _LONE_DOLLAR.search(part):
                bad.append(part[lone.start() :])
        elif formula := _formula(part[1:-1]):
            runs.append(formula)
        else:
            runs.append(Run(part))
            bad.append(part)
    return tuple(run for run in runs if run.text), tuple(bad)


@lru_cache(maxsize=1024)
def _formula(source: str) -> Run | None:
    """None if mathtext cannot set it."""
    depth = np.cumsum([0, *((c == "{") - (c == "}") for c in source)]).max()
    if not source.strip() or depth > _DEEPEST:
        return None
    from matplotlib.font_manager import FontProperties, findfont, get_font
    from matplotlib.path import Path
    from matplotlib.textpath import text_to_path

    font = FontProperties(family=["DejaVu Sans"], style="normal", weight="normal", size=_EM, math_fontfamily=FONTSET)
    with MATPLOTLIB_LOCK:
        # Mathtext would put a dummy in place of a character that it lacks, such as a Chinese one.
        if not all(c < "\u2e80" and get_font(findfont(font)).get_char_index(ord(c)) for c in source):
            return None
        try:
            width, height, descent = text_to_path.get_text_width_height_descent(f"${source}$", font, ismath=True)
            vertices, codes = text_to_path.get_text_path(font, f"${source}$", ismath=True)
        except (ValueError, RecursionError, ArithmeticError):
            return None
    if not (0 < width < _LARGEST * _EM and height < _LARGEST * _EM):
        return None
    # Curves are flattened to half a unit, so they are enlarged first.
    outlines = Path(np.multiply(vertices, 10), codes).to_polygons() if len(vertices) else []
    thinned = (shapely.LineString(np.divide(ring, 10 * _EM)).simplify(_PRECISION) for ring in outlines)
    rings = tuple(tuple(shapely.get_coordinates(ring).round(3).ravel().tolist()) for ring in thinned)
    return Run(source, True, float(width / _EM), float((height - descent) / _EM), float(descent / _EM), rings)
