"""The choices in the Open dialog, each tied to one of the reader's options."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from svmviz import files, i18n
from svmviz.errors import SvmVizError
from svmviz.files import AmbiguousNumber, BadRows, DoubtfulNumber, Imported, TableError, TooManyPoints
from svmviz.files.projection import PROJECTIONS
from svmviz.files.reading import is_binary
from svmviz.i18n import N_, _
from svmviz.scene.limits import MAX_CLASSES, MAX_POINTS
from svmviz.ui.uploader import MEGABYTES

_ROLES = {"x": N_("Column for x"), "y": N_("Column for y"), "label": N_("Column for the class")}
_MARKS = {",": N_("Comma: 1,500 is one and a half"), ".": N_("Point: 1,500 is fifteen hundred")}
_TESTS = {"": N_("None"), "hold_out": N_("Hold some out"), "test": N_("A second file")}
_ENCODINGS = {
    "utf-8": N_("Unicode (UTF-8)"),
    "gb18030": N_("Simplified Chinese (GBK)"),
    "big5": N_("Traditional Chinese (Big5)"),
    "cp932": N_("Japanese (Shift JIS)"),
    "cp949": N_("Korean (EUC-KR)"),
    "cp1252": N_("Western European (1252)"),
    "cp1250": N_("Central European (1250)"),
    "cp1251": N_("Cyrillic (1251)"),
    "cp1253": N_("Greek (1253)"),
    "cp1254": N_("Turkish (1254)"),
    "mac-roman": N_("Western European (Mac)"),
    "utf-16-le": N_("Unicode (UTF-16)"),
}
_USUAL_SAMPLE = 500  # still quick enough to drag
_USUAL_HOLD_OUT = 0.3


@dataclass
class Draft:
    """What was handed in, how the user wants it read, and what came of that."""

    data: bytes | str
    name: str
    options: dict[str, Any] = field(default_factory=dict)  # keywords of `files.read`
    met: set[type] = field(default_factory=set)  # kinds of refusal and doubt, whose remedies stay on offer
    columns: tuple[str, ...] = ()  # as they were last read
    last: tuple[Any, Imported | SvmVizError] | None = None

    def read(self) -> Imported | SvmVizError:
        wanted = dict(self.options), i18n.language()
        if self.last is None or self.last[0] != wanted:
            try:
                self.last = wanted, (imported := files.read(self.data, self.name, **self.options))
                self.met |= set(map(type, imported.notes))
            except SvmVizError as refusal:
                refusal.__cause__ = refusal.__context__ = None
                self.last = wanted, refusal.with_traceback(None)  # which would keep the whole table alive
                self.met.add(type(refusal))
            self.columns = getattr(self.last[1], "columns", ()) or self.columns
        return self.last[1]

    def drop(self, *names: str) -> None:
        for name in names:
            self.options.pop(name, None)


def show(draft: Draft, outcome: Imported | SvmVizError) -> None:
    """Only the choices that apply. Each row has a container of its own, so that the others keep their state."""
    is_table = len(draft.columns) >= len(_ROLES)
    with st.container():
        if len(draft.columns) > len(_ROLES):
            _projection(draft)
    with st.container():
        if is_table:
            _columns(draft, outcome.chosen if isinstance(outcome, Imported | TableError) else ())
    with st.container():
        menus = [_testing] * is_table + [_weights] * (len(draft.columns) > len(_ROLES))
        menus += [_encoding] * any(map(_needs_an_encoding, (draft.data, *(draft.options.get("test") or ()))))
        for place, menu in zip(st.columns(len(_ROLES)), menus, strict=False):
            with place:
                menu(draft)
    with st.container():
        if "hold_out" in draft.options:
            _hold_out(draft)
        elif "test" in draft.options:
            _test_file(draft)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for kinds, remedy in _REMEDIES.items():
            if draft.met & {*kinds}:
                remedy(draft)


def _option(draft: Draft, name: str, unset: Any = None, drops: tuple[str, ...] = ()) -> dict[str, Any]:
    """The arguments that tie a widget to an option. `unset` stands for none; a change `drops` other options."""
    key = f"open:{name}"
    st.session_state[key] = draft.options.get(name, unset)

    def change() -> None:
        draft.drop(name, *drops)
        if st.session_state[key] not in (unset, None):
            draft.options[name] = st.session_state[key]

    return {"key": key, "on_change": change}


def _projection(draft: Draft) -> None:
    titles = {"": _("Two columns")} | {name: _(title) for name, title in PROJECTIONS.items()}
    help = _("PCA keeps the most variance, and LDA parts the classes most. Both use every column of numbers.")
    tie = _option(draft, "project", "", drops=("x", "y"))
    st.segmented_control(_("Axes"), list(titles), format_func=titles.__getitem__, required=True, help=help, **tie)


def _columns(draft: Draft, taken: tuple[str, ...]) -> None:
    chosen = dict(zip(_ROLES, taken or map(draft.options.get, _ROLES), strict=True))
    open_roles = ["label"] if "project" in draft.options else list(_ROLES)

    def choose(role: str) -> None:
        """A column that has another role already changes places with this one's."""
        new = st.session_state[f"open:{role}"]
        draft.options |= {other: chosen[role] if chosen[other] == new else chosen[other] for other in open_roles}
        draft.options[role] = new
        if draft.options.get("weight") == new:
            draft.drop("weight")

    for place, (role, label) in zip(st.columns(len(_ROLES)), _ROLES.items(), strict=True):
        st.session_state[f"open:{role}"] = chosen[role] if chosen[role] in draft.columns else None
        place.selectbox(
            _(label),
            draft.columns,
            key=f"open:{role}",
            on_change=choose,
            args=(role,),
            disabled=role not in open_roles,
            placeholder=_("Choose a column") if role in open_roles else _("All columns"),
        )


def _weights(draft: Draft) -> None:
    label = _("Column for the weights")
    st.selectbox(label, draft.columns, None, placeholder=_("None"), **_option(draft, "weight"))


def _needs_an_encoding(data: bytes | str) -> bool:
    return isinstance(data, bytes) and not is_binary(data) and (not data.isascii() or b"\0" in data)


def _encoding(draft: Draft) -> None:
    titles = {"": _("Automatic")} | {name: _(title) for name, title in _ENCODINGS.items()}
    tie = _option(draft, "encoding", "", drops=(*_ROLES, "weight"))  # the columns' names will change
    st.selectbox(_("Encoding"), list(titles), format_func=titles.__getitem__, filter_mode=None, **tie)


def _testing(draft: Draft) -> None:
    def choose() -> None:
        draft.drop("hold_out", "test")
        if way := st.session_state["open:testing"]:
            draft.options[way] = _USUAL_HOLD_OUT if way == "hold_out" else None

    titles = {way: _(title) for way, title in _TESTS.items()}
    st.session_state["open:testing"] = next((way for way in titles if way in draft.options), "")
    label, help = _("Test points"), _("They are drawn hollow and scored, but never trained on.")
    st.selectbox(label, list(titles), 0, titles.__getitem__, "open:testing", help, choose, filter_mode=None)


def _hold_out(draft: Draft) -> None:
    def reshuffle() -> None:
        draft.options["seed"] = draft.options.get("seed", 0) + 1

    slider, button = st.columns([2, 1], vertical_alignment="center")
    slider.slider(_("Share of each class"), 0.05, 0.9, step=0.05, format="percent", **_option(draft, "hold_out"))
    button.button(_("Pick others"), key="open:seed", on_click=reshuffle, width="stretch")


def _test_file(draft: Draft) -> None:
    def take() -> None:
        file = st.session_state["open:test"]
        draft.options["test"] = (file.getvalue(), file.name) if file else None

    label = _("A table of test points, with the same columns")
    st.file_uploader(label, key="open:test", on_change=take, max_upload_size=MEGABYTES, label_visibility="collapsed")


def _sample(draft: Draft) -> None:
    if "sample" in draft.options:
        label = _("Points in the sample")
        st.number_input(label, MAX_CLASSES, MAX_POINTS, step=100, required=True, width=160, **_option(draft, "sample"))
    else:
        label = _("Take a stratified sample")
        st.button(label, key="open:take", on_click=draft.options.update, kwargs={"sample": _USUAL_SAMPLE})


def _decimal(draft: Draft) -> None:
    titles = {mark: _(title) for mark, title in _MARKS.items()}
    st.radio(_("Decimal mark"), list(titles), None, titles.__getitem__, **_option(draft, "decimal"))


def _skip(draft: Draft) -> None:
    st.checkbox(_("Skip the rows that cannot be read"), **_option(draft, "skip_bad_rows", False))


_REMEDIES = {(TooManyPoints,): _sample, (AmbiguousNumber, DoubtfulNumber): _decimal, (BadRows,): _skip}
