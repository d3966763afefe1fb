"""Each machine's function as an equation with its numbers filled in, in just enough digits to compute from.

A linear machine, and a polynomial one of low degree, is written out in the coordinates. Any other is a sum over
its support vectors. With `standardize`, a linear one is in the user's units and the others are in z-scores.
"""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import kernel_of
from svmviz.numerals import significant
from svmviz.scene import Scaling, View
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel

_HIGHEST_DEGREE = 3  # ten terms
# Values are shown to two decimals, so rounded numbers may move them by this much, or by this share of a large one.
_CLOSE, _CLOSE_SHARE = 0.002, 1e-6
# A place that lies exactly on a boundary stays in doubt however many digits are given.
_DECISIVE_DIGITS = 7


class Power(NamedTuple):
    """weight × x₁^i × x₂^j"""

    weight: float
    i: int
    j: int


class Unit(NamedTuple):
    """weight × K(point, x)"""

    weight: float
    point: tuple[float, float]


@dataclass(frozen=True)
class Equation:
    machine: Machine
    powers: list[Power]
    units: list[Unit]
    bias: float


@dataclass(frozen=True)
class Equations:
    each: list[Equation]
    kernel: Kernel | None  # if the equations use it
    scaling: Scaling | None  # if they are in z-scores

    def __call__(self, Q: Floats) -> Floats:
        """What a reader works out for the places Q (q, 2): a (q, machines) array."""
        Z = self.scaling(Q) if self.scaling else Q
        values = np.zeros((len(Q), len(self.each)))
        for column, equation in zip(values.T, self.each, strict=True):
            column += equation.bias + sum(weight * Z[:, 0] ** i * Z[:, 1] ** j for weight, i, j in equation.powers)
            if self.kernel and equation.units:
                weights, points = zip(*equation.units, strict=True)
                column += self.kernel(Z, np.array(points)) @ weights
        return values


def equations_of(model: Model, probes: Floats) -> Equations:
    """Rounded so far that they still give the model's values and classes at the probes and around the points."""
    exact, points = _exact(model), model.scene.points
    places = np.vstack([probes, points[points.argmin(axis=0)], points[points.argmax(axis=0)]])
    truth = model.decision_function(places)
    answers = model.rule.decide(truth[: len(probes)])
    for digits in range(4, 17):
        rounded = _rounded(exact, digits)
        with np.errstate(over="ignore", invalid="ignore"):
            values = rounded(places)
        if np.allclose(values, truth, _CLOSE_SHARE, _CLOSE) and (
            digits >= _DECISIVE_DIGITS or np.array_equal(model.rule.decide(values[: len(probes)]), answers)
        ):
            break
    return rounded


def _exact(model: Model) -> Equations:
    settings, kernel = model.scene.settings, kernel_of(model.scene.settings)
    if kernel.linear:
        return Equations([_line(machine, model) for machine in model.machines], None, None)
    scaling = model.scaling if settings.standardize else None
    if kernel.monomials and kernel.degree <= _HIGHEST_DEGREE:
        return Equations([_polynomial(machine, model) for machine in model.machines], None, scaling)
    return Equations([_kernel_sum(machine) for machine in model.machines], kernel, scaling)


def _line(machine: Machine, model: Model) -> Equation:
    w = np.divide(machine.f.w, model.scaling.spread)  # type: ignore[arg-type]
    powers = [Power(w[0], 1, 0), Power(w[1], 0, 1)]
    return _without_noise(machine, powers, machine.bias - float(w @ model.scaling.centre), model.scene.points)


def _polynomial(machine: Machine, model: Model) -> Equation:
    monomials = machine.f.kernel.monomials
    assert monomials and machine.f.expansion is not None
    weights = machine.f.expansion * monomials.sizes * monomials.root_gamma ** (monomials.i + monomials.j)
    terms = map(Power, weights.tolist(), monomials.i.tolist(), monomials.j.tolist())
    powers = sorted(terms, key=lambda power: (-power.i - power.j, power.j))
    constant = powers.pop().weight if powers[-1].i + powers[-1].j == 0 else 0.0
    return _without_noise(machine, powers, machine.bias + constant, model.scaling(model.scene.points))


def _without_noise(machine: Machine, powers: list[Power], bias: float, points: Floats) -> Equation:
    """Terms that are only the solver's rounding are left out, so that textbook cases read as in the textbook."""
    across, up = np.abs(points).max(axis=0)
    kept = [power for power in powers if abs(power.weight) * across**power.i * up**power.j > TOLERANCE]
    return Equation(machine, kept, [], bias * (abs(bias) > TOLERANCE))


def _kernel_sum(machine: Machine) -> Equation:
    pairs = zip(machine.f.weights.tolist(), machine.f.points.tolist(), strict=True)
    units = sorted((Unit(weight, (x, y)) for weight, (x, y) in pairs if weight), key=lambda unit: unit.weight < 0)
    return Equation(machine, [], units, machine.bias * (abs(machine.bias) > TOLERANCE))


def _rounded(exact: Equations, digits: int) -> Equations:
    cut = partial(significant, digits=digits)

    def pair(values: tuple[float, ...]) -> tuple[float, float]:
        return cut(values[0]), cut(values[1])

    each = [
        Equation(
            equation.machine,
            [power._replace(weight=cut(power.weight)) for power in equation.powers],
            [Unit(cut(weight), pair(point)) for weight, point in equation.units],
            cut(equation.bias),
        )
        for equation in exact.each
    ]
    kernel = exact.kernel and replace(exact.kernel, gamma=cut(exact.kernel.gamma), coef0=cut(exact.kernel.coef0))
    return Equations(each, kernel, exact.scaling and Scaling(pair(exact.scaling.centre), pair(exact.scaling.spread)))


def place_digits(view: View) -> tuple[int, int]:
    """The decimals of x and y that tell neighbouring pixels apart."""
    return 3 - math.floor(math.log10(view.width) + 0.5), 3 - math.floor(math.log10(view.height) + 0.5)
