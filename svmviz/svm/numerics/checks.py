"""What is checked before and after solving, for one machine and for the joint programmes alike."""

from collections.abc import Callable

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics.distances import as_keys
from svmviz.svm.problem import Estimate, Problem

# An answer counts as converged within these. Most are a million times better: the limits matter
# only where C or the kernel's values are so large that rounding shows.
MAX_VIOLATION = 1e-4
MAX_GAP = 1e-6


class Inseparable(SvmVizError):
    """A hard margin was asked for and none was found. The message says whether none exists."""


def check_input(X: Floats, smallest_class: int, smallest_C: float) -> None:
    """Refuse points that cannot be trained on. `smallest_class` is the number of points in the smallest class."""
    if not np.isfinite(X).all():
        raise SvmVizError(_("A coordinate is not a finite number; correct or remove that point."))
    if smallest_class == 0:
        raise SvmVizError(_("Training needs two classes or more, each with a point; add some points."))
    if not smallest_C > 0:
        raise SvmVizError(_("C must be greater than zero; choose a positive number."))


def row_order(X: Floats, y: Floats | Ints, C: Floats) -> Ints:
    """Return an order of the rows that depends only on what they hold."""
    if X.shape[1] > 2:
        return as_keys(np.column_stack([X, y, C])).argsort()
    as_complex = X.dot((1, 1j)[: X.shape[1]])  # complex numbers sort by both their parts, and quickly
    order = as_complex.argsort()
    in_order = as_complex[order]
    if np.count_nonzero(in_order[1:] == in_order[:-1]) == 0:
        return order
    return np.lexsort((C, y, *X.T[::-1]))  # some points coincide, so their labels and penalties must decide


def is_optimal(problem: Problem, estimate: Estimate, E: Floats, b: float) -> bool:
    """Return whether the KKT conditions hold and the duality gap is closed, whatever the solver believes."""
    alpha = estimate.alpha
    a = alpha * problem.y
    violation = problem.violation(alpha, E) + problem.K.rounding_error(a, estimate.w)
    if not (estimate.finished and violation <= MAX_VIOLATION):
        return False
    at_C = alpha == problem.C
    if (problem.C[at_C] < problem.given_C[at_C]).any():  # it stopped at a bound that the user did not set
        return False
    alpha_sum = float(alpha.sum())
    dual = problem.objective(alpha, E, estimate.w)
    penalty = -float(a[at_C] @ (E[at_C] + b))  # ΣCξ
    gap = alpha_sum - 2 * dual + penalty  # the primal is ½‖w‖² + ΣCξ, and ½‖w‖² = Σα − dual
    return abs(gap) <= MAX_GAP * abs(dual) and abs(float(a.sum())) <= TOLERANCE * alpha_sum


def no_hard_margin(
    X: Floats, labels: Floats | Ints, kernel: Kernel, separates: Callable[[Floats, Kernel], bool] | None
) -> Inseparable:
    """Return the true reason why no hard margin was found. `separates` tries the same points in other units."""
    if len(np.unique(X, axis=0)) < len(np.unique(np.column_stack([X, labels]), axis=0)):
        return Inseparable(_("No hard margin fits: two classes have a point at the same place; use a finite C."))
    if kernel.mercer and kernel.monomials is None:  # with infinitely many features, distinct points are separable
        return Inseparable(
            _(
                "The numbers ran out: this kernel can separate any distinct points, but here the margin is too "
                "thin to compute; raise γ, standardize the points, or use a finite C."
            )
        )
    if kernel.mercer and separates and separates(*_in_easy_units(X, kernel)):
        return Inseparable(
            _(
                "The numbers ran out: these classes can be separated, but in these units the margin is too "
                "thin to compute; standardize the points, or use a finite C."
            )
        )
    if len(np.unique(labels)) == 2:
        return Inseparable(
            _("No hard margin fits: these two classes cannot be separated; use a finite C or another kernel.")
        )
    return Inseparable(_("No hard margin fits: these classes cannot be separated; use a finite C or another kernel."))


def _in_easy_units(X: Floats, kernel: Kernel) -> tuple[Floats, Kernel]:
    """Return the points scaled to within ±1, and a polynomial kernel that can draw the same boundaries."""
    assert kernel.monomials is not None
    degree = kernel.monomials.degree
    movable = degree == 1 or kernel.coef0 > 0  # a homogeneous polynomial depends on where the origin is
    moved = X - np.median(X, axis=0) if movable else X
    extent = np.abs(moved).max(axis=0)
    return moved / np.where(extent > 0, extent, 1.0), Kernel(kernel.name, 1.0, degree, float(movable))
