"""Practice: one question at a time, beside its plane. The address names it: /practice?kind=votes&variant=7."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from svmviz.course.practice import KINDS, MAX_VARIANT, make_question
from svmviz.course.practice.answers import Blank, Choice, Number
from svmviz.course.practice.question import Question
from svmviz.course.practice.record import RUN, Standing, next_kind, standing
from svmviz.errors import SvmVizError
from svmviz.i18n import _, language
from svmviz.live.controls.kinds import Address, Context, Control, Outcome, button, control, group, words
from svmviz.live.pages import PAGES
from svmviz.live.pages.content import Cell, data_table, heading, notice, picture, prose, unbroken
from svmviz.live.pages.structure import panel, redirect, remembering, sheet

# What the tab remembers.
_WANTED = "tab:practice-wanted"  # a kind, or _MIX
_LAST = "tab:practice-last"  # the query of the last question

_MIX = "mix"
_BADGES = {Standing.SECURE: "✓ ", Standing.NEEDS_WORK: "⚑ "}
_VARIANTS = 99_999  # that come up by chance

# Sizes of the pictures, in pixels.
_DIAGRAM_HEIGHT = 300
_WIDEST_DIAGRAM = 300
_SMALLEST_PICTURE = 240
_LARGEST_PLANE = 520
_GAP = 20


class _Shares(NamedTuple):
    diagram: float  # of the pictures' width
    plane_height: float  # of the page's height, at most


_WIDE_SHARES = _Shares(diagram=0.42, plane_height=0.62)
_NARROW_SHARES = _Shares(diagram=0.48, plane_height=0.42)


def _page(context: Context) -> Iterator[Control]:
    """Yield the Practice page. If the address names no question, one is chosen first."""
    kind = context.query.get("kind")
    if not _variant(context):
        yield from _find_a_question(context, kind if kind in KINDS else None)
        return
    query = {"kind": kind, "variant": context.query["variant"]}
    printing = group("dialog", "print", [panel("printing.dialog", remembers=["style"])], _("Print"))
    yield remembering({_LAST: query})
    yield group("row", "practice-menu", [_menu(context), printing], look="spread")
    yield panel("practice.question", query=query, remembers=PAGES["practice"].remembers, of=str(query))


def _variant(context: Context) -> int:
    """Return the variant that the address names, or 0 if it names no question."""
    text = str(context.query.get("variant", ""))
    if context.query.get("kind") in KINDS and text.isdecimal() and len(text) <= len(str(MAX_VARIANT)):
        return int(text)
    return 0


def _find_a_question(context: Context, kind: str | None) -> Iterator[Control]:
    """Go on to the address of a question, when the present address names none.

    An address with a kind alone means questions of that kind. Without one, the page opens where it was left.
    """
    last = context.memory.get(_LAST)
    if kind:
        yield remembering({_WANTED: kind})
        yield redirect(_next(context, kind))
    elif isinstance(last, dict) and _variant(context._replace(query=last)):
        yield redirect(Address("practice", last))
    else:
        yield redirect(_next(context, _MIX))


def _wanted(context: Context) -> str:
    wanted = context.memory.get(_WANTED)
    return wanted if isinstance(wanted, str) and wanted in KINDS else _MIX


def _next(context: Context, wanted: str) -> Address:
    random = Random()
    kind = next_kind(_results(context), context.query.get("kind"), random) if wanted == _MIX else wanted
    return Address("practice", {"kind": kind, "variant": str(random.randint(1, _VARIANTS))})


def _record(context: Context, kind: str) -> list[tuple[int, bool]]:
    """Return the last few variants that were answered, and whether rightly."""
    return context.memory.get(f"practice:{kind}") or []


def _results(context: Context) -> dict[str, list[bool]]:
    return {kind: [right for _variant, right in _record(context, kind)] for kind in KINDS}


def _menu(context: Context) -> Control:
    """Return the menu of the kinds of question, each with a badge for the learner's results so far."""
    options = {_MIX: _("A mix")}
    for kind, results in _results(context).items():
        options[kind] = _BADGES.get(standing(results), "") + _(KINDS[kind].title)

    def choose(wanted: str) -> Outcome:
        return Outcome(remember={_WANTED: wanted}, go=_next(context, wanted))

    kind = "select" if context.narrow else "choice"
    return control(kind, "kind", "", _wanted(context), choose, options=options, spoken=_("Kind of question"))


@lru_cache(maxsize=64)
def _question_in(kind: str, variant: int, language: str) -> Question:
    return make_question(kind, variant)


def _question(context: Context) -> Iterator[Control]:
    """Yield the question that the address names, with its blanks, or with its marks and its solution.

    The local values are the answers so far, and "over" once they are checked or the solution was asked for.
    """
    kind = str(context.query.get("kind"))
    question = _question_in(kind, _variant(context), language())
    over = "over" in context.local
    statement = [heading(_(KINDS[kind].title)), prose(unbroken(question.text), "text")]
    if question.table:
        headings, *rows = question.table
        statement.append(data_table(headings, rows, "given"))
    answers = _marks(context, question) if over else _blanks(context, question)
    # The pictures are a panel of their own, so that typing and marking do not wait for their drawing.
    shown = [panel("practice.pictures", query={**context.query, "solved": over})]
    if over:
        steps = [prose(step, f"step-{number}") for number, step in enumerate(question.steps)]
        shown.append(group("column", "solution", steps))
    beside = sheet("practice-words", [*statement, *answers])
    yield group("column", "practice", [beside, group("column", "practice-pictures", shown)])


def _pictures(context: Context) -> Iterator[Control]:
    """Yield the question's plane, and its diagram if it has one. With "solved" in the query, they show the solution."""
    question = _question_in(str(context.query.get("kind")), _variant(context), language())
    solved = context.query.get("solved") is True
    shares = _NARROW_SHARES if context.narrow else _WIDE_SHARES
    room = context.width
    diagram_width = shares.diagram * room
    if not context.narrow:
        diagram_width = min(diagram_width, _WIDEST_DIAGRAM)
    diagram = question.diagram(solved, (max(_SMALLEST_PICTURE, diagram_width), _DIAGRAM_HEIGHT), context.palette)
    beside_diagram = room - diagram_width - _GAP if diagram and not context.narrow else room
    tallest = shares.plane_height * context.height
    side = round(max(_SMALLEST_PICTURE, min(beside_diagram, tallest, _LARGEST_PLANE)))
    plane = question.plane(solved, (side, side), context.palette)
    if diagram:  # which shows each class's marker
        plane = replace(plane, legend=())
    pictures = [picture(plane, "plane", _("The question on the plane"), testid="question-plane")]
    if diagram:
        pictures.append(picture(diagram, "diagram", _("The strategy's diagram")))
    yield group("row", "pictures", pictures, look="middle")


def _answer_to(context: Context, number: int, blank: Blank) -> str:
    """Return an answer as text. A choice is kept by its number, so that it outlasts a change of language."""
    value = str(context.local.get(f"blank-{number}", "")).strip()
    if isinstance(blank, Choice):
        return {str(index): option for index, option in enumerate(blank.options)}.get(value, "")
    return value


def _blanks(context: Context, question: Question) -> Iterator[Control]:
    """Yield an input for each blank, and the buttons that check the answers or show the solution."""
    number = 0
    for row in question.blanks:
        inputs = [_input(context, number + offset, blank) for offset, blank in enumerate(row)]
        yield group("row", f"blanks-{number}", inputs, look="blanks")
        number += len(row)

    def check() -> Outcome:
        """Mark the answers. If one is missing or cannot be read, say so and mark nothing."""
        answers = [_answer_to(context, index, blank) for index, blank in enumerate(question.all_blanks)]
        try:
            if not all(answers):
                raise SvmVizError(_("Answer every part first."))
            marks = [blank.is_right(answer) for blank, answer in zip(question.all_blanks, answers, strict=True)]
        except SvmVizError as slip:
            return Outcome(local={"slip": str(slip)})
        return _finish(context, "checked", all(marks))

    buttons = [
        button("check", _("Check"), check, look="primary"),
        button("give-up", _("Show the solution"), lambda: _finish(context, "shown", right=False)),
    ]
    yield group("row", "buttons", buttons)
    if slip := context.local.get("slip"):
        yield notice(str(slip), "warning", "slip")
    if any(isinstance(blank, Number) for blank in question.all_blanks):
        yield words(
            _("Fractions and decimal commas are fine. Where a number does not come out even, give two decimals.")
        )


def _input(context: Context, number: int, blank: Blank) -> Control:
    name = f"blank-{number}"
    value = context.local.get(name, "")
    if isinstance(blank, Choice):
        return control("choice", name, blank.label, value, options=dict(enumerate(blank.options)), local=True)
    return control("text", name, blank.label, value, local=True, submits="check")


def _finish(context: Context, how: str, right: bool) -> Outcome:
    """Return the outcome that ends the question and records whether the answer was right.

    Only the first attempt at a question counts.
    """
    kind = context.query["kind"]
    record = _record(context, kind)
    variant = _variant(context)
    if variant not in dict(record):
        record = [*record, (variant, right)][-RUN:]
    return Outcome(local={"over": how}, remember={f"practice:{kind}": record}, focus="next")


def _marks(context: Context, question: Question) -> Iterator[Control]:
    """Yield the right answers, beside the learner's if those were checked, and the button for the next question."""
    checked = context.local["over"] == "checked"
    rows: list[list[str | Cell]] = []
    all_right = checked
    for number, blank in enumerate(question.all_blanks):
        row: list[str | Cell] = [blank.label]
        if checked:
            answer = _answer_to(context, number, blank)
            right = blank.is_right(answer)
            all_right = all_right and right
            row.append(Cell(f"✓ {answer}", "right") if right else Cell(f"✗ {answer}", "wrong"))
        rows.append([*row, Cell(blank.key, "strong")])
    if all_right:
        yield notice("✓ " + _("Correct!"), "right")
    elif checked:
        yield notice(_("Not quite. The worked solution is under the plane."), "warning")
    headings = ["", _("Your answer"), _("Answer")] if checked else ["", _("Answer")]
    yield data_table(headings, rows, "marks")

    def next_question() -> Outcome:
        return Outcome(go=_next(context, _wanted(context)))

    yield button("next", _("Next question"), next_question, look="primary compact")
    if not all_right:
        yield words(
            _("This kind keeps its flag, and comes up more often in a mix, until you get three right in a row.")
        )


PANELS = {"page": _page, "question": _question, "pictures": _pictures}
