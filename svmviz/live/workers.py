"""Shares the workers among all the visitors, so that nobody's long work holds up another's short work.

Nobody can tell beforehand how long a message will take. So each runs in one of three lanes:

    quick   The visitor's last message on this topic was answered quickly.
    trial   Any other message starts here. Only so many trials run at once.
    slow    Work that has lasted a while moves here, if there is room, and carries on without a time limit.
            If there is no room, it stops at its time limit and waits for room.

There is one more worker than the trials and the slow lane can fill, so a quick message never waits for those lanes.
A visitor stays with one worker, which keeps their last models, unless that worker is busy with something long.
"""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

import orjson
from cachetools import LRUCache

from svmviz.i18n import _
from svmviz.live.session import refused
from svmviz.live.worker import CLOCK_LIMIT, PROCESSOR_LIMIT, ProcessWorker, Request, Worker
from svmviz.progress import REPORT_EVERY

LONG = 0.25  # seconds after which work counts as long
SLOW_AT_ONCE = 3  # each may take most of a gigabyte
SLOW_FOR_ONE_VISITOR = 2
KILL_AFTER = 2.0  # seconds that work may go on after it should have stopped
_TICK = 0.05  # seconds between two looks at the running work

ReportProgress = Callable[[int, int], Awaitable[None]]  # is given the parts done, and the parts in all


class Lane(Enum):
    QUICK = auto()
    TRIAL = auto()
    SLOW = auto()


class _LastAnswer(NamedTuple):
    """Who answered a visitor's last message on some topic, and whether that was quick."""

    worker: Worker
    quick: bool


@dataclass(eq=False)
class Job:
    """One message, from its arrival to its reply."""

    conversation: "Conversation"
    topic: str  # the message's kind, and the panels that it names
    request: Request
    reply: "asyncio.Future[str]" = field(default_factory=asyncio.Future)
    lane: Lane = Lane.TRIAL
    worker: Worker | None = None  # None while it waits
    started_at: float = 0.0
    kill_at: float = float("inf")

    @property
    def is_long(self) -> bool:
        return time.monotonic() - self.started_at > LONG

    @property
    def progress(self) -> tuple[int, int]:
        return (0, 1) if self.worker is None else (self.worker.status.done, self.worker.status.total)


class Workers:
    def __init__(self, count: int, address: str | None) -> None:
        """Start `count` processes and the spare ones; with 0, threads. `address` is the one the server listens on."""
        self.address = address
        self._trials_at_once = max(count, 1)
        self._all = _new_workers(count, spares=SLOW_AT_ONCE + 1)
        self._visitors = dict.fromkeys(self._all[: self._trials_at_once], 0)  # how many begin with each worker
        self._waiting: list[Job] = []
        self._running: dict[Worker, Job] = {}
        self._timer: asyncio.TimerHandle | None = None

    def close(self) -> None:
        self._waiting.clear()
        for worker in self._all:
            worker.close()

    def join(self) -> Worker:
        """Count a new visitor, and return the worker that they begin with."""
        worker = min(self._visitors, key=self._visitors.__getitem__)
        self._visitors[worker] += 1
        return worker

    def leave(self, worker: Worker) -> None:
        self._visitors[worker] -= 1

    def add(self, job: Job) -> None:
        self._waiting.append(job)
        self._update()

    def cancel(self, job: Job) -> None:
        """Take a job out of the queue, or stop its work. A job that is over is left alone."""
        job.reply.cancel()
        if job.worker is not None:
            job.worker.status.cancelled = True
            job.kill_at = min(job.kill_at, time.monotonic() + KILL_AFTER)
        elif job in self._waiting:
            self._waiting.remove(job)

    def _update(self) -> None:
        """Start every job that can start, and look after those that run. It repeats while there are any."""
        for job in list(self._waiting):
            if len(self._running) < len(self._all):
                self._try_to_start(job)
        for worker, job in self._running.items():
            if time.monotonic() > job.kill_at:
                job.kill_at = float("inf")
                worker.kill()
            elif job.lane != Lane.SLOW and job.is_long and not worker.status.cancelled and self._has_slow_room(job):
                job.lane = Lane.SLOW
                job.kill_at = float("inf")
                worker.status.time_limited = False
                self._send_to_the_back(job.conversation)
        if self._timer is not None:
            self._timer.cancel()
        if self._waiting or self._running:
            self._timer = asyncio.get_running_loop().call_later(_TICK, self._update)

    def _in_lane(self, lane: Lane) -> list[Job]:
        return [job for job in self._running.values() if job.lane == lane]

    def _has_slow_room(self, job: Job) -> bool:
        visitors = [slow.conversation for slow in self._in_lane(Lane.SLOW)]
        return len(visitors) < SLOW_AT_ONCE and visitors.count(job.conversation) < SLOW_FOR_ONE_VISITOR

    def _send_to_the_back(self, conversation: "Conversation") -> None:
        """After a visitor has had a long turn, the others' messages go first."""
        self._waiting.sort(key=lambda job: job.conversation is conversation and job.lane != Lane.SLOW)

    def _try_to_start(self, job: Job) -> None:
        """Give a waiting job to a free worker, if there is one and the job may start. Otherwise it goes on waiting."""
        last = job.conversation.last_answer(job.topic)
        if job.lane != Lane.SLOW:
            job.lane = Lane.QUICK if last.quick else Lane.TRIAL
        worker = self._free_worker(last.worker)
        if worker is None or not self._may_start(job):
            return
        self._waiting.remove(job)
        self._running[worker] = job
        job.worker = worker
        job.started_at = time.monotonic()
        job.kill_at = float("inf") if job.lane == Lane.SLOW else job.started_at + CLOCK_LIMIT + KILL_AFTER
        job.conversation.last_answers[job.topic] = _LastAnswer(worker, last.quick)
        work = asyncio.wrap_future(worker.submit(job.request, time_limited=job.lane != Lane.SLOW))
        work.add_done_callback(partial(self._finish, worker))

    def _may_start(self, job: Job) -> bool:
        if job.lane == Lane.SLOW:
            return self._has_slow_room(job)
        return job.lane == Lane.QUICK or len(self._in_lane(Lane.TRIAL)) < self._trials_at_once

    def _free_worker(self, usual: Worker) -> Worker | None:
        """Return the usual worker if it is free, None if it soon will be, and otherwise any free one."""
        if usual in self._running and not self._running[usual].is_long:
            return None
        return next((worker for worker in (usual, *self._all) if worker.ready and worker not in self._running), None)

    def _finish(self, worker: Worker, work: "asyncio.Future[str | None]") -> None:
        """Pass on the result of a worker's job. A job that ran out of time waits again, in the slow lane."""
        job = self._running.pop(worker)
        job.worker = None
        if job.is_long:
            self._send_to_the_back(job.conversation)
        if job.conversation.last_answer(job.topic).worker is worker:
            job.conversation.last_answers[job.topic] = _LastAnswer(worker, quick=not job.is_long)
        if work.cancelled() or job.reply.cancelled():
            job.reply.cancel()
        elif (error := work.exception()) is not None:
            job.reply.set_exception(error)
        elif (reply := work.result()) is not None:
            job.reply.set_result(reply)
        else:  # it has passed its time limit
            job.lane = Lane.SLOW
            self._waiting.append(job)
        self._update()


def _new_workers(count: int, spares: int) -> list[Worker]:
    """Start `count` worker processes and some spare ones. With a count of 0, the workers are threads."""
    if count == 0:
        return [Worker() for _worker in range(1 + spares)]
    workers = [ProcessWorker() for _worker in range(count)]
    for _spare in range(spares):
        workers.append(ProcessWorker(after=workers[-count]))
    return list(workers)


class Conversation:
    """One visitor's messages."""

    _numbers = itertools.count()

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._visitor = next(self._numbers)
        self._first_worker = workers.join()
        self.last_answers: LRUCache[str, _LastAnswer] = LRUCache(100)  # by topic

    def close(self) -> None:
        self._workers.leave(self._first_worker)

    def last_answer(self, topic: str) -> _LastAnswer:
        return self.last_answers.get(topic) or _LastAnswer(self._first_worker, quick=False)

    async def answer(self, message: dict[str, Any], report: ReportProgress) -> str:
        """Return the reply as JSON. If this call is cancelled, or `report` raises, the work is stopped."""
        try:
            request = Request(self._visitor, self._workers.address, orjson.dumps(message))
        except orjson.JSONEncodeError:
            return refused(message, _("This message is nested too deeply, or is not valid JSON."))
        job = Job(self, f"{message.get('kind')} {message.get('names')}"[:200], request)
        self._workers.add(job)
        try:
            await asyncio.wait([job.reply], timeout=PROCESSOR_LIMIT)
            while not job.reply.done():
                await report(*job.progress)
                await asyncio.wait([job.reply], timeout=REPORT_EVERY)
            return job.reply.result()
        finally:
            self._workers.cancel(job)
