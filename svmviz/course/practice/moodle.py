"""A bank of questions in Moodle's XML format. Each is a cloze question, which marks itself.

A blank is written {1:NUMERICAL:=answer:tolerance} or {1:MULTICHOICE:wrong~=right}, where the 1 is its mark.
"""

import base64
import html
import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from svmviz.course.practice import KINDS, chosen_kinds, make_question
from svmviz.course.practice.answers import Blank, Choice, Number
from svmviz.course.practice.question import Question
from svmviz.errors import SvmVizError
from svmviz.export.figures import export_panels
from svmviz.i18n import _
from svmviz.paint.options import USUAL_OPTIONS, Options
from svmviz.progress import report_progress, working_on

MAX_COUNT = 200
_SPECIAL_IN_A_BLANK = re.compile(r'[}#~/"\\]')
_PICTURE_SIZE = "9x9.5cm"
_PICTURE_DPI = 110


def moodle_xml(
    count: int, secret: str = "", kinds: Sequence[str] | None = None, options: Options = USUAL_OPTIONS, first: int = 1
) -> bytes:
    """Return a file with `count` questions of each kind, in a category for each. Their variants begin at `first`."""
    if not 1 <= count <= MAX_COUNT:
        raise SvmVizError(_("The number of questions must be from 1 to {most}.").format(most=MAX_COUNT))
    pictures = Options(_PICTURE_SIZE, dpi=_PICTURE_DPI, grey=options.grey, style=options.style)
    wanted = chosen_kinds(kinds)
    quiz = Element("quiz")
    for done, kind in enumerate(wanted):
        title = _(KINDS[kind].title)
        category = SubElement(quiz, "question", type="category")
        _with_text(category, "category", "$course$/top/svmviz/" + title.replace("/", "//"))
        for number in range(count):
            with working_on(done * count + number, len(wanted) * count):
                report_progress()
                question = make_question(kind, first + number, secret)
                quiz.append(_cloze(f"{title} {first + number}", question, pictures))
    indent(quiz)
    return tostring(quiz, encoding="utf-8", xml_declaration=True)


def _with_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _cloze(name: str, question: Question, options: Options) -> Element:
    """Return a question in Moodle's Cloze format, whose blanks stand in its text. The solution is its feedback."""
    cloze = Element("question", type="cloze")
    _with_text(cloze, "name", name)

    asked = [f"<p>{_plain(question.text)}</p>", _table(question.table), _image("question.png")]
    for row in question.blanks:
        asked.append("<p>" + " &emsp; ".join(f"{_plain(blank.label)}: {_blank(blank)}" for blank in row) + "</p>")
    if any(isinstance(blank, Number) for blank in question.all_blanks):
        advice = _("Type each number as a decimal. Where it does not come out even, give two decimals.")
        asked.append(f"<p><small>{_plain(advice)}</small></p>")
    text = _with_text(cloze, "questiontext", "".join(asked), format="html")
    _attach(text, "question.png", question, solved=False, options=options)

    steps = "".join(f"<li>{_plain(step)}</li>" for step in question.steps)
    feedback = _with_text(cloze, "generalfeedback", f"<ol>{steps}</ol>{_image('solution.png')}", format="html")
    _attach(feedback, "solution.png", question, solved=True, options=options)
    return cloze


def _plain(text: str) -> str:
    """Return text as HTML in which Moodle finds no blank."""
    return html.escape(text, quote=False).replace("{", "&#123;").replace("}", "&#125;")


def _table(rows: Sequence[Sequence[str]]) -> str:
    """Return the rows as an HTML table. The first row holds the headings."""
    if not rows:
        return ""
    head = "".join(f'<th scope="col">{_plain(cell)}</th>' for cell in rows[0])
    body = "".join("<tr>" + "".join(f"<td>{_plain(cell)}</td>" for cell in row) + "</tr>" for row in rows[1:])
    return (
        f'<table class="generaltable" style="width: auto"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    )


def _blank(blank: Blank) -> str:
    """Return a blank in Moodle's cloze notation: a number with its tolerance, or a menu with = at its answer."""
    if not isinstance(blank, Choice):
        return f"{{1:NUMERICAL:={blank.decimal}:{blank.tolerance}}}"
    options = []
    for number, option in enumerate(blank.options):
        escaped = _SPECIAL_IN_A_BLANK.sub(r"\\\g<0>", html.escape(option, quote=False))
        options.append(f"={escaped}" if number == blank.value else escaped)
    return f"{{1:MULTICHOICE:{'~'.join(options)}}}"


def _image(name: str) -> str:
    description = html.escape(_("The question on the plane"))
    return f'<p><img src="@@PLUGINFILE@@/{name}" alt="{description}"></p>'


def _attach(parent: Element, name: str, question: Question, solved: bool, options: Options) -> None:
    png = export_panels([lambda size: question.plane(solved, size, options.palette)], "png", options)
    SubElement(parent, "file", name=name, path="/", encoding="base64").text = base64.b64encode(png).decode()
