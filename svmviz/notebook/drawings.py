"""What was drawn in this kernel's widgets, so that running a cell again does not lose its drawing."""

from collections import deque
from dataclasses import dataclass

from IPython.core.getipython import get_ipython

from svmviz.scene import Scene


@dataclass
class DrawingRecord:
    """The record of one widget."""

    cell: str | None  # the id of the cell that made the widget, if the notebook tells it
    first: Scene
    latest: Scene | None = None  # None until something is drawn


_recent: deque[DrawingRecord] = deque(maxlen=100)


def begin(first: Scene) -> tuple[DrawingRecord, Scene | None]:
    """Return the record for a new widget, and what was last drawn in the same cell or from the same first scene."""
    drawing = DrawingRecord(_running_cell(), first)
    earlier = None
    for other in _recent:
        is_same_cell = drawing.cell is not None and other.cell == drawing.cell
        if other.latest is not None and (is_same_cell or other.first == first):
            earlier = other.latest
    _recent.append(drawing)
    return drawing, None if earlier == first else earlier


def _running_cell() -> str | None:
    request = getattr(get_ipython(), "parent_header", {})
    return request.get("metadata", {}).get("cellId")
