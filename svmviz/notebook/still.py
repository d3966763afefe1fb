"""The picture that a saved notebook shows where no kernel runs.

It is an output of its own, after the widget's. In one output, a notebook would prefer the widget to the picture even
when the widget is dead, and would rebuild the widget each time the picture changed. The live widget hides the picture.
"""

import base64
import html
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.live import why
from svmviz.live.models import model_of
from svmviz.scene import Scene


def still(scene: Scene, css_class: str) -> tuple[dict[str, str], dict[str, Any]]:
    """Return the output's data and metadata. It has HTML, which can be hidden, and a PNG, which shows everywhere."""
    subject: Any
    try:
        subject = model_of(scene).showing(scene)
    except SvmVizError:  # The points are drawn alone.
        subject = scene
    png, size = subject._repr_png_()
    data = base64.b64encode(png).decode()
    description = html.escape(why.description(scene))
    tag = f'<img class="{css_class}" width="{size["width"]}" alt="{description}" src="data:image/png;base64,{data}">'
    return {"image/png": data, "text/html": tag}, {"image/png": size}
