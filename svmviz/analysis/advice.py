"""What to try when a classifier does hardly better than chance.

Nothing is suggested on trust. Each remedy is first trained on some of the points and scored on others.
"""

import math
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np

from svmviz.arrays import Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.training import train_machines
from svmviz.numerals import exact, percent
from svmviz.progress import report_progress
from svmviz.scene import Label, Scene, values

Where = Literal["plane", "command", "python"]

MIN_POINTS = 8  # with fewer, the points are a worked example, and an accuracy says little
# An accuracy is near chance if it is at most this far above chance, and also covers
# less than this share of the way from chance to 100 %.
_NEAR_CHANCE_LEAD = 0.2
_NEAR_CHANCE_SHARE = 0.4
_LEAST_ERRORS_REMOVED = 0.3  # a remedy must remove at least this share of the errors
# These bound the work of a quick fit.
_MOST_TRAINING_POINTS = 150
_MOST_TEST_POINTS = 600
_FOLDS = 3


class Remedy(NamedTuple):
    label: str  # for a button, such as "Use the RBF kernel"
    changes: Mapping[str, Any]  # the keywords of `Scene.replace`
    accuracy: float  # of the quick fit, on points that it was not trained on

    def sentence(self, where: Where = "plane") -> str:
        """Return the suggestion, with the flags or the keywords that carry it out."""
        if where == "plane":
            message = _("{remedy}: a quick fit then got {accuracy} right.")
        else:
            message = _("{remedy} ({how}): a quick fit then got {accuracy} right.")
        spell = _flag if where == "command" else _keyword
        separator = " " if where == "command" else ", "
        how = separator.join(spell(name, value) for name, value in self.changes.items())
        return message.format(remedy=self.label, how=how, accuracy=percent(self.accuracy))


class Advice(NamedTuple):
    problem: str  # one sentence, which gives the accuracy
    remedies: tuple[Remedy, ...]  # the best first; none if nothing that was tried helps

    def text(self, where: Where) -> str:
        """Return the problem and its remedies as one note."""
        return " ".join([self.problem, *(remedy.sentence(where) for remedy in self.remedies)])


def advice(model: Model) -> Advice | None:
    """Return what is wrong with a poor model and what would help. A good model gets None, at once."""
    problem = _problem(model)
    if problem is None:
        return None
    # Our quick fits say nothing about what would help a model from scikit-learn.
    return Advice(problem, () if model.foreign else _remedies(model))


def is_poor(model: Model) -> bool:
    """Say whether `advice` has anything to say. This trains nothing."""
    return _problem(model) is not None


def quoted_class(label: Label) -> str:
    """Return a class as a sentence calls it. A name is quoted, since "no" or "in" would read as a plain word."""
    name = spoken(label)
    return values.quoted(name) if name == str(label) else name


def is_near_chance(accuracy: float, chance: float) -> bool:
    """Say whether an accuracy is hardly better than `chance`, the accuracy of always giving the same answer."""
    lead = accuracy - chance
    return lead <= _NEAR_CHANCE_LEAD + 1e-9 and lead < _NEAR_CHANCE_SHARE * (1 - chance)


def is_clear_gain(before: float, after: float, point_count: int) -> bool:
    """Say whether an accuracy on so many points has risen by enough to matter, and by more than luck explains."""
    standard_error = math.sqrt(before * (1 - before) / min(point_count, _MOST_TEST_POINTS))
    return after - before > max(_LEAST_ERRORS_REMOVED * (1 - before), 2 * standard_error)


def chance_accuracy(scene: Scene) -> float:
    """Return the accuracy of always answering with the largest class."""
    class_sizes = np.bincount(scene.codes[scene.used])
    return float(class_sizes.max() / class_sizes.sum())


def quick_accuracy(scene: Scene) -> float:
    """Return the accuracy of the scene's settings on points that they were not trained on, with bounded work.

    It is 0 if the settings cannot be trained.
    """
    settings = scene.settings.replace(solver="auto")
    correct = 0
    tested = 0
    for training, test in _splits(scene):
        report_progress()
        try:
            trained = train_machines(
                scene.points[training], scene.codes[training], scene.classes, settings, scene.weights[training]
            )
            winners = trained.decide(scene.points[test]).winner
        except SvmVizError:
            return 0.0
        code_of_winner = np.array([scene.classes.index(label) for label in trained.classes])
        correct += int((code_of_winner[winners] == scene.codes[test]).sum())
        tested += len(test)
    return correct / max(tested, 1)


def _splits(scene: Scene) -> Iterator[tuple[Ints, Ints]]:
    """Yield the rows to train on and the rows to score. Both have the classes in proportion."""
    rows = np.random.RandomState(0).permutation(np.flatnonzero(scene.used))
    rows = rows[np.argsort(scene.codes[rows], kind="stable")]  # class by class, and shuffled within each
    positions = np.arange(len(rows))
    if len(rows) <= _MOST_TRAINING_POINTS:
        for fold in range(_FOLDS):
            is_test = positions % _FOLDS == fold
            yield rows[~is_test], rows[is_test]
    else:
        is_training = positions % math.ceil(len(rows) / _MOST_TRAINING_POINTS) == 0
        others = rows[~is_training]
        yield rows[is_training], others[:: math.ceil(len(others) / _MOST_TEST_POINTS)]


def _problem(model: Model) -> str | None:
    """Return a sentence if the model does no better than chance on its training points. Otherwise return None."""
    # A good model of many features may well look poor on one slice.
    if model.is_slice or model.used.sum() < MIN_POINTS:
        return None
    confusion = model.confusion()
    class_sizes = confusion.sum(axis=1)
    has_points = class_sizes > 0  # a model from scikit-learn may be shown with only some of its classes' points
    if has_points.sum() < 2:
        return None
    winners = np.flatnonzero(confusion.sum(axis=0))
    if len(winners) == 1:
        message = _(
            "Every point is classified as {name}, so the training accuracy is {accuracy}: no better than chance."
        )
        return message.format(name=quoted_class(model.classes[winners[0]]), accuracy=percent(model.accuracy))

    # Weights may trade some accuracy for finding a small class. So the classes, counted equally, must do poorly too.
    chance = chance_accuracy(model.scene)
    mean_recall = float(np.mean(confusion.diagonal()[has_points] / class_sizes[has_points]))
    if is_near_chance(model.accuracy, chance) and is_near_chance(mean_recall, 1 / int(has_points.sum())):
        message = _(
            "The training accuracy is {accuracy}, which is near chance: always answering {name} gives {chance}."
        )
        largest = quoted_class(model.classes[int(class_sizes.argmax())])
        return message.format(accuracy=percent(model.accuracy), name=largest, chance=percent(chance))
    return None


def _remedies(model: Model) -> tuple[Remedy, ...]:
    """Return at most two remedies that a quick fit confirms. A remedy of two steps must beat those of one."""
    scene = model.scene
    point_count = int(model.used.sum())
    to_beat = max(model.accuracy, chance_accuracy(scene))
    confirmed: list[Remedy] = []
    for candidates in (_single_steps(scene), _double_steps(scene)):
        for label, changes in candidates:
            accuracy = quick_accuracy(scene.replace(**changes))
            if is_clear_gain(to_beat, accuracy, point_count):
                confirmed.append(Remedy(label, changes, accuracy))
        to_beat = max([to_beat, *(remedy.accuracy for remedy in confirmed)])
        if to_beat > 0.9:
            break
    confirmed.sort(key=lambda remedy: -remedy.accuracy)
    return tuple(confirmed[:2])


def _single_steps(scene: Scene) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the changes of one setting that might help, each as its label and its arguments for `Scene.replace`."""
    settings = scene.settings
    if not settings.standardize:
        # The old γ belongs to the old units.
        new_gamma = {"gamma": "scale"} if settings.applies("gamma") else {}
        yield _("Standardize the axes"), {"standardize": True, **new_gamma}
    if settings.kernel != "rbf":
        yield _("Use the RBF kernel"), {"kernel": "rbf", "gamma": "scale"}
    else:
        yield _("Use the default γ"), {"gamma": "scale"}
    if settings.C < 1:
        yield _("Raise C to 1"), {"C": 1}


def _double_steps(scene: Scene) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the remedies that change two settings or more at once, each as its label and its changes."""
    settings = scene.settings
    both = {"standardize": True, "kernel": "rbf", "gamma": "scale"}
    if not settings.standardize and settings.kernel != "rbf":
        yield _("Standardize and use the RBF kernel"), both
    if settings.C < 100:
        yield _("Standardize and use the RBF kernel with C = 100"), both | {"C": 100}


def _flag(name: str, value: Any) -> str:
    if value is True:
        return f"--{name}"
    return f"--{name} {value if isinstance(value, str) else exact(value)}"


def _keyword(name: str, value: Any) -> str:
    return f'{name}="{value}"' if isinstance(value, str) else f"{name}={value}"
