"""The small things of the public interface that a notebook's user expects."""

import io
import subprocess
import sys

import numpy as np
import pytest
from matplotlib import image, pyplot
from sklearn.svm import SVC

import svmviz
from svmviz import Scene, SvmVizError
from svmviz.course.presets import preset
from tests.samples import PINWHEEL, blobs, pinwheel, places


def test_an_example_by_name():
    assert svmviz.example("moons", count=40, noise=0.3, seed=1) == preset("moons", 40, 0.3, 1)
    assert svmviz.example("iris", strategy="ddag").settings.strategy == "ddag"
    with pytest.raises(SvmVizError, match=r"Choose from: .*moons"):
        svmviz.example("moon")


def test_test_points_are_scored_and_never_trained_on():
    Q, truth = [[6, 0], [-5, 3], [0, -6], [0, -6], [0, 0]], [1, 2, 3, 1, 9]
    plain, model = (svmviz.fit(*PINWHEEL, kernel="rbf", standardize=True, test=test) for test in (None, (Q, truth)))
    assert np.array_equal(model.decision_function(places()), plain.decision_function(places()))
    assert (model.classes, model.test_accuracy, plain.test_accuracy) == ((1, 2, 3), 0.6, None)
    assert model.score(Q, truth) == plain.showing(model.scene).test_accuracy == 0.6
    assert model.confusion(test=True).tolist() == [[1, 0, 1], [0, 1, 0], [0, 0, 1]]
    assert model.scene.view.contains(np.array(Q)).all()
    with pytest.raises(SvmVizError, match="5 points but 4 labels"):
        model.score(Q, truth[1:])


def test_the_first_test_points_are_shown():
    assert "test" in pinwheel(layers=["points"]).replace(test=([[0, 0]], [1])).layers


@pytest.mark.parametrize("standardize", [False, True])
def test_w_is_in_the_users_units(standardize):
    X, y = blobs(3, 30)
    X = X * (1, 30) + (5, 100)
    model = svmviz.fit(X, y, standardize=standardize)
    machine = model.machines[1]
    assert X @ machine.w + machine.b == pytest.approx(model.decision_function(X)[:, 1])
    assert machine.y.tolist() == np.where(y[machine.indices] == 1, 1, -1).tolist()
    assert svmviz.fit(X, y, kernel="rbf").machines[0].w is None


def test_reprs_are_short_and_true():
    model = svmviz.fit(pinwheel(test=([[0, 0]], [1])))
    assert repr(model.scene) == "<Scene: 6 points, 1 test point, 3 classes, ovo, linear>"
    assert repr(model) == "<Model: ovo, linear, C=10, 3 classes, 3 machines, 6 support vectors>"
    assert repr(model.machines[0]) == "<Machine d12: 1 against 2; 2 of 4 points are support vectors>"
    assert repr(model.explain((-1, -1.5))) == "<Explanation: (−1, −1.5) is 2, but ambiguous>"
    assert "gamma" not in repr(model.scene.settings)


def test_a_scene_and_its_model_end_a_cell_as_the_same_picture():
    figures = pyplot.get_fignums()
    shown, _size = pinwheel()._repr_png_()
    assert shown == svmviz.fit(pinwheel())._repr_png_()[0]
    assert pyplot.get_fignums() == figures  # or the notebook would show it twice
    untrainable, _size = Scene([[0, 0]], ["a"])._repr_png_()
    coloured = [(np.ptp(image.imread(io.BytesIO(png))[..., :3], axis=2) > 0.02).mean() for png in (shown, untrainable)]
    assert coloured[0] > 0.3 > coloured[1] > 0


def test_an_explanation_ends_a_cell_as_a_table_in_which_names_stay_text():
    html = svmviz.fit(PINWHEEL[0], np.repeat(["<b>", "c", "d"], 2), C=10).explain((-1, -1.5))._repr_html_()
    assert "<tr><td>d12</td><td>−3.00</td><td>c</td><td>3.00</td></tr>" in html
    assert "<b>" not in html
    assert "Votes: &lt;b&gt;: 1, c: 1, d: 1" in html


def test_plot_takes_a_fitted_estimator_with_its_points():
    X, y = PINWHEEL
    axes = svmviz.plot(SVC(kernel="linear").fit(X, y), X=X, y=y, view=(-8, 8, -8, 8))
    assert axes.get_xlim() == (-8, 8)
    pyplot.close(axes.figure)
    with pytest.raises(SvmVizError, match="has its own points"):
        svmviz.plot(pinwheel(), X=X, y=y)


def test_without_an_extra_the_message_names_it():
    script = """if True:
        import inspect, sys
        sys.modules["sklearn"] = sys.modules["anywidget"] = None
        import svmviz
        from svmviz import *
        inspect.getmembers(svmviz)
        for use in (lambda: svmviz.Classifier, lambda: from_sklearn(None), playground):
            try:
                use()
            except SvmVizError as refusal:
                print(refusal)
    """
    lines = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert ['pip install "scikit-learn' in line for line in lines] == [True, True, False]
    assert "pip install anywidget" in lines[2]
