"""A user's text as the small HTML that Plotly reads. Mathematics becomes italics, scripts and symbols."""

import html

from svmviz.paint.text.formula import ACCENTS, SPACES, SYMBOLS, Node, read_formula
from svmviz.picture.captions.maths import runs_of

_SPACED_SYMBOLS = "=<>+−±∓×≤≥≠≈∼≡∈→"
_TYPED_AS = {"-": "−", "'": "′", "~": " "}
_MEDIUM_SPACE = "\N{MEDIUM MATHEMATICAL SPACE}"
# For each alphabet, where its capital A is in Unicode, and those capitals that are not in their expected place.
_ALPHABETS = {
    "mathbb": (0x1D538, dict(zip("CHNPQRZ", "ℂℍℕℙℚℝℤ", strict=True))),
    "mathcal": (0x1D49C, dict(zip("BEFHILMR", "ℬℰℱℋℐℒℳℛ", strict=True))),
}


def marked_up(text: str, math: bool = False) -> str:
    """Return markup that Plotly shows as this text. With `math`, what stands between dollars is a formula."""
    parts = []
    for run in runs_of(text, math):
        if not run.math:
            parts.append(_literal(run.text))
        elif formula := read_formula(run.text):
            parts.append(_formula(formula))
        else:
            parts.append(_literal(f"${run.text}$"))
    return "".join(parts)


def _literal(text: str) -> str:
    """Escape what Plotly would read: tags and entities, LaTeX between dollars, and %{…} in its templates."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def _formula(node: Node, font: str = "mathit", accent: str = "", spaced: bool = False) -> str:
    """Return the markup of one node of a formula. `spaced` says that something stands before it."""
    is_group = not node.name
    if is_group:
        return "".join(_formula(member, font, accent, index > 0) for index, member in enumerate(node.arguments))
    if node.arguments:
        return _command(node.name, node.arguments, font, accent)
    if node.command and node.name not in SYMBOLS:  # text, a space, or the name of a function such as \sin
        return _literal(node.words or SPACES.get(node.name, node.name + "\N{THIN SPACE}"))

    character = SYMBOLS[node.name] if node.command else _TYPED_AS.get(node.name, node.name)
    markup = _character(character, font, accent)
    if spaced and character in _SPACED_SYMBOLS:
        return _MEDIUM_SPACE + markup + _MEDIUM_SPACE
    return markup


def _character(character: str, font: str, accent: str) -> str:
    """Return one character of a formula as Plotly's markup, in a font such as "mathbf", followed by its accent."""
    if font in _ALPHABETS and "A" <= character <= "Z":
        capital_a, exceptions = _ALPHABETS[font]
        character = exceptions.get(character, chr(capital_a + ord(character) - ord("A")))
    markup = _literal(character) + accent
    is_greek_capital = "Α" <= character <= "Ω"
    if font in ("mathit", "boldsymbol") and character.isalpha() and not is_greek_capital:
        markup = f"<i>{markup}</i>"
    if font in ("mathbf", "boldsymbol"):
        markup = f"<b>{markup}</b>"
    return markup


def _command(name: str, arguments: tuple[Node, ...], font: str, accent: str) -> str:
    """Return the markup of a script, an accent, a fraction, a root or a change of font."""
    if name in ("^", "_"):
        tag = "sup" if name == "^" else "sub"
        return f"<{tag}>{_formula(arguments[0], font)}</{tag}>"
    if name in ACCENTS:
        return _formula(arguments[0], font, accent + ACCENTS[name])
    if name.endswith("frac"):
        return "/".join(_bracketed(argument, font, accent) for argument in arguments)
    if name == "sqrt":
        return "√" + _bracketed(arguments[0], font, accent)
    return _formula(arguments[0], font=name, accent=accent)


def _bracketed(node: Node, font: str, accent: str) -> str:
    """Put brackets around a group of several symbols, unless it is just a number."""
    markup = _formula(node, font, accent)
    symbols = [member for member in node.arguments if member.name not in ("^", "_")]
    is_number = all(member.name.isdigit() for member in node.arguments)
    if not node.name and len(symbols) > 1 and not is_number:
        return f"({markup})"
    return markup
