"""Refusals of a table, and cautions about it. Each kind of refusal can be overcome by one of the reader's options."""

from collections.abc import Sequence

from svmviz.errors import SvmVizError

_MOST_LISTED = 8


class TableError(SvmVizError):
    """Another choice of `x`, `y` and `label` from `columns` may help, where there are any."""

    columns: tuple[str, ...] = ()
    chosen: tuple[str, ...] = ()  # the x, y and class columns that were tried, if it came that far


class TooManyPoints(TableError):
    """`sample` will help."""


class AmbiguousNumber(TableError):
    """`decimal` will help."""


class BadRows(TableError):
    """`skip_bad_rows` will help."""


class Caution(str):
    """A note that says what was left out or may have been misread. In Python it is a warning."""


class DoubtfulNumber(Caution):
    """`decimal` will settle it."""


class DoubtfulText(Caution):
    """`encoding` will settle it."""


def listed(items: Sequence[object]) -> str:
    """Line numbers or names for a message, which must stay short."""
    return ", ".join(map(str, items[:_MOST_LISTED])) + (", …" if len(items) > _MOST_LISTED else "")
