"""Refusals of a table. Each kind can be overcome by one of the reader's options."""

from collections.abc import Sequence

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene.limits import MAX_POINTS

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


def too_many_points() -> TooManyPoints:
    return TooManyPoints(
        _("This table has more than the limit of {most:,} points. Take a stratified sample of it.").format(
            most=MAX_POINTS
        )
    )


def listed(items: Sequence[object]) -> str:
    """Line numbers or names for a message, which must stay short."""
    return ", ".join(map(str, items[:_MOST_LISTED])) + (", …" if len(items) > _MOST_LISTED else "")
