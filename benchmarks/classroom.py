"""A class of 40 drags at once on one server with two workers. fairness.py measures what heavy scenes do to others."""

import asyncio
import time
from dataclasses import dataclass, field

import numpy as np
import orjson
import psutil
from websockets.asyncio.client import connect

from benchmarks.common import Row, release, report, ring_of_blobs
from svmviz import Scene
from svmviz.files.scene_file import essentials
from tests.browser.server import Server

STUDENTS = 40
SECONDS = 20
LONG = 120  # for the memory
_STROKE = 20  # frames in one drag; letting go asks for the last one solved from nothing


@dataclass
class _Student:
    name: str
    scene: Scene
    waits: list[float] = field(default_factory=list)

    async def drag(self, url: str, until: float) -> None:
        """Asks again as soon as a frame arrives, as the stage does."""
        scene = essentials(self.scene.replace(title=self.name))
        async with connect(url, proxy=None, max_size=None) as socket:
            while (began := time.monotonic()) < until:
                scene["points"][0][:2] = 3 * np.cos(began).item(), 3 * np.sin(began).item()
                display = {"live": len(self.waits) % _STROKE > 0, "size": [800, 520], "side": 260}
                message = {"kind": "frame", "display": display}
                await socket.send(orjson.dumps(message | {"scene": scene}))
                while "progress" in (reply := orjson.loads(await socket.recv())):
                    pass
                (panel,) = reply["frame"]["panels"]
                assert panel["title"] == self.name, "a frame of another student's scene"
                assert "problem" not in panel, panel["problem"]
                self.waits.append(time.monotonic() - began)


async def _lesson(server: Server, seconds: float) -> tuple[float, str]:
    """The median reply in milliseconds, and all the figures in words."""
    students = [_Student(f"student {n}", ring_of_blobs(3, 150, probes=[[0, 0]])) for n in range(STUDENTS)]
    until, process, memory = time.monotonic() + seconds, psutil.Process(server.process.pid), []

    async def watch() -> None:
        for _fifth in range(5):
            await asyncio.sleep(seconds / 5)
            memory.append(f"{sum(each.memory_info().rss for each in (process, *process.children())) / 2**20:.0f}")

    drags = [student.drag(server.socket_url, until) for student in students]
    await asyncio.gather(watch(), *drags)
    waits, counts = np.concatenate([s.waits for s in students]), [len(s.waits) for s in students]
    median, slow, slowest = 1000 * np.percentile(waits, [50, 95, 100])
    return median, (
        f"replies: median {median:,.0f} ms, 95th percentile {slow:,.0f} ms, slowest {slowest:,.0f} ms; "
        f"{min(counts)} to {max(counts)} frames each; {', '.join(memory)} MB after each fifth"
    )


def rows(long: float = LONG) -> list[Row]:
    with release() as folder, Server("--workers", "2", folder=folder) as server:
        before, figures = asyncio.run(_lesson(server, SECONDS))
    found = [(f"{STUDENTS} drag at once for {SECONDS} s, on the release: 3 classes, 150 points, RBF", figures, "")]
    with Server("--workers", "2") as server:
        now, figures = asyncio.run(_lesson(server, long))
        found.append((f"the same for {long:.0f} s, today", f"{before / now:.2f}×; {figures}", "1×, level memory"))
        assert "Traceback" not in server.output(), server.output()
    return found


if __name__ == "__main__":
    report(rows())
