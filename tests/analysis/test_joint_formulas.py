import math
import re
from decimal import Decimal

import numpy as np
import pytest

from svmviz.analysis.formula_parts import rows_of
from svmviz.analysis.formulas import formulas_of
from svmviz.course.presets import preset
from svmviz.multiclass.training import fit

OVERLAPPING = preset("pets", count=5, noise=2.5)


def formulas(model):
    return formulas_of(model, model.boundaries[0])


def worked(formula):
    """The two terms and the total of a formula's worked sum."""
    first, sign, second, total = re.search(r"& = (\S+) ([+-]) (\S+) = \\mathbf\{(\S+)\}", formula).groups()
    return Decimal(first), Decimal(sign + second), Decimal(total)


def test_two_points_by_hand():
    """The binary machine has w = ½ and ξ = ½ twice. The programme has f₁ − f₂ = 2f, and twice its objective."""
    primal, dual, scores = formulas(fit([[1, 0], [-1, 0]], [1, 2], C=0.25, strategy="ww-qp"))
    assert worked(primal) == (0.25, 0.5, 0.75) and worked(dual) == (1, -0.25, 0.75)
    assert r"0 \le \alpha_{im} \le 0.25" in dual
    assert r"f_{1}(\mathbf{x}) &= 0.5\,x_1" in scores and r"f_{2}(\mathbf{x}) &= -0.5\,x_1" in scores


@pytest.mark.parametrize(("strategy", "combine"), [("ww-qp", np.sum), ("crammer-singer", np.max), ("ww-lp", np.sum)])
def test_the_penalty_is_what_the_scores_give_and_the_sums_add_up_and_meet(strategy, combine):
    model = fit(OVERLAPPING, strategy=strategy, C=0.02, kernel="rbf")
    scores = model.decision_function(OVERLAPPING.points)
    is_own = np.eye(3, dtype=bool)[OVERLAPPING.codes]
    shortfall = np.where(is_own, 0, np.maximum(0, 2 - (scores[is_own][:, None] - scores)))

    primal, dual, _scores = formulas(model)
    regularizer, penalty, total = worked(primal)
    assert float(penalty) == pytest.approx(0.02 * combine(shortfall, axis=1).sum(), rel=2e-3)
    assert regularizer + penalty == total
    assert (r"\xi_{im}" in primal) == (strategy != "crammer-singer")
    if strategy == "ww-lp":
        assert not dual and r"\sum_i \alpha_i" in primal
    else:
        added, subtracted, dual_total = worked(dual)
        assert added + subtracted == dual_total == total and subtracted == -regularizer


def test_a_hard_margin_has_no_slack_and_weights_give_each_point_its_own_c():
    X, y = [[1, 0], [-1, 0], [0, 3]], [1, 2, 3]
    assert r"\xi" not in formulas(fit(X, y, C=math.inf, strategy="crammer-singer")).primal
    assert r"\alpha_{im} \le C_i" in formulas(fit(X, y, sample_weight=[1, 2, 3], strategy="ww-qp")).dual


def test_rows_lose_their_alignment_marks():
    rows = rows_of(formulas(fit(OVERLAPPING, strategy="ww-qp")).primal)
    assert len(rows) == 4 and not re.search("&|aligned", "".join(rows))
