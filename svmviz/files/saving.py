"""Writing a scene as a scene file, or its points as CSV."""

import csv
import io
from collections import Counter
from collections.abc import Sequence

import numpy as np

from svmviz.errors import SvmVizError
from svmviz.files.disk import PathLike, as_path, write_bytes
from svmviz.files.scene_file import scene_json
from svmviz.files.tables.columns import IS_TEST, WEIGHT, has_meaning
from svmviz.files.tables.names import MARK, NUMBER, class_name, identity
from svmviz.files.tables.numbers import is_number
from svmviz.i18n import _
from svmviz.scene import Scene, values

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def points_csv(scene: Scene) -> bytes:
    """The points as CSV, with the byte-order mark by which Excel knows UTF-8."""
    cells = _cells_for([str(label) for label in scene.classes])
    held = len(scene.test_points)
    xs, ys = np.vstack([scene.points, scene.test_points]).T.tolist()
    columns = [
        [_heading(scene.x_name, "x"), *xs],
        [_heading(scene.y_name, "y"), *ys],
        ["class", *(cells[code] for code in [*scene.codes, *scene.test_codes])],
    ]
    if scene.sample_weight is not None:
        columns.append([WEIGHT, *scene.weights.tolist(), *[1.0] * held])
    if held:
        columns.append([IS_TEST, *[0] * len(scene.points), *[1] * held])
    text = io.StringIO()
    csv.writer(text).writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig")


def _heading(name: str, usual: str) -> str:
    if name.lower() in ("", usual):
        return name or usual
    return _marked(name) if _is_risky(name) or has_meaning(name) or is_number(name) else name


def _cells_for(names: Sequence[str]) -> list[str]:
    """Cells that read back as exactly these names, and that no spreadsheet runs."""
    count = Counter(map(identity, names))

    def is_safe(name: str) -> bool:
        harmless = not _is_risky(name) or bool(NUMBER.fullmatch(name))
        return harmless and class_name(name) == name and count[identity(name)] == 1

    return [name if is_safe(name) else _marked(name) for name in names]


def _marked(name: str) -> str:
    return MARK + name + (MARK if name.endswith(MARK) or name != name.rstrip() else "")


def _is_risky(name: str) -> bool:
    """Whether a spreadsheet would run this text, or reading would trim it."""
    return name.startswith((*_FORMULA_STARTS, MARK)) or name != name.strip()


_WRITERS = {".json": lambda scene: scene_json(scene).encode(), ".csv": points_csv}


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
