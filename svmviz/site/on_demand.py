"""HiGHS, which the browser downloads only when a scene needs it.

Python cannot wait for a download. So it raises `NotDownloaded`, and the worker downloads HiGHS and asks again.
"""

from importlib import import_module
from typing import Any


class NotDownloaded(BaseException):
    """HiGHS is needed first. This is no `Exception`, so that no solver mistakes it for a failure of its own."""


def highs() -> Any:
    """Return the JavaScript object that the npm package `highs` gives once it has loaded."""
    loaded = import_module("svmviz_host").highs()
    if not loaded:
        raise NotDownloaded
    return loaded
