"""The old place of numerics/gram.py, until its importers have moved."""

from svmviz.svm.numerics.gram import MAX_STORED

__all__ = ["MAX_STORED"]
