"""The picture that a saved notebook shows where no kernel runs.

It is an output of its own, after the widget's: a host prefers a widget to a picture in the same output even when the
widget is dead, and builds the widget anew whenever that output is updated. The live widget hides it.
"""

import base64
import html
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.live import why
from svmviz.live.models import model_of
from svmviz.scene import Scene


def still(scene: Scene, css_class: str) -> tuple[dict[str, str], dict[str, Any]]:
    """The output's data and metadata. Only the HTML can be hidden, and only the PNG is shown everywhere."""
    subject: Any
    try:
        subject = model_of(scene).showing(scene)  # which the plane has trained already, or is about to need
    except SvmVizError:
        subject = scene
    png, size = subject._repr_png_()
    data, words = base64.b64encode(png).decode(), html.escape(why.description(scene))
    tag = f'<img class="{css_class}" width="{size["width"]}" alt="{words}" src="data:image/png;base64,{data}">'
    return {"image/png": data, "text/html": tag}, {"image/png": size}
