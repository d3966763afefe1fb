"""How each class looks: its scene's choice of colour and marker, in a palette."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.picture.style.palette import Palette, PaletteChoice, palette_of
from svmviz.scene import Label, Scene

# Colours nearer than this in Oklab, where black to white is 1, are taken for one another.
_ALIKE = 0.06
# No screen or paper shows true black, so very dark colours look more alike than their numbers say.
_FLARE = 0.02
# Oklab, from linear RGB: the cones' responses, then a mix of their cube roots.
_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])
# Linear RGB as it is seen with all three cones, without the green ones, and without the red ones.
_SIGHTS = np.array(
    [
        np.eye(3),
        [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
        [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    ]
)


class Look(NamedTuple):
    colour: str  # of its points
    marker: str
    tint: str  # of its region
    pattern: str  # of its region, where tints are not enough


def look_of(scene: Scene, code: int, palette: PaletteChoice = "light") -> Look:
    """Return the look of scene.classes[code]."""
    palette = palette_of(palette)
    colour = scene.colours[code]
    colour = palette.colours[colour] if isinstance(colour, int) else palette.adopt(colour)
    marker = scene.markers[code]
    marker = palette.markers[marker] if isinstance(marker, int) else marker
    return Look(colour, marker, palette.tint(colour), palette.patterns[code])


def side_colour(scene: Scene, side: tuple[Label, ...], palette: Palette) -> str:
    """Return the colour of one side of a machine: that of its class, or grey if it has several."""
    return look_of(scene, scene.classes.index(side[0]), palette).colour if len(side) == 1 else palette.muted


def alike_classes(scene: Scene, palette: PaletteChoice = "light") -> list[tuple[Label, Label]]:
    """Return the pairs of classes that are hard to tell apart.

    Their colours are alike, which is all that tells their regions apart. Or they share a marker, and their colours
    are alike to someone who is colour-blind, or in grey.
    """
    palette = palette_of(palette)
    looks = tuple(look_of(scene, code, palette) for code in range(len(scene.classes)))
    return [(scene.classes[i], scene.classes[j]) for i, j in _alike(looks, palette.monochrome)]


@lru_cache(maxsize=64)
def _alike(looks: tuple[Look, ...], monochrome: bool) -> list[tuple[int, int]]:
    """Return the pairs of indices whose looks are hard to tell apart. In monochrome only a shared marker counts."""
    seen = [_as_seen(look.colour) for look in looks]

    def alike(i: int, j: int) -> bool:
        near = np.linalg.norm(seen[i] - seen[j], axis=1) < _ALIKE
        if looks[i].marker == looks[j].marker:
            return bool(near.any())
        return bool(near[0]) and not monochrome

    return [pair for pair in combinations(range(len(looks)), 2) if alike(*pair)]


def _as_seen(colour: str) -> Floats:
    """Return the colour's coordinates in Oklab, with a row for each kind of sight."""
    linear = (np.array(list(bytes.fromhex(colour[1:]))) / 255) ** 2.2 + _FLARE
    return np.cbrt((_SIGHTS @ linear).clip(0) @ _CONES.T) @ _OKLAB.T
