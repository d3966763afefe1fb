"""The sigmoid kernel, tanh(γ x·z + coef0). It may break Mercer's condition."""

import numpy as np

from svmviz.i18n import N_
from svmviz.svm.kernels.kernel import COEF0, GAMMA, KERNELS, Family, affine

KERNELS.register(
    Family(
        "sigmoid",
        N_("Sigmoid"),
        formula="{tanh}({gamma}{a}{dot}{b}{coef0})",
        gram=lambda kernel, X, Z: np.tanh(affine(kernel, X, Z)),
        mercer=lambda kernel: False,
        settings=(GAMMA, COEF0),
        usual={"coef0": 0.0},
        in_sklearn=True,
        rank=4,
    )
)
