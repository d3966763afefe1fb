"""Labels that are mathematical symbols, such as d₁₂ and H₁."""

from svmviz.multiclass.machine import Machine
from svmviz.picture.shapes import Text
from svmviz.picture.style.palette import Palette


def symbol_text(symbol: str, palette: Palette, size: float, name: str = "") -> Text:
    """Return a label such as H1, d12 or d[0|1], yet to be placed: an italic letter with the rest as its subscript."""
    # In d[-1|1] a hyphen is a class's minus sign. In d1-23 it is a dash that means "against".
    subscript = symbol[1:].replace("-", "−" if "[" in symbol else "–")
    return Text(
        role="label",
        at=(0, 0),
        text=symbol[0],
        colour=palette.ink,
        size=size,
        sub=subscript,
        background=palette.background,
        name=name or symbol,
        italic=True,
    )


def machine_text(machine: Machine, palette: Palette, size: float) -> Text:
    return symbol_text(machine.caption, palette, size, machine.name)
