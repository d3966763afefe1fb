"""Time and peak memory from points to regions, as scenes grow. Each size runs in a process of its own."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import svmviz
from benchmarks.common import Row, report, ring_of_blobs


def _measure(classes: int, points: int, strategy: str) -> str:
    svmviz.regions(svmviz.fit(ring_of_blobs(3, 30)))  # pay for the imports first
    scene = ring_of_blobs(classes, points, strategy=strategy)
    began = time.perf_counter()
    model = svmviz.fit(scene)
    svmviz.regions(model)
    seconds = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{strategy} {1000 * seconds:,.0f} ms, {peak:,.0f} MB" + ("" if model.converged else " (not converged)")


def rows() -> list[Row]:
    found = []
    # A forked process inherits its parent's peak, so they come from a small server of their own.
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        for points in (200, 2000, 5000):
            for classes in (3, 10, 20):
                figures = [pool.submit(_measure, classes, points, strategy).result() for strategy in ("ovo", "ovr")]
                target = "under 1 GB" if points == 2000 else ""
                found.append((f"{points:,} points, {classes} classes, RBF", "; ".join(figures), target))
    return found


if __name__ == "__main__":
    report(rows())
