"""The export dialog: choices on the left, and on the right the figure as it will be, its LaTeX and its code."""

import base64
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from svmviz import i18n
from svmviz.errors import SvmVizError
from svmviz.export import code, latex
from svmviz.export import figures as export
from svmviz.export.remarks import remarks
from svmviz.export.sklearn_script import sklearn_script
from svmviz.export.subjects import offered
from svmviz.files import scene_json
from svmviz.i18n import _
from svmviz.live.models import model_of
from svmviz.multiclass.model import Model
from svmviz.paint.layout.paper import SIZES
from svmviz.paint.options import MAX_DPI, MEDIA_TYPES, MIN_DPI, SUBJECTS, Options
from svmviz.paint.style import style_keys, style_toml
from svmviz.scene import Scene
from svmviz.ui import state
from svmviz.ui.components import controls
from svmviz.ui.export_style import save_button, style_editor
from svmviz.ui.widgets import plain, refuse, solved

_SHEETS = ("questions", "answers")  # always A4
_FORMATS = {"tex": "TikZ"}  # the others go by their endings
_OWN_SIZE = "own"
_PREVIEW = '<figure><img data-testid="export-preview"></figure><p><button></button><span role="status"></span></p>'
_WIDEST_PREVIEW = 2700  # pixels
_HERE = Path(__file__).parent


def show() -> None:
    left, right = st.columns([1, 2.2], gap="medium")
    with right:
        figure, formulas, script = st.tabs([_("Figure"), "LaTeX", _("Code")])
    scene = state.shown_scene()
    with left:
        what, format, options = _choices(scene)
    with figure:
        drawn = options is not None and _preview(scene, what, format, options)
    with left:
        _download(scene, what, format, options if drawn else None)
    with formulas:
        if model := solved(scene):
            _latex(scene, model)
    with script:
        if options:
            _code(scene, what, format, options)
        if model:
            _sklearn(model.showing(scene))


def _on_screen() -> str:
    """The subject that the page behind the dialog shows."""
    page = urlsplit(st.context.url or "").path.rstrip("/").rpartition("/")[2]
    view = st.query_params.get("view", st.session_state.get("inside-last"))
    return "compare" if page == "compare" else view if page == "inside" and view in SUBJECTS else "plane"


def _choices(scene: Scene) -> tuple[str, str, Options | None]:
    """No options, if the size that was typed cannot be had."""
    basics, styling = st.tabs([_("File"), _("Style")], key="export:tabs")
    with styling:
        style, saving = style_editor()
    with basics:
        what, format = _what_and_format(scene)
        size = _size("slide" if what == "build-up" else "page") if what not in _SHEETS and format != "html" else None
        _texts()
        chosen = _finish(what, format)
    try:
        options = Options(size, style=style, **chosen)
    except SvmVizError as refusal:
        refuse(refusal)
        options = None
    with saving:
        save_button(style, scene, size if options and what != "build-up" else None)
    return what, format, options


def _what_and_format(scene: Scene) -> tuple[str, str]:
    first = _on_screen()
    names = {what: _(SUBJECTS[what].name) for what in sorted(offered(scene), key=lambda what: what != first)}
    what = st.selectbox(_("What"), list(names), 0, names.__getitem__, f"export:what:{first}", filter_mode=None)
    formats = {each: _FORMATS.get(each, each.upper()) for each in SUBJECTS[what].formats}
    return what, _one_of(_("Format"), "format", formats, "pdf")


def _texts() -> None:
    """The axes' names stand side by side, which keeps Download in sight on a low screen."""
    with st.container(gap="xsmall"):
        controls(["title"], key="export:title")
        for column, name in zip(st.columns(2, gap="xsmall"), ("x_name", "y_name"), strict=True):
            with column:
                controls([name], key=f"export:{name}")
        controls(["math"], key="export:math")


def _finish(what: str, format: str) -> dict[str, Any]:
    chosen: dict[str, Any] = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen["grey"] = st.checkbox(_("Greyscale"), help=_("Black and white, for a photocopier."), **_kept("grey"))
        if what not in _SHEETS:
            chosen["transparent"] = st.checkbox(_("Transparent"), **_kept("transparent"))
    if format == "png":
        chosen["dpi"] = st.number_input(_("Dots per inch"), MIN_DPI, MAX_DPI, Options.dpi, 50, **_kept("dpi"))
    return chosen


def _size(usual: str) -> str:
    if loaded := st.session_state.pop("export:size-loaded", None):
        st.session_state["export:size:page"] = loaded if loaded in SIZES else _OWN_SIZE
        st.session_state.update({} if loaded in SIZES else {"export:own-size": loaded})
    names = {size: _(each.name) for size, each in SIZES.items()} | {_OWN_SIZE: _("Other")}
    size = _one_of(_("Size"), f"size:{usual}", names, usual)
    if size == _OWN_SIZE:
        help = _("Such as 11x7cm or 4x3in. With a width alone, such as 85mm, the figure is as high as it needs to be.")
        size = st.text_input(_("Width × height"), "11x7cm", 40, help=help, **_kept("own-size"))
    return size


def _kept(name: str) -> dict[str, Any]:
    """A choice that is still there the next time the dialog opens."""
    return {"key": f"export:{name}", "persist_state": "session"}


def _one_of(label: str, name: str, names: Mapping[str, str], usual: str) -> str:
    return st.segmented_control(
        label, list(names), default=usual, required=True, format_func=names.__getitem__, width="stretch", **_kept(name)
    )


def _preview(scene: Scene, what: str, format: str, options: Options) -> bool:
    """Show the figure, or the reason why there is none. Say which."""
    key = f"export:page:{what}"
    fine = max(MIN_DPI, min(options.dpi, int(_WIDEST_PREVIEW / max(options.paper[1:3]))))
    shown = options if format == "png" else replace(options, dpi=fine)
    try:
        with st.spinner(_("Drawing…")):
            png, pages = export.preview(scene, what, shown, model_of, (st.session_state.get(key) or 1) - 1)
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
    if format == "tex":
        st.caption(_("In your document, the text takes that document's fonts. It needs the package tikz."))
    for remark in remarks(scene, format, options, "plane"):
        st.caption(plain(remark))
    return True


def _download(scene: Scene, what: str, format: str, options: Options | None) -> None:
    language = i18n.language()

    def make() -> bytes:  # on a click, in a thread of its own
        assert options
        with i18n.speaking(language):
            return export.export(scene, format, what, options, model_of)

    ending = "zip" if what == "build-up" and format != "pdf" else format
    st.download_button(
        _("Download {format}").format(format=_FORMATS.get(ending, ending.upper())),
        make,
        f"{what.replace('+', '-')}.{ending}",
        MEDIA_TYPES.get(ending, "application/zip"),
        on_click="ignore",
        type="primary",
        icon=":material/download:",
        disabled=options is None,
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
        kept = {"scene.json": scene_json(scene)}
        kept |= {code.STYLE_FILE: style_toml(options.style)} if style_keys(options.style) else {}
        for name, text in kept.items():
            st.download_button(name, text, name, on_click="ignore", icon=":material/download:")
    st.caption(_("Or run this script."))
    _listing(code.script(scene, what, format, options), "python")


def _sklearn(model: Model) -> None:
    if equivalent := sklearn_script(model):
        st.caption(_("The same machines in scikit-learn."))
        _listing(equivalent, "python")
    else:
        st.caption(_("scikit-learn has no equivalent of this strategy."))


def _listing(text: str, language: str) -> None:
    st.code(text, language, height=190 if text.count("\n") > 8 else "content")
