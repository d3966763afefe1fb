"""A solver calls `pulse()` at each step, so that whoever waits for it can show progress, or give up by raising."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[], None] | None] = ContextVar("listener", default=None)


def pulse() -> None:
    if listener := _listener.get():
        listener()


@contextmanager
def listening(listener: Callable[[], None] | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
