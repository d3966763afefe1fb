"""Writing a scene as a scene file, or its points as CSV."""

import csv
import io

from svmviz.errors import SvmVizError
from svmviz.files.disk import PathLike, as_path, write_bytes
from svmviz.files.scene_file import scene_json
from svmviz.files.tables.columns import has_meaning
from svmviz.files.tables.names import cells_for, is_risky, marked
from svmviz.files.tables.numbers import is_number
from svmviz.i18n import _
from svmviz.scene import Scene, values


def points_csv(scene: Scene) -> bytes:
    """The points as CSV, with the byte-order mark by which Excel knows UTF-8."""
    cells = cells_for([str(label) for label in scene.classes])
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([_heading(scene.x_name, "x"), _heading(scene.y_name, "y"), "class"])
    writer.writerows((x, y, cells[code]) for (x, y), code in zip(scene.points.tolist(), scene.codes, strict=True))
    return text.getvalue().encode("utf-8-sig")


def _heading(name: str, usual: str) -> str:
    if name.lower() in ("", usual):
        return name or usual
    return marked(name) if is_risky(name) or has_meaning(name) or is_number(name) else name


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
