"""The geometry seam, against exact answers. These tests also run under Pyodide, with the browser's back end."""

import numpy as np
import pytest

import svmviz
from svmviz.picture import geometry
from svmviz.picture.geometry import UNIT_SQUARE
from svmviz.picture.layers.areas import disagreement_share
from svmviz.picture.plane import draw
from svmviz.picture.regions.partition import ambiguous_share, make_partition
from svmviz.scene import LAYERS
from tests.samples import blobs, pinwheel


def path(*vertices):
    return np.array(vertices, dtype=float)


def square(low, high):
    return path((low, low), (high, low), (high, high), (low, high), (low, low))


def polygon(ring):
    faces, _row = geometry.polygonize(geometry.lines([ring])[None])
    return faces[0]


def cut(*paths):
    """The faces of the unit square, from the smallest to the largest."""
    network = geometry.node([UNIT_SQUARE], paths)
    faces, row = geometry.polygonize(np.array([[network]], dtype=object))
    assert not row.any()
    return faces[geometry.areas(faces).argsort()]


def signed_area(ring):
    x, y = ring.T
    return (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def test_lines_give_their_vertices_back_exactly():
    paths = [path((0.1, 1 / 3), (1e-300, 2e100)), path((0, 0), (3, 4), (3, 5))]
    lines = geometry.lines(paths)
    vertices, owner = geometry.vertices(lines)
    assert vertices.tolist() == np.vstack(paths).tolist()
    assert owner.tolist() == [0, 0, 1, 1, 1]
    assert geometry.count_vertices(lines) == 5
    assert geometry.lengths(lines)[1] == 6
    assert geometry.bounds(lines)[1].tolist() == [0, 0, 3, 5]


def test_an_empty_batch_gives_empty_results():
    none = geometry.lines([])
    assert geometry.vertices(none)[0].shape == geometry.inner_points(none).shape == (0, 2)
    assert geometry.bounds(none).shape == (0, 4)
    assert geometry.count_parts(none) == geometry.count_vertices(none) == 0
    for operation in (geometry.areas, geometry.lengths, geometry.clip, geometry.make_valid):
        assert len(operation(none)) == 0
    for shapes, owner in (geometry.parts(none), geometry.rings(none), geometry.merge_lines(none, np.zeros(0, int))):
        assert len(shapes) == len(owner) == 0
    assert np.isnan(geometry.bounds([geometry.collect(none)])).all()


def test_crossing_lines_cut_the_square_into_faces():
    paths = path((0.25, -1), (0.25, 2)), path((-1, 0.4), (2, 0.4))
    assert geometry.count_parts([geometry.node([UNIT_SQUARE], paths)]) == 5 + 4 + 4  # the frame, inside, outside
    faces = cut(*paths)
    assert geometry.areas(faces) == pytest.approx([0.1, 0.15, 0.3, 0.45])
    inside = geometry.inner_points(faces)
    assert geometry.contains(faces, np.arange(4), inside).all()
    assert not geometry.contains(faces, np.array([1, 2, 3, 0]), inside).any()


def test_each_row_of_edges_is_polygonized_alone():
    faces, row = geometry.polygonize(geometry.lines([square(0, 1), path((0, 0), (1, 1)), square(0, 3)])[:, None])
    assert row.tolist() == [0, 2]
    assert geometry.areas(faces).tolist() == [1, 9]


def test_outlines_run_anticlockwise_and_holes_clockwise():
    rings, owner = geometry.rings(cut(square(0.25, 0.75)))
    vertices, ring = geometry.vertices(rings)
    assert owner.tolist() == [0, 1, 1]
    assert [signed_area(vertices[ring == n]) for n in range(3)] == [0.25, 1, -0.25]


def test_a_collection_has_its_polygons_as_parts():
    both = geometry.collect([polygon(square(0, 1)), polygon(square(2, 4))])
    parts, owner = geometry.parts([UNIT_SQUARE, both])
    assert (geometry.areas(parts).tolist(), owner.tolist()) == ([1, 1, 4], [0, 1, 1])


def test_unions_join_neighbours():
    faces = cut(path((0.25, -1), (0.25, 2)))
    for whole in (geometry.union(faces), geometry.coverage_union(faces)):
        assert (geometry.count_parts([whole]), geometry.areas([whole])[0]) == (1, 1)
    assert geometry.coverage_union([polygon(square(0, 2)), polygon(square(1, 3))]) is None


def test_a_union_on_a_grid_closes_gaps():
    apart = [UNIT_SQUARE, polygon(square(0, 1) + np.array([1 + 1e-12, 0]))]
    assert geometry.count_parts([geometry.union(apart)]) == 2
    assert geometry.count_parts([geometry.union(apart, grid_size=1e-9)]) == 1


def test_overlapping_polygons_are_mended():
    overlapping = geometry.collect([polygon(square(0, 2)), polygon(square(1, 3))])
    assert geometry.areas(geometry.make_valid([overlapping, UNIT_SQUARE])).tolist() == [7, 1]


def test_intersections_go_pair_by_pair():
    common = geometry.intersections([UNIT_SQUARE] * 2, [polygon(square(0.5, 3)), polygon(square(2, 3))])
    assert geometry.areas(common).tolist() == [0.25, 0]


def test_lines_are_clipped_to_the_unit_square():
    in_and_out = path((0.25, 0.5), (0.25, 2), (0.5, 2), (0.5, 0.75))
    parts, owner = geometry.parts(geometry.clip(geometry.lines([path((2, 2), (3, 3)), in_and_out])))
    assert (sorted(geometry.lengths(parts)), owner.tolist()) == ([0.25, 0.5], [1, 1])


def test_only_the_edges_of_one_owner_are_merged():
    edges = geometry.lines([path((x, 0), (x + 1, 0)) for x in range(3)])
    lines, owner = geometry.merge_lines(edges, np.array([1, 1, 3]))
    assert (geometry.lengths(lines).tolist(), owner.tolist()) == ([2, 1], [1, 3])


def test_simplifying_drops_only_what_is_within_the_tolerance():
    bent = geometry.lines([path((0, 0), (1, 0.01), (2, 0))])
    assert [geometry.count_vertices(geometry.simplify(bent, tolerance)) for tolerance in (0.1, 0.001)] == [2, 3]


def test_the_pinwheels_triangle_has_its_exact_area():
    model = svmviz.fit(pinwheel())
    assert ambiguous_share(model, model.scene.view) == pytest.approx(6889 / 336 / 256, abs=1e-12)
    assert 0 < disagreement_share(model, svmviz.fit(pinwheel(ties="first")), model.scene.view) < 6889 / 336 / 256


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("strategy", ["ovo", "ovr", "ddag", "codes"])
def test_the_pieces_tile_the_view_and_agree_with_the_rule(strategy, kernel):
    model = svmviz.fit(*blobs(4, 40), strategy=strategy, kernel=kernel)
    view = model.scene.view
    pieces = make_partition(model, view, shared=True).pieces
    shapes = [piece.shape for piece in pieces]
    assert geometry.areas(shapes).sum() == pytest.approx(1, abs=1e-8)
    unit = np.random.default_rng(0).random((500, 2))
    winner = model.decide(unit * (view.width, view.height) + (view.x0, view.y0)).winner
    right = sum(
        (winner[geometry.contains(shapes, np.full(500, n), unit)] == piece.winner).sum()
        for n, piece in enumerate(pieces)
    )
    assert right >= (500 if kernel == "linear" else 498)


def test_every_layer_is_drawn():
    scene = pinwheel(kernel="rbf", layers=list(LAYERS), probes=[[0, 0]], lines=[[0, 0, 1, 1]])
    roles = {shape.role for shape in draw(scene, svmviz.fit(scene)).shapes}
    assert {"region", "boundary", "margin", "strength", "label", "class name", "own line"} <= roles
