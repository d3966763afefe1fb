"""The linear kernel, x·z: the boundary is a straight line."""

from svmviz.i18n import N_
from svmviz.svm.kernels.kernel import KERNELS, Family
from svmviz.svm.polynomial import Monomials

KERNELS.register(
    Family(
        "linear",
        N_("Linear"),
        formula="{a}{dot}{b}",
        gram=lambda kernel, X, Z: X @ Z.T,
        mercer=lambda kernel: True,
        monomials=lambda kernel: Monomials.of(1.0, 1, 0.0),
        linear=True,
        in_sklearn=True,
        rank=1,
    )
)
