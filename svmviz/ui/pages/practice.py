"""Practice: one question at a time, beside its plane. The address names it: /practice?kind=votes&variant=7."""

from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

import pandas as pd
import streamlit as st

from svmviz.course.practice import KINDS, MAX_VARIANT, make_question
from svmviz.course.practice.answers import Blank, Choice, Number
from svmviz.course.practice.question import Question
from svmviz.course.practice.record import RUN, Standing, next_kind, standing
from svmviz.errors import SvmVizError
from svmviz.i18n import _, language, speaking
from svmviz.paint.options import Options
from svmviz.paint.style import Style
from svmviz.ui import state
from svmviz.ui.export_style import current_style
from svmviz.ui.inside.figures import show_figure, still_figure
from svmviz.ui.inside.work import kept
from svmviz.ui.widgets import palette, plain, refuse

_MIX = "mix"
_BADGES = {Standing.SECURE: ":green[:material/check_circle:] ", Standing.NEEDS_WORK: ":orange[:material/flag:] "}
_VARIANTS = 99_999  # that come up by chance


@dataclass
class _Attempt:
    kind: str
    variant: int
    given: list[str] = field(default_factory=list)
    marks: list[bool] | None = None  # None until it is over; empty if the solution was asked for instead

    def finish(self, given: list[str], marks: list[bool]) -> None:
        """Only the first attempt at a question counts."""
        self.given, self.marks, earlier = given, marks, _record(self.kind)
        if self.variant not in dict(earlier):
            state.remember(f"practice:{self.kind}", [*earlier, [self.variant, bool(marks) and all(marks)]][-RUN:])


def show() -> None:
    kind, variant = _addressed()
    with st.container(horizontal=True, vertical_alignment="center"):
        _menu()
        _printing()
    question = kept("question", (kind, variant, language()), partial(make_question, kind, variant))
    attempt = kept("attempt", (kind, variant), partial(_Attempt, kind, variant))
    left, right = st.columns((3, 4), gap="large")
    with left:
        st.subheader(plain(_(KINDS[kind].title)), anchor=False)
        st.markdown(plain(question.text))
        if question.table:
            headings, *rows = ([plain(cell) for cell in row] for row in question.table)
            st.table(pd.DataFrame(rows, columns=headings), border="horizontal", hide_index=True, width="content")
        (_ask if attempt.marks is None else _tell)(question, attempt)
    with right:
        _solution(question, attempt)


def _record(kind: str) -> list[tuple[int, bool]]:
    """The last few variants that were answered, and whether rightly."""
    return state.recall(f"practice:{kind}") or []


def _results() -> dict[str, list[bool]]:
    return {kind: [right for _variant, right in _record(kind)] for kind in KINDS}


def _addressed() -> tuple[str, int]:
    """An address with a kind alone means questions of that kind."""
    kind, variant = st.query_params.get("kind"), st.query_params.get("variant", "")
    if kind in KINDS and variant.isdecimal() and len(variant) <= len(str(MAX_VARIANT)) and int(variant):
        st.session_state["practice-last"] = kind, int(variant)
    elif kind in KINDS or "practice-last" not in st.session_state:
        _next(kind if kind in KINDS else _MIX)
    kind, number = st.session_state["practice-last"]
    st.query_params.update(kind=kind, variant=str(number))
    return kind, number


def _next(wanted: str | None = None) -> None:
    random, last = Random(), st.query_params.get("kind")
    wanted = st.session_state["practice-wanted"] = wanted or st.session_state.get("practice-wanted", _MIX)
    kind, variant = next_kind(_results(), last, random) if wanted == _MIX else wanted, random.randint(1, _VARIANTS)
    st.session_state["practice-last"] = kind, variant
    st.query_params.update(kind=kind, variant=str(variant))


def _menu() -> None:
    names = {kind: _BADGES.get(standing(results), "") + _(KINDS[kind].title) for kind, results in _results().items()}
    names = {_MIX: _("A mix")} | names
    st.session_state["practice-kind"] = st.session_state.get("practice-wanted", _MIX)
    st.pills(
        _("Kind of question"),
        list(names),
        format_func=names.__getitem__,
        key="practice-kind",
        on_change=lambda: _next(st.session_state["practice-kind"]),
        required=True,
        label_visibility="collapsed",
        wrap=True,
        width="stretch",
    )


def _printing() -> None:
    with st.popover(_("Print"), icon=":material/print:"):
        variant = st.number_input(_("Variant"), 1, MAX_VARIANT, required=True, key="print-variant")
        titles = {kind: _(each.title) for kind, each in KINDS.items()}
        kinds = st.pills(
            _("Questions"), list(titles), selection_mode="multi", default=list(titles), format_func=titles.__getitem__,
            key="print-kinds", wrap=True,
        )  # fmt: skip
        st.caption(_("Each variant has its own numbers, and always the same ones."))
        with st.container(horizontal=True):
            for answers, label, name in ((False, _("Question sheet"), "practice"), (True, _("Answer key"), "key")):
                make = partial(
                    _pdf, int(variant), answers, [kind for kind in KINDS if kind in kinds], current_style(), language()
                )
                st.download_button(
                    label,
                    make,
                    f"{name}-{variant}.pdf",
                    "application/pdf",
                    key=f"{name}-{variant}",
                    on_click="ignore",
                    disabled=not kinds,
                )


def _pdf(variant: int, answers: bool, kinds: list[str], style: Style, spoken: str) -> bytes:
    """It is made on the click, in a thread that knows nothing of the visitor."""
    from svmviz.course.practice.sheet import practice_sheet

    with speaking(spoken):
        return practice_sheet(variant, answers, kinds, Options(style=style))


def _ask(question: Question, attempt: _Attempt) -> None:
    name, blanks, given = f"{attempt.kind}-{attempt.variant}", question.all_blanks, list[str]()
    with st.form(name, border=False):
        for row in question.blanks:
            with st.container(horizontal=True):
                for blank in row:
                    given.append(_input(blank, f"{name}-{len(given)}"))
        with st.container(horizontal=True, vertical_alignment="center"):
            checked = st.form_submit_button(_("Check"), key="practice-check", type="primary")
            gave_up = st.form_submit_button(_("Show the solution"), key="practice-show")
    try:
        if checked and not all(given):
            raise SvmVizError(_("Answer every part first."))
        if checked or gave_up:
            attempt.finish(given, [blank.is_right(text) for blank, text in zip(blanks, given, strict=True) if checked])
            st.rerun()
    except SvmVizError as refusal:
        refuse(refusal)
    if any(isinstance(blank, Number) for blank in blanks):
        st.caption(
            _("Fractions and decimal commas are fine. Where a number does not come out even, give two decimals.")
        )


def _input(blank: Blank, key: str) -> str:
    if not isinstance(blank, Choice):
        return st.text_input(plain(blank.label), key=key, width=124, autocomplete="off").strip()
    label, options = plain(blank.label), blank.options
    chosen = st.segmented_control(label, range(len(options)), format_func=options.__getitem__, key=key, wrap=True)
    return "" if chosen is None else options[chosen]


def _tell(question: Question, attempt: _Attempt) -> None:
    if right := attempt.marks and all(attempt.marks):
        st.success(_("Correct!"), icon=":material/check:")
    elif attempt.marks:
        st.warning(_("Not quite. The worked solution is under the plane."), icon=":material/flag:")
    with st.container(horizontal=True):
        for number, blank in enumerate(question.all_blanks):
            wrong = attempt.marks and not attempt.marks[number]
            mark = f":red[✗ {plain(attempt.given[number])}] →" if wrong else ":green[✓]" * bool(attempt.marks)
            st.markdown(f"{plain(blank.label)}: {mark} **{plain(blank.key)}**", width="content")
    st.button(_("Next question"), "practice-next", on_click=_next, type="primary", icon=":material/arrow_forward:")
    if not right:
        st.caption(_("This kind keeps its flag, and comes up more often in a mix, until you get three right in a row."))


def _solution(question: Question, attempt: _Attempt) -> None:
    solved = attempt.marks is not None
    diagram = question.diagram(solved, (280, 300), palette())
    places = st.columns((3, 2), gap="xsmall", vertical_alignment="center") if diagram else [st.container()]
    with places[0]:
        picture = question.plane(solved, (350, 350), palette())
        if diagram:  # which shows each class's marker
            picture = replace(picture, legend=())
        show_figure(still_figure(picture), "practice-plane", 390 if diagram else 470, _("The question on the plane"))
    if diagram:
        with places[1]:
            show_figure(still_figure(diagram), "practice-diagram", 320, _("The strategy's diagram"))
    if solved:
        st.markdown("\n".join(f"1. {plain(step)}" for step in question.steps))
