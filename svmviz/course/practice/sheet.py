"""One variant's questions as a printed sheet, or as its key."""

import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace

from matplotlib.figure import Figure

from svmviz.course.practice import KINDS, make_questions
from svmviz.course.practice.answers import Blank, Choice
from svmviz.course.practice.question import Question
from svmviz.export.sheet import FONT, PAD, WIDTH, Sheet
from svmviz.i18n import _
from svmviz.paint import output
from svmviz.paint.layout.panels import Size
from svmviz.paint.options import USUAL_OPTIONS, Options
from svmviz.paint.text import fonts
from svmviz.picture.shapes import Picture
from svmviz.progress import report_progress

_PLANE = 190.0  # points, each way
_ROW = 15.0
# Estimates of a question's height, by which it is kept on one page.
_TEXT_HEIGHT = 45.0
_TABLE_ROW = _ROW + 3


def practice_sheet(
    variant: int,
    answers: bool = False,
    kinds: Sequence[str] | None = None,
    options: Options = USUAL_OPTIONS,
    *,
    secret: str = "",
) -> bytes:
    """Return a PDF with one question of each of these kinds, or of all. With `answers`, it is their worked key.

    With a `secret`, the questions are others, whose solutions the Practice page cannot show.
    """
    questions = make_questions(kinds, variant, secret)
    with output.styled(options):
        return output.file_bytes(sheet_pages(questions, variant, answers, options), "pdf", options)


def sheet_pages(
    questions: Mapping[str, Question], variant: int, answers: bool, options: Options, student: str = ""
) -> list[Figure]:
    """Return the pages of a sheet with these questions, by their kinds. Call it inside `output.styled`.

    With `answers`, they are the worked key. `student` is a name to write under the heading.
    """
    sheet = Sheet()
    sheet.head(_("Support vector machines: practice"), _("Variant {number}").format(number=variant), answers)
    if student:
        sheet.paragraph(student, 12.0, bold=True)
    for number, (kind, question) in enumerate(questions.items(), 1):
        report_progress()
        _write(sheet, f"{number}. {_(KINDS[kind].title)}", question, answers, options)
    return sheet.finished()


def _write(sheet: Sheet, heading: str, question: Question, answers: bool, options: Options) -> None:
    """Write one question on one page, with its blanks, or with its key if `answers` is true.

    The plane stands at the right: from the top, or from under a table that is too wide for that.
    """
    columns = zip(*question.table, strict=True)
    widths = [2 * PAD + 2 + max(fonts.width(text, FONT) for text in column) for column in columns]
    pictured = answers or question.needs_plane
    wide = sum(widths) > WIDTH - _PLANE
    statement_height = _TEXT_HEIGHT + _TABLE_ROW * len(question.table)
    line_count = len(question.blanks) + 1
    if answers:
        line_count += len(question.steps)
    height = statement_height + _ROW * line_count
    if pictured:
        height = max(height, _PLANE + statement_height if wide else _PLANE)
    sheet.heading(heading, keep=height)

    def write_statement() -> None:
        sheet.paragraph(_with_formulas_whole(question.text))
        sheet.table(question.table, widths, [_ROW] * len(question.table))

    def plane(size: Size) -> Picture:
        """So small a plane has no room for a legend, and its regions are named instead."""
        return replace(question.plane(answers, size, options.palette), legend=())

    if wide:
        write_statement()
    with sheet.beside(plane, _PLANE) if pictured else nullcontext():
        if not wide:
            write_statement()
        (_key if answers else _blanks)(sheet, question)


def _blanks(sheet: Sheet, question: Question) -> None:
    def room(blank: Blank) -> str:
        return "   ".join(f"○ {option}" for option in blank.options) if isinstance(blank, Choice) else "_" * 5

    for row in question.blanks:
        sheet.paragraph("   ".join(_unbroken(f"{blank.label}: {room(blank)}") for blank in row), after=7)


def _key(sheet: Sheet, question: Question) -> None:
    keys = (_unbroken(f"{blank.label}: {blank.key}") for row in question.blanks for blank in row)
    sheet.paragraph(";   ".join(keys), bold=True)
    for step in question.steps:
        sheet.paragraph(_with_formulas_whole(step), after=2)


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def _with_formulas_whole(text: str) -> str:
    return re.sub(r" = |\([^()]{,16}\)", lambda found: _unbroken(found[0]), text)
