"""A bounded store of trained models, shared by the pages and the socket."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

from svmviz.multiclass.model import Model
from svmviz.multiclass.training import Progress, train
from svmviz.scene import Scene
from svmviz.scene.scene import problem_of

# A model's memory grows with the rows that its machines were trained on, at about 100 bytes each.
MOST_ROWS = 500_000
MOST_MODELS = 200

_models: OrderedDict[Hashable, Model] = OrderedDict()
_lock = threading.Lock()


def model_of(
    scene: Scene, progress: Progress | None = None, previous: Model | None = None, live: bool = False
) -> Model:
    """The scene's model. Only results that depend on the scene alone are stored: see `train` for `live`."""
    key = problem_of(scene)
    with _lock:
        if key in _models:
            _models.move_to_end(key)
            return _models[key]
    if live and previous and problem_of(previous.scene) == key:
        return previous
    model = train(scene, previous, live, progress)
    if not live:
        with _lock:
            _models[key] = model
            while len(_models) > MOST_MODELS or sum(map(_rows, _models.values())) > MOST_ROWS:
                _models.popitem(last=False)
    return model


def _rows(model: Model) -> int:
    return sum(len(machine.indices) for machine in model.machines)
