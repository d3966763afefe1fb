"""Each machine's decision function as an equation, with just enough digits to compute from by hand.

A linear machine, and a polynomial one of low degree, is written out in the coordinates. Any other is written as a
sum over its support vectors. With `standardize`, a linear machine is in the user's units and the others in z-scores.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.plan import kernel_of
from svmviz.numerals import significant
from svmviz.scene import Scaling, View
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel

_MAX_DEGREE = 3  # A polynomial of this degree has ten terms.
_DIGITS_TO_TRY = range(4, 17)
# Values of f are shown with two decimals. Rounding may move one by this much, or a large one by this share.
_ABSOLUTE_ERROR = 0.002
_RELATIVE_ERROR = 1e-6
# A probe that lies exactly on a boundary may change class however many digits there are, so we stop trying here.
_DECISIVE_DIGITS = 7


class Power(NamedTuple):
    """The term weight × x₁^i × x₂^j."""

    weight: float
    i: int
    j: int


class KernelTerm(NamedTuple):
    """The term weight × K(point, x)."""

    weight: float
    point: tuple[float, float]


@dataclass(frozen=True)
class Equation:
    """One machine's f(x): the sum of its powers, its kernel terms and its bias."""

    machine: Machine
    powers: list[Power]
    kernel_terms: list[KernelTerm]
    bias: float


@dataclass(frozen=True)
class Equations:
    """The equations of all a model's machines, with the definitions that they need."""

    by_machine: list[Equation]
    kernel: Kernel | None  # if the equations use it
    scaling: Scaling | None  # if they are in z-scores

    def __call__(self, Q: Floats) -> Floats:
        """Return what a reader would work out at the points Q (q, 2), as an array (q, machines)."""
        Z = self.scaling(Q) if self.scaling else Q
        return np.column_stack([self._values(equation, Z) for equation in self.by_machine])

    def _values(self, equation: Equation, Z: Floats) -> Floats:
        """Return the equation's value at each of the points Z, shape (n, 2), in the machines' own coordinates."""
        values = np.full(len(Z), float(equation.bias))
        for weight, i, j in equation.powers:
            values += weight * Z[:, 0] ** i * Z[:, 1] ** j
        if self.kernel and equation.kernel_terms:
            weights, points = zip(*equation.kernel_terms, strict=True)
            values += self.kernel(Z, np.array(points)) @ weights
        return values


def equations_of(model: Model, probes: Floats) -> Equations:
    """Return the model's equations, with the fewest digits that still give its values and its classes.

    The values are checked at the probes and at the outermost training points. The classes are checked at the probes.
    """
    exact = _exact(model)
    points = model.scene.points
    checked_points = np.vstack([probes, points[points.argmin(axis=0)], points[points.argmax(axis=0)]])
    true_values = model.decision_function(checked_points)
    true_classes = model.rule.decide(true_values[: len(probes)])

    for digits in _DIGITS_TO_TRY:
        rounded = _rounded(exact, digits)
        with np.errstate(over="ignore", invalid="ignore"):
            values = rounded(checked_points)
        if not np.allclose(values, true_values, rtol=_RELATIVE_ERROR, atol=_ABSOLUTE_ERROR):
            continue
        if digits >= _DECISIVE_DIGITS or np.array_equal(model.rule.decide(values[: len(probes)]), true_classes):
            break
    return rounded


def _exact(model: Model) -> Equations:
    """Return the machines' equations, not rounded: lines, polynomials of low degree, or else sums of kernel values."""
    settings = model.scene.settings
    kernel = kernel_of(settings)
    if kernel.linear:
        return Equations([_line(machine, model) for machine in model.machines], kernel=None, scaling=None)
    scaling = model.scaling if settings.standardize else None
    if kernel.monomials and kernel.degree <= _MAX_DEGREE:
        return Equations([_polynomial(machine, model) for machine in model.machines], kernel=None, scaling=scaling)
    return Equations([_kernel_sum(machine) for machine in model.machines], kernel=kernel, scaling=scaling)


def _line(machine: Machine, model: Model) -> Equation:
    """Return w·x + b in the user's units."""
    w = machine.w
    assert w is not None
    powers = [Power(w[0], 1, j=0), Power(w[1], 0, j=1)]
    return _without_noise(machine, powers, machine.b, model.scene.points)


def _polynomial(machine: Machine, model: Model) -> Equation:
    """Return f with its kernel multiplied out, highest powers first."""
    monomials = machine.f.kernel.monomials
    assert monomials and machine.f.expansion is not None
    weights = machine.f.expansion * monomials.sizes * monomials.root_gamma ** (monomials.i + monomials.j)

    powers = []
    bias = machine.bias
    for weight, i, j in zip(weights.tolist(), monomials.i.tolist(), monomials.j.tolist(), strict=True):
        if i + j == 0:
            bias += weight
        else:
            powers.append(Power(weight, i, j))
    powers.sort(key=lambda power: (-power.i - power.j, power.j))
    return _without_noise(machine, powers, bias, model.scaling(model.scene.points))


def _kernel_sum(machine: Machine) -> Equation:
    """Return f as a sum over its support vectors, positive weights first."""
    pairs = zip(machine.f.weights.tolist(), machine.f.points.tolist(), strict=True)
    kernel_terms = [KernelTerm(weight, (x, y)) for weight, (x, y) in pairs if weight]
    kernel_terms.sort(key=lambda term: term.weight < 0)
    return Equation(machine, powers=[], kernel_terms=kernel_terms, bias=_clean_bias(machine.bias))


def _without_noise(machine: Machine, powers: list[Power], bias: float, points: Floats) -> Equation:
    """Leave out the terms that are only rounding error at these points, so that a textbook case reads as it should."""
    largest_x, largest_y = np.abs(points).max(axis=0)
    kept = [power for power in powers if abs(power.weight) * largest_x**power.i * largest_y**power.j > TOLERANCE]
    return Equation(machine, powers=kept, kernel_terms=[], bias=_clean_bias(bias))


def _clean_bias(bias: float) -> float:
    return bias if abs(bias) > TOLERANCE else 0.0


def _rounded(exact: Equations, digits: int) -> Equations:
    """Return the equations with every number rounded to so many significant digits."""

    def round_one(value: float) -> float:
        return significant(value, digits)

    def round_pair(values: tuple[float, ...]) -> tuple[float, float]:
        return round_one(values[0]), round_one(values[1])

    equations = [
        Equation(
            equation.machine,
            powers=[power._replace(weight=round_one(power.weight)) for power in equation.powers],
            kernel_terms=[KernelTerm(round_one(weight), round_pair(point)) for weight, point in equation.kernel_terms],
            bias=round_one(equation.bias),
        )
        for equation in exact.by_machine
    ]
    kernel = exact.kernel
    if kernel:
        kernel = replace(kernel, gamma=round_one(kernel.gamma), coef0=round_one(kernel.coef0))
    scaling = exact.scaling
    if scaling:
        scaling = Scaling(round_pair(scaling.centre), round_pair(scaling.spread))
    return Equations(equations, kernel, scaling)


def place_digits(view: View) -> tuple[int, int]:
    """Return the decimals of x, and of y, that tell neighbouring pixels of this view apart."""

    def decimals(length: float) -> int:
        nearest_power_of_ten = math.floor(math.log10(length) + 0.5)
        return 3 - nearest_power_of_ten

    return decimals(view.width), decimals(view.height)
