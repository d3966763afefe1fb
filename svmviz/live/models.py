"""A bounded store of trained models, shared by the pages and the socket."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, nullcontext
from weakref import WeakValueDictionary

from cachetools import LRUCache

from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.progress import listening, pulse, working_on
from svmviz.scene import Scene
from svmviz.scene.scene import problem_of
from svmviz.svm.numerics.gram import MAX_STORED

# A model's memory grows with the rows that its machines were trained on, at about 100 bytes each.
_MOST_ROWS = 500_000
_UPKEEP = 2500  # rows that are counted for any model, so that at most 200 are kept


class _Turn(threading.Semaphore):
    """The right to train, and how far its holder has come: (machines done, machines)."""

    reached = 0, 1


def _rows(model: Model) -> int:
    return max(_UPKEEP, sum(len(machine.indices) for machine in model.machines))


_models: LRUCache[Hashable, Model] = LRUCache(_MOST_ROWS, _rows)
_lock = threading.Lock()
# The stage and the page ask for the same model at the same moment: one trains it, and the other waits.
_trainers: WeakValueDictionary[Hashable, _Turn] = WeakValueDictionary()
# Training on thousands of points can take most of a gigabyte, so only a few may at once.
_large = _Turn(3)


def model_of(scene: Scene, previous: Model | None = None, live: bool = False) -> Model:
    """The scene's model. Only results that depend on the scene alone are stored: see `train` for `live`."""
    key = problem_of(scene)
    with _lock:
        trainer = _trainers.setdefault(key, _Turn())

    def hear(done: int, total: int) -> None:
        trainer.reached = done, total

    with _holding(trainer):
        with _lock:
            if key in _models:
                return _models[key]
        if live and previous and problem_of(previous.scene) == key:
            return previous
        with _holding(_large) if len(scene.points) > MAX_STORED else nullcontext(), listening(hear):
            model = train(scene, previous, live)
        if not live and _rows(model) <= _models.maxsize:
            with _lock:
                _models[key] = model
        return model


@contextmanager
def _holding(turn: _Turn) -> Iterator[None]:
    """Whoever waits keeps hearing how it goes, and so can give up."""
    while not turn.acquire(timeout=0.1):
        with working_on(*turn.reached):
            pulse()
    try:
        yield
    finally:
        turn.release()
