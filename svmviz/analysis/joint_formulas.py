"""A joint programme's formulas in LaTeX, with its numbers filled in.

The index i runs over the points. The index m runs over the classes, or over a point's rival classes m ≠ yᵢ.
"""

import math

import numpy as np

from svmviz.analysis import formula_parts as parts
from svmviz.analysis.formula_parts import Formulas, W, X, number, without_noise
from svmviz.analysis.notation import LATEX
from svmviz.analysis.subject import joint_solution_of
from svmviz.multiclass.model import Model
from svmviz.numerals import adding_up, decimals_for
from svmviz.svm.joint import JointSolution

_MAX_TERMS = 2  # of each score


def joint_formulas(model: Model) -> Formulas:
    """Return the primal, the dual and the scores of a model that was trained by one programme."""
    solution = joint_solution_of(model)
    is_linear_programme = solution.programme == "ww-lp"
    return Formulas(
        primal=parts.aligned(_primal(solution)),
        dual="" if is_linear_programme else parts.aligned(_dual(solution)),
        decision=parts.aligned(_scores(model, solution)),
    )


def duality_gap(solution: JointSolution) -> float:
    """Return the primal objective less the dual, with rounding error made exactly 0."""
    return without_noise(max(0.0, solution.objective - solution.dual), solution.objective)


def _penalty(solution: JointSolution) -> str:
    """Return C as a number if all points share it, and otherwise the symbol Cᵢ."""
    return number(solution.C[0]) if len(np.unique(solution.C)) == 1 else "C_i"


def _is_hard(solution: JointSolution) -> bool:
    return bool((solution.C == math.inf).all())


def _decimals(solution: JointSolution) -> int:
    return decimals_for(solution.objective, parts.DIGITS)


def _primal(solution: JointSolution) -> list[str]:
    """Return the joint primal programme as rows of LaTeX, with its C and its optimal value filled in."""
    if solution.programme == "ww-lp":
        objective = r"\min\ & \textstyle\sum_i \alpha_i"
        signs = [r"\alpha_i \ge 0"]
    else:
        objective = rf"\min\ & \tfrac12 \textstyle\sum_m \|{W}_m\|^2"
        signs = []
    constraint = rf"\text{{s.t.}}\ & f_{{y_i}}({X}_i) - f_m({X}_i) \ge 2"
    rivals = r"m \ne y_i"
    if _is_hard(solution):
        conditions = r",\quad ".join([constraint, rivals, *signs])
        return [f"{objective} = {number(solution.objective)}", conditions]

    # Crammer and Singer give a point one ξ. Weston and Watkins give it one for each rival class.
    xi, indices = (r"\xi_i", "i") if solution.programme == "crammer-singer" else (r"\xi_{im}", "{i,m}")
    *terms, total = adding_up([solution.regularizer, solution.penalty], _decimals(solution))
    return [
        rf"{objective} + \sum_{indices} {_penalty(solution)}\,{xi}",
        parts.worked_sum(terms, total),
        f"{constraint} - {xi},",
        r"& " + r",\quad ".join([rivals, rf"{xi} \ge 0", *signs]),
    ]


def _dual(solution: JointSolution) -> list[str]:
    """Return the dual of a joint QP as rows of LaTeX, with its C and its optimal value filled in."""
    if _is_hard(solution):
        bounds = r"\alpha_{im} \ge 0"
    elif solution.programme == "crammer-singer":
        bounds = rf"\alpha_{{im}} \ge 0,\quad \textstyle\sum_m \alpha_{{im}} \le {_penalty(solution)}"
    else:
        bounds = rf"0 \le \alpha_{{im}} \le {_penalty(solution)}"

    # The quadratic term equals the primal's ½Σ‖w‖². It is rounded first, so that it reads the same in both.
    twice_alpha = 2 * float(solution.alpha.sum())
    subtracted, added, total = adding_up([-solution.regularizer, twice_alpha], _decimals(solution))
    quadratic = rf"\tfrac12 \sum_{{i,j,m}} \beta_{{im}} \beta_{{jm}} K({X}_i, {X}_j)"
    return [
        rf"\max\ & 2 \textstyle\sum_{{i,m}} \alpha_{{im}} - {quadratic}",
        parts.worked_sum([added, subtracted], total),
        rf"\text{{s.t.}}\ & {bounds},\quad \textstyle\sum_i \beta_{{im}} = 0,",
        r"& \beta_{im} = [y_i = m] \textstyle\sum_k \alpha_{ik} - \alpha_{im}",
    ]


def _scores(model: Model, solution: JointSolution) -> list[str]:
    """Write a linear score in the coordinates, and any other as a sum over its support vectors."""
    rows = []
    for m, (score, f) in enumerate(zip(model.machines, solution.functions, strict=True)):
        if w := parts.clean_w(f):
            terms = parts.line_terms(w, f.bias)
        else:
            terms = parts.kernel_terms(solution.coefficients[:, m], np.flatnonzero(model.used), f.bias, _MAX_TERMS)
        rows += parts.wrapped(f"{LATEX.machine(score.name)}({X}) &=", terms)
    return rows + parts.definitions(model, solution.functions[0])
