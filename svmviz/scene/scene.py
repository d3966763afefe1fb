"""The Scene: a preset, a lesson step, a saved file, a link and a live message are all one of these."""

import hashlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from functools import cached_property
from importlib import import_module
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS, load_built_in
from svmviz.scene import values
from svmviz.scene.classes import Label, known, read_classes
from svmviz.scene.display import READERS, Annotation, natural_view
from svmviz.scene.flat import arguments_of, flattened
from svmviz.scene.idle import warn_of_idle
from svmviz.scene.inputs import axis_name, by_name, columns_of, order_of, read_labelled, read_labels, read_test
from svmviz.scene.looks import Look
from svmviz.scene.population import Population
from svmviz.scene.scaling import scale_gamma
from svmviz.scene.settings import Settings
from svmviz.scene.view import View, filling_aspect, read_view
from svmviz.scene.weights import point_weights, read_sample_weight

Changes = dict[str, Any]  # some arguments of the constructor

# The constructor's arguments are of three kinds: these, which give the data; the SETTINGS, which say how to train;
# and those in READERS, which say how to display the result.
_DATA = ("points", "labels", "test", "classes", "sample_weight")
_CACHED = ("labels", "test_labels", "weights", "used")


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Scene:
    """Labelled points, the settings to train with, and how to show the result."""

    points: Floats  # (n, 2)
    codes: Ints  # (n,) each point's index into `classes`
    classes: tuple[Label, ...]  # may include classes that have no points yet
    sample_weight: Floats | None  # (n,), or None if every point has the weight 1
    test_points: Floats  # (m, 2) drawn and scored, never trained on
    test_codes: Ints  # (m,)
    settings: Settings
    colours: tuple[Look, ...]  # one for each class: an index into the palette, or "#rrggbb"
    markers: tuple[Look, ...]  # likewise: an index, or one of MARKERS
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
    show_panels: bool | None  # whether it is shown as a comparison; None means: if it has panels
    population: Population  # what the points are a sample of; empty if that is not known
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
        show_panels: bool | None = None,
        population: Any = (),
        title: str = "",
        x_name: str = "",
        y_name: str = "",
        credit: str = "",
        **settings: Any,
    ) -> None:
        """Check every argument and keep it. A faulty one raises SvmVizError.

        `points` has shape (n, 2), and `labels` gives each point's class. `test` is a pair of test points and their
        classes. `settings` are those of training, such as `kernel` and `C`. Each other argument sets the field of the
        same name.
        """
        load_built_in()
        _require_known(settings)
        self._set_data(points, labels, test, classes, sample_weight, axis_names=(x_name, y_name))
        self._set_settings(settings, others=None)
        x_column, y_column = self.columns or (None, None)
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
            show_panels=show_panels,
            population=population,
            title=title,
            x_name=axis_name(x_name, x_column),
            y_name=axis_name(y_name, y_column),
            credit=credit,
        )
        warn_of_idle(self, settings | {"panels": panels})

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

    @property
    def is_comparison(self) -> bool:
        """Whether a slide or a figure shows this scene as several panels, and not as one plane."""
        return bool(self.panels) if self.show_panels is None else self.show_panels

    def by_name(self, table: Any) -> Any:
        """Return a data frame with its columns in the order of this scene's axes. Anything else stays as it is."""
        return by_name(table, self.columns or (self.x_name, self.y_name), expected=bool(self.columns))

    def replace(self, **changes: Any) -> "Scene":
        """Return a copy in which some of the constructor's arguments are changed.

        `view=None` frames the points anew. So does a new aspect at which the view would be very long and thin.
        """
        # Only what changes is checked again, or dragging would be slow.
        copy = object.__new__(Scene)
        copy._set(**self.__dict__)
        display = {name: value for name, value in changes.items() if name in READERS}
        if len(display) < len(changes):
            _require_known(changes)
            copy._forget_cached()
            _change_data(self, copy, changes)
            _change_settings(self, copy, changes)
            display = _display_that_follows(self, copy, changes) | display
        if columns_of(changes.get("points")):
            display |= _axis_names_that_follow(self, copy, display)
        if "probes" in display:  # the names are cut or padded to the new number of probes
            display.setdefault("probe_names", self.probe_names)
        copy._set_display(**display)
        if "view" not in display and copy.aspect != self.aspect and copy.view.is_sliver(copy.aspect):
            copy._set_display(view=None)
        warn_of_idle(copy, changes)
        return copy

    # These methods change the scene, so they are called only while it is being made.

    def _set(self, **values_by_field: Any) -> None:
        self.__dict__.update(values_by_field)

    def _forget_cached(self) -> None:
        for name in _CACHED:
            self.__dict__.pop(name, None)

    def _set_data(self, points: Any, labels: Any, test: Any, classes: Any, sample_weight: Any, axis_names: Any) -> None:
        """Check and set the points, the test points, the classes and the weights.

        If the test points are a data frame and the points are not, its columns are chosen by `axis_names`.
        """
        X, training_labels = read_labelled("points", points, labels)
        columns = columns_of(points)
        test_points, test_labels = read_test(test)
        test_points = by_name(test_points, columns or axis_names, expected=bool(columns))
        test_points, test_labels = read_labelled("test", test_points, test_labels)
        all_labels = [*training_labels, *test_labels]
        classes, codes = read_classes(all_labels, order_of(labels, all_labels) if classes is None else classes)
        self._set(
            points=X,
            codes=codes[: len(X)],
            classes=classes,
            columns=columns,
            test_points=test_points,
            test_codes=codes[len(X) :],
            sample_weight=read_sample_weight(sample_weight, len(X)),
        )

    def _set_settings(self, chosen: Changes, others: Settings | None) -> None:
        self._set(settings=Settings.of(chosen, self.points, self.codes, self.classes, self.sample_weight, others))

    def _set_display(self, **display: Any) -> None:
        """Check and store the fields that change only the drawing.

        An aspect of None makes the points fill the plane.
        """
        if "aspect" in display and display["aspect"] is None:
            view = display.get("view", self.__dict__.get("view"))
            view = None if view is None else read_view(view)
            display["aspect"] = filling_aspect(self.points, view, self.settings.standardize)
        for name, read in READERS.items():
            if name in display:
                self.__dict__[name] = read(self, display[name])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and to_dict(self) == to_dict(other)

    def __hash__(self) -> int:
        return hash(problem_of(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_dict, (to_dict(self),), {"columns": self.columns}

    def __repr__(self) -> str:
        counts = {"point": len(self.points), "test point": len(self.test_points) or None, "class": len(self.classes)}
        return f"<Scene: {counted(counts)}, {self.settings.strategy}, {self.settings.kernel}>"

    def _repr_png_(self) -> Any:
        """Return its picture, for a notebook. Only this needs the painters, so they are imported no sooner."""
        return import_module("svmviz.cell_output").scene_png(self)


# The steps of `Scene.replace`. In each, `new` is the copy of `old` that is being made.


def _change_data(old: Scene, new: Scene, changes: Changes) -> None:
    """Give `new` the points, labels, classes and weights in `changes`. It takes the rest from `old`."""
    if not changes.keys() & _DATA:
        return
    data = {name: changes[name] if name in changes else getattr(old, name) for name in _DATA}
    if "labels" in changes and "classes" not in changes:
        # The old classes and their order are kept, unless a label is not among them.
        in_labels, _codes = read_classes(read_labels(changes["labels"]), None)
        if not set(map(str, in_labels)) <= set(map(str, old.classes)):
            data["classes"] = None
    if "test" in changes and not columns_of(data["points"]):
        test_points, test_labels = read_test(changes["test"])
        data["test"] = (old.by_name(test_points), test_labels)
    new._set_data(**data, axis_names=(old.x_name, old.y_name))
    new._set(columns=new.columns or old.columns)


def _change_settings(old: Scene, new: Scene, changes: Changes) -> None:
    """Give the `new` scene the settings of the `old` one, with the changes."""
    chosen: Changes = {}
    if _classes_differ(old, new):  # a setting may name classes, so all are checked again
        chosen = {name: getattr(old.settings, name) for name in SETTINGS}
    if _switches_standardizing(old, changes) and old.settings.gamma == old.usual_gamma:
        chosen["gamma"] = "scale"  # it was worked out for the old units, and not chosen
    chosen |= {name: value for name, value in changes.items() if name not in _DATA and name not in READERS}
    new._set_settings(chosen, others=old.settings)


def _display_that_follows(old: Scene, new: Scene, changes: Changes) -> Changes:
    """Return the fields of the display that must change with the new data and settings."""
    display: Changes = {}
    if len(new.test_points) and not len(old.test_points):  # the first test points are meant to be seen
        display["layers"] = old.layers | {"test"}
    if _classes_differ(old, new):
        display["panels"] = old.panels  # to be checked again
        display["population"] = [part for part in old.population if known(part.label, new.classes) is not None]
        for name in ("colours", "markers"):  # they stay with their classes, wherever those now stand
            look_of_class = dict(zip(old.classes, getattr(old, name), strict=True))
            display[name] = [look_of_class.get(label) for label in new.classes]
    if _switches_standardizing(old, changes) and changes["standardize"] and old.view == natural_view(old):
        display["view"] = None  # it was worked out for the old units, and not chosen
        display["aspect"] = None
    return display


def _axis_names_that_follow(old: Scene, new: Scene, display: Changes) -> Changes:
    """Return the axes' names for a new data frame. An axis that was named after its old column takes the new name."""
    names = {}
    for key, new_column, old_column in zip(("x_name", "y_name"), new.columns, old.columns or ("", ""), strict=True):
        old_name = getattr(old, key)
        chosen = "" if old_name == axis_name("", old_column) else old_name
        names[key] = axis_name(display.get(key, chosen), new_column)
    return names


def _classes_differ(old: Scene, new: Scene) -> bool:
    return repr(new.classes) != repr(old.classes)  # comparing the tuples would take True for 1


def _switches_standardizing(old: Scene, changes: Changes) -> bool:
    return changes.get("standardize") is (not old.settings.standardize)


def _require_known(keywords: Mapping[str, Any]) -> None:
    """Refuse a keyword that is nearly right, such as colors, and name the right one."""
    allowed = (*SETTINGS, *_DATA, *READERS)
    for name in keywords.keys() - allowed:
        for near in get_close_matches(name, allowed, 1, cutoff=0.8):
            message = _("There is no setting {name}. Did you mean {near}?")
            raise SvmVizError(message.format(name=values.quoted(name), near=near))


def counted(counts: Mapping[str, int | None]) -> str:
    """Return counts of things as a repr lists them: "6 points, 1 class". A count of None is left out."""
    parts = []
    for noun, count in counts.items():
        plural = noun + ("es" if noun.endswith("s") else "s")
        if count is not None:
            parts.append(f"{count} {noun if count == 1 else plural}")
    return ", ".join(parts)


# The fields that are also arguments of the constructor, under the same name and in the same form.
_PLAIN_FIELDS = tuple(
    field.name
    for field in fields(Scene)
    if field.name not in ("points", "codes", "test_points", "test_codes", "settings", "columns")
)


def problem_of(scene: Scene, places: bool = True) -> tuple[Any, ...]:
    """Return a hashable value that is equal for two scenes exactly when they train the same model.

    With `places=False`, it is also equal if they differ only in where their points are.
    """
    coordinates = scene.points.tobytes() if places else b""
    rows = coordinates + scene.codes.tobytes() + scene.weights.tobytes()
    return hashlib.sha256(rows).digest(), repr(scene.classes), scene.settings


def to_dict(scene: Scene) -> dict[str, Any]:
    """Return every field as plain JSON values, with points as [x, y, class]."""
    arguments: Changes = {"points": scene.points, "labels": scene.labels, "test": scene.test}
    arguments |= {name: getattr(scene, name) for name in _PLAIN_FIELDS}
    arguments |= {name: getattr(scene.settings, name) for name in SETTINGS}
    return flattened(arguments)


def from_dict(flat: Any) -> Scene:
    """Return the scene that `to_dict` made this from. Fields that are left out have their defaults."""
    load_built_in()
    return Scene(**arguments_of(flat, dict.fromkeys(("points", "test", *SETTINGS, *_PLAIN_FIELDS))))
