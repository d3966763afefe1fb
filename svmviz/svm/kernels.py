"""The kernels K(x, z), and Mercer's condition on their Gram matrices.

    linear    x·z
    poly      (γ x·z + coef0)^degree
    rbf       exp(−γ‖x − z‖²)
    sigmoid   tanh(γ x·z + coef0)

A new kernel is one row of FAMILIES.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from svmviz.arrays import Floats, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm.polynomial import Monomials

EPSILON = float(np.finfo(float).eps)

# Rounding alone makes eigenvalues of about −1e-16 times the largest. Far below that, the sign is real.
MERCER_TOLERANCE = 1e-10

# exp(−300) is nothing beside any other term, and the product of two such values is still a normal
# double. Subnormal ones are a hundred times slower to multiply.
SMALLEST_EXPONENT = -300.0

# Kernel values are multiplied by each other and by α, and the products must stay below 1e308.
LARGEST_VALUE = 1e150


@dataclass(frozen=True)
class Kernel:
    name: str
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __post_init__(self) -> None:
        if self.name not in FAMILIES:
            message = _("There is no kernel called {name}; choose one of {names}.")
            raise SvmVizError(message.format(name=self.name, names=", ".join(FAMILIES)))

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """K(xᵢ, zⱼ) for X (n, 2) and Z (m, 2), as a new (n, m) array."""
        with np.errstate(over="ignore", invalid="ignore"):
            return FAMILIES[self.name].gram(self, np.asarray(X, float), np.asarray(Z, float))

    @property
    def mercer(self) -> bool:
        """Whether every Gram matrix of this kernel is sure to have no negative eigenvalue."""
        return FAMILIES[self.name].mercer(self)

    @property
    def monomials(self) -> Monomials | None:
        """The finite feature map of a kernel that has one."""
        return FAMILIES[self.name].monomials(self)

    @property
    def separable(self) -> bool:
        """Whether K is a product of one factor for each axis, each between 0 and 1."""
        return FAMILIES[self.name].separable


def _rbf(kernel: Kernel, X: Floats, Z: Floats) -> Floats:
    # Differences, not ‖x‖² − 2x·z + ‖z‖², which loses its digits far from the origin.
    exponent = cdist(X, Z, "sqeuclidean")
    exponent *= -kernel.gamma
    np.maximum(exponent, SMALLEST_EXPONENT, out=exponent)
    return np.exp(exponent, out=exponent)


def _affine(kernel: Kernel, X: Floats, Z: Floats) -> Floats:
    products = X @ (kernel.gamma * Z.T)
    products += kernel.coef0
    return products


class Family(NamedTuple):
    gram: Callable[[Kernel, Floats, Floats], Floats]
    mercer: Callable[[Kernel], bool]
    monomials: Callable[[Kernel], Monomials | None] = lambda k: None
    separable: bool = False


FAMILIES = {
    "linear": Family(lambda k, X, Z: X @ Z.T, lambda k: True, lambda k: Monomials.of(1.0, 1, 0.0)),
    "poly": Family(
        lambda k, X, Z: _affine(k, X, Z) ** k.degree,
        lambda k: k.coef0 >= 0,
        lambda k: Monomials.of(k.gamma, k.degree, k.coef0),
    ),
    "rbf": Family(_rbf, lambda k: True, separable=True),
    "sigmoid": Family(lambda k, X, Z: np.tanh(_affine(k, X, Z)), lambda k: False),
}


def in_range(values: Floats, limit: float = LARGEST_VALUE) -> Floats:
    """The same values, unless they have overflowed or are about to."""
    if not np.abs(values).max(initial=0.0) <= limit:
        raise SvmVizError(
            _("The kernel's values are too large to work with; standardize the points, or lower γ or the degree.")
        )
    return values


class Spectrum(NamedTuple):
    eigenvalues: Floats  # (n,), largest first
    mercer: bool  # none is negative, beyond rounding


def spectrum(gram: Floats) -> Spectrum:
    """The eigenvalues of a Gram matrix (n, n), and whether they meet Mercer's condition."""
    eigenvalues = np.linalg.eigvalsh(in_range(gram))[::-1].astype(float)
    floor = -MERCER_TOLERANCE * np.abs(eigenvalues).max(initial=0.0)
    return Spectrum(frozen(eigenvalues), bool((eigenvalues >= floor).all()))


def is_mercer(kernel: Kernel, X: Floats) -> bool:
    """Whether the Gram matrix of the points X (n, 2) meets Mercer's condition.

    A negative eigenvalue among some of the points is one among all, and usually shows in a small
    sample. Beyond a few hundred points, a sample spread over them stands for the rest.
    """
    if kernel.mercer:
        return True
    X = X[np.lexsort(X.T)]
    samples = (X[:: -(-len(X) // size)] for size in (24, 600))
    return all(spectrum(kernel(sample, sample)).mercer for sample in samples)
