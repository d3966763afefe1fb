"""The scenes and the stopwatch that the benchmarks share."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from svmviz import Scene

RELEASE = "ed37dad"
Row = tuple[str, str, str]  # the work, what was measured, the target


def ring_of_blobs(classes: int, points: int, **changes: Any) -> Scene:
    """Round classes on a circle, each overlapping its neighbours. RBF, C = 10 and γ = "scale" unless changed."""
    labels = np.arange(points) % classes
    turns = 2 * np.pi * labels / classes
    centres = np.c_[np.cos(turns), np.sin(turns)] * 2 / np.sin(np.pi / classes)
    X = (centres + np.random.default_rng(0).normal(size=(points, 2))).round(3)
    settings: dict[str, Any] = {"kernel": "rbf", "C": 10}
    return Scene(X, labels + 1, **settings | changes)


def plain_ring(classes: int, points: int) -> dict[str, Any]:
    """That scene with a probe in its middle, as JSON values that the release reads too."""
    blobs = ring_of_blobs(classes, points)
    rows = [[x, y, label] for (x, y), label in zip(blobs.points.tolist(), blobs.labels, strict=True)]
    settings = {"kernel": "rbf", "C": 10, "gamma": blobs.settings.gamma}
    return {"points": rows, **settings, "view": list(blobs.view), "aspect": 1, "probes": [[0, 0]]}


def side_by_side(*works: Callable[[], object], rounds: int) -> list[float]:
    """Each work's median time in seconds. They take turns, after one round to warm up, so that they share any noise."""
    times: list[list[float]] = [[] for _work in works]
    for _round in range(rounds + 1):
        for work, taken in zip(works, times, strict=True):
            began = time.perf_counter()
            work()
            taken.append(time.perf_counter() - began)
    return [statistics.median(taken[1:]) for taken in times]


@contextmanager
def release() -> Iterator[Path]:
    """A folder with the package as it was released, for a server or a process to start in."""
    archive = subprocess.run(["git", "archive", RELEASE, "svmviz"], capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


def ratio(ours: float, theirs: float) -> str:
    return f"{theirs / ours:.1f}× ({1000 * ours:,.1f} ms against {1000 * theirs:,.1f} ms)"


def report(rows: list[Row]) -> None:
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
