"""Writing a scene as a scene file, or its points as CSV."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from svmviz.errors import SvmVizError
from svmviz.files.disk import PathLike, as_path, write_bytes
from svmviz.files.scene_file import scene_json
from svmviz.files.tables.headings import IS_TEST, WEIGHT, has_meaning
from svmviz.files.tables.names import MARK, NUMBER, class_name, identity, marked
from svmviz.files.tables.numbers import is_number
from svmviz.i18n import _
from svmviz.scene import Scene, values

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# A spreadsheet may split a line at any of these, and not only at commas. Without quotation marks,
# the name a;=1+1 would then become two cells, and the second would run as a formula.
_NEEDS_QUOTES = re.compile(r"""[",;|\s，；]""")


def points_csv(scene: Scene) -> bytes:
    """Return the points as a CSV file that reads back with the same points, names, weights and test points."""
    class_cells = _class_cells([str(label) for label in scene.classes])
    test_count = len(scene.test_points)
    xs, ys = np.vstack([scene.points, scene.test_points]).T.tolist()
    columns = [
        [_heading(scene.x_name, "x"), *xs],
        [_heading(scene.y_name, "y"), *ys],
        ["class", *(class_cells[code] for code in [*scene.codes, *scene.test_codes])],
    ]
    if scene.sample_weight is not None:
        columns.append([WEIGHT, *scene.weights.tolist(), *[1.0] * test_count])
    if test_count:
        columns.append([IS_TEST, *[0] * len(scene.points), *[1] * test_count])
    return csv_bytes(zip(*columns, strict=True))


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """Return the rows as CSV, with the byte-order mark by which Excel recognizes UTF-8."""
    lines = [",".join(map(_quoted, row)) + "\r\n" for row in rows]
    return "".join(lines).encode("utf-8-sig")


def inert(text: str) -> str:
    """Return a cell for this text that no spreadsheet runs as a formula. A number such as +1 stays as it is."""
    if _is_risky(text) and not NUMBER.fullmatch(text):
        return marked(text)
    return text


def _quoted(cell: object) -> str:
    text = str(cell)
    if _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


def _heading(name: str, default: str) -> str:
    """Return a heading that reads back as this axis's name."""
    if name.lower() in ("", default):
        return name or default
    if _is_risky(name) or has_meaning(name) or is_number(name) or "#" in name[:3]:  # Orange reads c#… as a flag
        return marked(name)
    return name


def _class_cells(names: Sequence[str]) -> list[str]:
    """Return cells that read back as exactly these class names, and that no spreadsheet runs."""
    spelling_counts = Counter(map(identity, names))

    def is_safe(name: str) -> bool:
        return inert(name) == name and class_name(name) == name and spelling_counts[identity(name)] == 1

    return [name if is_safe(name) else marked(name) for name in names]


def _is_risky(name: str) -> bool:
    """Say whether a spreadsheet would run this text, or whether reading it would remove a part."""
    return name.startswith((*_FORMULA_STARTS, MARK)) or name != name.strip()


_WRITERS: dict[str, Callable[[Scene], bytes]] = {".json": lambda scene: scene_json(scene).encode(), ".csv": points_csv}


def save(scene: Scene, path: PathLike) -> None:
    """Write the whole scene to a .json file, or its points to a .csv file."""
    if not isinstance(scene, Scene):
        raise SvmVizError(_("save takes a Scene and then a path, as in save(scene, 'lecture.json')."))
    path = as_path(path)
    if path.suffix.lower() not in _WRITERS:
        raise SvmVizError(
            _("Cannot save as {name}. End the name with .json for the scene or .csv for its points.").format(
                name=values.quoted(path.name)
            )
        )
    write_bytes(path, _WRITERS[path.suffix.lower()](scene))
