"""The Scene: a preset, a lesson step, a saved file, a link and a live message are all one of these."""

import hashlib
import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS
from svmviz.scene import limits, values
from svmviz.scene.classes import Label, read_classes
from svmviz.scene.display import READERS, Annotation, natural_view
from svmviz.scene.idle import warn_of_idle
from svmviz.scene.inputs import axis_name, by_name, columns_of, order_of, read_labelled, read_labels, read_test
from svmviz.scene.layers import LAYERS
from svmviz.scene.looks import Look
from svmviz.scene.scaling import scale_gamma
from svmviz.scene.settings import Settings
from svmviz.scene.view import View, filling_aspect, read_view
from svmviz.scene.weights import point_weights, read_sample_weight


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
    columns: tuple[Hashable, ...]  # of the data frame that held the points, if one did; they are not saved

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
        self._set_points(points, labels, test, classes, sample_weight, (x_name, y_name))
        self.__dict__["settings"] = Settings.of(settings, self.points, self.codes, self.classes, self.sample_weight)
        x_name, y_name = map(axis_name, (x_name, y_name), self.columns or (None, None))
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
        warn_of_idle(self, settings | {"panels": panels})

    def _set_points(self, points: Any, labels: Any, test: Any, classes: Any, sample_weight: Any, axes: Any) -> None:
        """Only while the scene is being made, like `_set_display`."""
        X, own = read_labelled("points", points, labels)
        columns, (Q, truth) = columns_of(points), read_test(test)
        Q, truth = read_labelled("test", by_name(Q, columns or axes, bool(columns)), truth)
        classes, codes = read_classes([*own, *truth], order_of(labels, [*own, *truth]) if classes is None else classes)
        self.__dict__.update(points=X, codes=codes[: len(X)], classes=classes, columns=columns)
        self.__dict__.update(test_points=Q, test_codes=codes[len(X) :])
        self.__dict__.update(sample_weight=read_sample_weight(sample_weight, len(X)))

    def _set_display(self, **given: Any) -> None:
        if "aspect" in given and given["aspect"] is None:
            view = given.get("view", self.__dict__.get("view"))
            given["aspect"] = filling_aspect(
                self.points, None if view is None else read_view(view), self.settings.standardize
            )
        for name, read in READERS.items():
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

    def by_name(self, places: Any) -> Any:
        """Places in a data frame, with its columns in the order of this scene's axes."""
        return by_name(places, self.columns or (self.x_name, self.y_name), expected=bool(self.columns))

    def replace(self, **changes: Any) -> "Scene":
        """A copy with some of the constructor's arguments changed. `view=None` frames the points anew."""
        scene = object.__new__(Scene)
        scene.__dict__.update(self.__dict__)  # only what changes is checked again, or a drag would feel it
        display = {name: value for name, value in changes.items() if name in READERS}
        if "probes" in display:
            display.setdefault("probe_names", self.probe_names)
        if len(display.keys() & changes.keys()) < len(changes):
            display = self._change_problem(scene, changes) | display
        if columns_of(changes.get("points")):
            for name, column in zip(("x_name", "y_name"), scene.columns, strict=True):
                display[name] = axis_name(display.get(name, getattr(self, name)), column)
        scene._set_display(**display)
        warn_of_idle(scene, changes)
        return scene

    def _change_problem(self, scene: "Scene", changes: dict[str, Any]) -> dict[str, Any]:
        """Give a copy its new points and settings. Returns the fields of the display that must follow them."""
        kept: dict[str, Any] = {}
        display: dict[str, Any] = {}
        for name in ("labels", "test_labels", "weights", "used"):  # cached
            scene.__dict__.pop(name, None)
        if changes.keys() & _POINTS:
            scene._set_points(**self._points_with(changes), axes=(self.x_name, self.y_name))
            scene.__dict__.update(columns=scene.columns or self.columns)
            if not len(self.test_points) and len(scene.test_points):  # the first test points are meant to be seen
                display["layers"] = self.layers | {"test"}
        if repr(scene.classes) != repr(self.classes):  # True equals 1
            kept = {name: getattr(self.settings, name) for name in SETTINGS}
            display["panels"] = self.panels
            for name in ("colours", "markers"):  # they stay with their classes, wherever those now stand
                display[name] = list(map(dict(zip(self.classes, getattr(self, name), strict=True)).get, scene.classes))
        if changes.get("standardize") is (not self.settings.standardize):
            # What was worked out for the old units is worked out again; what the user chose stays.
            if self.settings.gamma == self.usual_gamma:
                kept["gamma"] = "scale"
            if changes["standardize"] and self.view == natural_view(self):
                display["view"] = display["aspect"] = None
        given = kept | {name: value for name, value in changes.items() if name not in (*_POINTS, *READERS)}
        settings = Settings.of(given, scene.points, scene.codes, scene.classes, scene.sample_weight, self.settings)
        scene.__dict__.update(settings=settings)
        return display

    def _points_with(self, changes: dict[str, Any]) -> dict[str, Any]:
        given = {name: changes[name] if name in changes else getattr(self, name) for name in _POINTS}
        if "labels" in changes and "classes" not in changes:
            named = read_classes(read_labels(changes["labels"]), None)[0]
            if not set(map(str, named)) <= set(map(str, self.classes)):
                given["classes"] = None
        if "test" in changes and not columns_of(given["points"]):
            Q, truth = read_test(changes["test"])
            given["test"] = self.by_name(Q), truth
        return given

    def _arguments(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in _FIELDS}
        chosen = {name: getattr(self.settings, name) for name in SETTINGS}
        return {"points": self.points, "labels": self.labels, "test": self.test} | own | chosen

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and to_dict(self) == to_dict(other)

    def __hash__(self) -> int:
        return hash(problem_of(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_dict, (to_dict(self),), {"columns": self.columns}

    def __repr__(self) -> str:
        counts = {"point": len(self.points), "test point": len(self.test_points) or None, "class": len(self.classes)}
        return f"<Scene: {counted(counts)}, {self.settings.strategy}, {self.settings.kernel}>"


def counted(counts: Mapping[str, int | None]) -> str:
    """For a repr: "6 points, 1 class"."""
    plural = {noun: noun + ("es" if noun.endswith("s") else "s") for noun in counts}
    return ", ".join(f"{n} {noun if n == 1 else plural[noun]}" for noun, n in counts.items() if n is not None)


_POINTS = ("points", "labels", "test", "classes", "sample_weight")
_FIELDS = tuple(
    field.name
    for field in fields(Scene)
    if field.name not in ("points", "codes", "test_points", "test_codes", "settings", "columns")
)


def problem_of(scene: Scene) -> tuple[Any, ...]:
    """A hashable value that is equal for two scenes exactly when they train the same model."""
    rows = scene.points.tobytes() + scene.codes.tobytes() + scene.weights.tobytes()
    digest = hashlib.blake2b(rows, digest_size=16).digest()
    return digest, repr(scene.classes), scene.settings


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
    keys = dict.fromkeys(("points", "test", *SETTINGS, *_FIELDS))
    for name in flat:
        if name not in keys:
            values.choice(_("A scene's key"), name, keys)
    points, labels = _columns("points", flat.get("points", ()))
    return Scene(**{**flat, "points": points, "labels": labels, "test": _columns("test", flat.get("test", ()))})


def _columns(name: str, given: Any) -> tuple[Floats, list[Any]]:
    rows = values.items(name, () if given is None and name == "test" else given, limits.MAX_POINTS)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, (list, tuple)) or len(row) != 3:
            raise SvmVizError(_("Point {number} must be written as [x, y, class].").format(number=number))
    return values.coordinates(name, [row[:2] for row in rows]), [row[2] for row in rows]


def _plain(value: Any) -> Any:
    if isinstance(value, (str, int)):  # most values are labels
        return value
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
