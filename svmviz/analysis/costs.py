"""What a strategy costs: machines to train, machines to evaluate for each point, and time."""

from typing import NamedTuple

from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.progress import report_progress, work_clock
from svmviz.scene import Scene

# Quick training is repeated for this many seconds, because on Windows the clock ticks only 64 times a second.
_MIN_SECONDS = 0.05


class Counts(NamedTuple):
    """How many machines a model has, and how many it evaluates for one of its training points."""

    trained: int  # A joint programme counts as one.
    fewest_asked: int
    most_asked: int


def counts_of(model: Model) -> Counts:
    """Count the model's machines, and those that it evaluates for each training point."""
    evaluated = []
    for values in model.decision_function(model.scene.points[model.used]):
        path = model.rule.path(values)
        evaluated.append(len(model.machines) if path is None else len(path))
    trained = 1 if model.joint else len(model.machines)
    return Counts(trained=trained, fewest_asked=min(evaluated), most_asked=max(evaluated))


def training_time(scene: Scene) -> float:
    """Return the seconds of processor time that training the scene takes. Other visitors' work does not count."""
    began = work_clock()
    runs = 0
    while (seconds := work_clock() - began) < _MIN_SECONDS:
        report_progress()
        train(scene)
        runs += 1
    return seconds / runs
