"""The Style tab of Export. The style is loaded from a file, adjusted and saved, and the browser keeps it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.export.code import STYLE_FILE
from svmviz.files.style_file import parse_style
from svmviz.i18n import N_, _
from svmviz.live.controls.kinds import Context, Control, File, Outcome, button, control, group
from svmviz.live.launch import launch
from svmviz.live.pages.export.choices import STYLE_FACT, Choices, FileChoices, read_number
from svmviz.numerals import short
from svmviz.paint.options import Options
from svmviz.paint.style import FRAMES, LEGENDS, RANGES, USUAL, Style, read_style, style_keys, style_toml
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.palette import PALETTES
from svmviz.scene import Scene

_LENGTHS = {"font_size": N_("Type (pt)"), "line_width": N_("Lines (pt)"), "marker_size": N_("Markers (pt)")}


def remembered_style(context: Context) -> Style:
    """Return the style that the browser keeps, or the usual look if that one cannot be had here.

    A style cannot be had if its font is not installed, or on the static site, which makes no print exports.
    """
    kept = context.memory.get(STYLE_FACT)
    if launch.static or not isinstance(kept, dict):
        return USUAL
    try:
        return read_style(kept)
    except SvmVizError:
        return USUAL


def file_choices(context: Context) -> FileChoices:
    return FileChoices(context, remembered_style(context))


def checked_options(choices: FileChoices) -> Options:
    """Return the export's options. They are refused while any box of either tab holds a wrong value."""
    _require_good_lengths(choices)
    return choices.options()


def style_controls(context: Context, choices: FileChoices) -> Iterator[Control]:
    """Yield the controls of the Style tab."""
    style = choices.style
    load = partial(_load, context.scene, choices)
    yield control("file", "style-file", _("Load a style file"), "", load, accept=".toml,.txt")
    yield _setting(style, "select", "font", _("Font"), style.font or "", options=_font_names(style))
    yield group("row", "lengths", [_length_box(choices, name) for name in _LENGTHS])

    legends = {place: _(title) for place, title in LEGENDS.items()}
    frames = {frame: _(title) for frame, title in FRAMES.items()}
    legend = _setting(style, "select", "legend", _("Legend"), style.legend, options=legends)
    frame = _setting(style, "select", "frame", _("Frame"), style.frame, options=frames)
    yield group("row", "places", [legend, frame])

    ticks = _setting(style, "switch", "ticks", _("Ticks"), style.ticks)
    grid = _setting(style, "switch", "grid", _("Grid"), style.grid)
    yield group("row", "switches", [ticks, grid])

    save = button("save-style", _("Save the style"), partial(_save, context.scene, choices))
    reset = button("reset-style", _("Reset"), partial(_take, context.scene, choices, USUAL))
    yield group("row", "style-actions", [save, reset])


def _font_names(style: Style) -> dict[str, str]:
    """Return the options of the menu of fonts, each as its value and its label."""
    from svmviz.paint.font_search import GENERIC, installed_families

    names = [*GENERIC, *installed_families()]
    if style.font:
        names.append(style.font)
    return {"": _("Automatic")} | {name: name for name in names}


def _with_key(style: Style, name: str, value: Any) -> dict[str, Any]:
    """Return the fact to remember when one key of the style is changed. None removes the key."""
    return {STYLE_FACT: style_keys(read_style(style_keys(style) | {name: value}))}


def _setting(style: Style, kind: str, name: str, label: str, value: Any, **more: Any) -> Control:
    """Return a menu or a switch for one key of the style."""

    def change(new: Any) -> Outcome:
        return Outcome(remember=_with_key(style, name, None if new == "" else new))

    return control(kind, name, label, value, change, **more)


def _read_length(name: str, typed: str) -> float | None:
    """Return a typed length in points. An empty box gives None, which stands for automatic."""
    if not typed.strip():
        return None
    return read_number(_(_LENGTHS[name]), typed.lower().strip().removesuffix("pt"), *RANGES[name])


def _length_box(choices: FileChoices, name: str) -> Control:
    """Return the box for one length. A good value goes into the style; a wrong one stays in the box."""

    def change(typed: str) -> Outcome:
        try:
            length = _read_length(name, typed)
        except SvmVizError:
            return Outcome(remember=choices.changed({name: typed}))
        return Outcome(remember=_with_key(choices.style, name, length) | choices.changed({name: None}))

    length = getattr(choices.style, name)
    shown = choices.typed(name, "" if length is None else short(length))
    return control("text", name, _(_LENGTHS[name]), shown, change, placeholder=_("Automatic"))


def _require_good_lengths(choices: Choices) -> None:
    for name in _LENGTHS:
        _read_length(name, choices.typed(name, ""))


def _load(scene: Scene, choices: Choices, file: File) -> Outcome:
    return _take(scene, choices, parse_style(file.data, file.name))


def _take(scene: Scene, choices: Choices, style: Style) -> Outcome:
    """Return the outcome that makes this the user's style. Its switch for mathematics goes into the scene."""
    forgotten = list(_LENGTHS)
    if style.size:
        forgotten += ["size", "own-size"]
    facts = {STYLE_FACT: style_keys(style.without("math"))} | choices.changed(dict.fromkeys(forgotten))
    return Outcome(scene=None if style.math is None else style.on_scene(scene), remember=facts)


def _save(scene: Scene, choices: FileChoices) -> Outcome:
    """Return the style as a file, with what the figure takes from elsewhere: looks, mathematics and size."""
    _require_good_lengths(choices)
    keys = style_keys(choices.style) | _chosen_looks(scene, choices.style)
    if scene.math:
        keys["math"] = True
    if choices.has_size and choices.what != "build-up":
        keys["size"] = None if choices.size == "page" else choices.size
    return Outcome(download=File(STYLE_FILE, style_toml(read_style(keys)).encode()))


def _chosen_looks(scene: Scene, style: Style) -> dict[str, Any]:
    """Return the keys `colours` and `markers`, each only if the scene has chosen one for a class."""
    palette = PALETTES["light"].styled(style.colours, style.markers)
    looks = [look_of(scene, code, palette) for code in range(len(scene.classes))]
    keys = {}
    if any(isinstance(colour, str) for colour in scene.colours):
        keys["colours"] = [look.colour for look in looks] + list(style.colours[len(looks) :])
    if any(isinstance(marker, str) for marker in scene.markers):
        keys["markers"] = [look.marker for look in looks] + list(style.markers[len(looks) :])
    return keys
