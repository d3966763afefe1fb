import math
import re
from decimal import Decimal

import pytest

from svmviz.analysis.formulas import formulas_of, summary_of
from svmviz.analysis.notation import LATEX
from svmviz.course.presets import preset
from svmviz.multiclass.training import fit
from svmviz.numerals import short

# By hand: w = (½, ½), b = −2, and α = ¼ for the first and the last point.
X, Y = [[3, 3], [4, 3], [1, 1]], ["a", "a", "b"]


def formulas(*arguments, **settings):
    model = fit(*arguments, **settings)
    written = formulas_of(model, model.machines[0])
    return written._make(re.sub(r"\\mathbf\{([a-z])\}", r"\1", each) for each in written)


def test_a_textbook_case_prints_as_textbook_numbers():
    primal, dual, decision = formulas(X, Y, C=math.inf)
    assert r"\tfrac12\|w\|^2 = 0.25" in primal and r"\xi" not in primal
    assert r"0.5 - 0.25 = \mathbf{0.25}" in dual
    assert r"0.25\,K(s_1, x) - 0.25\,K(s_3, x)" in decision
    assert r"0.5\,x_1 + 0.5\,x_2 - 2" in decision
    figures = summary_of(fit(X, Y, C=math.inf).machines[0].solution)
    assert (*figures.w, figures.bias, figures.width) == pytest.approx((0.5, 0.5, -2, 8**0.5))
    assert figures.gap == 0


def test_slack_is_paid_for():
    primal, dual, _decision = formulas([[1, 0], [-1, 0]], [1, 2], C=0.25)  # w = ½, and ξ = ½ twice
    assert r"0.125 + 0.25 = \mathbf{0.375}" in primal
    assert r"0 \le \alpha_i \le 0.25" in dual and r"\mathbf{0.375}" in dual


def test_weights_give_each_point_its_own_penalty():
    primal, dual, _decision = formulas(X, Y, sample_weight=[1, 2, 3])
    assert r"C_i\,\xi_i" in primal and r"\alpha_i \le C_i" in dual


def test_two_penalties_are_both_shown():
    primal, dual, _decision = formulas(preset("imbalance"), C=2, positive_weight=3)
    assert r"6 \textstyle\sum_{y_i=+1}" in primal and r"2 \textstyle\sum_{y_i=-1}" in primal
    assert r"\alpha_i^+ \le 6" in dual


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"kernel": "poly", "gamma": 1, "degree": 2}, r"(s \cdot x + 1)^{2}"),
        ({"kernel": "rbf", "gamma": 0.5}, r"\exp(-0.5\,\|s - x\|^{2})"),
        ({"kernel": "sigmoid", "gamma": 0.1, "coef0": -1}, r"\tanh(0.1\,s \cdot x - 1)"),
        ({"standardize": True}, r"\tfrac{u - 2.667}{1.247}"),
    ],
)
def test_the_kernel_and_the_scaling_have_their_numbers(settings, expected):
    assert expected in formulas(X, Y, **settings).decision


def test_w_zero_has_an_endless_margin():
    figures = summary_of(fit([[-1, 0], [1, 0], [0, 0]], [1, 1, 2]).machines[0].solution)
    assert (figures.w, figures.width) == ((0, 0), math.inf)


@pytest.mark.parametrize(
    ("value", "plain", "typeset"),
    [
        (-0.0, "0", "0"),
        (10_000, "10000", "10000"),
        (-4 / 3, "−1.33", "-1.333"),
        (2.5e-7, "2.5e−7", r"2.5 \times 10^{-7}"),
        (-1e20, "−1e20", r"-1 \times 10^{20}"),
        (math.inf, "∞", r"\infty"),
    ],
)
def test_numbers(value, plain, typeset):
    assert (short(value), LATEX.number(value, 4)) == (plain, typeset)


@pytest.mark.parametrize("C", [0.01, 1 / 3, 7, 1000])
@pytest.mark.parametrize("name", ["pets", "moons", "imbalance"])
def test_the_sums_add_up_as_shown_and_meet(name, C):
    primal, dual, _decision = formulas(preset(name), C=C)
    totals = set()
    for formula in (primal, dual):
        first, sign, second, total = re.search(r"& = (\S+) ([+-]) (\S+) = \\mathbf\{(\S+)\}", formula).groups()
        assert Decimal(first) + Decimal(sign + second) == Decimal(total)
        totals.add(total)
    assert [float(total) for total in totals] == pytest.approx([fit(preset(name), C=C).machines[0].objective], 1e-3)
