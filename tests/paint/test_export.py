import base64
import gzip
import hashlib
import io
import os
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest

from svmviz import Scene, SvmVizError, fit
from svmviz.course.presets import DEFAULT, preset
from svmviz.export.catalogue import offered
from svmviz.export.figures import Drawing, Options, export, export_panels, export_stages, plane_panel, preview
from svmviz.export.remarks import remarks
from svmviz.export.subjects import PAGES
from svmviz.multiclass import STRATEGIES
from svmviz.paint import output
from svmviz.picture.style.palette import PALETTES
from tests.paint.samples import AWKWARD, awkward_scene, chinese_scene, figure_of, full_scene, pages, pixels, text_of

SMALL = Options(size="column", dpi=72)
TINTS = [PALETTES["light"].tint(colour) for colour in PALETTES["light"].colours[:3]]


def fonts_of(pdf):
    return [font.get_object() for each in pages(pdf) for font in each["/Resources"]["/Font"].values()]


def test_the_default_svg_is_small_and_holds_no_raster():
    svg = export(preset(DEFAULT), "svg")
    assert len(svg) < 100_000
    assert not [node for node in ElementTree.fromstring(svg).iter() if node.tag.endswith(("image", "script"))]


@pytest.mark.parametrize("scene", [preset("rings"), chinese_scene()], ids=["english", "chinese"])
def test_a_pdf_embeds_exact_type_fonts_and_no_raster(scene):
    pdf = export(scene, "pdf")
    assert not pages(pdf)[0].images
    assert fonts_of(pdf)
    for font in fonts_of(pdf):
        assert font["/Subtype"] == "/Type0"
        assert font["/DescendantFonts"][0]["/FontDescriptor"]["/FontFile2"].get_data().startswith(b"\0\1\0\0")


def test_users_text_is_shown_as_written():
    scene = awkward_scene()
    text = text_of(export(scene, "pdf"))
    for written in (*AWKWARD, scene.title, scene.x_name, scene.y_name, scene.credit):
        assert written in text
    assert not [node for node in ElementTree.fromstring(export(scene, "svg")).iter() if node.tag.endswith("}b")]
    html = export(scene.replace(title="</title><script>x", credit="<img src=x>"), "html")
    assert b"<script>x" not in html
    assert b"<img src=x>" not in html


def digests():
    scene = preset("pinwheel").replace(strategy="ddag", title="猫")
    chart = Drawing(lambda subfigure: subfigure.subplots(1, 2)[0].plot([1, 2, 4]))
    files = [export(scene, format, options=SMALL) for format in ("svg", "pdf", "png", "html")]
    files += [export(scene, "svg", "build-up", SMALL), export(scene, "pdf", "answers")]
    files.append(export_panels([plane_panel(scene, fit(scene), SMALL), chart], "svg", SMALL))
    return " ".join(hashlib.sha256(data).hexdigest() for data in files)


@pytest.mark.slow
def test_another_process_with_other_settings_gives_the_same_bytes(tmp_path, pytestconfig):
    (tmp_path / "matplotlibrc").write_text(
        "font.family: serif\naxes.grid: True\nsavefig.bbox: tight\ntext.usetex: True"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7", "MATPLOTLIBRC": str(tmp_path), "TZ": "Asia/Shanghai"}
    command = [sys.executable, "-c", "from tests.paint.test_export import digests; print(digests())"]
    other = subprocess.run(command, cwd=pytestconfig.rootpath, env=environment, capture_output=True, text=True)
    assert other.stdout.strip() == digests(), other.stderr


def test_exports_in_many_threads_leave_each_other_and_the_settings_alone():
    scene, before = preset("pinwheel"), mpl.rcParams.copy()
    choices = [SMALL, Options(size="slide", grey=True)] * 3
    with ThreadPoolExecutor(6) as pool:
        files = list(pool.map(lambda options: export(scene, "svg", options=options), choices))
    assert files == [export(scene, "svg", options=options) for options in choices[:2]] * 3
    assert mpl.rcParams.copy() == before


@pytest.mark.parametrize(("size", "width"), [("slide", 1920), ("column", 489), ("page", 936)])
def test_sizes(size, width):
    height, across, _channels = pixels(export(preset("pinwheel"), "png", options=Options(size, dpi=144))).shape
    assert across == width
    assert (height == 1080) == (size == "slide")


@pytest.mark.parametrize("transparent", [False, True])
def test_background(transparent):
    scene = preset("pinwheel").replace(layers=["points"])
    alpha = pixels(export(scene, "png", options=Options("column", 72, transparent)))[..., 3]
    assert np.median(alpha) == alpha[0, 0] == (0 if transparent else 255)


def crowded():
    names = [f"class number {k} with a name that goes on" for k in range(20)]
    points = [(k % 5, k // 5) for k in range(20)]
    return Scene(points, names, strategy="ovr", title="A long title " * 12, x_name="An axis " * 20, y_name="y")


@pytest.mark.parametrize("size", ["slide", "column", "page"])
@pytest.mark.parametrize(
    "scene",
    [preset(DEFAULT), preset("digits"), chinese_scene(), crowded(), Scene([[1e9, 0], [1e9 + 1, 3]], ["a", "b"])],
    ids=["default", "digits", "chinese", "crowded", "far"],
)
def test_nothing_collides_or_leaves_the_page(scene, size):
    figure = figure_of(scene, Options(size))
    (ax,) = figure.axes
    parts = [ax.get_legend(), ax.xaxis, ax.yaxis, *figure.texts]
    boxes = [part.get_tightbbox() for part in parts]
    for box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)
        assert not box.overlaps(ax.bbox)
    assert not any(first.overlaps(second) for first, second in combinations([boxes[0], boxes[1], *boxes[3:]], 2))
    numbers = [label.get_window_extent() for label in ax.get_xticklabels()]
    assert not any(first.overlaps(second) for first, second in combinations(numbers, 2))
    assert ax.bbox.width / scene.view.width == pytest.approx(ax.bbox.height / scene.view.height)


def test_the_painted_colours_are_the_models_classes():
    scene = preset("rings").replace(layers=["regions"])  # its regions have holes
    places = np.array([[0, 0], [3.7, 0], [7.5, 7.5]])
    figure = figure_of(scene, Options(dpi=100))
    x, y = figure.axes[0].transData.transform(places).astype(int).T
    painted = pixels(export(scene, "png", options=Options(dpi=100)))[::-1][y, x, :3]
    assert fit(scene).predict(places).tolist() == [1, 2, 3]
    assert ["#" + bytes(colour.tolist()).hex() for colour in painted] == TINTS


def test_a_photocopy_keeps_ten_classes_and_the_no_mans_land_apart():
    angles = np.linspace(0, 2 * np.pi, 10, endpoint=False)
    points = np.c_[np.cos(angles), np.sin(angles)]
    scene = Scene(points, range(10), C=100, view=(-1.3, 1.3, -1.3, 1.3), layers=["regions"])
    options = Options(dpi=300, grey=True)
    image = pixels(export(scene, "png", options=options))[::-1, :, :3].astype(int)
    assert np.ptp(image, axis=2).max() == 0
    black, figure = image[..., 0] < 150, figure_of(scene, options)
    patches = [
        black[y - 72 : y + 72, x - 72 : x + 72] for x, y in (figure.axes[0].transData.transform(points) * 3).astype(int)
    ]
    spectra = [np.abs(np.fft.fft2(patch)) for patch in patches]  # the same wherever a pattern starts
    for first, second in combinations(spectra, 2):
        assert np.linalg.norm(first - second) > 0.4 * max(np.linalg.norm(first), np.linalg.norm(second)) > 0
    assert len(set(PALETTES["grey"].patterns)) == 20
    assert not set("".join(PALETTES["grey"].patterns)) & set("/\\.")


@pytest.mark.slow
def test_a_build_up_keeps_its_framing():
    scene = preset(DEFAULT).replace(title="In stages")
    stages = [pixels(png) for png in export_stages(scene, "png", Options("slide", dpi=60))]
    assert len(stages) == len(pages(export(scene, "pdf", "build-up", SMALL))) == 7
    assert len({stage.tobytes() for stage in stages}) == 7
    frame = np.flatnonzero((stages[0][..., 0] < 200).sum(axis=0) > 300)[0]  # the plane's left edge
    for stage in stages:
        assert np.array_equal(stage[:, : frame - 1], stages[0][:, : frame - 1])
        assert np.array_equal(stage[:28], stages[0][:28])
    archive = zipfile.ZipFile(io.BytesIO(export(preset("five"), "png", "build-up", SMALL)))
    assert archive.namelist()[:2] == ["build-up-01.png", "build-up-02.png"]


def test_the_comparison_names_its_panels_and_shades_disagreement():
    scene = preset(DEFAULT).replace(panels=[{"kernel": "linear"}, {"kernel": "rbf"}], layers={"disagreement": True})
    text = text_of(export(scene, "pdf", "compare"))
    assert re.search("Linear.*RBF", text, re.DOTALL)
    assert "Differs from the first" in text


@pytest.mark.parametrize("strategy", ["hierarchical", "ddag"])
@pytest.mark.parametrize("what", ["diagram", "plane+diagram"])
def test_diagrams(strategy, what):
    text = text_of(export(preset("pets").replace(strategy=strategy), "pdf", what))
    assert "rabbit" in text
    assert ("Probe" in text) == (what == "plane+diagram")


@pytest.mark.parametrize("strategy", list(STRATEGIES))
@pytest.mark.slow
def test_every_strategy_exports_all_that_it_is_offered(strategy):
    scene = full_scene(strategy=strategy)
    for what in set(offered(scene)) & {"plane", "plane+diagram", "network"}:
        assert "The title" in export(scene, "tex", what).decode()
    assert "Training" in text_of(export(scene, "pdf", options=SMALL))


def test_the_lift_is_the_focused_machines():
    text = text_of(
        export(preset("pets").replace(kernel="poly", degree=2, coef0=0, focus="d23"), "pdf", "lift")
    ).replace("d\n", "d")
    assert all(each in text for each in ("Feature space", "The plane w·φ(x) + b = 0", "d23"))
    assert "d12" not in text


def test_each_panel_of_a_comparison_has_its_test_accuracy():
    scene = full_scene(panels=[{"C": 1, "title": "Mine"}, {"strategy": "ovr"}])
    text = text_of(export(scene, "pdf", "compare"))
    assert "Mine" in text and text.count("· test") == 2


def test_test_accuracy_can_be_printed_without_the_test_points():
    hidden = full_scene().replace(layers=["points", "legend"])
    assert "test" not in text_of(export(hidden, "pdf", options=SMALL))
    text = text_of(export(hidden.replace(layers=["points", "legend", "scores"]), "pdf", options=SMALL))
    assert "test 25.0" in text and "Test point" not in text


@pytest.mark.parametrize("size", ["page", "slide"])
def test_nine_panels_make_three_rows_of_three(size):
    scene = preset("pinwheel").replace(panels=[{"C": C} for C in range(1, 10)])
    with output.styled(Options(size)):
        (page,) = PAGES["compare"](scene, fit, Options(size))
    assert [len(set(places)) for places in np.array([cell.corner for cell in page.layout.cells]).T] == [3, 3]


@pytest.mark.parametrize("layers", [{}, {"margins": True, "support": True, "slack": True}])
def test_at_8_cm_the_legend_is_far_lower_than_the_plane(layers):
    (ax,) = figure_of(preset("pinwheel").replace(C=0.1, layers=layers), Options("8cm")).axes
    keys = [text.get_text() for text in ax.get_legend().get_texts()]
    assert ax.get_legend().get_tightbbox().height < 0.5 * ax.bbox.height
    assert {"Class 1", "No-man's-land", *(["Slack ξ"] if layers else [])} <= set(keys)


@pytest.mark.parametrize(("format", "shown"), [("pdf", "x≥0,y≤1"), ("tex", r"$x\ge0,y\le1$")])
def test_ge_and_le_are_mathematics(format, shown):
    scene = preset("pinwheel").replace(title=r"$x \ge 0, y \le 1$", math=True)
    data = export(scene, format, options=SMALL)
    assert shown in re.sub(r"\s", "", text_of(data) if format == "pdf" else data.decode())
    assert remarks(scene, format, SMALL, "command") == []


def test_an_html_file_is_small_and_counts_the_points_at_one_place():
    scene = Scene([[0, 0]] * 6 + [[3, 1], [3, 2]], ["b"] + ["a"] * 5 + ["b", "b"])
    html = export(scene, "html")
    packed = re.search(rb'application/gzip">([^<]*)<', html)[1]
    assert len(html) < 200_000
    assert "5 × a, 1 × b (0, 0)" in gzip.decompress(base64.b64decode(packed)).decode()


def test_a_drawing_gets_fonts_and_stays_beside_the_plane():
    drawn = []

    def draw(subfigure):
        drawn.append(ax := subfigure.subplots())
        ax.bar(["猫", "$a$"], [1, 2])

    scene = preset("pinwheel")
    assert "$a$" in text_of(export_panels([plane_panel(scene, fit(scene), Options()), Drawing(draw)], "pdf"))
    figure = drawn[0].get_figure(root=True)
    assert len(drawn[0].get_xticklabels()[0].get_fontfamily()) == 2
    assert not drawn[0].get_tightbbox().overlaps(figure.axes[0].bbox)


def test_a_preview_counts_the_pages():
    png, count = preview(preset(DEFAULT), "build-up", SMALL, number=99)
    assert (png, count) == (export_stages(preset(DEFAULT), "png", SMALL)[-1], 7)


@pytest.mark.parametrize("unit", [1e-60, 1e-9, 1e9, 1e60])
def test_extreme_coordinates_give_the_same_plane(unit):
    def plane(scale):
        scene = Scene(
            preset("pinwheel").points * scale, preset("pinwheel").labels, standardize=True, layers=["regions"]
        )
        colours = pixels(export(scene, "png", options=Options("slide", dpi=50))).reshape(-1, 4)
        return [(colours[:, :3] == list(bytes.fromhex(tint[1:]))).all(axis=1).mean() for tint in TINTS]

    assert plane(unit) == pytest.approx(plane(1), rel=0.03)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: export(preset("empty"), "pdf"), "no points"),
        (lambda: export(preset("pets"), "jpg"), "Choose from: pdf"),
        (lambda: export(preset("pets"), "svg", "questions"), "cannot be exported as svg"),
        (lambda: export(preset("pets"), "pdf", "diagram"), "a diagram: hierarchical, ddag"),
        (lambda: export(preset("iris"), "pdf", "questions"), "Add a probe"),
        (lambda: export(preset("iris").replace(C="inf"), "pdf", "compare"), "Panel One-vs-one: "),
        (lambda: export(preset("pets").replace(strategy="ww-qp"), "pdf", "network"), "no two-class machine"),
        (lambda: Options(dpi=1e5), "from 50 to 600"),
        (lambda: Options(size="A3"), "slide, column, page"),
    ],
)
def test_refusals(attempt, reason):
    with pytest.raises(SvmVizError, match=reason):
        attempt()
