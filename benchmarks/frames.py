"""The processor's time for one frame of a drag, from the message to the reply's JSON, against the release.

No browser takes part. Each side has a process of its own, and they take turns frame by frame, so they share any noise.
"""

import math
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import orjson

from benchmarks.common import Row, plain_ring, ratio, release, report

ROOT = Path(__file__).parents[1]
STEPS = 60

# For each scene that it reads, it prints how long the frame took.
_STAGE = """
import json, sys, time
from svmviz.live.session import Session
session = Session()
for step, line in enumerate(sys.stdin):
    display = dict(size=[800, 600], side=300, live=step > 0)
    message = dict(kind="frame", scene=json.loads(line), display=display)
    began = time.process_time()
    reply = session.handle(message)
    seconds = time.process_time() - began
    assert '"region"' in reply, reply[:300]
    print(seconds, flush=True)
"""


def _stage(folder: Path) -> Any:
    command = [sys.executable, "-c", _STAGE]
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.Popen(command, cwd=folder, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _seconds(stage: Any, scene: dict[str, Any]) -> float:
    stage.stdin.write(orjson.dumps(scene) + b"\n")
    stage.stdin.flush()
    return float(stage.stdout.readline())


def _frames(old: Path, classes: int, count: int) -> Row:
    scene = plain_ring(classes, count)
    times = []
    with _stage(ROOT) as ours, _stage(old) as theirs:
        for step in range(STEPS):
            scene["points"][0][:2] = 2.5 * math.cos(step / 8), 2.5 * math.sin(step / 8)
            times.append((_seconds(ours, scene), _seconds(theirs, scene)))
    now, before = map(statistics.median, zip(*times[1:], strict=True))
    return f"a frame of a drag, with its words: {classes} classes, {count:,} points, RBF", ratio(now, before), ""


def rows() -> list[Row]:
    with release() as old:
        return [_frames(old, 3, 150), _frames(old, 10, 1000)]


if __name__ == "__main__":
    report(rows())
