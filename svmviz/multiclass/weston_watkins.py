"""All at once (Weston and Watkins): a point is penalized for every rival class that comes too close."""

from svmviz.i18n import N_
from svmviz.multiclass.all_at_once import AllAtOnce
from svmviz.multiclass.rule import STRATEGIES
from svmviz.svm.joint import solve_lp, solve_qp


@STRATEGIES.register
class JointQp(AllAtOnce):
    name, title, rank = "ww-qp", N_("All at once (QP)"), 5
    solve = staticmethod(solve_qp)


@STRATEGIES.register
class JointLp(AllAtOnce):
    name, title, rank = "ww-lp", N_("All at once (LP)"), 6
    solve = staticmethod(solve_lp)
