"""The Gaussian or RBF kernel, exp(−γ‖x − z‖²): a bump of width σ around each point, with γ = 1/(2σ²)."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import N_
from svmviz.svm.kernels.kernel import GAMMA, KERNELS, Family, Kernel
from svmviz.svm.numerics import distances

# exp(−300) is nothing beside any other term, and the product of two such values is still a normal
# double. Subnormal ones are a hundred times slower to multiply.
SMALLEST_EXPONENT = -300.0


def _gram(kernel: Kernel, X: Floats, Z: Floats) -> Floats:
    exponent = distances.squared(X, Z)
    exponent *= -kernel.gamma
    np.maximum(exponent, SMALLEST_EXPONENT, out=exponent)
    return np.exp(exponent, out=exponent)


KERNELS.register(
    Family(
        "rbf",
        N_("RBF"),
        formula="{exp}({minus}{gamma}{bar}{a} {minus} {b}{bar}{square})",
        gram=_gram,
        mercer=lambda kernel: True,
        settings=(GAMMA,),
        length=lambda kernel: (2 * kernel.gamma) ** -0.5,
        separable=True,
        stationary=True,
        in_sklearn=True,
        rank=3,
    )
)
