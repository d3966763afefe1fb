"""The equations as they are written down: in plain text, in LaTeX, and on the exercise sheets."""

import re

import numpy as np
import pytest

from svmviz import Scene, fit
from svmviz.analysis.equations import equations_of
from svmviz.analysis.notation import PLAIN
from svmviz.course.presets import preset
from svmviz.export import latex
from svmviz.export.figures import export
from svmviz.numerals import signed
from tests.paint.samples import awkward_scene, pages, text_of


def python(written):
    """What a student reads, as Python."""
    written = written.replace("−", "-").replace("₁", "1").replace("₂", "2")
    written = re.sub(r"‖s - (.)‖²", r"((s - \1) @ (s - \1))", written).replace("·", "@")
    written = re.sub("[²³⁴]", lambda power: f"**{'²³⁴'.index(power[0]) + 2} ", written)
    written = re.sub(r"(?<=\d) ?(?=[xzsK(])", "*", written)
    return re.sub(r"K\((\(.*?\))", r"K(np.array(\1)", written)


def worked_out(equations, place):
    names = {"x": np.array(place), "x1": place[0], "x2": place[1], "np": np, "exp": np.exp, "tanh": np.tanh}
    for definition in PLAIN.definitions(equations):
        left, right = definition.split(" = ")
        exec(f"K = lambda {left[2:-1]}: {python(right)}" if left[0] == "K" else python(definition), names)
    names["z"] = np.array([names.get("z1"), names.get("z2")])
    return [eval(python(" ".join(PLAIN.terms(each, equations))), names) for each in equations.by_machine]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"kernel": "poly", "degree": 3},
        {"kernel": "poly", "degree": 2, "coef0": 0},
        {"kernel": "poly", "degree": 4, "coef0": -0.5, "gamma": 0.05},
        {"kernel": "rbf"},
        {"kernel": "sigmoid", "gamma": 0.02, "coef0": -1},
        {"strategy": "ww-lp", "kernel": "rbf"},
        {"strategy": "ww-qp"},
    ],
)
def test_the_written_equations_give_the_models_values(settings, standardize):
    model = fit(preset("pets"), standardize=standardize, **settings)
    probes = np.array([[2.2, 2.8], [-3, 0.5]])
    equations = equations_of(model, probes)
    assert np.allclose([worked_out(equations, probe) for probe in probes], model.decision_function(probes), atol=0.003)


def test_points_far_from_the_origin_get_more_digits():
    model = fit(preset("pets").points + 123456.789, preset("pets").labels)
    probe = model.scene.points[:1]
    assert np.allclose(worked_out(equations_of(model, probe), probe[0]), model.decision_function(probe), atol=0.003)


def test_the_pinwheel_in_latex():
    scene = preset("pinwheel")
    assert latex.formulas(scene, fit(scene)).splitlines() == [
        r"\begin{align*}",
        r"  d_{12}(x) &= x_1 - 2 \\",
        r"  d_{13}(x) &= 0.5\,x_1 + 0.75\,x_2 + 1.75 \\",
        r"  d_{23}(x) &= -0.4\,x_1 + 0.8\,x_2 - 1.8",
        r"\end{align*}",
    ]
    table = latex.probe_tables(scene, fit(scene))
    assert r"$P = (-1, -1.5)$" in table
    assert r"$d_{12}$ & $-3.00$ & $-3.00$ & class 2 \\" in table
    assert "The votes tie 1--{}1--{}1" in table


def test_latex_escapes_names():
    scene = awkward_scene()
    tables = latex.probe_tables(scene, fit(scene))
    assert r"\$5 or \$10" in tables
    assert r"\textless{}b\textgreater{}bold\textless{}/b\textgreater{} \& -{}-" in tables
    assert r"\textbackslash{}frac\{1\}\{ \textasciicircum{}\textasciitilde{}\#\%" in tables
    assert r"\_hidden" in tables


def test_the_question_sheet_hides_what_the_key_shows():
    scene = preset("pinwheel").replace(probes=[(-1, -1.5), (4.123456, 2)], layers={"errors": True, "shared": True})
    questions, answers = export(scene, "pdf", "questions"), export(scene, "pdf", "answers")
    assert len(pages(questions)) == len(pages(answers)) == 1
    for shown in ("d13(x) = 0.5 x₁ + 0.75 x₂ + 1.75", "P = (−1, −1.5)", "Q = (4.12, 2)", "largest absolute value"):
        assert shown in " ".join(text_of(questions).split())
        assert shown in " ".join(text_of(answers).split())
    for secret in ("−3.00", "+2.12", "picks class 2", "No-man's-land", "Negative f(x)"):
        assert secret not in text_of(questions)
        assert secret in text_of(answers)


def test_a_sheet_calls_machines_and_probes_as_the_plane_does():
    scene = Scene([[-1, 0], [1, 0], [0, 3]], [0, 1, 2], strategy="ddag", probes=[(2, 0)], probe_names=["new"])
    text = text_of(export(scene, "pdf", "answers"))
    assert "d[0|1](x) =" in text and "new = (2, 0)" in text and "d12" not in text
    assert "list of classes 0, 1, 2" in " ".join(text.split())


def test_rounding_a_probe_never_changes_its_answer():
    scene = Scene([[-1, 0], [1, 0]], ["left", "right"], C=10, probes=[(0.00012345, 0)])
    assert "P = (0.0001, 0)" in text_of(export(scene, "pdf", "answers"))


def test_long_kernel_sums_are_done_for_the_student():
    scene = preset("moons").replace(probes=[(1, 1)])
    model, text = fit(scene), text_of(export(scene, "pdf", "questions"))
    total = float(re.search(r"(\S+) \+ b =", text)[1].replace("−", "-"))
    value = model.decision_function(scene.probes)[0, 0]
    assert total + model.machines[0].bias == pytest.approx(value, abs=1e-3)
    assert signed(value) not in text


def test_of_many_machines_only_a_few_are_left_to_do():
    scene = awkward_scene(title="").replace(probes=[(0.7, 2.9)])
    values = fit(scene).decision_function(scene.probes)[0]
    task = text_of(export(scene, "pdf", "questions")).partition("Your task")[2]
    assert re.findall(r"[+−]\d\.\d\d", task) == [signed(value) for value in values[3:]]


@pytest.mark.parametrize(
    ("strategy", "rule"),
    [
        ("ovr", "largest value"),
        ("hierarchical", "keep the classes"),
        ("ddag", "3, 1, 2"),
        ("ww-qp", "largest score"),
        ("crammer-singer", "largest score"),
        ("codes", "1 from class 3"),
    ],
)
@pytest.mark.slow
def test_each_strategy_states_its_rule(strategy, rule):
    scene = preset("pinwheel").replace(strategy="ddag", order=[3, 1, 2]).replace(strategy=strategy)
    text = " ".join(text_of(export(scene, "pdf", "answers")).split())
    assert rule in text
    assert fit(scene).explain(scene.probes[0]).verdict in text
