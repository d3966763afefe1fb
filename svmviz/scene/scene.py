"""The Scene: a preset, a lesson step, a saved file, a link and a live message are all one of these."""

import hashlib
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import limits, values
from svmviz.scene.classes import Label, read_classes
from svmviz.scene.layers import LAYERS, read_layers
from svmviz.scene.scaling import Scaling, scale_gamma
from svmviz.scene.settings import SETTING_NAMES, Settings, read_settings
from svmviz.scene.view import View, read_view, view_around

# Standardized axes whose spreads differ by more than this are drawn in proportion to their spreads.
_UNEQUAL_SPREADS = 3.0
# What one panel of a comparison may change.
PANEL_SETTINGS = ("strategy", "kernel", "C", "gamma", "degree", "coef0", "ties", "positive_weight")


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Scene:
    """Labelled points, the settings to train with, and how to show the result."""

    points: Floats  # (n, 2)
    codes: Ints  # (n,) each point's place in `classes`
    classes: tuple[Label, ...]  # may include classes that have no points yet
    settings: Settings
    view: View
    aspect: float  # this many units of y are drawn as long as one unit of x
    layers: frozenset[str]
    probes: Floats  # (p, 2)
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
        view: Any = None,
        aspect: float | None = None,
        layers: Any = None,
        probes: Any = None,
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
        X = _rows("points", points, limits.MAX_POINTS)
        classes, codes = read_classes(labels, classes)
        if len(codes) != len(X):
            raise SvmVizError(
                _("There are {points} points but {labels} labels. Give one class for each point.").format(
                    points=len(X), labels=len(codes)
                )
            )
        chosen = _read_settings(settings, X, classes)
        self.__dict__.update(points=X, codes=codes, classes=classes, settings=chosen)
        self._set_display(
            probes=probes,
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
        for name, read in _DISPLAY.items():
            if name in given:
                self.__dict__[name] = read(self, given[name])

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """Each point's class."""
        return tuple(self.classes[code] for code in self.codes.tolist())

    def replace(self, **changes: Any) -> "Scene":
        """A copy with some of the constructor's arguments changed. `view=None` frames the points anew."""
        if changes.keys() <= _DISPLAY.keys():  # the points need not be checked again, which a drag would feel
            copy = object.__new__(Scene)
            copy.__dict__.update(self.__dict__)
            copy._set_display(**changes)
            return copy
        kept = self._arguments()
        if "standardize" in changes and changes["standardize"] is not self.settings.standardize:
            # What was worked out for the old units is worked out again; what the user chose stays.
            kept["aspect"] = None
            if self.settings.gamma == scale_gamma(self.points, self.settings.standardize):
                kept["gamma"] = "scale"
            if self.view == _natural_view(self):
                kept["view"] = None
        if "labels" in changes and "classes" not in changes:
            names = {str(label) for label in read_classes(changes["labels"], None)[0]}
            if not names <= set(map(str, self.classes)):
                kept["classes"] = None
        return Scene(**kept | changes)

    def _arguments(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in _FIELDS}
        return {"points": self.points, "labels": self.labels} | own | vars(self.settings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and to_dict(self) == to_dict(other)

    def __hash__(self) -> int:
        return hash(problem_of(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_dict, (to_dict(self),)

    def __repr__(self) -> str:
        size = f"{len(self.points)} points, {len(self.classes)} classes"
        return f"<Scene: {size}, {self.settings.strategy}, {self.settings.kernel}>"


_FIELDS = tuple(field.name for field in fields(Scene) if field.name not in ("points", "codes", "settings"))


def problem_of(scene: Scene) -> tuple[Any, ...]:
    """A hashable value that is equal for two scenes exactly when they train the same model."""
    digest = hashlib.blake2b(scene.points.tobytes() + scene.codes.tobytes(), digest_size=16).digest()
    return digest, scene.classes, scene.settings


def to_dict(scene: Scene) -> dict[str, Any]:
    """Every field as plain JSON values, with points as [x, y, class]."""
    flat = {name: _plain(value) for name, value in scene._arguments().items()}
    flat["points"] = [[x, y, label] for (x, y), label in zip(flat["points"], flat.pop("labels"), strict=True)]
    return flat


def from_dict(flat: Any) -> Scene:
    """The inverse of `to_dict`. Fields that are left out have their defaults."""
    if not isinstance(flat, Mapping):
        raise SvmVizError(_("A scene must be a JSON object, with its points under the key points."))
    for name in flat:
        values.choice(_("A scene's key"), name, ("points", *SETTING_NAMES, *_FIELDS))
    rows = values.items("points", flat.get("points", ()), limits.MAX_POINTS)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple) or len(row) != 3:
            raise SvmVizError(_("Point {number} must be written as [x, y, class].").format(number=number))
    return Scene(**{**flat, "points": [row[:2] for row in rows], "labels": [row[2] for row in rows]})


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, frozenset):
        return [name for name in LAYERS if name in value]
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return "inf" if value == math.inf else value


def _rows(name: str, value: Any, most: int, width: int = 2) -> Floats:
    values.require_list(name, value, most)
    return values.coordinates(name, value if hasattr(value, "__array__") else list(value), width)


def _read_settings(given: dict[str, Any], X: Floats, classes: Sequence[Label]) -> Settings:
    gamma = given.pop("gamma", "scale")
    clean = read_settings(given, classes)
    if isinstance(gamma, str) and gamma == "scale":
        gamma = scale_gamma(X, clean.get("standardize", False))
    return Settings(**clean, **read_settings({"gamma": gamma}, classes))


def _natural_view(scene: Scene) -> View:
    return view_around(np.vstack([scene.points, scene.probes]), scene.aspect)


def _natural_aspect(scene: Scene) -> float:
    across, up = Scaling.of(scene.points, scene.settings.standardize).spread
    ratio = min(max(up / across, 1e-30), 1e30)
    return 1.0 if 1 / _UNEQUAL_SPREADS <= ratio <= _UNEQUAL_SPREADS else ratio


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


def _read_panel(given: Any) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise SvmVizError(_('Each of the panels must be a set of settings, such as {"strategy": "ovr"}.'))
    for name in given:
        values.choice(_("A panel's setting"), name, PANEL_SETTINGS)
    return MappingProxyType(read_settings({name: given[name] for name in PANEL_SETTINGS if name in given}, ()))


def _text(name: str) -> Callable[[Scene, Any], str]:
    return lambda scene, value: values.text(name, value, limits.MAX_TEXT_LENGTH)


# How each field that has no effect on training is read. Later ones may depend on earlier ones.
_DISPLAY: dict[str, Callable[[Scene, Any], Any]] = {
    "probes": lambda scene, value: _rows("probes", () if value is None else value, limits.MAX_PROBES),
    "aspect": lambda scene, value: _natural_aspect(scene) if value is None else _read_aspect(value),
    "view": lambda scene, value: _natural_view(scene) if value is None else read_view(value),
    "layers": lambda scene, value: read_layers(value),
    "focus": lambda scene, value: None if value is None else values.text("focus", value, limits.MAX_NAME_LENGTH),
    "lines": lambda scene, value: _rows("lines", value, limits.MAX_LINES, width=4),
    "label_positions": lambda scene, value: _read_positions({} if value is None else value),
    "panels": lambda scene, value: tuple(map(_read_panel, values.items("panels", value, limits.MAX_PANELS))),
} | {name: _text(name) for name in ("title", "x_name", "y_name", "credit")}
