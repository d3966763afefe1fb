"""The polynomial kernel, (γ x·z + coef0)^degree. The textbook's (x·z + 1)^q has γ = 1 and coef0 = 1."""

from svmviz.i18n import N_
from svmviz.registry import Setting
from svmviz.svm.kernels.kernel import COEF0, GAMMA, KERNELS, Family, affine
from svmviz.svm.polynomial import Monomials, power

DEGREE = Setting(
    "degree", N_("Degree"), N_("The polynomial kernel's degree."), "whole", 3, range=(1, 10), symbol=N_("degree")
)

KERNELS.register(
    Family(
        "poly",
        N_("Polynomial"),
        formula="({gamma}{a}{dot}{b}{coef0}){power}",
        gram=lambda kernel, X, Z: power(affine(kernel, X, Z), kernel.degree),
        mercer=lambda kernel: kernel.coef0 >= 0,
        settings=(GAMMA, DEGREE, COEF0),
        usual={"coef0": 1.0},
        monomials=lambda kernel: Monomials.of(kernel.gamma, kernel.degree, kernel.coef0),
        in_sklearn=True,
        rank=2,
    )
)
