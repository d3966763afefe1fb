"""What a page can hold. A panel is one of:

- a function from a size to a Picture, such as `lambda size: plane.draw(scene, model, size, options.palette)`.
  It is asked for the size that the page has left for it, so type and lines keep their proper weight;
- a finished Picture, which is enlarged or reduced to fit;
- a `Drawing`, which draws whatever it likes on a Matplotlib SubFigure.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.figure import SubFigure

from svmviz.picture.shapes import Key, Picture

Size = tuple[float, float]


@dataclass(frozen=True)
class Drawing:
    """Axes made with `subfigure.subplots()` or `add_subplot()` are kept clear of each other and of the edges."""

    draw: Callable[[SubFigure], object]
    shape: float = 0.68  # the height that suits it, as a share of its width


Panel = Picture | Drawing | Callable[[Size], Picture]


def picture_of(panel: Panel, size: Size) -> Picture | None:
    """Return the panel's Picture, drawn at this size if it is not finished yet. A Drawing has none."""
    if isinstance(panel, Drawing):
        return None
    return panel if isinstance(panel, Picture) else panel(size)


def fitted(picture: Picture, room: Size) -> Picture:
    """Return the picture with the largest size of the same proportions that fits the room."""
    zoom = min(np.divide(room, picture.size))
    return replace(picture, size=(picture.size[0] * zoom, picture.size[1] * zoom))


def keys_of(pictures: Sequence[Picture]) -> list[Key]:
    """Return the keys of all the pictures' legends. Of two with the same text, the one with more samples is kept."""
    keys: dict[str, Key] = {}
    for picture in pictures:
        for key in picture.legend:
            if key.text not in keys or len(key.samples) > len(keys[key.text].samples):
                keys[key.text] = key
    return list(keys.values())
