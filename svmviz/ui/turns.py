"""Shares the processor among everyone who is dragging.

Python runs one thread at a time, so frames are made soonest one after another, in the order of asking. Work that
outlasts its turn goes on in the background, where it reports its progress and rests while others have theirs.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from svmviz.progress import listening

TURN = 0.1  # seconds
_REPORT_EVERY = 0.3
# In the background, with others waiting, work rests this long after each stint.
_STINT, _REST = 0.01, 0.03
_MOST_AT_ONCE = 200


class _Abandoned(BaseException):
    """Like an interrupt, this is no fault, and nothing on its way out should catch it."""


class Turns:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._threads = ThreadPoolExecutor(_MOST_AT_ONCE, "svmviz-frames")

    async def run(self, work: Callable[[], str], tell: Callable[[int, int], Awaitable[None]]) -> str:
        """The work's result. If `tell` fails, as when the browser has gone, the work ends at its next step."""
        job = _Job(self._turn)
        try:
            async with self._turn:
                result = asyncio.get_running_loop().run_in_executor(self._threads, job.run, work)
                await asyncio.wait([result], timeout=TURN)
            job.in_background = True
            while not result.done() and not (await asyncio.wait([result], timeout=_REPORT_EVERY))[0]:
                await tell(*job.progress)
            return result.result()
        finally:
            job.abandoned = True


class _Job:
    def __init__(self, turn: asyncio.Lock) -> None:
        self.progress = 0, 1
        self.in_background = self.abandoned = False
        self._turn, self._rested = turn, 0.0

    def run(self, work: Callable[[], str]) -> str:
        try:
            with listening(self._hear):
                return work()
        except _Abandoned:
            return ""

    def _hear(self, done: int, total: int) -> None:
        self.progress = done, total
        if self.abandoned:
            raise _Abandoned
        if self.in_background and self._turn.locked() and time.monotonic() - self._rested > _STINT:
            time.sleep(_REST)
            self._rested = time.monotonic()
