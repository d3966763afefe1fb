"""The stage's socket, spoken to directly on the real server."""

import json
import time

import numpy as np
import psutil
import pytest
import streamlit as st
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from svmviz import Scene
from svmviz.live.messages import MAX_MESSAGE_BYTES
from svmviz.scene import to_dict
from svmviz.ui.socket import MOST_PER_SECOND, allowed, usable_cores
from tests.samples import endless, pinwheel


def socket(server, **options):
    return connect(server.socket_url, proxy=None, max_size=None, **options)


def request(scene, **display):
    flat = to_dict(scene) if isinstance(scene, Scene) else scene
    return json.dumps({"id": 1, "kind": "frame", "scene": flat, "display": display})


def reply(connection, message):
    connection.send(message)
    while "progress" in (received := json.loads(connection.recv(60))):
        pass
    return received.get("frame", received)


def test_only_our_own_pages_may_connect(server):
    with socket(server, origin=server.url) as own:
        assert reply(own, request(pinwheel()))["panels"]
    for origin in ("http://elsewhere.invalid", "http://localhost:1", "null"):
        with pytest.raises(InvalidStatus, match="403"), socket(server, origin=origin):
            pass


@pytest.mark.parametrize(
    ("options", "origin", "host", "verdict"),
    [
        ({"server.corsAllowedOrigins": ["https://hub.example"]}, "https://hub.example", "127.0.0.1:8501", True),
        ({"server.corsAllowedOrigins": ["https://hub.example"]}, "https://other.example", "127.0.0.1:8501", False),
        ({"browser.serverAddress": "hub.example"}, "https://hub.example", "127.0.0.1:8501", True),
        ({"server.enableCORS": False}, "https://other.example", "127.0.0.1:8501", True),
        ({"server.allowedHosts": ["*.hub.example"]}, "https://a.hub.example", "a.hub.example", True),
        ({"server.allowedHosts": ["*.hub.example"]}, "https://other.example", "other.example", False),
    ],
)
def test_streamlits_settings_say_who_else_may(monkeypatch, options, origin, host, verdict):
    usual = st.get_option
    monkeypatch.setattr(st, "get_option", lambda name: options.get(name, usual(name)))
    assert allowed(origin, host) is verdict


def test_a_bad_message_gets_its_cause_and_the_next_one_a_frame(server):
    bad = {
        "{": "JSON object",
        b"\xff\x00": "JSON object",
        "[" * 5000: "JSON object",
        " " * (MAX_MESSAGE_BYTES + 1): "too large",
        request(pinwheel(), size=[1e9, 1]): "display, size",
        request({"points": [[0, "x", 1]]}): "Row 1 of Points",
        request({"points": [[0, 0, 1]] * 5001}): "limit is 5000",
        request({"C": -1}): "must be a positive number",
        request(pinwheel(), show={"layers": ["nonsense"]}): "nonsense",
    }
    with socket(server) as connection:
        for message, cause in bad.items():
            assert cause in reply(connection, message)["error"]
            assert "picture" in reply(connection, request(pinwheel()))["panels"][0]


def test_a_flood_is_slowed_to_the_limit(server):
    with socket(server) as connection:
        began = time.monotonic()
        for _message in range(MOST_PER_SECOND + 1):
            connection.send("{")
        assert all("error" in connection.recv(60) for _message in range(MOST_PER_SECOND + 1))
    assert time.monotonic() - began > 0.95


def test_each_visitor_gets_their_own_scene(server):
    scenes = [Scene(np.arange(2 * n).reshape(n, 2), range(n), title=f"{n} classes") for n in (2, 3, 4)]
    with socket(server) as a, socket(server) as b, socket(server) as c:
        for connection, scene in zip((a, b, c), scenes, strict=True):
            connection.send(request(scene, live=True))
        panels = [json.loads(connection.recv(60))["frame"]["panels"][0] for connection in (a, b, c)]
    assert [panel["title"] for panel in panels] == [scene.title for scene in scenes]
    assert [len(panel["why"]["rows"]) for panel in panels] == [1, 3, 6]


def test_a_long_solve_reports_lets_others_by_and_ends_when_its_visitor_leaves(server):
    with socket(server) as slow, socket(server) as quick:
        slow.send(request(endless()))
        while json.loads(slow.recv(60))["progress"][1] != 20:
            pass
        for step in range(10):
            assert reply(quick, request(pinwheel(C=step + 1), live=True))["panels"]
        with pytest.raises(TimeoutError):
            while True:
                assert "progress" in json.loads(slow.recv(0.05))
    process = psutil.Process(server.process.pid)
    assert any(process.cpu_percent(0.5) < 10 for _look in range(20))


def test_a_cancel_is_heard_behind_many_unanswered_messages(server):
    heavy = json.loads(request(endless()))
    with socket(server) as connection:
        for number in range(2, 22):
            connection.send(json.dumps(heavy | {"id": number}))
        for number in range(2, 22):
            connection.send(json.dumps({"id": number, "kind": "cancel"}))
        assert reply(connection, request(pinwheel(title="small")))["panels"][0]["title"] == "small"


def test_only_the_cores_that_the_server_may_use_count(monkeypatch):
    monkeypatch.setattr(psutil, "cpu_count", lambda logical: 16)
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _process: [4, 5, 6], raising=False)
    assert usable_cores() == 3
