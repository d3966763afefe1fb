"""A lesson's sentences on the page. They are escaped, and the glossary's terms explain themselves."""

import re
from collections.abc import Iterable
from html import escape

import streamlit as st

from svmviz.course.glossary import Term, mentions, terms
from svmviz.course.lessons import Lesson
from svmviz.i18n import _, ngettext


def prose(text: str, kind: str = "", lead: str = "", literal: bool = False) -> None:
    """`kind` is a class of lessons.css, and `lead` is said first, in bold. In `literal` text nothing is marked."""
    pieces = (_term(words, term) if term else _typeset(words) for words, term in mentions(text))
    marked = escape(text) if literal else "".join(pieces)
    opening = f"<strong>{escape(lead)}</strong> " if lead else ""
    st.html(f'<div class="prose {kind}"><p>{opening}{marked.replace(chr(10), "</p><p>")}</p></div>')


def _typeset(words: str) -> str:
    """Equations are not broken across lines, and a machine's name looks as it does in the picture."""
    unbroken = escape(re.sub(r" [=<>≤≥] |√\d+ |Σ ", lambda found: found[0].replace(" ", "\u00a0"), words))
    return re.sub(r"(?<![A-Za-z])d(\d+(?:-\d+)?)", r'<span class="machine"><i>d</i><sub>\1</sub></span>', unbroken)


def _term(words: str, term: Term) -> str:
    tip = f'<span class="tip" role="tooltip"><b>{escape(term.name.say())}</b> {escape(term.meaning.say())}</span>'
    return f'<span class="term" tabindex="0">{escape(words)}{tip}</span>'


def warnings(lessons: Iterable[Lesson]) -> None:
    """What the loader found amiss, folded away: it is for whoever wrote the files."""
    if found := [warning for lesson in lessons for warning in lesson.warnings]:
        label = ngettext("{count} warning for the author", "{count} warnings for the author", len(found))
        with st.expander(label.format(count=len(found)), icon=":material/warning:"):
            prose("\n".join(found), "warnings", literal=True)


def glossary_button(quiet: bool = False) -> None:
    name = _("Glossary")
    if st.button(name, key="glossary", icon=":material/book_2:", type="tertiary" if quiet else "secondary"):
        st.dialog(name, width="large")(_glossary)()


def _glossary() -> None:
    rows = (f"<div><dt>{escape(term.name.say())}</dt><dd>{escape(term.meaning.say())}</dd></div>" for term in terms())
    st.html(f'<dl class="glossary">{"".join(rows)}</dl>')
