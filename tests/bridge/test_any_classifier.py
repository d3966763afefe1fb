"""Classifiers that are not SVMs, tables with categories, and test points on a slice."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.ensemble import BaggingClassifier, HistGradientBoostingClassifier, RandomForestClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.semi_supervised import SelfTrainingClassifier
from sklearn.svm import SVC

import svmviz
from svmviz import SvmVizWarning, from_sklearn
from tests.bridge.test_from_sklearn import pinwheel, places_in, shading, texts

# Each has the number of classes, the method that it is drawn from, and the share of the view that may be shaded
# wrongly. Where scores jump, the shading is right only to within a cell.
OTHERS = {
    "calibrated": (CalibratedClassifierCV(SVC(), cv=3), 3, "predict_proba", 0.015),  # SVC counts votes, which jump
    "calibrated, two classes": (CalibratedClassifierCV(SVC(), cv=3), 2, "predict_proba", 0.002),
    "Bayes in a pipeline": (make_pipeline(StandardScaler(), GaussianNB()), 4, "predict_proba", 0.005),
    "neighbours": (KNeighborsClassifier(4), 4, "predict_proba", 0.025),
    "forest": (RandomForestClassifier(10, random_state=0), 3, "predict_proba", 0.025),
    "against the rest": (OneVsRestClassifier(GaussianNB()), 3, "predict_proba", 0.005),
    "votes": (VotingClassifier([("a", SVC()), ("b", GaussianNB())]), 4, "predict", 0.015),
    "threshold": (FixedThresholdClassifier(LogisticRegression(), threshold=0.9), 2, "predict", 0.015),
    "pairwise scores": (BaggingClassifier(SVC(decision_function_shape="ovo"), 3, random_state=0), 4, "predict", 0.015),
}


@pytest.mark.parametrize("kind", OTHERS)
def test_any_classifier_is_drawn_as_it_predicts(kind):
    estimator, K, method, wrong_share = OTHERS[kind]
    X, y = pinwheel(K)
    model = from_sklearn(estimator.fit(X, y), X, y)
    Q = places_in(model.scene.view)
    assert np.array_equal(model.predict(Q), estimator.predict(Q))
    assert (shading(model, Q) != estimator.predict(Q)).mean() <= wrong_share
    assert model.note.startswith(f"Drawn from {method} on a grid")


def test_the_figure_gives_the_resolution():
    X, y = pinwheel(3)
    assert "112 × 112" in texts(svmviz.plot(GaussianNB().fit(X, y), X=X, y=y))


def test_values_next_to_zero_keep_their_sign():
    data = np.load(Path(__file__).parent / "svc-break-ties.npz")
    svc = SVC(break_ties=True, gamma=30).fit(data["X"], data["y"])
    model = from_sklearn(svc, data["X"], data["y"])
    Q = places_in(model.scene.view, 5000)
    assert np.array_equal(model.predict(Q), svc.predict(Q))
    assert (shading(model, Q) != svc.predict(Q).astype(str)).mean() < 0.02
    assert svmviz.plot(model)


def test_rows_without_a_class_are_not_drawn():
    X, y = load_iris(return_X_y=True)
    y[::3] = -1
    fitted = make_pipeline(StandardScaler(), SelfTrainingClassifier(LogisticRegression())).fit(X[:, 2:], y)
    with pytest.warns(SvmVizWarning, match="50 rows of X have no class"):
        model = from_sklearn(fitted, X[:, 2:], y)
    assert len(model.scene.points) == 100
    assert np.array_equal(model.predict(X[:, 2:]), fitted.predict(X[:, 2:]))


def passengers():
    X, y = pinwheel(3)
    return pd.DataFrame(
        {"a": X[:, 0], "b": 50 * X[:, 1], "pclass": [3, 1, 3, 2] * 9, "alone": [True, True, False] * 12}
    ), y


def encoded(*columns):
    steps = make_column_transformer(
        (OneHotEncoder(), list(columns)), (StandardScaler(), ["a"]), remainder="passthrough"
    )
    return make_pipeline(steps, SVC(kernel="linear"))


@pytest.mark.parametrize("make", [SVC, lambda: encoded("pclass", "alone")], ids=["plain", "encoded"])
def test_categories_are_held_at_their_commonest_value(make):
    table, y = passengers()
    fitted = make().fit(table, y)
    model = from_sklearn(fitted, table, y)
    assert "pclass = 3, alone = True" in model.note
    assert np.array_equal(model.predict(table[["a", "b"]]), fitted.predict(table.assign(pclass=3, alone=True)))
    assert "pclass = 1, alone = False" in from_sklearn(fitted, table, y, at={"pclass": 1, "alone": False}).note


def test_many_codes_for_an_encoder_and_a_pandas_category():
    table, y = passengers()
    table["pclass"] = [*range(100, 135), 107]
    assert "pclass = 107" in from_sklearn(encoded("pclass").fit(table, y), table, y).note
    table["pclass"] = pd.Categorical(["x", "z", "z"] * 12)
    assert "pclass = z" in from_sklearn(HistGradientBoostingClassifier(max_iter=3).fit(table, y), table, y).note


def test_a_scaler_inside_a_column_transformer_keeps_w():
    table, y = passengers()
    model = from_sklearn(encoded("pclass").fit(table, y), table, y)
    Q = places_in(model.scene.view)
    for machine, values in zip(model.machines, model.decision_function(Q).T, strict=True):
        np.testing.assert_allclose(Q @ machine.w + machine.b, values, atol=1e-9)


def test_an_encoded_axis_has_no_w():
    table, y = passengers()
    steps = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["pclass"]), remainder="passthrough")
    fitted = make_pipeline(steps, LogisticRegression(max_iter=1000)).fit(table, y)
    assert from_sklearn(fitted, table, y, features=("a", "pclass")).machines[0].w is None


def hidden_classes():
    """Only the third feature tells the classes apart."""
    random = np.random.default_rng(0)
    y = np.arange(80) % 2
    X = np.c_[random.normal(size=(80, 2)), 10 * y + random.normal(size=80)]
    return X[:60], y[:60], X[60:], y[60:]


def test_the_accuracies_of_a_slice_say_whose_they_are():
    X, y, X_test, y_test = hidden_classes()
    model = from_sklearn(SVC().fit(X, y), X, y, features=(1, 0), at=[0])
    wide = model.with_test((X_test, y_test))
    assert wide.scene.test_points.tolist() == X_test[:, [1, 0]].tolist()
    assert wide.accuracy_line() == "With all 3 features: training 100.0 % · test 100.0 %"
    assert model.with_test((X_test[:, :2], y_test)).accuracy_line() == "On this slice: training 50.0 % · test 50.0 %"


def test_a_far_test_point_is_framed():
    X, y = pinwheel(3)
    model = from_sklearn(SVC().fit(X, y), X, y).with_test(([[40, -30]], ["d"]))
    assert model.scene.view.contains(model.scene.test_points).all()


def test_a_model_can_be_pickled():
    X, y, X_test, y_test = hidden_classes()
    model = from_sklearn(make_pipeline(StandardScaler(), SVC()).fit(X, y), X, y).with_test((X_test, y_test))
    copy = pickle.loads(pickle.dumps(model))
    assert (copy.scene, copy.note) == (model.scene, model.note)
    assert np.array_equal(copy.decision_function(X[:, :2]), model.decision_function(X[:, :2]))


def test_plot_takes_the_points_by_position_and_projects_the_test_points():
    X, y, X_test, y_test = hidden_classes()
    ax = svmviz.plot(SVC().fit(X, y), X, y, test=(X_test, y_test))
    assert "With all 3 features: training 100.0 % · test 100.0 %" in texts(ax)


def test_a_class_without_points_is_in_the_legend():
    X, y = load_iris(return_X_y=True)
    names = np.array(["setosa", "versicolor", "virginica"])[y]
    assert "setosa" in texts(svmviz.plot(SVC().fit(X[:, 2:], names), X=X[50:, 2:], y=names[50:]))


def test_plot_takes_x_and_y_by_place_together_with_the_axes():
    from matplotlib.figure import Figure

    points = np.array([[0, 0], [1, 0], [3, 3], [4, 3]])
    labels = [0, 0, 1, 1]
    svc = SVC().fit(points, labels)
    first, second, third = Figure().subplots(3)
    assert svmviz.plot(svc, points, labels, ax=first) is first
    assert svmviz.plot(svc, points, labels, second) is second
    assert svmviz.plot(svc, third, X=points, y=labels) is third
    for arguments in [(points, labels), (points, labels, svc), (svmviz.fit(points, labels), points, labels)]:
        with pytest.raises(svmviz.SvmVizError, match=r"plot\(classifier, X, y\)"):
            svmviz.plot(*arguments)
