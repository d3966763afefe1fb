"""The processor's time for one frame of a drag, from the message to the reply's JSON, against the release.

No browser takes part. Each side runs in processes of its own, in turn, so that they share any noise.
"""

import os
import subprocess
import sys
from pathlib import Path

import orjson

from benchmarks.common import Row, ratio, release, report, ring_of_blobs

ROOT = Path(__file__).parents[1]
ROUNDS = 3

# Reads a scene, drags its first point round a circle, and prints the median time of a frame.
_DRAG = """
import json, math, statistics, sys, time
{start}
scene, times = json.load(sys.stdin), []
for step in range(25):
    scene["points"][0][:2] = 2.5 * math.cos(step / 8), 2.5 * math.sin(step / 8)
    began = time.process_time()
    reply = frame(scene, dict(size=[800, 600], side=300, live=step > 0))
    times.append(time.process_time() - began)
    assert '"region"' in reply, reply[:300]
print(statistics.median(times[1:]))
"""
_NOW = """
from svmviz.live.session import Session
session = Session()
frame = lambda scene, display: session.handle(dict(kind="frame", scene=scene, display=display))
"""
_BEFORE = """
from svmviz.scene import from_dict
from svmviz.ui.stage.ask import Ask
from svmviz.ui.stage.frames import FrameMaker
maker = FrameMaker()
frame = lambda scene, display: maker.frame(from_dict(scene), Ask(**display))
"""


def _seconds(folder: Path, start: str, scene: bytes) -> float:
    command, env = [sys.executable, "-c", _DRAG.format(start=start)], os.environ | {"PYTHONPATH": str(folder)}
    return float(subprocess.run(command, cwd=folder, env=env, input=scene, stdout=subprocess.PIPE, check=True).stdout)


def _frames(old: Path, classes: int, count: int, target: str) -> Row:
    blobs = ring_of_blobs(classes, count)
    points = [[x, y, label] for (x, y), label in zip(blobs.points.tolist(), blobs.labels, strict=True)]
    fields = {"points": points, "kernel": "rbf", "C": 10, "gamma": blobs.settings.gamma, "view": list(blobs.view)}
    scene = orjson.dumps(fields | {"probes": [[0, 0]], "aspect": 1})
    times = [(_seconds(ROOT, _NOW, scene), _seconds(old, _BEFORE, scene)) for _round in range(ROUNDS)]
    now, before = map(min, zip(*times, strict=True))
    return f"a frame of a drag: {classes} classes, {count:,} points, RBF", ratio(now, before), target


def rows() -> list[Row]:
    with release() as old:
        return [_frames(Path(old), 3, 150, "1×"), _frames(Path(old), 10, 1000, "2.5×")]


if __name__ == "__main__":
    report(rows())
