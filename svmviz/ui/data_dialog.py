"""The Open dialog: a table or a scene file is read and shown, and replaces the scene only when confirmed."""

import numpy as np
import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.files import Caution, Imported
from svmviz.i18n import _, ngettext
from svmviz.numerals import whole
from svmviz.paint.plotly.picture import to_plotly
from svmviz.picture.plane import draw
from svmviz.registry import SETTINGS
from svmviz.scene import Scene
from svmviz.scene.scale_advice import why_standardize
from svmviz.ui import dialogs, state, table_choices
from svmviz.ui.table_choices import Draft
from svmviz.ui.uploader import MEGABYTES, word_the_uploader
from svmviz.ui.widgets import palette, refuse

# The settings that a table takes over from the scene before it. The others belong to the old points.
_KEPT = ("strategy", "ties", "kernel", "degree", "coef0", "C")
_EXAMPLE = "x,y,class\n1.5,2,A\n-1,0.5,B"
# With these heights in pixels, the dialog fits a window that is 768 high.
_SCATTER_SIZE = (520, 330)
_NOTES_HEIGHT = 170


def show() -> None:
    choices, preview = st.columns(2, gap="medium")
    with choices:
        draft = _draft()
    if draft is None:
        preview.info(
            _("Each row of a table is a point: two or more numbers, and a class. You will see them here first.")
        )
        return
    with preview, st.spinner(_("Reading…")):
        outcome = draft.read()
    with choices:
        table_choices.show(draft, outcome)
    with preview:
        if isinstance(outcome, SvmVizError):
            refuse(outcome)
        else:
            _scatter(outcome.scene)
            _describe(outcome)
            _confirm(outcome, draft.name)


def _draft() -> Draft | None:
    data, name = _source()
    if not data and not name:
        st.session_state.pop("open:draft", None)
        return None
    draft: Draft | None = st.session_state.get("open:draft")
    if draft is None or (draft.data, draft.name) != (data, name):
        draft = st.session_state["open:draft"] = Draft(data, name)
    return draft


def _source() -> tuple[bytes | str, str]:
    """The contents and the file's name, from the tab that is open."""
    word_the_uploader()
    upload, paste = st.tabs([_("Upload a file"), _("Paste text")], key="open:source", on_change="rerun")
    file = upload.file_uploader(
        _("A scene file, or a table: CSV, text, .xlsx, .xls, .ods, .arff, .tab, .mat or LIBSVM."),
        key="open:file",
        max_upload_size=MEGABYTES,
    )
    with paste, st.form("open:paste", border=False, enter_to_submit=False):
        label = _("Rows of x, y and a class, such as cells copied from a spreadsheet; or a scene file's text.")
        text = st.text_area(label, height=90, key="open:text", placeholder=_EXAMPLE)
        st.form_submit_button(_("Read the text"))
    if paste.open:
        return text if text.strip() else "", ""
    return (file.getvalue(), file.name) if file else ("", "")


def _scatter(scene: Scene) -> None:
    """The points alone, as they will lie on the plane."""
    bare = scene.replace(layers=["points", "test", "legend"], title="", credit="")
    figure = to_plotly(draw(bare, None, _SCATTER_SIZE, palette()))
    figure.update_layout(font_size=12, margin={"l": 0, "r": 0, "t": 0, "b": 0})
    st.plotly_chart(figure, height=_SCATTER_SIZE[1], theme=None, key="open:scatter", config={"staticPlot": True})


def _describe(imported: Imported) -> None:
    scene = imported.scene
    points, classes, held = len(scene.points), len(scene.classes), len(scene.test_points)
    size = _("{points} in {classes}").format(
        points=ngettext("{count} point", "{count} points", points).format(count=whole(points)),
        classes=ngettext("{count} class", "{count} classes", classes).format(count=classes),
    )
    tests = ngettext("{count} test point", "{count} test points", held).format(count=whole(held))
    counts = np.bincount(scene.codes, minlength=classes)
    with st.container(height=_NOTES_HEIGHT, border=False, gap="xxsmall"):
        st.markdown(f"**{size}**" + (f"  ·  {tests}" if held else ""))
        st.text("  ·  ".join(f"{label}: {whole(count)}" for label, count in zip(scene.classes, counts, strict=True)))
        # The first note, on the columns taken, goes last: the menus show them.
        if notes := sorted(imported.notes[1:] + imported.notes[:1], key=lambda note: not isinstance(note, Caution)):
            st.text("\n".join("⚠ " * isinstance(note, Caution) + note for note in notes))


def _confirm(imported: Imported, name: str) -> None:
    scene = imported.scene
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        label = _("Use these points") if imported.columns else _("Open this scene")
        confirmed = st.button(label, key="open:confirm", type="primary")
        reason = why_standardize(scene.points) if imported.columns else None
        help = " ".join([reason or "", _(SETTINGS["standardize"].help)])
        standardize = bool(reason) and st.checkbox(
            _("Standardize, as these scales call for"), True, key="open:standardize", help=help
        )
    if confirmed:
        scene = _like(state.scene(), scene, standardize) if imported.columns else scene
        state.open_scene(scene, name or _("Pasted text"))
        state.remember("example", None)
        del st.session_state["open:draft"]
        dialogs.close()


def _like(old: Scene, table: Scene, standardize: bool) -> Scene:
    """A table's points under the strategy and kernel in use, with γ and the view worked out for them."""
    kept = {name: getattr(old.settings, name) for name in _KEPT}
    return table.replace(**kept, standardize=standardize, gamma="scale", view=None)
