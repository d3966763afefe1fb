"""Reads lesson files: the built-in ones, a lecturer's, and those that somebody uploads."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from svmviz.course.lessons.checking import check_form, check_truth, fault
from svmviz.course.lessons.claims import Written
from svmviz.course.lessons.model import VERSION, Lesson, allowed_keys
from svmviz.course.lessons.slips import slips
from svmviz.files import read_bytes
from svmviz.files.toml_text import TooManyKeys, parse_toml
from svmviz.i18n import N_, _
from svmviz.progress import listening, work_clock
from svmviz.scene.limits import MAX_FILE_BYTES
from svmviz.scene.validation import first_fault

BUILT_IN = Path(__file__).parent / "builtin"
# An upload is checked on a server that others share. No lesson of the course takes more than a second or two.
MAX_SECONDS = 20

# The lesson file's own words for some kinds of fault.
_REASONS = {
    "extra_forbidden": N_("There is no such key here."),
    "string_pattern_mismatch": N_("Use up to 60 letters, digits and hyphens here."),
    "list_type": N_("This must be a list, in square brackets. Each step starts with [[step]]."),
}


@cache
def built_in() -> tuple[Lesson, ...]:
    """Return the course, in order. The tests check its scenes and claims, so here the files are only parsed."""
    return tuple(Lesson.model_validate(_parse(read_bytes(path), path.name)) for path in lesson_files([BUILT_IN]))


def built_in_lesson(lesson_id: str) -> Lesson | None:
    """Return the course's lesson with this id, or None if there is none."""
    return next((lesson for lesson in built_in() if lesson.id == lesson_id), None)


def load_lessons(paths: Sequence[Path]) -> list[Lesson]:
    """Return the lessons in these files, or folders of .toml files. The solver checks every claim."""
    lessons: list[Lesson] = []
    for path in lesson_files(paths):
        file = " ".join(str(path).splitlines())
        lessons.append(_checked(read_bytes(path), file, lessons))
    return lessons


def open_lesson(data: bytes, file: str) -> Lesson:
    """Return an uploaded lesson. It is checked like a lecturer's, but within limits on size and time."""
    file = " ".join(file.splitlines())
    require_small_lesson(data, file)
    deadline = work_clock() + MAX_SECONDS

    def stop_if_late(_done: int, _total: int) -> None:
        if work_clock() > deadline:
            raise TimeoutError

    try:
        with listening(stop_if_late):
            return _checked(data, file, ())
    except TimeoutError:
        reason = _("This lesson takes more than {count} seconds to check. Use fewer points or claims.")
        raise fault(file, (), reason.format(count=MAX_SECONDS)) from None


def require_small_lesson(data: bytes, file: str) -> None:
    """Raise SvmVizError if the file is too large to open."""
    if len(data) > MAX_FILE_BYTES:
        reason = _("This lesson is larger than the limit of {size} MB. Use fewer steps or points.")
        raise fault(file, (), reason.format(size=MAX_FILE_BYTES // 10**6))


def _checked(data: bytes, file: str, others: Sequence[Lesson]) -> Lesson:
    """Return the lesson in a file, with its warnings.

    The solver checks its claims, and `others` must not share its id.
    """
    lesson = read_lesson(data, file)
    if any(other.id == lesson.id for other in (*built_in(), *others)):
        raise fault(file, ("id",), _("Another lesson has this id. Choose a new one."))
    claim_warnings = check_truth(lesson, file)
    slip_warnings = [str(fault(file, keys, reason)) for keys, reason in slips(lesson)]
    return lesson.with_warnings(slip_warnings + claim_warnings)


def lesson_files(paths: Sequence[Path]) -> Iterator[Path]:
    """Yield each path that is a file, and the .toml files of each that is a folder, in the order of their names."""
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(path.glob("[!.]*.[tT][oO][mM][lL]")):
            yield from found
        else:
            raise fault(str(path), (), _("This folder has no .toml file. Choose a lesson file, or a folder of them."))


def read_lesson(data: bytes, file: str) -> Lesson:
    """Return the lesson in these bytes, without checking its claims. `file` is their name in an error message."""
    tables = _parse(data, file)
    if tables.get("version") != VERSION:
        reason = _("This svmviz reads lessons with version = {version}. Write that, or upgrade for a newer file.")
        raise fault(file, ("version",), reason.format(version=VERSION))
    try:
        lesson = Lesson.model_validate(tables)
    except ValidationError as invalid:
        keys, reason = first_fault(invalid, _REASONS)
        if reason == _(_REASONS["extra_forbidden"]):
            advice = _("{fault} Check the table that it stands under, or choose from: {options}.")
            reason = advice.format(fault=reason, options=", ".join(allowed_keys(keys[:-1])))
        raise fault(file, tuple(keys), reason) from None
    check_form(lesson, file)
    return lesson


def _parse(data: bytes, file: str) -> dict[str, Any]:
    """Return the file's tables. A fault in the TOML is reported with its line."""
    try:
        return parse_toml(data.decode("utf-8-sig"), parse_float=Written)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        reason = _("This is not UTF-8 text. Save the file as UTF-8.")
    except TooManyKeys as error:
        line = error.line
        reason = str(error)
    except (ValueError, RecursionError) as error:
        # The parser's message ends with the line and column, or else the fault is at the end of the file.
        position = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = int(position[1]) if position else data.rstrip().count(b"\n") + 1
        cause = str(error).rpartition(" (at ")[0][:100] or type(error).__name__
        reason = _("This is not valid TOML ({cause}). Check its quotation marks and brackets.").format(cause=cause)
    raise fault(_("{file}, line {line}").format(file=file, line=line), (), reason)
