import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import shapely
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris, load_wine
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_selection import RFE
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC

import svmviz
from svmviz import SvmVizError
from svmviz.bridge import Classifier, from_sklearn
from svmviz.errors import SvmVizWarning

ESTIMATORS = {
    "linear": lambda: SVC(kernel="linear"),
    "break_ties": lambda: SVC(kernel="linear", break_ties=True),
    "ovo shape": lambda: SVC(decision_function_shape="ovo"),
    "own kernel": lambda: SVC(kernel=lambda A, B: (A @ B.T + 1) ** 2),
    "nu": lambda: NuSVC(kernel="poly", nu=0.4, coef0=1),
    "liblinear": LinearSVC,
    "crammer_singer": lambda: LinearSVC(multi_class="crammer_singer", max_iter=10**5, random_state=0),
    "ovo": lambda: OneVsOneClassifier(SVC(kernel="linear")),
    "ovo of pipelines": lambda: OneVsOneClassifier(make_pipeline(StandardScaler(), LogisticRegression())),
    "ovr": lambda: OneVsRestClassifier(SVC()),
    "sgd": lambda: SGDClassifier(random_state=0),
    "qda": QuadraticDiscriminantAnalysis,
    "pipeline": lambda: make_pipeline(StandardScaler(), "passthrough", SVC()),
    "curved pipeline": lambda: make_pipeline(PolynomialFeatures(2), LinearSVC()),
    "search": lambda: GridSearchCV(make_pipeline(StandardScaler(), SVC(kernel="linear")), {"svc__C": [1, 9]}, cv=2),
    "selected": lambda: RFE(SVC(kernel="linear"), n_features_to_select=2),
    "ours inside": lambda: OneVsOneClassifier(Classifier(strategy="ovr")),
    "ddag": lambda: Classifier(strategy="ddag", standardize=True),
    "codes": lambda: Classifier(strategy="codes"),
    "joint": lambda: Classifier(strategy="ww-qp", kernel="rbf"),
}


def pinwheel(K, each=12):
    """Classes stretched like a pinwheel's arms, which leave a large no-man's-land."""
    random, k = np.random.default_rng(K), np.arange(K * each) % K
    z = (1.2 + 1j * random.uniform(-0.5, 4, len(k)) + random.normal(0, 0.15, len(k))) * np.exp(2j * np.pi * k / K)
    return np.c_[z.real, z.imag], np.array(list("dcbae"))[k]


def shading(model, Q):
    shaded = np.full(len(Q), "?")
    for region in svmviz.regions(model):
        shaded[shapely.contains_xy(region.polygon, *Q.T)] = region.label
    return shaded


def places_in(view, count=1500):
    return np.random.default_rng(0).uniform(view[::2], view[1::2], (count, 2))


@pytest.mark.parametrize("K", [2, 4])
@pytest.mark.parametrize("kind", ESTIMATORS)
def test_predict_regions_and_explain_are_the_estimators(kind, K):
    X, y = pinwheel(K)
    fitted = ESTIMATORS[kind]().fit(X, y)
    model = from_sklearn(fitted, X, y)
    Q = places_in(model.scene.view)
    wanted = fitted.predict(Q)
    assert np.array_equal(model.predict(Q), wanted)
    assert model.explain(Q[0]).label == wanted[0]
    assert (shading(model, Q) != wanted).sum() <= (0 if model.machines[0].w is not None else 2)


def test_scores_that_are_equal_over_a_whole_area_are_shaded_as_predicted():
    X, y = pinwheel(3)
    fitted = GradientBoostingClassifier(n_estimators=10, random_state=0).fit(X, y)
    model = from_sklearn(fitted, X, y)
    Q = places_in(model.scene.view)
    assert (np.ptp(np.sort(fitted.decision_function(Q))[:, 1:], axis=1) == 0).any()
    assert (shading(model, Q) != fitted.predict(Q)).mean() < 0.02  # only within a cell of a jump


def test_each_estimator_breaks_ties_in_its_own_way():
    X, y = pinwheel(3)
    Q = places_in((-1, 1, -1, 1))
    models = [from_sklearn(ESTIMATORS[kind]().fit(X, y), X, y) for kind in ("linear", "break_ties", "ovo")]
    tied = Q[models[0].ambiguous(Q)]
    assert len(tied) > 20
    assert [len(set(model.predict(tied))) for model in models] == [1, 3, 3]


@pytest.mark.parametrize("K", [2, 3, 4])
@pytest.mark.parametrize("kind", ["linear", "break_ties", "ovo", "liblinear", "ovo of pipelines", "ovr"])
def test_exactly_on_a_boundary_the_answer_is_the_estimators(kind, K):
    X, y = np.array([[-1.0, -1], [1, -1], [-1, 1], [1, 1]])[:K], np.arange(K)
    fitted = ESTIMATORS[kind]().fit(X, y)
    model = from_sklearn(fitted, X, y)
    Q = np.array([[a, b] for a in (-2, -1e-12, 0, 1e-17, 1) for b in (-1, -1e-17, 0, 1e-12, 2)])
    assert kind not in ("linear", "break_ties", "ovo") or (model.decision_function(Q) == 0).any()
    assert np.array_equal(model.predict(Q), fitted.predict(Q))


def test_with_two_classes_the_sign_is_ours_and_the_numbers_are_theirs():
    X, y = pinwheel(2)
    svc = SVC(kernel="linear", C=0.05).fit(X, y)
    (machine,) = from_sklearn(svc, X, y).machines
    assert np.array_equal(machine.f(X), -svc.decision_function(X))
    np.testing.assert_allclose([*machine.w, machine.b], [*-svc.coef_[0], -svc.intercept_[0]], atol=1e-12)
    assert np.array_equal((machine.alpha * machine.y)[svc.support_], -svc.dual_coef_[0])
    np.testing.assert_allclose(machine.slack, (1 - machine.y * machine.f(X)).clip(0), atol=5e-3)


@pytest.mark.parametrize("kind", ["linear", "ovo", "search", "ddag"])
def test_each_machines_alpha_gives_its_w(kind):
    X, y = pinwheel(4)
    model = from_sklearn(ESTIMATORS[kind]().fit(X, y), X, y)
    variance = X.var(axis=0) if kind in ("search", "ddag") else 1
    for machine in model.machines:
        np.testing.assert_allclose((machine.alpha * machine.y) @ X[machine.indices] / variance, machine.w, atol=1e-9)


def test_support_vectors_are_found_among_duplicates_and_in_another_order_of_rows():
    X, y = load_iris(return_X_y=True)
    svc = SVC().fit(X[:, :2], y)
    assert from_sklearn(svc, X[:, :2], y).support.tolist() == sorted(svc.support_)
    some = np.arange(149, 60, -1)  # and no point of the first class
    model = from_sklearn(svc, X[some, :2], y[some])
    found = {(*X[row, :2], y[row]) for row in some[model.support]}
    assert found == {(*X[row, :2], y[row]) for row in svc.support_} & {(*X[row, :2], y[row]) for row in some}
    assert model.classes == (0, 1, 2)
    assert svmviz.plot(model, layers={"support": True, "margins": True})


def test_margins_are_where_the_estimator_has_them():
    X, y = pinwheel(3)
    joint = LinearSVC(multi_class="crammer_singer", C=1e3, tol=1e-6, max_iter=10**6, random_state=0).fit(X, y)
    for machine in from_sklearn(joint, X, y).boundaries:
        assert machine.f.has_margins
        assert (machine.y * machine.f(X[machine.indices])).min() == pytest.approx(1, abs=0.01)
    model = from_sklearn(LogisticRegression().fit(X, y), X, y)
    assert not any(machine.f.has_margins for machine in model.boundaries)
    assert len(model.support) == 0


def test_it_never_refits_and_a_later_fit_changes_nothing(monkeypatch):
    X, y = pinwheel(3)
    svc, Q = SVC().fit(X, y), places_in((-4, 4, -4, 4))
    before = svc.predict(Q)
    with monkeypatch.context() as patch:
        patch.setattr(SVC, "fit", None)
        patch.delattr("svmviz.svm.binary.train")
        model = from_sklearn(svc, X, y)
        svmviz.plot(model)
    assert svc.decision_function_shape == "ovr"
    svc.fit(-X, y)
    assert np.array_equal(model.predict(Q), before)


@pytest.mark.parametrize("at", ["means", "row", "rest", "series", "one"])
def test_a_slice_holds_the_other_features(at):
    X, y = load_wine(return_X_y=True, as_frame=True)
    fitted = make_pipeline(StandardScaler(), SVC()).fit(X, y)
    held = {"means": X.mean(), "one": X.mean().where(X.columns != "hue", 0.5)}.get(at, X.iloc[43])
    given = {"row": held.to_numpy(), "rest": held.to_numpy()[1:-1], "series": held[::-1], "one": {"hue": 0.5}}.get(at)
    model = from_sklearn(fitted, X, y, features=("proline", 0), at=given)
    Q = places_in(model.scene.view)
    rows = pd.DataFrame([held] * len(Q)).assign(proline=Q[:, 0], alcohol=Q[:, 1])
    assert np.array_equal(model.predict(Q), fitted.predict(rows))
    assert len(set(model.predict(Q))) > 1
    assert (model.scene.x_name, model.scene.y_name) == ("proline", "alcohol")
    assert model.support.tolist() == sorted(fitted[-1].support_)
    assert ("means" in model.note) == (at == "means")


def texts(ax):
    return " ".join(text.get_text() for text in ax.figure.findobj(lambda artist: hasattr(artist, "get_text")))


@pytest.mark.parametrize("make", [SVC, lambda: Classifier(strategy="hierarchical")])
def test_the_figure_says_that_it_is_a_slice(make):
    X, y = load_iris(return_X_y=True)
    assert "slice at feature 0 = 5.84" in texts(svmviz.plot(make().fit(X, y), X=X, y=y, features=(2, 3)))
    assert "slice" not in texts(svmviz.plot(make().fit(X[:, :2], y), X=X[:, :2], y=y))


def test_a_classifier_knows_its_points():
    X, y = load_iris(return_X_y=True, as_frame=True)
    assert "petal width (cm)" in texts(svmviz.plot(Classifier().fit(X, y), features=(0, 3)))


def test_tables_with_words_gaps_or_few_entries_are_drawn():
    X, y = pinwheel(3)
    table = pd.DataFrame({"kind": ["u", "v", "v", "v"] * 9, "a": X[:, 0], "b": X[:, 1]})
    table.loc[0, "a"] = np.nan
    steps = make_column_transformer((OneHotEncoder(), ["kind"]), remainder=SimpleImputer())
    fitted = make_pipeline(steps, SVC()).fit(table, y)
    with pytest.warns(SvmVizWarning, match="1 row"):
        model = from_sklearn(fitted, table[["b", "a", "kind"]], y, features=("a", "b"))
    assert "kind = v" in model.note
    assert np.array_equal(model.predict(X), fitted.predict(table.assign(kind="v", a=X[:, 0])))
    thin = SVC().fit(sparse.csr_array(X), y)
    assert from_sklearn(thin, sparse.csr_array(X), y).support.tolist() == sorted(thin.support_)


IRIS = load_iris(return_X_y=True)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda X, y: SVC(), "SVC is not fitted"),
        (lambda X, y: make_pipeline(StandardScaler(), SVC()), "not fitted"),
        (lambda X, y: Classifier(), "not fitted"),
        (lambda X, y: SVC, "not a scikit-learn estimator"),
        (lambda X, y: SVR().fit(X, y), "regressor"),
        (lambda X, y: make_pipeline(StandardScaler(), SVR()).fit(X, y), "regressor"),
        (lambda X, y: KMeans(2).fit(X), "not a classifier"),
        (lambda X, y: SVC(kernel="precomputed").fit(X @ X.T, y), "precomputed"),
        (lambda X, y: OneVsRestClassifier(SVC(kernel="precomputed")).fit(X @ X.T, y), "precomputed"),
        (lambda X, y: KNeighborsClassifier().fit(X, np.eye(3)[y]), "several labels"),
        (lambda X, y: SVC().fit(X, y, sample_weight=1.0 * (y != 1)), "all weights 0 in the class 1,"),
        (lambda X, y: OneVsRestClassifier(SVC()).fit(X, np.eye(3)[y]), "several labels"),
        (lambda X, y: GridSearchCV(SVC(), {"C": [1]}, refit=False, cv=2).fit(X, y), "refit=True"),
        (lambda X, y: SVC().fit(X[:, :2], y), "4 columns, and the estimator was fitted on 2"),
        (lambda X, y: SVC().fit(X, y + 1), "the class 0"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_cause(make, cause):
    with pytest.raises(SvmVizError, match=cause):
        from_sklearn(make(*IRIS), *IRIS)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"features": (0, 0)}, "two different"),
        ({"features": 2}, "two different"),
        ({"features": (0, 4)}, "from 0 to 3"),
        ({"features": (0, "petal")}, "no names"),
        ({"at": [1, 2, 3]}, "each of the 4"),
        ({"at": {2: np.nan}}, "finite"),
        ({"at": {0: 5, 1: 3}}, "at holds feature 0 fixed, but that is an axis"),
        ({"y": [0, 1]}, "150 rows but y has 2"),
        ({"X": None}, "as X and y"),
        ({"X": np.tile(IRIS[0], (40, 1)), "y": np.tile(IRIS[1], 40)}, "Up to 5,000 points"),
    ],
)
def test_bad_arguments_are_refused(given, cause):
    with pytest.raises(SvmVizError, match=cause):
        from_sklearn(SVC().fit(*IRIS), **{"X": IRIS[0], "y": IRIS[1]} | given)


def test_an_svc_whose_predict_was_changed_is_refused():
    class Contrary(SVC):
        def predict(self, X):
            return super().predict(-X)

    X, y = pinwheel(2)
    with pytest.raises(SvmVizError, match="does not predict the class"):
        from_sklearn(Contrary().fit(X, y), X, y)


def test_a_logarithm_is_drawn_where_it_exists():
    X, y = pinwheel(3)
    fitted = make_pipeline(FunctionTransformer(np.log), SVC()).fit(X := np.exp(X / 2), y)
    model = from_sklearn(fitted, X, y)
    Q = places_in(model.scene.view)
    assert (shading(model, Q) != fitted.predict(Q)).mean() < 0.003
    assert svmviz.plot(model).get_xlim() == (X[:, 0].min(), X[:, 0].max())
    with pytest.raises(SvmVizError, match="Keep the view"):
        svmviz.plot(model, view=(-1, 5, -1, 5))


def test_without_scikit_learn_the_message_gives_the_command():
    script = "import sys; sys.modules['sklearn'] = None; import svmviz; svmviz.from_sklearn(0, 0, 0)"
    assert (
        'pip install "scikit-learn'
        in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    )
