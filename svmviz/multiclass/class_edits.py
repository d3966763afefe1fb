"""Adding, renaming and removing a class. Everything in the scene that names classes or machines follows."""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress, count
from typing import Any

from svmviz.multiclass.plan import machine_names
from svmviz.multiclass.rule import STRATEGIES
from svmviz.registry import SETTINGS
from svmviz.scene import Label, Scene
from svmviz.scene.classes import find, read_label


def add_class(scene: Scene) -> Scene:
    """One more class, with the next free number and the first unused colour and marker."""
    taken = set(map(str, scene.classes))
    label = next(number for number in count(len(scene.classes) + 1) if str(number) not in taken)
    return _with_classes(scene, {}, [label])


def rename_class(scene: Scene, old: Label, new: str) -> Scene:
    return _with_classes(scene, {find(old, scene.classes): read_label(new.strip())})


def remove_class(scene: Scene, label: Label) -> Scene:
    """The scene without this class and its points."""
    return _with_classes(scene, {find(label, scene.classes): None})


def _with_classes(scene: Scene, changed: Mapping[Label, Label | None], added: Sequence[Label] = ()) -> Scene:
    becomes = {label: changed.get(label, label) for label in scene.classes}

    def follow(labels: Sequence[Label]) -> list[Label]:
        return [new for label in labels if (new := becomes[label]) is not None]

    def stays(labels: Sequence[Label]) -> list[bool]:
        return [becomes[label] is not None for label in labels]

    def followed(name: str, value: Any) -> Any:
        follow = SETTINGS[name].follow if name in SETTINGS else None
        return value if follow is None or isinstance(value, str | None) else follow(value, becomes, added)

    edited = scene.replace(
        points=scene.points[stays(scene.labels)],
        labels=follow(scene.labels),
        sample_weight=scene.weights[stays(scene.labels)],
        test=(scene.test_points[stays(scene.test_labels)], follow(scene.test_labels)),
        classes=[*follow(scene.classes), *added],
        colours=list(compress(scene.colours, stays(scene.classes))),
        markers=list(compress(scene.markers, stays(scene.classes))),
        panels=[{name: followed(name, value) for name, value in panel.items()} for panel in scene.panels],
        **{name: followed(name, getattr(scene.settings, name)) for name in SETTINGS},
    )
    return _with_machines_renamed(scene, edited, follow)


def _with_machines_renamed(before: Scene, after: Scene, follow: Callable[[Sequence[Label]], list[Label]]) -> Scene:
    """A machine's name is made of its classes' places, which shift when one goes. The focus and its label follow."""
    if before.focus is None and not before.label_positions:
        return after
    renamed: dict[str, str | None] = {}
    # Labels keep their places under every strategy. Where two strategies share a name, the scene's own decides.
    for strategy in (*STRATEGIES, before.settings.strategy):
        old, new = (machine_names(scene.replace(strategy=strategy)) for scene in (before, after))
        renamed |= {name: new.get((tuple(follow(one)), tuple(follow(other)))) for (one, other), name in old.items()}
    places = {to: place for name, place in before.label_positions.items() if (to := renamed.get(name, name))}
    return after.replace(focus=before.focus and renamed.get(before.focus, before.focus), label_positions=places)
