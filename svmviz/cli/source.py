"""From SOURCE, a preset or a file, to a Scene."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from svmviz import files
from svmviz.cli import flags
from svmviz.cli.flag import Flag, given
from svmviz.cli.table_flags import TABLE, TESTING
from svmviz.course.presets import PRESETS, preset
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import Scene, values

# The flags that overcome each of a table's refusals, or settle its doubts.
_REMEDIES: dict[type, str] = {
    files.TooManyPoints: "--sample 1000",
    files.AmbiguousNumber: "--decimal . | --decimal ,",
    files.BadRows: "--skip-bad-rows",
    files.DoubtfulNumber: "--decimal . | --decimal ,",
    files.DoubtfulText: "--encoding NAME",
}


def open_source(source: str, chosen: Mapping[str, Any]) -> tuple[Scene, list[str]]:
    """A file comes before a preset of the same name."""
    options, recipe = given([*TABLE, *TESTING], chosen), given(flags.RECIPE, chosen)
    if "seed" in recipe and options.keys() & {"hold_out", "sample"}:
        options["seed"] = recipe["seed"]
    contents: bytes | Scene
    if source in PRESETS and not os.path.isfile(source):  # noqa: PTH113 (Path's own raises on an impossible name)
        unfit = [flag for flag in TABLE if "test" not in options or flag.name in ("project", "weight")]
        _forbid(unfit, chosen, _("{flag} is for tables, and {source} is a preset. Leave it out."), source)
        if "seed" in options and PRESETS[source].recipe is None:
            del recipe["seed"]
        contents = preset(source, **recipe)
    elif not os.path.lexists(source) and not set(source) & set("./\\"):
        raise SvmVizError(
            _("{source} is neither a file nor a preset. The presets are: {presets}.").format(
                source=values.quoted(source), presets=", ".join(PRESETS)
            )
        )
    else:
        unfit = [flag for flag in flags.RECIPE if flag.name not in options]
        _forbid(unfit, chosen, _("{flag} is for presets, and {source} is a file. Leave it out."), source)
        contents = files.read_bytes(source)
    if "test" in options:
        options["test"] = files.file_at(options["test"])
    try:
        imported = files.read(contents, source, **options)
    except SvmVizError as refusal:
        flag_of = {flag.name: flag.opts[0] for flag in [*TABLE, *TESTING, *flags.RECIPE]}
        said = re.sub(r"^\w+(?=[:：])", lambda option: flag_of.get(option[0], option[0]), _with_remedy(refusal))
        raise SvmVizError(said) from refusal
    return imported.scene, list(map(_with_remedy, imported.notes))


def _with_remedy(remark: object) -> str:
    return f"{remark} ({_REMEDIES[type(remark)]})" if type(remark) in _REMEDIES else str(remark)


def _forbid(group: Sequence[Flag], chosen: Mapping[str, Any], message: str, source: str) -> None:
    for flag in group:
        if given([flag], chosen):
            raise SvmVizError(message.format(flag=flag.opts[0], source=values.quoted(source)))
