"""Each figure shows what it is there to show."""

import numpy as np
import pytest
from pypdf import PdfReader

from svmviz import SvmVizError, fit
from svmviz.analysis.lift import exact_lift
from svmviz.course.gallery import FIGURES, write_gallery
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams.strategies import draw_diagram
from svmviz.picture.plane import draw
from svmviz.picture.regions.partition import make_partition
from svmviz.picture.shapes import Text


class Drawn:
    def __init__(self, number):
        self.scene = FIGURES[number - 1].scene()
        self.model = fit(self.scene)
        self.picture = draw(self.scene, self.model)
        self.texts = {s.text + s.sub for s in self.picture.shapes if isinstance(s, Text)}

    def __getitem__(self, role):
        return [shape for shape in self.picture.shapes if shape.role == role]

    def diagram(self, role):
        return [shape for shape in draw_diagram(self.scene, self.model, (400, 400)).shapes if shape.role == role]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return write_gallery(tmp_path_factory.mktemp("gallery") / "new" / "folder", "pdf")


def text_of(path):
    return PdfReader(path).pages[0].extract_text()


@pytest.mark.slow
def test_exactly_fourteen_numbered_files_are_written(written):
    assert sorted(written[0].parent.iterdir()) == written
    assert [path.name[:3] for path in written] == [f"{number:02}-" for number in range(1, 15)]
    assert all(figure.title[:12] in text_of(path) for figure, path in zip(FIGURES, written, strict=True))


def test_a_wrong_format_or_folder_is_refused(tmp_path):
    with pytest.raises(SvmVizError, match="pdf, svg, png"):
        write_gallery(tmp_path / "out", "html")
    assert not list(tmp_path.iterdir())
    (tmp_path / "taken").touch()
    with pytest.raises(SvmVizError, match="Cannot make the folder"):
        write_gallery(tmp_path / "taken", "png")


def test_1_the_margin_with_its_names_width_and_support_vectors():
    figure = Drawn(1)
    assert {"H", "H1", "H2", "Δ = 2/‖w‖ = 4.00"} <= figure.texts
    assert [marks.marker for marks in figure["points"]] == ["circle", "triangle"]
    assert len(figure["margin"]) == 2 and len(figure["support"][0].at) == 3


def test_2_several_separating_lines_narrower_than_the_best():
    figure = Drawn(2)
    widths = [float(text.split()[1]) for text in figure.texts if text.startswith("width")]
    assert len(widths) == len(figure["own line"]) == 3 and figure["boundary"]
    assert 0 < min(widths) < max(widths) < 2 / figure.model.machines[0].f.norm


def test_3_each_slack_is_a_segment_of_its_length():
    figure = Drawn(3)
    machine = figure.model.machines[0]
    slack = machine.slack[machine.slack > 0]
    lengths = [np.hypot(*(path[1] - path[0])) for path in figure["slack"][0].paths]
    assert lengths == pytest.approx(slack / machine.f.norm) and slack.min() < 1 < slack.max()


def test_4_a_closed_curve_beside_a_separating_plane(written):
    figure = Drawn(4)
    (curve,) = figure["boundary"][0].paths
    machine = figure.model.machines[0]
    lift = exact_lift(machine.f, figure.scene.points)
    assert np.allclose(curve[0], curve[-1]) and (machine.y * (lift.points @ lift.w + lift.bias) > 0).all()
    assert "Feature space" in text_of(written[3])


def test_5_a_network_with_a_unit_for_each_support_vector(written):
    text = "".join(text_of(written[4]).split())
    assert text.count("K(s") == len(Drawn(5).model.support) and "sgn" in text


@pytest.mark.parametrize(("number", "names"), [(6, {"d12", "d13", "d23"}), (9, {"d1–23", "d2–13", "d3–12"})])
def test_6_and_9_three_labelled_lines_between_green_red_and_blue(number, names):
    figure = Drawn(number)
    assert names <= figure.texts and len(figure["boundary"]) == 3 and not figure["region"]
    assert [marks.fill.upper() for marks in figure["points"]] == ["#009E73", "#D55E00", "#0072B2"]


def test_7_three_regions_around_a_large_triangle():
    figure = Drawn(7)
    (triangle,) = figure["ambiguity"]
    assert triangle.fill and len(triangle.rings[0]) == 4 and len(figure["region"]) == 3
    assert make_partition(figure.model, figure.scene.view, shared=False).share() > 0.1


@pytest.mark.parametrize("number", [8, 11])
def test_8_and_11_the_ambiguous_places_are_shared_among_all_classes(number):
    figure = Drawn(number)
    pieces = make_partition(figure.model, figure.scene.view, shared=True).pieces
    assert {piece.winner for piece in pieces if piece.doubt} == {0, 1, 2} and len(figure["region"]) == 3
    assert figure["ambiguity"] and all(area.fill is None for area in figure["ambiguity"])


def test_10_three_probes_with_double_arrows_solid_where_positive():
    figure = Drawn(10)
    positive = figure.model.decision_function(figure.scene.probes) > 0
    assert positive.sum(axis=1).tolist() == [1, 2, 0] and {"P", "Q", "R"} <= figure.texts
    assert [(not arrow.dash, arrow.heads) for arrow in figure["arrow"]] == [(each, 2) for each in positive.ravel()]


def test_12_the_small_class_is_lost_and_then_rescued(written):
    before, after = (fit(panel).confusion()[0, 0] for panel in panel_scenes(FIGURES[11].scene()))
    assert (before, after) == (0, 5) and "= 2.5" in text_of(written[11])


def test_13_a_tree_of_four_classes_beside_its_regions(written):
    figure = Drawn(13)
    assert len(figure["region"]) == 4 and [node.name for node in figure.diagram("node")] == ["d1-2", "d3-4", "d12-34"]
    assert "3 lost" in text_of(written[12])


def test_14_a_graph_of_four_classes_with_one_path_lit(written):
    figure = Drawn(14)
    assert (len(figure.diagram("node")), len(figure.diagram("path")), len(figure.diagram("winner"))) == (6, 3, 1)
    assert "not 4" in text_of(written[13])
