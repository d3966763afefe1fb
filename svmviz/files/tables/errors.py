"""Refusals of a table, and cautions about it. The class of each says which option of `load` would help."""

from collections.abc import Sequence

from svmviz.errors import SvmVizError

_MOST_LISTED = 8


class TableError(SvmVizError):
    """The table cannot be read as points. If it has `columns`, another choice of them may help."""

    columns: tuple[str, ...] = ()
    chosen: tuple[str, ...] = ()  # the x, y and class columns that were tried, if any were


class TooManyPoints(TableError):
    """The table has more rows than a scene can hold. The option `sample` helps."""


class AmbiguousNumber(TableError):
    """A number such as 1,234 can be read in two ways. The option `decimal` helps."""


class BadRows(TableError):
    """Some rows cannot be read. The option `skip_bad_rows` helps."""


class Caution(str):
    """A note that says what was left out or may have been misread. In Python it becomes a warning."""


class DoubtfulNumber(Caution):
    """The decimal mark was guessed. The option `decimal` settles it."""


class DoubtfulText(Caution):
    """The encoding was guessed. The option `encoding` settles it."""


class BetterPair(Caution):
    """Two other columns separate the classes much better. The option `project="best"` takes them."""


def listed(items: Sequence[object]) -> str:
    """Return the first few line numbers or names, for a message that must stay short."""
    shown = [str(item) for item in items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        shown.append("…")
    return ", ".join(shown)
