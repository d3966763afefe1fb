"""Numbers as people read them. Every number that the product shows is written by one of these.

All use a true minus sign, a bare exponent (2.5e−7), ∞, and a dash for a figure that does not exist.
"""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from svmviz.svm.function import TOLERANCE

ALL_DIGITS = 15  # as many as a float is sure to keep, so that 0.1 + 0.2 reads 0.3


def _typeset(text: str) -> str:
    """Return a number that Python has formatted, in the style that the top of this file describes."""
    bare = re.sub(r"e\+?(-?)0*", r"e\1", text) if "e" in text else text
    return bare.replace("-", "−").replace("inf", "∞").replace("nan", "–")


def significant(value: float, digits: int) -> float:
    """Return the value, rounded to so many significant digits."""
    return float(f"{value:z.{digits}g}")


def short(value: float, digits: int = 3) -> str:
    """Write so many significant digits, with no trailing zeros: 0.25, −1.33, 10000, 2.5e−7, ∞."""
    return _typeset(f"{significant(value, digits):.{max(digits, 6)}g}")


def exact(value: float) -> str:
    """Write a number that was typed or is rounded already, with every digit that it has."""
    return short(value, ALL_DIGITS)


def fixed(value: float, decimals: int) -> str:
    """Write so many decimals, zeros included: −1.50."""
    return _typeset(f"{value:z.{max(decimals, 0)}f}")


def fraction(value: float) -> str:
    """Write a value that is known to be a simple fraction: −3/4, 2."""
    return _typeset(str(Fraction(value).limit_denominator(1000)))


def whole(count: float) -> str:
    """Write a count: 499,500."""
    return _typeset(f"{count:,.0f}")


def place(x: float, y: float, digits: int = 3) -> str:
    """Write a point or a vector: (1.5, −2)."""
    return f"({short(x, digits)}, {short(y, digits)})"


def signed(value: float) -> str:
    """Write a machine's value with its sign: +2.00, −0.13, +3.2e−5."""
    if abs(value) <= TOLERANCE:
        return "0.00"
    return _typeset(f"{value:+.2f}" if 0.005 <= abs(value) < 1e5 else f"{value:+.1e}")


def unsigned(value: float) -> str:
    """Write the size of a machine's value: 2.00."""
    return signed(abs(value)).lstrip("+")


def percent(share: float) -> str:
    """Write a share in per cent, with two or three digits. A share above 0 never reads as 0."""
    if 0 < share < 1e-5:
        return "< 0.001 %"
    if share >= 0.01 or share == 0:
        return f"{fixed(100 * share, 1)} %"
    return f"{short(100 * share, 2)} %"


def ticks(values: Sequence[float]) -> list[str]:
    """Write the evenly spaced ticks of an axis, each in as few digits as tell it from its neighbours."""
    if len(values) < 2:
        return [short(value, 6) for value in values]
    step = abs(values[1] - values[0])
    largest = max(map(abs, values))
    step_exponent = math.floor(math.log10(step * 1.01))  # the last digit that changes counts this power of ten
    if 1e-4 <= largest < 1e7:
        return [fixed(value, -step_exponent) for value in values]
    digits = max(0, math.floor(math.log10(largest)) - step_exponent)
    return [_typeset(f"{value:.{digits}e}") if abs(value) > step / 2 else "0" for value in values]


def decimals_for(value: float, digits: int) -> int:
    """Return how many decimals give this value so many significant digits. For a large value that is negative."""
    return digits - 1 - math.floor(math.log10(abs(value))) if value and math.isfinite(value) else 0


def adding_up(terms: Sequence[float], decimals: int) -> list[float]:
    """Return the terms of a sum and then its total, rounded so that what is shown adds up.

    Rounded one by one, 91/3 − 91/6 reads 30.33 − 15.17 = 15.17 with any number of digits. So the running totals
    are rounded instead: the first term and the total are the nearest, and the others are out by one unit at most.
    """
    totals = [round(float(total), decimals) for total in accumulate(terms)]
    rounded_terms = [round(after - before, decimals) for before, after in pairwise([0.0, *totals])]
    return [*rounded_terms, totals[-1]]
