"""Every step of a textbook solver, kept so that it can be played back."""

from dataclasses import dataclass
from itertools import islice

from svmviz.arrays import Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm.binary import TEXTBOOK_SOLVERS, check_textbook, function_of, pose
from svmviz.svm.function import Function
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics.checks import is_optimal
from svmviz.svm.problem import Estimate, Problem

# Every step keeps its α and its function, so a trace holds some tens of megabytes at most.
MAX_POINTS = 500
MAX_STEPS = 5000


@dataclass(frozen=True, eq=False)
class Iteration:
    """The state after one step."""

    alpha: Floats  # (n,) after the step, in the caller's order
    bias: float
    working: Ints  # the rows of the pair or working set that the step solved; none for step 0
    objective: float
    violation: float  # of the KKT conditions: 0 at the optimum
    f: Function


@dataclass(frozen=True, eq=False)
class Trace:
    steps: tuple[Iteration, ...]  # step 0 is α = 0
    converged: bool


def trace(X: Floats, y: Floats, C: Floats, kernel: Kernel, solver: str) -> Trace:
    """Run the solver "smo" or "chunking" for at most MAX_STEPS steps, and return them all.

    X (n, d) holds the points, y (n,) their labels of ±1, and C (n,) their penalties.
    """
    if len(X) > MAX_POINTS:
        message = _("Steps can be shown for up to {limit} points, and this machine has {count}; use fewer points.")
        raise SvmVizError(message.format(limit=MAX_POINTS, count=len(X)))
    problem, order = pose(X, y, C, kernel)
    check_textbook(problem, solver)
    steps = []
    for estimate, working in islice(TEXTBOOK_SOLVERS[solver](problem), MAX_STEPS + 1):
        steps.append(_step(problem, order, estimate, working))
    E = problem.errors(estimate.alpha, estimate.w)
    return Trace(tuple(steps), is_optimal(problem, estimate, E, problem.bias(estimate.alpha, E)))


def _step(problem: Problem, order: Ints, estimate: Estimate, working: Ints) -> Iteration:
    """Return one step for playing back, in which the solver changed the rows `working`.

    The problem's rows are sorted, and `order` gives the caller's row of each.
    """
    E = problem.errors(estimate.alpha, estimate.w)
    f = function_of(problem, estimate, problem.bias(estimate.alpha, E))
    return Iteration(
        alpha=frozen(estimate.alpha[order.argsort()]),
        bias=f.bias,
        working=frozen(order[working]),
        objective=problem.objective(estimate.alpha, E, estimate.w),
        violation=problem.violation(estimate.alpha, E),
        f=f,
    )
