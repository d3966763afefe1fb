"""Changes to a scene that other parts of it must follow."""

from itertools import compress
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS, chooser_of
from svmviz.scene import values
from svmviz.scene.naming import name_of
from svmviz.scene.scene import Scene
from svmviz.svm.kernels import KERNELS


def with_kernel(scene: Scene, name: str) -> Scene:
    """Return the scene with this kernel and its default parameters. Those of the old kernel would not suit it."""
    if values.choice("kernel", name, KERNELS) == scene.settings.kernel:
        return scene
    return scene.replace(**fresh_kernel(name))


def fresh_kernel(name: str, **parameters: Any) -> dict[str, Any]:
    """Return the changes that give this kernel with these parameters, and the defaults for all the others."""
    return {"kernel": name} | usual_parameters() | parameters


def usual_parameters() -> dict[str, Any]:
    """Return the default of every kernel's every parameter."""
    return {key: setting.default for key, setting in SETTINGS.items() if chooser_of(key) == "kernel"}


def panel_with_kernel(scene: Scene, name: str) -> dict[str, Any]:
    """Return a panel that has this kernel. It resets the parameters that were tuned for the scene's own kernel."""
    if name == scene.settings.kernel:
        return {"kernel": name}
    to_reset = [key for key in tuned(scene, name) if scene.settings.applies(key)]
    return {"kernel": name} | {key: SETTINGS[key].default for key in to_reset}


def tuned(scene: Scene, kernel: str) -> list[str]:
    """Return the names of this kernel's parameters that the user has changed in the scene.

    A parameter is unchanged if it holds its default, or the number that the default stands for: γ = "scale" stands for
    a number that comes from the points, and coef0 = None for the kernel's usual offset.
    """
    default_as_number = {"gamma": scene.usual_gamma, **KERNELS[kernel].usual}
    return [
        setting.name
        for setting in KERNELS[kernel].settings
        if getattr(scene.settings, setting.name) not in (setting.default, default_as_number.get(setting.name))
    ]


def hold_out(scene: Scene, share: float, seed: int = 0) -> Scene:
    """Return the scene with this share of each class's points as test points. Every class keeps one to train on."""
    if not 0 < values.number(share) < 1:
        message = _("The share to hold out must be between 0 and 1, such as 0.3, not {value}.")
        raise SvmVizError(message.format(value=values.quoted(share)))
    held = held_out(scene.codes, values.number(share), seed, scene.used)
    if not held.any():
        raise SvmVizError(_("There are too few points to hold any out. Add points, or hold out a larger share."))
    return scene.replace(
        points=scene.points[~held],
        labels=list(compress(scene.labels, ~held)),
        sample_weight=scene.weights[~held],
        test=(np.vstack([scene.test_points, scene.points[held]]), [*scene.test_labels, *compress(scene.labels, held)]),
        gamma="scale" if scene.settings.gamma == scene.usual_gamma else scene.settings.gamma,
    )


def held_out(codes: Ints, share: float, seed: int, among: Bools | None = None) -> Bools:
    """Return which rows become test points: this share of each class, where `codes` gives each row's class.

    With `among`, only those rows are considered. The choice depends on the seed, but not on the names or order of the
    classes.
    """
    if not (values.number(seed) >= 0 and values.number(seed).is_integer()):
        message = _("{name} must be a whole number from 0 up, not {value}.")
        raise SvmVizError(message.format(name=name_of("seed"), value=values.quoted(seed)))
    shuffled = np.random.default_rng(int(seed)).permutation(len(codes))
    shuffled = shuffled if among is None else shuffled[among[shuffled]]
    held = np.zeros(len(codes), dtype=bool)
    for code in np.unique(codes[shuffled]):
        rows = shuffled[codes[shuffled] == code]
        count = min(int(share * len(rows) + 0.5), len(rows) - 1)
        held[rows[:count]] = True
    return held
