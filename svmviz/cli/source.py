"""From SOURCE, a preset or a file, to a Scene."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from svmviz import files
from svmviz.cli import flags
from svmviz.cli.flag import Flag, given
from svmviz.cli.table_flags import TABLE
from svmviz.course.presets import PRESETS, preset
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import Scene, values

# The flags that overcome each of a table's refusals.
_REMEDIES = {
    files.TooManyPoints: "--sample 1000",
    files.AmbiguousNumber: "--decimal . | --decimal ,",
    files.BadRows: "--skip-bad-rows",
}


def open_source(source: str, chosen: Mapping[str, Any]) -> tuple[Scene, list[str]]:
    """A file comes before a preset of the same name."""
    if source in PRESETS and not os.path.isfile(source):  # noqa: PTH113 (Path's own raises on an impossible name)
        _forbid(TABLE, chosen, _("{flag} is for tables, and {source} is a preset. Leave it out."), source)
        return preset(source, **given(flags.RECIPE, chosen)), []
    if not os.path.lexists(source) and not set(source) & set("./\\"):
        raise SvmVizError(
            _("{source} is neither a file nor a preset. The presets are: {presets}.").format(
                source=values.quoted(source), presets=", ".join(PRESETS)
            )
        )
    _forbid(flags.RECIPE, chosen, _("{flag} is for presets, and {source} is a file. Leave it out."), source)
    try:
        imported = files.read(files.read_bytes(source), source, **given(TABLE, chosen))
    except tuple(_REMEDIES) as refusal:
        raise SvmVizError(f"{refusal} ({_REMEDIES[type(refusal)]})") from refusal
    notes = list(imported.notes)
    if imported.suggest_standardize and chosen.get("standardize") is None:
        notes.append(_("The columns' scales may mislead the machines. Try --standardize."))
    return imported.scene, notes


def _forbid(group: Sequence[Flag], chosen: Mapping[str, Any], message: str, source: str) -> None:
    for flag in group:
        if given([flag], chosen):
            raise SvmVizError(message.format(flag=flag.opts[0], source=values.quoted(source)))
