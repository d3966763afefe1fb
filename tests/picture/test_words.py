from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import shapely

import svmviz
from svmviz import Scene
from svmviz.course.gallery import FIGURES
from svmviz.picture.captions import maths
from svmviz.picture.captions.maths import bad_mathematics, runs_of, words_of
from svmviz.picture.captions.notes import picture_notes
from svmviz.picture.plane import draw
from svmviz.picture.shapes import Text
from tests.picture.drawing import colliding, drawn, picture_of, pixels
from tests.samples import PINWHEEL, VIEW, pinwheel


def parts(text, math=True):
    return [(run.text, run.math) for run in runs_of(text, math)]


def test_only_on_request_is_a_dollar_mathematics():
    assert parts(r"$x_1$ costs \$5") == [("x_1", True), (" costs $5", False)]
    assert parts(r"$x_1$ costs \$5", math=False) == [(r"$x_1$ costs \$5", False)]


@pytest.mark.parametrize(
    "bad",
    [
        r"$\nosuch$",
        "$x_$",
        "$5",
        "$$",
        "$猫$",
        r"$\input{x}$",
        r"$\hspace{1e9}$",
        "$" + "{" * 99 + "x" + "}" * 99 + "$",
    ],
)
def test_bad_mathematics_stays_as_typed(bad):
    assert "".join(text for text, math in parts(f"a {bad}") if not math) == f"a {bad}"
    assert bad_mathematics(f"$x$ {bad}") == (bad,)


def test_a_formula_carries_its_outlines():
    (run,) = runs_of("$o_2$", True)
    outer, hole, two = (shapely.LinearRing(np.reshape(ring, (-1, 2))) for ring in run.rings)
    assert outer.is_ccw != hole.is_ccw
    assert two.bounds[1] == pytest.approx(-run.descent, abs=0.02)
    assert 0.8 * run.width < two.bounds[2] <= run.width


def test_many_threads_can_set_formulas_at_once():
    texts = [rf"$\frac{{x_{{{n}}}}}{{\sqrt{{2}}}}$" for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert [len(runs[0].rings) > 3 for runs in pool.map(runs_of, texts, [True] * 40)] == [True] * 40


def test_a_line_never_ends_inside_a_formula():
    assert words_of("a $x + y$, 猫狗，b", True) == ["a ", "$x + y$, ", "猫", "狗，", "b"]


def test_an_annotation_stands_where_it_was_put_and_its_arrow_ends_at_its_tip():
    notes = [{"text": "plain $x$", "at": [5, -6]}, {"text": "look", "at": [-4, 6], "to": [0, 0]}]
    scene = pinwheel(annotations=notes)
    assert [(text.name, text.at, text.runs) for text in drawn(scene, "annotation")] == [
        ("0", (5, -6), ()),
        ("1", (-4, 6), ()),
    ]
    assert drawn(scene, "annotation-arrow")[0].paths[0][-1] == pytest.approx([0, 0])
    assert not drawn(scene, "annotation-tip")
    assert [tip.name for tip in drawn(scene, "annotation-tip", handles=True)] == ["1"]
    assert [run.math for run in drawn(scene.replace(math=True), "annotation")[0].runs] == [False, True]


def test_labels_make_way_for_a_long_annotation():
    at = drawn(pinwheel(), "label")[0].at
    scene = pinwheel(annotations=[{"text": "word " * 20, "at": at}])
    assert " ".join(line.text for line in drawn(scene, "annotation")).split() == ["word"] * 20
    assert len(drawn(scene, "annotation")) > 1
    assert len(drawn(scene, "label")) == 3
    assert not colliding(picture_of(scene))


def test_a_probe_shows_its_name_and_is_dragged_by_its_letter():
    scene = pinwheel(probes=[[6, 0], [-6, 6]], probe_names=["", "$z_1$"], math=True, layers={"arrows": False})
    assert [(note.name, note.text, bool(note.runs)) for note in drawn(scene, "note")] == [
        ("P", "P", False),
        ("Q", "$z_1$", True),
    ]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_each_class_is_named_inside_its_region(kernel):
    scene = Scene(PINWHEEL[0], ["cat", "cat", "dog", "dog", "owl", "owl"], C=10, view=VIEW, kernel=kernel)
    assert not drawn(scene, "class name")
    names = drawn(scene.replace(layers={"names": True}), "class name")
    assert [name.text for name in names] == ["cat", "dog", "owl"]
    assert svmviz.fit(scene).predict([name.at for name in names]).tolist() == ["cat", "dog", "owl"]


def test_print_points_to_a_speck_of_no_mans_land():
    far = pinwheel(view=(-150, 150, -150, 150))
    (pointer,) = drawn(far, "pointer")
    (speck,) = (shapely.Polygon(area.rings[0]) for area in drawn(far, "ambiguity"))
    assert 0 < speck.distance(shapely.Point(pointer.paths[0][-1])) < 3  # about five pixels
    assert "No-man's-land" in [note.text for note in drawn(far, "note")]
    assert not drawn(far, "pointer", handles=True) + drawn(pinwheel(), "pointer")


def test_no_label_covers_a_speck_of_no_mans_land():
    scene = svmviz.example("five").replace(kernel="rbf")
    picture = draw(scene, model := svmviz.fit(scene), (420, 420))
    speck = shapely.union_all([tile.polygon for tile in svmviz.regions(model) if tile.ambiguous])
    labels = [shape for shape in picture.shapes if shape.role == "label"]
    assert len(labels) == 10 and speck.area > 0
    for label in labels:
        half = np.multiply(label.box, scene.view.width / picture.size[0] / 2)
        assert not speck.intersects(shapely.box(*(label.at - half), *(label.at + half))), label.name


def test_on_the_stage_labels_keep_off_the_title_and_the_axis_names():
    scene = pinwheel(probes=[[0, 6.8]], title="A title as long as this one", x_name="Petal length (cm)")
    picture = picture_of(scene, size=(420, 420), handles=True)
    taken = shapely.box(120, 392, 300, 420) | shapely.box(290, 22, 420, 36)
    for text in (shape for shape in picture.shapes if isinstance(shape, Text)):
        centre, half = pixels(picture, text.at), np.divide(text.box, 2)
        assert not taken.intersects(shapely.box(*centre - half, *centre + half)), text
    assert {"P", "d12", "d13", "d23"} <= {shape.name for shape in picture.shapes if isinstance(shape, Text)}


def test_on_the_stage_labels_keep_off_long_tick_labels():
    scene = Scene([[0, 50_000], [0, 70_000]], [1, 2], view=(-1, 1, 40_000, 80_000), aspect=2e4, standardize=True)
    picture = draw(scene, svmviz.fit(scene), (360, 360), handles=True)
    (label,) = (shape for shape in picture.shapes if shape.role == "label")
    assert 180 * (label.at[0] + 1) - label.box[0] / 2 > 45  # pixels, as far as "60000" reaches


def test_h_is_as_italic_as_its_neighbours():
    scene = Scene([[0, 0], [2, 0]], [1, 2], view=VIEW, layers={"width": True})
    assert [(label.text + label.sub, label.italic) for label in drawn(scene, "label")] == [
        ("H", True),
        ("H1", True),
        ("H2", True),
    ]


def test_a_few_points_can_be_numbered_by_their_rows():
    numbers = drawn(pinwheel(layers={"numbers": True}), "number")
    assert [number.text for number in numbers] == [f"#{row}" for row in range(1, 7)]
    assert np.abs(np.subtract([number.at for number in numbers], PINWHEEL[0])).max() < 1


def test_in_print_what_was_put_near_the_edge_slides_inside():
    scene = pinwheel(annotations=[{"text": "near the edge", "at": [7.9, 0]}], label_positions={"d12": [0, -7.95]})
    picture = picture_of(scene)
    for text in (shape for shape in picture.shapes if isinstance(shape, Text)):
        centre, half = pixels(picture, text.at), np.divide(text.box, 2)
        assert shapely.box(0, 0, *picture.size).contains(shapely.box(*centre - half, *centre + half)), text
    assert drawn(scene, "annotation", handles=True)[0].at == (7.9, 0)


def covered(picture, point):
    """The texts whose boxes hold a point."""
    texts = [shape for shape in picture.shapes if isinstance(shape, Text)]
    return [
        t.text for t in texts if (np.abs(pixels(picture, t.at) - pixels(picture, point)) < np.divide(t.box, 2)).all()
    ]


@pytest.mark.parametrize("name", ["pinwheel", "triangle", "pets", "ovr-probes"])
def test_at_8_cm_no_label_covers_an_arrowhead(name):
    picture = picture_of(svmviz.example(name), size=(260, 260))
    tips = [line.paths[0][-1] for line in picture.shapes if line.role == "arrow"]
    assert tips
    assert [covered(picture, tip) for tip in tips] == [[]] * len(tips)


@pytest.mark.parametrize("name", ["blobs", "five", "pets", "iris"])
def test_at_8_cm_no_label_covers_a_small_no_mans_land(name):
    scene = svmviz.example(name, strategy="ovr" if name == "iris" else "ovo")
    tiles = [tile.polygon for tile in svmviz.regions(svmviz.fit(scene)) if tile.ambiguous]
    inside = max(tiles, key=shapely.area).point_on_surface()
    assert covered(picture_of(scene, size=(260, 260)), (inside.x, inside.y)) == []


def test_at_8_cm_each_slack_keeps_its_label_and_its_segment():
    picture = picture_of(FIGURES[2].scene(), size=(260, 200))
    (slack,) = (shape for shape in picture.shapes if shape.role == "slack")
    assert sum(getattr(shape, "text", "").startswith("ξ") for shape in picture.shapes) == len(slack.paths) == 3
    assert not [text for path in slack.paths for point in np.linspace(*path, 5) for text in covered(picture, point)]


def test_the_stages_title_covers_no_probe_in_the_gallery():
    for figure in FIGURES:
        scene = figure.scene()
        picture = draw(scene, None, (360, 360))
        for x, y in pixels(picture, scene.probes):
            assert y + 12 < picture.size[1] - 34 or abs(x / picture.size[0] - 0.5) > 0.35, figure.name


def test_a_bracket_too_tall_to_set_stays_as_typed():
    assert bad_mathematics(r"$\genfrac{(}{)}{99999}{0}{a}{b}$")


def test_too_much_mathematics_is_shown_as_typed_without_any_typesetting(monkeypatch):
    monkeypatch.setattr(maths, "_typeset", lambda source: pytest.fail("a formula was set"))
    annotations = [{"text": f"${'@' * 60}{n}$", "at": [0, n]} for n in range(20)]
    scene = pinwheel(math=True, annotations=annotations)
    assert not any(text.runs for text in drawn(scene, "annotation"))
    assert "1,230 symbols" in picture_notes(scene)[0]
    assert not any(run.math for run in runs_of("$x$ " * 50_000, True))
