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
from svmviz.scene.naming import name_of
from svmviz.scene.population import read_population
from svmviz.scene.settings import panel_settings, read_settings
from svmviz.scene.validation import NUMBER, Coordinate, Document, Switch, checked, line
from svmviz.scene.view import MAX_ASPECT, MIN_ASPECT, View, read_view, view_around

if TYPE_CHECKING:
    from svmviz.scene.scene import Scene

Name = Annotated[str, *line(limits.MAX_NAME_LENGTH)]
Sentence = Annotated[str, *line(limits.MAX_TEXT_LENGTH)]
Reader = Callable[["Scene", Any], Any]  # takes the scene so far and what was given, and returns the field's value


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
    "show_panels": Switch | None,
    **dict.fromkeys(("title", "x_name", "y_name", "credit"), Sentence),
}


def natural_view(scene: "Scene") -> View:
    """Return the view that frames the scene's points, test points and probes."""
    return view_around(np.vstack([scene.points, scene.test_points, scene.probes]), scene.aspect)


def _reader_by_type(name: str) -> Reader:
    return lambda scene, value: checked(TYPES[name], value, name)


def _read_probe_names(scene: "Scene", value: Any) -> tuple[str, ...]:
    """Return as many names as there are probes."""
    names = checked(TYPES["probe_names"], () if value is None else value, "probe_names")
    count = len(scene.probes)
    return (names + ("",) * count)[:count]


def _read_label_positions(scene: "Scene", value: Any) -> Mapping[str, tuple[float, float]]:
    positions = checked(TYPES["label_positions"], {} if value is None else value, "label_positions")
    return MappingProxyType(dict(sorted(positions.items())))


def _read_panels(scene: "Scene", panels: Any) -> tuple[Mapping[str, Any], ...]:
    return tuple(_read_panel(scene, panel) for panel in values.items("panels", panels, limits.MAX_PANELS))


def _read_panel(scene: "Scene", changes: Any) -> Mapping[str, Any]:
    """Return one panel of a comparison, checked: the settings that it changes, and its title if it has one."""
    if not isinstance(changes, Mapping):
        raise SvmVizError(_('Each of the panels must be a set of settings, such as {"strategy": "ovr"}.'))
    for name in changes:
        values.choice(_("A panel's setting"), name, (*panel_settings(), "title"))
    panel = read_settings({name: changes[name] for name in panel_settings() if name in changes}, scene.classes)
    if title := checked(TYPES["title"], changes.get("title", ""), f"{name_of('panels')}, {name_of('title')}"):
        panel["title"] = title
    return MappingProxyType(panel)


# Fields are read in this order, so a reader may use the fields before its own.
READERS: dict[str, Reader] = {
    "probes": lambda scene, value: read_places("probes", () if value is None else value, limits.MAX_PROBES),
    **{name: _reader_by_type(name) for name in TYPES},
    "probe_names": _read_probe_names,
    "label_positions": _read_label_positions,
    "view": lambda scene, value: natural_view(scene) if value is None else read_view(value),
    "colours": lambda scene, value: read_looks("colours", value, scene.classes, read_colour),
    "markers": lambda scene, value: read_looks("markers", value, scene.classes, read_marker),
    "layers": lambda scene, value: read_layers(value),
    "lines": lambda scene, value: values.rows("lines", value, limits.MAX_LINES, width=4),
    "panels": _read_panels,
    "population": lambda scene, value: read_population(value, scene.classes),
}
