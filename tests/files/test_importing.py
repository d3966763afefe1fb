"""Projections, test points and weights."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import StandardScaler

from svmviz import Scene, SvmVizError
from svmviz.cli import main
from svmviz.files import load, points_csv, read, save

X, Y = load_wine(return_X_y=True)


def csv(X, y):
    return pd.DataFrame(X).add_prefix("f").assign(label=y).to_csv(index=False)


def same_up_to_sign(ours, theirs):
    np.testing.assert_allclose(ours * np.sign((ours * theirs).sum(axis=0)), theirs, atol=1e-5)


@pytest.mark.parametrize(("project", "oracle"), [("pca", PCA(2)), ("lda", LinearDiscriminantAnalysis())])
def test_a_projection_is_fitted_on_the_training_rows_alone(project, oracle):
    train = np.arange(len(Y)) % 3 > 0
    scene = read(csv(X[train], Y[train]), project=project, test=(csv(3 * X[~train], Y[~train]), "")).scene
    scaler = StandardScaler().fit(X[train])
    oracle.fit(scaler.transform(X[train]), Y[train])
    expected = oracle.transform(scaler.transform(np.vstack([X[train], 3 * X[~train]])))
    ours = np.vstack([scene.points, scene.test_points])
    same_up_to_sign(ours, expected * np.linalg.norm(ours) / np.linalg.norm(expected))
    assert scene.x_name.startswith(f"{project.upper()} 1 ({100 * oracle.explained_variance_ratio_[0]:.1f} %")


def test_pca_says_what_it_keeps():
    imported = read(csv(X, Y), project="pca")
    account = "PCA of the z-scores of 13 columns keeps 55.4 % of their variance. The machines see only this plane."
    assert imported.scene.credit == imported.notes[-1] == account


@pytest.mark.parametrize("project", ["pca", "lda", "best"])
def test_held_out_rows_have_no_say_in_the_plane(project):
    numbered = read(csv(np.c_[np.arange(len(Y)), X[:, 0]], Y), hold_out=0.3).scene
    moved = X.copy()
    moved[numbered.test_points[:, 0].astype(int), 4] += 1000 * numbered.test_codes
    first, second = (read(csv(each, Y), project=project, hold_out=0.3).scene for each in (X, moved))
    assert (first.points.tolist(), first.x_name) == (second.points.tolist(), second.x_name)
    assert np.bincount(first.test_codes).tolist() == [18, 21, 14]


def test_lda_of_two_classes_has_one_discriminant():
    scene = read(csv(X[Y < 2], Y[Y < 2]), project="lda").scene
    assert (scene.x_name, scene.y_name) == ("LDA 1 (100.0 % of the separation)", "PCA 1 of what LDA 1 leaves")
    assert scene.points[:, 1].std() > 1


def test_the_best_pair():
    assert read(csv(*load_iris(return_X_y=True)), project="best").chosen == ("f2", "f3", "label")
    noise = np.random.default_rng(0).normal(size=(200, 6))
    rings = np.hypot(noise[:, 1], noise[:, 4]) > 1.2
    noise[0, 0] = noise[1, 4] = np.nan
    imported = read(csv(noise, rings), project="best")
    assert (imported.scene.x_name, imported.scene.y_name) == ("f1", "f4")
    assert imported.notes[-1] == "Left out line 3, which has a missing cell."


def test_a_projection_leaves_out_ids_constants_and_weights():
    frame = pd.read_csv(io.StringIO(csv(X, Y))).assign(**{"Wine ID": np.arange(178) * 7, "k": 3, "w": 1 + Y})
    scene = read(frame.to_csv(), project="pca", weight="w").scene
    assert scene.points.tolist() == read(csv(X, Y), project="pca").scene.points.tolist()


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("a,b,class\n1,2,p\n3,4,q", {"project": "pca", "x": "a"}, "chooses the axes itself"),
        ("a,b,class\n1,2,p\n1,4,q", {"project": "pca"}, "two columns whose numbers vary"),
        ("a,b,class\n1,2,p\n3,4,p", {"project": "lda"}, "two classes with different means"),
        ("a,b,class\n1,2,p\n3,4,q", {"hold_out": 0.5}, "too few points"),
        ("a,b,class\n1,2,p", {"hold_out": 0.5, "test": ("1,2,p", "")}, "not both"),
        ("a,b,class\n1,2,p", {"test": ("a,c,class\n1,2,p", "")}, "In the test file: There is no column 'b'"),
        ("a,b,class\n1,2,p", {"test": ("1,2,3,p", "")}, "In the test file: There are 4 columns"),
        ("a,b,class\n1,2,p", {"test": ("1,2,p\n1,z,p", "")}, "In the test file: Line 2"),
        ("a,b,w,class\n1,2,1,p\n3,4,-1,q", {"weight": "w"}, "Line 3: 'w' holds '-1', which is no weight"),
    ],
)
def test_refusals(text, options, cause):
    with pytest.raises(SvmVizError, match=cause):
        read(text, **options)


@pytest.mark.parametrize(
    ("first", "second", "points", "labels"),
    [
        ("a,b,kind\n1,2,cat\n3,4,dog", "Kind,b,a\nDOG,6,5", [[5, 6]], ("dog",)),
        ("a,b,kind\n1,2,cat\n3,4,dog", "5,6,dog\n7,8,emu", [[5, 6], [7, 8]], ("dog", "emu")),
        ("+1 1:1 2:0 3:5\n-1 1:2 3:4\n-1 1:3 3:7", "-1 1:9", [[9, 0]], ("-1",)),
    ],
)
def test_a_test_file_follows_the_first(first, second, points, labels):
    scene = read(first, test=(second, "")).scene
    assert (scene.test_points.tolist(), scene.test_labels) == (points, labels)
    assert scene.classes[:2] == read(first).scene.classes


def test_a_scene_takes_test_points_by_its_axes_and_classes():
    scene = Scene([(0, 0), (1, 1)], [1, 2], x_name="a", y_name="b")
    tested = read(scene, test=("b,a,class\n5,6,2.0", "")).scene
    assert (tested.test_points.tolist(), tested.test_labels, tested.classes) == ([[6, 5]], (2,), (1, 2))


def test_options_for_tables_go_to_a_scenes_test_file():
    tested = read(Scene([(0, 0)], ["p"]), test=("1,500;2;p\nz;1;p", ""), decimal=",", skip_bad_rows=True).scene
    assert tested.test_points.tolist() == [[1.5, 2]]


def test_the_seed_picks_the_points_that_are_held_out():
    first, again, other = (read(csv(X, Y), hold_out=0.3, seed=seed).scene for seed in (0, 0, 1))
    assert first == again != other


def test_weights_are_taken_only_on_request():
    text = "x,y,class,weight\n1,2,p,0\n3,4,q,2.5\n5,6,q,\n"
    assert read(text).scene.sample_weight is None
    assert read(text, weight="weight").scene.weights.tolist() == [0, 2.5]


def test_saved_points_come_back_with_weights_and_test_points():
    scene = Scene([(1, 2), (3, 4.5)], ["a", "b"], sample_weight=[0, 1.125], test=([(5, 6), (7, 8)], ["b", "c"]))
    scene = scene.replace(x_name="sample_weight", y_name="weight")
    assert read(points_csv(scene)).scene == scene


def test_the_command_line_reads_as_load_does(tmp_path, monkeypatch, capsys):
    from svmviz.ui import server

    served = []
    monkeypatch.setattr(server, "serve", lambda scene, *rest, **more: served.append(scene))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wine.csv").write_bytes(csv(X, np.array(list("貓狗兔"))[Y]).encode("big5"))
    flags = "wine.csv --encoding big5 --project lda --weight f1 --hold-out 0.25 --seed 4"
    assert main(["serve", *flags.split()]) == 0
    assert served.pop() == load("wine.csv", encoding="big5", project="lda", weight="f1", hold_out=0.25, seed=4)
    assert "The machines see only this plane." in capsys.readouterr().err

    assert main(["serve", "iris", "--hold-out", "0.2", "--seed", "1"]) == 0
    assert (len(served[0].points), len(served[0].test_points)) == (120, 30)
    save(served[0].replace(test=None), "more.csv")
    assert main(["serve", "iris", "--test", "more.csv"]) == 0
    assert served[1].test_points.tolist() == served[0].points.tolist()
    assert main(["serve", "iris", "--hold-out", "30"]) == 1
    assert "--hold-out: The share to hold out must be between 0 and 1" in capsys.readouterr().err
