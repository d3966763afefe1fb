"""Runs the widget's work on the thread that runs the notebook's cells.

Some versions of ipykernel deliver a widget's messages on another thread, called a subshell. A cell could then read
the scene before the last gesture has been applied, and interrupting the kernel would not reach a long solve.
"""

import asyncio
import signal
import threading
from collections.abc import Callable


class CellThread:
    """The thread on which this object is made."""

    def __init__(self) -> None:
        self._thread = threading.current_thread()
        try:
            self._loop: asyncio.AbstractEventLoop | None = asyncio.get_running_loop()
        except RuntimeError:  # This is a plain script, not a kernel.
            self._loop = None

    def run(self, work: Callable[[], None]) -> None:
        """Do the work now if this is the thread. Otherwise queue it there, ahead of any cell that is run later."""
        if self._loop is None or threading.current_thread() is self._thread:
            work()
        else:
            self._loop.call_soon_threadsafe(_interruptibly, work)


def _interruptibly(work: Callable[[], None]) -> None:
    """Between cells a kernel ignores interrupts, so they are switched on for the length of the work."""
    if threading.current_thread() is not threading.main_thread():
        work()
        return
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        work()
    except KeyboardInterrupt:
        pass  # It has ended the work, and must not end the kernel's loop too.
    finally:
        signal.signal(signal.SIGINT, previous)
