"""The plain mathematics in a user's text, read into a tree, so that it can be written again as TeX or as HTML.

Only what is listed here is understood. So no command of the user's reaches TeX unless it is one of these, and
every argument is written in braces, whatever was typed.
"""

import re
from typing import NamedTuple


def _table(text: str) -> dict[str, str]:
    """Return the dict whose keys and values alternate in the text."""
    words = text.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# Each command's character. Where two share one, the first is how that character is written in TeX.
SYMBOLS = _table(
    """
    alpha α beta β gamma γ delta δ varepsilon ε epsilon ϵ zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ
    mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ varphi φ phi ϕ chi χ psi ψ omega ω
    Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω
    leq ≤ le ≤ geq ≥ ge ≥ neq ≠ ne ≠ approx ≈ sim ∼ simeq ≃ cong ≅ equiv ≡ propto ∝ ll ≪ gg ≫ prec ≺ succ ≻
    preceq ⪯ succeq ⪰ pm ± mp ∓ times × div ÷ cdot · circ ∘ bullet ∙ ast ∗ star ⋆ oplus ⊕ ominus ⊖ otimes ⊗ odot ⊙
    in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ cup ∪ cap ∩ setminus ∖ emptyset ∅
    forall ∀ exists ∃ neg ¬ wedge ∧ land ∧ vee ∨ lor ∨ top ⊤ perp ⊥ bot ⊥ parallel ∥ mid ∣ angle ∠
    infty ∞ partial ∂ nabla ∇ ell ℓ hbar ℏ Re ℜ Im ℑ aleph ℵ prime ′ dagger † ddagger ‡ surd √ sum ∑ prod ∏ int ∫
    to → rightarrow → leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ mapsto ↦
    longrightarrow ⟶ Longrightarrow ⟹ uparrow ↑ downarrow ↓ ldots … dots … cdots ⋯ vdots ⋮ ddots ⋱
    langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ | ‖ Vert ‖ vert | { { } } % % # # $ $ _ _
    triangle △ bigtriangledown ▽ diamond ⋄ bigcirc ○ clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠
    """
)
SPACES = {",": "\u2009", ":": "\u205f", ";": "\u2004", " ": " ", "!": "", "quad": "\u2003", "qquad": "\u2003\u2003"}
FUNCTIONS = (
    "arccos", "arcsin", "arctan", "arg", "cos", "cosh", "det", "dim", "exp", "inf", "ker", "lg", "lim", "ln", "log",
    "max", "min", "Pr", "sin", "sinh", "sup", "tan", "tanh",
)  # fmt: skip
# Each with the combining character that stands for it.
ACCENTS = {
    "hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303", "widetilde": "\u0303", "bar": "\u0304",
    "overline": "\u0305", "dot": "\u0307", "ddot": "\u0308", "vec": "\u20d7",
}  # fmt: skip
FONTS = ("mathrm", "mathit", "mathbf", "mathsf", "mathtt", "mathcal", "mathbb", "mathfrak", "boldsymbol")
WORDS = ("text", "operatorname")  # their argument is text
_ARGUMENTS = dict.fromkeys((*ACCENTS, *FONTS, "sqrt"), 1) | {"frac": 2, "dfrac": 2}
_OLD_FONTS = {"rm": "mathrm", "it": "mathit", "bf": "mathbf", "cal": "mathcal"}
_TOKEN = re.compile(r"\\(?:text|operatorname)\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|\S")
_DEEPEST = 20


class Node(NamedTuple):
    """A character, a command without its backslash, "^", "_", or "" for a group."""

    name: str
    command: bool = False
    arguments: tuple["Node", ...] = ()
    words: str = ""  # of \text


class _NotPlain(Exception):
    """The formula has something that is not understood here."""


def read_formula(source: str) -> Node | None:
    """Return the tree of what stood between two dollars, or None if it is more than plain mathematics."""
    # The tokens are a stack, with the next one last. The whole formula is read as if it stood in braces.
    tokens = ["}", *reversed(_TOKEN.findall(source))]
    try:
        formula = _group(tokens, 0)
    except _NotPlain:
        return None
    return None if tokens else formula


def _group(tokens: list[str], depth: int) -> Node:
    """Take tokens up to and including the closing brace, and return them as a group."""
    members: list[Node] = []
    while tokens and tokens[-1] != "}":
        font = _OLD_FONTS.get(tokens[-1][1:])
        if font and depth < _DEEPEST:  # a command such as \rm applies to the rest of its group
            tokens.pop()
            rest = Node(font, command=True, arguments=(_group(tokens, depth + 1),))
            return Node("", arguments=(*members, rest))
        members.append(_item(tokens, depth + 1))
    if not tokens:
        raise _NotPlain
    tokens.pop()
    return Node("", arguments=tuple(members))


def _item(tokens: list[str], depth: int) -> Node:
    """Take one character, group, script or command with its arguments, and return it."""
    if not tokens or depth > _DEEPEST:
        raise _NotPlain
    token = tokens.pop()
    if token in ("}", "\\"):
        raise _NotPlain
    if token == "{":
        return _group(tokens, depth)
    if token in ("^", "_"):
        return Node(token, arguments=(_item(tokens, depth + 1),))
    if token.startswith("\\"):
        return _command(token[1:], tokens, depth)
    return Node(token)


def _command(name: str, tokens: list[str], depth: int) -> Node:
    """Take the arguments of the command of this name, and return it with them."""
    head, brace, rest = name.partition("{")
    if brace and head.strip() in WORDS:  # its token holds its argument too
        words = rest.removesuffix("}")
        return Node(head.strip(), command=True, words=words) if words else Node("")
    next_token = tokens[-1] if tokens else ""
    if name in ("left", "right"):  # the bracket that follows keeps its usual size, and a dot stands for none
        bracket = _item(tokens, depth + 1)
        return Node("") if next_token == "." else bracket
    if name == "sqrt" and next_token == "[":
        raise _NotPlain
    if name in _ARGUMENTS:
        arguments = tuple(_item(tokens, depth + 1) for _number in range(_ARGUMENTS[name]))
        return Node(name, command=True, arguments=arguments)
    if name in SYMBOLS or name in SPACES or name in FUNCTIONS:
        return Node(name, command=True)
    raise _NotPlain
