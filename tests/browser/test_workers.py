"""Frames from worker processes."""

import json

import psutil
import pytest

from tests.browser.server import Server
from tests.browser.test_socket import reply, request, socket
from tests.samples import endless, pinwheel


@pytest.fixture(scope="module")
def pooled():
    with Server("--workers", "2") as running:
        yield running


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def test_workers_give_the_same_frames_and_one_that_dies_loses_nothing(pooled, server):
    with socket(server) as plain, socket(pooled) as first, socket(pooled) as second:
        wanted = reply(plain, request(pinwheel(kernel="rbf")))
        assert [reply(each, request(pinwheel(kernel="rbf"))) for each in (first, second)] == [wanted] * 2
        assert (len(workers(server)), len(workers(pooled)) >= 2) == (0, True)
        for worker in workers(pooled):
            worker.kill()
        assert [reply(each, request(pinwheel(kernel="rbf"))) for each in (first, second)] == [wanted] * 2


def test_a_visitor_keeps_their_warm_start(pooled):
    """In a gesture z-scores keep their scale, which only the models of the frame before can tell."""
    before = pinwheel(standardize=True)
    after = before.replace(points=[[30, 4], *before.points[1:]])
    with socket(pooled) as steady, socket(pooled) as fresh:
        reply(steady, request(before))
        warm = [reply(steady, request(after, live=True))["panels"] for _frame in range(4)]
        assert warm == warm[:1] * 4 and warm[0] != reply(fresh, request(after, live=True))["panels"]


def test_a_long_solve_holds_nobody_up_and_ends_when_it_is_given_up(pooled):
    with socket(pooled) as slow, socket(pooled) as _other, socket(pooled) as quick:
        slow.send(request(endless()))
        while json.loads(slow.recv(60))["progress"][1] != 20:
            pass
        assert all(reply(quick, request(pinwheel(C=step + 1)))["panels"] for step in range(10))
        slow.send(json.dumps({"id": 1, "kind": "cancel"}))
        assert any(all(worker.cpu_percent(0.3) < 10 for worker in workers(pooled)) for _look in range(20))
        assert reply(slow, request(pinwheel()))["panels"]


def test_workers_end_with_a_server_that_is_killed():
    with Server("--workers", "1") as running, socket(running) as connection:
        reply(connection, request(pinwheel()))
        (worker,) = workers(running)
    gone, alive = psutil.wait_procs([worker], timeout=3)
    assert gone or alive[0].status() == psutil.STATUS_ZOMBIE
