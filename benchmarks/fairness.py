"""How long one student's frames wait while others keep the server busy with the heaviest scenes that it allows."""

import asyncio
import time
from typing import Any

import numpy as np
import orjson
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.common import Row, report, ring_of_blobs
from svmviz import Scene
from svmviz.files.scene_file import essentials
from tests.browser.server import Server

SECONDS = 15
HEAVY_VISITORS = 6  # twice as many as the slow lane holds


def _heavy_scenes() -> dict[str, Scene]:
    """Points at random, with their classes in turn."""
    X = np.random.default_rng(0).uniform(-10, 10, (5000, 2)).round(3)
    rows = np.arange(len(X))
    joint = Scene(X[:500], rows[:500] % 4, kernel="rbf", gamma=0.1, C=1e4)
    formulas = [
        {"text": " ".join(f"${'@' * 60}{note}{formula}$" for formula in range(3)), "at": X[note]} for note in range(20)
    ]
    return {
        "Crammer-Singer on 500 points": joint.replace(strategy="crammer-singer"),
        "the joint LP on 500 points": joint.replace(strategy="ww-lp"),
        "SMO on 5,000 points": Scene(X, rows % 20, strategy="ovr", kernel="poly", C=1e4, solver="smo"),
        "60 formulas": ring_of_blobs(3, 30, annotations=formulas, math=True),
    }


async def _frame(socket: ClientConnection, scene: dict[str, Any], live: bool) -> float:
    """Move the scene's first point, ask for a frame, and return the seconds until it came."""
    began = time.monotonic()
    scene["points"][0][0] = 3 * float(np.cos(began))
    await socket.send(orjson.dumps({"kind": "frame", "scene": scene, "display": {"live": live}}))
    while "progress" in (reply := orjson.loads(await socket.recv())):
        pass
    assert "frame" in reply, reply
    return time.monotonic() - began


async def _keep_busy(url: str, scene: Scene) -> None:
    fields = essentials(scene)
    async with connect(url, proxy=None, max_size=None) as socket:
        while True:
            await _frame(socket, fields, live=False)


async def _waits(url: str, heavy: Scene | None, seconds: float) -> list[float]:
    """Return the times of an ordinary drag's frames. The heavy visitors all arrive at once, after its first frame."""
    ordinary = essentials(ring_of_blobs(3, 150))
    async with connect(url, proxy=None, max_size=None) as socket:
        await _frame(socket, ordinary, live=False)
        others = [asyncio.create_task(_keep_busy(url, heavy)) for _visitor in range(HEAVY_VISITORS) if heavy]
        until = time.monotonic() + seconds
        waits = []
        while time.monotonic() < until:
            waits.append(await _frame(socket, ordinary, live=True))
    for other in others:
        assert not other.done(), other.exception()
        other.cancel()
    return waits


def rows(seconds: float = SECONDS) -> list[Row]:
    found = []
    with Server("--workers", "2") as server:
        asyncio.run(_waits(server.socket_url, None, seconds))  # meanwhile the spare workers start
        for name, scene in {"nobody": None, **_heavy_scenes()}.items():
            median, slowest = 1000 * np.percentile(asyncio.run(_waits(server.socket_url, scene, seconds)), [50, 100])
            beside = f"{HEAVY_VISITORS} visitors with {name}" if scene else name
            measured = f"median {median:,.0f} ms, slowest {slowest:,.0f} ms"
            found.append((f"a drag's frames with two workers, beside {beside}", measured, "slowest about 500 ms"))
        assert "Traceback" not in server.output(), server.output()
    return found


if __name__ == "__main__":
    report(rows())
