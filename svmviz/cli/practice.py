"""The command `svmviz practice`: one sheet, homework for a class, or a bank of questions for Moodle."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from svmviz import files
from svmviz.cli import flags, typed
from svmviz.cli.flag import Flag
from svmviz.errors import SvmVizError
from svmviz.files.disk import make_folder
from svmviz.i18n import N_, _
from svmviz.paint.options import Options
from svmviz.progress import listening


def practice_flags() -> list[Flag]:
    """Return the flags of `svmviz practice`."""
    from svmviz.course.practice import KINDS

    return [
        Flag(
            "-o --output",
            "PATH",
            N_("The PDF to write; with --roster a folder, with --count an .xml file."),
            required=True,
        ),
        Flag("--variant", "N", N_("Another number gives other questions. The default is 1."), type=int),
        Flag("--answers", None, N_("Write the key, with each worked solution.")),
        Flag("--kinds", KINDS, N_("Only these kinds of question, from: {choices}."), typed.read_list),
        Flag("--secret", "WORD", N_("Make questions whose solutions the Practice page cannot show.")),
        Flag("--roster", "FILE", N_("Write a sheet for each student of this table, and keys.pdf and key.csv.")),
        Flag("--count", "N", N_("Write so many questions of each kind, as Moodle XML."), type=int),
        flags.STYLE,
        flags.GREY,
        flags.LANGUAGE,
    ]


def write_practice(output: str, options: Options, chosen: Mapping[str, Any]) -> Sequence[str]:
    """Write what the flags ask for. Return the notes for the user."""
    variant = 1 if chosen["variant"] is None else chosen["variant"]
    secret = chosen["secret"] or ""
    ending = Path(output).suffix.lower()
    if chosen["secret"] is not None and not secret.strip():
        raise SvmVizError(_("--secret is empty. Give a word, or leave the flag out."))
    is_homework = chosen["roster"] is not None
    is_bank = chosen["count"] is not None
    if is_homework + is_bank + bool(chosen["answers"]) > 1:
        raise SvmVizError(_("Give only one of --roster, --count and --answers. The first two include the answers."))

    notes = []
    if is_homework:
        if ending in (".pdf", ".xml"):
            raise SvmVizError(_("Homework is several files. Give a folder after -o."))
        notes += _write_homework(output, chosen["roster"], secret, variant, chosen["kinds"], options)
    elif is_bank:
        from svmviz.course.practice.moodle import moodle_xml

        if ending != ".xml":
            raise SvmVizError(_("A bank of questions is Moodle XML. End the name with .xml."))
        with _progress_bar():
            bank = moodle_xml(chosen["count"], secret, chosen["kinds"], options, variant)
        files.write_bytes(output, bank)
    else:
        from svmviz.course.practice.sheet import practice_sheet

        if ending != ".pdf":
            raise SvmVizError(_("A sheet is a PDF. End the name with .pdf, or add --count for Moodle XML."))
        files.write_bytes(
            output, practice_sheet(variant, bool(chosen["answers"]), chosen["kinds"], options, secret=secret)
        )
    if (is_homework or is_bank) and not secret:
        notes.append(_("Without --secret, the Practice page can show students the solutions."))
    return notes


def _write_homework(
    output: str, roster_path: str, secret: str, number: int, kinds: Sequence[str] | None, options: Options
) -> list[str]:
    """Write each student's sheet and the keys into the folder `output`, and return the notes on the roster.

    `number` is the variant. `kinds` lists the kinds of question, or is None for all.
    """
    from svmviz.course.practice.homework import homework, students_of

    roster = files.read_roster(files.read_bytes(roster_path))
    students = students_of(roster)
    folder = make_folder(output)
    with _progress_bar():
        made = homework(students, secret, number, kinds, options)
    for name, data in made.items():
        files.write_bytes(folder / name, data)
    return roster.notes


@contextmanager
def _progress_bar() -> Iterator[None]:
    """Show in a terminal how far the work inside this block has come. For a large class it takes minutes."""
    with click.progressbar(length=100, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def advance(done: int, total: int) -> None:
            bar.update(max(0, 100 * done // total - bar.pos))

        with listening(advance):
            yield
        advance(1, 1)
