from itertools import combinations

import numpy as np
import pytest

import svmviz
from svmviz import Scene, SvmVizError
from svmviz.multiclass.class_edits import add_class, remove_class
from svmviz.multiclass.output_codes import OutputCodes, apart, cycle_cell
from svmviz.multiclass.rule import Task
from svmviz.scene import Settings
from tests.samples import blobs, pinwheel, places

OWN = [[1, 1, 0], [-1, 0, 1], [1, -1, -1]]


def rule(K, code="auto"):
    return OutputCodes(Task(np.zeros((K, 2)), np.arange(K), tuple(range(K)), Settings(code=code)))


@pytest.mark.parametrize(
    ("K", "code", "columns"),
    [
        (2, "auto", 1),
        (4, "auto", 7),
        (7, "auto", 63),
        (8, "auto", 30),
        (20, "auto", 44),
        (5, "random", 15),
        (6, "random", 26),
    ],
)
def test_a_named_code_has_so_many_distinct_two_way_splits(K, code, columns):
    matrix = rule(K, code).matrix
    assert matrix.shape == (K, columns)
    assert set(matrix.flat) == {-1, 1}
    assert len({tuple(column * column[0]) for column in matrix.T}) == columns
    assert code != "auto" or OutputCodes.trained(K) == columns


def test_the_random_code_never_changes():
    """A saved scene holds only its name."""
    assert (apart(rule(8).matrix), rule(8).matrix[7, :8].tolist()) == (12, [1, -1, 1, -1, 1, -1, -1, -1])


@pytest.mark.parametrize(
    ("K", "code", "survives"), [(3, "auto", 0), (4, "auto", 1), (5, "auto", 3), (5, "ovr", 0), (5, "ovo", 0)]
)
def test_a_code_survives_so_many_wrong_machines_and_no_more(K, code, survives):
    codes = rule(K, code)
    assert codes.survives == survives

    def always_right(count):
        for k, row in enumerate(codes.matrix):
            wrong = np.array([np.isin(range(len(row)), each) for each in combinations(range(len(row)), count)])
            # A machine that the class sits out of may say anything.
            for others in (1, -1):
                winner, doubt = codes.decide(np.where(wrong, -1.0, 1.0) * np.where(row, row, others))
                if (winner != k).any() or doubt.any():
                    return False
        return True

    assert always_right(survives)
    assert not always_right(survives + 1)


def test_a_word_is_decoded_by_distance_then_by_hinge_loss_then_by_order():
    codes = rule(3, OWN)
    F = np.array([[2, 1, -3], [0.5, 0.2, 3], [-0.5, 2, -0.1], [-1, 2, -1]])
    assert codes.distances(F).tolist() == [[0.5, 2.5, 1], [0.5, 1.5, 2], [1.5, 1.5, 2], [1.5, 1.5, 2]]
    assert codes.losses(F[2:]) == pytest.approx(np.array([[2.5, 2.6, 5.4], [3, 3, 5]]))
    assert [each.tolist() for each in codes.decide(np.r_[F, [[-0.9, 2, -0.1]]])] == [[0, 0, 0, 0, 1], [0, 0, 1, 1, 1]]
    assert codes.strength(F) == pytest.approx([1, 0.2, 0.1, 0])


def test_the_one_vs_one_matrix_has_one_vs_ones_machines_and_no_mans_land():
    X, y = blobs(5, 50, seed=3, spread=3)
    codes, votes = svmviz.fit(X, y, strategy="codes", code="ovo"), svmviz.fit(X, y)
    Q, tied = places(), votes.ambiguous(places())
    assert [machine.name for machine in codes.machines] == [machine.name for machine in votes.machines]
    assert tied.sum() > 10
    assert (codes.ambiguous(Q) == tied).all()
    assert (codes.predict(Q) == votes.predict(Q))[~tied].all()


def test_a_column_is_trained_without_the_classes_that_sit_out():
    model = svmviz.fit(pinwheel(strategy="codes", code=[[*row, row[0]] for row in OWN]))
    assert [machine.name for machine in model.machines] == ["d13-2", "d1-3", "d2-3", "d13-2(2)"]
    assert (model.machines[1].indices.tolist(), model.machines[1].y.tolist()) == ([0, 1, 4, 5], [1, 1, -1, -1])
    told = model.explain((6, 0))
    assert told.distances[1] == 0.5
    assert told.verdict == "The row nearest to the machines' signs is that of class 1, at distance 0.5."


@pytest.mark.parametrize("code", ["auto", "ovo", "ovr"])
def test_only_columns_that_cannot_change_the_answer_are_left_out(code):
    codes, random = rule(5, code), np.random.default_rng(0)
    known = random.choice([-1, 0, 1], (400, len(codes.splits)), p=[0.42, 0.16, 0.42])
    matters = codes.matters(known.T > 0, known.T < 0).T
    F = np.where(known, known, random.choice([-1.0, 1.0], known.shape))
    idle = ~matters & (known == 0)
    assert idle.any() or code == "ovr"
    nearest = [(d := codes.distances(each)) == d.min(axis=1, keepdims=True) for each in (F, np.where(idle, -F, F))]
    assert np.array_equal(*nearest)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ([[1, -1], [-1, 1], [1, -1]], "equal rows for the classes 1 and 3"),
        ([[1, 1, 1], [-1, 1, 0], [1, -1, 1]], "Column 3 of the code is one-sided"),
        ([[1], [-1], [0]], "class 3 is all zeros"),
        ([[1, 1], [-1, 1]], "one row for each of the 3 classes"),
        ([[1, 1], [-1, 1], [1]], "same length"),
        ([[1, 1], [-1, 1], [2, -1]], "code holds 2"),
        ("hamming", "Choose from: auto, exhaustive"),
        (3, "must be a list"),
    ],
)
def test_a_faulty_matrix_is_refused_by_name(code, cause):
    with pytest.raises(SvmVizError, match=cause):
        pinwheel(strategy="codes", code=code)


def test_the_exhaustive_code_stops_at_seven_classes():
    with pytest.raises(SvmVizError, match="up to 7 classes, and there are 8"):
        svmviz.fit(*blobs(8, 16), strategy="codes", code="exhaustive")


def test_a_click_cycles_a_cell_and_skips_what_is_no_code():
    scene, seen = Scene(*blobs(4, 8), strategy="codes"), []
    for _click in range(3):
        scene = cycle_cell(scene, 0, 6)
        seen.append(scene.settings.code[0][6])
    assert seen == [-1, 0, 1]
    assert np.array_equal(scene.settings.code, rule(4).matrix)
    close = pinwheel(strategy="codes", code=[[1, 1, 1], [-1, 1, 1], [1, -1, -1]])
    assert cycle_cell(close.replace(code=[[1, 1, 1], [1, -1, 1], [-1, 1, -1]]), 0, 1).settings.code[0] == (1, 0, 1)
    with pytest.raises(SvmVizError, match="Column 1 of the code is one-sided"):
        cycle_cell(close, 1, 0)


def test_a_class_without_points_keeps_its_row_out_of_the_way():
    scene = pinwheel(strategy="codes", classes=[1, 9, 2, 3])
    before, after = svmviz.fit(scene).rule.matrix, svmviz.fit(cycle_cell(scene, 2, 1)).rule.matrix
    assert np.argwhere(before != after).tolist() == [[2, 1]]


def test_the_matrix_follows_its_classes():
    scene = pinwheel(strategy="codes", code=OWN)
    assert remove_class(scene, 2).settings.code == ((1,), (-1,))
    assert add_class(scene).settings.code == ((1, 1, 0, -1), (-1, 0, 1, -1), (1, -1, -1, -1), (0, 0, 0, 1))
    assert svmviz.fit(add_class(scene)).rule.matrix.tolist() == OWN
    assert remove_class(remove_class(scene, 2), 1).settings.code == "auto"


def test_a_code_with_too_many_columns_is_told_to_remove_some():
    with pytest.raises(SvmVizError, match=r"201 columns, and the limit is 200\. Remove columns"):
        svmviz.example("iris", code=np.ones((3, 201)))
