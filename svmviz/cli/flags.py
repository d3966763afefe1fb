"""The flags, in the groups that --help shows. Values are only taken apart here: the Scene judges them."""

import csv
import json
import math
import re
from typing import Any

import click

from svmviz import i18n
from svmviz.cli.flag import Flag
from svmviz.errors import SvmVizError
from svmviz.files.style_file import load_style
from svmviz.i18n import N_, _
from svmviz.paint.options import SUBJECTS
from svmviz.paint.paper import SIZES
from svmviz.scene import LAYERS, values
from svmviz.scene.settings import KERNELS, SOLVERS, STRATEGIES, TIES, TREES


def _misspelt(flag: str, text: str, example: str) -> SvmVizError:
    message = _("{flag} cannot be {value}. Write it like this: {example}")
    return SvmVizError(message.format(flag=flag, value=values.quoted(text), example=f"{flag} {example}"))


def _list(text: str) -> list[str]:
    """cat,dog or "a, b",c; in square brackets too."""
    inside = text.strip().removeprefix("[").removesuffix("]") if text.strip().startswith("[") else text
    return [item.strip() for item in next(csv.reader([" ".join(inside.splitlines())], skipinitialspace=True))]


def _numbers(text: str, flag: str, example: str) -> list[float]:
    numbers = [values.number(item) for item in re.split(r"[,\s]+", text.strip("()[] "))]
    if len(numbers) != len(example.split(",")) or any(map(math.isnan, numbers)):
        raise _misspelt(flag, text, example)
    return numbers


def _probes(texts: tuple[str, ...]) -> list[list[float]]:
    return [_numbers(place, "--probe", "1.5,-2") for text in texts for place in text.split(";") if place.strip()]


def _annotation(text: str) -> dict[str, Any]:
    found = re.fullmatch(r"([^:]*):(?:([-−+\d.e ]+,[-−+\d.e ]+):)?(.*)", text, re.DOTALL)
    if not found:
        raise _misspelt("--annotate", text, '"1.5,-2:an outlier"')
    at, to = (place and _numbers(place, "--annotate", "1.5,-2:TEXT") for place in found.groups()[:2])
    return {"text": found[3], "at": at, "to": to}


def _tree(text: str) -> Any:
    """A tree's name, or nested pairs in either kind of bracket. Only awkward class names need quotes."""
    if not text.lstrip().startswith(("[", "(")):
        return text

    def as_json(token: re.Match[str]) -> str:
        return {"(": "[", ")": "]"}.get(token[0]) or token[1] or json.dumps(token[0].strip())

    try:
        return json.loads(re.sub(r'("(?:[^"\\]|\\.)*")|[()]|[^\s\[\](),"][^\[\](),]*', as_json, text))
    except (ValueError, RecursionError):
        raise _misspelt("--tree", text, '"[[cat,dog],rabbit]"') from None


def _layers(text: str) -> list[str] | dict[str, bool]:
    names = _list(text)
    signed = [name for name in names if name.startswith(("+", "-"))]
    if signed and signed != names:
        raise SvmVizError(_("Give every layer a sign, as in +margins,-legend, or list all the layers without signs."))
    return {values.choice("layers", name[1:], LAYERS): name[0] == "+" for name in signed} or names


def _panels(texts: tuple[str, ...]) -> list[dict[str, str]]:
    pairs = ([item.partition("=") for item in _list(text)] for text in texts)
    return [{name.strip().replace("-", "_"): value.strip() for name, _is, value in panel} for panel in pairs]


def _language(code: str) -> None:
    i18n.set_language(values.choice("language", code, i18n.LANGUAGES))


SETTINGS = [
    Flag("--strategy", STRATEGIES, N_("How the machines are combined: {choices}.")),
    Flag("--kernel", KERNELS, N_("The kernel: {choices}.")),
    Flag("--C C", "NUMBER", N_("The penalty on slack: a positive number, or inf for a hard margin.")),
    Flag("--gamma", "NUMBER", N_("The kernel's gamma: a positive number, or scale.")),
    Flag("--degree", "N", N_("The polynomial kernel's degree.")),
    Flag("--coef0", "NUMBER", N_("The constant in the polynomial and sigmoid kernels.")),
    Flag("--ties", TIES, N_("One-vs-one's tie rule: {choices}.")),
    Flag("--positive-weight", "NUMBER", N_("One-vs-rest's C+/C-: a positive number, or balanced.")),
    Flag("--tree", TREES, N_('The tree: {choices}, or nested pairs such as "[[cat,dog],rabbit]".'), _tree),
    Flag("--order", "CLASSES", N_("The DDAG's list of classes, such as dog,cat,rabbit."), _list),
    Flag("--solver", SOLVERS, N_("The solver: {choices}.")),
    Flag("--standardize/--no-standardize", None, N_("Train on z-scores. Coordinates stay in your units.")),
]
PLACES = [
    Flag(
        "--view", "X0,X1,Y0,Y1", N_("The part of the plane to use."), lambda text: _numbers(text, "--view", "-8,8,-6,6")
    ),
    Flag("--probe --probes probes", "X,Y", N_("A place to explain. Repeat it for more."), _probes, multiple=True),
]
LOOKS = [
    Flag(
        "--layers", LAYERS, N_("All the layers to show, or changes such as +margins,-legend. From: {choices}."), _layers
    ),
    Flag("--focus", "MACHINE", N_("Show one machine alone, such as d12.")),
    Flag(
        "--panel panels",
        "SETTINGS",
        N_("One panel of the comparison, such as kernel=rbf,C=10. Repeat it for each."),
        _panels,
        multiple=True,
    ),
    Flag("--title", "TEXT", N_("The figure's title.")),
    Flag("--x-name", "TEXT", N_("The name of the x axis.")),
    Flag("--y-name", "TEXT", N_("The name of the y axis.")),
    Flag("--math/--no-math", None, N_("Set what stands between dollars as mathematics, as in $x_1$.")),
    Flag(
        "--colours --colors colours", "LIST", N_("The classes' colours, in their order, such as teal,#d55e00."), _list
    ),
    Flag("--markers", "LIST", N_("The classes' markers, in their order, such as o,s,^."), _list),
    Flag("--probe-names", "LIST", N_("The probes' names, in their order."), _list),
    Flag(
        "--annotate annotations",
        "X,Y:TEXT",
        N_("A text on the plane. With X,Y:X,Y:TEXT it has an arrow to the second place. Repeat it for more."),
        lambda texts: list(map(_annotation, texts)),
        multiple=True,
    ),
    Flag(
        "--equal-scale/--no-equal-scale",
        None,
        N_("Draw both axes at one scale, so that angles are true, or let the points fill the plane both ways."),
    ),
]
RECIPE = [
    Flag("--count", "N", N_("Points in each class."), type=int),
    Flag("--noise", "NUMBER", N_("How widely they scatter."), type=float),
    Flag("--seed", "N", N_("Another number gives other points."), type=int),
    Flag("--test-count", "N", N_("Fresh test points in each class."), type=int),
]
LANGUAGE = Flag(
    "--language", i18n.LANGUAGES, N_("The language: {choices}."), _language, is_eager=True, expose_value=False
)
STYLE = Flag(
    "--style", "FILE", N_("A style file: colours, markers, font, line widths, ticks and the like."), load_style
)
GREY = Flag("--grey --gray grey", None, N_("Black and white, for a photocopier."))
PRINTING = [
    STYLE,
    Flag(
        "--size", SIZES, N_("The figure's size: {choices}, or any such as 11x7cm, 4x3in or 85mm. The default is page.")
    ),
    Flag("--dpi", "N", N_("A PNG's dots per inch, from 50 to 600. The default is 200."), type=int),
    GREY,
    Flag("--transparent", None, N_("Leave out the background.")),
    LANGUAGE,
]
FIGURE = [
    Flag("-o --output", "FILE", N_("The file to write: .pdf, .svg, .png, .tex (TikZ) or .html."), required=True),
    Flag("--what", SUBJECTS, N_("What to draw: {choices}. The default is the first.")),
    *PRINTING,
]
SERVER = [
    Flag(
        "--port",
        "N",
        N_("The port to listen on. The default is the first free one from 8501."),
        type=click.IntRange(1, 65535),
    ),
    Flag("--host", "HOST", N_("The address to listen on. The default is localhost; 0.0.0.0 lets others in.")),
    Flag("--no-browser", None, N_("Do not open a browser.")),
    Flag("--lessons", "PATH", N_("A lesson file of your own, or a folder of them. Repeat it for more."), multiple=True),
]
