"""The feature map of the linear and polynomial kernels, written out.

In the plane, with (u, v) = √γ·x, the multinomial theorem gives

    (γ x·z + coef0)^d = Σ sₖ φₖ(x) φₖ(z),    φₖ(x) = √|cₖ| uⁱ vʲ,    cₖ = d!/(i! j! l!) coef0ˡ,

over all i + j + l = d, where sₖ is the sign of cₖ; and likewise with more coordinates. So a machine is one short
vector w, however many support vectors it has. Mercer's condition holds when every sₖ is +1.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod, sqrt

import numpy as np

from svmviz.arrays import Floats, Ints, frozen


@dataclass(frozen=True, eq=False)
class Monomials:
    """The feature map φ of one polynomial kernel. It has r monomials."""

    gamma: float
    degree: int
    coef0: float
    factors: Ints  # (r, degree) the coordinates that each is the product of, from 1; 0 stands for coef0
    sizes: Floats  # (r,) √|c|
    signs: Floats  # (r,) s

    @staticmethod
    @lru_cache(maxsize=64)
    def of(gamma: float, degree: int, coef0: float, coordinates: int = 2) -> "Monomials":
        """Return the map of (γ x·z + coef0)^degree, for points with this many coordinates."""
        d = int(degree)
        # Multiplying out the power picks one term from each of its d brackets: coef0, or one coordinate's product.
        choices = list(combinations_with_replacement(range(0 if coef0 else 1, coordinates + 1), d))
        ways = [factorial(d) / prod(map(factorial, Counter(choice).values())) for choice in choices]
        factors = np.array(choices)
        with np.errstate(over="ignore"):
            c = ways * np.float64(coef0) ** (factors == 0).sum(1)
        factors = factors[c != 0]
        c = c[c != 0]
        return Monomials(gamma, d, coef0, frozen(factors), frozen(np.sqrt(abs(c))), frozen(np.sign(c)))

    def over(self, coordinates: int) -> "Monomials":
        """Return the same kernel's map for points with this many coordinates."""
        return Monomials.of(self.gamma, self.degree, self.coef0, coordinates)

    def count(self, coordinates: int) -> int:
        """Return how many monomials that map would have."""
        return comb(coordinates + self.degree - (self.coef0 == 0), self.degree)

    @property
    def root_gamma(self) -> float:
        return sqrt(self.gamma)

    @cached_property
    def i(self) -> Ints:
        """The power of the first coordinate in each monomial, shape (r,)."""
        return frozen((self.factors == 1).sum(1))

    @cached_property
    def j(self) -> Ints:
        """The power of the second coordinate in each monomial, shape (r,)."""
        return frozen((self.factors == 2).sum(1))

    def __call__(self, X: Floats) -> Floats:
        """Return φ(x) for each row of X: an (n, r) array."""
        columns = np.ones((X.shape[1] + 1, len(X)))
        np.multiply(X.T, self.root_gamma, out=columns[1:])
        phi = columns[self.factors[:, 0]]
        for factor in self.factors.T[1:]:
            phi *= columns[factor]
        phi *= self.sizes[:, None]
        return phi.T

    def on_grid(self, w: Floats, xs: Floats, ys: Floats) -> Floats:
        """Return w·φ(x) at every (xs[a], ys[b]) of the plane: a (len(ys), len(xs)) array."""
        table = np.zeros((self.degree + 1, self.degree + 1))
        table[self.j, self.i] = w * self.sizes
        x_powers = np.vander(self.root_gamma * xs, self.degree + 1, increasing=True)
        y_powers = np.vander(self.root_gamma * ys, self.degree + 1, increasing=True)
        return y_powers @ (table @ x_powers.T)


def power(values: Floats, degree: int) -> Floats:
    """Return values ** degree by multiplying, which for negative values is many times quicker than NumPy's own way."""
    result = values.copy()
    for _ in range(int(degree) - 1):
        result *= values
    return result
