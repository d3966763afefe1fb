"""Strategies that combine two-class machines into one classifier for K classes.

To learn how they work, read these in order:

    1. rule.py          what a strategy is: its splits of the classes, and its decision rule
    2. one_vs_rest.py   the simplest strategy; then one_vs_one.py, and the others as you like
    3. plan.py          which points each machine is trained on
    4. training.py      one machine is trained for each split
    5. ensemble.py      the trained machines and their rule, which together predict; model.py adds the scene

You may skip drawing.py and reuse.py, which only serve the picture and speed.

A new strategy is one more file here, with a subclass of Rule under `@STRATEGIES.register`.
"""

from svmviz.multiclass.rule import STRATEGIES
from svmviz.registry import import_all

__all__ = ["STRATEGIES"]

import_all(__name__)
