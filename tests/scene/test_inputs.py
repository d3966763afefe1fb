"""What scikit-learn's users pass."""

import math

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import svmviz
from svmviz import Scene, SvmVizError, SvmVizWarning
from svmviz.files import from_link, read, scene_json, to_link
from svmviz.scene import values
from svmviz.scene.idle import idle_settings
from svmviz.scene.scene import problem_of
from tests.samples import PINWHEEL, pinwheel

X, y = map(np.array, PINWHEEL)
FRAME = pd.DataFrame(X, columns=["age", "salary"])

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("labels", [y[:, None], y[:, None].tolist(), pd.DataFrame({"kind": y}), pd.Series(y)], ids=type)
def test_labels_may_be_a_column(labels):
    assert Scene(X, labels) == Scene(X, y)
    assert svmviz.fit(X, y, C=10).score(X, labels) == 1


def test_a_data_frame_names_the_axes():
    assert (Scene(FRAME, y).x_name, Scene(FRAME, y, y_name="Pay").y_name) == ("age", "Pay")
    assert Scene(pd.DataFrame(X), y).x_name == ""
    assert Scene(FRAME.rename(columns={"age": "age\n(years)"}), y).x_name == "age (years)"


@pytest.mark.parametrize("frame", [FRAME, pd.DataFrame(X)], ids=["names", "numbers"])
def test_a_data_frames_columns_are_taken_by_name(frame):
    model = svmviz.fit(Scene(frame, y, x_name="Age").replace(C=10))
    turned = frame[frame.columns[::-1]].assign(other=7)
    assert model.predict(turned).tolist() == y.tolist() != model.predict(X[:, ::-1]).tolist()
    assert model.explain(turned.iloc[1]).point == (3, -3)
    assert model.score(turned, y) == 1
    for scene in (Scene(frame, y, test=(turned, y)), model.scene.replace(test=(turned, y))):
        assert np.array_equal(scene.test_points, X)


def test_a_saved_scene_knows_its_columns_by_its_axes():
    model = svmviz.fit(read(scene_json(Scene(FRAME, y, C=10))).scene)
    assert model.predict(FRAME[["salary", "age"]]).tolist() == y.tolist()


def test_other_column_names_are_never_taken_silently():
    model = svmviz.fit(FRAME, y, C=10)
    with pytest.raises(SvmVizError, match="columns are 'salary', 'years', but the points have 'age', 'salary'"):
        model.predict(pd.DataFrame(X, columns=["salary", "years"]))
    with pytest.warns(SvmVizWarning, match="in the order given"):
        assert model.predict(pd.DataFrame(X, columns=["a", "b"])).tolist() == y.tolist()


@pytest.mark.parametrize("wrap", [lambda labels: labels, pd.Series, lambda labels: pd.DataFrame({"size": labels})])
def test_an_ordered_categorical_keeps_its_order(wrap):
    words, order = np.array(["low", "mid", "high"])[y - 1], ["none", "low", "mid", "high"]
    assert Scene(X, wrap(pd.Categorical(words, order, ordered=True))).classes == ("low", "mid", "high")
    assert Scene(X, wrap(pd.Categorical(words, order))).classes == ("high", "low", "mid")


def test_booleans_stay_booleans():
    scene = Scene(X, y == 1, C=10, class_weight={True: 2})
    model = svmviz.fit(scene)
    assert str(model.classes) == str(from_link(to_link(scene)).classes) == "(False, True)"
    assert read(scene_json(scene)).scene == scene
    assert model.predict(X).dtype == bool
    assert model.score(X, y == 1) == model.score(X, (y == 1) * 1) == 1
    assert model.explain((6, 0)).verdict.endswith("the answer is True.")
    assert problem_of(Scene(X, y == 1)) != problem_of(Scene(X, (y == 1) * 1))


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        (X, np.eye(3)[y - 1], r"shape \(6, 3\).*np.argmax\(y, axis=1\)"),
        (X, pd.get_dummies(y), r"shape \(6, 3\).*one-hot"),
        (X, scipy.sparse.csr_matrix(np.eye(3)[y - 1]), r"shape \(6, 3\).*one-hot"),
        (scipy.sparse.csr_array(X), y, r"sparse matrix of shape \(6, 2\).*toarray"),
        (np.c_[X, X], y, r"shape \(6, 4\).*X\[:, :2\].*Classifier"),
        (FRAME.assign(weight=1), y, r"shape \(6, 3\).*Choose two columns"),
        (X[:, 0], y, r"shape \(6,\).*2 numbers each"),
        (X[:, :1], y, r"shape \(6, 1\)"),
    ],
)
def test_a_refusal_gives_the_shape_and_the_remedy(points, labels, cause):
    with pytest.raises(SvmVizError, match=cause):
        svmviz.fit(points, labels)


def test_numbers_are_read_as_people_type_them():
    meant = {"1,5": 1.5, "0,125": 0.125, "1e-3": 0.001, " −2 ": -2, "3/4": 0.75, "10,000": 1e4, "1,234.5": 1234.5}
    meant |= {"1.234,5": 1234.5, "１２．５": 12.5, "10 000": 1e4, "½": 0.5, "inf": math.inf, "∞": math.inf}
    assert {text: values.typed(text) for text in meant} == meant


@pytest.mark.parametrize("text", ["", "abc", "nan", "1/0", "1/2/3", "1,2,3", "1 1/2", "1½", "10²", "4 5"])
def test_what_is_no_number_is_not_taken_for_another(text):
    with pytest.raises(SvmVizError, match="not a number"):
        values.typed(text)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: svmviz.fit(X, y, positive_weight=3),
        lambda: svmviz.fit(pinwheel(), positive_weight=3),
        lambda: Scene(X, y, positive_weight="balanced"),
        lambda: pinwheel().replace(positive_weight=3),
        lambda: svmviz.example("moons", positive_weight=3),
        lambda: Scene(X, y, strategy="ovr", panels=[{}, {"strategy": "ovo", "positive_weight": 3}]),
    ],
)
def test_a_setting_that_is_given_but_has_no_effect_warns_its_author_once(ask):
    with pytest.warns(
        SvmVizWarning, match="positive_weight has no effect with strategy = ovo. It applies to: ovr"
    ) as seen:
        ask()
    assert [warning.filename for warning in seen] == [__file__]


def test_nothing_else_warns():
    svmviz.fit(X, y, gamma="scale", degree=3, positive_weight=1)
    Scene(X, y, gamma=2, panels=[{"kernel": "rbf"}])
    scene = Scene(X, y, strategy="ovr", positive_weight=3).replace(strategy="ovo")
    assert svmviz.fit(read(scene_json(scene)).scene, C=2).scene.settings.positive_weight == 3
    assert idle_settings(scene.replace(panels=[{"C": 2}]), ["C", "panels"]) == []
    assert len(idle_settings(scene, ["positive_weight"])) == 1


@pytest.mark.parametrize("cell", ["tall", pd.NA, None, pd.Timestamp(2020, 1, 1)], ids=str)
def test_a_cell_that_is_no_number_is_named_by_its_row(cell):
    frame = FRAME.astype(object)
    frame.iloc[2, 1] = cell
    with pytest.raises(SvmVizError, match="Row 3 of points holds"):
        Scene(frame, y)


def test_a_place_to_explain_may_be_a_table_of_one_row():
    model = svmviz.fit(FRAME, y)
    for place in (FRAME.iloc[[2], ::-1], FRAME.iloc[2, ::-1], X[2:3], X[2]):
        assert model.explain(place).point == tuple(X[2])
    with pytest.raises(SvmVizError, match="two finite numbers"):
        model.explain(X[:2])


def test_a_mask_serves_as_weights():
    assert Scene(X, y, sample_weight=y < 3).weights.tolist() == [1, 1, 1, 1, 0, 0]


def test_a_warning_points_at_the_users_line():
    model = svmviz.fit(FRAME, y)
    with pytest.warns(SvmVizWarning, match="order given") as columns:
        model.predict(FRAME.set_axis(["a", "b"], axis=1))
    with pytest.warns(SvmVizWarning, match="None of these labels") as labels:
        assert model.score(X, list("aabbcc")) == 0
    assert columns[0].filename == labels[0].filename == __file__


def test_axes_that_were_named_after_columns_follow_new_ones():
    swapped = Scene(FRAME, y, y_name="Pay").replace(points=FRAME.set_axis(["years", "euros"], axis=1))
    assert (swapped.x_name, swapped.y_name) == ("years", "Pay")


def test_equal_scale_leaves_no_sliver_of_a_view():
    wide = X * [1, 1000]
    assert Scene(wide, y).replace(aspect=1) == Scene(wide, y, aspect=1)
    assert pinwheel().replace(aspect=2).view == pinwheel().view


def test_a_misspelt_keyword_is_answered_with_the_right_one():
    for make in (lambda **given: Scene(X, y, **given), pinwheel().replace):
        with pytest.raises(SvmVizError, match="Did you mean colours"):
            make(colors=["red"])
