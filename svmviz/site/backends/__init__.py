"""What stands in, in a browser, for the compiled libraries that have no build for it.

    linalg.py                  for SciPy's LAPACK routines, in NumPy
    qp.py                      for Clarabel: an interior-point method
    lp.py                      for HiGHS's Python package: its JavaScript build
    geometry.py, geometry.js   for Shapely: GEOS's JavaScript build
    formulas.py                for Matplotlib's mathtext: a small typesetter, which ../browser.py puts in its place

Each can be deleted when its library has a build for Pyodide.
"""

import sys
from importlib import import_module

from svmviz.site.backends import linalg, lp, qp
from svmviz.svm import backend


def install() -> None:
    """Put these modules in the place of the libraries. Call it once, before `svmviz.picture` is imported."""
    vars(backend).update(linalg=linalg, qp=qp, lp=lp)
    sys.modules["svmviz.picture.geometry"] = import_module("svmviz.site.backends.geometry")
