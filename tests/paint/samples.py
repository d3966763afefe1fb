"""Scenes and measurements that the painters' tests share."""

import io
import subprocess

import numpy as np
from PIL import Image
from pypdf import PdfReader

from svmviz import Scene, fit
from svmviz.course.presets import preset
from svmviz.export.subjects import PAGES
from svmviz.paint import output

AWKWARD = ["$5 or $10", "<b>bold</b> & --", "_hidden", r"\frac{1}{ ^~#%", "'''\"\"\"", "[1]*"]


def awkward_scene(**changes):
    angles = np.linspace(0, 2 * np.pi, len(AWKWARD), endpoint=False)
    texts = {"title": r"$\nope$ title", "x_name": "$x_$", "y_name": "100% <i>y</i>", "credit": "$a$ credit"}
    points = 4 * np.c_[np.cos(angles), np.sin(angles)]
    return Scene(points, AWKWARD, classes=AWKWARD, probes=points * 0.9, **texts | changes)


def full_scene(**changes):
    """With every kind of shape: weights, test points, a probe, an annotation and mathematics."""
    scene, names = preset("pinwheel"), [r"$\omega_1$", "b", "c"]
    given = {
        "labels": [names[label - 1] for label in scene.labels],
        "classes": names,
        "test": ([[5, 5], [-6, 6], [0, -7], [6, 0]], [names[0], "c", "b", "b"]),
        "sample_weight": [4, 1, 1, 1, 0.5, 1],
        "annotations": [{"text": r"here $\xi > 0$", "at": [-5, -6], "to": [-2, -4]}],
        "layers": {"margins": True, "support": True},
        "title": "The title",
        "x_name": "$x_1$ in cm",
        "y_name": "height",
        "math": True,
    }
    return scene.replace(**given | changes)


def chinese_scene():
    pets = preset("pets")
    names = {"cat": "猫", "dog": "狗", "rabbit": "兔"}
    return pets.replace(labels=[names[label] for label in pets.labels], title="三不管地带", x_name="体重 (kg)")


def figure_of(scene, options, subject="plane"):
    with output.styled(options, scene.math):
        (page,) = PAGES[subject](scene, fit, options)
        (figure := page.figure()).draw_without_rendering()
    return figure


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def text_of(pdf):
    return "\n".join(each.extract_text() for each in pages(pdf))


def type_sizes(pdf):
    """The size of each piece of text on the first page, in points."""
    sizes = {}

    def note(text, outer, inner, _font, size):
        if text.strip():
            sizes[text.strip()] = round(size * np.hypot(*outer[:2]) * np.hypot(*inner[:2]), 2)

    pages(pdf)[0].extract_text(visitor_text=note)
    return sizes


def compiled(folder, source, name="document", engine=("pdflatex",)):
    """The PDF that pdfLaTeX, or another engine, makes of this source."""
    (folder / f"{name}.tex").write_text(source, encoding="utf-8")
    command = [*engine, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", name]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Missing character" not in (folder / f"{name}.log").read_text(errors="replace")
    return (folder / f"{name}.pdf").read_bytes()


def rendered(pdf, dpi=60):
    command = ["pdftoppm", "-png", "-singlefile", "-r", str(dpi)]
    return pixels(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout)[..., :3].astype(int)
