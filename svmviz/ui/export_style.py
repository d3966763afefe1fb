"""The style of the visitor's exports: loaded from a file, adjusted, saved, and kept by the browser."""

from collections.abc import Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svmviz.errors import SvmVizError
from svmviz.export.code import STYLE_FILE
from svmviz.files.style_file import parse_style
from svmviz.i18n import N_, _
from svmviz.paint.style import FRAMES, LEGENDS, RANGES, USUAL, Style, read_style, style_keys, style_toml
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.palette import PALETTES
from svmviz.scene import Scene
from svmviz.ui import state
from svmviz.ui.uploader import MEGABYTES, word_the_uploader
from svmviz.ui.widgets import refuse

_MEMORY = "style"
_LENGTHS = {"font_size": N_("Type (pt)"), "line_width": N_("Lines (pt)"), "marker_size": N_("Markers (pt)")}
_LOADS = "export:style-loads"  # counted, so that the controls begin afresh with each style that is loaded


def current_style() -> Style:
    """The usual look, if the one that the browser kept cannot be had here, as when its font is missing."""
    try:
        return read_style(state.recall(_MEMORY, {}))
    except SvmVizError:
        return USUAL


def style_editor() -> tuple[Style, DeltaGenerator]:
    """The style's controls. Returns the style, and a place for `save_button`."""
    style = current_style()
    word_the_uploader()
    file = st.file_uploader(_("Load a style file"), key="export:style-file", max_upload_size=MEGABYTES)
    if file and file.file_id != st.session_state.get("export:style-loaded"):
        try:
            loaded = parse_style(file.getvalue(), file.name)
        except SvmVizError as refusal:
            refuse(refusal)
        else:
            st.session_state["export:style-loaded"] = file.file_id
            _take(loaded)
    adjusting = st.container()
    with st.container(horizontal=True):
        saving = st.container(width="content")
        if st.button(_("Reset"), key="export:style-reset", disabled=not style_keys(style)):
            _take(USUAL)
    with adjusting:
        if (keys := style_keys(_adjusted(style))) != style_keys(style):
            _keep(keys)
    return style, saving


def _take(style: Style) -> None:
    """Mathematics belongs to the scene, and the size has a control of its own: both are handed on."""
    keys = style_keys(style)
    if (math := keys.pop("math", None)) is not None:
        state.change(math=math)
    if size := keys.pop("size", None):
        st.session_state["export:size-loaded"] = size
    st.session_state[_LOADS] = st.session_state.get(_LOADS, 0) + 1
    _keep(keys)


def _keep(keys: dict[str, Any]) -> None:
    state.remember(_MEMORY, keys)
    st.rerun()  # from a dialog, a command reaches the browser only with a run of the whole page


def _adjusted(style: Style) -> Style:
    from svmviz.paint.text.font_search import GENERIC, installed_families

    def key(name: str) -> str:
        return f"export:style:{name}:{st.session_state.get(_LOADS, 0)}"

    names = list(dict.fromkeys(filter(None, [*GENERIC, *installed_families(), style.font])))
    fonts = {"": _("Automatic")} | {name: name for name in names}
    chosen: dict[str, Any] = {"font": _menu(_("Font"), fonts, style.font or "", key("font")) or None}
    for column, (name, label) in zip(st.columns(len(_LENGTHS)), _LENGTHS.items(), strict=True):
        least, most = map(float, RANGES[name])
        looks: dict[str, Any] = {"format": "%g", "placeholder": _("Automatic"), "key": key(name)}
        chosen[name] = column.number_input(_(label), least, most, getattr(style, name), 0.5, **looks)
    menus = {"legend": (_("Legend"), LEGENDS), "frame": (_("Frame"), FRAMES)}
    for column, (name, (label, options)) in zip(st.columns((3, 2)), menus.items(), strict=True):
        with column:
            titles = {option: _(title) for option, title in options.items()}
            chosen[name] = _menu(label, titles, getattr(style, name), key(name))
    with st.container(horizontal=True):
        for name, label in (("ticks", _("Ticks")), ("grid", _("Grid"))):
            chosen[name] = st.checkbox(label, getattr(style, name), key(name))
    return read_style(style_keys(style) | {name: new for name, new in chosen.items() if new != getattr(style, name)})


def _menu(label: str, titles: Mapping[str, str], value: str, key: str) -> str:
    return st.selectbox(label, list(titles), list(titles).index(value), titles.__getitem__, key)


def save_button(style: Style, scene: Scene, size: str | None) -> None:
    """With what the figure takes from elsewhere: the classes' chosen looks, its mathematics and its size."""
    keys = style_keys(style) | ({"math": True} if scene.math else {})
    palette = PALETTES["light"].styled(style.colours, style.markers)
    for name, own in (("colours", scene.colours), ("markers", scene.markers)):
        if any(isinstance(look, str) for look in own):
            shown = [getattr(look_of(scene, code, palette), name[:-1]) for code in range(len(scene.classes))]
            keys[name] = [*shown, *getattr(style, name)[len(shown) :]]
    text = style_toml(read_style(keys | {"size": None if size == "page" else size}))
    st.download_button(_("Save the style"), text, STYLE_FILE, on_click="ignore", icon=":material/download:")
