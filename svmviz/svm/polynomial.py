"""The feature map of the linear and polynomial kernels, written out.

With (u, v) = √γ·x, the multinomial theorem gives

    (γ x·z + coef0)^d = Σ sₖ φₖ(x) φₖ(z),    φₖ(x) = √|cₖ| uⁱ vʲ,    cₖ = d!/(i! j! l!) coef0ˡ,

over all i + j + l = d, where sₖ is the sign of cₖ. So a machine is one short vector w, however many
support vectors it has. Mercer's condition holds when every sₖ is +1.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import comb, sqrt

import numpy as np

from svmviz.arrays import Floats, Ints, frozen


@dataclass(frozen=True, eq=False)
class Monomials:
    root_gamma: float
    degree: int
    i: Ints  # (r,) powers of the first coordinate
    j: Ints  # (r,) powers of the second
    sizes: Floats  # (r,) √|c|
    signs: Floats  # (r,) s

    @staticmethod
    @lru_cache(maxsize=64)
    def of(gamma: float, degree: int, coef0: float) -> "Monomials":
        d = int(degree)
        i, j = np.array([(total - j, j) for total in range(d + 1) for j in range(total + 1)]).T
        ways = np.array([comb(d, a) * comb(d - a, b) for a, b in zip(i, j, strict=True)], float)
        with np.errstate(over="ignore"):
            c = ways * np.float64(coef0) ** (d - i - j)
        i, j, c = i[c != 0], j[c != 0], c[c != 0]
        return Monomials(sqrt(gamma), d, frozen(i), frozen(j), frozen(np.sqrt(abs(c))), frozen(np.sign(c)))

    def __call__(self, X: Floats) -> Floats:
        """φ(x) for each row of X (n, 2): an (n, r) array."""
        return (self._powers(X[:, 0])[self.i] * self._powers(X[:, 1])[self.j]).T * self.sizes

    def on_grid(self, w: Floats, xs: Floats, ys: Floats) -> Floats:
        """w·φ(x) at every (xs[a], ys[b]): a (len(ys), len(xs)) array."""
        table = np.zeros((self.degree + 1, self.degree + 1))
        table[self.j, self.i] = w * self.sizes
        return self._powers(ys).T @ (table @ self._powers(xs))

    def _powers(self, values: Floats) -> Floats:
        """(degree + 1, n): the powers 0, 1, 2, … of √γ times each value."""
        powers = np.ones((self.degree + 1, len(values)))
        scaled = self.root_gamma * values
        for power in range(self.degree):
            np.multiply(powers[power], scaled, out=powers[power + 1])
        return powers
