import numpy as np
import pytest

import svmviz
from svmviz import Scene
from svmviz.picture.diagrams.strategies import diagram_height, draw_diagram
from svmviz.picture.shapes import Marks
from tests.picture.drawing import colliding
from tests.samples import blobs, pinwheel


def diagram(scene, width=300):
    model = svmviz.fit(scene)
    return draw_diagram(scene, model, (width, diagram_height(model, width)))


def cells_under(picture, marks):
    cells = {tuple(shape.at[0]): shape.name for shape in picture.shapes if shape.role == "cell"}
    return {cells[tuple(at)] for at in marks.at}


def test_the_matrix_shows_the_probes_word_and_its_distances():
    picture = diagram(pinwheel(strategy="codes", code="ovo", probes=[[-3, 5]]))
    word = np.sign(svmviz.fit(pinwheel()).decision_function([[-3, 5]])[0])
    assert word.tolist() == [-1, 1, 1]
    plus, minus, zero, *_word = (shape for shape in picture.shapes if shape.role == "sign")
    assert [cells_under(picture, marks) for marks in (plus, minus, zero)] == [
        {"0,0", "0,1", "1,2"},
        {"1,0", "2,1", "2,2"},
        {"0,2", "1,1", "2,0"},
    ]
    (differs,) = (shape for shape in picture.shapes if shape.role == "differs")
    assert cells_under(picture, differs) == {"0,0", "2,1", "2,2"}
    distances = [(text.text, text.bold) for text in picture.shapes if text.role == "distance"]
    assert distances == [("1.5", False), ("0.5", True), ("2.5", False)]
    assert [shape.name for shape in picture.shapes if shape.role == "winner"] == ["1"]


def test_without_a_probe_nothing_is_lit():
    roles = {shape.role for shape in diagram(pinwheel(strategy="codes")).shapes}
    assert "cell" in roles
    assert not roles & {"word", "winner", "distance", "differs"}


@pytest.mark.parametrize(("K", "code"), [(2, "auto"), (4, "auto"), (7, "auto"), (10, "ovo"), (20, "auto")])
def test_every_cell_of_a_long_code_is_in_the_picture(K, code):
    scene = Scene(*blobs(K, 2 * K), strategy="codes", code=code, probes=[[0, 0]])
    picture = diagram(scene)
    places = np.vstack([shape.at for shape in picture.shapes if shape.role in ("cell", "cells")])
    assert len(np.unique(places, axis=0)) == svmviz.fit(scene).rule.matrix.size
    assert all(picture.view.contains(shape.at).all() for shape in picture.shapes if isinstance(shape, Marks))
    assert K > 4 or not colliding(picture)
