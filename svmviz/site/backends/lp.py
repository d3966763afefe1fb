"""The joint linear programme, solved by HiGHS's JavaScript build. highs.js is the other half.

That build is large, and few scenes need it. So it is downloaded only once `solve` has raised HighsNeeded.
"""

import json
from collections.abc import Callable

import numpy as np

from svmviz.arrays import Floats
from svmviz.progress import Interruption
from svmviz.svm.numerics.joint_form import HIGHS_OPTIONS, LinearForm

# It takes a programme as JSON, and a function that says whether to stop. It returns the answer as JSON.
Solver = Callable[[str, Callable[[], bool]], str]

_solver: Solver | None = None


class HighsNeeded(BaseException):
    """Load HiGHS, call `use_highs`, and start the work again. This is no fault, so no `except Exception` catches it."""


def use_highs(solver: Solver) -> None:
    """Take the function that `solverOver` in highs.js has made."""
    global _solver
    _solver = solver


def solve(form: LinearForm) -> tuple[Floats, Floats] | None:
    """Return the optimal x and the multiplier of each constraint, or None if no optimum was found."""
    if _solver is None:
        raise HighsNeeded
    arrays = {name: np.asarray(values).tolist() for name, values in form._asdict().items()}
    with Interruption() as interruption:
        answer = json.loads(_solver(json.dumps(arrays | {"options": HIGHS_OPTIONS}), interruption.wanted))
    if answer is None:
        return None
    return np.array(answer["x"], float), np.array(answer["multipliers"], float)
