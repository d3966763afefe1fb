"""The Print dialog of the Practice page: one sheet, homework for a class, or a bank of questions for Moodle."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from svmviz.course.practice import KINDS, MAX_VARIANT
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, File, Outcome, button, control, group, uploaded, words
from svmviz.live.launch import launch
from svmviz.live.pages.content import notice
from svmviz.scene.values import quoted

if TYPE_CHECKING:
    from svmviz.paint.options import Options

_USUAL_COUNT = "20"


def _dialog(context: Context) -> Iterator[Control]:
    """Yield the Print dialog: the choice of questions, and tabs for one sheet, for homework and for Moodle."""
    if launch.static:
        yield notice(
            _("Printed sheets, homework and Moodle questions need the installed app. Its command is: svmviz practice")
        )
        return
    kinds = _kinds(context)

    def switch(kind: str) -> Outcome:
        return Outcome(local={"kinds": [name for name in KINDS if (name in kinds) != (name == kind)]})

    titles = {name: _(kind.title) for name, kind in KINDS.items()}
    yield control("toggles", "kinds", _("Questions"), kinds, switch, options=titles)
    boxes = [_box(context, "variant", _("Variant"), "1"), _box(context, "secret", _("Secret word"), "")]
    yield group("row", "numbers", boxes)
    yield words(
        _(
            "Each variant has its own numbers, and always the same ones. With a secret word, this page cannot show "
            "their solutions. Keep the word: you need it to make the same files again."
        )
    )
    tabs = [
        group("column", "sheet", _sheet(context), _("One sheet")),
        group("column", "homework", _homework(context), _("Homework for a class")),
        group("column", "moodle", _moodle(context), "Moodle"),
    ]
    yield group("tabs", "what", tabs)


def _box(context: Context, name: str, label: str, usual: str) -> Control:
    return control("text", name, label, context.local.get(name, usual), local=True)


def _kinds(context: Context) -> list[str]:
    chosen = context.local.get("kinds", list(KINDS))
    return [name for name in KINDS if name in chosen]


def _chosen_kinds(context: Context) -> list[str]:
    if kinds := _kinds(context):
        return kinds
    raise SvmVizError(_("Choose at least one kind of question."))


def _whole_number(context: Context, name: str, usual: str) -> int:
    """Return the positive whole number in the box with this name. `usual` is its text until something is typed."""
    text = str(context.local.get(name, usual)).strip()
    if not text.isdecimal() or len(text) > len(str(MAX_VARIANT)) or not int(text):
        raise SvmVizError(
            _("{text} is not a whole number from 1 to {most}.").format(text=quoted(text), most=MAX_VARIANT)
        )
    return int(text)


def _secret(context: Context) -> str:
    return str(context.local.get("secret", ""))


def _options(context: Context) -> "Options":
    """Return the export options for a printed sheet.

    The static site has no Matplotlib, so all that prints is imported only when it is used.
    """
    from svmviz.live.pages.export import remembered_style
    from svmviz.paint.options import Options

    return Options(style=remembered_style(context))


def _sheet(context: Context) -> Iterator[Control]:
    """Yield the buttons that download one sheet of questions, and its key."""

    def download(name: str, answers: bool) -> Outcome:
        from svmviz.course.practice.sheet import practice_sheet

        variant = _whole_number(context, "variant", "1")
        pdf = practice_sheet(variant, answers, _chosen_kinds(context), _options(context), secret=_secret(context))
        return Outcome(download=File(f"{name}-{variant}.pdf", pdf))

    buttons = [
        button("questions", _("Question sheet"), lambda: download("practice", False), look="primary"),
        button("key", _("Answer key"), lambda: download("key", True)),
    ]
    yield group("row", "buttons", buttons)


def _homework(context: Context) -> Iterator[Control]:
    """Yield the input for a roster, and the button that downloads a sheet for each student on it."""

    def download() -> Outcome:
        """Return a zip file of the sheets and the keys, with the notes on how the roster was read."""
        from svmviz.course.practice.homework import homework, students_of
        from svmviz.files import read_roster
        from svmviz.paint.output import zip_bytes

        if "roster" not in context.local:
            raise SvmVizError(_("Choose the roster first."))
        roster = read_roster(uploaded(context.local["roster"]).data)
        number = _whole_number(context, "variant", "1")
        files = homework(students_of(roster), _secret(context), number, _chosen_kinds(context), _options(context))
        return Outcome(download=File(f"homework-{number}.zip", zip_bytes(files)), note=" ".join(roster.notes))

    name = uploaded(context.local["roster"]).name if "roster" in context.local else ""
    label = _("The roster: a table with each student's ID and name.")
    yield control("file", "roster", label, name, local=True)
    yield words(_("You get a sheet for each student, the worked keys, and a table of all the answers."))
    yield button("homework", _("Download the homework"), download, look="primary compact")


def _moodle(context: Context) -> Iterator[Control]:
    """Yield the box for the number of questions, and the button that downloads them as Moodle XML."""

    def download() -> Outcome:
        from svmviz.course.practice.moodle import moodle_xml

        count = _whole_number(context, "count", _USUAL_COUNT)
        first = _whole_number(context, "variant", "1")
        bank = moodle_xml(count, _secret(context), _chosen_kinds(context), _options(context), first)
        return Outcome(download=File("bank.xml", bank))

    yield _box(context, "count", _("Questions of each kind"), _USUAL_COUNT)
    yield words(_("In Moodle's question bank, choose Import and the Moodle XML format. The questions mark themselves."))
    yield button("moodle", _("Download the questions"), download, look="primary compact")


PANELS = {"dialog": _dialog}
