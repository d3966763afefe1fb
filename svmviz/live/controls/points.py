"""The table of classes, and the table of points."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from svmviz.i18n import _, ngettext
from svmviz.live.controls import typed
from svmviz.live.controls.kinds import Apply, Context, Control, Outcome, button, control, group, words
from svmviz.multiclass import class_edits
from svmviz.numerals import exact, whole
from svmviz.picture.style.looks import look_of
from svmviz.scene import Scene, from_dict, to_dict
from svmviz.scene.limits import MAX_CLASSES
from svmviz.scene.looks import MARKERS

_ROWS_ON_A_PAGE = 100
_MARKER_SIGNS = dict(zip(MARKERS, "●▲■◆▼★✚⬟◀⧗▶✦▬⧓◓▮✸◒▰➤", strict=True))


def classes(context: Context) -> Iterator[Control]:
    """Yield the table of classes, and the button that adds one."""
    scene = context.scene
    titles = [_("Class"), _("Marker"), _("Weight"), _("Points")]
    head = [words(_("Colour"), "narrow-cell"), *map(words, titles), words("", "narrow-cell")]
    rows = [_class_row(scene, code) for code in range(len(scene.classes))]
    yield group("table", "classes", [group("row", "head", head), *rows])
    is_full = len(scene.classes) >= MAX_CLASSES
    add = button("add_class", _("Add a class"), partial(class_edits.add_class, scene), disabled=is_full)
    yield group("row", "foot", [add])
    yield words(_("Removing a class removes its points. Undo brings them back."))


def _class_row(scene: Scene, code: int) -> Control:
    """Return the row of scene.classes[code]: its colour, name, marker, weight and count, and a button to remove it."""
    label = scene.classes[code]
    look = look_of(scene, code)
    is_balanced = scene.settings.class_weight == "balanced"
    weights = dict(scene.settings.class_weight) if isinstance(scene.settings.class_weight, Mapping) else {}
    count = int((scene.codes == code).sum())

    def cell(kind: str, name: str, what: str, value: str, apply: Apply, **more: Any) -> Control:
        return control(kind, name, _("{what} of {name}").format(what=what, name=label), value, apply, of=code, **more)

    def restyle(field: str, new: str) -> Scene:
        styles = list(getattr(scene, field))
        styles[code] = new
        return scene.replace(**{field: styles})

    def weigh(text: str) -> Scene | Outcome:
        changed = weights | {label: typed.number_or_word(text or "1")}
        result = scene.replace(class_weight={key: weight for key, weight in changed.items() if weight != 1} or None)
        if is_balanced:
            return Outcome(result, note=_("The classes are no longer balanced. Each has the weight in this table."))
        return result

    weight = "" if is_balanced else exact(weights.get(label, 1))
    remove = partial(class_edits.remove_class, scene, label)
    cells = [
        cell("colour", "colour", _("Colour"), look.colour, partial(restyle, "colours")),
        cell("text", "class_name", _("Name"), str(label), partial(class_edits.rename_class, scene, label)),
        cell("select", "marker", _("Marker"), look.marker, partial(restyle, "markers"), options=_MARKER_SIGNS),
        cell("text", "class_weights", _("Weight"), weight, weigh, placeholder=_("balanced")),
        words(ngettext("{count} point", "{count} points", count).format(count=whole(count)), of="count"),
        # The button goes by the class's name, so that a late click cannot hit the class that has moved up.
        button("remove_class", _("Remove {name}").format(name=label), remove, of=str(label), icon="clear"),
    ]
    return group("row", "class", cells, of=code)


def table(context: Context) -> Iterator[Control]:
    """Yield one page of the table of points. The training points come first, and then the test points."""
    scene = context.scene
    fields = to_dict(scene)
    rows = [(field, index) for field in ("points", "test") for index in range(len(fields[field]))]
    pages = {}
    for start in range(0, len(rows), _ROWS_ON_A_PAGE):
        end = min(start + _ROWS_ON_A_PAGE, len(rows))
        pages[start] = f"{whole(start + 1)}–{whole(end)}"
    first = context.chosen("page", pages)

    titles = [scene.x_name or "x", scene.y_name or "y", _("Class"), _("Weight")]
    head = [
        words("", "narrow-cell", of=0),
        *(words(title, of=column) for column, title in enumerate(titles)),
        words("", "narrow-cell"),
    ]
    body = [_point_row(scene, fields, field, index) for field, index in rows[first : first + _ROWS_ON_A_PAGE]]
    yield group("table", "points", [group("row", "head", head), *body])

    foot = [button("add_point", _("Add a point"), partial(_add_point, scene))]
    if len(pages) > 1:
        foot.append(control("select", "page", _("Rows"), str(first), options=pages, local=True))
    yield group("row", "foot", foot)


def _add_point(scene: Scene) -> Outcome:
    """Add a point of the last point's class in the middle of the view, and turn the table to its row."""
    if not scene.classes:
        scene = class_edits.add_class(scene)
    x = (scene.view.x0 + scene.view.x1) / 2
    y = (scene.view.y0 + scene.view.y1) / 2
    label = scene.labels[-1] if scene.labels else scene.classes[0]
    fields = to_dict(scene)
    fields["points"] = [*fields["points"], [x, y, label]]
    fields["sample_weight"] = [*scene.weights.tolist(), 1]
    page = len(scene.points) // _ROWS_ON_A_PAGE * _ROWS_ON_A_PAGE
    return Outcome(from_dict(fields), focus="points_x", local={"page": str(page)})


def _point_row(scene: Scene, fields: dict[str, Any], field: str, index: int) -> Control:
    """Return the row of one point. `fields` is the scene as a dict, and `field` is "points" or "test"."""
    point = fields[field][index]
    is_training = field == "points"
    name = (_("Point {number}") if is_training else _("Test point {number}")).format(number=index + 1)

    def change(column: int, value: Any) -> Scene:
        rows = list(fields[field])
        rows[index] = list(point)
        rows[index][column] = value
        return from_dict(fields | {field: rows})

    def move(axis: int, text: str) -> Scene | Outcome:
        moved = change(axis, typed.number(text))
        points = moved.points if is_training else moved.test_points
        if moved.view.contains(points[[index]]).all():
            return moved
        return Outcome(
            moved.replace(view=None), note=_("That lies outside the view, so the view has moved to show it.")
        )

    def weigh(text: str) -> Scene:
        weights = scene.weights.tolist()
        weights[index] = typed.number_or_word(text)
        return scene.replace(sample_weight=weights)

    def remove() -> Scene:
        rows = list(fields[field])
        del rows[index]
        weights = np.delete(scene.weights, index) if is_training else scene.weights
        return from_dict(fields | {field: rows, "sample_weight": weights.tolist()})

    def cell(kind: str, column: str, what: str, value: str, apply: Apply, **more: Any) -> Control:
        label = _("{what} of {name}").format(what=what, name=name)
        return control(kind, f"{field}_{column}", label, value, apply, of=index, **more)

    options = {label: str(label) for label in scene.classes}
    cells = [
        words(str(index + 1), "narrow-cell"),
        cell("text", "x", "x", exact(point[0]), partial(move, 0)),
        cell("text", "y", "y", exact(point[1]), partial(move, 1)),
        cell("select", "class", _("Class"), str(point[2]), partial(change, 2), options=options),
    ]
    if is_training:
        cells.append(cell("text", "weight", _("Weight"), exact(scene.weights[index]), weigh))
    else:
        cells.append(words(_("test point")))
    cells.append(button(f"{field}_remove", _("Remove {name}").format(name=name), remove, of=index, icon="clear"))
    return group("row", field, cells, of=index)
