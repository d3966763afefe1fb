"""Every step of a textbook solver, kept so that it can be played back."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.binary import _smo
from svmviz.svm.function import Function
from svmviz.svm.kernels import Kernel

MAX_POINTS = 300
MAX_STEPS = 2000


@dataclass(frozen=True, eq=False)
class Step:
    alpha: Floats
    bias: float
    working: Ints
    objective: float
    violation: float


@dataclass(frozen=True, eq=False)
class Trace:
    X: Floats
    y: Floats
    kernel: Kernel
    steps: tuple[Step, ...]
    converged: bool

    def function(self, i: int) -> Function:
        step = self.steps[i]
        support = step.alpha > 0
        return Function(self.kernel, self.X[support], (step.alpha * self.y)[support], step.bias)


def trace(X: Floats, y: Floats, C: Floats, kernel: Kernel, solver: str) -> Trace:
    K = kernel(X, X)
    steps = [Step(np.zeros(len(y)), 0.0, np.zeros(0, int), 0.0, 2.0)]
    for a, b, pair, v in _smo(K, np.array(y, float), C, MAX_STEPS):
        steps.append(
            Step(abs(a), float(b), np.array(pair, int), float(abs(a).sum() - a @ K @ a / 2), float(v))
        )
    return Trace(X, y, kernel, tuple(steps), steps[-1].violation < 1e-6)
