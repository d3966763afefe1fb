"""Scene files, links and tables of points."""

from svmviz.files.disk import read_bytes, write_bytes
from svmviz.files.importing import Imported
from svmviz.files.links import from_link, to_link
from svmviz.files.reading import file_at, load, read
from svmviz.files.roster import Roster, read_roster
from svmviz.files.saving import points_csv, save
from svmviz.files.scene_file import scene_json
from svmviz.files.tables.errors import (
    AmbiguousNumber,
    BadRows,
    BetterPair,
    Caution,
    DoubtfulNumber,
    DoubtfulText,
    TableError,
    TooManyPoints,
)

__all__ = [
    "AmbiguousNumber",
    "BadRows",
    "BetterPair",
    "Caution",
    "DoubtfulNumber",
    "DoubtfulText",
    "Imported",
    "Roster",
    "TableError",
    "TooManyPoints",
    "file_at",
    "from_link",
    "load",
    "points_csv",
    "read",
    "read_bytes",
    "read_roster",
    "save",
    "scene_json",
    "to_link",
    "write_bytes",
]
