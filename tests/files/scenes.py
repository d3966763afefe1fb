"""Scenes for tests: one that uses every field, and Hypothesis strategies."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from svmviz.multiclass import STRATEGIES
from svmviz.scene import LAYERS, Scene
from svmviz.svm.kernels import KERNELS

quick = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)

EVERY_FIELD = Scene(
    [(1.5, 2), (-0.1, 1e-7), (3, -4.25), (1 / 3, 5)],
    ["猫", 2, "猫", 0.5],
    classes=["猫", 2, 0.5, "no points"],
    view=(-6, 7, -8, 9),
    aspect=2,
    layers=["points", "margins"],
    probes=[(0, 1)],
    focus="d12",
    lines=[(0, 0, 1, 1)],
    label_positions={"d12": (2, 3)},
    panels=[{"strategy": "ovr", "C": "inf"}, {"kernel": "rbf", "gamma": 2}],
    title='Week 7: "ties"',
    x_name="length",
    y_name="width",
    credit="Made up",
    strategy="ddag",
    kernel="poly",
    C="inf",
    gamma=0.25,
    degree=2,
    coef0=0.5,
    ties="sum",
    positive_weight="balanced",
    tree=[["猫", 0.5], [2, "no points"]],
    order=[2, "猫", "no points", 0.5],
    solver="smo",
    standardize=True,
)

_AWKWARD = ["1", "1.0", "+1", "-1", "007", "1,5", "1e+03", "cat", "Cat", "NA", "x", "y", "X", "class", "id"]
_AWKWARD += ["#", "#N/A", "'", "''", "'a'", "=1+1", "@A1", "---", "a;1;2", '"', "α", "é", "e\u0301", "１"]
_letters = st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufffe\uffff")
texts = st.sampled_from(_AWKWARD) | st.text(" ,;|'\"#=-+.:01a", max_size=6) | st.text(_letters, max_size=8)
_labels = texts.filter(str.strip) | st.integers(-9, 9) | st.floats(-9, 9)
_numbers = st.floats(-1e100, 1e100) | st.integers(-9999, 9999).map(lambda n: n / 1000)
_places = st.tuples(_numbers, _numbers)
_positive = st.floats(1e-9, 1e9)


@st.composite
def scenes(draw, least=0):
    given = draw(st.lists(_labels, min_size=1, max_size=5))
    classes = list({str(Scene([(0, 0)], [label]).classes[0]): label for label in given}.values())
    rows = draw(st.lists(st.tuples(_places, st.sampled_from(classes)), min_size=least, max_size=8))
    options = {
        "strategy": st.sampled_from(list(STRATEGIES)),
        "kernel": st.sampled_from(list(KERNELS)),
        "C": _positive | st.just("inf"),
        "gamma": _positive,
        "aspect": _positive | st.just(1),
        "standardize": st.booleans(),
        "order": st.permutations(classes),
        "layers": st.sets(st.sampled_from(list(LAYERS))),
        "probes": st.lists(_places, max_size=2),
        "label_positions": st.dictionaries(texts, _places, max_size=2),
        "title": texts,
        "x_name": texts,
        "y_name": texts,
    }
    chosen = draw(st.fixed_dictionaries({}, optional=options))
    return Scene([row[0] for row in rows], [row[1] for row in rows], classes=classes, **chosen)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just(10**400),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=8,
)
