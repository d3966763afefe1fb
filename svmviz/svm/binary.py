"""Train one machine."""

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm.function import Function
from svmviz.svm.kernels import Kernel, in_range
from svmviz.svm.solution import Role, Solution

__all__ = ["Inseparable", "Role", "Solution", "train"]


class Inseparable(SvmVizError):
    """A hard margin was asked of points that no boundary of this kernel separates."""


def _smo(K, y, C, limit):
    a = np.zeros(len(y))
    lo = np.where(y > 0, 0, -C)
    hi = np.where(y > 0, C, 0)
    g = y.copy()
    d = K.diagonal()
    for step in range(limit):
        up = np.where(a < hi, g, -np.inf)
        i = up.argmax()
        down = np.where(a > lo, g, np.inf)
        if up[i] - down.min() < 1e-10:
            break
        eta = np.maximum(d[i] + d - 2 * K[i], 1e-12)
        j = (np.maximum(g[i] - down, 0) ** 2 / eta).argmax()
        t = min((g[i] - g[j]) / eta[j], hi[i] - a[i], a[j] - lo[j])
        a[i] = hi[i] if t == hi[i] - a[i] else a[i] + t
        a[j] = lo[j] if t == a[j] - lo[j] else a[j] - t
        g -= t * (K[i] - K[j])
        yield a, (up[i] + down.min()) / 2, (i, j), up[i] - down.min()
    yield a, (up[i] + down.min()) / 2, (), up[i] - down.min()


def train(
    X: Floats, y: Floats, C: Floats, kernel: Kernel, solver: str = "auto", start: Floats | None = None
) -> Solution:
    X, y = np.array(X, float), np.array(y, float)
    C = np.array(np.broadcast_to(C, y.shape), float)
    order = np.lexsort((C, y, X[:, 1], X[:, 0]))
    K = in_range(kernel(X[order], X[order]))
    for steps, (a, b, pair, violation) in enumerate(_smo(K, y[order], C[order], 20000)):
        pass
    if violation > 1e-3 and np.isinf(C).all():
        raise Inseparable(_("These two classes cannot be separated; use a finite C or another kernel."))
    f = Function(kernel, X[order][a != 0], a[a != 0], float(b))
    alpha = np.empty(len(y))
    alpha[order] = abs(a)
    objective = float(abs(a).sum() - a @ K @ a / 2)
    return Solution(
        frozen(X),
        frozen(y),
        frozen(C),
        f,
        frozen(alpha),
        frozen(f(X)),
        objective,
        objective,
        bool(violation < 1e-6),
        steps,
    )
