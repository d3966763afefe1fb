"""A challenge is passed by the means that it allows, and by no short cut."""

import numpy as np
import pytest

from svmviz import fit
from svmviz.course.lessons.claims import Claim, Written
from svmviz.course.lessons.judging import judge
from svmviz.course.lessons.scenes import changed
from svmviz.multiclass.class_edits import remove_class
from svmviz.scene.edits import with_kernel
from tests.course.lessons_at_hand import COURSE


def verdict(name, change, **rules):
    lesson = COURSE[name]
    start = lesson.scene_of(lesson.challenge)
    attempt = change(start) if callable(change) else changed(start, change)
    return judge(lesson.challenge.model_copy(update=rules), start, attempt)


def only(scene, kept):
    return scene.replace(points=scene.points[kept], labels=np.array(scene.labels)[kept])


@pytest.mark.parametrize(
    ("name", "change", "objection"),
    [
        ("imbalance", {"C": 100}, "C may not change"),
        ("imbalance", {"positive_weight": 16, "gamma": 1}, "gamma may not change"),
        ("imbalance", lambda scene: only(scene, scene.codes > 0), "may not be erased"),
        ("imbalance", {"positive_weight": 16, "add": [[0, 4, 1]]}, "may not be added"),
        ("imbalance", {"positive_weight": 16, "move": [[1.2, 4.29, 1, 4]]}, "may not be moved"),
        ("imbalance", lambda scene: scene.replace(labels=[max(k, 2) for k in scene.labels]), "may not change class"),
        ("imbalance", lambda s: s.replace(positive_weight=16, sample_weight=1 + (s.codes == 0)), "Weights may not"),
        ("no-mans-land", lambda scene: remove_class(scene, 3), "may not be erased"),
        ("no-mans-land", {"strategy": "hierarchical"}, "strategy may not change"),
        ("no-mans-land", lambda scene: scene.replace(points=scene.points + 40), "too far"),
        ("support-vectors", {"erase": [[-1, 1.5], [1.5, -0.5]]}, "changed 2 points, and the limit is 1"),
    ],
)
def test_a_short_cut_that_meets_the_goal_does_not_count(name, change, objection):
    judged = verdict(name, change)
    assert judged.scores[0].met and not judged.passed
    assert objection in judged.objection


def test_emptying_a_class_does_not_count_even_where_erasing_is_allowed():
    judged = verdict("no-mans-land", lambda scene: only(scene, scene.codes > 0), controls=["erase"])
    assert all(score.met for score in judged.scores) and "must keep a point" in judged.objection


@pytest.mark.parametrize("view", [[50, 60, 50, 60], [-1000, 1000, -1000, 1000]])
def test_panning_or_zooming_away_changes_nothing(view):
    assert verdict("no-mans-land", {"view": view}).scores == verdict("no-mans-land", {}).scores


def test_the_test_points_that_count_are_those_of_the_start():
    assert verdict("kernels", lambda s: s.replace(test=(s.points, s.labels))).scores == verdict("kernels", {}).scores


@pytest.mark.parametrize(("name", "penalties"), [("kernels", [10]), ("unseen-points", [1, 10, 1000, 1e5])])
def test_no_training_errors_is_not_what_passes(name, penalties):
    start = COURSE[name].scene_of(COURSE[name].challenge)
    tried = [start.replace(C=C, gamma=gamma) for C in penalties for gamma in (0.03, 0.1, 0.3, 3, 10)]
    outcomes = {(fit(scene).accuracy == 1, verdict(name, lambda _start, s=scene: s).passed) for scene in tried}
    assert outcomes >= {(True, False), (False, True)} and (True, True) not in outcomes


def test_a_probe_counts_only_where_it_may_be_moved():
    assert not verdict("ddag", {"probes": [[6, 1]]}).passed
    assert verdict("ddag", {"probes": [[6, 1]]}, controls=["probe"]).passed
    assert "probe is gone" in verdict("one-vs-one", {"probes": []}).objection


def test_a_scene_that_cannot_be_trained_gets_the_reason():
    assert "No hard margin" in verdict("support-vectors", {"add": [[4, -1.5, 1]]}, controls=["add"]).objection


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("soft-margin", {"C": 1}),
        ("kernels", {"gamma": 0.05}),
        ("dual-by-hand", {"move": [[-1, 0, 3.04, -0.03]]}),
        ("unseen-points", {"C": 1, "gamma": 0.3}),
        ("scale-first", {"standardize": True, "C": 1000, "gamma": 0.1}),
        ("all-at-once", lambda scene: with_kernel(scene.replace(strategy="hierarchical"), "linear")),
        ("solving", {"C": 1}),
        ("one-vs-one", {"probes": [[-3, -6]]}),
        ("no-mans-land", {"move": [[4.11, 6.03, 1, 0], [-7.19, 0.7, -0.5, 1], [3.2, -6.4, -0.5, -1]]}),
        ("imbalance", {"positive_weight": 50, "layers": ["points"]}),
        ("trees", {"tree": [[[3, 1], 4], 2]}),
        ("ddag", {"order": [3, 1, 4, 2]}),
    ],
)
def test_the_learners_own_way_passes(name, change):
    assert verdict(name, change).passed


def test_a_whole_number_is_exact_and_a_decimal_is_right_to_its_last_digit():
    def claim(**number):
        return Claim.model_validate({"measure": "ambiguous"} | number)

    assert claim(**{"is": Written("2.50")}).holds(2.504) and not claim(**{"is": Written("2.50")}).holds(2.506)
    assert not claim(**{"is": 2}).holds(2.01)
    assert claim(at_most=1).shown(1.0004) == "1.0004\N{NO-BREAK SPACE}%"
