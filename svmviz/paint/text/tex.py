"""A user's text as TeX that prints it. It compiles with pdfLaTeX, whatever the text holds, and runs no command."""

import re
import unicodedata
from itertools import groupby

from svmviz.paint.text.formula import SYMBOLS, Node, read_formula
from svmviz.picture.captions.maths import runs_of

_IN_TEXT = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}",
    "[": "{[}", "*": "{*}",  # after the end of a line, these two would be read as its options
    "–": "--{}", "—": "---{}", "…": r"\dots{}", "‘": "`{}", "’": "'{}", "“": "``{}", "”": "''{}", "\u00a0": "~",
    "\u2009": r"\,", "\u202f": r"\,", "€": r"\texteuro{}", "£": r"\pounds{}", "¥": r"\textyen{}", "§": r"\S{}",
    "©": r"\textcopyright{}", "®": r"\textregistered{}", "‰": r"\textperthousand{}", "¿": "?`{}", "¡": "!`{}",
}  # fmt: skip
_IN_MATH = {character: "\\" + name for name, character in reversed(SYMBOLS.items()) if not character.isascii()} | {
    "−": "-", "µ": r"\mu", "∆": r"\Delta", "°": r"{}^{\circ}", "′": r"{}^{\prime}", "″": r"{}^{\prime\prime}",
    "⋅": r"\cdot", "•": r"\bullet", "ℝ": r"\mathbb{R}", "ℕ": r"\mathbb{N}", "ℤ": r"\mathbb{Z}", "ο": "o",
}  # fmt: skip
# These Greek capitals have the shapes of Latin ones, and no command.
_IN_TEXT |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True))
# The Latin letters that LaTeX builds in any font encoding, and those for which it needs the encoding T1.
_LATIN = re.compile(r"[ -~À-ÖØ-öø-ž]|[Ș-ț]")
_NEEDS_T1 = "ÐÞðþĄąĐđĘęĮįŊŋŲų«»‹›„‚"
_UNKNOWN_LATIN = "ĦħĸĿŀŉŦŧ"

# For each command that plain LaTeX lacks, what stands in for it where its package has not been loaded.
_STAND_INS = {
    "text": r"\mbox", "operatorname": r"\mathrm", "dfrac": r"\frac", "boldsymbol": r"\mathbf", "mathbb": r"\mathbf",
    "mathfrak": r"\mathit",
}  # fmt: skip
_UNICODE_OR = [
    r"% \unicodeor{text}{stand-in}: the text needs XeLaTeX or LuaLaTeX and a font that has it (for Chinese, ctex).",
    r"\providecommand{\unicodeor}{\csname @\ifnum0\ifdefined\Umathchar1\fi\ifdefined\CJKfamily1\fi"
    r"\ifdefined\cyrillicencoding1\fi=0 second\else first\fi oftwo\endcsname}",
]


def escaped(text: str, math: bool = False) -> str:
    """With `math`, the formulas between dollars are set as mathematics, if they are plain."""
    parts = []
    for run in runs_of(text, math):
        formula = read_formula(run.text) if run.math else None
        parts.append(f"${_members(formula)}$" if formula else _literal(f"${run.text}$" if run.math else run.text))
    return "".join(parts)


def definitions(source: str, amsmath: bool = False) -> list[str]:
    """The lines that must come before this TeX, if `escaped` wrote any of it. Most text needs none."""
    used = set(re.findall(r"\\([A-Za-z]+)", source)) - ({"text"} if amsmath else set())
    lines = [rf"\providecommand{{\{name}}}{{{other}}}" for name, other in _STAND_INS.items() if name in used]
    return lines + _UNICODE_OR * ("unicodeor" in used)


def needs_unicode(text: str) -> bool:
    """Whether pdfLaTeX would print code points in place of some of the text."""
    return any(_kind(character) == "foreign" for character in unicodedata.normalize("NFC", text))


def _kind(character: str) -> str:
    if character in _NEEDS_T1:
        return "T1"
    if character in _IN_TEXT or (_LATIN.match(character) and character not in _UNKNOWN_LATIN):
        return "text"
    if character in _IN_MATH:
        return "math"
    tag = unicodedata.decomposition(character).partition(" ")[0]
    if tag in ("<sub>", "<super>") and all(_kind(each) != "foreign" for each in _plain(character)):
        return tag
    return "foreign"


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _literal(text: str) -> str:
    parts = []
    for kind, group in groupby(unicodedata.normalize("NFC", text), _kind):
        run = "".join(group)
        if kind == "text":
            apart = re.sub(r"([-`'!?,])(?=[-`',‘’“”–—])", "\\1\0", run)  # TeX would join these into dashes and quotes
            parts.append(apart.translate(str.maketrans(_IN_TEXT | {"\0": "{}"})))
        elif kind == "math":
            parts += [f"${_IN_MATH[character]}$" for character in run]
        elif kind == "T1":
            parts.append(rf"\unicodeor{{{run}}}{{{{\fontencoding{{T1}}\selectfont {run}}}}}")
        elif kind == "foreign":
            parts.append(rf"\unicodeor{{{run}}}{{{''.join(map(_stand_in, run))}}}")
        else:
            parts.append(rf"\text{kind[1:-1]}script{{{_literal(_plain(run))}}}")
    return "".join(parts)


def _stand_in(character: str) -> str:
    """The character without its accents or its full width, or else its code point."""
    bare = "".join(each for each in unicodedata.normalize("NFKD", character) if not unicodedata.combining(each))
    bare = bare.replace("⁄", "/")
    return f"{{[}}U+{ord(character):04X}]" if needs_unicode(bare) else _literal(bare)


def _members(node: Node) -> str:
    """A group's members, or a single one, without braces."""
    written, scripts = "", ""
    for member in (node,) if node.name else node.arguments:
        script = "" if member.command else {"^": "^", "_": "_", "'": "^"}.get(member.name, "")
        if script and script in scripts:  # TeX refuses two of a kind in a row
            written, scripts = written + "{}", ""
        scripts = scripts + script if script else ""
        written += _mathematics(member)
    return re.sub(r"(?<=[A-Za-z]) (?![A-Za-z])", "", written)


def _mathematics(node: Node) -> str:
    arguments = "".join(f"{{{_members(argument)}}}" for argument in node.arguments)
    if node.words:
        return rf"\{node.name}{{{_literal(node.words)}}}"
    if node.command:
        return rf"\{node.name}{arguments or ' ' * node.name.isalpha()}"
    if not node.name:
        return f"{{{_members(node)}}}"
    if node.name in "^_~" or re.match(r"[A-Za-z0-9+\-*/=<>()\[\]|.,:;!?'@]", node.name):
        return node.name + arguments
    return f"{_IN_MATH[node.name]} " if node.name in _IN_MATH else rf"\mbox{{{_literal(node.name)}}}"
