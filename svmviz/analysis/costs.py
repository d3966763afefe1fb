"""What a strategy costs: machines to train, machines to ask about each point, and time."""

from time import perf_counter
from typing import NamedTuple

from svmviz.analysis.cross_validation import Pulse
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.scene import Scene

# A quick solve is timed several times, because one reading of a few milliseconds is mostly noise.
_TIMINGS = 3
_LONG_ENOUGH = 0.1  # seconds


class Counts(NamedTuple):
    trained: int  # a joint programme counts as one
    fewest_asked: int  # about one of the scene's points
    most_asked: int


def counts_of(model: Model) -> Counts:
    paths = (model.rule.path(f) for f in model.decision_function(model.scene.points))
    asked = [len(model.machines if path is None else path) for path in paths]
    trained = sum(machine.solution is not None for machine in model.machines) or 1
    return Counts(trained, min(asked), max(asked))


def training_time(scene: Scene, pulse: Pulse = lambda: None) -> float:
    """The seconds that it takes to train the scene from nothing, not counting those spent in `pulse`."""
    times: list[float] = []

    def progress(done: int, total: int) -> None:
        times[-1] += perf_counter()
        pulse()
        times[-1] -= perf_counter()

    while len(times) < _TIMINGS and sum(times) < _LONG_ENOUGH:
        pulse()
        times.append(-perf_counter())
        train(scene, progress=progress)
        times[-1] += perf_counter()
    return min(times)
