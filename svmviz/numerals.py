"""Numbers as people read them. Every number that the product shows is written by one of these."""

import math

from svmviz.svm.function import TOLERANCE


def short(value: float, digits: int = 3) -> str:
    """So many significant digits, and no trailing zeros: 0.25, −1.33, 10000, 2.5e−07, ∞."""
    if math.isnan(value):
        return "–"
    rounded = float(f"{value:.{digits}g}") + 0.0  # adding 0 turns −0 into 0
    return f"{rounded:.{max(digits, 6)}g}".replace("inf", "∞").replace("-", "−")


def signed(value: float) -> str:
    """A machine's value as people read it: +2.00, −0.13, +3.2e-05."""
    value = 0.0 if abs(value) <= TOLERANCE else value
    shown = f"{value:+.2f}" if value == 0 or 0.005 <= abs(value) < 1e5 else f"{value:+.1e}"
    return "0.00" if value == 0 else shown[0].replace("-", "−") + shown[1:]


def unsigned(value: float) -> str:
    return signed(abs(value)).lstrip("+")


def percent(share: float) -> str:
    """Two or three digits, and never a zero for something that is there."""
    if 0 < share < 1e-5:
        return "< 0.001 %"
    return f"{100 * share:.1f} %" if share >= 0.01 or share == 0 else f"{100 * share:.2g} %"
