"""Sets the user's $…$ as outlines, in place of Matplotlib's mathtext.

latex2mathml reads a formula into a tree. Each element of the tree becomes a box, and a parent puts its children's
boxes together. The characters come from Matplotlib's own font: svmviz/site/glyphs.py outlines them at build time.

It sets what a title or a name usually holds: symbols, scripts, fractions, roots, accents and brackets. All lengths
are in ems, from the left end of the baseline, with y upwards.
"""

import html
import json
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from latex2mathml.converter import convert_to_element

from svmviz.arrays import Floats
from svmviz.picture.captions.maths import Run

UNITS_PER_EM = 1000  # the file of glyphs holds whole numbers

_SMALLER = 0.7  # the size of a script, and of a fraction's two parts
_AXIS = 0.31  # the height of a minus sign and of a fraction's bar
_RULE = 0.06  # the thickness of a bar
_GAP = 0.1  # between a bar or an accent and what it belongs to
_SPACE = 0.2  # on each side of a sign such as + or =
_WIDEST = 200.0  # \hspace can ask for any width
_SPACED_SIGNS = "+−±∓×·⋅÷=≠<>≤≥≪≫≈∼≃≡∝∈∉⊂⊆∪∩∧∨∣→←↔↦⇒⇐⇔⟹⟺"
_OPENING_SIGNS = "([{⟨,;"
_BARS = "¯―"
_ROWS = ("math", "mrow", "mstyle")
_TOKENS = ("mi", "mn", "mo", "mtext")
# A few definitions that use each other could grow into millions of symbols. Mathtext has none either.
_DEFINITION = re.compile(r"\\(def|newcommand|newenvironment|DeclareMathOperator)")


class _CannotSet(Exception):
    """The formula has a construction or a character that is not known here."""


@dataclass(frozen=True)
class _MathBox:
    """A part of a formula. Each ring is an array of corners."""

    width: float = 0.0
    rings: tuple[Floats, ...] = ()

    @property
    def top(self) -> float:
        return max((float(ring[:, 1].max()) for ring in self.rings), default=0.0)

    @property
    def bottom(self) -> float:
        return min((float(ring[:, 1].min()) for ring in self.rings), default=0.0)

    def moved(self, right: float = 0.0, up: float = 0.0) -> "_MathBox":
        return _MathBox(self.width + right, tuple(np.add(ring, [right, up]) for ring in self.rings))

    def scaled(self, across: float, upwards: float) -> "_MathBox":
        return _MathBox(self.width * across, tuple(np.multiply(ring, [across, upwards]) for ring in self.rings))

    def centred(self, width: float) -> "_MathBox":
        return self.moved(right=(width - self.width) / 2)

    def stretched(self, bottom: float, top: float) -> "_MathBox":
        """Return the box made tall enough to reach from `bottom` to `top`. One that is tall enough is unchanged."""
        if not 0 < self.top - self.bottom < top - bottom:
            return self
        taller = self.scaled(1, (top - bottom) / (self.top - self.bottom))
        return taller.moved(up=top - taller.top)


class Typesetter:
    """Sets formulas with the characters in a file that svmviz/site/glyphs.py has made."""

    def __init__(self, glyph_file: Path) -> None:
        self._glyph_file = glyph_file

    @cached_property
    def _glyphs(self) -> Any:
        return json.loads(self._glyph_file.read_bytes())

    def outline(self, source: str) -> Run | None:
        """Return the formula that stood between two dollars, or None if it cannot be set."""
        if _DEFINITION.search(source):
            return None
        try:
            # latex2mathml leaves a single letter in \mathrm in italics, but not one after \rm.
            tree = convert_to_element(source.replace(r"\mathrm{", r"{\rm "))
        except Exception:  # Its errors have no base class of their own.
            return None
        try:
            box = self._box(tree)
        except (_CannotSet, RecursionError):
            return None
        if not 0 < box.width < _WIDEST:
            return None
        rings = tuple(tuple(ring.round(3).ravel().tolist()) for ring in box.rings)
        return Run(source, math=True, width=box.width, ascent=box.top, descent=max(-box.bottom, 0.0), rings=rings)

    def _box(self, element: Element, in_script: bool = False) -> _MathBox:
        """Return the box of any element of the tree."""
        if element.tag in _ROWS:
            return self._row(list(element), in_script)
        if element.tag in _TOKENS:
            return _side_by_side(*(self._character(character, element) for character in _text_of(element)))
        match element.tag, list(element):
            case "mspace", []:
                return _space(element.get("width", ""))
            case "msub" | "munder", [base, below]:
                return _with_scripts(self._box(base), self._script(below), _MathBox())
            case "msup", [base, above] if _text_of(above).startswith(("′", "″")):
                return _side_by_side(self._box(base), self._box(above).moved(right=_GAP))
            case "msup", [base, above]:
                return _with_scripts(self._box(base), _MathBox(), self._script(above))
            case "msubsup" | "munderover", [base, below, above]:
                return _with_scripts(self._box(base), self._script(below), self._script(above))
            case "mover", [base, accent] if _text_of(accent) in tuple(_BARS):
                return _with_bar(self._box(base))
            case "mover", [base, accent]:
                return _with_accent(self._box(base), self._script(accent))
            case "mfrac", [numerator, denominator] if "linethickness" not in element.attrib:
                return _fraction(self._script(numerator), self._script(denominator))
            case "msqrt", children:
                return self._root(self._row(children, in_script))
            case "mroot", [base, degree]:
                small_degree = self._script(degree).scaled(_SMALLER, _SMALLER).moved(up=0.5)
                return _overlaid(small_degree, self._root(self._box(base, in_script)))
        raise _CannotSet

    def _root(self, base: _MathBox) -> _MathBox:
        covered = _with_bar(base)
        sign = self._glyph("√", "upright").stretched(covered.bottom, covered.top)
        return _side_by_side(sign.moved(up=covered.top - sign.top), covered)

    def _script(self, element: Element) -> _MathBox:
        return self._box(element, in_script=True).scaled(_SMALLER, _SMALLER)

    def _row(self, elements: list[Element], in_script: bool) -> _MathBox:
        r"""Return the elements side by side, with spaces around signs. Brackets after \left and \right grow."""
        boxes = [self._box(element, in_script) for element in elements]
        whole = _side_by_side(*boxes)
        texts = [_text_of(element) for element in elements]
        parts = []
        for number, (element, box) in enumerate(zip(elements, boxes, strict=True)):
            if number > 0 and not in_script:
                parts.append(_MathBox(width=_space_before(number, elements, texts)))
            parts.append(box.stretched(whole.bottom, whole.top) if element.get("fence") == "true" else box)
        return _side_by_side(*parts)

    def _character(self, character: str, token: Element) -> _MathBox:
        """Return one character of a token: in italics if it is a variable, and in bold if the formula says so."""
        if character == "\\":  # latex2mathml gives back a command that it does not know.
            raise _CannotSet
        variant = token.get("mathvariant", "")
        name = unicodedata.name(character, "")
        if name.startswith("MATHEMATICAL") and character not in self._glyphs["upright"]:
            variant = name.lower()
            character = unicodedata.normalize("NFKC", character)
        is_variable = token.tag == "mi" and len(_text_of(token)) == 1 and not name.startswith("GREEK CAPITAL")
        if "bold" in variant:
            return self._glyph(character, "bold")
        if "italic" in variant or "script" in variant or (is_variable and not variant and character.isalpha()):
            return self._glyph(character, "italic")
        return self._glyph(character, "upright")

    def _glyph(self, character: str, style: str) -> _MathBox:
        glyph = self._glyphs[style].get(character) or self._glyphs["upright"].get(character)
        if glyph is None:
            raise _CannotSet
        width, *rings = glyph
        return _MathBox(width / UNITS_PER_EM, tuple(np.reshape(ring, (-1, 2)) / UNITS_PER_EM for ring in rings))


def _text_of(element: Element) -> str:
    return html.unescape(element.text or "")


def _space(width: str) -> _MathBox:
    """Return an empty box of a width such as "0.167em". A width in another unit is left out."""
    try:
        return _MathBox(width=float(width.removesuffix("em")))
    except ValueError:
        return _MathBox()


def _space_before(number: int, elements: list[Element], texts: list[str]) -> float:
    """Return the space between an element of a row and the one before it."""
    if _is_between_two_terms(number, texts) or _is_between_two_terms(number - 1, texts):
        return _SPACE
    if texts[number - 1] in (",", ";"):
        return _SPACE
    # The name of a function, such as log, is kept apart from a letter, but not from a bracket.
    first_token = next(part for part in elements[number - 1].iter() if part.text or len(part) == 0)
    is_function = first_token.tag in ("mi", "mo") and len(_text_of(first_token)) > 1
    return _SPACE if is_function and texts[number] not in tuple(_OPENING_SIGNS) else 0.0


def _is_between_two_terms(number: int, texts: list[str]) -> bool:
    """Return whether this element of a row is a sign like the minus in a − b, and unlike the one in a = −b."""
    if number == 0 or texts[number] not in tuple(_SPACED_SIGNS):
        return False
    return texts[number - 1] not in tuple(_SPACED_SIGNS + _OPENING_SIGNS)


def _overlaid(*boxes: _MathBox) -> _MathBox:
    return _MathBox(max(box.width for box in boxes), tuple(ring for box in boxes for ring in box.rings))


def _side_by_side(*boxes: _MathBox) -> _MathBox:
    """Return one box that holds the boxes in a row, from left to right."""
    width = 0.0
    rings: list[Floats] = []
    for box in boxes:
        rings += box.moved(right=width).rings
        width += box.width
    return _MathBox(width, tuple(rings))


def _bar(width: float, bottom: float) -> _MathBox:
    top = bottom + _RULE
    return _MathBox(width, (np.array([[0, bottom], [0, top], [width, top], [width, bottom], [0, bottom]]),))


def _with_scripts(base: _MathBox, below: _MathBox, above: _MathBox) -> _MathBox:
    """Return the base with a subscript and a superscript. Either may be empty."""
    drop = 0.27 if above.rings else 0.16
    rise = max(0.38, base.top - 0.4)
    # An italic letter leans to the right, so its superscript begins a little later.
    scripts = _overlaid(below.moved(up=-drop), above.moved(right=0.05, up=rise))
    return _side_by_side(base, scripts, _MathBox(width=0.03))


def _with_bar(base: _MathBox) -> _MathBox:
    return _overlaid(base, _bar(base.width, base.top + _GAP))


def _with_accent(base: _MathBox, accent: _MathBox) -> _MathBox:
    width = max(base.width, accent.width)
    raised = accent.moved(up=base.top + _GAP - accent.bottom)
    return _overlaid(base.centred(width), raised.centred(width))


def _fraction(numerator: _MathBox, denominator: _MathBox) -> _MathBox:
    """Return the numerator above a bar, and the denominator below it."""
    width = max(numerator.width, denominator.width)
    bar = _bar(width, _AXIS - _RULE / 2)
    above = numerator.centred(width).moved(up=bar.top + _GAP - numerator.bottom)
    below = denominator.centred(width).moved(up=bar.bottom - _GAP - denominator.top)
    margin = _MathBox(width=_GAP)
    return _side_by_side(margin, _overlaid(above, bar, below), margin)
