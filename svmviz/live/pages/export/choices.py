"""What the user has chosen for their exports. The browser keeps it for as long as the tab is open."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.export.catalogue import SUBJECTS, offered
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, Outcome, control
from svmviz.paint.options import MAX_DPI, MIN_DPI, Options
from svmviz.paint.paper import SIZES
from svmviz.paint.style import Style
from svmviz.scene import values

STYLE_FACT = "style"
CHOICES_FACT = "tab:export"
FACTS = (STYLE_FACT, CHOICES_FACT)  # a panel that exports must be given these
SHEETS = ("questions", "answers")  # they are always A4
OWN_SIZE = "own"
_MOST_TYPED = 40  # characters that are kept of a typed size or number


class Choices:
    """The remembered choices, and the controls that change them.

    A typed value is kept as it was typed, even if it is wrong. So the box still shows it, and Download refuses it.
    """

    def __init__(self, context: Context) -> None:
        kept = context.memory.get(CHOICES_FACT)
        self.kept: Mapping[str, Any] = kept if isinstance(kept, dict) else {}

    def changed(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Return the fact to remember after these changes. None removes a choice."""
        merged = {**self.kept, **changes}
        return {CHOICES_FACT: {name: value for name, value in merged.items() if value is not None}}

    def one_of(self, name: str, options: Collection[str], usual: str) -> str:
        chosen = self.kept.get(name)
        return chosen if isinstance(chosen, str) and chosen in options else usual

    def is_on(self, name: str) -> bool:
        return self.kept.get(name) is True

    def typed(self, name: str, usual: str) -> str:
        return str(self.kept.get(name, usual))

    def input(self, kind: str, name: str, label: str, value: Any, **more: Any) -> Control:
        """Return a control whose value is remembered under its name."""

        def remember(new: Any) -> Outcome:
            kept = new[:_MOST_TYPED] if isinstance(new, str) else new
            return Outcome(remember=self.changed({name: kept}))

        return control(kind, name, label, value, remember, **more)

    def finish_switches(self, transparent: bool = True) -> Iterator[Control]:
        hint = _("Black and white, for a photocopier.")
        yield self.input("switch", "grey", _("Greyscale"), self.is_on("grey"), help=hint)
        if transparent:
            yield self.input("switch", "transparent", _("Transparent"), self.is_on("transparent"))


class FileChoices(Choices):
    """The file that the Export dialog would make just now."""

    def __init__(self, context: Context, style: Style) -> None:
        """Read the subject and the format that the user chose. The subject on the screen is offered first."""
        super().__init__(context)
        self.style = style
        on_screen = _subject_on_screen(context)
        self.subjects = sorted(offered(context.scene), key=lambda what: what != on_screen)
        # Each page has its own choice of subject, and a build-up has its own choice of size.
        self.what_name = f"what-{on_screen}"
        self.what = self.one_of(self.what_name, self.subjects, self.subjects[0])
        self.format = self.one_of("format", SUBJECTS[self.what].formats, "pdf")
        self.size_name = "slide-size" if self.what == "build-up" else "size"

    @property
    def has_size(self) -> bool:
        return self.what not in SHEETS and self.format != "html"

    @property
    def size_kind(self) -> str:
        """One of SIZES, or OWN_SIZE. Until the user chooses, it is the style's."""
        usual = "slide" if self.what == "build-up" else self.style.size or "page"
        return self.one_of(self.size_name, [*SIZES, OWN_SIZE], usual if usual in SIZES else OWN_SIZE)

    @property
    def own_size(self) -> str:
        of_style = self.style.size if self.style.size not in SIZES else None
        usual = "18x11cm" if self.what == "compare" else "11x7cm"  # Several panels need more room than one.
        return self.typed("own-size", of_style or usual)

    @property
    def size(self) -> str:
        return self.own_size.strip() if self.size_kind == OWN_SIZE else self.size_kind

    @property
    def dpi(self) -> str:
        return self.typed("dpi", str(Options.dpi))

    def options(self) -> Options:
        """Return the options of the export. A typed value that cannot be used is refused."""
        options = Options(
            size=self.size if self.has_size else None,
            transparent=self.is_on("transparent") and self.what not in SHEETS,
            grey=self.is_on("grey"),
            style=self.style.without("size"),
        )
        if self.format == "png":
            return replace(options, dpi=round(read_number(_("Dots per inch"), self.dpi, MIN_DPI, MAX_DPI)))
        return options


def read_number(label: str, typed: str, least: float, most: float) -> float:
    """Return the number that was typed in the box with this label. It may have a decimal comma."""
    try:
        number = float(unicodedata.normalize("NFKC", typed).replace(",", "."))
    except ValueError:
        number = None
    if number is None or not least <= number <= most:
        message = _("{label} must be a number from {least} to {most}, not {value}.")
        raise SvmVizError(message.format(label=label, least=least, most=most, value=values.quoted(typed)))
    return number


def _subject_on_screen(context: Context) -> str:
    """Return the subject that the page behind the dialog shows."""
    view = context.query.get("view")
    if context.page == "inside" and isinstance(view, str) and view in SUBJECTS:
        return view
    return "compare" if context.page == "compare" else "plane"
