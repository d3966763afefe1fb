"""Frames from worker processes."""

import json
import signal
from concurrent.futures import wait

import psutil
import pytest

from svmviz.course.lessons import load_lessons
from svmviz.live.worker import ProcessWorker, Request
from tests.browser.server import ROOT, Server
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
        assert any(all(worker.cpu_percent(0.2) < 10 for worker in workers(pooled)) for _look in range(100))
        assert reply(slow, request(pinwheel()))["panels"]


def test_workers_end_with_a_server_that_is_killed():
    with Server("--workers", "1") as running, socket(running) as connection:
        reply(connection, request(pinwheel()))
        started = workers(running)
    assert started
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in psutil.wait_procs(started, timeout=10)[1])


def test_ctrl_c_is_quiet():
    """A terminal sends it to the workers too. Here some of them are still starting."""
    with Server("--workers", "2") as running:
        with socket(running) as connection:
            reply(connection, request(pinwheel()))
        server = psutil.Process(running.process.pid)
        for process in (*server.children(), server):
            process.send_signal(signal.SIGINT)
        running.process.wait(30)
        assert not any(word in running.output() for word in ("Traceback", "Warning", "Error")), running.output()


def test_workers_know_what_the_server_was_started_with():
    lesson = next((ROOT / "tests" / "course" / "fixtures").glob("*.toml"))
    with Server("moons", "--workers", "1", "--lessons", lesson) as running, socket(running) as connection:
        page = reply(connection, json.dumps({"id": 1, "kind": "controls", "names": ["lessons.page"], "scene": {}}))
    assert load_lessons([lesson])[0].id in json.dumps(page)


def test_work_that_sends_no_pulse_is_killed_and_its_worker_replaced():
    worker = ProcessWorker()
    try:
        heavy = worker.submit(Request(0, None, request(endless()).encode()), time_limited=False)
        while worker.status.total != 20:
            assert not wait([heavy], timeout=0.05).done
        psutil.Process(worker._process.pid).suspend()
        worker.kill()
        assert heavy.result(60) is None
        assert "panels" in worker.submit(Request(0, None, request(pinwheel()).encode()), False).result(60)
    finally:
        worker.close()


def test_a_message_nested_1000_deep_gets_a_reply(pooled, server):
    for running in (server, pooled):
        with socket(running) as connection:
            answer = reply(connection, f'{{"id": 7, "kind": "frame", "scene": {"[" * 1000}{"]" * 1000}}}')
        assert answer["id"] == 7 and "nested too deeply" in answer["error"]
