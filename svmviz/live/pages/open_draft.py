"""What the Open dialog holds before it is confirmed: a file or a text, and the choices of how to read it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Any

from cachetools import LRUCache

from svmviz import files, i18n
from svmviz.errors import SvmVizError
from svmviz.files import Imported
from svmviz.i18n import _
from svmviz.live.controls.kinds import uploaded
from svmviz.numerals import whole
from svmviz.scene import values
from svmviz.scene.limits import MAX_POINTS

# The names of the local values that belong to one table.
CHOICES = (
    *("x", "y", "label", "weight", "project"),
    *("testing", "share", "seed", "test"),
    *("encoding", "decimal", "skip_bad_rows", "sample", "standardize"),
)
USUAL_SHARE = "0.3"

# The dialog is described again after every click. These results save reading the same file each time.
_results: LRUCache[str, Imported | SvmVizError] = LRUCache(maxsize=8)
_results_lock = Lock()


@dataclass(frozen=True)
class Draft:
    data: bytes | str
    name: str  # empty for pasted text
    local: Mapping[str, Any]  # the dialog's local values, among which are the CHOICES

    @classmethod
    def of(cls, local: Mapping[str, Any]) -> "Draft | None":
        """Return the draft that these local values hold, or None if nothing has been given yet."""
        if local.get("source") == "paste":
            text = str(local.get("text", ""))
            return cls(text, "", local) if text.strip() else None
        if "file" not in local:
            return None
        file = uploaded(local["file"])
        return cls(file.data, file.name, local)

    @property
    def test_file(self) -> tuple[bytes, str] | None:
        if self.local.get("testing") != "test" or "test" not in self.local:
            return None
        file = uploaded(self.local["test"])
        return file.data, file.name

    def read(self) -> Imported | SvmVizError:
        """Return what the choices give: the scene with its notes, or the refusal."""
        try:
            options = self._options()
        except SvmVizError as refusal:
            return refusal
        return self._read(options, self.test_file)

    def columns(self) -> tuple[str, ...]:
        """Return the names of the table's columns, even if one of the choices is refused. A scene file has none."""
        columns = getattr(self.read(), "columns", ())
        if columns:
            return columns
        options = {"encoding": self.local["encoding"]} if self.local.get("encoding") else {}
        return getattr(self._read(options, None), "columns", ())

    def _options(self) -> dict[str, Any]:
        """Return the choices as keywords of `files.read`."""
        names = ["label", "weight", "project", "encoding", "decimal", "skip_bad_rows"]
        if not self.local.get("project"):
            names += ["x", "y"]
        options = {name: self.local[name] for name in names if self.local.get(name)}
        if "sample" in self.local:
            options["sample"] = _sample_size(str(self.local["sample"]))
        if self.local.get("testing") == "hold_out":
            options["hold_out"] = values.number(self.local.get("share", USUAL_SHARE))
            options["seed"] = self.local.get("seed", 0)
        return options

    def _read(self, options: dict[str, Any], test: tuple[bytes, str] | None) -> Imported | SvmVizError:
        """Return the draft as it is read with these options and this test file, or the error. Either is cached."""
        contents = [_digest(self.data), self.name, test and _digest(test[0]), test and test[1]]
        key = json.dumps([contents, options, i18n.language()], sort_keys=True)
        with _results_lock:
            result = _results.get(key)
        if result is None:
            try:
                result = files.read(self.data, self.name, test=test, suggest=True, **options)
            except SvmVizError as refusal:
                # A traceback would keep the whole table in memory.
                refusal.__cause__ = None
                refusal.__context__ = None
                result = refusal.with_traceback(None)
            with _results_lock:
                _results[key] = result
        return result


def _digest(data: bytes | str) -> str:
    raw = data if isinstance(data, bytes) else b"text:" + data.encode(errors="replace")
    return hashlib.sha256(raw).hexdigest()


def _sample_size(text: str) -> int:
    """Return the number of points that was typed for a sample. Spaces and commas between digits are ignored."""
    digits = "".join(character for character in text if character not in " ,")
    size = values.number(digits)
    if not (2 <= size <= MAX_POINTS and size.is_integer()):
        message = _("The sample must be a whole number of points from 2 to {most}, not {value}.")
        raise SvmVizError(message.format(most=whole(MAX_POINTS), value=values.quoted(text)))
    return int(size)
