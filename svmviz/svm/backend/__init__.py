"""The libraries that the solvers call. Nothing else in `svm` imports SciPy, Clarabel or HiGHS.

    backend.linalg   scipy_linalg.py   a few routines of linear algebra
    backend.qp       clarabel_qp.py    a solver for the joint quadratic programmes
    backend.lp       highs_lp.py       a solver for the joint linear programme

Each module is imported when it is first used. A browser has none of these libraries, so the static site assigns its
own modules to the three names instead: see svmviz/site/backends.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmviz.svm.backend import clarabel_qp as qp
    from svmviz.svm.backend import highs_lp as lp
    from svmviz.svm.backend import scipy_linalg as linalg

__all__ = ["linalg", "load", "lp", "qp"]

_MODULES = {"linalg": "scipy_linalg", "qp": "clarabel_qp", "lp": "highs_lp"}


def __getattr__(name: str) -> ModuleType:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{_MODULES[name]}")
    globals()[name] = module
    return module


def load() -> None:
    """Import SciPy's linear algebra now. A limit on BLAS's threads reaches only the libraries that are loaded."""
    import_module(f"{__name__}.{_MODULES['linalg']}")
