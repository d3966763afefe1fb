import re
from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_hex

from svmviz import SvmVizError
from svmviz.course.presets import preset
from svmviz.export.figures import Options, export, export_panels
from svmviz.files.style_file import load_style, parse_style
from svmviz.paint.mpl.charts import chart_panels
from svmviz.paint.style import read_style, style_toml
from svmviz.picture.charts.counts import counts_chart
from tests.paint.samples import figure_of, full_scene, pages, pixels, text_of, type_sizes

FILE = b"""\xef\xbb\xbfversion = 1\r
colours = ["#1B9E77", "tab:orange", "k"]
markers = ["s", "x"]
font = "stixgeneral"
font_size = 10
line_width = 0.8
marker_size = 6
grid = true
frame = "open"
legend = "upper left"
math = true
"""


def styled(size=None, **keys):
    return Options(size, style=read_style(keys))


def artists(figure, role):
    return [artist for artist in figure.axes[0].get_children() if artist.get_label() == f"_{role}"]


def test_a_file_as_notepad_saves_it_is_read_and_can_be_written_again():
    style = parse_style(FILE, "mine.toml")
    assert style.colours == ("#1b9e77", "#ff7f0e", "#000000")
    assert style.font == "STIXGeneral"
    assert parse_style(style_toml(style).encode(), "again.toml") == style
    assert 'markers = ["s", "x"]' in style_toml(style)


def test_every_key_shows_in_the_figure():
    scene = preset("pinwheel").replace(colours=[None, None, "purple"], x_name="x")
    figure = figure_of(scene, Options(style=parse_style(FILE, "mine.toml")))
    ax, points = figure.axes[0], artists(figure, "points")
    assert [to_hex(each.get_facecolor()[0]) for each in points] == ["#1b9e77", "#ff7f0e", "#800080"]  # a choice wins
    assert [len(each.get_paths()[0].vertices) for each in points[:2]] == [5, 13]
    assert points[0].get_sizes() == pytest.approx(36)
    assert [line.get_linewidth() for line in artists(figure, "boundary")] == pytest.approx([0.8] * 3)
    texts = [*ax.get_xticklabels(), ax.xaxis.label, *ax.get_legend().get_texts(), artists(figure, "label")[1]]
    assert {(text.get_fontname(), round(text.get_fontsize(), 6)) for text in texts} == {("STIXGeneral", 10)}
    assert [side for side, spine in ax.spines.items() if spine.get_visible()] == ["left", "bottom"]
    assert len(artists(figure, "grid")) == 1
    box = ax.get_legend().get_window_extent()
    assert 0 < box.x0 - ax.bbox.x0 < 10 and 0 < ax.bbox.y1 - box.y1 < 10


def test_ticks_and_the_legend_can_go():
    assert (
        text_of(
            export(
                preset("pinwheel").replace(layers=["points", "legend"]),
                "pdf",
                options=styled(ticks=False, legend=False),
            )
        )
        == ""
    )


@pytest.mark.parametrize(("place", "axis"), [("right", 0), ("below", 1)])
def test_the_legend_stands_where_it_is_told(place, axis):
    ax = figure_of(preset("pinwheel"), styled("14x14cm", legend=place)).axes[0]
    box = ax.get_legend().get_window_extent()
    assert (box.x0 > ax.bbox.x1, box.y1 < ax.bbox.y0)[axis]


def test_charts_follow_the_style():
    options = styled(colours=["#123456"], font="serif", font_size=11)
    pdf = export_panels(chart_panels(counts_chart(3, options.palette), options), "pdf", options)
    assert {font.get_object()["/BaseFont"].split("+")[1] for font in pages(pdf)[0]["/Resources"]["/Font"].values()} == {
        "DejaVuSerif"
    }
    assert min(type_sizes(pdf).values()) == 11


@pytest.mark.parametrize(
    ("size", "inches"),
    [("11x7cm", (11 / 2.54, 7 / 2.54)), ("4X3 in", (4, 3)), ("85,5mm × 2.5in", (8.55 / 2.54, 2.5))],
)
def test_any_size_is_exact_and_its_type_is_true(size, inches):
    scene, options = preset("pinwheel").replace(x_name="across"), Options(size, dpi=300)
    pdf = export(scene, "pdf", options=options)
    assert [float(each) / 72 for each in pages(pdf)[0].mediabox[2:]] == pytest.approx(inches, abs=1e-4)
    assert type_sizes(pdf)["across"] == 9
    svg = re.search(rb'width="([\d.]+)pt" height="([\d.]+)pt"', export(scene, "svg", options=options))
    assert [float(each) / 72 for each in svg.groups()] == pytest.approx(inches, abs=1e-4)
    assert pixels(export(scene, "png", options=options)).shape[1::-1] == tuple(np.multiply(inches, 300).round())


def test_a_width_alone_and_several_panels_keep_exact_type():
    pdf = export(preset("pinwheel").replace(x_name="across"), "pdf", "compare", styled("150mm", font_size=8))
    assert float(pages(pdf)[0].mediabox.width) == pytest.approx(150 / 25.4 * 72)
    assert type_sizes(pdf)["across"] == 8


def test_a_small_figure_drops_the_lesser_keys_and_keeps_its_plane():
    figure = figure_of(full_scene(), styled("11x7cm", font_size=10))
    ax = figure.axes[0]
    legend = ax.get_legend()
    assert {text.get_fontsize() for text in legend.get_texts()} == {10}
    assert {"b (2)", "c (3)"} <= {text.get_text() for text in legend.get_texts()}
    assert ax.bbox.height > 0.45 * figure.bbox.height
    assert figure.bbox.contains(*legend.get_window_extent().min) and figure.bbox.contains(
        *legend.get_window_extent().max
    )


def test_mathematics_is_opt_in_and_bad_mathematics_is_shown_as_typed():
    scene = full_scene(title=r"猫 $\alpha$ costs \$5", y_name=r"$\nope$ and $\beta$")
    text = text_of(export(scene, "pdf"))
    assert all(each in text for each in ("ω", "ξ", "β", r"$\nope$"))
    assert "omega" not in text
    for off in (export(scene.replace(math=False), "pdf"), export(scene, "pdf", options=styled(math=False))):
        assert r"$\omega_1$" in text_of(off)
    title = figure_of(scene, Options()).texts[0]
    assert title.get_parse_math() and len(title.get_fontfamily()) == 1 and title.get_fontname() != "DejaVu Sans"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("colors = ['red']", "mine.toml, colors: There is no such key"),
        ("colours = ['red', 'rde']", "colours 2: 'rde'"),
        ("colours = ['none']", "colours 1"),
        ("colours = 'red'", "colours: This must be a list"),
        ("markers = ['q']", "markers 1"),
        ("font = 'DejaVu Serf'", "not installed.*DejaVu Serif"),
        ("font_size = 0", "font_size: This must be at least 4"),
        ("font_size = true", "font_size: This must be a number"),
        ("line_width = nan", "line_width"),
        ("ticks = 'no'", "ticks: This must be true or false"),
        ("legend = 'top'", "legend.*upper left"),
        ("size = '11x7'", "size.*11x7cm"),
        ("version = 2", "version"),
        ("colours = [", "not a style file"),
    ],
)
def test_a_bad_style_is_refused_by_name(text, reason):
    with pytest.raises(SvmVizError, match=reason):
        parse_style(text.encode(), "mine.toml")


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: load_style("nowhere.toml"), "Cannot read nowhere.toml"),
        (lambda: load_style(5), "not a file's name"),
        (lambda: Options("0x7cm"), "from 2 to 130 cm"),
        (lambda: export(preset("pinwheel"), "png", options=Options("100x100cm", 600)), "Lower the dpi"),
        (lambda: export(full_scene(), "pdf", options=styled("4x3cm", font_size=30)), "no room"),
    ],
)
def test_refusals(attempt, reason):
    with pytest.raises(SvmVizError, match=reason):
        attempt()


@pytest.mark.parametrize("size", ["8x6cm", "8cm", "85mm", "11x7cm"])
@pytest.mark.parametrize("name", ["pinwheel", "moons", "pets"])
def test_on_a_small_figure_the_legend_is_much_lower_than_the_plane(name, size):
    ax = figure_of(preset(name), Options(size)).axes[0]
    legend = ax.get_legend()
    assert legend.get_window_extent().height < 0.72 * ax.bbox.height
    assert min(text.get_fontsize() for text in legend.get_texts()) > 7


@pytest.mark.parametrize("size", ["11x7cm", "8x6cm"])
def test_the_titles_of_small_panels_do_not_touch(size):
    strategies = ("ww-qp", "crammer-singer", "hierarchical", "codes")
    scene = preset("pinwheel").replace(panels=[{"strategy": name} for name in strategies])
    figure = figure_of(scene, Options(size), "compare")
    boxes = [ax.title.get_window_extent() for ax in figure.axes]
    assert len(boxes) == 4 and all(box.width > 0 for box in boxes)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
