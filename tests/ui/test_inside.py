import io
import json
import math
from itertools import cycle

import numpy as np
import pytest
from pypdf import PdfReader

from svmviz.analysis import sweep
from svmviz.course.presets import preset
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.training import fit
from svmviz.scene import Scene
from svmviz.scene.edits import with_kernel
from svmviz.svm.kernels import KERNELS
from svmviz.ui.inside import beat, figures, network
from svmviz.ui.inside.views import VIEWS
from tests.ui.degenerate import DEGENERATE
from tests.ui.harness import open_page, put, scene_of

SMALL = preset("pets", count=3)


@pytest.fixture
def coarse(monkeypatch):
    """Only the ends of each sweep, where the trouble is."""
    monkeypatch.setattr("svmviz.ui.inside.sweep.SWEPT_C", sweep.SWEPT_C[::16])
    monkeypatch.setattr("svmviz.ui.inside.grid_search.MAPPED_C", sweep.MAPPED_C[::6])
    monkeypatch.setattr(sweep, "_MAPPED_GAMMAS", 2)
    monkeypatch.setattr(sweep, "SMO_BUDGET", 200)


@pytest.fixture(scope="module")
def visitor():
    """One session sees scene after scene, so whatever it keeps from the last must not get in the way."""
    return open_page("inside")


def words(app):
    kinds = "markdown", "caption", "info", "warning", "success", "error"
    return " ".join(element.value for kind in kinds for element in app.main.get(kind)).replace("\\", "")


def tour(app, scene):
    """Each view's key, with "result" or the reason that it gives instead."""
    put(app, scene)
    outcomes = {}
    for key in VIEWS:
        app.query_params["view"] = key
        assert not app.run().exception, key
        body = app.get_by_key(f"view-{key}")
        reasons = [alert.value.replace("\\", "") for alert in (*body.warning, *body.info)]
        outcomes[key] = "result" if body.get("plotly_chart") or body.get("metric") else reasons[0]
    assert scene_of(app) == scene  # looking changes nothing, and leaves no teaching aid behind
    return outcomes


@pytest.mark.parametrize(
    ("strategy", "kernel"), [*zip(STRATEGIES, cycle(KERNELS)), *(("ovr", name) for name in KERNELS)]
)
def test_every_view_with_each_strategy_and_kernel(strategy, kernel, visitor, coarse):
    for key, outcome in tour(visitor, SMALL.replace(strategy=strategy, kernel=kernel)).items():
        no_gamma = (key, kernel) == ("map", "linear")
        expected = "no two-class machine" if STRATEGIES[strategy].joint else "has no γ" if no_gamma else "result"
        assert expected in outcome, key


@pytest.mark.parametrize("name", DEGENERATE)
def test_every_view_of_a_degenerate_scene_is_a_result_or_a_reason(name, visitor, coarse):
    scene, reason = DEGENERATE[name]
    outcomes = tour(visitor, scene)
    if reason:
        assert all(reason in outcome for outcome in outcomes.values())
    else:
        assert {key for key, outcome in outcomes.items() if outcome != "result"} <= {"map"}, outcomes


def test_only_the_visible_view_is_computed(monkeypatch):
    shown = []
    for key, view in VIEWS.items():
        monkeypatch.setitem(VIEWS, key, view._replace(show=lambda subject, key=key: shown.append(key)))
    app = open_page("inside", view="gram")
    app.segmented_control(key="inside-view").set_value("lift").run()
    assert (shown, app.query_params["view"]) == (["gram", "lift"], "lift")
    open_page("playground")
    open_page("inside", view="nonsense")
    assert shown == ["gram", "lift", "formulas"]


def test_the_views_are_of_the_machine_in_focus():
    app = open_page("inside", SMALL.replace(focus="d23"))
    assert float(app.metric[2].value) == pytest.approx(2 / fit(SMALL).machines[2].f.norm, rel=0.01)


@pytest.mark.parametrize(
    ("view", "changes", "button", "then"),
    [
        ("gram", {"strategy": "ww-qp"}, "use-ovo", "holds on these points"),
        ("gram", {"kernel": "rbf"}, "use-sigmoid", "Mercer's condition fails"),
        ("gram", {"kernel": "sigmoid", "coef0": -1}, "use-rbf", "holds on these points"),
        ("gram", {"C": math.inf, "points": np.zeros((9, 2))}, "use-soft", "holds on these points"),
        ("lift", {}, "use-quadratic", "This lift is exact"),
    ],
)
def test_one_click_applies_what_a_view_needs(view, changes, button, then):
    app = open_page("inside", SMALL.replace(**changes), view=view)
    assert then not in words(app)
    assert then in words(app.button(key=button).click().run())


@pytest.mark.parametrize(("view", "button"), [("gram", "use-sigmoid"), ("lift", "use-quadratic"), ("map", "use-rbf")])
def test_an_offered_kernel_neither_takes_over_old_settings_nor_leaves_its_own(view, button, coarse):
    app = open_page(
        "inside", SMALL.replace(kernel="poly", gamma=77, degree=9, coef0=5).replace(kernel="linear"), view=view
    )
    offered = scene_of(app.button(key=button).click().run())
    assert offered.settings.gamma == SMALL.usual_gamma and offered.settings.degree != 9 and offered.settings.coef0 != 5
    usual = SMALL.replace(kernel="poly", gamma="scale").settings
    assert with_kernel(with_kernel(offered, "linear"), "poly").settings == usual


def test_weights_show_as_each_points_own_c():
    scene = Scene([[-1, 0], [1, 0], [5, 0]], list("abb"), C=2, sample_weight=[3, 0.5, 0])
    table = open_page("inside", scene, view="points").dataframe[0].value
    assert dict(zip(table["i"], table["C"], strict=True)) == {1: 6, 2: 1}


def test_the_table_has_each_points_alpha_slack_and_role():
    scene = Scene([[-3, 0], [-1, 0], [1, 0], [3, 0], [-2, 0], [-9, 0]], list("aabbba"))  # f = −x/2 − ½
    table = open_page("inside", scene, view="points").dataframe[0].value.set_index("i")
    assert table["ξ"].sort_index().tolist() == pytest.approx([0, 1, 0, 0, 1.5, 0])
    assert table.index[:2].tolist() == [5, 2]
    assert table["Role"][[5, 2, 1, 6]].tolist() == [
        "Misclassified",
        "Inside the margin",
        "On the margin",
        "Not a support vector",
    ]


@pytest.mark.parametrize(
    ("line", "width", "verdict"),
    [([2, 0, 2, 1], "4", "A draw"), ([1, 0, 1, 1], "2", "turn and slide"), ([9, 0, 9, 1], "–", "2 points are on")],
)
def test_a_line_is_judged_against_the_hard_margin(line, width, verdict):
    app = open_page("inside", Scene([[0, 0], [0, 2], [4, 0], [4, 2]], [1, 1, 2, 2], C=0.01, kernel="rbf"), view="beat")
    put(app, scene_of(app, beat.SLOT).replace(lines=[line]), beat.SLOT)
    assert [metric.value for metric in app.run().metric] == [width, "4"]
    assert verdict in words(app)


def test_inseparable_points_are_swapped_for_an_example():
    app = open_page("inside", preset("xor"), view="beat")
    assert "No straight line separates" in words(app) and len(scene_of(app, beat.SLOT).points) == 20


def test_a_new_probe_takes_the_place_of_the_networks_old_one():
    app = open_page("inside", SMALL, view="network")
    put(app, scene_of(app, network.SLOT).replace(probes=[(0, 0), (1.25, 2)]), network.SLOT)
    assert "1.25" in app.run().get("plotly_chart")[0].proto.spec
    assert scene_of(app, network.SLOT).probes.tolist() == [[1.25, 2]] and scene_of(app) == SMALL


@pytest.mark.parametrize("solver", ["smo", "chunking"])
def test_the_player_steps_goes_back_resets_and_reaches_the_optimum(solver):
    scene = preset("pets")
    app = open_page("inside", scene, view="steps")
    app.segmented_control(key="steps-solver").set_value(solver).run()
    for button, step in (("step", 1), ("step", 2), ("back", 1), ("reset", 0)):
        app.button(key=f"steps-{button}").click().run()
        assert app.slider(key="steps-at").value == step
    app.slider(key="steps-at").set_value(int(app.slider(key="steps-at").max)).run()
    assert "Optimum reached" in words(app) and words(app).count(f"{fit(scene).machines[0].objective:.6g}") == 2


def test_a_solver_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr("svmviz.svm.trace.MAX_STEPS", 3)
    app = open_page("inside", preset("wine"), view="steps")
    assert "The budget ran out" in words(app.slider(key="steps-at").set_value(3).run())


def test_the_best_cell_is_applied_and_the_map_is_not_measured_again(coarse, monkeypatch):
    app = open_page("inside", SMALL.replace(kernel="rbf"), view="map")
    monkeypatch.delattr(sweep.Sweep, "accuracy")
    label = app.button(key="use-best").label
    settings = scene_of(app.button(key="use-best").click().run()).settings
    assert not app.exception and label.endswith(f"C = {settings.C:g}, γ = {settings.gamma:g}")


def test_too_few_points_cost_the_sweep_one_curve_and_the_map_everything(coarse):
    scene = preset("pinwheel").replace(kernel="rbf")
    app = open_page("inside", scene, view="sweep")
    assert "needs at least 3 points" in words(app)
    assert json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert "needs at least 3 points" in open_page("inside", scene, view="map").warning[0].value


@pytest.mark.parametrize(
    ("view", "text"),
    [
        ("points", "Support vector"),
        ("steps", "KKT violation"),
        ("sweep", "SMO steps"),
        ("map", "accuracy"),
        ("lift", "cut at zero"),
        ("gram", "eigenvalues"),
        ("network", "Kernel units"),
    ],
)
def test_each_figure_downloads(view, text, coarse, monkeypatch):
    files = []
    monkeypatch.setattr(figures.st, "download_button", lambda label, data, *rest, **options: files.append(data))
    app = open_page("inside", SMALL.replace(kernel="rbf"), view=view)
    assert not files
    app.session_state["download"] = True
    app.run()
    assert text in PdfReader(io.BytesIO(files[0])).pages[0].extract_text()
