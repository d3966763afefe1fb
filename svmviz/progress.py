"""Progress and cancelling.

Long work calls `report_progress()` at each step. Whoever waits for the work listens to these reports.
A listener can show progress, and can cancel the work by raising an exception.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

REPORT_EVERY = 0.3  # seconds between two reports to a page that waits

Listener = Callable[[int, int], None]  # is told how many parts of the work are done, and how many there are
_Value = TypeVar("_Value")

_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())
_progress: ContextVar[tuple[int, int]] = ContextVar("progress", default=(0, 1))


def report_progress() -> None:
    """Tell every listener how far the work has come. A listener may raise an exception here, to cancel the work."""
    for listener in _listeners.get():
        listener(*_progress.get())


def listening(listener: Listener) -> AbstractContextManager[None]:
    """Call the listener at every report inside this block, before those that were listening already."""
    return _set_within(_listeners, (listener, *_listeners.get()))


def working_on(done: int, total: int) -> AbstractContextManager[None]:
    """Have the reports inside this block say that `done` of `total` parts are done."""
    return _set_within(_progress, (done, total))


@contextmanager
def _set_within(variable: ContextVar[_Value], value: _Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


class Interruption:
    """Progress reports for a library that asks at each step whether to stop, and lets no exception pass through it.

    A listener's exception is kept, and is raised again at the end of the `with` block.
    """

    def __init__(self) -> None:
        self._exception: BaseException | None = None

    def wanted(self) -> bool:
        """Report progress, and return whether the work is to stop."""
        try:
            report_progress()
        except BaseException as exception:
            self._exception = exception
        return self._exception is not None

    def __enter__(self) -> "Interruption":
        return self

    def __exit__(self, *_details: object) -> None:
        if self._exception is not None:
            raise self._exception


def work_clock() -> float:
    """Return a time in seconds that does not count other visitors' work.

    It is this thread's processor time. A browser has no such clock, but no other visitors either.
    """
    return time.thread_time() if hasattr(time, "thread_time") else time.perf_counter()
