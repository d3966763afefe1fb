"""A user's text as the small HTML that Plotly reads. Mathematics becomes italics, scripts and symbols."""

import html

from svmviz.paint.text.formula import ACCENTS, SPACES, SYMBOLS, Node, read_formula
from svmviz.picture.captions.maths import runs_of

_SPACED = "=<>+−±∓×≤≥≠≈∼≡∈→"
# Where the capitals of each alphabet begin in Unicode, and those of them that stand elsewhere.
_ALPHABETS = {
    "mathbb": (0x1D538, dict(zip("CHNPQRZ", "ℂℍℕℙℚℝℤ", strict=True))),
    "mathcal": (0x1D49C, dict(zip("BEFHILMR", "ℬℰℱℋℐℒℳℛ", strict=True))),
}


def marked_up(text: str, math: bool = False) -> str:
    parts = []
    for run in runs_of(text, math):
        formula = read_formula(run.text) if run.math else None
        parts.append(_formula(formula) if formula else _literal(f"${run.text}$" if run.math else run.text))
    return "".join(parts)


def _literal(text: str) -> str:
    """Plotly reads tags and entities in every text, LaTeX between dollars, and %{…} in templates."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def _formula(node: Node, font: str = "mathit", accent: str = "", spaced: bool = False) -> str:
    name, arguments = node.name, node.arguments
    if not name:
        return "".join(_formula(member, font, accent, number > 0) for number, member in enumerate(arguments))
    if arguments:
        return _built_up(name, arguments, font, accent)
    if node.command and name not in SYMBOLS:
        return _literal(node.words or SPACES.get(name, name + "\u2009"))
    character = SYMBOLS[name] if node.command else {"-": "−", "'": "′", "~": " "}.get(name, name)
    if font in _ALPHABETS and "A" <= character <= "Z":
        first, elsewhere = _ALPHABETS[font]
        character = elsewhere.get(character, chr(first + ord(character) - ord("A")))
    written = _literal(character) + accent
    if font in ("mathit", "boldsymbol") and character.isalpha() and not "Α" <= character <= "Ω":
        written = f"<i>{written}</i>"
    if font in ("mathbf", "boldsymbol"):
        written = f"<b>{written}</b>"
    return f"\u205f{written}\u205f" if spaced and character in _SPACED else written


def _built_up(name: str, arguments: tuple[Node, ...], font: str, accent: str) -> str:
    def bracketed(node: Node) -> str:
        long = sum(member.name not in ("^", "_") for member in node.arguments) > 1 and not node.name
        digits = all(member.name.isdigit() for member in node.arguments)
        return f"({_formula(node, font, accent)})" if long and not digits else _formula(node, font, accent)

    if name in ("^", "_"):
        tag = "sup" if name == "^" else "sub"
        return f"<{tag}>{_formula(arguments[0], font)}</{tag}>"
    if name in ACCENTS:
        return _formula(arguments[0], font, accent + ACCENTS[name])
    if name.endswith("frac"):
        return "/".join(map(bracketed, arguments))
    return "√" + bracketed(arguments[0]) if name == "sqrt" else _formula(arguments[0], name, accent)
