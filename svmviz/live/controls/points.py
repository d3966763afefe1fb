"""The classes and the table of points, and the stage's own buttons that change them."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from svmviz.i18n import _, ngettext
from svmviz.live.controls.kinds import Context, Control, Outcome, button, control, group, words
from svmviz.live.controls.settings import number_or_word
from svmviz.multiclass import class_edits
from svmviz.multiclass.output_codes import cycle_cell
from svmviz.numerals import exact, whole
from svmviz.picture.style.looks import look_of
from svmviz.scene import Scene, from_dict, to_dict, values
from svmviz.scene.looks import MARKERS
from svmviz.scene.validation import checked

# What Clear removes. Classes and settings stay.
CLEARED = ("points", "test", "probes", "lines", "annotations", "title", "x_name", "y_name", "credit")
_PAGE = 100  # rows of the table
_MARKER_SIGNS = dict(zip(MARKERS, "●▲■◆▼★✚⬟◀⧗▶✦▬⧓◓▮✸◒▰➤", strict=True))


def actions(context: Context) -> Iterator[Control]:
    scene = context.scene

    def clear() -> Outcome:
        gone = [*CLEARED, "sample_weight", "probe_names", "label_positions", "focus"]
        # A plane that was stretched for one table's units is of no use for drawing.
        gone += ["view", "gamma", "standardize"] if scene.aspect != 1 else []
        kept = {name: value for name, value in to_dict(scene).items() if name not in gone}
        return from_dict(kept | {"aspect": 1}), {"note": _("Cleared. Undo brings the points back.")}

    yield button("clear", "", clear)
    yield control("text", "cell", "", None, lambda cell: cycle_cell(scene, *_row_and_column(cell)))
    yield button("add_class", "", lambda: class_edits.add_class(scene))


def _row_and_column(cell: str) -> tuple[int, int]:
    return checked(tuple[int, int], cell.split(","), "cell")


def classes(context: Context) -> Iterator[Control]:
    scene = context.scene
    names = _("Class"), _("Marker"), _("Weight"), _("Points")
    head = [words(_("Colour"), "narrow-cell"), *map(words, names), words("", "narrow-cell")]
    rows = (_class_row(scene, code) for code in range(len(scene.classes)))
    yield group("table", "classes", [group("row", "head", head), *rows])
    yield words(_("Add a class with the + above the plane. Removing one removes its points; Undo brings them back."))


def _class_row(scene: Scene, code: int) -> Control:
    label, look, weights = scene.classes[code], look_of(scene, code), scene.settings.class_weight
    own = dict(weights) if isinstance(weights, Mapping) else {}
    count = int((scene.codes == code).sum())

    def cell(kind: str, name: str, what: str, value: str, apply: Any, **more: Any) -> Control:
        return control(kind, name, _("{what} of {name}").format(what=what, name=label), value, apply, of=code, **more)

    def restyle(field: str, new: str) -> Scene:
        return scene.replace(**{field: [new if k == code else old for k, old in enumerate(getattr(scene, field))]})

    def weigh(text: str) -> Scene:
        changed = own | {label: number_or_word(text or "1")}
        return scene.replace(class_weight={key: weight for key, weight in changed.items() if weight != 1} or None)

    weight = "" if isinstance(weights, str) else exact(own.get(label, 1))
    remove = _("Remove {name}").format(name=label)
    cells = [
        cell("colour", "colour", _("Colour"), look.colour, partial(restyle, "colours")),
        cell("text", "class_name", _("Name"), str(label), partial(class_edits.rename_class, scene, label)),
        cell("select", "marker", _("Marker"), look.marker, partial(restyle, "markers"), options=_MARKER_SIGNS),
        cell("text", "class_weights", _("Weight"), weight, weigh, placeholder=_("balanced")),
        words(ngettext("{count} point", "{count} points", count).format(count=whole(count)), of="count"),
        # By name, so that a click that was on its way cannot hit the class that has moved up.
        button("remove_class", remove, partial(class_edits.remove_class, scene, label), of=str(label), icon="clear"),
    ]
    return group("row", "class", cells, of=code)


def table(context: Context) -> Iterator[Control]:
    scene, flat = context.scene, to_dict(context.scene)
    rows = [(field, number) for field in ("points", "test") for number in range(len(flat[field]))]
    pages = {
        first: f"{whole(first + 1)}–{whole(min(first + _PAGE, len(rows)))}" for first in range(0, len(rows), _PAGE)
    }
    first = context.chosen("page", pages)

    def add() -> Outcome:
        x, y = (scene.view.x0 + scene.view.x1) / 2, (scene.view.y0 + scene.view.y1) / 2
        new = scene if scene.classes else class_edits.add_class(scene)
        label = (new.labels or new.classes[:1])[-1]
        grown = {"points": [*flat["points"], [x, y, label]], "sample_weight": [*scene.weights.tolist(), 1]}
        page = str(len(scene.points) // _PAGE * _PAGE)
        return from_dict(to_dict(new) | grown), {"focus": "points_x", "local": {"page": page}}

    names = scene.x_name or "x", scene.y_name or "y", _("Class"), _("Weight")
    head = [
        words("", "narrow-cell", of=0),
        *(words(name, of=k) for k, name in enumerate(names)),
        words("", "narrow-cell"),
    ]
    body = (_point_row(scene, flat, field, number) for field, number in rows[first : first + _PAGE])
    yield group("table", "points", [group("row", "head", head), *body])
    pager = control("select", "page", _("Rows"), str(first), options=pages, local=True)
    yield group("row", "foot", [button("add_point", _("Add a point"), add), *[pager] * (len(pages) > 1)])


def _point_row(scene: Scene, flat: dict[str, Any], field: str, number: int) -> Control:
    point, training = flat[field][number], field == "points"
    name = (_("Point {number}") if training else _("Test point {number}")).format(number=number + 1)

    def with_row(row: list[Any] | None, weight: Any = None) -> Scene:
        """The scene with this point changed, or without it."""
        rows, weights = list(flat[field]), scene.weights.tolist()
        rows[number : number + 1] = [row] if row else []
        if training:
            weights[number : number + 1] = [weights[number] if weight is None else weight] if row else []
        return from_dict(flat | {field: rows, "sample_weight": weights})

    def move(axis: int, text: str) -> Scene | Outcome:
        row = [*point[:axis], values.typed(text), *point[axis + 1 :]]
        new = with_row(row)
        if new.view.contains(np.array([row[:2]])).all():
            return new
        return new.replace(view=None), {"note": _("That lies outside the view, so the view has moved to show it.")}

    def cell(kind: str, column: str, what: str, value: str, apply: Any, **more: Any) -> Control:
        label = _("{what} of {name}").format(what=what, name=name)
        return control(kind, f"{field}_{column}", label, value, apply, of=number, **more)

    options, remove = {label: str(label) for label in scene.classes}, _("Remove {name}").format(name=name)
    cells = [
        words(str(number + 1), "narrow-cell"),
        *(cell("text", axis, axis, exact(point[k]), partial(move, k)) for k, axis in enumerate("xy")),
        cell("select", "class", _("Class"), str(point[2]), lambda new: with_row([*point[:2], new]), options=options),
        cell("text", "weight", _("Weight"), exact(scene.weights[number]), lambda w: with_row(point, number_or_word(w)))
        if training
        else words(_("test point")),
        button(f"{field}_remove", remove, lambda: with_row(None), of=number, icon="clear"),
    ]
    return group("row", field, cells, of=number)
