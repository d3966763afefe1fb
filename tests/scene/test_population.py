import pickle

import numpy as np
import pytest

from svmviz import SvmVizError
from svmviz.scene.scene import problem_of
from tests.samples import pinwheel

TWO = [
    {"class": "1", "mean": np.zeros(2), "sd": np.float32(2)},
    {"class": 3, "mean": (1, 2), "sd": [1, 2], "weight": 3},
]


def test_a_population_is_read_and_has_no_effect_on_training():
    scene = pinwheel(population=TWO)
    assert [(c.label, c.mean, c.sd, c.weight) for c in scene.population] == [
        (1, (0, 0), (2, 2), 1),
        (3, (1, 2), (1, 2), 3),
    ]
    assert problem_of(scene) == problem_of(pinwheel())
    assert pickle.loads(pickle.dumps(scene)) == scene != pinwheel()
    assert scene.replace(points=scene.points + 1).population == scene.population


def test_a_class_that_goes_takes_its_components_with_it():
    scene = pinwheel(population=TWO).replace(labels=[1, 1, 1, 2, 2, 2], classes=[1, 2])
    assert [component.label for component in scene.population] == [1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"class": 7}, "no class 7"),
        ({"sd": 0}, "population 1, sd"),
        ({"sd": [1, 2, 3]}, "at most 2"),
        ({"mean": [0, float("nan")]}, "must be a number"),
        ({"weight": -1}, "more than 0"),
        ({"cov": 1}, "no such key"),
    ],
)
def test_a_faulty_component_is_named(change, cause):
    with pytest.raises(SvmVizError, match=cause):
        pinwheel(population=[TWO[1] | change])
