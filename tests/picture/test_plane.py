from dataclasses import replace

import numpy as np
import pytest
import shapely

import svmviz
from svmviz import Scene
from svmviz.course.presets import PRESETS, preset
from svmviz.picture.build_up import build_up
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams.strategies import draw_diagram
from svmviz.picture.layers.areas import disagreement
from svmviz.picture.plane import draw
from svmviz.picture.style.palette import PALETTES
from svmviz.scene import LAYERS
from tests.picture.drawing import area_of, colliding, drawn, picture_of
from tests.samples import PINWHEEL, blobs, pinwheel, places


def test_the_triangle_is_hatched_yellow_until_it_is_shared_out():
    (triangle,) = drawn(pinwheel(), "ambiguity")
    assert (triangle.fill, triangle.hatch) == (PALETTES["light"].ambiguous, "/")
    assert area_of(triangle) == pytest.approx(6889 / 336)
    assert sum(map(area_of, drawn(pinwheel(), "region"))) == pytest.approx(256 - 6889 / 336)
    shared = pinwheel(layers={"shared": True})
    assert drawn(shared, "ambiguity")[0].fill is None
    assert sum(map(area_of, drawn(shared, "region"))) == pytest.approx(256)


def test_unclaimed_and_contested_look_different():
    unclaimed, contested = drawn(pinwheel(strategy="ovr"), "ambiguity")
    assert unclaimed.hatch != contested.hatch
    assert shapely.contains_xy(shapely.Polygon(unclaimed.rings[0]), 0, 0)
    assert any(shapely.contains_xy(shapely.Polygon(ring), 3, 6) for ring in contested.rings)


def test_a_boundary_is_strong_only_where_it_decides():
    strong, whole = (np.sort(drawn(pinwheel(), role)[0].paths[0], axis=0) for role in ("boundary", "idle"))
    assert strong == pytest.approx(np.array([[2, -11 / 3], [2, 8]]))
    assert whole == pytest.approx(np.array([[2, -8], [2, 8]]))


def test_labels_stand_on_their_lines_with_a_plus_on_the_positive_side():
    scene = pinwheel(kernel="rbf")
    model = svmviz.fit(scene)
    labels, signs = drawn(scene, "label"), drawn(scene, "positive side")
    assert [label.text + label.sub for label in labels] == ["d12", "d13", "d23"]
    for m, (label, sign) in enumerate(zip(labels, signs, strict=True)):
        assert abs(model.decision_function([label.at])[0, m]) < 0.01
        assert model.decision_function(sign.at)[0, m] > 0.01


def test_a_dragged_label_keeps_its_place():
    assert drawn(pinwheel(label_positions={"d13": [1, 2]}), "label")[1].at == pytest.approx((1, 2))


@pytest.mark.parametrize("size", [(720, 540), (320, 280)])
@pytest.mark.parametrize("name", [name for name in PRESETS if name != "empty"])
@pytest.mark.slow
def test_labels_never_collide(name, size):
    scene = preset(name).replace(layers=list(LAYERS))
    assert not colliding(picture_of(scene, size=size))


def test_arrows_reach_each_line_at_a_right_angle_and_show_the_sign():
    scene = pinwheel(probes=[[-1, 0]])
    arrows = drawn(scene, "arrow")
    assert [bool(arrow.dash) for arrow in arrows] == [True, False, True]
    for arrow, reading in zip(arrows, svmviz.fit(scene).explain((-1, 0)).readings, strict=True):
        assert np.hypot(*(arrow.paths[0][-1] - (-1, 0))) == pytest.approx(abs(reading.distance))
    assert "P" in [note.text for note in drawn(scene, "note")]


def test_one_machine_alone_has_its_own_points_margins_and_support_vectors():
    scene = pinwheel(focus="d12")
    assert [line.name for line in drawn(scene, "boundary")] == ["d12"]
    assert [line.paths[0][0, 0] for line in drawn(scene, "margin")] == pytest.approx([3, 1])
    assert [marks.opacity == 1 for marks in drawn(scene, "points")] == [True, True, False]
    assert [area_of(side) for side in drawn(scene, "region")] == pytest.approx([96, 160])
    assert {tuple(at) for at in drawn(scene, "support")[0].at} <= {(3, 4), (3, -3), (1, 4)}


def test_many_machines_are_labelled_only_on_request():
    scene = Scene(*blobs(10, 60))
    assert not drawn(scene, "label")
    assert len(drawn(scene.replace(layers={"all_lines": True}), "label")) > 30


def test_slack_width_and_mistakes():
    points, labels = [[x, 0] for x in (3, 4, 6, 7, 0, 1, 2, 5)], [1, 1, 1, 1, 2, 2, 2, 2]
    scene = Scene(points, labels, layers={"slack": True, "width": True, "errors": True}, view=(-1, 8, -4, 4))
    segments = [path[:, 0].tolist() for path in drawn(scene, "slack")[0].paths]
    assert np.array(segments) == pytest.approx(np.array([[3, 6], [4, 6], [2, 1], [5, 1]]))
    assert drawn(scene, "width")[0].paths[0][:, 0] == pytest.approx([1, 6])
    assert drawn(scene, "errors")[0].at[:, 0].tolist() == [3, 5]


def test_a_build_up_adds_one_thing_at_a_time_and_keeps_its_labels_still():
    scene = pinwheel()
    stages = build_up(scene, svmviz.fit(scene))
    counts = [[len(drawn(scene, role, reveal=s)) for role in ("boundary", "region", "share")] for s in stages]
    assert counts == [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0], [3, 3, 0], [3, 3, 0], [3, 3, 1]]
    assert [len(drawn(scene, "ambiguity", reveal=stage)) for stage in stages[4:]] == [0, 1, 1]
    assert len({drawn(scene, "label", reveal=stage)[0].at for stage in stages[1:]}) == 1


def test_disagreement_is_where_the_predictions_differ():
    first, second, _third = panel_scenes(pinwheel(layers={"disagreement": True}))
    ovo, ovr, Q = svmviz.fit(first), svmviz.fit(second), places()
    shaded = np.any([shapely.contains_xy(shape, *((Q + 8) / 16).T) for shape in disagreement(ovo, ovr, first.view)], 0)
    assert (shaded == (ovo.predict(Q) != ovr.predict(Q))).all()
    assert disagreement(ovo, svmviz.fit(first.replace(C=1000)), first.view) == []
    assert [area.opacity for area in drawn(second, "disagreement", against=ovo) if area.fill] == [0.06]  # a mere veil


@pytest.mark.parametrize(("strategy", "nodes"), [("hierarchical", 3), ("ddag", 6)])
def test_a_diagram_lights_the_probes_path(strategy, nodes):
    scene = preset("tree").replace(strategy=strategy, probes=[[5, -4]])
    model = svmviz.fit(scene)
    shapes = draw_diagram(scene, model, (400, 300)).shapes
    boxes = [shape for shape in shapes if shape.role == "node"]
    path = model.explain((5, -4)).path
    assert len(boxes) == nodes
    assert {box.name for box in boxes if box.border == PALETTES["light"].accent} == set(path)
    assert sum(shape.role == "path" for shape in shapes) == len(path)


def test_a_machine_is_shown_alone_in_every_panel_or_in_none():
    assert [panel.focus for panel in panel_scenes(pinwheel(focus="d12"))] == [None] * 3
    duels = pinwheel(focus="d12", panels=[{"strategy": "ovo"}, {"strategy": "ddag"}])
    assert [panel.focus for panel in panel_scenes(duels)] == ["d12"] * 2


def test_a_panel_has_its_own_title_or_says_what_sets_it_apart():
    panels = [{"title": "Mine"}, {"kernel": "rbf", "class_weight": "balanced"}, {"class_weight": {1: 2}}, {}]
    assert [panel.title for panel in panel_scenes(pinwheel(title="All", panels=panels))] == [
        "Mine",
        "RBF · class weights = balanced",
        "Linear · class weights = 1: 2",
        "Linear · class weights = none",
    ]


def test_classes_from_zero_are_captioned_by_their_names():
    scene = Scene(PINWHEEL[0], [0, 0, 1, 1, 2, 2], strategy="ddag")
    assert [key.text for key in picture_of(scene).legend[:3]] == ["Class 0", "Class 1", "Class 2"]
    captions = {("d12", "[0|1]"), ("d13", "[0|2]"), ("d23", "[1|2]")}
    assert {(label.name, label.sub) for label in drawn(scene, "label")} == captions
    shapes = draw_diagram(scene, svmviz.fit(scene), (400, 300)).shapes
    assert {(node.name, node.sub) for node in shapes if node.role == "node"} == captions
    assert {note.text for note in shapes if note.role == "note"} == {"not 0", "not 1", "not 2"}


def test_a_models_note_is_part_of_its_picture():
    model = replace(svmviz.fit(pinwheel()), note="A slice.")
    assert draw(pinwheel(credit="From a book."), model).credit == "A slice.  From a book."


def test_a_margin_far_wider_than_the_view_is_drawn():
    scene = Scene([[-1, 0], [1, 0]], [1, 2], C=1e-8, layers={"width": True})
    (arrow,) = drawn(scene, "width")
    assert np.ptp(arrow.paths[0][:, 0]) == pytest.approx(2 / 2e-8)
