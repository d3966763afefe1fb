"""Scenes and measurements that the painters' tests share."""

import io

import numpy as np
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader

from svmviz import Scene, fit
from svmviz.course.presets import preset
from svmviz.paint import output, page
from svmviz.paint.export import plane_panel
from svmviz.paint.layout import lay_out

AWKWARD = ["$5 or $10", "<b>bold</b> & --", "_hidden", r"\frac{1}{ ^~#%", "'''\"\"\"", "[1]*"]


def awkward_scene(**changes):
    angles = np.linspace(0, 2 * np.pi, len(AWKWARD), endpoint=False)
    texts = {"title": r"$\nope$ title", "x_name": "$x_$", "y_name": "100% <i>y</i>", "credit": "$a$ credit"}
    points = 4 * np.c_[np.cos(angles), np.sin(angles)]
    return Scene(points, AWKWARD, classes=AWKWARD, probes=points * 0.9, **texts | changes)


def chinese_scene():
    pets = preset("pets")
    names = {"cat": "猫", "dog": "狗", "rabbit": "兔"}
    return pets.replace(labels=[names[label] for label in pets.labels], title="三不管地带", x_name="体重 (kg)")


def figure_of(scene, options):
    panels = [plane_panel(scene, fit(scene), options)]
    with output.styled(options):
        page.fill(figure := Figure(), panels, lay_out(panels, options.paper, scene.title))
        figure.draw_without_rendering()
    return figure


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def text_of(pdf):
    return "\n".join(each.extract_text() for each in pages(pdf))
