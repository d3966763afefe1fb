"""A challenge is passed by the means that it allows, and by no short cut."""

import numpy as np
import pytest

from svmviz.course.lessons import read_lesson
from svmviz.course.lessons.claims import Claim, Written
from svmviz.course.lessons.judging import judge
from svmviz.course.lessons.model import SLIDERS
from svmviz.course.lessons.scenes import changed
from svmviz.multiclass.class_edits import remove_class
from svmviz.registry import SETTINGS
from svmviz.scene.edits import with_kernel
from tests.course.lessons_at_hand import COURSE, VERSION_1

# Its challenge allows one slider and no edit of the points.
SLIDER_ONLY = read_lesson(VERSION_1.with_name("version-1-imbalance.toml").read_bytes(), "f")


def verdict(name, change, **rules):
    lesson = SLIDER_ONLY if name == "slider-only" else COURSE[name]
    start = lesson.scene_of(lesson.challenge)
    attempt = change(start) if callable(change) else changed(start, change)
    return judge(lesson.challenge.model_copy(update=rules), start, attempt)


def only(scene, kept):
    return scene.replace(points=scene.points[kept], labels=np.array(scene.labels)[kept])


@pytest.mark.parametrize(
    ("name", "change", "objection"),
    [
        ("slider-only", {"C": 100}, "(C) may not change"),
        ("slider-only", {"positive_weight": 16, "gamma": 1}, "(γ) may not change"),
        ("slider-only", lambda scene: only(scene, scene.codes > 0), "may not be erased"),
        ("slider-only", {"positive_weight": 16, "add": [[0, 4, 1]]}, "may not be added"),
        ("slider-only", {"positive_weight": 16, "move": [[1.2, 4.29, 1, 4]]}, "may not be moved"),
        ("slider-only", lambda scene: scene.replace(labels=[max(k, 2) for k in scene.labels]), "may not change class"),
        ("slider-only", lambda s: s.replace(positive_weight=16, sample_weight=1 + (s.codes == 0)), "Weights may not"),
        ("no-mans-land", lambda scene: remove_class(scene, 3), "may not be erased"),
        ("no-mans-land", {"strategy": "hierarchical"}, "Strategy may not change"),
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
    lesson = read_lesson(VERSION_1.with_name("version-1-unseen-points.toml").read_bytes(), "f")
    start = lesson.scene_of(lesson.challenge)
    attempt = start.replace(test=(start.points, start.labels))
    assert judge(lesson.challenge, start, attempt).scores == judge(lesson.challenge, start, start).scores


@pytest.mark.parametrize(
    ("name", "slider"),
    [(name, slider) for name, lesson in COURSE.items() for slider in lesson.challenge.controls if slider in SLIDERS],
)
def test_sweeping_one_slider_passes_no_challenge(name, slider):
    positions = np.geomspace(*SETTINGS[slider].slider, 25).tolist()
    assert not any(verdict(name, {slider: position}).passed for position in positions)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("soft-margin", {"add": [[-3, -2, 1]]}),  # it opens the margin, but is itself misclassified
        ("solving", {"erase": [[2, 3], [5.5, 0.5], [4, 4], [-4, -3], [0.5, 3.2]]}),  # the outlier is needed
        ("logistic-regression", {"add": [[4, -3, 1], [4.2, -3, 1]]}),  # at the probe, they move the SVM too
        ("unseen-points", {"move": [[-4, 5.5, 2, 3], [4, 3.5, 3, 2]]}),  # the other far point still sets R
        ("imbalance", {"add": [[0, 3, 1]]}),  # one more circle among the others is too little
        ("kernels", lambda scene: with_kernel(scene, "poly").replace(degree=2)),  # too many dimensions
    ],
)
def test_the_first_idea_that_comes_to_mind_does_not_pass(name, change):
    judged = verdict(name, change)
    assert judged.objection is None and not judged.passed


def test_a_probe_counts_only_where_it_may_be_moved():
    assert not verdict("ddag", {"probes": [[6, 1]]}).passed
    assert verdict("ddag", {"probes": [[6, 1]]}, controls=["probe"]).passed
    assert "probe is gone" in verdict("one-vs-one", {"probes": []}).objection


def test_a_scene_that_cannot_be_trained_gets_the_reason():
    assert "No hard margin" in verdict("support-vectors", {"add": [[4, -1.5, 1]]}, controls=["add"]).objection


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("soft-margin", {"add": [[0, 0.6, 1]]}),
        ("kernels", lambda scene: with_kernel(scene, "poly").replace(degree=2, coef0=0)),
        ("dual-by-hand", {"move": [[-1, 0, 3.04, -0.03]]}),
        ("unseen-points", {"move": [[-4, 5.5, 2, 3], [6, -6, -1, -2]]}),
        ("scale-first", {"standardize": True, "C": 1000, "gamma": 0.1}),
        ("all-at-once", lambda scene: with_kernel(scene.replace(strategy="hierarchical"), "linear")),
        ("solving", {"erase": [[2, 3], [5.5, 0.5], [4, 4], [-4, -3], [0, -4.5]]}),
        ("imbalance", {"add": [[-1, 4.5, 1]]}),
        ("one-vs-one", {"probes": [[-3, -6]]}),
        ("no-mans-land", {"move": [[4.11, 6.03, 1, 0], [-7.19, 0.7, -0.5, 1], [3.2, -6.4, -0.5, -1]]}),
        ("slider-only", {"positive_weight": 50, "layers": ["points"]}),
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
