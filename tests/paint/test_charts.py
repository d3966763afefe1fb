import io
import json
import subprocess
import sys
from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest
from matplotlib.figure import Figure
from pypdf import PdfReader

from svmviz.analysis.gram import gram_of
from svmviz.analysis.lift import QUADRATIC
from svmviz.analysis.sweep import Sweep
from svmviz.course.presets import preset
from svmviz.export.figures import Options, export_panels
from svmviz.multiclass.class_edits import rename_class
from svmviz.multiclass.training import fit
from svmviz.paint.mpl.charts import chart_panels, paint_chart
from svmviz.paint.plotly.charts import chart_figures
from svmviz.picture.charts.catalogue import CHARTS as CATALOGUE
from svmviz.picture.charts.catalogue import chart_of
from svmviz.picture.charts.counts import counts_chart
from svmviz.picture.charts.gram import gram_chart
from svmviz.picture.charts.lift import lift_chart
from svmviz.picture.charts.loss import loss_chart
from svmviz.picture.charts.steps import draw_step, steps_chart
from svmviz.picture.charts.sweep import map_chart, sweep_chart
from svmviz.scene import Scene
from svmviz.scene.looks import ALL_MARKERS
from svmviz.svm.trace import trace

AWKWARD = r"<b>$\x$</b>"


@cache
def parts(**settings):
    scene = rename_class(preset("moons", count=10), 1, AWKWARD).replace(x_name=AWKWARD, **settings)
    model = fit(scene)
    return scene, model, model.machines[0]


def smo_trace():
    solution = parts()[2].solution
    return trace(solution.X, solution.y, solution.C, solution.f.kernel, "smo")


CHARTS = {
    "counts": lambda: counts_chart(3),
    "surface": lambda: lift_chart(*parts()),
    "lift": lambda: lift_chart(*parts(**QUADRATIC)),
    "gram": lambda: gram_chart(parts()[0], gram_of(*parts()[1:])),
    "sweep": lambda: sweep_chart([Sweep(*parts()[1:]).measure(C) for C in (0.1, 10)], 1),
    "map": lambda: map_chart({(1, 0.1): 0.5, (10, 0.1): 0.925}, (0.1, 1), parts()[0].settings),
    "loss": lambda: loss_chart(*parts()),
    "steps": lambda: steps_chart(smo_trace(), 2, 1.0),
}


def file_of(chart, format):
    return export_panels(chart_panels(chart, Options()), format)


@pytest.mark.parametrize("name", CHARTS)
@pytest.mark.slow
def test_both_painters_draw_every_plot_and_the_file_is_all_vectors(name):
    chart = CHARTS[name]()
    for figure in json.loads(json.dumps(chart_figures(chart), allow_nan=False)):
        for version in (figure, figure.get("still", figure)):
            assert go.Figure(version["data"], version["layout"]).data  # It refuses any field that Plotly lacks.
    (page,) = PdfReader(io.BytesIO(file_of(chart, "pdf"))).pages
    assert not page.images
    assert all(plot.title.split()[0] in page.extract_text() for plot in chart.plots)


def test_the_same_chart_gives_the_same_bytes():
    assert file_of(CHARTS["gram"](), "svg") == file_of(CHARTS["gram"](), "svg")


@pytest.mark.parametrize("name", ["surface", "gram"])
def test_the_users_text_stays_text(name):
    chart = CHARTS[name]()
    figure = chart_figures(chart)[0]
    figure["layout"].pop("scene", None)  # The axes of a box are written in another way.
    shown = json.dumps([figure["data"], figure["layout"], figure.get("still")])
    assert "&lt;b&gt;" in shown and "$" not in shown
    assert AWKWARD in PdfReader(io.BytesIO(file_of(chart, "pdf"))).pages[0].extract_text()


def test_both_painters_draw_the_same_counts():
    chart, figure = counts_chart(3), Figure()
    paint_chart(figure, chart, Options())
    for shown, ax, expected in zip(
        chart_figures(chart), figure.axes, ([499_500, 1000, 999, 100, 1], [499_500, 1000, 999, 100, 10]), strict=True
    ):
        assert [line.get_ydata()[-1] for line in ax.lines[:5]] == expected
        assert [trace["y"][-1] for trace in shown["data"]] == expected


def test_the_map_has_c_across_and_gamma_up_and_frames_the_scenes_cell():
    (heat,) = CHARTS["map"]().plots
    assert [cell[:3] for cell in heat.texts] == [(2, 0, "50"), (3, 0, "92.5")]
    assert heat.framed == ((3, 0),)


def test_the_lifted_plane_parts_the_rings():
    scene = preset("rings").replace(**QUADRATIC)
    model = fit(scene)
    (space,) = lift_chart(scene, model, model.machines[0]).plots
    a, b, c = space.flats[0].corners[:3]
    inner, outer = (set(np.sign((cloud.at - a) @ np.cross(b - a, c - a))) for cloud in space.clouds[:2])
    assert len(inner) == len(outer) == 1 and inner != outer


def test_the_surface_says_what_it_is_and_is_cut_where_f_is_zero():
    (space,) = lift_chart(*parts()).plots
    assert "not the feature space" in space.title
    assert parts()[1].decision_function(np.vstack(space.paths)[:, :2]) == pytest.approx(0, abs=0.02)


def test_a_step_draws_its_own_boundary_and_lights_its_pair():
    scene, model, machine = parts()
    step = smo_trace().steps[1]
    shapes = {shape.role: shape for shape in draw_step(scene, model, machine, step, (600, 400)).shapes}
    on_line = np.vstack(shapes["boundary"].paths)
    assert step.f(on_line) == pytest.approx(0, abs=0.01) and np.abs(machine.f(on_line)).max() > 0.1
    assert sorted(shapes["lit"].at.tolist()) == sorted(scene.points[step.alpha > 0].tolist())


def test_plotly_has_every_marker_flat_and_in_space():
    scene = preset("pinwheel")
    for marker in ALL_MARKERS:
        model = fit(chosen := scene.replace(markers=[marker, "triangle"]))
        chart = lift_chart(chosen, model, model.machines[0])
        assert "▲" in [trace.get("text") for trace in chart_figures(chart)[0]["data"]]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("price ($)", "price ($)"), ("R&D < 5", "R&D <\u2060 5"), ("&lt; 5 %", "&lt; 5 %"), ("<b>", "<\u2060b>")],
)
def test_the_axes_of_a_box_hold_characters_and_not_entities(name, shown):
    scene, model, machine = parts()
    (figure,) = chart_figures(lift_chart(scene.replace(y_name=name), model, machine))
    assert figure["layout"]["scene"]["yaxis"]["title"]["text"] == shown


def test_the_still_box_keeps_higher_points_higher_and_needs_no_webgl():
    scene = Scene([[0, 0], [0, 0.01], [1, 1], [-1, -1]], [1, 1, 2, 2], C=100, **QUADRATIC)
    model = fit(scene)
    still = chart_figures(lift_chart(scene, model, model.machines[0]))[0]["still"]
    assert {trace["type"] for trace in still["data"]} == {"scatter"}
    low, high = (trace["y"] for trace in still["data"] if trace.get("name") in ("Class 1", "Class 2"))
    assert high[0] == high[1] > max(low)


def test_figures_are_made_without_plotly_or_matplotlib():
    script = (
        "import sys, svmviz.picture.charts.catalogue; from svmviz.paint.plotly.charts import chart_figures;"
        "from svmviz.picture.charts.counts import counts_chart; chart_figures(counts_chart(3)); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"plotly", "matplotlib"} & set(loaded)


def test_the_three_losses_meet_at_the_boundary_and_each_point_sits_at_its_slack():
    scene = Scene([[-3, 0], [-1, 0], [1, 0], [3, 0], [-2, 0], [-9, 0]], list("aabbba"))  # f = −x/2 − ½
    model = fit(scene)
    zero_one, logistic, hinge, positive, negative = loss_chart(scene, model, model.machines[0]).plots[0].series
    for curve in (zero_one, logistic, hinge):
        assert np.interp(0, curve.x, curve.y) == pytest.approx(1, abs=1e-4)
    assert np.interp(1, logistic.x, logistic.y) == pytest.approx(0.4519, abs=1e-3)
    assert [*positive.x, *negative.x] == pytest.approx([1, 0, 4, 1, 2, -0.5])
    assert [*positive.y, *negative.y] == pytest.approx([0, 1, 0, 0, 0, 1.5])


@pytest.mark.parametrize("name", CATALOGUE)
def test_each_chart_is_made_from_its_name(name):
    scene = preset("moons", count=3)
    titles = {"lift": "surface", "gram": "Gram", "sweep": "error", "map": "accuracy", "loss": "costs", "steps": "Dual"}
    assert titles[name] in chart_of(name, scene, fit(scene)).plots[0].title
