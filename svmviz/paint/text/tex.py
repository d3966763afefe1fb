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
# Whether a document can print a character is known only when it is compiled. Each of these commands takes the text
# and a stand-in, and prints one of the two. They have no "#", which could not be pasted into a Beamer frame.
_CHOOSERS = {
    "svmunicode": [
        r"% \svmunicode CODE{text}{stand-in}: the text needs XeLaTeX or LuaLaTeX, and a font with that character.",
        r"\providecommand{\svmunicode}{\afterassignment\svminfont\count255 }",
        r"\providecommand{\svminfont}{\csname @\ifcase0\ifdefined\Umathchar\iffontchar\font\count255 1\fi\fi\space"
        r" second\else first\fi oftwo\endcsname}",
    ],
    "svmchinese": [
        r"% \svmchinese{text}{stand-in}: the text needs a package such as ctex.",
        r"\providecommand{\svmchinese}{\csname @\ifcase0\ifdefined\CJKfamily1\fi\ifdefined\ltjsetparameter1\fi\space"
        r" second\else first\fi oftwo\endcsname}",
    ],
    "svmcyrillic": [
        r"% \svmcyrillic{text}{stand-in}: in pdfLaTeX, the text needs the font encoding T2A.",
        r"\providecommand{\svmcyrillic}{\csname @\ifcase0\ifdefined\Umathchar\else\ifcsname T@T2A\endcsname1\fi\fi"
        r"\space second\else first\fi oftwo\endcsname}",
    ],
}
CYRILLIC = re.compile("[Ѐ-џҐґ]")  # the letters that the encoding T2A has
CHINESE = re.compile("[\u2e80-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")  # also Japanese and Korean
_NEEDING_FONTS = ("cyrillic", "chinese", "other")
_PLAIN_IN_MATH = re.compile(r"[A-Za-z0-9+\-*/=<>()\[\]|.,:;!?'@^_~]")


def escaped(text: str, math: bool = False) -> str:
    """Return TeX that prints the text. With `math`, plain formulas between dollars are set as mathematics."""
    parts = []
    for run in runs_of(text, math):
        if not run.math:
            parts.append(_literal(run.text))
        elif formula := read_formula(run.text):
            parts.append(f"${_members(formula)}$")
        else:
            parts.append(_literal(f"${run.text}$"))
    return "".join(parts)


def definitions(source: str, amsmath: bool = False) -> list[str]:
    """Return the lines that must come before this TeX, if `escaped` wrote any of it. Most text needs none.

    `amsmath` says that the document loads that package, and so has the command for text in a formula.
    """
    used = set(re.findall(r"\\([A-Za-z]+)", source))
    if amsmath:
        used.discard("text")
    lines = [rf"\providecommand{{\{name}}}{{{other}}}" for name, other in _STAND_INS.items() if name in used]
    for name, definition in _CHOOSERS.items():
        if name in used:
            lines += definition
    return lines


def needs_unicode(text: str) -> bool:
    """Return whether a plain pdfLaTeX document would print code points in place of some of the text."""
    return any(_kind(character) in _NEEDING_FONTS for character in unicodedata.normalize("NFC", text))


def _kind(character: str) -> str:
    """Return how a character is written: "text", "math", "T1", "<sub>", "<super>", or one of _NEEDING_FONTS."""
    if character in _NEEDS_T1:
        return "T1"
    if character in _IN_TEXT or (_LATIN.match(character) and character not in _UNKNOWN_LATIN):
        return "text"
    if character in _IN_MATH:
        return "math"
    tag = unicodedata.decomposition(character).partition(" ")[0]
    if tag in ("<sub>", "<super>") and not needs_unicode(_unscripted(character)):
        return tag
    if CYRILLIC.match(character):
        return "cyrillic"
    return "chinese" if CHINESE.match(character) else "other"


def _unscripted(text: str) -> str:
    """Return subscripts and superscripts as ordinary characters."""
    return unicodedata.normalize("NFKC", text)


def _literal(text: str) -> str:
    """Return TeX that prints the text just as it is."""
    parts = []
    for kind, characters in groupby(unicodedata.normalize("NFC", text), _kind):
        run = "".join(characters)
        if kind == "text":
            # TeX would join some pairs into dashes and quotation marks, so an empty group goes between them.
            apart = re.sub(r"([-`'!?,])(?=[-`',‘’“”–—])", "\\1\0", run)
            parts.append(apart.translate(str.maketrans(_IN_TEXT | {"\0": "{}"})))
        elif kind == "math":
            parts += [f"${_IN_MATH[character]}$" for character in run]
        elif kind == "<sub>":
            parts.append(rf"\textsubscript{{{_literal(_unscripted(run))}}}")
        elif kind == "<super>":
            parts.append(rf"\textsuperscript{{{_literal(_unscripted(run))}}}")
        else:
            parts.append(_if_printable(run, kind))
    return "".join(parts)


def _if_printable(run: str, kind: str) -> str:
    """Return TeX that prints these characters if the document can, and otherwise their stand-ins."""
    if kind == "T1":
        fallback = _in_encoding("T1", run)
    else:
        fallback = "".join(map(_stand_in, run))
    if kind == "cyrillic":
        fallback = rf"\svmcyrillic{{{_in_encoding('T2A', run)}}}{{{fallback}}}"
    # The font is asked for the last of them in Unicode's order, which is usually the rarest.
    written = rf"\svmunicode{ord(max(run))}{{{run}}}{{{fallback}}}"
    return rf"\svmchinese{{{run}}}{{{written}}}" if kind == "chinese" else written


def _in_encoding(encoding: str, run: str) -> str:
    return rf"{{\fontencoding{{{encoding}}}\selectfont {run}}}"


def _stand_in(character: str) -> str:
    """Return the character without its accents or its full width, or else its code point."""
    bare = "".join(part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part))
    bare = bare.replace("⁄", "/")
    return f"{{[}}U+{ord(character):04X}]" if needs_unicode(bare) else _literal(bare)


def _members(node: Node) -> str:
    """Return the TeX of a group's members, or of a single node, without braces around it."""
    members = (node,) if node.name else node.arguments
    written = ""
    scripts = ""  # those that the last symbol has so far
    for member in members:
        script = "" if member.command else {"^": "^", "_": "_", "'": "^"}.get(member.name, "")
        if not script:
            scripts = ""
        elif script in scripts:  # TeX refuses two of a kind on one symbol
            written += "{}"
            scripts = script
        else:
            scripts += script
        written += _mathematics(member)
    # The space after a command is needed only before a letter.
    return re.sub(r"(?<=[A-Za-z]) (?![A-Za-z])", "", written)


def _mathematics(node: Node) -> str:
    """Return the TeX of one node of a formula."""
    arguments = "".join(f"{{{_members(argument)}}}" for argument in node.arguments)
    if node.words:
        return rf"\{node.name}{{{_literal(node.words)}}}"
    if node.command:
        ending = " " if node.name.isalpha() else ""
        return rf"\{node.name}{arguments or ending}"
    if not node.name:
        return f"{{{_members(node)}}}"
    if _PLAIN_IN_MATH.match(node.name):
        return node.name + arguments
    if node.name in _IN_MATH:
        return f"{_IN_MATH[node.name]} "
    return rf"\mbox{{{_literal(node.name)}}}"
