"""Mathematics between dollars in the user's text, for a scene that asks for it.

Matplotlib's mathtext sets each formula, so no TeX is needed. Its outlines travel with the text, so a painter that
knows nothing of mathematics only has to fill polygons. A formula that cannot be set is shown as it was typed.
"""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from svmviz.picture import geometry
from svmviz.picture.captions.mathtext import for_mathtext
from svmviz.progress import report_progress
from svmviz.scene import Scene

# Matplotlib has one parser for mathematics, and one set of settings, for all threads.
MATPLOTLIB_LOCK = threading.RLock()
FONTSET = "dejavusans"
EM = 100.0  # the size at which formulas are set
# In all the formulas of one scene, or of one text. A symbol takes up to a millisecond, and a kilobyte in each frame.
MAX_SYMBOLS = 800

# A dollar opens and closes a formula, unless a backslash stands before it.
_FORMULA = r"(?<!\\)\$(?:\\.|[^\\$])*\$"
_SPLIT_AT_FORMULAS = re.compile(f"({_FORMULA})", re.DOTALL)
_LONE_DOLLAR = re.compile(r"(?<!\\)\$")
_SYMBOL = re.compile(r"\\[A-Za-z]+|[^\s{}^_$]")
_PRECISION = 0.004  # of an outline, in ems: a fifth of a pixel on a slide
_LARGEST = 200.0  # ems; \hspace can ask for any width
_DEEPEST = 8  # braces within braces: the parser's time grows quickly with them


@dataclass(frozen=True)
class Run:
    """A stretch of literal text, or one formula. Lengths are in ems, from the left end of the baseline, y up."""

    text: str  # of a formula, what stood between the dollars
    math: bool = False
    width: float = 0.0  # only a formula has these four: literal text is measured in the painter's own font
    ascent: float = 0.0
    descent: float = 0.0
    rings: tuple[tuple[float, ...], ...] = ()  # x, y, x, y, …; closed; to be filled by the non-zero rule


class _Parsed(NamedTuple):
    runs: tuple[Run, ...]
    bad: tuple[str, ...]  # the parts that were meant as formulas, but cannot be set


def runs_of(text: str, math: bool) -> tuple[Run, ...]:
    """Return the text as literal runs and formulas. Bad mathematics stays literal, with its dollars."""
    if math and "$" in text:
        return _parse(text).runs
    return (Run(text),) if text else ()


def bad_mathematics(text: str) -> tuple[str, ...]:
    """Return the parts of the text that were meant as formulas, but cannot be set."""
    return _parse(text).bad if "$" in text else ()


def words_of(text: str, math: bool) -> list[str]:
    """Return the text cut wherever a line may end: after a space or a Chinese character, but not inside a formula."""
    letter = r"(?:[^ \u2e80-\uffef]|(?<=\d) (?=%))"  # The space in "5 %" counts as a letter.
    word = f"(?:{_FORMULA}|{letter})+ *" if math else f"{letter}+ *"
    chinese = r"[\u2e80-\uffef][，。、；：）！？]* *"
    return re.findall(f"{word}|{chinese}| +", text, re.DOTALL)


def texts_of(scene: Scene) -> list[str]:
    """Return everything in the scene that the user typed and the picture shows."""
    return [
        scene.title,
        scene.x_name,
        scene.y_name,
        *map(str, scene.classes),
        *scene.probe_names,
        *(annotation.text for annotation in scene.annotations),
        *(panel.get("title", "") for panel in scene.panels),
    ]


def symbols_in(scene: Scene) -> int:
    """Return how many symbols all the scene's formulas have together."""
    return sum(_count_symbols(text) for text in texts_of(scene) if "$" in text)


def typesets(scene: Scene) -> bool:
    """Return whether the scene's $…$ is set as mathematics: the scene asks for it, and it can be done quickly."""
    return scene.math and symbols_in(scene) <= MAX_SYMBOLS


@lru_cache(maxsize=256)
def _count_symbols(text: str) -> int:
    return sum(len(_SYMBOL.findall(formula)) for formula in _SPLIT_AT_FORMULAS.findall(text))


@lru_cache(maxsize=1024)
def _parse(text: str) -> _Parsed:
    """Return the text as runs of words and of formulas, and the parts that could not be read as mathematics."""
    can_be_set = _count_symbols(text) <= MAX_SYMBOLS
    runs = []
    bad = []
    # The parts alternate: literal text, a formula, literal text, …
    for number, part in enumerate(_SPLIT_AT_FORMULAS.split(text)):
        if number % 2 == 0:
            runs.append(Run(part.replace(r"\$", "$")))
            if lone := _LONE_DOLLAR.search(part):
                bad.append(part[lone.start() :])
        elif can_be_set and (formula := _typeset(part[1:-1])):
            runs.append(formula)
        else:
            runs.append(Run(part))
            bad.append(part)
    return _Parsed(tuple(run for run in runs if run.text), tuple(bad))


@lru_cache(maxsize=1024)
def _typeset(source: str) -> Run | None:
    """Return the formula that stood between two dollars, or None if it cannot be set."""
    depths = accumulate((character == "{") - (character == "}") for character in source)
    if not source.strip() or max(depths) > _DEEPEST:
        return None
    report_progress()
    return outline(source)


def _outline_by_mathtext(source: str) -> Run | None:
    """Return a formula as Matplotlib sets it, or None if it cannot."""
    from matplotlib.font_manager import FontProperties, findfont, get_font
    from matplotlib.textpath import text_to_path

    font = FontProperties(family=["DejaVu Sans"], style="normal", weight="normal", size=EM, math_fontfamily=FONTSET)
    with MATPLOTLIB_LOCK:
        # Mathtext would put a dummy in place of a character that it lacks, such as a Chinese one.
        glyphs = get_font(findfont(font))
        if not all(character < "\u2e80" and glyphs.get_char_index(ord(character)) for character in source):
            return None
        formula = f"${for_mathtext(source)}$"
        try:
            width, height, descent = text_to_path.get_text_width_height_descent(formula, font, ismath=True)
            if not (0 < width < _LARGEST * EM and height < _LARGEST * EM):
                return None
            vertices, codes = text_to_path.get_text_path(font, formula, ismath=True)
        # FreeType raises RuntimeError for a bracket that is too tall for it, and so does too deep a recursion.
        except (ValueError, RuntimeError, ArithmeticError):
            return None
    return Run(
        text=source,
        math=True,
        width=float(width / EM),
        ascent=float((height - descent) / EM),
        descent=float(descent / EM),
        rings=rings_of(vertices, codes),
    )


# The static site has no Matplotlib, and puts its own function here.
outline: Callable[[str], Run | None] = _outline_by_mathtext


def rings_of(vertices: Any, codes: Any) -> tuple[tuple[float, ...], ...]:
    """Return a path of Matplotlib's as polygons in ems, each as x, y, x, y, …"""
    from matplotlib.path import Path

    if not len(vertices):
        return ()
    # Curves are flattened to half a unit, so they are enlarged first.
    polygons = Path(np.multiply(vertices, 10), codes).to_polygons()
    lines = geometry.lines([np.divide(polygon, 10 * EM) for polygon in polygons])
    corners, ring_of_corner = geometry.vertices(geometry.simplify(lines, _PRECISION))
    rings = np.split(corners.round(3), np.flatnonzero(np.diff(ring_of_corner)) + 1)
    return tuple(tuple(ring.ravel().tolist()) for ring in rings if len(ring))
