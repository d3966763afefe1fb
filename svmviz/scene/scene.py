"""The Scene: a preset, a lesson step, a saved file, a link and a live message are all one of these."""

import hashlib
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS
from svmviz.scene import limits, values
from svmviz.scene.classes import Label, read_classes
from svmviz.scene.layers import LAYERS, read_layers
from svmviz.scene.looks import Look, read_colour, read_looks, read_marker
from svmviz.scene.scaling import scale_gamma
from svmviz.scene.settings import Settings, panel_settings, read_settings, read_switch
from svmviz.scene.validation import Document, checked, rule
from svmviz.scene.view import View, filling_aspect, read_view, view_around
from svmviz.scene.weights import point_weights, read_sample_weight


class Annotation(Document):
    """A text on the plane, with an arrow if it points `to` a place."""

    text: Annotated[str, rule(lambda value: values.text("text", value, limits.MAX_TEXT_LENGTH))]
    at: Annotated[tuple[float, float], rule(lambda value: _rows("at", [value], 1)[0].tolist())]
    to: Annotated[tuple[float, float], rule(lambda value: _rows("to", [value], 1)[0].tolist())] | None = None


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Scene:
    """Labelled points, the settings to train with, and how to show the result."""

    points: Floats  # (n, 2)
    codes: Ints  # (n,) each point's place in `classes`
    classes: tuple[Label, ...]  # may include classes that have no points yet
    sample_weight: Floats | None  # (n,), or None if every point has the weight 1
    test_points: Floats  # (m, 2) drawn and scored, never trained on
    test_codes: Ints  # (m,)
    settings: Settings
    colours: tuple[Look, ...]  # one for each class: a place in the palette, or "#rrggbb"
    markers: tuple[Look, ...]  # likewise: a place, or one of MARKERS
    view: View
    aspect: float  # this many units of y are drawn as long as one unit of x
    layers: frozenset[str]
    probes: Floats  # (p, 2)
    probe_names: tuple[str, ...]  # (p,) "" stands for the usual letter
    annotations: tuple[Annotation, ...]
    math: bool  # whether $…$ in the user's text is mathematics
    focus: str | None  # the name of the machine that is shown alone
    lines: Floats  # (l, 4) the user's own separating lines, each through two points
    label_positions: Mapping[str, tuple[float, float]]  # labels that were dragged, by name
    panels: tuple[Mapping[str, Any], ...]  # the settings that each panel of a comparison changes
    title: str
    x_name: str
    y_name: str
    credit: str  # where the data came from

    def __init__(
        self,
        points: Any = (),
        labels: Any = (),
        *,
        classes: Any = None,
        sample_weight: Any = None,
        test: Any = None,
        colours: Any = None,
        markers: Any = None,
        view: Any = None,
        aspect: float | None = None,
        layers: Any = None,
        probes: Any = None,
        probe_names: Any = (),
        annotations: Any = (),
        math: bool = False,
        focus: str | None = None,
        lines: Any = (),
        label_positions: Any = None,
        panels: Any = (),
        title: str = "",
        x_name: str = "",
        y_name: str = "",
        credit: str = "",
        **settings: Any,
    ) -> None:
        X, labels = _labelled("points", points, labels)
        Q, truth = _labelled("test", *_pair(test))
        classes, codes = read_classes([*labels, *truth], classes)
        weights = read_sample_weight(sample_weight, len(X))
        chosen = Settings.of(settings, X, codes[: len(X)], classes, weights)
        self.__dict__.update(points=X, codes=codes[: len(X)], classes=classes, settings=chosen)
        self.__dict__.update(test_points=Q, test_codes=codes[len(X) :], sample_weight=weights)
        self._set_display(
            colours=colours,
            markers=markers,
            probes=probes,
            probe_names=probe_names,
            annotations=annotations,
            math=math,
            aspect=aspect,
            view=view,
            layers=layers,
            focus=focus,
            lines=lines,
            label_positions=label_positions,
            panels=panels,
            title=title,
            x_name=x_name,
            y_name=y_name,
            credit=credit,
        )

    def _set_display(self, **given: Any) -> None:
        """Only while the scene is being made."""
        if "aspect" in given and given["aspect"] is None:
            view = given.get("view", self.__dict__.get("view"))
            given["aspect"] = filling_aspect(self.points, None if view is None else read_view(view))
        for name, read in _DISPLAY.items():
            if name in given:
                self.__dict__[name] = read(self, given[name])

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """Each point's class."""
        return tuple(self.classes[code] for code in self.codes.tolist())

    @cached_property
    def test_labels(self) -> tuple[Label, ...]:
        return tuple(self.classes[code] for code in self.test_codes.tolist())

    @property
    def test(self) -> tuple[Floats, tuple[Label, ...]]:
        """The test points and their classes, as the constructor takes them."""
        return self.test_points, self.test_labels

    @cached_property
    def weights(self) -> Floats:
        """Each point's own weight, also where none was given."""
        return frozen(np.ones(len(self.points))) if self.sample_weight is None else self.sample_weight

    @cached_property
    def used(self) -> Bools:
        """Which points are trained on: all but those that have, or whose class has, the weight 0."""
        return frozen(point_weights(self.codes, self.classes, self.settings.class_weight, self.sample_weight) > 0)

    @property
    def usual_gamma(self) -> float:
        """What γ = "scale" gives for these points."""
        return scale_gamma(self.points[self.used], self.settings.standardize)

    def replace(self, **changes: Any) -> "Scene":
        """A copy with some of the constructor's arguments changed. `view=None` frames the points anew."""
        if changes.keys() <= _DISPLAY.keys():  # the points need not be checked again, which a drag would feel
            copy = object.__new__(Scene)
            copy.__dict__.update(self.__dict__)
            copy._set_display(**{"probe_names": self.probe_names} | changes)
            return copy
        kept = self._arguments()
        if "standardize" in changes and changes["standardize"] is not self.settings.standardize:
            # What was worked out for the old units is worked out again; what the user chose stays.
            if self.settings.gamma == self.usual_gamma:
                kept["gamma"] = "scale"
            if changes["standardize"] and self.view == _natural_view(self):
                kept["view"] = kept["aspect"] = None
        if "labels" in changes and "classes" not in changes:
            given = values.items("labels", changes["labels"], limits.MAX_POINTS)
            if not set(map(str, read_classes(given, None)[0])) <= set(map(str, self.classes)):
                kept["classes"] = None
        looks = {name: dict(zip(self.classes, kept.pop(name), strict=True)) for name in ("colours", "markers")}
        scene = Scene(**kept | changes)
        # Colours and markers stay with their classes, wherever those now stand.
        scene._set_display(
            **{name: list(map(own.get, scene.classes)) for name, own in looks.items() if name not in changes}
        )
        return scene

    def _arguments(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in _FIELDS}
        chosen = {name: getattr(self.settings, name) for name in SETTINGS}
        return {"points": self.points, "labels": self.labels, "test": self.test} | own | chosen

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and to_dict(self) == to_dict(other)

    def __hash__(self) -> int:
        return hash(problem_of(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_dict, (to_dict(self),)

    def __repr__(self) -> str:
        size = f"{len(self.points)} points, {len(self.classes)} classes"
        return f"<Scene: {size}, {self.settings.strategy}, {self.settings.kernel}>"


_FIELDS = tuple(
    field.name
    for field in fields(Scene)
    if field.name not in ("points", "codes", "test_points", "test_codes", "settings")
)


def problem_of(scene: Scene) -> tuple[Any, ...]:
    """A hashable value that is equal for two scenes exactly when they train the same model."""
    rows = scene.points.tobytes() + scene.codes.tobytes() + scene.weights.tobytes()
    digest = hashlib.blake2b(rows, digest_size=16).digest()
    return digest, scene.classes, scene.settings


def to_dict(scene: Scene) -> dict[str, Any]:
    """Every field as plain JSON values, with points as [x, y, class]."""
    flat = {name: _plain(value) for name, value in scene._arguments().items()}
    flat["points"] = [[x, y, label] for (x, y), label in zip(flat["points"], flat.pop("labels"), strict=True)]
    flat["test"] = [[x, y, label] for (x, y), label in zip(*flat["test"], strict=True)]
    return flat


def from_dict(flat: Any) -> Scene:
    """The inverse of `to_dict`. Fields that are left out have their defaults."""
    if not isinstance(flat, Mapping):
        raise SvmVizError(_("A scene must be a JSON object, with its points under the key points."))
    for name in flat:
        values.choice(_("A scene's key"), name, ("points", "test", *SETTINGS, *_FIELDS))
    points, labels = _columns("points", flat.get("points", ()))
    return Scene(**{**flat, "points": points, "labels": labels, "test": _columns("test", flat.get("test") or ())})


def _columns(name: str, given: Any) -> tuple[list[Any], list[Any]]:
    rows = values.items(name, given, limits.MAX_POINTS)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple) or len(row) != 3:
            raise SvmVizError(_("Point {number} must be written as [x, y, class].").format(number=number))
    return [row[:2] for row in rows], [row[2] for row in rows]


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, frozenset):
        return [name for name in LAYERS if name in value]
    if isinstance(value, Mapping):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, Annotation):
        return value.model_dump(mode="json")
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return "inf" if value == math.inf else value


def _rows(name: str, value: Any, most: int, width: int = 2) -> Floats:
    values.require_list(name, value, most)
    return values.coordinates(name, value if hasattr(value, "__array__") else list(value), width)


def _labelled(name: str, points: Any, labels: Any) -> tuple[Floats, list[Any]]:
    X, labels = _rows(name, points, limits.MAX_POINTS), values.items("labels", labels, limits.MAX_POINTS)
    if len(labels) != len(X):
        message = _("There are {points} points but {labels} labels. Give one class for each point.")
        raise SvmVizError(message.format(points=len(X), labels=len(labels)))
    return X, labels


def _pair(test: Any) -> Sequence[Any]:
    if test is None or (isinstance(test, list | tuple) and not test):
        return (), ()
    if not isinstance(test, list | tuple) or len(test) != 2:
        raise SvmVizError(_("test must be a pair: the test points, and their classes."))
    return test


def _probe_names(given: Any, count: int) -> tuple[str, ...]:
    names = [
        values.text("probe_names", name, limits.MAX_NAME_LENGTH)
        for name in values.items("probe_names", given, limits.MAX_PROBES)
    ]
    return tuple([*names, *[""] * count][:count])


def _natural_view(scene: Scene) -> View:
    return view_around(np.vstack([scene.points, scene.test_points, scene.probes]), scene.aspect)


def _read_aspect(value: object) -> float:
    aspect = values.number(value)
    if not 1e-30 <= aspect <= 1e30:
        raise SvmVizError(_("aspect must be a positive number, not {value}.").format(value=values.quoted(value)))
    return aspect


def _read_positions(given: Any) -> Mapping[str, tuple[float, float]]:
    if not isinstance(given, Mapping):
        raise SvmVizError(_("label_positions must give a place [x, y] for each label's name."))
    places = _rows("label_positions", list(given.values()), limits.MAX_CLASSES**2).tolist()
    names = [values.text("label_positions", name, limits.MAX_NAME_LENGTH) for name in given]
    return MappingProxyType(dict(sorted(zip(names, map(tuple, places), strict=True))))


def _read_panel(given: Any, classes: Sequence[Label]) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise SvmVizError(_('Each of the panels must be a set of settings, such as {"strategy": "ovr"}.'))
    for name in given:
        values.choice(_("A panel's setting"), name, (*panel_settings(), "title"))
    panel = read_settings({name: given[name] for name in panel_settings() if name in given}, classes)
    title = values.text("title", given.get("title", ""), limits.MAX_TEXT_LENGTH)
    return MappingProxyType(panel | ({"title": title} if title else {}))


def _text(name: str) -> Callable[[Scene, Any], str]:
    return lambda scene, value: values.text(name, value, limits.MAX_TEXT_LENGTH)


# How each field that has no effect on training is read. Later ones may depend on earlier ones.
_DISPLAY: dict[str, Callable[[Scene, Any], Any]] = {
    "probes": lambda scene, value: _rows("probes", () if value is None else value, limits.MAX_PROBES),
    "probe_names": lambda scene, value: _probe_names(value, len(scene.probes)),
    "colours": lambda scene, value: read_looks("colours", value, scene.classes, read_colour),
    "markers": lambda scene, value: read_looks("markers", value, scene.classes, read_marker),
    "annotations": lambda scene, value: tuple(
        checked(list[Annotation], values.items("annotations", value, limits.MAX_ANNOTATIONS), "annotations")
    ),
    "math": lambda scene, value: read_switch("math", value),
    "aspect": lambda scene, value: _read_aspect(value),
    "view": lambda scene, value: _natural_view(scene) if value is None else read_view(value),
    "layers": lambda scene, value: read_layers(value),
    "focus": lambda scene, value: None if value is None else values.text("focus", value, limits.MAX_NAME_LENGTH),
    "lines": lambda scene, value: _rows("lines", value, limits.MAX_LINES, width=4),
    "label_positions": lambda scene, value: _read_positions({} if value is None else value),
    "panels": lambda scene, value: tuple(
        _read_panel(panel, scene.classes) for panel in values.items("panels", value, limits.MAX_PANELS)
    ),
} | {name: _text(name) for name in ("title", "x_name", "y_name", "credit")}


def __getattr__(name: str) -> Any:
    if name != "PANEL_SETTINGS":
        raise AttributeError(name)
    return tuple(panel_settings())
