"""How each class looks: its scene's choice of colour and marker, in a palette."""

from typing import NamedTuple

from svmviz.picture.palette import Palette, PaletteChoice, palette_of
from svmviz.scene import Label, Scene


class Look(NamedTuple):
    colour: str  # of its points
    marker: str
    tint: str  # of its region
    pattern: str  # of its region, where tints are not enough


def look_of(scene: Scene, code: int, palette: PaletteChoice = "light") -> Look:
    """The look of scene.classes[code]."""
    palette = palette_of(palette)
    chosen, marker = scene.colours[code], scene.markers[code]
    colour = palette.colours[chosen] if isinstance(chosen, int) else palette.adopt(chosen)
    marker = palette.markers[marker] if isinstance(marker, int) else marker
    return Look(colour, marker, palette.tint(colour), palette.patterns[code])


def side_colour(scene: Scene, side: tuple[Label, ...], palette: Palette) -> str:
    """The colour of one side of a machine: its class's, or none in particular for several together."""
    return look_of(scene, scene.classes.index(side[0]), palette).colour if len(side) == 1 else palette.muted
