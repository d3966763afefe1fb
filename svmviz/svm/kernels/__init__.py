"""The kernels K(x, z), one file each.

    linear    x·z
    poly      (γ x·z + coef0)^degree
    rbf       exp(−γ‖x − z‖²)
    sigmoid   tanh(γ x·z + coef0)

A new kernel is one more file here, which registers its Family.
"""

from svmviz.registry import import_all
from svmviz.svm.kernels.gram import EPSILON, LARGEST_VALUE, MERCER_TOLERANCE, in_range, is_mercer, spectrum
from svmviz.svm.kernels.kernel import KERNELS, Family, Kernel

__all__ = [
    "EPSILON",
    "KERNELS",
    "LARGEST_VALUE",
    "MERCER_TOLERANCE",
    "Family",
    "Kernel",
    "in_range",
    "is_mercer",
    "spectrum",
]

import_all(__name__)
