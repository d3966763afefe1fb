"""What a strategy costs: machines to train, machines to ask about each point, and time."""

from time import thread_time
from typing import NamedTuple

from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.progress import pulse
from svmviz.scene import Scene

# A quick solve is repeated for this many seconds, because on Windows the clock ticks only 64 times a second.
_LONG_ENOUGH = 0.05


class Counts(NamedTuple):
    trained: int  # a joint programme counts as one
    fewest_asked: int  # about one of the scene's points
    most_asked: int


def counts_of(model: Model) -> Counts:
    paths = (model.rule.path(f) for f in model.decision_function(model.scene.points[model.used]))
    asked = [len(model.machines if path is None else path) for path in paths]
    trained = 1 if model.joint else len(model.machines)
    return Counts(trained, min(asked), max(asked))


def training_time(scene: Scene) -> float:
    """The seconds of processor time that training from nothing takes. Other visitors' work does not count."""
    began, runs = thread_time(), 0
    while (spent := thread_time() - began) < _LONG_ENOUGH:
        pulse()
        train(scene)
        runs += 1
    return spent / runs
