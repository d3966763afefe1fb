"""The Open dialog: a table or a scene file is read and described, and replaces the scene only when confirmed."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from svmviz import files, i18n
from svmviz.errors import SvmVizError
from svmviz.files import AmbiguousNumber, BadRows, Imported, TableError, TooManyPoints
from svmviz.i18n import N_, _, ngettext
from svmviz.scene import Scene
from svmviz.scene.limits import MAX_CLASSES, MAX_FILE_BYTES, MAX_POINTS
from svmviz.ui import dialogs, state
from svmviz.ui.widgets import refuse

_ROLES = {"x": N_("Column for x"), "y": N_("Column for y"), "label": N_("Column for the class")}
_MARKS = {",": N_("Comma: 1,500 is one and a half"), ".": N_("Point: 1,500 is fifteen hundred")}
_USUAL_SAMPLE = 500  # still quick enough to drag
# The settings that a table takes over from the scene before it. The others belong to the old points.
_KEPT = ("strategy", "ties", "kernel", "degree", "coef0", "C")
_MEGABYTES = MAX_FILE_BYTES // 10**6
_EXAMPLE = "x,y,class\n1.5,2,A\n-1,0.5,B"


@dataclass
class Draft:
    """What was handed in, how the user wants it read, and what came of that."""

    data: bytes | str
    name: str
    options: dict[str, Any] = field(default_factory=dict)  # keywords of `files.read`
    met: set[type[SvmVizError]] = field(default_factory=set)  # kinds of refusal, whose remedies stay on offer
    last: tuple[Any, Imported | SvmVizError] | None = None

    def read(self) -> Imported | SvmVizError:
        wanted = dict(self.options), i18n.language()
        if self.last is None or self.last[0] != wanted:
            try:
                self.last = wanted, files.read(self.data, self.name, **self.options)
            except SvmVizError as refusal:
                self.last = wanted, refusal.with_traceback(None)  # which would keep the whole table alive
                self.met.add(type(refusal))
        return self.last[1]


def show() -> None:
    draft = _draft()
    if draft is None:
        return
    with st.spinner(_("Reading…")):
        outcome = draft.read()
    with st.container():
        if isinstance(outcome, Imported | TableError) and len(outcome.columns) >= len(_ROLES):
            _columns(draft, outcome.columns, outcome.chosen)
    with st.container():
        if isinstance(outcome, SvmVizError):
            refuse(outcome)
        else:
            _describe(outcome)
    with st.container():
        for kind, remedy in _REMEDIES.items():
            if kind in draft.met:
                remedy(draft)
    if isinstance(outcome, Imported):
        _confirm(outcome)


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
    _word_the_uploader()
    upload, paste = st.tabs([_("Upload a file"), _("Paste text")], key="open:source", on_change="rerun")
    file = upload.file_uploader(
        _("A scene file, or a table with x, y and a class in each row: CSV, TSV, text, .xlsx or LIBSVM."),
        key="open:file",
        max_upload_size=_MEGABYTES,
    )
    with paste, st.form("open:paste", border=False, enter_to_submit=False):
        label = _("Rows of x, y and a class, such as cells copied from a spreadsheet; or a scene file's text.")
        text = st.text_area(label, height=110, key="open:text", placeholder=_EXAMPLE)
        st.form_submit_button(_("Read the text"))
    if paste.open:
        return text if text.strip() else "", ""
    return (file.getvalue(), file.name) if file else ("", "")


def _word_the_uploader() -> None:
    words = {
        "choose": _("Choose a file"),
        "drop": _("Or drop it here. Up to {size} MB."),
        "refused": _("That file was not uploaded. If it is over {size} MB, keep fewer rows or columns."),
    }
    variables = "".join(
        f"--{name}: {json.dumps(text.format(size=_MEGABYTES), ensure_ascii=False)};" for name, text in words.items()
    )
    rules = Path(__file__).with_name("uploader.css").read_text(encoding="utf-8")
    st.html(f"<style>:root {{{variables}}} {rules}</style>")


def _columns(draft: Draft, columns: tuple[str, ...], taken: tuple[str, ...]) -> None:
    chosen = dict(zip(_ROLES, taken or map(draft.options.get, _ROLES), strict=True))

    def choose(role: str) -> None:
        """A column that has another role already changes places with this one's."""
        new = st.session_state[f"open:{role}"]
        draft.options |= {other: chosen[role] if name == new else name for other, name in chosen.items()}
        draft.options[role] = new

    for place, (role, label) in zip(st.columns(len(_ROLES)), _ROLES.items(), strict=True):
        st.session_state[f"open:{role}"] = chosen[role]
        place.selectbox(
            _(label), columns, key=f"open:{role}", on_change=choose, args=(role,), placeholder=_("Choose a column")
        )


def _option(draft: Draft, name: str, unset: Any = None) -> dict[str, Any]:
    """The arguments that tie a widget to one of the reader's options."""
    key = f"open:{name}"
    st.session_state[key] = draft.options.get(name, unset)
    return {"key": key, "on_change": lambda: draft.options.update({name: st.session_state[key]})}


def _sample(draft: Draft) -> None:
    if "sample" in draft.options:
        label = _("Points in the sample")
        st.number_input(label, MAX_CLASSES, MAX_POINTS, step=100, required=True, width=200, **_option(draft, "sample"))
    else:
        label = _("Take a stratified sample")
        st.button(label, key="open:take", on_click=draft.options.update, kwargs={"sample": _USUAL_SAMPLE})


def _decimal(draft: Draft) -> None:
    titles = {mark: _(title) for mark, title in _MARKS.items()}
    st.radio(_("Decimal mark"), list(titles), None, titles.__getitem__, horizontal=True, **_option(draft, "decimal"))


def _skip(draft: Draft) -> None:
    st.checkbox(_("Skip the rows that cannot be read"), **_option(draft, "skip_bad_rows", False))


_REMEDIES = {TooManyPoints: _sample, AmbiguousNumber: _decimal, BadRows: _skip}


def _describe(imported: Imported) -> None:
    scene = imported.scene
    size = _("{points} in {classes}").format(
        points=ngettext("{count:,} point", "{count:,} points", len(scene.points)).format(count=len(scene.points)),
        classes=ngettext("{count} class", "{count} classes", len(scene.classes)).format(count=len(scene.classes)),
    )
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**{size}**")
        st.text("  ·  ".join(f"{label} ({scene.labels.count(label):,})" for label in scene.classes))
        if imported.notes:
            st.text("\n".join(imported.notes))


def _confirm(imported: Imported) -> None:
    standardize = imported.suggest_standardize and st.checkbox(
        _("Standardize: the scales of these columns would distort the result"),
        True,
        key="open:standardize",
        help=_("Train on z-scores. Coordinates stay in your own units."),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        label = _("Use these points") if imported.columns else _("Open this scene")
        confirmed = st.button(label, key="open:confirm", type="primary")
        st.caption(_("Undo brings back what is on the plane now."))
    if confirmed:
        state.set_scene(_like(state.scene(), imported.scene, standardize) if imported.columns else imported.scene)
        state.remember("example", None)
        del st.session_state["open:draft"]
        dialogs.close()


def _like(old: Scene, table: Scene, standardize: bool) -> Scene:
    """A table's points under the strategy and kernel in use, with γ and the view worked out for them."""
    kept = {name: getattr(old.settings, name) for name in _KEPT}
    return table.replace(**kept, standardize=standardize, gamma="scale", view=None)
