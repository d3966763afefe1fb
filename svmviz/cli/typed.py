"""Takes apart what is typed after a flag. Whether the values make sense is for the Scene to judge."""

import csv
import json
import math
import re
from collections.abc import Callable
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS, Kind
from svmviz.scene import LAYERS, values


def _misspelt(flag: str, text: str, example: str) -> SvmVizError:
    message = _("{flag} cannot be {value}. Write it like this: {example}")
    return SvmVizError(message.format(flag=flag, value=values.quoted(text), example=f"{flag} {example}"))


def read_list(text: str) -> list[str]:
    """cat,dog or "a, b",c; in square brackets too."""
    inside = text.strip().removeprefix("[").removesuffix("]") if text.strip().startswith("[") else text
    return [item.strip() for item in next(csv.reader([" ".join(inside.splitlines())], skipinitialspace=True))]


def read_numbers(text: str, flag: str, example: str) -> list[float]:
    numbers = [values.number(item) for item in re.split(r"[,\s]+", text.strip("()[] "))]
    if len(numbers) != len(example.split(",")) or any(map(math.isnan, numbers)):
        raise _misspelt(flag, text, example)
    return numbers


def read_probes(texts: tuple[str, ...]) -> list[list[float]]:
    return [read_numbers(place, "--probe", "1.5,-2") for text in texts for place in text.split(";") if place.strip()]


def read_annotation(text: str) -> dict[str, Any]:
    found = re.fullmatch(r"([^:]*):(?:([-−+\d.e ]+,[-−+\d.e ]+):)?(.*)", text, re.DOTALL)
    if not found:
        raise _misspelt("--annotate", text, '"1.5,-2:an outlier"')
    at, to = (place and read_numbers(place, "--annotate", "1.5,-2:TEXT") for place in found.groups()[:2])
    return {"text": found[3], "at": at, "to": to}


def read_tree(text: str) -> Any:
    """A tree's name, or nested pairs in either kind of bracket. Only awkward class names need quotes."""
    if not text.lstrip().startswith(("[", "(")):
        return text

    def as_json(token: re.Match[str]) -> str:
        return {"(": "[", ")": "]"}.get(token[0]) or token[1] or json.dumps(token[0].strip())

    try:
        return json.loads(re.sub(r'("(?:[^"\\]|\\.)*")|[()]|[^\s\[\](),"][^\[\](),]*', as_json, text))
    except (ValueError, RecursionError):
        raise _misspelt("--tree", text, '"[[cat,dog],rabbit]"') from None


def read_layers(text: str) -> list[str] | dict[str, bool]:
    names = read_list(text)
    signed = [name for name in names if name.startswith(("+", "-"))]
    if signed and signed != names:
        raise SvmVizError(_("Give every layer a sign, as in +margins,-legend, or list all the layers without signs."))
    return {values.choice("layers", name[1:], LAYERS): name[0] == "+" for name in signed} or names


def read_panel(text: str) -> dict[str, Any]:
    """Each value is read as its own flag would read it. One with a comma needs quotes: "class-weight=a=2,b=3"."""
    panel = {}
    for name, _is, value in (item.partition("=") for item in read_list(text)):
        name = name.strip().replace("-", "_")
        read = KINDS[SETTINGS[name].kind][1] if name in SETTINGS else None
        panel[name] = (read or str)(value.strip())
    return panel


def read_weights(text: str) -> Any:
    """A name such as balanced, or cat=2,dog=0.5."""
    if "=" not in text:
        return text
    pairs = [item.rpartition("=") for item in read_list(text)]
    if not all(name for name, _is, _weight in pairs):
        raise _misspelt("--class-weight", text, "cat=2,dog=0.5")
    return {name.strip(): weight.strip() for name, _is, weight in pairs}


def read_matrix(text: str) -> Any:
    """A name, or rows as in [[1,1],[-1,0],[0,-1]], in 1,1;-1,0;0,-1 or in ++,-0,0-."""
    text = text.replace("−", "-")
    if re.search("[A-Za-z]", text):
        return text
    if re.search("[1-9]", text):
        rows = [re.findall(r"[^\s,\[\]]+", row) for row in re.split(r";|\]\s*,", text)]
        return [[values.number(cell) for cell in row] for row in rows]
    return [[{"+": 1, "-": -1, "0": 0}.get(sign, math.nan) for sign in row] for row in re.findall(r"[^\s,;]+", text)]


# For each kind of setting: what --help calls its value, and how that is taken apart.
KINDS: dict[Kind, tuple[str | None, Callable[[str], Any] | None]] = {
    "choice": ("NAME", None),
    "number": ("NUMBER", None),
    "whole": ("N", None),
    "switch": (None, None),
    "tree": ("TREE", read_tree),
    "order": ("CLASSES", read_list),
    "weights": ("WEIGHTS", read_weights),
    "matrix": ("CODE", read_matrix),
}
