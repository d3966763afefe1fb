"""Homework for a class: a sheet for each student, the worked keys, and all the answers in one table."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from svmviz.course.practice import MAX_VARIANT, make_questions
from svmviz.course.practice.answers import Choice
from svmviz.course.practice.question import Question
from svmviz.course.practice.sheet import sheet_pages
from svmviz.errors import SvmVizError
from svmviz.files.roster import Roster
from svmviz.files.saving import csv_bytes, inert
from svmviz.i18n import _
from svmviz.paint import output
from svmviz.paint.options import USUAL_OPTIONS, Options
from svmviz.progress import report_progress, working_on
from svmviz.scene.values import quoted

MAX_STUDENTS = 1000
_KEYS = "keys.pdf"
_ANSWERS = "key.csv"
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
_DEVICE_OF_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_ID_HEADING = re.compile(r"(?i)(student|user)?[\s_-]?id([\s_-]?number)?|student[\s_-]?(number|no\.?)|学号|學號|考号")
_NAME_HEADING = re.compile(r"(?i)(student|first|last|full|given|family|sur)?[\s_-]?name|(学生)?姓名|名字|姓|名")
_LONGEST_STEM = 60  # characters; in UTF-8 they stay within the 255 bytes of a file's name


class Student(NamedTuple):
    id: str
    name: str

    @property
    def title(self) -> str:
        return " ".join(f"{self.id} {self.name}".split())


def students_of(roster: Roster) -> list[Student]:
    """Return the roster's students. Each must have an identifier of their own."""
    if len(roster.rows) > MAX_STUDENTS:
        raise SvmVizError(_("A roster may have at most {most} students. Split it in two.").format(most=MAX_STUDENTS))
    id_column, name_columns = _columns_of(roster)
    lines: dict[str, int] = {}
    students = []
    for row, line in zip(roster.rows, roster.lines, strict=True):
        identity = _tidy(row[id_column])
        if not identity:
            message = _("Line {line} of the roster has no identifier in column {column}.")
            raise SvmVizError(message.format(line=line, column=id_column + 1))
        if identity in lines:
            message = _("Lines {first} and {second} of the roster both have {id}. Give each student an identifier.")
            raise SvmVizError(message.format(first=lines[identity], second=line, id=quoted(identity)))
        lines[identity] = line
        name = " ".join(row[column] for column in name_columns)
        students.append(Student(identity, _tidy(name)))
    return students


def _tidy(text: str) -> str:
    """Return the text with plain spaces and composed accents, so that how it was saved changes nobody's questions."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _columns_of(roster: Roster) -> tuple[int, list[int]]:
    """Return the column of the identifiers, and the columns of the names. Headings decide, or else the order."""
    width = len(roster.rows[0])
    headings = list(enumerate(roster.headings[:width]))
    # A course platform writes its ID column even if nobody has an ID.
    filled = [(column, heading) for column, heading in headings if any(row[column] for row in roster.rows)]
    id_column = next((column for column, heading in filled if _ID_HEADING.fullmatch(heading)), 0)
    name_columns = [column for column, heading in headings if _NAME_HEADING.fullmatch(heading) and column != id_column]
    others = [column for column in range(width) if column != id_column]
    return id_column, name_columns or others[:1]


def variant_of(student: Student, number: int) -> int:
    """Return the student's variant in homework of this number. It does not depend on who else is on the roster."""
    digest = hashlib.sha256(f"{number} {student.id}".encode()).digest()
    return int.from_bytes(digest[:8]) % MAX_VARIANT + 1


def homework(
    students: Sequence[Student],
    secret: str = "",
    number: int = 1,
    kinds: Sequence[str] | None = None,
    options: Options = USUAL_OPTIONS,
) -> dict[str, bytes]:
    """Return the files by name: a PDF for each student, keys.pdf and key.csv. Each `number` has its own questions."""
    files = {}
    questions: dict[Student, dict[str, Question]] = {}
    work = 2 * len(students)

    def pages(student: Student, answers: bool) -> list[Figure]:
        return sheet_pages(questions[student], variant_of(student, number), answers, options, student.title)

    def keys() -> Iterator[Figure]:
        for done, student in enumerate(students, len(students)):
            with working_on(done, work):
                report_progress()
                key = pages(student, answers=True)
            yield from key

    for done, (student, name) in enumerate(zip(students, _file_names(students), strict=True)):
        with working_on(done, work), output.styled(options):
            report_progress()
            questions[student] = make_questions(kinds, variant_of(student, number), secret)
            files[name] = output.file_bytes(pages(student, answers=False), "pdf", options)
    with output.styled(options):
        files[_KEYS] = output.file_bytes(keys(), "pdf", options)
    files[_ANSWERS] = csv_bytes(_answer_rows(questions))
    return files


def _file_names(students: Sequence[Student]) -> Iterator[str]:
    """Yield a name for each student's sheet that every system accepts, and that no other file has."""
    taken = {_KEYS}
    for student in students:
        title = unicodedata.normalize("NFC", student.title)
        stem = _NOT_IN_A_FILE_NAME.sub("_", title)[:_LONGEST_STEM].strip(". ")
        if not stem or stem.startswith("-") or _DEVICE_OF_WINDOWS.fullmatch(stem):
            stem = f"_{stem}"
        name = f"{stem}.pdf"
        copy = 1
        while name.casefold() in taken:
            copy += 1
            name = f"{stem} ({copy}).pdf"
        taken.add(name.casefold())
        yield name


def _answer_rows(questions: dict[Student, dict[str, Question]]) -> Iterator[list[object]]:
    """Yield the headings, and then one row for each blank of each student."""
    yield ["student", "name", "question", "kind", "part", "answer", "tolerance"]
    for student, by_kind in questions.items():
        for number, (kind, question) in enumerate(by_kind.items(), 1):
            for blank in question.all_blanks:
                answer = [inert(blank.key), ""] if isinstance(blank, Choice) else [blank.decimal, blank.tolerance]
                yield [inert(student.id), inert(student.name), number, kind, inert(blank.label), *answer]
