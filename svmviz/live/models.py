"""A bounded store of trained models, which all the sessions of a process share."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from cachetools import LRUCache

from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.progress import listening, report_progress, working_on
from svmviz.scene import Scene
from svmviz.scene.scene import problem_of

# A model's memory grows with the rows that its machines were trained on, at about 100 bytes each.
MAX_CACHED_ROWS = 500_000
MIN_CACHE_COST = 2500  # rows that are counted for even the smallest model, so that at most 200 models are kept


class _TrainingSlot(threading.Semaphore):
    """Permission to train. Whoever waits for it can show the progress of its holder: (machines done, machines)."""

    progress = (0, 1)


def _cache_cost(model: Model) -> int:
    return max(MIN_CACHE_COST, sum(len(machine.indices) for machine in model.machines))


_models: LRUCache[Hashable, Model] = LRUCache(MAX_CACHED_ROWS, _cache_cost)
_lock = threading.Lock()
# The stage and the page ask for the same model at the same moment: one trains it, and the other waits.
_slot_for_problem: WeakValueDictionary[Hashable, _TrainingSlot] = WeakValueDictionary()


def model_of(scene: Scene, previous: Model | None = None, live: bool = False) -> Model:
    """Return the scene's model, from the store if it is there.

    `previous` is the model of a similar scene, which saves time. `live` says that a gesture is under way. A model that
    is trained then depends a little on `previous`, so it is not stored.
    """
    problem = problem_of(scene)
    with _lock:
        slot = _slot_for_problem.setdefault(problem, _TrainingSlot())

    def share_progress(done: int, total: int) -> None:
        slot.progress = (done, total)

    with _holding(slot):
        with _lock:
            if problem in _models:
                return _models[problem]
        if live and previous and problem_of(previous.scene) == problem:
            return previous
        with listening(share_progress):
            model = train(scene, previous, live)
        if not live and _cache_cost(model) <= _models.maxsize:
            with _lock:
                _models[problem] = model
        return model


@contextmanager
def _holding(slot: _TrainingSlot) -> Iterator[None]:
    """Hold the slot inside this block. The wait for it reports progress, so it can be cancelled."""
    while not slot.acquire(timeout=0.1):
        with working_on(*slot.progress):
            report_progress()
    try:
        yield
    finally:
        slot.release()
