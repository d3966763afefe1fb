"""The command line."""

import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches

import click
from threadpoolctl import threadpool_limits

from svmviz import i18n
from svmviz.cli.commands import svmviz
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm import backend

_INTERRUPTED = 130  # as shells report Ctrl-C


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Every refusal is one line on standard error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a file in a code page, which lacks γ
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    # With one thread, sums are added in one order, and so the number of processors cannot change a file's bytes.
    backend.load()  # first, or SciPy's own BLAS would escape the limit
    with i18n.speaking("en"), threadpool_limits(1):
        try:
            return svmviz.main(_with_command(words), "svmviz", standalone_mode=False) or 0
        except SvmVizError as refusal:
            return _refuse(str(refusal), 1)
        except click.UsageError as error:
            advice = _("See `{command} --help`.").format(command=error.ctx.command_path if error.ctx else "svmviz")
            reason = error.format_message()
            return _refuse(f"{reason}{'' if reason.endswith(('.', '?')) else '.'} {advice}", error.exit_code)
        except click.Abort:
            return _INTERRUPTED


def _with_command(words: list[str]) -> list[str]:
    """Without a command, it is serve. A mistyped one is left for Click to refuse."""
    first = words[0] if words else ""
    if first in (*svmviz.commands, "--help", "-h", "--version"):
        return words
    mistyped = (
        get_close_matches(first, svmviz.commands, cutoff=0.75) and "." not in first and not os.path.lexists(first)
    )
    return words if mistyped else ["serve", *words]


def _refuse(message: str, status: int) -> int:
    click.echo("svmviz: " + " ".join(line.strip() for line in message.splitlines()), err=True)
    return status
