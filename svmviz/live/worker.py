"""One worker, which answers one message at a time, in a thread or in a process of its own."""

import ctypes
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple

import orjson
from cachetools import TTLCache, cached
from threadpoolctl import threadpool_limits

from svmviz.live.launch import Launch, launch
from svmviz.live.session import Session, failed
from svmviz.progress import listening, work_clock
from svmviz.svm import backend

# Work that has a time limit stops after so many seconds of processor time, or of any time.
PROCESSOR_LIMIT = 0.5
CLOCK_LIMIT = 2.0

_SPAWN = multiprocessing.get_context("spawn")  # the one method that every system has, and safe beside threads

# A new process answers this first, so that no visitor waits for its imports.
_WARM_UP = {"kind": "frame", "scene": {"points": [[0, 0, 1], [1, 0, 2], [0, 1, 3]], "kernel": "rbf"}}


class Request(NamedTuple):
    """All that an answer needs, so that any worker can give it."""

    visitor: int
    address: str | None  # that the server listens on
    message: bytes  # as JSON


class Status(ctypes.Structure):
    """Memory that the server shares with a worker. The worker writes its progress, and the server the two flags."""

    _fields_ = (
        ("done", ctypes.c_int),
        ("total", ctypes.c_int),
        ("time_limited", ctypes.c_bool),
        ("cancelled", ctypes.c_bool),
    )


class _Stopped(BaseException):
    """Ends the work. Like KeyboardInterrupt, it is no fault, so no `except Exception` catches it."""


@cached(TTLCache(maxsize=200, ttl=600), lock=threading.Lock())
def _session(visitor: int, address: str | None) -> Session:
    return Session(address)


def _answer(request: Request, status: Status) -> str | None:
    """Return the reply, or None if the work was cancelled or passed its time limit."""
    processor_deadline = work_clock() + PROCESSOR_LIMIT
    clock_deadline = time.monotonic() + CLOCK_LIMIT

    def at_each_report(done: int, total: int) -> None:
        status.done = done
        status.total = total
        if status.cancelled:
            raise _Stopped
        if status.time_limited and (work_clock() > processor_deadline or time.monotonic() > clock_deadline):
            raise _Stopped

    try:
        with listening(at_each_report):
            return _session(request.visitor, request.address).handle(orjson.loads(request.message))
    except _Stopped:
        return None


class Worker:
    """A worker in a thread of the server's own process."""

    def __init__(self) -> None:
        self.status: Status = _SPAWN.RawValue(Status)
        self._thread = ThreadPoolExecutor(1, "svmviz-worker")

    @property
    def ready(self) -> bool:
        """Whether it has finished starting."""
        return True

    def submit(self, request: Request, time_limited: bool) -> "Future[str | None]":
        """Begin to answer. The result is the reply, or None if the work was stopped."""
        self.status.done = 0
        self.status.total = 1
        self.status.time_limited = time_limited
        self.status.cancelled = False
        return self._thread.submit(self._answer, request)

    def _answer(self, request: Request) -> str | None:
        return _answer(request, self.status)

    def kill(self) -> None:
        """End the work by force. A thread cannot be killed, so its work ends at its next report of progress."""
        self.status.cancelled = True

    def close(self) -> None:
        """End the work, and take no more."""
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.kill()


class ProcessWorker(Worker):
    """A worker in a process of its own. The thread only talks to that process, and replaces it when it has died."""

    def __init__(self, after: "ProcessWorker | None" = None) -> None:
        """Prepare a worker process.

        It starts once the worker `after` is ready, so that the first workers need not share the processor.
        """
        super().__init__()
        self._process: BaseProcess | None = None
        self._closed = False
        self._started: Future[None] = self._thread.submit(self._start, after)

    @property
    def ready(self) -> bool:
        return self._started.done()

    def _start(self, after: "ProcessWorker | None" = None) -> None:
        """Start the process and wait until it is ready. With `after`, first wait until that worker has started."""
        if after is not None:
            after._started.exception()  # waits until it is done
        if self._closed:
            return
        self._pipe, far_end = _SPAWN.Pipe()
        process = _SPAWN.Process(target=_serve, args=(far_end, self.status, launch), daemon=True)
        with far_end, _ctrl_c_blocked():
            process.start()
        self._process = process
        with suppress(EOFError, OSError):  # if it has died already, the next request finds that out
            self._pipe.recv()

    def _answer(self, request: Request) -> str | None:
        """Have the process answer one message, and return its reply.

        A message that has killed two processes is not tried again.
        """
        self._started.result()
        for _attempt in range(2):
            try:
                self._pipe.send(request)
                reply: str | None = self._pipe.recv()
                return reply
            except (EOFError, OSError):
                self._pipe.close()
                self._process = None
                self._start()
            if self.status.cancelled:
                return None
        return failed(orjson.loads(request.message))

    def kill(self) -> None:
        if self._process is not None:
            super().kill()
            self._process.kill()

    def close(self) -> None:
        self._closed = True
        self.status.cancelled = True
        super().close()


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block Ctrl+C inside this block.

    A process that is started inside this block never sees Ctrl+C, not even while it imports its modules.
    """
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, status: Status, servers_launch: Launch) -> None:
    """Answer the messages that come through the pipe until it closes. This is all that a worker's process does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends its workers
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    vars(launch).update(vars(servers_launch))
    backend.load()
    threadpool_limits(1)
    Session().handle(_WARM_UP)
    with suppress(EOFError, ConnectionError):
        pipe.send("ready")
        while True:
            pipe.send(_answer(pipe.recv(), status))


def _exit_with_the_server() -> None:
    """Wait until the server's process has ended, and then end this one.

    A server that is killed cannot end its workers, so each watches for that.
    """
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)
