"""Long work calls `pulse()` at each step, so that whoever waits for it can show progress, or give up by raising."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

REPORT_EVERY = 0.3  # seconds between two reports to a page that waits

Listener = Callable[[int, int], None]  # hears how many parts of the work are done, and how many there are
_Value = TypeVar("_Value")

_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())
_reached: ContextVar[tuple[int, int]] = ContextVar("reached", default=(0, 1))


def pulse() -> None:
    for listener in _listeners.get():
        listener(*_reached.get())


def listening(listener: Listener) -> AbstractContextManager[None]:
    """Hear every pulse inside this block, before those who were listening already."""
    return _holding(_listeners, (listener, *_listeners.get()))


def working_on(done: int, total: int) -> AbstractContextManager[None]:
    """The pulses inside this block come after `done` of `total` parts."""
    return _holding(_reached, (done, total))


@contextmanager
def _holding(variable: ContextVar[_Value], value: _Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
