"""Changes to a scene that other parts of it must follow."""

from itertools import compress
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS, chooser_of
from svmviz.scene import values
from svmviz.scene.scene import Scene
from svmviz.svm.kernels import KERNELS


def with_kernel(scene: Scene, name: str) -> Scene:
    """The scene with this kernel as it usually is: what was tuned for the old one means something else here."""
    if values.choice("kernel", name, KERNELS) == scene.settings.kernel:
        return scene
    return scene.replace(**fresh_kernel(name))


def fresh_kernel(name: str, **own: Any) -> dict[str, Any]:
    """The changes that give this kernel with these parameters, and all the others as they usually are."""
    return {"kernel": name} | usual_parameters() | own


def usual_parameters() -> dict[str, Any]:
    return {key: each.default for key, each in SETTINGS.items() if chooser_of(key) == "kernel"}


def panel_with_kernel(scene: Scene, name: str) -> dict[str, Any]:
    """`with_kernel` for one panel of a comparison. What was not tuned for the scene's own kernel stays shared."""
    chosen = scene.settings
    others = [key for key in tuned(scene, name) if name != chosen.kernel and chosen.applies(key)]
    return {"kernel": name} | {key: SETTINGS[key].default for key in others}


def tuned(scene: Scene, kernel: str) -> list[str]:
    """The parameters of this kernel for which the scene holds other values than its usual ones."""
    usual = {"gamma": scene.usual_gamma, **KERNELS[kernel].usual}
    held = {own: getattr(scene.settings, own.name) for own in KERNELS[kernel].settings}
    return [own.name for own, value in held.items() if value not in (own.default, usual.get(own.name))]


def hold_out(scene: Scene, share: float, seed: int = 0) -> Scene:
    """This share of each class's points, picked by the seed, become test points. Every class keeps one to train on."""
    if not 0 < (part := values.number(share)) < 1:
        message = _("The share to hold out must be between 0 and 1, such as 0.3, not {value}.")
        raise SvmVizError(message.format(value=values.quoted(share)))
    held = held_out(scene.codes, part, seed, scene.used)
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
    """Which rows `hold_out` takes. The choice depends on the rows alone, not on the names or order of the classes."""
    if not (values.number(seed) >= 0 and values.number(seed).is_integer()):
        raise SvmVizError(_("seed must be a whole number from 0 up, not {value}.").format(value=values.quoted(seed)))
    shuffled = np.random.default_rng(int(seed)).permutation(len(codes))
    shuffled = shuffled if among is None else shuffled[among[shuffled]]
    held = np.zeros(len(codes), dtype=bool)
    for code in np.unique(codes[shuffled]):
        rows = shuffled[codes[shuffled] == code]
        held[rows[: min(int(share * len(rows) + 0.5), len(rows) - 1)]] = True
    return held
