"""A machine solved again by a textbook solver, so that its steps can be watched."""

from svmviz.analysis.subject import solution_of
from svmviz.multiclass.machine import Machine
from svmviz.svm import binary
from svmviz.svm.trace import Trace, trace


def textbook_solver(solver: str) -> str:
    """Return `solver` if its steps can be watched, and otherwise "smo"."""
    return solver if solver in binary.TEXTBOOK_SOLVERS else "smo"


def textbook_trace(machine: Machine, solver: str) -> Trace:
    """Return every step that the solver takes on the machine's problem."""
    solution = solution_of(machine)
    return trace(solution.X, solution.y, solution.C, solution.f.kernel, textbook_solver(solver))


def default_objective(machine: Machine) -> float:
    """Return the dual objective that the default solver reaches on the machine's problem."""
    solution = solution_of(machine)
    return binary.train(solution.X, solution.y, solution.C, solution.f.kernel).objective
