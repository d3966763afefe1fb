"""A class of 40 drags at once on one server, alone and then beside one student's heaviest scene."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import orjson
import psutil
from websockets.asyncio.client import connect

from benchmarks.common import Row, release, report, ring_of_blobs
from svmviz import Scene
from svmviz.files.scene_file import essentials
from svmviz.scene import limits
from tests.browser.server import Server

STUDENTS = 40
SECONDS = 20
LONG = 300  # for the memory
_STROKE = 20  # frames in one drag; letting go asks for the last one solved from nothing


@dataclass
class _Student:
    name: str
    scene: Scene
    old: bool = False  # speaks as the release did
    waits: list[float] = field(default_factory=list)

    async def drag(self, url: str, until: float) -> None:
        """Asks again as soon as a frame arrives, as the stage does."""
        scene = essentials(self.scene.replace(title=self.name))
        async with connect(url, proxy=None, max_size=None) as socket:
            while (began := time.monotonic()) < until:
                scene["points"][0][:2] = 3 * np.cos(began).item(), 3 * np.sin(began).item()
                display = {"live": len(self.waits) % _STROKE > 0, "size": [800, 520], "side": 260}
                message = {"ask": display} if self.old else {"kind": "frame", "display": display}
                await socket.send(orjson.dumps(message | {"scene": scene}))
                while "progress" in (reply := orjson.loads(await socket.recv())):
                    pass
                (panel,) = reply.get("frame", reply)["panels"]
                assert panel["title"] == self.name, "a frame of another student's scene"
                assert "problem" not in panel, panel["problem"]
                self.waits.append(time.monotonic() - began)


def _heaviest() -> dict[str, Scene]:
    """The most points, with classes at random. The first is bound by LAPACK and the second by Python."""
    X, rows = np.random.default_rng(0).uniform(-10, 10, (limits.MAX_POINTS, 2)), np.arange(limits.MAX_POINTS)
    return {
        "a narrow RBF kernel": Scene(X, rows % 2, kernel="rbf", gamma=10, C=1e4),
        "textbook SMO": Scene(X, rows % limits.MAX_CLASSES, strategy="ovr", kernel="poly", C=1e4, solver="smo"),
    }


async def _lesson(server: Server, seconds: float, heavy: Scene | None = None, old: bool = False) -> tuple[float, str]:
    """The median reply in milliseconds, and all the figures in words."""
    students = [_Student(f"student {n}", ring_of_blobs(3, 150, probes=[[0, 0]]), old) for n in range(STUDENTS)]
    until, process, memory = time.monotonic() + seconds, psutil.Process(server.process.pid), []

    async def watch() -> None:
        for _fifth in range(5):
            await asyncio.sleep(seconds / 5)
            memory.append(f"{sum(each.memory_info().rss for each in (process, *process.children())) / 2**20:.0f}")

    async def overload(scene: Scene) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(_Student("heavy", scene).drag(server.socket_url, until), seconds)

    drags = [student.drag(server.socket_url, until) for student in students]
    await asyncio.gather(watch(), *drags, *([overload(heavy)] if heavy else []))
    waits, counts = np.concatenate([s.waits for s in students]), [len(s.waits) for s in students]
    median, slow, slowest = 1000 * np.percentile(waits, [50, 95, 100])
    return median, (
        f"replies: median {median:,.0f} ms, 95th percentile {slow:,.0f} ms, slowest {slowest:,.0f} ms; "
        f"{min(counts)} to {max(counts)} frames each; {', '.join(memory)} MB after each fifth"
    )


def rows(long: float = LONG) -> list[Row]:
    with release() as folder, Server(folder=folder) as server:
        before, told = asyncio.run(_lesson(server, SECONDS, old=True))
    found = [(f"{STUDENTS} drag at once for {SECONDS} s, on the release: 3 classes, 150 points, RBF", told, "")]
    with Server("--workers", "2") as server:
        now, told = asyncio.run(_lesson(server, long))
        found.append(
            (f"the same for {long:.0f} s, with two workers", f"{before / now:.1f}×; {told}", "3×, level memory")
        )
        for name, scene in _heaviest().items():
            work = f"the same for {SECONDS} s, beside {len(scene.points):,} random points with {name}"
            found.append((work, asyncio.run(_lesson(server, SECONDS, scene))[1], "not frozen"))
        assert "Traceback" not in server.output(), server.output()
    return found


if __name__ == "__main__":
    report(rows())
