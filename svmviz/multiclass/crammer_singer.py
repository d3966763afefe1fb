"""Crammer-Singer: all at once, like Weston-Watkins, but a point is penalized only for its worst rival."""

from svmviz.i18n import N_
from svmviz.multiclass.all_at_once import AllAtOnce
from svmviz.multiclass.rule import STRATEGIES
from svmviz.svm.joint import solve_crammer_singer


@STRATEGIES.register
class CrammerSinger(AllAtOnce):
    name, title, rank = "crammer-singer", N_("Crammer-Singer"), 7
    solve = staticmethod(solve_crammer_singer)
