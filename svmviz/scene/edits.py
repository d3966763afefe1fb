"""Changes to a scene's classes, which its labels, tree and order must all follow."""

from collections.abc import Mapping
from itertools import compress
from typing import Any

from svmviz.scene.classes import Label, map_tree, read_label
from svmviz.scene.scene import Scene


def rename_class(scene: Scene, old: Label, new: str) -> Scene:
    return _with_classes(scene, {old: read_label(new.strip())})


def remove_class(scene: Scene, label: Label) -> Scene:
    """The scene without this class and its points."""
    return _with_classes(scene, {label: None})


def _with_classes(scene: Scene, changed: Mapping[Label, Label | None]) -> Scene:
    becomes = {label: changed.get(label, label) for label in scene.classes}

    def follow(labels: Any) -> list[Label]:
        return [new for label in labels if (new := becomes[label]) is not None]

    tree, order = scene.settings.tree, scene.settings.order
    if isinstance(tree, tuple):
        pruned = map_tree(tree, becomes.get)
        tree = pruned if isinstance(pruned, tuple) else "balanced"

    def stays(labels: Any) -> list[bool]:
        return [becomes[label] is not None for label in labels]

    def weighted(weights: Any) -> Any:
        if not isinstance(weights, Mapping):
            return weights
        return {becomes[label]: weight for label, weight in weights.items() if becomes[label] is not None} or None

    return scene.replace(
        points=scene.points[stays(scene.labels)],
        sample_weight=scene.weights[stays(scene.labels)],
        test=(scene.test_points[stays(scene.test_labels)], follow(scene.test_labels)),
        colours=list(compress(scene.colours, stays(scene.classes))),
        markers=list(compress(scene.markers, stays(scene.classes))),
        class_weight=weighted(scene.settings.class_weight),
        labels=follow(scene.labels),
        classes=follow(scene.classes),
        tree=tree,
        order=order and follow(order),
    )
