"""The joint linear programme, solved by HiGHS's dual simplex method."""

import highspy
import numpy as np

from svmviz.arrays import Floats
from svmviz.progress import Interruption
from svmviz.svm.numerics.joint_form import HIGHS_OPTIONS, LinearForm


def solve(form: LinearForm) -> tuple[Floats, Floats] | None:
    """Return the optimal x and the multiplier of each constraint, or None if no optimum was found."""
    highs = highspy.Highs()
    for name, value in HIGHS_OPTIONS.items():
        highs.setOptionValue(name, value)
    highs.passModel(_model(form))
    with Interruption() as interruption:
        highs.cbSimplexInterrupt.subscribe(lambda event: event.interrupt(interruption.wanted()))
        highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    solution = highs.getSolution()
    return np.array(solution.col_value), np.array(solution.row_dual)


def _model(form: LinearForm) -> highspy.HighsLp:
    """Return the programme as HiGHS takes it, with a lower and an upper bound for each column and each row."""
    model = highspy.HighsLp()
    model.num_col_ = len(form.costs)
    model.num_row_ = len(form.row_minimum)
    model.col_cost_ = form.costs
    model.col_lower_ = np.where(form.free, -np.inf, 0.0).tolist()
    model.col_upper_ = [np.inf] * model.num_col_
    model.row_lower_ = form.row_minimum.tolist()
    model.row_upper_ = [np.inf] * model.num_row_
    model.a_matrix_.format_ = highspy.MatrixFormat.kColwise
    model.a_matrix_.start_ = form.column_starts.tolist()
    model.a_matrix_.index_ = form.rows.tolist()
    model.a_matrix_.value_ = form.entries.tolist()
    return model
