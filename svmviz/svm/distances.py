"""The old place of numerics/distances.py, until its importers have moved."""

from svmviz.svm.numerics.distances import squared

__all__ = ["squared"]
