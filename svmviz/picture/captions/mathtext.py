"""Rewrites common TeX that Matplotlib's mathtext does not know, as TeX that it knows."""

import re

_OTHER_NAMES = {
    "le": r"\leq",
    "ge": r"\geq",
    "lt": "<",
    "gt": ">",
    "gets": r"\leftarrow",
    "land": r"\wedge",
    "lor": r"\vee",
    "iff": r"\Longleftrightarrow",
    "implies": r"\Longrightarrow",
    "lVert": r"\Vert",
    "rVert": r"\Vert",
    "lvert": r"\vert",
    "rvert": r"\vert",
    "tfrac": r"\frac",
}
# These only choose a size, which mathtext chooses by itself.
_SIZES = ("displaystyle", "textstyle", "limits", "nolimits", "big", "bigl", "bigr", "Big", "Bigl", "Bigr")

_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
# TeX takes an argument of one character without braces, as in \frac12 and \mathbf w.
_SHORT_FRACTION = re.compile(r"(\\d?frac)(?![A-Za-z]) *([A-Za-z0-9]) *([A-Za-z0-9])")
_SHORT_ARGUMENT = re.compile(r"(\\(?:math(?:bf|rm|it|sf|tt|cal|bb)|sqrt))(?![A-Za-z]) *([A-Za-z0-9])")


def for_mathtext(formula: str) -> str:
    """Return the formula, which has no dollars, in the spelling that mathtext reads."""
    renamed = _COMMAND.sub(_renamed, formula)
    braced = _SHORT_FRACTION.sub(r"\1{\2}{\3}", renamed)
    return _SHORT_ARGUMENT.sub(r"\1{\2}", braced)


def _renamed(command: re.Match[str]) -> str:
    """Return a LaTeX command under the name that mathtext knows. A command that only sizes a bracket is dropped."""
    name = command[1]
    if name in _SIZES:
        return " "
    if name in _OTHER_NAMES:
        return f"{_OTHER_NAMES[name]} "
    return command[0]
