"""Shares the processor among everyone who is dragging.

Each visitor stays with one worker, which keeps their last models and answers in the order of asking. Work that
outlasts its turn starts again in the slow lane, where it holds nobody up, reports its progress and can be given up.
"""

import asyncio
import itertools
import multiprocessing
import os
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.process import BaseProcess
from typing import Any

from cachetools import TTLCache, cached
from threadpoolctl import threadpool_limits

from svmviz.live.session import Session, failed
from svmviz.progress import REPORT_EVERY, listening

TURN = 0.5  # seconds
_SLOW_AT_ONCE = 3  # each may take most of a gigabyte
_NOTES = 4096  # more than there can be pieces of work under way
_SPAWN = multiprocessing.get_context("spawn")  # the one way that every system has, and safe beside threads

Tell = Callable[[int, int], Awaitable[None]]

# In a worker. For each piece of work: parts done, parts in all, and whether it has been given up.
_notes: Any = None


class _Stopped(BaseException):
    """Like an interrupt, this is no fault, and nothing on its way out should catch it."""


def _begin(notes: Any, slow: bool) -> None:
    global _notes
    _notes = notes
    if parent := multiprocessing.parent_process():
        threadpool_limits(1)
        if slow and hasattr(os, "nice"):
            os.nice(10)
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(server: BaseProcess) -> None:
    """A server that is killed cannot stop its workers."""
    server.join()
    os._exit(0)


@cached(TTLCache(maxsize=200, ttl=600), lock=threading.Lock())
def _session(visitor: int, address: str | None) -> Session:
    return Session(address)


def _work(visitor: int, address: str | None, message: Any, note: int, limit: float) -> tuple[str | None, float]:
    """The reply, or None if it was given up or took longer than the limit; and the seconds that it took."""
    began = time.monotonic()

    def hear(done: int, total: int) -> None:
        _notes[note : note + 2] = done, total
        if _notes[note + 2] or time.monotonic() - began > limit:
            raise _Stopped

    try:
        with listening(hear):
            return _session(visitor, address).handle(message), time.monotonic() - began
    except _Stopped:
        return None, time.monotonic() - began


class _Pool:
    """An executor that is made anew when one of its processes has died."""

    def __init__(self, processes: bool, notes: Any, slow: bool = False) -> None:
        options: dict[str, Any] = {
            "max_workers": _SLOW_AT_ONCE if slow else 1,
            "initializer": _begin,
            "initargs": (notes, slow),
        }
        self._make = lambda: (
            ProcessPoolExecutor(**options, mp_context=_SPAWN) if processes else ThreadPoolExecutor(**options)
        )
        self.executor: Executor = self._make()
        self.visitors = 0

    async def run(self, *arguments: Any) -> tuple[str | None, float]:
        """A message holds all that its answer needs, so it is simply sent again. Twice dead, it is the cause."""
        for _attempt in range(2):
            executor = self.executor
            try:
                return await asyncio.get_running_loop().run_in_executor(executor, _work, *arguments)
            except BrokenExecutor:
                if self.executor is executor:
                    self.executor = self._make()
        return failed(arguments[2]), 0.0


class Workers:
    def __init__(self, count: int, address: str | None) -> None:
        """So many processes; with 0, threads of this one. `address` is the one that the server listens on."""
        self.address, self.numbers = address, itertools.count()
        self.notes = _SPAWN.RawArray("i", 3 * _NOTES)
        self.quick = [_Pool(count > 0, self.notes) for _worker in range(max(count, 1))]
        self.slow = _Pool(count > 0, self.notes, slow=True)
        for pool in self.quick:
            pool.executor.submit(int)  # so that it starts before its first visitor comes

    def close(self) -> None:
        self.notes[2::3] = [1] * _NOTES
        for pool in (*self.quick, self.slow):
            pool.executor.shutdown(wait=False, cancel_futures=True)


class Conversation:
    """One visitor's messages."""

    def __init__(self, workers: Workers) -> None:
        self._workers, self._visitor = workers, next(workers.numbers)
        self._pool = min(workers.quick, key=lambda pool: pool.visitors)
        self._pool.visitors += 1
        self._slow_kinds: set[str] = set()  # of message, whose last one was slow

    def close(self) -> None:
        self._pool.visitors -= 1

    async def answer(self, message: dict[str, Any], tell: Tell) -> str:
        """If this is cancelled, or `tell` fails because the browser has gone, the work ends at its next step."""
        workers, kind = self._workers, str(message.get("kind"))[:20]
        note = 3 * (next(workers.numbers) % _NOTES)
        workers.notes[note : note + 3] = 0, 1, 0
        arguments, slowly = (self._visitor, workers.address, message, note), None
        try:
            if kind not in self._slow_kinds and (reply := (await self._pool.run(*arguments, TURN))[0]):
                return reply
            self._slow_kinds.add(kind)
            slowly = asyncio.ensure_future(workers.slow.run(*arguments, float("inf")))
            while not (await asyncio.wait([slowly], timeout=REPORT_EVERY))[0]:
                await tell(*workers.notes[note : note + 2])
            reply, seconds = slowly.result()
            if seconds < TURN / 2:
                self._slow_kinds.discard(kind)
            return reply or ""
        finally:
            workers.notes[note + 2] = 1
            if slowly:
                slowly.cancel()
