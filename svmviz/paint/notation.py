"""Writes equations down, in plain characters or in LaTeX."""

from collections.abc import Callable
from dataclasses import dataclass

from svmviz.paint.equations import Equation, Equations, written
from svmviz.svm.function import TOLERANCE

_KERNELS = {
    "poly": "({gamma}s{dot}{x}{coef0}){power}",
    "rbf": "{exp}({minus}{gamma}{bar}s {minus} {x}{bar}{square})",
    "sigmoid": "{tanh}({gamma}s{dot}{x}{coef0})",
}


@dataclass(frozen=True)
class Notation:
    number: Callable[[float], str]
    below: Callable[[int], str]
    above: Callable[[int], str]
    symbols: dict[str, str]

    def terms(self, equation: Equation, equations: Equations) -> list[str]:
        """The right-hand side, in pieces between which a line may break."""
        x, times = _letter(equations), self.symbols["times"]
        terms = [(weight, self._power(x, 1, i) + self._power(x, 2, j)) for weight, i, j in equation.powers]
        terms += [(weight, f"K({self.place(*point)}, {x})") for weight, point in equation.units]
        if equation.bias or not equation.powers:
            terms.append((equation.bias, ""))
        pieces: list[str] = []
        for weight, factor in terms:
            size = "" if factor and abs(weight) == 1 else self.number(abs(weight)) + times * bool(factor)
            sign = self.symbols["minus"] if weight < 0 else "+"
            pieces.append(f"{sign} {size}{factor}" if pieces else sign.strip("+") + size + factor)
        return pieces

    def definitions(self, equations: Equations) -> list[str]:
        """The z-scores and the kernel, where the equations use them."""
        lines = []
        if scaling := equations.scaling:
            for axis, centre, spread in zip((1, 2), scaling.centre, scaling.spread, strict=True):
                index = self.below(axis)
                centred = f"(x{index} {self._plus(-centre)})" if abs(centre) > TOLERANCE * spread else f"x{index}"
                lines.append(f"z{index} = {centred} / {self.number(spread)}")
        if kernel := equations.kernel:
            formula = _KERNELS[kernel.name].format(
                x=_letter(equations),
                gamma="" if kernel.gamma == 1 else self.number(kernel.gamma) + self.symbols["times"],
                coef0=f" {self._plus(kernel.coef0)}" if kernel.coef0 else "",
                power=self.above(kernel.degree),
                square=self.above(2),
                **self.symbols,
            )
            lines.append(f"K(s, {_letter(equations)}) = {formula}")
        return lines

    def place(self, x: float, y: float) -> str:
        return f"({self.number(x)}, {self.number(y)})"

    def _plus(self, value: float) -> str:
        return f"{self.symbols['minus'] if value < 0 else '+'} {self.number(abs(value))}"

    def _power(self, letter: str, axis: int, power: int) -> str:
        return "" if not power else letter + self.below(axis) + (self.above(power) if power > 1 else "")


def _letter(equations: Equations) -> str:
    return "z" if equations.scaling else "x"


def _latex_number(value: float) -> str:
    digits, _e, power = written(value).replace("−", "-").partition("e")
    return rf"{digits} \times 10^{{{int(power)}}}" if power else digits


PLAIN = Notation(
    written,
    lambda index: "₀₁₂"[index],
    lambda power: "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in str(power)),
    {"times": " ", "minus": "−", "dot": "·", "bar": "‖", "exp": "exp", "tanh": "tanh"},
)
LATEX = Notation(
    _latex_number,
    lambda index: f"_{index}",
    lambda power: f"^{{{power}}}",
    {"times": r"\,", "minus": "-", "dot": r" \cdot ", "bar": r"\|", "exp": r"\exp", "tanh": r"\tanh"},
)
