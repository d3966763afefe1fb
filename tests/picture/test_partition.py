from itertools import combinations

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq

import svmviz
from svmviz.multiclass import STRATEGIES
from svmviz.registry import SETTINGS
from svmviz.svm.function import TOLERANCE
from tests.samples import VIEW, blobs, pinwheel, places


def check_tiles(model, view=VIEW, slack=0.0):
    """Every place is in exactly one tile, whose answer is the model's unless a border is within `slack`."""
    tiles, (x0, x1, y0, y1) = svmviz.regions(model, view), view
    Q = (places() + 8) / 16 * (x1 - x0, y1 - y0) + (x0, y0)
    inside = np.array([shapely.contains_xy(tile.polygon, *Q.T) for tile in tiles])
    assert all(tile.polygon.is_valid and tile.polygon.geom_type == "Polygon" for tile in tiles)
    assert sum(tile.polygon.area for tile in tiles) == pytest.approx((x1 - x0) * (y1 - y0), rel=1e-6, abs=0)
    assert (inside.sum(axis=0) == 1).all()

    def in_the_view(places):
        return (places - (x0, y0)) / (x1 - x0, y1 - y0)

    labels, ambiguous = model.predict(Q), model.ambiguous(Q)
    for tile, rows in zip(tiles, inside, strict=True):
        wrong = rows & ((labels != tile.label) | (ambiguous != tile.ambiguous))
        border = shapely.transform(tile.polygon.boundary, in_the_view)
        assert (shapely.distance(border, shapely.points(in_the_view(Q[wrong]))) < slack).all()
    return tiles


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.sampled_from(list(STRATEGIES)),
    st.sampled_from(["linear", "linear", "poly", "rbf"]),
    st.sampled_from(list(SETTINGS["ties"].options)),
    st.integers(2, 6),
    st.integers(0, 9999),
    st.booleans(),
)
def test_regions_tile_the_view_and_agree_with_predict(strategy, kernel, ties, K, seed, on_a_lattice):
    X, y = blobs(K, 4 * K, seed)
    ties = {"ties": ties} if strategy == "ovo" else {}
    model = svmviz.fit(X.round() if on_a_lattice else X, y, strategy=strategy, kernel=kernel, **ties)
    check_tiles(model, slack=0 if kernel == "linear" else 0.002)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(["ovr", "ovr", *STRATEGIES]),
    st.sampled_from(["linear", "rbf", "rbf"]),
    st.sampled_from([(1, 1), (1, 1e4), (1e-3, 1), (1e-4, 1e-4)]),
    st.sampled_from([(0, 0), (2014, 0), (1e6, -1e5)]),
    st.sampled_from([1e-9, 1e-6, 0.01, 1]),
    st.integers(2, 5),
    st.integers(1, 4),
    st.integers(0, 9999),
)
def test_shading_agrees_with_predict_at_any_scale(strategy, kernel, scale, shift, C, K, each, seed):
    X, y = blobs(K, each * K, seed)
    model = svmviz.fit(X * scale + shift, y, strategy=strategy, kernel=kernel, C=C)
    check_tiles(model, (np.reshape(VIEW, (2, 2)).T * scale + shift).T.ravel().tolist(), slack=0.004)


def test_scores_that_differ_by_about_the_tolerance_are_shaded_as_they_are_predicted():
    model = svmviz.fit([[2015, 0], [2013, -3], [2014, 1]], [1, 3, 4], strategy="ovr", kernel="rbf", C=0.01)
    assert np.ptp(model.decision_function(model.scene.points)) < 1e-6
    assert {tile.label for tile in check_tiles(model, (2012.4, 2015.6, -3.6, 1.6), slack=0.001)} == {1, 3, 4}


@pytest.mark.parametrize("shift", [0, 2014, 1e9])
def test_narrow_tiles_are_valid_polygons(shift):
    X = np.array([(3.5, 1.5), (0, -2), (-2, -4.5), (-4, -4.5), (-3, 3), (1.5, 4)]) + shift
    model = svmviz.fit(X, [0, 1, 2] * 2, strategy="ovr", kernel="rbf", C=10, gamma=0.5)
    check_tiles(model, np.add((-6, 6, -6, 6), shift).tolist(), slack=0.003)


@pytest.mark.parametrize("strategy", ["ovo", "ovr", "hierarchical", "ddag"])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "sigmoid"])
def test_twenty_classes(strategy, kernel):
    check_tiles(svmviz.fit(*blobs(20, 120), strategy=strategy, kernel=kernel), slack=0.003)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_no_sliver_of_a_third_class_lies_along_a_border(kernel):
    gamma = 0.01 if kernel == "rbf" else "scale"
    model = svmviz.fit([[0, 0], [2, 9], [4, 0]], [1, 2, 3], C=10, kernel=kernel, gamma=gamma)
    assert sorted(tile.label for tile in check_tiles(model, (-3, 7, -4, 2), 0.001)) == [1, 3]


@pytest.mark.parametrize("width", [1, 1e-3, 1e-7])
def test_a_curve_is_as_true_at_any_zoom(width):
    model = svmviz.fit([[0, 0], [3, 0], [-3, 0], [0, 3], [0, -3]], [1, 2, 2, 2, 2], kernel="rbf", gamma=0.3, C=100)
    x = brentq(lambda x: model.decision_function([[x, 0.5]])[0, 0], 0, 3, xtol=1e-15)
    view = (x - width, x + width, 0.5 - width, 0.5 + width)
    inner, outer = check_tiles(model, view, 1e-3)
    border = shapely.get_coordinates(inner.polygon.boundary.intersection(outer.polygon.boundary))
    assert len(border) > 50
    assert np.abs(model.decision_function(border)).max() < 2e-4 * width + TOLERANCE


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e8)])
def test_the_triangle_keeps_its_area_at_any_scale(scale, shift):
    scene = pinwheel()
    model = svmviz.fit(scene.points * scale + shift, scene.labels, C="inf")
    tiles = svmviz.regions(model, np.multiply(VIEW, scale) + shift)
    assert sum(t.polygon.area for t in tiles if t.ambiguous) == pytest.approx(6889 / 336 * scale**2, rel=1e-6)


def test_a_machine_without_a_line_still_gives_tiles():
    (tile,) = check_tiles(svmviz.fit([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 2, 2]))
    assert tile.label == 1


@pytest.mark.parametrize("view", [(0, 0, 0, 1), (1, 0, 0, 1), (0, 1, 0), (0, np.nan, 0, 1)])
def test_a_bad_view_is_refused(view):
    with pytest.raises(svmviz.SvmVizError, match="view"):
        svmviz.regions(svmviz.fit(pinwheel()), view)


@pytest.mark.parametrize("K", [4, 5])
def test_a_codes_ties_are_shared_out_exactly_and_without_seams(K):
    model = svmviz.fit(*blobs(K, 6 * K, 2, 0.6), strategy="codes")
    tied = [tile for tile in check_tiles(model) if tile.ambiguous]
    assert len(tied) > K
    for a, b in combinations(tied, 2):
        assert a.label != b.label or a.polygon.buffer(1e-7).intersection(b.polygon).length < 1e-3


def test_faces_that_rounding_has_folded_are_still_joined():
    check_tiles(svmviz.fit(*blobs(5, 60, 3), strategy="codes", code="ovr"))


def test_a_line_through_the_middle_of_a_piece_of_the_frame_leaves_it_whole():
    X = [[1, -3], [-2, 1], [-3, 3], [0, 2], [1, 0], [3, 0]]
    assert len(check_tiles(svmviz.fit(X, range(6), C=0.01), (-8, 8, -6, 6))) == 6


@pytest.mark.parametrize("view", [(0, 4, -4, 4), (-4, 0, -4, 4), (-4, 4, -4, 0)], ids=str)
def test_a_line_along_the_frame_leaves_it_whole(view):
    check_tiles(svmviz.fit([[-1, 2], [1, 2], [0, -2]], [1, 2, 3], C=10), view)
