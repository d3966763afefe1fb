import base64
import io
import math
from itertools import cycle

import numpy as np
import pytest
from pypdf import PdfReader

from svmviz.analysis import sweep, tuning
from svmviz.analysis.cross_validation import model_accuracy
from svmviz.course.presets import preset
from svmviz.live.pages.inside import MENU
from svmviz.live.pages.views import VIEWS, points, steps, work
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.training import fit
from svmviz.scene import Scene, from_dict
from svmviz.scene.edits import with_kernel
from svmviz.svm.kernels import KERNELS
from tests.live.degenerate import DEGENERATE
from tests.live.talk import frame
from tests.live.views import Shown, view

SMALL = preset("pets", count=3)
LINE = Scene([[-3, 0], [-1, 0], [1, 0], [3, 0], [-2, 0], [-9, 0]], list("aabbba"))  # f = −x/2 − ½
SQUARE = Scene([[0, 0], [0, 2], [4, 0], [4, 2]], [1, 1, 2, 2], C=0.01, kernel="rbf")


@pytest.fixture
def coarse(monkeypatch):
    """Only the ends of each sweep, where the trouble is."""
    monkeypatch.setattr("svmviz.live.pages.views.sweep.SWEPT_C", tuning.SWEPT_C[::16])
    monkeypatch.setattr("svmviz.live.pages.views.grid_search.MAPPED_C", tuning.MAPPED_C[::6])
    monkeypatch.setattr(tuning, "GAMMA_COUNT", 2)
    monkeypatch.setattr(sweep, "SMO_BUDGET", 200)


def tour(scene):
    """Each view's name, with "result" or the reason that it gives instead."""
    shown = {name: view(name, scene) for name in VIEWS}
    shown["beat"] = Shown("inside.challenge", scene)
    if shown["beat"].find("inside.beat"):
        shown["beat"] = shown["beat"].inner("inside.beat").inner("inside.board")
    outcomes = {}
    for name, panel in shown.items():
        has_result = {"chart", "picture", "mathml", "meter"} & {control["kind"] for control in panel.controls}
        outcomes[name] = panel.text("refusal") or ("result" if has_result else "nothing")
    return outcomes


@pytest.mark.parametrize(
    ("strategy", "kernel"),
    [*zip(STRATEGIES, cycle(["rbf", "linear", "poly"])), *(("ovr", name) for name in KERNELS)],
)
def test_every_view_with_each_strategy_and_kernel(strategy, kernel, coarse):
    expected = dict.fromkeys(MENU, "result")
    if kernel == "linear":
        expected["map"] = "has no γ"
    if STRATEGIES[strategy].joint:
        expected["steps"] = expected["network"] = "no two-class machine"
    for name, outcome in tour(SMALL.replace(strategy=strategy, kernel=kernel)).items():
        assert expected[name] in outcome, name


@pytest.mark.parametrize("name", DEGENERATE)
@pytest.mark.slow
def test_every_view_of_a_degenerate_scene_is_a_result_or_a_reason(name, coarse):
    scene, reason = DEGENERATE[name]
    outcomes = tour(scene)
    if reason:
        assert all(reason in outcome for outcome in outcomes.values())
    else:
        map_outcome = outcomes.pop("map")
        assert map_outcome == "result" or "no γ" in map_outcome or "at least 3 points" in map_outcome
        assert set(outcomes.values()) == {"result"}, outcomes


@pytest.mark.parametrize("name", VIEWS)
def test_beside_a_lesson_a_view_fits_its_place_and_offers_no_other_kernel(name, coarse):
    shown = Shown(f"views.{name}", SMALL.replace(kernel="rbf"), width=340, height=560)
    pictures = [control["value"]["size"] for control in shown.controls if control["kind"] == "picture"]
    charts = [control for control in shown.controls if control["kind"] == "chart"]
    heights = [chart["plotHeight"] * math.ceil(len(chart["figures"]) / chart["columns"]) for chart in charts]
    assert all(width <= 340 for width, _height in pictures)
    assert sum(heights) + sum(height for _width, height in pictures) <= 560
    assert not {"button", "popover", "split"} & {control["kind"] for control in shown.controls}
    assert not shown.find("refusal")


def test_the_page_asks_only_for_the_view_of_its_address_or_the_one_where_it_was_left():
    def body(**fields):
        names = [c["name"] for c in Shown("inside.page", SMALL, **fields).controls if c["kind"] == "panel"]
        return [name for name in names if name.startswith(("views.", "inside."))]

    left_at_lift = {"tab:inside:view": "lift"}
    assert body(query={"view": "gram"}, memory=left_at_lift) == ["views.gram"]
    assert body(memory=left_at_lift) == ["views.lift"]
    assert body(query={"view": "nonsense"}) == ["inside.formulas"]
    assert Shown("inside.page", SMALL).use("view", "map").reply["go"]["query"] == {"view": "map"}


def test_the_views_are_of_the_machine_in_focus():
    width = view("formulas", SMALL.replace(focus="d23")).text("width-value")
    assert float(width) == pytest.approx(2 / fit(SMALL).machines[2].f.norm, rel=0.01)


@pytest.mark.parametrize(
    ("name", "changes", "button", "then"),
    [
        ("steps", {"strategy": "ww-qp"}, "use-ovo", "Step 0"),
        ("gram", {"kernel": "rbf"}, "use-sigmoid", "Mercer's condition fails"),
        ("gram", {"kernel": "sigmoid", "coef0": -1}, "use-rbf", "holds on these points"),
        ("gram", {"C": math.inf, "points": np.zeros((9, 2))}, "use-soft", "holds on these points"),
        ("lift", {}, "use-quadratic", "This lift is exact"),
    ],
)
def test_one_click_applies_what_a_view_needs(name, changes, button, then):
    shown = view(name, SMALL.replace(**changes))
    assert then not in shown.text()
    assert then in shown.use(button).text()


@pytest.mark.parametrize(("name", "button"), [("gram", "use-sigmoid"), ("lift", "use-quadratic"), ("map", "use-rbf")])
def test_an_offered_kernel_neither_takes_over_old_settings_nor_leaves_its_own(name, button, coarse):
    scene = SMALL.replace(kernel="poly", gamma=77, degree=9, coef0=5).replace(kernel="linear")
    offered = view(name, scene).use(button).scene
    assert offered.settings.gamma == SMALL.usual_gamma and offered.settings.degree != 9 and offered.settings.coef0 != 5
    usual = SMALL.replace(kernel="poly", gamma="scale").settings
    assert with_kernel(with_kernel(offered, "linear"), "poly").settings == usual


def test_weights_show_as_each_points_own_c():
    scene = Scene([[-1, 0], [1, 0], [5, 0]], list("abb"), C=2, sample_weight=[3, 0.5, 0])
    table = view("points", scene).columns("points-table")
    assert dict(zip(table["i"], table["C"], strict=True)) == {"1": "6", "2": "1"}


def test_the_table_has_each_points_alpha_slack_and_role():
    table = view("points", LINE).columns("points-table")
    assert table["i"][:2] == ["5", "2"] and table["ξ"] == ["1.5", "1", "0", "0", "0", "0"]
    role = dict(zip(table["i"], table["Role"], strict=True))
    assert [role[i] for i in "5216"] == ["Misclassified", "Inside the margin", "On the margin", "Not a support vector"]


def test_a_point_is_chosen_on_the_plane_or_in_the_table_and_its_page_is_turned_to(monkeypatch):
    monkeypatch.setattr(points, "PAGE_SIZE", 4)
    shown = view("points", LINE)
    assert "Point 2: α = 1, ξ = 1," in shown.use("points-table", "1").text("about")
    assert "Point 6: α = 0" in shown.use("points-plane", "-9.1,0.1").text("about")
    assert shown.columns("points-table")["i"][shown.find("points-table")["chosen"]] == "6"
    assert shown.find("table-page")["value"] == "1"
    assert "Misclassified 1" in shown.use("points-plane", "-6,3").text("about")
    assert "could not be read" in shown.use("points-plane", "nan,1").reply["error"]


@pytest.mark.parametrize(
    ("strategy", "headings"),
    [("ww-qp", ["αᵢ₁", "αᵢ₂", "ξᵢ₁", "ξᵢ₂"]), ("crammer-singer", ["αᵢ₁", "αᵢ₂", "ξ"]), ("ww-lp", ["α", "ξᵢ₁", "ξᵢ₂"])],
)
def test_each_joint_programme_shows_its_own_alpha_and_xi(strategy, headings):
    assert list(view("points", LINE.replace(strategy=strategy)).columns("points-table"))[2:] == headings


def test_with_two_classes_the_joint_slack_is_twice_the_binary_machines():
    shown = view("points", LINE.replace(strategy="ww-qp"))
    first, second = list(zip(*shown.columns("points-table").values(), strict=True))[:2]
    assert (first, second) == (("5", "b", "1", "–", "3", "–"), ("2", "a", "–", "1", "–", "2"))
    assert "Against a it falls short by 3" in shown.use("points-table", "0").text("about")


def test_the_losses_are_summed_over_the_machines_points():
    assert "6 points: 0/1 loss 2, hinge loss 2.5, logistic loss 3.52" in view("loss", LINE).text("sums")


def beat(scene):
    return Shown("inside.challenge", scene).inner("inside.beat").inner("inside.board")


@pytest.mark.parametrize(
    ("line", "width", "verdict"),
    [([2, 0, 2, 1], "4", "A draw"), ([1, 0, 1, 1], "2", "turn and slide"), ([9, 0, 9, 1], "–", "2 points are on")],
)
def test_a_line_is_judged_against_the_hard_margin(line, width, verdict):
    game = beat(SQUARE)
    first = game.scene
    game.scene = first.replace(lines=[line])
    game.ask()
    assert (game.text("your-width-value"), game.text("best-width-value")) == (width, "4")
    assert verdict in game.text("verdict")
    assert game.use("start-again").scene == first


def test_the_game_has_only_its_two_classes_in_their_own_colours_and_its_own_undo():
    scene = SMALL.replace(focus="d23")
    game = beat(scene)
    assert (game.scene.classes, game.scene.colours) == (scene.classes[1:], scene.colours[1:])
    assert "no points" not in str(frame(game.scene))
    assert game.find("history")
    header = Shown("inside.page", scene, query={"view": "beat"}).find("inside-controls")
    assert "history" not in header["names"]


def test_the_svms_line_is_shown_on_request_and_hidden_for_a_new_game():
    game = beat(SQUARE)
    assert "boundaries" not in game.scene.layers
    assert "boundaries" in game.use("reveal", True).scene.layers
    assert "boundaries" not in game.use("start-again").scene.layers


def test_inseparable_points_are_swapped_for_an_example():
    shown = Shown("inside.challenge", preset("xor"))
    assert "No straight line separates" in shown.text() and len(shown.inner("inside.beat").scene.points) == 20


def test_the_networks_probe_stays_when_c_changes_but_not_when_the_points_do():
    copy = Shown("inside.network_copy", SMALL).inner("inside.network")
    copy.scene = copy.scene.replace(probes=[(1.25, 2)])
    assert "1.25" in str(copy.ask().inner("views.network").find("network")["value"])
    memory = copy.find("remember")["value"]["remember"]

    def first_probe(scene):
        start = Shown("inside.network_copy", scene, memory=memory).find("inside.network")["start"]
        return from_dict(start["scene"]).probes.tolist()

    assert first_probe(SMALL.replace(C=77)) == [[1.25, 2]]
    assert first_probe(SMALL.replace(points=SMALL.points + 1)) == SMALL.probes[:1].tolist()


def go_to_step(shown, step):
    return shown.set("player", shown.find("player")["value"] | {"step": step})


@pytest.mark.parametrize("solver", ["smo", "chunking"])
def test_the_player_reaches_the_optimum_and_starts_again_for_another_problem(solver):
    scene = preset("pets")
    shown = view("steps", scene).set("solver", solver)
    assert "Step 1 of" in go_to_step(shown, 1).text("commentary")
    ending = go_to_step(shown, 10**6).text("commentary")
    assert "Optimum reached" in ending and ending.count(f"{fit(scene).machines[0].objective:.6g}") == 2
    shown.scene = scene.replace(C=0.5)
    assert "Step 0 of" in shown.ask().text("commentary")


def test_a_solver_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr("svmviz.svm.trace.MAX_STEPS", 3)
    monkeypatch.setattr(steps, "_recording", steps._recording.__wrapped__)
    assert "The budget ran out" in go_to_step(view("steps", preset("wine")), 3).text()


def test_the_map_scores_the_whole_classifier_or_on_request_one_machine():
    scene = preset("pets", count=5, noise=2.5).replace(kernel="rbf")
    gamma = tuning.gammas_for(scene)[3]
    model = fit(scene)
    whole = model_accuracy(scene.replace(C=1, gamma=gamma))
    alone = sweep.Sweep(model, model.machines[0]).accuracy(1, gamma)
    assert whole != pytest.approx(alone)

    shown = view("map", scene)
    assert shown.figures("map")[0]["data"][0]["z"][3][2] == pytest.approx(100 * whole)
    assert shown.use("use-best").scene == tuning.tune(scene)
    assert shown.set("scored", "machine").figures("map")[0]["data"][0]["z"][3][2] == pytest.approx(100 * alone)
    assert "Use the best for d12" in shown.text("use-best")


def test_the_sweeps_best_c_is_the_one_that_tune_finds():
    scene = preset("pets", count=5, noise=2.5)
    assert view("sweep", scene).use("use-best").scene == tuning.tune(scene) != scene


def test_a_clicked_cell_is_applied_and_the_map_is_not_measured_again(monkeypatch):
    scene = preset("moons", count=3)
    shown = view("map", scene)
    monkeypatch.delattr(sweep.ClassifierSweep, "accuracy")
    settings = shown.use("map", "4,1").scene.settings
    assert (settings.C, settings.gamma) == (100, tuning.gammas_for(scene)[1])
    assert shown.figures("map")[0]["layout"]["shapes"][0]["x0"] == 3.5


def test_stopped_work_keeps_its_results_and_carries_on_from_them(monkeypatch):
    monkeypatch.setattr(work, "SLICE_SECONDS", 0)
    shown = view("map", preset("moons", count=3), finish=False).ask()
    assert shown.find("work")["done"] == 2 and not shown.find("use-best")

    shown.set("work", shown.local["work"] | {"stopped": True}).ask()
    assert shown.find("work")["words"]["stopped"] == "Stopped after 2 of 56."
    assert len(shown.figures("map")[0]["layout"]["annotations"]) == 2 and shown.find("use-best")

    assert shown.set("work", shown.local["work"] | {"stopped": False}).find("work")["done"] == 3
    shown.scene = shown.scene.replace(points=shown.scene.points + 1)
    assert shown.ask().find("work")["done"] == 1


def test_too_few_points_cost_the_sweep_one_curve_and_the_map_everything(coarse):
    scene = preset("pinwheel").replace(kernel="rbf")
    shown = view("sweep", scene)
    assert "needs at least 3 points" in shown.text("notes")
    training, validated = (figure["data"][0]["y"] for figure in shown.figures("sweep")[:2])
    assert None not in training and set(validated) == {None}
    assert "needs at least 3 points" in view("map", scene).text("refusal")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("points", "Support vector"),
        ("loss", "Hinge loss"),
        ("steps", "KKT violation"),
        ("sweep", "SMO steps"),
        ("map", "accuracy"),
        ("lift", "cut at zero"),
        ("gram", "eigenvalues"),
        ("network", "Kernel units"),
    ],
)
@pytest.mark.slow
def test_each_figure_downloads(name, text, coarse):
    shown = view(name, SMALL.replace(kernel="rbf"))
    (save,) = (control for control in shown.controls if control["label"] == f"Save {name}.pdf")
    data = base64.b64decode(shown.use(save["name"]).reply["download"]["base64"])
    assert text in PdfReader(io.BytesIO(data)).pages[0].extract_text()


def test_in_the_low_place_of_present_mode_the_steps_stand_beside_their_curves():
    shown = Shown("views.steps", SMALL, width=540, height=400)
    assert shown.find("figures")["kind"] == "split"
    assert 2 * shown.find("steps")["plotHeight"] <= 300
