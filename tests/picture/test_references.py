"""The layers outline, bayes, logistic and resamples."""

import numpy as np
import pytest

import svmviz
from svmviz import Scene
from svmviz.analysis.logistic import fit_logistic
from svmviz.analysis.resamples import resampled_scenes
from svmviz.multiclass import STRATEGIES
from svmviz.picture.canvas import length_of
from svmviz.picture.captions.notes import oddities
from svmviz.picture.plane import draw
from tests.picture.drawing import drawn, picture_of
from tests.samples import VIEW, blobs, pinwheel

AROUND = np.array([[1, 0.3], [-1, -0.3], [-0.3, 1], [0.3, -1]])


def middles(line):
    return np.vstack([(path[1:] + path[:-1]) / 2 for path in line.paths])


def classes_around(predict, point, distance):
    return len(set(predict(point + distance * AROUND)))


def length_of_border(predict):
    """Crofton's formula: a curve's length is half the integral of its crossings with all straight lines."""
    steps = np.linspace(-12, 12, 500)
    crossings = 0
    for angle in (np.arange(8) + 0.5) * np.pi / 8:
        lattice = (steps + 1j * steps[::4, None]) * np.exp(1j * angle)
        given = np.reshape(predict(np.c_[lattice.real.ravel(), lattice.imag.ravel()]), lattice.shape)
        inside = np.maximum(np.abs(lattice.real), np.abs(lattice.imag)) < 8
        crossings += ((given[:, 1:] != given[:, :-1]) & inside[:, 1:] & inside[:, :-1]).sum()
    return crossings * (steps[4] - steps[0]) * np.pi / 8 / 2


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_outline_is_the_whole_final_boundary_once(strategy, kernel):
    scene = pinwheel(strategy=strategy, kernel=kernel, layers=["outline"])
    predict = svmviz.fit(scene).predict
    (outline,) = drawn(scene, "outline")
    assert all(classes_around(predict, point, 0.05) > 1 for point in middles(outline))
    assert length_of(outline.paths) == pytest.approx(length_of_border(predict), rel=0.04)


def test_the_bayes_boundary_of_a_narrow_class_in_a_wide_one_is_a_circle():
    population = [{"class": 1, "mean": [1, 0], "sd": 1}, {"class": 2, "mean": [1, 0], "sd": 2}]
    picture = draw(Scene(classes=[1, 2], population=population, layers={"bayes": True}), None)
    (line,) = (shape for shape in picture.shapes if shape.role == "bayes")
    radius = np.sqrt(16 * np.log(2) / 3)
    assert np.hypot(*(np.vstack(line.paths) - (1, 0)).T) == pytest.approx(radius, abs=0.01)
    assert length_of(line.paths) == pytest.approx(2 * np.pi * radius, rel=0.005)
    assert "Bayes boundary (error 26.4 %)" in [key.text for key in picture.legend]


def test_three_bayes_boundaries_end_where_they_meet():
    means = {1: [-1, -1], 2: [1, -1], 3: [-1, 1]}
    population = [{"class": label, "mean": mean, "sd": 1} for label, mean in means.items()]
    (line,) = drawn(pinwheel(population=population, layers={"bayes": True}), "bayes")
    assert sorted(length_of([path]) for path in line.paths) == pytest.approx([8, 8, 8 * np.sqrt(2)])


def test_the_logistic_boundary_is_where_its_answer_changes():
    scene = Scene(*blobs(4, 60), view=VIEW, layers={"logistic": True})
    predict = fit_logistic(scene).predict
    (line,) = drawn(scene, "logistic")
    assert all(classes_around(predict, point, 1e-6) == 2 for point in middles(line))
    assert length_of(line.paths) == pytest.approx(length_of_border(predict), rel=0.04)


def test_a_bootstrap_draws_within_each_class_and_keeps_each_points_weight():
    scene = Scene(*blobs(3, 30), sample_weight=range(30))
    own = set(zip(map(tuple, scene.points.tolist()), scene.labels, scene.weights, strict=True))
    samples = resampled_scenes(scene)
    assert samples == resampled_scenes(scene)
    assert len(set(samples)) == 10
    for sample in samples:
        assert (sample.labels, sample.settings) == (scene.labels, scene.settings)
        assert set(zip(map(tuple, sample.points.tolist()), sample.labels, sample.weights, strict=True)) < own


def test_with_a_population_the_samples_come_from_it():
    population = [{"class": 1, "mean": [50, 0], "sd": [1, 3]}, {"class": 2, "mean": [0, 70], "sd": 2}]
    scene = Scene(*blobs(2, 400), population=population)
    first_class = np.vstack([sample.points[scene.codes == 0] for sample in resampled_scenes(scene)])
    assert first_class.mean(axis=0) == pytest.approx([50, 0], abs=0.2)
    assert first_class.std(axis=0) == pytest.approx([1, 3], rel=0.05)


def test_resampled_boundaries_are_longer_when_the_classifier_overfits():
    def total_length(**settings):
        lines = drawn(svmviz.example("mixture", layers=["resamples"], **settings), "resample")
        assert len(lines) == 10
        return sum(length_of(line.paths) for line in lines)

    assert total_length(C=1000, gamma=1) > 2 * total_length(C=1, gamma=0.02)


@pytest.mark.parametrize(
    ("scene", "role", "words"),
    [
        (pinwheel(layers={"bayes": True}), "bayes", "needs a known population"),
        (pinwheel(layers={"logistic": True}, C="inf"), "logistic", "needs a finite C"),
        (Scene(*blobs(2, 1001), layers={"resamples": True}), "resample", "at most 1,000 points"),
    ],
)
def test_a_layer_that_cannot_be_drawn_says_why(scene, role, words):
    assert role not in {shape.role for shape in picture_of(scene).shapes}
    assert words in " ".join(oddities(svmviz.fit(scene)))
