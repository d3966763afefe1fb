"""The browser's Python, with its own back ends, gives the installed product's answers."""

import math

import numpy as np
import pytest

from svmviz import Scene
from svmviz.multiclass.rule import STRATEGIES
from svmviz.scene import to_dict
from tests.site import cases
from tests.site.pyodide import call, run_pytest

pytestmark = [pytest.mark.node, pytest.mark.timeout(600)]
KERNELS = ("linear", "poly", "rbf", "sigmoid")


def test_the_solvers_seams_hold_with_the_browsers_back_ends():
    assert "passed" in run_pytest("tests/svm/test_backends.py")


def test_no_page_imports_a_library_that_the_browser_lacks():
    assert call("tests.site.cases:pages_that_cannot_be_imported") == {}


def test_every_lesson_is_true_and_begins_from_the_same_scenes():
    there = call("tests.site.cases:lessons")
    assert len(there) >= 16
    for lesson in cases.built_in():
        digests = [cases.digest(lesson.scene_of(page)) for page in lesson.pages]
        assert there[lesson.id] == {"warnings": [], "passes": [False, True], "digests": digests}, lesson.id


def test_every_kind_of_practice_asks_and_answers_the_same():
    variants = [1, 2, 3, 61767, 999_999_999]
    assert call("tests.site.cases:practice", variants) == cases.practice(variants)


def random_scene(number):
    """Each strategy meets each kernel. One scene in three is degenerate, in one of five ways."""
    random = np.random.default_rng(number)
    strategies = list(STRATEGIES)
    classes = int(random.integers(2, 5))
    labels = np.arange(classes * random.integers(1, 7)) % classes
    points = (3 * random.normal(size=(classes, 2))[labels] + random.normal(size=(len(labels), 2))).round(2)
    match number % 15:
        case 0:
            points = points.round()  # on a grid, with ties and points of two classes at one place
        case 3:
            points[:, 1] = 2 * points[:, 0]  # on one line
        case 6:
            points = np.tile(points, (2, 1))  # every point twice
            labels = np.tile(labels, 2)
        case 9:
            points[:] = points[0]  # all at one place
        case 12:
            points = points * [1000, 0.001] + [2000, 0]  # on very different scales
    fields = to_dict(Scene(points, labels + 1, standardize=number % 15 == 12))
    fields["strategy"] = strategies[number % len(strategies)]
    fields["kernel"] = KERNELS[number // len(strategies) % len(KERNELS)]
    fields["C"] = [0.1, 1, 10, 100, "inf"][random.integers(5)]
    return fields


def test_random_and_degenerate_scenes_agree():
    all_fields = [random_scene(number) for number in range(256)]
    solved = set()
    pairs = zip(all_fields, cases.scenes(all_fields), call("tests.site.cases:scenes", all_fields), strict=True)
    for number, (fields, here, there) in enumerate(pairs):
        if "refusal" in here or "refusal" in there:
            assert there == here, number
            continue
        solved.add((fields["strategy"], fields["kernel"]))
        assert there["converged"] == here["converged"], number
        assert math.isclose(there["objective"], here["objective"], rel_tol=1e-6, abs_tol=1e-8), number
        assert there["ambiguous"] == pytest.approx(here["ambiguous"], abs=1e-5), number
        assert np.allclose(there["values"], here["values"], rtol=1e-5, atol=1e-5), number
    assert {strategy for strategy, _kernel in solved} == set(STRATEGIES)
    assert {kernel for _strategy, kernel in solved} == set(KERNELS)
