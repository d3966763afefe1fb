"""A lesson's displayed formulas. The file writes them in LaTeX, and a browser shows them as MathML.

A lesson file may come from anybody, so the markup that leaves this module holds mathematics and nothing else.
"""

import html
import re
from functools import lru_cache
from typing import Annotated
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from pydantic import AfterValidator, Field

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import values

MAX_FORMULAS = 12
MAX_FORMULA_LENGTH = 300

# These commands define other commands, which can expand without end, or make links and styles.
_REFUSED_COMMAND = re.compile(
    r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator|href|class|style)(?![A-Za-z])"
)
# The converter leaves a command that it does not know as it was written.
_UNKNOWN_COMMAND = re.compile(r"\\[A-Za-z]+")
# A minus sign that belongs to a number, as in "= -2". The first group is what stands before it.
_NEGATIVE_NUMBER = re.compile(r"([(=,](?:\\[, ]| )*)(-[\d.]+)")


@lru_cache(maxsize=512)
def mathml(latex: str) -> str:
    """Return the <math> element for one row of LaTeX, as markup that is safe to put on a page.

    Raises SvmVizError if the row cannot be typeset.
    """
    if refused := _REFUSED_COMMAND.search(latex):
        raise _unusable(refused[0])
    # Without the braces, the minus of a negative number is spaced as if it subtracted.
    braced = _NEGATIVE_NUMBER.sub(r"\1{\2}", latex)
    try:
        math = convert_to_element(braced)
    except Exception:  # the converter's many kinds of error have no base class of their own
        message = _("{formula} cannot be read as LaTeX. Check its braces and commands.")
        raise SvmVizError(message.format(formula=values.quoted(latex))) from None
    for element in math.iter():
        if unknown := _UNKNOWN_COMMAND.search(element.text or ""):
            raise _unusable(unknown[0])
        # The converter writes symbols as entities, such as &#x3B1;. They become characters here, so that
        # `tostring` can escape all text, including any markup that was written inside \text{…}.
        element.text = html.unescape(element.text or "")
    return tostring(math, encoding="unicode")


def _unusable(command: str) -> SvmVizError:
    message = _("{command} cannot be used in a formula. Check its spelling, or write the formula without it.")
    return SvmVizError(message.format(command=command[:40]))


def _checked_formula(latex: str) -> str:
    values.text("formulas", latex, MAX_FORMULA_LENGTH)
    if "$" in latex or not latex.strip():
        raise SvmVizError(_("Write one row of LaTeX here, without dollar signs."))
    mathml(latex)
    return latex


Formulas = Annotated[list[Annotated[str, AfterValidator(_checked_formula)]], Field(max_length=MAX_FORMULAS)]
