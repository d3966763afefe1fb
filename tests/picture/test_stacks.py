"""Points of different classes at the same position."""

import io

import numpy as np
import pytest
from PIL import Image

import svmviz
from svmviz import Scene
from svmviz.export.figures import export
from svmviz.paint.options import Options
from svmviz.picture.captions.notes import oddities
from svmviz.picture.shapes import Marks
from tests.picture.drawing import colliding, drawn, picture_of

STACKED = Scene([[0, 0]] * 10 + [[3, 3]], ["oak"] * 9 + ["elm"] * 2, classes=["oak", "elm"], markers=["o", "s"])


def on_top_at(picture, point):
    return [s.name for s in picture.shapes if isinstance(s, Marks) and (s.at == point).all(axis=1).any()][-1]


@pytest.mark.parametrize("classes", [["oak", "elm"], ["elm", "oak"]])
@pytest.mark.parametrize("on_stage", [False, True])
def test_a_stack_shows_its_majority_and_its_counts(classes, on_stage):
    picture = picture_of(STACKED.replace(classes=classes), handles=on_stage)
    assert on_top_at(picture, (0, 0)) == "oak"
    label = [getattr(s, "text", s.name) for s in picture.shapes if s.role in ("stack class", "stack count")]
    assert label == ["oak", "9", "elm", "1"]


def test_the_note_gives_the_counts():
    assert "(0, 0) holds points of two classes or more (oak: 9, elm: 1)" in oddities(svmviz.fit(STACKED))[0]


def test_in_a_png_the_majority_covers_the_later_class():
    def pixels_of(colour):
        scene = STACKED.replace(
            colours=["#0000ff", "#ff0000"], markers=["s", "s"], layers=["points"], view=(-1, 1, -1, 1)
        )
        image = np.array(Image.open(io.BytesIO(export(scene, "png", "plane", Options(dpi=150)))).convert("RGB"))
        return (image == colour).all(axis=2).sum()

    assert pixels_of((0, 0, 255)) > 2 * pixels_of((255, 0, 0)) > 0  # the rest of the red is in the counts


def test_repeated_points_of_one_class_are_no_stack():
    assert not drawn(Scene([[0, 0], [0, 0], [0, 1]], [1, 1, 2]), "stack count")


def test_test_points_stack_too():
    scene = Scene([[5, 5], [6, 6]], [1, 2], test=([[0, 0]] * 3, [1, 1, 2]))
    assert on_top_at(picture_of(scene), (0, 0)) == "1"
    assert [text.text for text in drawn(scene, "stack count")] == ["2", "1"]


def test_a_machine_alone_counts_only_its_own_classes():
    scene = Scene([[0, 0]] * 8 + [[2, 2]], [1, 2, 2, 3, 3, 3, 3, 3, 1], focus="d12")
    assert [text.text for text in drawn(scene, "stack count")] == ["2", "1"]


def test_a_table_of_whole_numbers_shows_the_majority_everywhere():
    random = np.random.default_rng(0)
    X, y = random.integers(1, 6, (600, 2)), random.integers(0, 6, 600)
    picture = picture_of(Scene(X, y, layers=["points"]))
    for point in np.unique(X, axis=0):
        assert on_top_at(picture, point) == str(np.bincount(y[(X == point).all(axis=1)]).argmax())
    assert not colliding(picture)
