"""The Scene: a preset, a lesson step, a saved file, a link and a live message are all one of these."""

import hashlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS
from svmviz.scene import values
from svmviz.scene.classes import Label, read_classes
from svmviz.scene.display import READERS, Annotation, natural_view
from svmviz.scene.flat import arguments_of, flattened
from svmviz.scene.idle import warn_of_idle
from svmviz.scene.inputs import axis_name, by_name, columns_of, order_of, read_labelled, read_labels, read_test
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
        _require_known(settings)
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
        """A copy with some of the constructor's arguments changed. `view=None` frames the points anew.

        So does a new aspect at which the view would be a sliver.
        """
        scene = object.__new__(Scene)
        scene.__dict__.update(self.__dict__)  # only what changes is checked again, or a drag would feel it
        display = {name: value for name, value in changes.items() if name in READERS}
        if "probes" in display:
            display.setdefault("probe_names", self.probe_names)
        if len(display.keys() & changes.keys()) < len(changes):
            display = self._change_problem(scene, changes) | display
        if columns_of(changes.get("points")):  # axes that were named after the old columns take the new ones' names
            for name, column, old in zip(("x_name", "y_name"), scene.columns, self.columns or ("", ""), strict=True):
                chosen = "" if getattr(self, name) == axis_name("", old) else getattr(self, name)
                display[name] = axis_name(display.get(name, chosen), column)
        scene._set_display(**display)
        if "view" not in display and scene.aspect != self.aspect and scene.view.is_sliver(scene.aspect):
            scene._set_display(view=None)
        warn_of_idle(scene, changes)
        return scene

    def _change_problem(self, scene: "Scene", changes: dict[str, Any]) -> dict[str, Any]:
        """Give a copy its new points and settings. Returns the fields of the display that must follow them."""
        _require_known(changes)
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


def _require_known(keywords: Mapping[str, Any]) -> None:
    """A keyword that is nearly right, such as colors, is answered with the right one."""
    known = (*SETTINGS, *_POINTS, *READERS)
    for name in keywords.keys() - known:
        for near in get_close_matches(name, known, 1, cutoff=0.8):
            message = _("There is no setting {name}. Did you mean {near}?")
            raise SvmVizError(message.format(name=values.quoted(name), near=near))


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


def problem_of(scene: Scene, places: bool = True) -> tuple[Any, ...]:
    """A hashable value that is equal for two scenes exactly when they train the same model.

    Without `places`, it is also equal where they differ only in where their points are.
    """
    rows = (scene.points.tobytes() if places else b"") + scene.codes.tobytes() + scene.weights.tobytes()
    return hashlib.sha256(rows).digest(), repr(scene.classes), scene.settings


def to_dict(scene: Scene) -> dict[str, Any]:
    """Every field as plain JSON values, with points as [x, y, class]."""
    return flattened(scene._arguments())


def from_dict(flat: Any) -> Scene:
    """The inverse of `to_dict`. Fields that are left out have their defaults."""
    return Scene(**arguments_of(flat, dict.fromkeys(("points", "test", *SETTINGS, *_FIELDS))))
