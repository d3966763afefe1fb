"""Strategies that combine two-class machines into one classifier for K classes.

A new strategy is one more file here, with a subclass of Rule under `@STRATEGIES.register`.
"""

from svmviz.multiclass.rule import STRATEGIES
from svmviz.registry import import_all

__all__ = ["STRATEGIES"]

import_all(__name__)
