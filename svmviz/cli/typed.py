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

# What must be rewritten to turn a typed tree into JSON.
_TREE_TOKEN = re.compile(r'(?P<quoted>"(?:[^"\\]|\\.)*")|(?P<bracket>[()])|(?P<bare>[^\s\[\](),"][^\[\](),]*)')
_SIGNS = {"+": 1, "-": -1, "0": 0}


def _misspelt(flag: str, text: str, example: str) -> SvmVizError:
    message = _("{flag} cannot be {value}. Write it like this: {example}")
    return SvmVizError(message.format(flag=flag, value=values.quoted(text), example=f"{flag} {example}"))


def read_list(text: str) -> list[str]:
    """Return the items of a list such as cat,dog or "a, b",c. The list may stand in square brackets."""
    if text.strip().startswith("["):
        text = text.strip().removeprefix("[").removesuffix("]")
    one_line = " ".join(text.splitlines())
    items = next(csv.reader([one_line], skipinitialspace=True))
    return [item.strip() for item in items]


def read_numbers(text: str, flag: str, example: str) -> list[float]:
    """Return the numbers after a flag. There must be as many as in `example`, which a refusal shows."""
    numbers = [values.number(item) for item in re.split(r"[,\s]+", text.strip("()[] "))]
    if len(numbers) != len(example.split(",")) or any(map(math.isnan, numbers)):
        raise _misspelt(flag, text, example)
    return numbers


def read_probes(texts: tuple[str, ...]) -> list[list[float]]:
    """Return the places after all the --probe flags. One flag may give several, with semicolons between them."""
    places = [place for text in texts for place in text.split(";") if place.strip()]
    return [read_numbers(place, "--probe", "1.5,-2") for place in places]


def read_annotation(text: str) -> dict[str, Any]:
    """Return the annotation for X,Y:TEXT, or for X,Y:X,Y:TEXT, which has an arrow to the second place."""
    found = re.fullmatch(r"([^:]*):(?:([-−+\d.e ]+,[-−+\d.e ]+):)?(.*)", text, re.DOTALL)
    if not found:
        raise _misspelt("--annotate", text, '"1.5,-2:an outlier"')
    annotation: dict[str, Any] = {"text": found[3], "to": None}
    annotation["at"] = read_numbers(found[1], "--annotate", "1.5,-2:TEXT")
    if found[2]:
        annotation["to"] = read_numbers(found[2], "--annotate", "1.5,-2:TEXT")
    return annotation


def read_tree(text: str) -> Any:
    """Return a tree's name, or its nested pairs. A class name needs quotes only if it has a comma or a bracket."""
    if not text.lstrip().startswith(("[", "(")):
        return text

    def as_json(token: re.Match[str]) -> str:
        if token["bracket"]:
            return "[" if token["bracket"] == "(" else "]"
        return token["quoted"] or json.dumps(token["bare"].strip())

    try:
        return json.loads(_TREE_TOKEN.sub(as_json, text))
    except (ValueError, RecursionError):
        raise _misspelt("--tree", text, '"[[cat,dog],rabbit]"') from None


def read_layers(text: str) -> list[str] | dict[str, bool]:
    """Return a list of all the layers to show; or, for names with signs, whether each is switched on."""
    names = read_list(text)
    signed = [name for name in names if name.startswith(("+", "-"))]
    if not signed:
        return names
    if signed != names:
        raise SvmVizError(_("Give every layer a sign, as in +margins,-legend, or list all the layers without signs."))
    return {values.choice("layers", name[1:], LAYERS): name[0] == "+" for name in signed}


def read_panel(text: str) -> dict[str, Any]:
    """Return one panel's settings, each read as its own flag would read it.

    A setting whose value has a comma needs quotes: "class-weight=a=2,b=3".
    """
    panel = {}
    for item in read_list(text):
        name, _equals, value = item.partition("=")
        name = name.strip().replace("-", "_")
        read = KINDS[SETTINGS[name].kind][1] if name in SETTINGS else None
        panel[name] = read(value.strip()) if read else value.strip()
    return panel


def read_weights(text: str) -> Any:
    """Return a name such as balanced, or each class's weight for a text such as cat=2,dog=0.5."""
    if "=" not in text:
        return text
    pairs = [item.rpartition("=") for item in read_list(text)]
    if not all(name for name, _equals, _weight in pairs):
        raise _misspelt("--class-weight", text, "cat=2,dog=0.5")
    return {name.strip(): weight.strip() for name, _equals, weight in pairs}


def read_matrix(text: str) -> Any:
    """Return a code's name, or its rows. They may be typed as [[1,1],[-1,0]], as 1,1;-1,0 or as ++,-0."""
    text = text.replace("−", "-")
    if re.search("[A-Za-z]", text):
        return text
    if re.search("[1-9]", text):
        rows = [re.findall(r"[^\s,\[\]]+", row) for row in re.split(r";|\]\s*,", text)]
        return [[values.number(cell) for cell in row] for row in rows]
    rows_of_signs = re.findall(r"[^\s,;]+", text)
    return [[_SIGNS.get(sign, math.nan) for sign in row] for row in rows_of_signs]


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
