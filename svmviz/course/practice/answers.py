"""The blanks that a student fills in, and how an answer is read and judged."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import exact, fixed, whole
from svmviz.scene.values import quoted, typed

# An answer that two decimals cannot hold may be rounded or cut off there. Any other must be exact.
_DECIMALS = 2
# The solver's answers are exact to far better than this.
EXACT = 1e-6

_NUMBER = r"[-−+]?[\d.]+(?:/[\d.]+)?"
_ROOT = re.compile(rf"(?P<factor>{_NUMBER})?(?P<sign>[*×·/])?(?:√|sqrt)\(?(?P<square>{_NUMBER})\)?")
_EXPONENTIAL = re.compile(rf"(?:e\^|exp)\(?(?P<power>{_NUMBER})\)?")


@dataclass(frozen=True)
class Number:
    label: str
    value: float
    written: str = ""  # as the key writes it, if not as a decimal: a fraction or a root

    @property
    def _is_short(self) -> bool:
        return abs(self.value - round(self.value, _DECIMALS)) <= EXACT

    @property
    def key(self) -> str:
        rounded = round(self.value, _DECIMALS)
        if self._is_short:
            return self.written or exact(rounded)
        return f"{self.written} ≈ {fixed(rounded, _DECIMALS)}".lstrip()

    @property
    def decimal(self) -> str:
        """The value for another program to read."""
        return f"{round(self.value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")

    @property
    def tolerance(self) -> str:
        """How far from `decimal` a right answer may be, for another program to read."""
        return f"{EXACT:f}" if self._is_short else str(10**-_DECIMALS)

    def is_right(self, answer: str) -> bool:
        return abs(read(answer) - self.value) < float(self.tolerance)


@dataclass(frozen=True)
class Count:
    label: str
    value: int
    tolerance = "0"

    @property
    def key(self) -> str:
        return whole(self.value)

    @property
    def decimal(self) -> str:
        return str(self.value)

    def is_right(self, answer: str) -> bool:
        with suppress(SvmVizError):
            if typed(answer) == self.value:  # here a comma may also part the thousands
                return True
        return read(answer) == self.value


@dataclass(frozen=True)
class Choice:
    label: str
    options: Sequence[str]
    value: int  # the right option's place

    @property
    def key(self) -> str:
        return self.options[self.value]

    def is_right(self, answer: str) -> bool:
        return answer == self.key


Blank = Number | Count | Choice


def read(text: str) -> float:
    """Return a number that is written as on paper: 0.5, 0,5, 1/2, 2√2, 4/sqrt(5), e^-2. A comma is a decimal comma."""
    tidy = re.sub("[,，。]", ".", "".join(text.lower().split())).replace("（", "(").replace("）", ")")
    with suppress(ArithmeticError, ValueError, SvmVizError):
        if found := _EXPONENTIAL.fullmatch(tidy):
            return math.exp(typed(found["power"]))
        if found := _ROOT.fullmatch(tidy):
            return _with_root(found, bracketed=tidy.endswith(")"))
        if not re.search(r"\d\s+\d+\s*/", text):  # "1 1/2" is not 11/2
            return typed(tidy)
    raise SvmVizError(_("{text} cannot be read as a number. Write it like 0.5, 1/2 or 2√2.").format(text=quoted(text)))


def _with_root(found: re.Match[str], bracketed: bool) -> float:
    """Return the value of a number with a square root. `bracketed` says that brackets follow the root sign.

    √5/2 is half of √5, and √(5/2) is the root of the half.
    """
    square = found["square"]
    divisor = ""
    if not bracketed:
        square, _slash, divisor = square.partition("/")
    factor = typed(found["factor"] or "1")
    root = math.sqrt(typed(square))
    value = factor / root if found["sign"] == "/" else factor * root
    return value / typed(divisor or "1")
