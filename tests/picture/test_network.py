from itertools import combinations

import numpy as np
import pytest

from svmviz.course.presets import preset
from svmviz.multiclass.training import fit
from svmviz.picture.diagrams.network import draw_network
from svmviz.picture.shapes import Text
from svmviz.scene import Scene


def network(scene, size=(720, 540)):
    model = fit(scene)
    return model, draw_network(scene, model, model.machines[0], size)


def texts(picture, role):
    return [shape.text + shape.tail for shape in picture.shapes if isinstance(shape, Text) and shape.role == role]


def number(text):
    return float(text.split()[-1].replace("−", "-"))


def test_each_unit_shows_the_probes_value():
    _model, picture = network(Scene([[3, 3], [4, 3], [1, 1]], [1, 1, 2], C=10, probes=[(2, 0)]))
    assert texts(picture, "input") == ["2", "0"]
    assert texts(picture, "unit") == ["K(s, x) = 6", "K(s, x) = 2"]
    assert texts(picture, "weight") == ["+0.25", "−0.25"]
    assert texts(picture, "bias") + texts(picture, "sum") + texts(picture, "sign") == ["b = −2", "f = −1.00", "−1"]


def test_units_that_do_not_fit_are_pooled_and_the_sum_still_adds_up():
    model, picture = network(preset("spirals").replace(probes=[(1, 2)]))
    values, weights = (np.array([number(text) for text in texts(picture, role)]) for role in ("unit", "weight"))
    assert texts(picture, "pool") == [f"{model.machines[0].support.sum() - len(values)} more units"]
    total = values @ weights + number(*texts(picture, "pooled")) + number(*texts(picture, "bias"))
    assert total == pytest.approx(model.decision_function([(1, 2)])[0, 0], abs=0.03)


def test_without_a_probe_there_are_only_symbols():
    _model, picture = network(preset("moons"))
    assert texts(picture, "sum") == ["f(x)"] and not texts(picture, "input")


@pytest.mark.parametrize("size", [(720, 540), (400, 280), (1200, 500)])
def test_no_text_touches_another_or_the_edge(size):
    _model, picture = network(preset("spirals").replace(probes=[(1, 2)]), size)
    words = [shape for shape in picture.shapes if isinstance(shape, Text)]
    for first, second in combinations(words, 2):
        assert (2 * np.abs(np.subtract(first.at, second.at)) >= np.add(first.box, second.box)).any()
    assert all((np.abs(2 * np.array(word.at) - size) + word.box <= size).all() for word in words)


def test_both_classes_are_shown_when_many_multipliers_are_at_their_bound():
    _model, picture = network(preset("wine").replace(C=0.01))
    signs = [text[0] for text in texts(picture, "weight")]
    assert texts(picture, "pool") and abs(signs.count("+") - signs.count("−")) <= 1
