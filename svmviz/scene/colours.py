"""Colours as the user may spell them. A scene holds each as #rrggbb."""

import re
from importlib.util import find_spec
from typing import Any

from pydantic.color import COLORS_BY_NAME

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import values

# The names of CSS, and Matplotlib's ten usual colours. These are known on the static site too.
NAMED_COLOURS = {name: "#" + bytes(rgb).hex() for name, rgb in COLORS_BY_NAME.items()} | {
    "tab:blue": "#1f77b4",
    "tab:orange": "#ff7f0e",
    "tab:green": "#2ca02c",
    "tab:red": "#d62728",
    "tab:purple": "#9467bd",
    "tab:brown": "#8c564b",
    "tab:pink": "#e377c2",
    "tab:gray": "#7f7f7f",
    "tab:olive": "#bcbd22",
    "tab:cyan": "#17becf",
}


def read_colour(value: Any) -> str:
    """Return any of Matplotlib's spellings of an opaque colour as #rrggbb. Without Matplotlib, the common ones."""
    if isinstance(value, str):
        text = value.lower()
        if re.fullmatch("#[0-9a-f]{6}", text):
            return text
        if re.fullmatch("#[0-9a-f]{3}", text):
            return "#" + "".join(2 * digit for digit in text[1:])
        if text in NAMED_COLOURS:
            return NAMED_COLOURS[text]
    if find_spec("matplotlib") is None:
        message = _('The colour {value} is not known here. Write it as "#1f77b4", or by a name such as "teal".')
        raise SvmVizError(message.format(value=values.quoted(value)))
    from matplotlib.colors import is_color_like, to_hex, to_rgba

    if not is_color_like(value) or to_rgba(value)[3] < 1:
        message = _('{value} is not an opaque colour. Write it as "#1f77b4", or by a name such as "teal".')
        raise SvmVizError(message.format(value=values.quoted(value)))
    return to_hex(value)
