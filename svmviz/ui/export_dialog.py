"""The export dialog: choices on the left, and on the right the figure as it will be, its LaTeX and its code."""

import base64
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from svmviz import i18n
from svmviz.errors import SvmVizError
from svmviz.files import scene_json
from svmviz.i18n import N_, _
from svmviz.live.models import model_of
from svmviz.multiclass.model import Model
from svmviz.paint import code, export, latex
from svmviz.paint.options import MAX_DPI, MEDIA_TYPES, MIN_DPI, SIZES, SUBJECTS, Options
from svmviz.scene import Scene
from svmviz.scene.limits import MAX_TEXT_LENGTH
from svmviz.ui import state
from svmviz.ui.desk import MAIN
from svmviz.ui.widgets import refuse, solved

_TEXTS = {"title": N_("Title"), "x_name": N_("Name of the x axis"), "y_name": N_("Name of the y axis")}
_SHEETS = ("questions", "answers")  # always A4
_WITH_DIAGRAM = ("hierarchical", "ddag")
_PREVIEW = '<figure><img data-testid="export-preview"></figure><p><button></button><span role="status"></span></p>'
# A click on Download also sends a text that was still being typed, and overtakes it. It waits this many seconds.
_TYPING = 0.4
_HERE = Path(__file__).parent


def show() -> None:
    comparing = urlsplit(st.context.url or "").path.rstrip("/").endswith("/compare")
    scene = state.shown_scene()
    left, right = st.columns([1, 2.2], gap="medium")
    with left:
        what, format, options = _choices(scene, comparing)
    with right:
        figure, formulas, script = st.tabs([_("Figure"), "LaTeX", _("Code")])
    with figure:
        drawn = _preview(scene, what, options)
    with left:
        _download(scene, what, format, options, drawn)
    with formulas:
        if model := solved(scene):
            _latex(scene, model)
    with script:
        _code(scene, what, format, options)


def _choices(scene: Scene, comparing: bool) -> tuple[str, str, Options]:
    offered = [what for what in SUBJECTS if "diagram" not in what or scene.settings.strategy in _WITH_DIAGRAM]
    offered.sort(key=lambda what: comparing and what != "compare")
    names = {what: _(SUBJECTS[what].name) for what in offered}
    what = st.selectbox(_("What"), offered, 0, names.__getitem__, f"export:what:{comparing}", filter_mode=None)
    format = _one_of(_("Format"), "format", {each: each.upper() for each in SUBJECTS[what].formats}, "pdf")
    chosen: dict[str, Any] = {}
    if what not in _SHEETS and format != "html":
        usual = "slide" if what == "build-up" else Options.size
        chosen["size"] = _one_of(
            _("Size"), f"size:{usual}", {size: _(each.name) for size, each in SIZES.items()}, usual
        )
    _text("title")
    with st.container(horizontal=True, gap="small", wrap=False):
        _text("x_name")
        _text("y_name")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen["grey"] = st.checkbox(_("Greyscale"), help=_("Black and white, for a photocopier."), **_kept("grey"))
        if what not in _SHEETS:
            chosen["transparent"] = st.checkbox(_("Transparent"), **_kept("transparent"))
    if format == "png":
        label = _("Dots per inch")
        chosen["dpi"] = st.number_input(label, MIN_DPI, MAX_DPI, Options.dpi, 50, **_kept("dpi"))
    for refusal in state.desk().refusals:
        refuse(refusal)
    state.desk().refusals.clear()
    return what, format, Options(**chosen)


def _kept(name: str) -> dict[str, Any]:
    """A choice that is still there the next time the dialog opens."""
    return {"key": f"export:{name}", "persist_state": "session"}


def _one_of(label: str, name: str, names: Mapping[str, str], usual: str) -> str:
    return st.segmented_control(
        label, list(names), default=usual, required=True, format_func=names.__getitem__, width="stretch", **_kept(name)
    )


def _text(field: str) -> None:
    key = f"export:{field}"
    if st.session_state.get(key) != (text := getattr(state.scene(), field)):
        st.session_state[key] = text
    st.text_input(
        _(_TEXTS[field]),
        max_chars=MAX_TEXT_LENGTH,
        key=key,
        on_change=lambda: state.change(**{field: st.session_state[key]}),
    )


def _preview(scene: Scene, what: str, options: Options) -> bool:
    """Show the figure, or the reason why there is none. Say which."""
    key = f"export:page:{what}"
    try:
        with st.spinner(_("Drawing…")):
            png, pages = export.preview(scene, what, options, model_of, (st.session_state.get(key) or 1) - 1)
    except SvmVizError as refusal:
        refuse(refusal)
        return False
    js, css = ((_HERE / f"export_preview.{kind}").read_text(encoding="utf-8") for kind in ("js", "css"))
    data = {
        "png": base64.b64encode(png).decode(),
        "alt": _(SUBJECTS[what].name),
        "copy": _("Copy as PNG"),
        "copied": _("Copied. Paste it into your slides."),
        "blocked": _("The browser does not allow this here. Right-click the picture and copy it."),
    }
    st.components.v2.component("svmviz_export_preview", html=_PREVIEW, css=css, js=js)(key="export:preview", data=data)
    if pages > 1:
        st.pills(_("Page"), range(1, pages + 1), default=1, required=True, key=key, label_visibility="collapsed")
    return True


def _download(scene: Scene, what: str, format: str, options: Options, drawn: bool) -> None:
    language, desk = i18n.language(), state.desk()

    def make() -> bytes:  # on a click, in a thread of its own
        time.sleep(_TYPING)
        typed = {field: getattr(desk.slots[MAIN].scene, field) for field in _TEXTS}
        with i18n.speaking(language):
            return export.export(scene.replace(**typed), format, what, options, model_of)

    ending = "zip" if what == "build-up" and format != "pdf" else format
    st.download_button(
        _("Download {format}").format(format=ending.upper()),
        make,
        f"{what.replace('+', '-')}.{ending}",
        MEDIA_TYPES.get(ending, "application/zip"),
        on_click="ignore",
        type="primary",
        icon=":material/download:",
        disabled=not drawn,
        width="stretch",
    )


def _latex(scene: Scene, model: Model) -> None:
    st.caption(_("The machines. They need the package amsmath."))
    _listing(latex.formulas(scene, model), "latex")
    if tables := latex.probe_tables(scene, model):
        st.caption(_("What the machines say at each probe."))
        _listing(tables, "latex")
    else:
        st.caption(_("Put down a probe to get its table too."))


def _code(scene: Scene, what: str, format: str, options: Options) -> None:
    st.caption(_("To make this file again next year, keep the scene and run:"))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.code(code.command_line(what, format, options), "sh", wrap_lines=True)
        name = "scene.json"
        st.download_button(
            name, scene_json(scene), name, "application/json", on_click="ignore", icon=":material/download:"
        )
    st.caption(_("Or run this script."))
    _listing(code.script(scene, what, format, options), "python")
    if equivalent := code.sklearn_script(scene):
        st.caption(_("The same machines in scikit-learn."))
        _listing(equivalent, "python")
    else:
        st.caption(_("scikit-learn has no equivalent of this strategy."))


def _listing(text: str, language: str) -> None:
    st.code(text, language, height=190 if text.count("\n") > 8 else "content")
