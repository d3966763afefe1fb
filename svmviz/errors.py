"""The one exception that svmviz raises on purpose, and its one warning."""

import inspect
import warnings


class SvmVizError(ValueError):
    """A refusal. Its message is one line that names the cause and the next step."""


class SvmVizWarning(UserWarning):
    """The work was done, but perhaps not as its author meant it."""


def warn(message: str) -> None:
    """Issue an SvmVizWarning that points at the user's own line, however deep inside svmviz it arises."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "svmviz":
        frame = frame.f_back
        level += 1
    warnings.warn(message, SvmVizWarning, stacklevel=level)
