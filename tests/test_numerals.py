import math
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmviz.numerals import adding_up, decimals_for, exact, fixed, fraction, percent, place, short, signed, ticks, whole


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (short(-4 / 3), "−1.33"),
        (short(2.5e-7), "2.5e−7"),
        (short(1e10), "1e10"),
        (short(-0.0), "0"),
        (short(math.inf), "∞"),
        (short(math.nan), "–"),
        (exact(0.1 + 0.2), "0.3"),
        (fixed(-1.5, 2), "−1.50"),
        (fixed(-0.001, 2), "0.00"),
        (fraction(-2 / 3), "−2/3"),
        (whole(499500), "499,500"),
        (place(1.5, -2), "(1.5, −2)"),
        (signed(-3.2e-5), "−3.2e−5"),
        (signed(2), "+2.00"),
        (percent(0.00123), "0.12 %"),
        (percent(1), "100.0 %"),
        (ticks([-0.5, 0, 0.5]), ["−0.5", "0.0", "0.5"]),
        (ticks([0, 1e8, 2e8]), ["0", "1e8", "2e8"]),
    ],
)
def test_each_format(written, expected):
    assert written == expected


@given(st.lists(st.floats(-1e6, 1e6).filter(lambda term: abs(term) > 1e-9), min_size=1, max_size=5))
def test_a_shown_sum_adds_up_and_stays_close(terms):
    decimals = decimals_for(max(map(abs, terms)), 4)
    *shown, total = adding_up(terms, decimals)
    read = [Decimal(exact(value).replace("−", "-")) for value in (*shown, total)]
    assert sum(read[:-1]) == read[-1]
    assert shown == pytest.approx(terms, abs=1.001 * 10.0**-decimals)
