"""How the workers are shared. The work itself is a stand-in, which goes on for as long as a test wants."""

import asyncio
import json
import threading
from collections import Counter
from contextlib import asynccontextmanager

import pytest

from svmviz.live import worker, workers
from svmviz.live.workers import SLOW_AT_ONCE, Conversation, Workers
from svmviz.progress import report_progress, working_on

pytestmark = pytest.mark.timeout(60)


class Work:
    """Answers a message at once, unless it is `heavy`: that goes on until `finish` is set."""

    def __init__(self):
        self.finish, self.starts, self.running = threading.Event(), Counter(), set()

    def handle(self, message):
        self.starts[message["id"]] += 1
        self.running.add(message["id"])
        try:
            while message["heavy"] and not self.finish.wait(0.002):
                if message["pulses"]:
                    with working_on(3, 7):
                        report_progress()
        finally:
            self.running.remove(message["id"])
        return json.dumps({"id": message["id"], "thread": threading.get_ident()})


class Room:
    def __init__(self, work):
        self.work, self.workers, self.progress = work, Workers(0, None), {}

    def visitor(self):
        return Conversation(self.workers)

    def send(self, visitor, name, heavy=False, pulses=True, names=()):
        async def report(*progress):
            self.progress[name] = progress

        message = {"id": name, "kind": "controls", "names": names, "heavy": heavy, "pulses": pulses}
        return asyncio.ensure_future(visitor.answer(message, report))

    async def fill_the_slow_lane(self):
        tasks = [self.send(self.visitor(), f"slow {n}", heavy=True) for n in range(SLOW_AT_ONCE)]
        await until(lambda: len(self.workers._in_lane(workers.Lane.SLOW)) == SLOW_AT_ONCE)
        return tasks


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


@pytest.fixture
def play(monkeypatch, no_event_loop):
    work = Work()
    monkeypatch.setattr(worker, "_session", lambda _visitor, _address: work)
    monkeypatch.setattr(worker, "CLOCK_LIMIT", 0.6)

    @asynccontextmanager
    async def opened():
        room = Room(work)
        try:
            yield room
        finally:
            work.finish.set()
            room.workers.close()

    async def run(story):
        async with opened() as room:
            await story(room)

    return lambda story: asyncio.run(run(story))


def test_long_work_reports_its_progress_and_is_not_started_again(play):
    async def story(room):
        task = room.send(room.visitor(), "map", heavy=True)
        await until(lambda: room.progress.get("map") == (3, 7))
        room.work.finish.set()
        assert json.loads(await task)["id"] == "map"
        assert room.work.starts["map"] == 1

    play(story)


def test_a_slow_panel_does_not_hold_up_the_same_visitors_quick_one(play):
    async def story(room):
        visitor = room.visitor()
        slow = room.send(visitor, "map", heavy=True, names=["inside.map"])
        await room.send(visitor, "table", names=["scores.table"])
        assert not slow.done()

    play(story)


def test_a_small_scene_is_answered_after_a_heavy_one_was_cancelled_behind_a_full_slow_lane(play):
    async def story(room):
        others, visitor = await room.fill_the_slow_lane(), room.visitor()
        heavy = room.send(visitor, "heavy", heavy=True)
        await until(lambda: room.work.starts["heavy"] and "heavy" not in room.work.running)
        heavy.cancel()
        assert json.loads(await room.send(visitor, "small"))["id"] == "small"
        assert not any(task.done() for task in others)

    play(story)


def test_work_that_found_the_slow_lane_full_starts_when_there_is_room(play):
    async def story(room):
        others = await room.fill_the_slow_lane()
        room.send(room.visitor(), "fourth", heavy=True)
        await until(lambda: room.work.starts["fourth"] and "fourth" not in room.work.running)
        others[0].cancel()
        await until(lambda: room.work.running == {"slow 1", "slow 2", "fourth"})
        assert room.work.starts["fourth"] == 2

    play(story)


def test_a_quick_visitor_passes_any_amount_of_work_that_cannot_be_stopped(play):
    async def story(room):
        visitor = room.visitor()
        await room.send(visitor, "first")
        stuck = [room.send(room.visitor(), n, heavy=True, pulses=False) for n in range(10)]
        await until(lambda: len(room.work.running) == SLOW_AT_ONCE + 1)
        await room.send(visitor, "second")
        assert not any(task.done() for task in stuck)

    play(story)


def test_one_visitor_cannot_fill_the_slow_lane(play):
    async def story(room):
        greedy = room.visitor()
        tasks = [room.send(greedy, n, heavy=True, names=[str(n)]) for n in range(3)]
        await until(lambda: room.work.starts[2] and 2 not in room.work.running)
        tasks.append(room.send(room.visitor(), "other", heavy=True))
        await until(lambda: len(room.workers._in_lane(workers.Lane.SLOW)) == SLOW_AT_ONCE)
        assert room.work.running == {0, 1, "other"}

    play(story)


def test_quick_messages_are_answered_in_order_by_one_worker(play):
    async def story(room):
        visitor = room.visitor()
        replies = await asyncio.gather(*(room.send(visitor, n) for n in range(20)))
        assert list(room.work.starts) == list(range(20))
        assert len({json.loads(reply)["thread"] for reply in replies}) == 1

    play(story)
