"""Scenes at the edge of what can be trained. Each has the reason that it cannot be, if it cannot."""

import math

import numpy as np

from svmviz.course.presets import preset
from svmviz.scene import Scene

_PETS = preset("pets", count=3)
_TURNS = np.repeat(np.arange(20), 3) * np.pi / 10
_CIRCLE = np.tile([5, 5.5, 6], 20)[:, None] * np.c_[np.cos(_TURNS), np.sin(_TURNS)]

DEGENERATE = {
    "empty": (Scene(), "no points yet"),
    "one class": (Scene([[0, 0], [1, 1]], [1, 1]), "Only one class"),
    "one point a class": (Scene([[0, 0], [1, 1], [2, 0]], [1, 2, 3], kernel="rbf"), None),
    "duplicates": (Scene([[0, 0]] * 3 + [[1, 0]] * 3, [1] * 3 + [2] * 3, kernel="poly", degree=2, coef0=0), None),
    "all in one place": (Scene([[0, 0]] * 6, [1, 2] * 3, kernel="poly", degree=2, coef0=0), None),
    "w = 0": (Scene([[-1, 0], [1, 0], [0, 0]], [1, 1, 2]), None),
    "hard margin": (_PETS.replace(C=math.inf), None),
    "inseparable": (preset("xor", count=4).replace(kernel="linear", C=math.inf), "No hard margin"),
    "huge": (Scene(_PETS.points * 1e50, _PETS.labels, kernel="rbf"), None),
    "huge and linear": (Scene(_PETS.points * 1e12, _PETS.labels), None),
    "tiny": (Scene(_PETS.points * 1e-50, _PETS.labels), None),
    "overflowing": (Scene(_PETS.points * 1e90, _PETS.labels, kernel="poly", gamma=1), "too large"),
    "unequal axes": (Scene(_PETS.points * (1, 1e4), _PETS.labels, standardize=True), None),
    "no probe": (_PETS.replace(probes=()), None),
    "an empty class": (Scene(_PETS.points, _PETS.labels, classes=["ant", *_PETS.classes]), None),
    "20 classes": (Scene(_CIRCLE, np.repeat(np.arange(20), 3), strategy="ovr", kernel="rbf"), None),
}
