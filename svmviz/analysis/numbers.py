"""Numbers as people read them."""

import math


def short(value: float, digits: int = 3) -> str:
    """So many significant digits, and no trailing zeros: 0.25, −1.33, 10000, 2.5e−07, ∞."""
    if math.isnan(value):
        return "–"
    rounded = float(f"{value:.{digits}g}") + 0.0  # adding 0 turns −0 into 0
    return f"{rounded:.{max(digits, 6)}g}".replace("inf", "∞").replace("-", "−")
