"""A lesson's sentences and formulas on the page. The glossary's terms explain themselves."""

import re
from collections.abc import Iterable, Iterator

from svmviz.course.glossary import mentions, terms
from svmviz.course.lessons import Lesson, Part
from svmviz.course.lessons.formulas import mathml
from svmviz.i18n import _, ngettext
from svmviz.live.controls.kinds import Context, Control, group
from svmviz.live.pages.content import Span, formula, prose, unbroken
from svmviz.live.pages.structure import panel

_MACHINE = re.compile(r"(?<![A-Za-z])(d\d+(?:-\d+)?)")


def marked(text: str, lead: str = "") -> Iterator[Span]:
    """Yield a text with its terms and its machines' names marked. `lead` is said first, in bold."""
    if lead:
        yield Span(f"{lead} ", "bold")
    for words, term in mentions(text):
        if term:
            yield Span(words, "term", (term.name.say(), term.meaning.say()))
            continue
        for number, piece in enumerate(_MACHINE.split(unbroken(words))):
            yield Span(piece, "machine" if number % 2 else "")


def formulas(part: Part, name: str) -> Iterator[Control]:
    for number, row in enumerate(part.formulas):
        yield formula(mathml(row), f"{name}-{number}")


def warnings(lessons: Iterable[Lesson]) -> Iterator[Control]:
    """Yield what the loader found amiss, folded away: it is for whoever wrote the files."""
    found = [warning for lesson in lessons for warning in lesson.warnings]
    if found:
        label = ngettext("{count} warning for the author", "{count} warnings for the author", len(found))
        yield group("fold", "warnings", [prose("\n".join(found))], label.format(count=len(found)))


def glossary_button(look: str = "") -> Control:
    return group("dialog", "glossary", [panel("lessons.glossary")], _("Glossary"), look=f"large {look}")


def glossary(context: Context) -> Iterator[Control]:
    entries = [
        prose([Span(term.name.say(), "bold"), Span("\n" + term.meaning.say())], f"term-{number}")
        for number, term in enumerate(terms())
    ]
    yield group("column", "terms", entries)
