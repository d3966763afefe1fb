"""The same classifier trained on other samples of the same size. How far their boundaries spread is its variance."""

import threading
from collections.abc import Hashable

import numpy as np
from cachetools import LRUCache

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.numerals import whole
from svmviz.scene import Scene
from svmviz.scene.limits import MAX_COORDINATE
from svmviz.scene.population import Component
from svmviz.scene.scene import problem_of

RESAMPLES = 10
MAX_RESAMPLED_POINTS = 1000  # in a scene; training ten times on more would take too long for a layer

_MOST_ROWS = 300_000  # that the kept models' machines were trained on, at about 100 bytes each


def _rows(model: Model) -> int:
    return max(2000, sum(len(machine.indices) for machine in model.machines))


_models: LRUCache[Hashable, Model] = LRUCache(_MOST_ROWS, _rows)
_lock = threading.Lock()


def why_no_resamples(model: Model) -> str | None:
    """Return why this model is not trained again on other samples, or None if it can be."""
    if model.foreign:
        return _("Other samples cannot be shown for a model that was trained elsewhere.")
    if len(model.scene.points) > MAX_RESAMPLED_POINTS:
        return _("Other samples are shown for at most {most} points.").format(most=whole(MAX_RESAMPLED_POINTS))
    return None


def resampled_scenes(scene: Scene) -> list[Scene]:
    """Return ten scenes with the same settings, and as many points in each class, but other points.

    A class that is in the scene's population is drawn from it. Any other is drawn from its own points, with
    replacement: this is the bootstrap. The same scene always gives the same samples.
    """
    return [_resampled(scene, seed) for seed in range(RESAMPLES)]


def resampled_models(scene: Scene) -> list[Model]:
    """Return a model for each of the resampled scenes that can be trained. A hard margin may fail on some."""
    models = []
    for sample in resampled_scenes(scene):
        try:
            models.append(_trained(sample))
        except SvmVizError:
            continue
    return models


def _resampled(scene: Scene, seed: int) -> Scene:
    """Return the scene with another sample of the same size in each class, and without test points.

    A class is drawn from the scene's population if that is known. Otherwise it is drawn from its own points, with
    replacement (a bootstrap sample).
    """
    points = scene.points.copy()
    weights = scene.weights.copy()
    for code, label in enumerate(scene.classes):
        random = np.random.default_rng([seed, code])
        rows = np.flatnonzero((scene.codes == code) & scene.used)
        components = [component for component in scene.population if component.label == label]
        if components:
            points[rows] = _drawn_from(components, len(rows), random)
        elif len(rows):
            chosen = random.choice(rows, len(rows))
            points[rows] = scene.points[chosen]
            weights[rows] = scene.weights[chosen]
    return scene.replace(points=points, sample_weight=None if scene.sample_weight is None else weights, test=None)


def _drawn_from(components: list[Component], count: int, random: np.random.Generator) -> Floats:
    weights = np.array([component.weight for component in components])
    chosen = random.choice(len(components), count, p=weights / weights.sum())
    means = np.array([component.mean for component in components])[chosen]
    deviations = np.array([component.sd for component in components])[chosen]
    return np.clip(means + deviations * random.standard_normal((count, 2)), -MAX_COORDINATE, MAX_COORDINATE)


def _trained(sample: Scene) -> Model:
    """Return the model for one sample of points.

    Models are kept, so that panning trains nothing. Nor does dragging a point that a sample does not hold.
    """
    key = problem_of(sample)
    with _lock:
        model = _models.get(key)
    if model is None:
        model = train(sample)
        with _lock:
            _models[key] = model
    return model
