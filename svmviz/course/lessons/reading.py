"""From lesson files to lessons."""

import re
import sys
import time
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
from svmviz.progress import listening
from svmviz.scene.limits import MAX_FILE_BYTES
from svmviz.scene.validation import first_fault

BUILT_IN = Path(__file__).parent / "builtin"
# An upload is checked on a server that others share. No lesson of the course takes more than a second or two.
MAX_SECONDS = 20
# The processor time of this thread. Python in a browser has one thread, and only the ordinary clock.
_work_clock = time.monotonic if sys.platform == "emscripten" else time.thread_time

# The lesson file's own words for some kinds of fault.
_REASONS = {
    "extra_forbidden": N_("There is no such key here."),
    "string_pattern_mismatch": N_("Use up to 60 letters, digits and hyphens here."),
    "list_type": N_("This must be a list, in square brackets. Each step starts with [[step]]."),
}


@cache
def built_in() -> tuple[Lesson, ...]:
    """The course, in order. The tests check its claims, so that starting the app solves nothing."""
    return tuple(read_lesson(read_bytes(path), path.name) for path in _files([BUILT_IN]))


def built_in_lesson(lesson_id: str) -> Lesson | None:
    """Return the course's lesson with this id, or None if there is none."""
    return next((lesson for lesson in built_in() if lesson.id == lesson_id), None)


def load_lessons(paths: Sequence[Path]) -> list[Lesson]:
    """A lecturer's lessons from files, or folders of .toml files, with every claim checked by the solver."""
    lessons: list[Lesson] = []
    for path in _files(paths):
        file = " ".join(str(path).splitlines())
        lessons.append(_checked(read_bytes(path), file, lessons))
    return lessons


def open_lesson(data: bytes, file: str) -> Lesson:
    """A lesson that somebody has uploaded, checked like a lecturer's, within limits on size and work."""
    file = " ".join(file.splitlines())
    require_small_lesson(data, file)
    deadline = _work_clock() + MAX_SECONDS

    def watch(_done: int, _total: int) -> None:
        if _work_clock() > deadline:
            raise TimeoutError

    try:
        with listening(watch):
            return _checked(data, file, ())
    except TimeoutError:
        reason = _("This lesson takes more than {count} seconds to check. Use fewer points or claims.")
        raise fault(file, (), reason.format(count=MAX_SECONDS)) from None


def require_small_lesson(data: bytes, file: str) -> None:
    if len(data) > MAX_FILE_BYTES:
        reason = _("This lesson is larger than the limit of {size} MB. Use fewer steps or points.")
        raise fault(file, (), reason.format(size=MAX_FILE_BYTES // 10**6))


def _checked(data: bytes, file: str, others: Sequence[Lesson]) -> Lesson:
    lesson = read_lesson(data, file)
    if any(other.id == lesson.id for other in (*built_in(), *others)):
        raise fault(file, ("id",), _("Another lesson has this id. Choose a new one."))
    doubts = check_truth(lesson, file)
    return lesson.with_warnings([*(str(fault(file, keys, reason)) for keys, reason in slips(lesson)), *doubts])


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(path.glob("[!.]*.[tT][oO][mM][lL]")):
            yield from found
        else:
            raise fault(str(path), (), _("This folder has no .toml file. Choose a lesson file, or a folder of them."))


def read_lesson(data: bytes, file: str) -> Lesson:
    """The lesson in these bytes. `file` names them in a refusal."""
    tables = _parse(data, file)
    if tables.get("version") != VERSION:
        reason = _("This svmviz reads lessons with version = {version}. Write that, or upgrade for a newer file.")
        raise fault(file, ("version",), reason.format(version=VERSION))
    try:
        lesson = Lesson.model_validate(tables)
    except ValidationError as invalid:
        place, reason = first_fault(invalid, _REASONS)
        if reason == _(_REASONS["extra_forbidden"]):
            advice = _("{fault} Check the table that it stands under, or choose from: {options}.")
            reason = advice.format(fault=reason, options=", ".join(allowed_keys(place[:-1])))
        raise fault(file, tuple(place), reason) from None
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
