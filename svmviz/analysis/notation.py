"""Writes numbers, sums and kernels as mathematics, in plain characters (PLAIN) or in LaTeX (LATEX).

In both, x₁ and x₂ are the coordinates of a point x, and s is a support vector.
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
    """One way of writing mathematics. Every method returns text."""

    numeral: Callable[[str], str]  # rewrites a number that `numerals` has written
    below: Callable[[int], str]  # writes a subscript
    above: Callable[[int], str]  # writes an exponent
    machine: Callable[[str], str]  # writes a machine's name, such as d12
    symbols: dict[str, str]

    def number(self, value: float, digits: int = ALL_DIGITS) -> str:
        """Write a number with at most so many significant digits."""
        return self.numeral(short(value, digits))

    def signed(self, value: float) -> str:
        """Write a value of f, with its sign: +2.00."""
        return self.numeral(numerals.signed(value))

    def place(self, x: float, y: float) -> str:
        """Write a point: (1.5, −2)."""
        return f"({self.number(x)}, {self.number(y)})"

    def plus(self, value: float, digits: int = ALL_DIGITS) -> str:
        """Write a term that follows another: + 2, or − 0.5."""
        return f"{self._sign(value)} {self.number(abs(value), digits)}"

    def sum(self, terms: Iterable[tuple[float, str]], digits: int = ALL_DIGITS) -> list[str]:
        """Write a sum of terms, each a weight and its factor, as one piece for each term: "2 x₁", "− x₂", "+ 3"."""
        pieces: list[str] = []
        for weight, factor in terms:
            product = self._product(self.number(abs(weight), digits), factor)
            if pieces:
                pieces.append(f"{self._sign(weight)} {product}")
            elif weight < 0:
                pieces.append(self.symbols["minus"] + product)
            else:
                pieces.append(product)
        return pieces

    def terms(self, equation: Equation, equations: Equations) -> list[str]:
        """Write the right-hand side of one of the equations, in pieces as `sum` does."""
        x = _letter(equations)
        terms = [(weight, self._power(x, 1, i) + self._power(x, 2, j)) for weight, i, j in equation.powers]
        terms += [(weight, f"K({self.place(*point)}, {x})") for weight, point in equation.kernel_terms]
        if equation.bias or not equation.powers:
            terms.append((equation.bias, ""))
        return self.sum(terms)

    def definitions(self, equations: Equations) -> list[str]:
        """Write a line for each z-score and for the kernel, where the equations use them."""
        lines = []
        if scaling := equations.scaling:
            for axis, centre, spread in zip((1, 2), scaling.centre, scaling.spread, strict=True):
                centred = f"x{self.below(axis)}"
                if abs(centre) > TOLERANCE * spread:
                    centred = f"({centred} {self.plus(-centre)})"
                lines.append(f"z{self.below(axis)} = {centred} / {self.number(spread)}")
        if equations.kernel:
            lines.append(self.kernel(equations.kernel, "s", _letter(equations)))
        return lines

    def kernel(self, kernel: Kernel, a: str, b: str, digits: int = ALL_DIGITS) -> str:
        """Write K(a, b) = …, by filling the kernel's numbers into its family's formula."""
        fields: dict[str, object] = dict(self.symbols)
        for name, value in kernel.others:
            fields[name] = self.number(value, digits) if isinstance(value, int | float) else value
        fields |= {
            "a": a,
            "b": b,
            "gamma": "" if kernel.gamma == 1 else self.number(kernel.gamma, digits) + self.symbols["times"],
            "coef0": f" {self.plus(kernel.coef0, digits)}" if kernel.coef0 else "",
            "degree": str(kernel.degree),
            "power": self.above(kernel.degree),
            "square": self.above(2),
        }
        return f"K({a}, {b}) = " + kernel.family.formula.format_map(fields)

    def _sign(self, value: float) -> str:
        return self.symbols["minus"] if value < 0 else "+"

    def _product(self, number: str, factor: str) -> str:
        if not factor:
            return number
        if number == "1":
            return factor
        return number + self.symbols["times"] + factor

    def _power(self, letter: str, axis: int, exponent: int) -> str:
        if exponent == 0:
            return ""
        coordinate = letter + self.below(axis)
        return coordinate if exponent == 1 else coordinate + self.above(exponent)


def _letter(equations: Equations) -> str:
    """Return the letter of the equations' variable."""
    return "z" if equations.scaling else "x"


def _latex_numeral(text: str) -> str:
    digits, _e, exponent = text.replace("−", "-").replace("∞", r"\infty").partition("e")
    return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits


def _latex_machine(name: str) -> str:
    """Write d12 as d_{12}. In d1-rest, the dash and the word are set as text."""
    subscript = re.sub(r"-[a-z]*", lambda found: rf"\text{{-{found[0]}}}", name[1:])
    return f"{name[0]}_{{{subscript}}}"


PLAIN = Notation(
    numeral=str,
    below=lambda index: str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")),
    above=lambda exponent: str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")),
    machine=str,
    symbols={"times": " ", "minus": "−", "dot": "·", "bar": "‖", "exp": "exp", "tanh": "tanh"},
)
LATEX = Notation(
    numeral=_latex_numeral,
    below=lambda index: f"_{index}" if index < 10 else f"_{{{index}}}",
    above=lambda exponent: f"^{{{exponent}}}",
    machine=_latex_machine,
    symbols={"times": r"\,", "minus": "-", "dot": r" \cdot ", "bar": r"\|", "exp": r"\exp", "tanh": r"\tanh"},
)
