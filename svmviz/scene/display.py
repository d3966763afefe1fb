"""The fields of a Scene that have no effect on training, and how each is checked."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from pydantic import Field

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import limits, values
from svmviz.scene.inputs import read_places
from svmviz.scene.layers import read_layers
from svmviz.scene.looks import read_colour, read_looks, read_marker
from svmviz.scene.settings import panel_settings, read_settings
from svmviz.scene.validation import NUMBER, Document, Switch, checked, line
from svmviz.scene.view import MAX_ASPECT, MIN_ASPECT, View, read_view, view_around

if TYPE_CHECKING:
    from svmviz.scene.scene import Scene

Name = Annotated[str, *line(limits.MAX_NAME_LENGTH)]
Sentence = Annotated[str, *line(limits.MAX_TEXT_LENGTH)]
Coordinate = Annotated[float, Field(ge=-limits.MAX_COORDINATE, le=limits.MAX_COORDINATE), NUMBER]


class Annotation(Document):
    """A text on the plane, with an arrow if it points `to` a place."""

    text: Sentence
    at: tuple[Coordinate, Coordinate]
    to: tuple[Coordinate, Coordinate] | None = None


# The fields that a type describes in full. The schema of the scene file is made from these, too.
TYPES: dict[str, Any] = {
    "aspect": Annotated[float, Field(ge=MIN_ASPECT, le=MAX_ASPECT), NUMBER],
    "probe_names": Annotated[tuple[Name, ...], Field(max_length=limits.MAX_PROBES)],
    "annotations": Annotated[tuple[Annotation, ...], Field(max_length=limits.MAX_ANNOTATIONS)],
    "math": Switch,
    "focus": Name | None,
    "label_positions": Annotated[dict[Name, tuple[Coordinate, Coordinate]], Field(max_length=limits.MAX_CLASSES**2)],
    **dict.fromkeys(("title", "x_name", "y_name", "credit"), Sentence),
}


def natural_view(scene: "Scene") -> View:
    return view_around(np.vstack([scene.points, scene.test_points, scene.probes]), scene.aspect)


def _typed(name: str) -> Callable[["Scene", Any], Any]:
    return lambda scene, value: checked(TYPES[name], value, name)


def _probe_names(scene: "Scene", given: Any) -> tuple[str, ...]:
    """As many as there are probes."""
    count = len(scene.probes)
    return (*checked(TYPES["probe_names"], () if given is None else given, "probe_names"), *[""] * count)[:count]


def _label_positions(scene: "Scene", given: Any) -> Mapping[str, tuple[float, float]]:
    places = checked(TYPES["label_positions"], {} if given is None else given, "label_positions")
    return MappingProxyType(dict(sorted(places.items())))


def _panels(scene: "Scene", given: Any) -> tuple[Mapping[str, Any], ...]:
    return tuple(_panel(scene, panel) for panel in values.items("panels", given, limits.MAX_PANELS))


def _panel(scene: "Scene", given: Any) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise SvmVizError(_('Each of the panels must be a set of settings, such as {"strategy": "ovr"}.'))
    for name in given:
        values.choice(_("A panel's setting"), name, (*panel_settings(), "title"))
    panel = read_settings({name: given[name] for name in panel_settings() if name in given}, scene.classes)
    title = checked(TYPES["title"], given.get("title", ""), "panels, title")
    return MappingProxyType(panel | ({"title": title} if title else {}))


# A later field may depend on earlier ones.
READERS: dict[str, Callable[["Scene", Any], Any]] = {
    "probes": lambda scene, value: read_places("probes", () if value is None else value, limits.MAX_PROBES),
    **{name: _typed(name) for name in TYPES},
    "probe_names": _probe_names,
    "label_positions": _label_positions,
    "view": lambda scene, value: natural_view(scene) if value is None else read_view(value),
    "colours": lambda scene, value: read_looks("colours", value, scene.classes, read_colour),
    "markers": lambda scene, value: read_looks("markers", value, scene.classes, read_marker),
    "layers": lambda scene, value: read_layers(value),
    "lines": lambda scene, value: values.rows("lines", value, limits.MAX_LINES, width=4),
    "panels": _panels,
}
