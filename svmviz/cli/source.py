"""From SOURCE, a preset or a file, to a Scene."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from svmviz import files
from svmviz.cli import flags
from svmviz.cli.flag import Flag, flag_values
from svmviz.cli.table_flags import TABLE, TESTING
from svmviz.course.presets import PRESETS, preset
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import Scene, values

# The flags that overcome each of a table's refusals, or that settle its doubts.
_REMEDIES: dict[type, str] = {
    files.TooManyPoints: "--sample 1000",
    files.AmbiguousNumber: "--decimal . | --decimal ,",
    files.BadRows: "--skip-bad-rows",
    files.DoubtfulNumber: "--decimal . | --decimal ,",
    files.DoubtfulText: "--encoding NAME",
    files.BetterPair: "--project best",
}


def open_source(source: str, chosen: Mapping[str, Any]) -> tuple[Scene, list[str]]:
    """Return the scene that SOURCE and the `chosen` flags give, and notes for the user.

    A file comes before a preset of the same name.
    """
    options = flag_values([*TABLE, *TESTING], chosen)
    recipe = flag_values(flags.RECIPE, chosen)
    if "seed" in recipe and options.keys() & {"hold_out", "sample"}:
        options["seed"] = recipe["seed"]
    contents: bytes | Scene
    if source in PRESETS and not os.path.isfile(source):  # noqa: PTH113 (Path's own raises on an impossible name)
        contents = _open_preset(source, recipe, options, chosen)
    else:
        contents = _read_file(source, options, chosen)
    if "test" in options:
        options["test"] = files.file_at(options["test"])
    try:
        imported = files.read(contents, source, suggest=True, **options)
    except SvmVizError as refusal:
        raise SvmVizError(_with_flag_names(_with_remedy(refusal))) from refusal
    return imported.scene, [_with_remedy(note) for note in imported.notes]


def _open_preset(name: str, recipe: dict[str, Any], options: Mapping[str, Any], chosen: Mapping[str, Any]) -> Scene:
    # With --test, most of the flags for tables apply to the test file.
    unfit = [flag for flag in TABLE if "test" not in options or flag.name in ("project", "weight")]
    _forbid(unfit, chosen, _("{flag} is for tables, and {source} is a preset. Leave it out."), name)
    if "seed" in options and PRESETS[name].recipe is None:  # the preset is fixed, so the seed is for --hold-out
        del recipe["seed"]
    return preset(name, **recipe)


def _read_file(path: str, options: Mapping[str, Any], chosen: Mapping[str, Any]) -> bytes:
    """Return the bytes of the file that SOURCE names. A misspelt preset, or a preset's flag, is refused."""
    looks_like_a_path = any(character in path for character in "./\\")
    if not looks_like_a_path and not os.path.lexists(path):
        message = _("{source} is neither a file nor a preset. The presets are: {presets}.")
        raise SvmVizError(message.format(source=values.quoted(path), presets=", ".join(PRESETS)))
    unfit = [flag for flag in flags.RECIPE if flag.name not in options]
    _forbid(unfit, chosen, _("{flag} is for presets, and {source} is a file. Leave it out."), path)
    return files.read_bytes(path)


def _with_remedy(remark: object) -> str:
    remedy = _REMEDIES.get(type(remark))
    return f"{remark} ({remedy})" if remedy else str(remark)


def _with_flag_names(message: str) -> str:
    """If the message starts with an option's name, as in "hold_out: …", write its flag there."""
    flag_of = {flag.name: flag.opts[0] for flag in [*TABLE, *TESTING, *flags.RECIPE]}
    return re.sub(r"^\w+(?=[:：])", lambda option: flag_of.get(option[0], option[0]), message)


def _forbid(group: Sequence[Flag], chosen: Mapping[str, Any], message: str, source: str) -> None:
    """Refuse with this message if any flag of the group was given."""
    for flag in group:
        if flag_values([flag], chosen):
            raise SvmVizError(message.format(flag=flag.opts[0], source=values.quoted(source)))
