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
    """Return the scene with one more class, which has the next free number and the first unused colour and marker."""
    taken = set(map(str, scene.classes))
    label = next(number for number in count(len(scene.classes) + 1) if str(number) not in taken)
    return _with_classes(scene, {}, [label])


def rename_class(scene: Scene, old: Label, new: str) -> Scene:
    """Return the scene with the class `old` called `new`."""
    return _with_classes(scene, {find(old, scene.classes): read_label(new.strip())})


def remove_class(scene: Scene, label: Label) -> Scene:
    """Return the scene without this class and its points."""
    return _with_classes(scene, {find(label, scene.classes): None})


def _with_classes(scene: Scene, changed: Mapping[Label, Label | None], added: Sequence[Label] = ()) -> Scene:
    """Return the scene with classes renamed, removed or added, in its points, its settings and its display.

    `changed` gives the new name of some classes, or None for a class that is removed. `added` lists the new classes.
    """
    becomes = {label: changed.get(label, label) for label in scene.classes}

    def renamed(labels: Sequence[Label]) -> list[Label]:
        """Return the labels under their new names, without those that are removed."""
        new_labels = (becomes[label] for label in labels)
        return [label for label in new_labels if label is not None]

    def kept(labels: Sequence[Label]) -> list[bool]:
        return [becomes[label] is not None for label in labels]

    def updated(name: str, value: Any) -> Any:
        """Return the new value of a setting. Only a value that is made of classes changes."""
        if name not in SETTINGS or isinstance(value, str | None):
            return value
        setting = SETTINGS[name]
        if setting.follow is not None:
            return setting.follow(value, becomes, added)
        return [*renamed(value), *added] if setting.kind == "order" else value

    population = []
    for component in scene.population:
        new_label = becomes[component.label]
        if new_label is not None:
            population.append(component.of_class(new_label))

    edited = scene.replace(
        population=population,
        points=scene.points[kept(scene.labels)],
        labels=renamed(scene.labels),
        sample_weight=scene.weights[kept(scene.labels)],
        test=(scene.test_points[kept(scene.test_labels)], renamed(scene.test_labels)),
        classes=[*renamed(scene.classes), *added],
        colours=list(compress(scene.colours, kept(scene.classes))),
        markers=list(compress(scene.markers, kept(scene.classes))),
        panels=[{name: updated(name, value) for name, value in panel.items()} for panel in scene.panels],
        **{name: updated(name, getattr(scene.settings, name)) for name in SETTINGS},
    )
    return _with_machines_renamed(scene, edited, renamed)


def _with_machines_renamed(before: Scene, after: Scene, renamed: Callable[[Sequence[Label]], list[Label]]) -> Scene:
    """Return `after` with its focus and its dragged labels under the machines' new names.

    A machine's name is made of its classes' numbers, and those shift when a class is removed.

    `renamed` turns a list of old labels into the new ones.
    """
    if before.focus is None and not before.label_positions:
        return after
    new_name_of: dict[str, str | None] = {}  # None for a machine that is gone
    # Labels keep their positions under every strategy. Where two strategies share a name, the scene's own decides.
    for strategy in (*STRATEGIES, before.settings.strategy):
        old_names = machine_names(before.replace(strategy=strategy))
        new_names = machine_names(after.replace(strategy=strategy))
        for (positive, negative), name in old_names.items():
            new_name_of[name] = new_names.get((tuple(renamed(positive)), tuple(renamed(negative))))
    positions = {}
    for name, position in before.label_positions.items():
        new_name = new_name_of.get(name, name)
        if new_name:
            positions[new_name] = position
    focus = new_name_of.get(before.focus, before.focus) if before.focus else None
    return after.replace(focus=focus, label_positions=positions)
