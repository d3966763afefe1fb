from dataclasses import replace

import numpy as np
import pytest

import svmviz
from svmviz import Scene
from svmviz.numerals import signed
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.markers import CLASS_OUTLINES, OUTLINES
from svmviz.picture.style.palette import PALETTES, lightness
from svmviz.scene.looks import ALL_MARKERS, MARKERS
from tests.picture.drawing import drawn, picture_of
from tests.samples import pinwheel

TEST = [[6, 0], [6, 1], [-5, 5]], [1, 3, 2]  # the second is in class 1's region


def legend(scene):
    return [key.text for key in picture_of(scene).legend]


def test_test_points_are_hollow_and_in_the_legend():
    scene = pinwheel(test=TEST)
    for hollow, solid in zip(drawn(scene, "test"), drawn(scene, "points"), strict=True):
        assert (hollow.fill, hollow.stroke, hollow.marker) == ("#ffffff", solid.fill, solid.marker)
    assert [marks.at.tolist() for marks in drawn(scene, "test")] == [[[6, 0]], [[-5, 5]], [[6, 1]]]
    assert "Test point" in legend(scene)
    assert "Test point" not in legend(pinwheel()) + legend(scene.replace(layers={"test": False}))


def test_misclassified_test_points_are_crossed():
    scene = pinwheel(test=TEST, layers={"errors": True})
    assert drawn(scene, "test errors")[0].at.tolist() == [[6, 1]]
    assert drawn(scene.replace(focus="d13"), "test errors")[0].at.tolist() == [[6, 1]]
    assert not drawn(scene.replace(focus="d12"), "test errors")  # class 3 is none of its business


def test_a_points_area_shows_its_weight_and_its_ring_grows_with_it():
    scene = pinwheel(sample_weight=[4, 1, 1, 1, 1, 0], layers={"support": True})
    first, _second, third = drawn(scene, "points")
    assert first.scales.tolist() == [2, 1]
    assert third.scales[1] == 0.5
    (rings,) = drawn(scene, "support")
    assert rings.at[0].tolist() == [3, 4]
    assert rings.size * rings.scales[0] > 2 * first.size
    assert drawn(pinwheel(), "points")[0].scales is None
    assert drawn(pinwheel(sample_weight=[400] + [100] * 5), "points")[0].scales.tolist() == [2, 1]


def test_a_chosen_look_reaches_points_regions_and_margins():
    scene = pinwheel(colours={2: "#aa0000"}, markers={2: "star"}, layers={"margins": True})
    assert (drawn(scene, "points")[1].fill, drawn(scene, "points")[1].marker) == ("#aa0000", "star")
    assert drawn(scene, "region")[1].fill == "#f1d6d6"
    assert drawn(scene, "margin")[1].colour == "#aa0000"
    assert drawn(scene, "points")[2].fill == PALETTES["light"].colours[2]
    assert look_of(scene, 1, "grey")[:2] == ("#000000", "star")


def test_no_chosen_colour_vanishes_into_the_background():
    scene = pinwheel(colours=["#000000", "#ffffff"])
    assert lightness(look_of(scene, 0, "dark").colour) > 0.35
    assert lightness(drawn(scene, "points")[1].stroke) < 0.6


def test_a_style_sets_colours_markers_type_and_lines():
    style = PALETTES["light"].styled(["#0072b2", "#111111"], ["square"])
    style = replace(style, font=20, marker_size=6, line_scale=2, widths=(("boundary", 0.5),))
    points = drawn(pinwheel(), "points", palette=style)
    assert [(marks.fill, marks.marker, marks.size) for marks in points] == [
        ("#0072b2", "square", 6),
        ("#111111", "circle", 6),
        ("#009E73", "triangle", 6),
    ]
    assert {label.size for label in drawn(pinwheel(), "label", palette=style)} == {20}
    assert [drawn(pinwheel(), role, palette=style)[0].width for role in ("boundary", "idle")] == [0.5, 2]


def test_every_marker_that_can_be_chosen_has_an_outline():
    assert list(CLASS_OUTLINES) == list(MARKERS[: len(CLASS_OUTLINES)])
    assert set(ALL_MARKERS) <= set(OUTLINES)
    looks = [look_of(Scene(np.zeros((20, 2)), range(20)), code) for code in range(20)]
    assert len({look.marker for look in looks}) == len({look.colour for look in looks}) == 20


@pytest.mark.parametrize(("size", "prefix"), [((720, 540), "f = "), ((260, 260), "")])
def test_print_gives_every_arrow_its_value(size, prefix):
    picture = picture_of(pinwheel(probes=[[0, 0], [2.1, 6]]), size=size)
    values = [shape.text for shape in picture.shapes if shape.role == "note" and shape.text not in "PQ"]
    assert len(values) == 6
    assert {f"{prefix}−2.00", f"{prefix}+0.10"} <= set(values)
    assert "Negative f(x)" in [key.text for key in picture.legend]


def test_an_arrows_label_says_that_its_number_is_f_and_not_its_length():
    scene = pinwheel(probes=[[-1, -1.5]])
    values = svmviz.fit(scene).decision_function(scene.probes)[0]
    assert {f"f(x) = {signed(value)}" for value in values} <= {note.text for note in drawn(scene, "note")}
