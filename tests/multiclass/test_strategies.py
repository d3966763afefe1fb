from itertools import permutations

import numpy as np
import pytest
import shapely

import svmviz
from svmviz.multiclass.ddag import Ddag
from svmviz.multiclass.one_vs_one import OneVsOne
from svmviz.multiclass.rule import STRATEGIES, Doubt, Names, Task
from svmviz.picture.layers.points import lost_points
from svmviz.scene import Settings
from tests.samples import PINWHEEL, blobs, pinwheel, places


def rule(kind, K, **settings):
    return kind(Task(np.zeros((K, 2)), np.arange(K), tuple(range(K)), Settings(**settings)))


def names(model):
    return [machine.name for machine in model.machines]


def test_the_margin_rule_looks_only_at_duels_between_tied_classes():
    # d01 d02 d03 d12 d13 d23: classes 0 and 1 have two votes each, and the huge d23 is none of their business.
    F = np.array([[-0.1, 5, 5, 1, -1, 99.0]])
    assert rule(OneVsOne, 4).votes(F).tolist() == [[2, 2, 1, 1]]
    winners = {ties: rule(OneVsOne, 4, ties=ties).decide(F).winner[0] for ties in ("margin", "sum", "first")}
    assert winners == {"margin": 1, "sum": 0, "first": 0}


def test_equal_margins_go_to_the_earlier_class():
    assert rule(OneVsOne, 3).decide(np.array([[-2.0, 1.0, -2.0]])).winner.tolist() == [1]


@pytest.mark.parametrize(
    "settings",
    [{"strategy": name} for name in ("ovo", "ovr", "ddag", "hierarchical", "ww-qp")]
    + [{"strategy": "hierarchical", "tree": ["b", "a"]}, {"strategy": "ddag", "order": ["b", "a"]}],
    ids=str,
)
def test_on_a_boundary_the_earlier_class_wins(settings):
    model = svmviz.fit([[2, 0], [0, 0]], ["b", "a"], C=10, **settings)
    assert model.predict([[0.9, 0], [1, 0], [1.1, 0]]).tolist() == ["a", "a", "b"]


def test_the_ddag_is_ambiguous_exactly_where_some_order_changes_the_answer():
    F = np.random.default_rng(0).normal(size=(3000, 10))  # nearly every one of the 1,024 tournaments
    answers = np.array([rule(Ddag, 5, order=order).decide(F).winner for order in permutations(range(5))])
    depends = (answers != answers[0]).any(axis=0)
    assert (depends == (rule(Ddag, 5).decide(F).doubt == Doubt.ORDER)).all()
    assert 0 < depends.sum() < len(F)
    assert (depends & (rule(OneVsOne, 5).decide(F).doubt == Doubt.NONE)).any()  # more than the tie region


def test_the_ddags_drawn_region_matches_all_orders_of_five_classes():
    (X, y), Q = blobs(5, 60, seed=3, spread=3), places()
    answers = np.array([svmviz.fit(X, y, strategy="ddag", order=o).predict(Q) for o in permutations(range(1, 6))])
    depends = (answers != answers[0]).any(axis=0)
    tiles = svmviz.regions(svmviz.fit(X, y, strategy="ddag"), (-8, 8, -8, 8))
    drawn = np.any([shapely.contains_xy(tile.polygon, *Q.T) for tile in tiles if tile.ambiguous], axis=0)
    assert depends.sum() > 20
    assert (drawn == depends).all()


@pytest.mark.parametrize("K", [3, 4])
def test_with_fewer_than_five_classes_the_ddags_region_is_the_tie_region(K):
    F = np.random.default_rng(0).normal(size=(500, K * (K - 1) // 2))
    assert ((rule(Ddag, K).decide(F).doubt > 0) == (rule(OneVsOne, K).decide(F).doubt > 0)).all()


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("balanced", ["d12-345", "d1-2", "d3-45", "d4-5"]),
        ("chain", ["d1-2345", "d2-345", "d3-45", "d4-5"]),
        ("nearest", ["d135-24", "d13-5", "d1-3", "d2-4"]),
        ([[5, 1], [[2, 4], 3]], ["d15-234", "d5-1", "d24-3", "d2-4"]),
    ],
)
def test_trees(tree, expected):
    X = [[0, 0], [20, 0], [1, 0], [22, 0], [5, 0]]
    assert names(svmviz.fit(X, [1, 2, 3, 4, 5], strategy="hierarchical", tree=tree)) == expected


def test_a_fork_is_trained_on_its_own_classes_and_loses_points_for_good():
    X, y = blobs(4, 80, spread=2.5)
    model = svmviz.fit(X, y, strategy="hierarchical")
    assert model.machines[2].indices.tolist() == np.flatnonzero(y >= 3).tolist()
    lost = lost_points(model)
    assert ((lost >= 0) == (model.predict(X) != y)).all()
    assert ((lost == 0) == ((model.decision_function(X)[:, 0] > 0) != (y <= 2))).all()
    assert len(set(lost)) > 2


@pytest.mark.parametrize("strategy", ["hierarchical", "ddag"])
def test_a_class_without_points_drops_out_of_the_tree_and_the_order(strategy):
    scene = pinwheel(classes=[1, 9, 2, 3], tree=[[9, 1], [2, 3]], order=[9, 3, 2, 1], strategy=strategy)
    model = svmviz.fit(scene)
    assert model.classes == (1, 2, 3)
    assert names(model) == {"hierarchical": ["d1-34", "d3-4"], "ddag": ["d13", "d14", "d34"]}[strategy]
    assert model.accuracy == 1


@pytest.mark.parametrize(
    ("strategy", "count", "last"), [("ovo", 190, "d19,20"), ("ovr", 20, "d20-rest"), ("hierarchical", 19, "d19-20")]
)
def test_twenty_classes_have_distinct_machine_names(strategy, count, last):
    found = names(svmviz.fit(*blobs(20, 60), strategy=strategy))
    assert (len(set(found)), found[-1]) == (count, last)


def test_with_two_classes_the_joint_qp_has_the_binary_boundary():
    (X, y), Q = blobs(2, 40, spread=3), places(50)
    joint, binary = (svmviz.fit(X, y, strategy=name, kernel="rbf") for name in ("ww-qp", "ovo"))
    scores = joint.decision_function(Q)
    assert scores[:, 0] - scores[:, 1] == pytest.approx(2 * binary.decision_function(Q)[:, 0], abs=1e-5)
    assert joint.objective == pytest.approx(2 * binary.objective, rel=1e-6)
    assert joint.boundaries[0].f(Q) == pytest.approx(binary.machines[0].f(Q), abs=1e-5)


@pytest.mark.parametrize(
    ("strategy", "f", "strength"),
    [
        ("ovo", [2, 0.5, -9], 0.5),
        ("ovo", [-3, 1, -2], 0),
        ("ddag", [-2, 0.5, 3], 2),
        ("ovr", [-1, -0.25, -2], 0.75),
        ("ww-qp", [3, 1, 2.5], 0.5),
        ("hierarchical", [2, 0.1], 2),
        ("hierarchical", [-2, 0.1], 0.1),
    ],
)
def test_strength(strategy, f, strength):
    assert rule(STRATEGIES[strategy], 3).strength(np.array([f], float)) == pytest.approx([strength])


@pytest.mark.parametrize("scale", [1, 1e-9])
@pytest.mark.parametrize(
    "settings",
    [{"strategy": "ovr"}, {"strategy": "ovo"}, {"strategy": "ovo", "ties": "sum"}, {"strategy": "codes"}],
    ids=str,
)
def test_the_tie_scores_say_what_the_rule_decides_also_when_all_are_nearly_equal(settings, scale):
    """The shading is cut where two of them are level, so a place with the same order of scores has the same class."""
    own = rule(STRATEGIES[settings["strategy"]], 4, **settings)
    F = 3 * scale * np.random.default_rng(0).normal(size=(600, len(own.splits)))
    winner, doubt = own.decide(F)
    classes_of = {}
    for f, k in zip(F[doubt > 0], winner[doubt > 0], strict=True):
        weights, offsets = own.tie_scores(f)
        classes_of.setdefault((weights.tobytes(), offsets.tobytes(), np.argmax(weights @ f + offsets)), set()).add(k)
    assert len(classes_of) > 10
    assert all(len(classes) == 1 for classes in classes_of.values())


def test_scores_that_differ_only_in_the_ninth_digit_still_decide():
    model = svmviz.fit([[2015, 0], [2013, -3], [2014, 1]], [1, 3, 4], strategy="ovr", kernel="rbf", C=0.01)
    Q = np.random.default_rng(0).uniform((2012.4, -3.6), (2015.6, 1.6), (2000, 2))
    scores = model.decision_function(Q)
    assert np.ptp(scores) < 1e-6
    assert (model.decide(Q).winner == scores.argmax(axis=1)).mean() > 0.999


@pytest.mark.parametrize(
    ("classes", "strategy", "captions"),
    [
        ((0, 1, 2), "ovo", ["d[0|1]", "d[0|2]", "d[1|2]"]),
        (("0", "1", "2"), "hierarchical", ["d[0|1,2]", "d[1|2]"]),
        ((0, 1, 2), "ww-qp", ["f[0]", "f[1]", "f[2]"]),
        ((1, 3, 4), "ovr", ["d[1|3,4]", "d[3|1,4]", "d[4|1,3]"]),
        ((1, 2, 3), "ovo", ["d12", "d13", "d23"]),
        (("cat", "dog", "rabbit"), "ovo", ["d12", "d13", "d23"]),
    ],
)
def test_a_caption_cannot_be_taken_for_other_classes_and_the_name_stays(classes, strategy, captions):
    model = svmviz.fit(PINWHEEL[0], np.repeat(classes, 2), strategy=strategy)
    told = model.explain((-1, -1.5))
    assert [machine.caption for machine in model.machines] == captions
    assert names(model) == list(told.values) == names(svmviz.fit(pinwheel(strategy=strategy)))
    assert str(told).startswith(captions[0])
    assert captions == names(model) or not any(name in told.verdict for name in names(model))


def test_the_rule_in_words_follows_the_settings():
    spoken = Names(["A", "B", "C"], [])
    assert "classes C, A, B." in rule(Ddag, 3, order=(2, 0, 1)).in_words(spoken)
    assert rule(OneVsOne, 3, ties="first").in_words(spoken).endswith("the lowest number wins.")
    words = rule(STRATEGIES["codes"], 3, code="ovr").in_words(spoken)
    assert "(A:~+~−~−; B:~−~+~−; C:~−~−~+)" in words.replace("\N{NO-BREAK SPACE}", "~")  # a row stays on one line
