"""One budget for all the geometry of a plane, so that no scene can take a server's time or memory.

Each costly step says what it will cost before it starts. Costs are estimates, in microseconds of an ordinary core,
made from counts and never from a clock: a scene that is drawn on one machine is drawn on all.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import comb

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.progress import report_progress

# The price of one of each.
VALUE = 0.01  # a number in an array that is passed over a few times
VERTEX = 2.5  # of a line: traced, joined to others, and simplified
NEIGHBOURS = 1.0  # two lines in one cell of the grid, which may cross
EDGE = 15.0  # between two crossings: asking the rule on both its sides, or building it into a face
CALL = 100.0  # into ContourPy or GEOS, with the arrays around it

# The budget is about eight times what an ordinary scene takes, which grows with the pairs of classes.
_LEAST = 600_000.0  # 0.6 s
_FOR_EACH_PAIR = 11_000.0
_LARGEST_ARRAY = 16_000_000  # values: 128 MB, of which a step may hold three


class TooIntricate(SvmVizError):
    """Drawing would cost more than the budget."""

    def __init__(self) -> None:
        super().__init__(
            _("This view is too intricate to draw. Zoom in, lower γ or C, or switch off some layers or the tie rule.")
        )


@dataclass
class _Account:
    owner: object  # the rule of the model that is being drawn
    allowed: float
    spent: float = 0.0
    paid: set[Hashable] = field(default_factory=set)


_open: ContextVar[_Account | None] = ContextVar("account", default=None)


@contextmanager
def budget(model: Model | None) -> Iterator[_Account]:
    """Open an account that limits the work of drawing a model.

    All drawing of this model inside the block shares one account, also where such blocks are nested.
    """
    owner = model.rule if model else None
    account = _open.get()
    if account is None or account.owner is not owner:
        pairs = max(len(model.boundaries), comb(len(model.classes), 2)) if model else 0
        account = _Account(owner, _LEAST + _FOR_EACH_PAIR * pairs)
    token = _open.set(account)
    try:
        yield account
    finally:
        _open.reset(token)


def spend(cost: float, once_for: Hashable = None) -> None:
    """Take a cost from the open account, and raise TooIntricate if that is more than it has left.

    A cost with the same `once_for` is taken only once. This is also where drawing stops if it has been cancelled.
    """
    report_progress()
    account = _open.get()
    if account is None or once_for in account.paid:
        return
    if once_for is not None:
        account.paid.add(once_for)
    account.spent += cost
    if account.spent > account.allowed:
        raise TooIntricate


def spend_on_array(count: int) -> None:
    """Pay from the budget for an array of `count` values. Refuse one that is too large for memory."""
    if count > _LARGEST_ARRAY:
        raise TooIntricate
    spend(VALUE * count)
