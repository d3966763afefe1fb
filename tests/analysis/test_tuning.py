import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from svmviz.analysis.cross_validation import folds_of
from svmviz.analysis.tuning import MAPPED_C, best_cell, gammas_for, grid_search, measure_all, tune
from svmviz.course.presets import preset
from svmviz.errors import SvmVizError

PETS = preset("pets", count=5, noise=2.5).replace(ties="first")


def test_the_best_accuracy_is_that_of_scikit_learns_grid_search():
    scene = PETS.replace(kernel="rbf")
    grid = {"C": MAPPED_C, "gamma": gammas_for(scene)}
    search = GridSearchCV(SVC(tol=1e-8), grid, cv=PredefinedSplit(folds_of(scene))).fit(scene.points, scene.codes)
    tuned = grid_search(scene)
    chosen = search.cv_results_["params"].index({"C": tuned.scene.settings.C, "gamma": tuned.scene.settings.gamma})
    assert tuned.accuracy == pytest.approx(search.best_score_)
    assert search.cv_results_["rank_test_score"][chosen] == 1
    assert np.ptp(search.cv_results_["mean_test_score"]) > 0.1


def test_test_points_take_no_part_and_only_c_changes_for_a_linear_kernel():
    misleading = PETS.replace(test=(PETS.points, PETS.labels[::-1]))
    assert tune(misleading) == misleading.replace(C=tune(PETS).settings.C)


def test_of_equal_cells_the_mildest_wins():
    assert best_cell({(0.01, 1): 0.9, (1, 3): 0.9, (1, 0.3): 0.9, (100, 1): 0.9, (1, 0.1): 0.9}) == (1, 0.3)


def test_a_setting_that_cannot_be_trained_is_left_out_unless_all_are():
    def measure(C):
        if C > 1:
            raise SvmVizError(f"not {C}")
        return 2 * C

    assert measure_all([1, 10], measure) == {1: 2}
    with pytest.raises(SvmVizError, match=r"not 10$"):
        measure_all([10, 100], measure)


def test_too_few_points_and_a_wrong_argument_get_a_reason():
    with pytest.raises(SvmVizError, match="at least 3 points"):
        tune(preset("pinwheel"))
    with pytest.raises(SvmVizError, match="needs a Scene"):
        tune(PETS.points)
