"""Writes mathematics down, in plain characters or in LaTeX. Nothing else does.

One notation holds everywhere: x₁ and x₂ are the coordinates of a place x, and s is a support vector.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from svmviz import numerals
from svmviz.analysis.equations import Equation, Equations
from svmviz.numerals import ALL_DIGITS, short
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel


@dataclass(frozen=True)
class Notation:
    numeral: Callable[[str], str]  # from what `numerals` writes
    below: Callable[[int], str]
    above: Callable[[int], str]
    machine: Callable[[str], str]  # from its name
    symbols: dict[str, str]

    def number(self, value: float, digits: int = ALL_DIGITS) -> str:
        return self.numeral(short(value, digits))

    def signed(self, value: float) -> str:
        return self.numeral(numerals.signed(value))

    def place(self, x: float, y: float) -> str:
        return f"({self.number(x)}, {self.number(y)})"

    def plus(self, value: float, digits: int = ALL_DIGITS) -> str:
        """A term after the first: + 2, − 0.5."""
        return f"{self.symbols['minus'] if value < 0 else '+'} {self.number(abs(value), digits)}"

    def sum(self, terms: Iterable[tuple[float, str]], digits: int = ALL_DIGITS) -> list[str]:
        """Weights times their factors, in pieces between which a line may break."""
        pieces: list[str] = []
        for weight, factor in terms:
            size = self.number(abs(weight), digits)
            size = "" if factor and size == "1" else size + self.symbols["times"] * bool(factor)
            sign = self.symbols["minus"] if weight < 0 else "+"
            pieces.append(f"{sign} {size}{factor}" if pieces else sign.strip("+") + size + factor)
        return pieces

    def terms(self, equation: Equation, equations: Equations) -> list[str]:
        """The right-hand side of one machine's equation, as in `sum`."""
        x = _letter(equations)
        terms = [(weight, self._power(x, 1, i) + self._power(x, 2, j)) for weight, i, j in equation.powers]
        terms += [(weight, f"K({self.place(*point)}, {x})") for weight, point in equation.units]
        if equation.bias or not equation.powers:
            terms.append((equation.bias, ""))
        return self.sum(terms)

    def definitions(self, equations: Equations) -> list[str]:
        """The z-scores and the kernel, where the equations use them."""
        lines = []
        if scaling := equations.scaling:
            for axis, centre, spread in zip((1, 2), scaling.centre, scaling.spread, strict=True):
                index = self.below(axis)
                centred = f"(x{index} {self.plus(-centre)})" if abs(centre) > TOLERANCE * spread else f"x{index}"
                lines.append(f"z{index} = {centred} / {self.number(spread)}")
        if equations.kernel:
            lines.append(self.kernel(equations.kernel, "s", _letter(equations)))
        return lines

    def kernel(self, kernel: Kernel, a: str, b: str, digits: int = ALL_DIGITS) -> str:
        """K(a, b) = …, with the kernel's numbers."""
        fields = {
            name: self.number(value, digits) if isinstance(value, int | float) else value
            for name, value in kernel.others
        }
        fields |= {
            "gamma": "" if kernel.gamma == 1 else self.number(kernel.gamma, digits) + self.symbols["times"],
            "coef0": f" {self.plus(kernel.coef0, digits)}" if kernel.coef0 else "",
            "degree": str(kernel.degree),
            "power": self.above(kernel.degree),
            "square": self.above(2),
        }
        return f"K({a}, {b}) = " + kernel.family.formula.format_map(self.symbols | fields | {"a": a, "b": b})

    def _power(self, letter: str, axis: int, power: int) -> str:
        return "" if not power else letter + self.below(axis) + (self.above(power) if power > 1 else "")


def _letter(equations: Equations) -> str:
    return "z" if equations.scaling else "x"


def _latex_numeral(text: str) -> str:
    digits, _e, power = text.replace("−", "-").replace("∞", r"\infty").partition("e")
    return rf"{digits} \times 10^{{{power}}}" if power else digits


def _latex_machine(name: str) -> str:
    """d12 as d_{12}, and d1-rest with its dash and its word upright."""
    below = re.sub(r"-[a-z]*", lambda found: rf"\text{{-{found[0]}}}", name[1:])
    return f"{name[0]}_{{{below}}}"


PLAIN = Notation(
    str,
    lambda index: str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")),
    lambda power: str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")),
    str,
    {"times": " ", "minus": "−", "dot": "·", "bar": "‖", "exp": "exp", "tanh": "tanh"},
)
LATEX = Notation(
    _latex_numeral,
    lambda index: f"_{index}" if index < 10 else f"_{{{index}}}",
    lambda power: f"^{{{power}}}",
    _latex_machine,
    {"times": r"\,", "minus": "-", "dot": r" \cdot ", "bar": r"\|", "exp": r"\exp", "tanh": r"\tanh"},
)
