import io
import subprocess
import sys
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from matplotlib.text import Text

import svmviz
from svmviz.course.presets import preset
from svmviz.errors import SvmVizWarning
from svmviz.export import plot as plot_module
from tests.paint.samples import AWKWARD, awkward_scene, full_scene

RING = Path(__file__).parents[1] / "files" / "cases" / "ring.csv"


@pytest.fixture(autouse=True)
def no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def artists(ax, role):
    return [artist for artist in ax.get_children() if artist.get_label() == f"_{role}"]


def test_importing_svmviz_loads_no_plotting_library():
    check = "import svmviz, sys; print({'matplotlib', 'plotly', 'streamlit'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"


def test_without_axes_it_makes_a_figure_that_a_notebook_shows():
    scene, before = preset("pinwheel"), mpl.rcParams.copy()
    ax = svmviz.plot(scene)
    assert plt.get_fignums() == [ax.figure.number]
    assert mpl.rcParams.copy() == before
    assert (*ax.get_xlim(), *ax.get_ylim()) == scene.view
    assert ax.get_aspect() == 1
    assert np.array_equal(np.vstack([each.get_offsets() for each in artists(ax, "points")]), scene.points)


@pytest.mark.parametrize("layout", [None, "constrained", "tight"])
@pytest.mark.filterwarnings("error")
def test_in_the_users_subplots_the_legend_covers_nothing(layout):
    figure = Figure((10, 4), layout=layout)
    axes = figure.subplots(1, 3)
    assert svmviz.plot(preset("triangle"), axes[0]) is axes[0]
    svmviz.plot(preset("iris"), axes[1])
    figure.draw_without_rendering()
    assert not plt.get_fignums()
    for ax in axes[:2]:
        legend = ax.get_legend().get_window_extent()
        assert figure.bbox.contains(*legend.min) and figure.bbox.contains(*legend.max)
        assert not any(legend.overlaps(other.bbox) or legend.overlaps(other.xaxis.get_tightbbox()) for other in axes)


def test_drawing_again_after_clearing_takes_the_same_room():
    ax, places = Figure().subplots(), []
    for _time in range(2):
        ax.clear()
        svmviz.plot(preset("pinwheel"), ax).figure.draw_without_rendering()
        places.append(ax.bbox.bounds)
    assert places[0] == pytest.approx(places[1])


def test_a_model_is_not_trained_again(monkeypatch):
    model = svmviz.fit(preset("pinwheel"))
    monkeypatch.delattr(plot_module, "train")
    ax = svmviz.plot(model, view=(-2, 2, -3, 3), layers=["probes", "boundaries"], probes=[(1, 1)])
    assert ax.get_ylim() == (-3, 3)
    assert not artists(ax, "points")
    assert artists(ax, "probes")[0].get_offsets().tolist() == [[1, 1]]


def test_own_lines_are_drawn_without_their_handles():
    ax = svmviz.plot(preset("pinwheel"), lines=[(0, -5, 1, 5)])
    assert artists(ax, "own line")
    assert not artists(ax, "handles")


def test_a_probe_out_of_sight_widens_the_view():
    assert svmviz.plot(preset("pinwheel"), probes=[(30, 0)]).get_xlim()[1] > 30


def test_a_test_point_out_of_sight_widens_the_view():
    assert svmviz.plot(preset("pinwheel"), test=([[40, 0]], [1])).get_xlim()[1] > 40


def test_a_poor_picture_says_what_to_try():
    with pytest.warns(SvmVizWarning, match="kernel=.rbf."):
        svmviz.plot(svmviz.load(RING))


def test_names_stay_literal_on_the_users_axes():
    ax = svmviz.plot(awkward_scene(), Figure((9, 6)).subplots())
    ax.figure.savefig(io.BytesIO(), format="png")  # the title is not valid mathtext
    assert [text.get_text() for text in ax.get_legend().get_texts()][:6] == [
        f"{n} ({k})" for k, n in enumerate(AWKWARD, 1)
    ]
    assert (ax.get_title(), ax.get_xlabel()) == (r"$\nope$ title", "$x_$")


def test_on_the_users_axes_all_text_follows_their_settings():
    settings = {"font.family": "serif", "font.serif": ["STIXGeneral"], "font.size": 12, "legend.fontsize": 9}
    with mpl.rc_context(settings | {"axes.titleweight": "bold", "mathtext.fontset": "cm"}):
        ax = svmviz.plot(full_scene(), Figure((9, 6)).subplots())
        ax.figure.draw_without_rendering()
        texts = [text for text in ax.findobj(Text) if text.get_text() and text.get_visible()]
        assert {(text.get_fontname(), text.get_math_fontfamily()) for text in texts} == {("STIXGeneral", "cm")}
    assert {text.get_fontsize() for text in ax.get_legend().get_texts()} == {9}
    assert artists(ax, "label")[1].get_fontsize() == pytest.approx(12)
    assert ax.title.get_fontweight() == "bold"
    assert any("Training 100.0 % · test" in text.get_text() for text in texts)


def test_a_style_is_a_path_or_a_dict_and_reaches_the_users_axes_too(tmp_path):
    (tmp_path / "mine.toml").write_text('version = 1\ncolours = ["red"]\nfont = "monospace"\nticks = false')
    own = svmviz.plot(preset("pinwheel"), Figure().subplots(), style=tmp_path / "mine.toml")
    new = svmviz.plot(preset("pinwheel"), style={"colours": ["r"], "font": "monospace", "ticks": False}, size="4x3in")
    assert new.figure.get_size_inches() == pytest.approx((4, 3))
    for ax in (own, new):
        assert artists(ax, "points")[0].get_facecolor().tolist() == [[1, 0, 0, 1]]
        assert ax.get_legend().get_texts()[0].get_fontname() == "DejaVu Sans Mono"
        assert not ax.get_xticklabels()


@pytest.mark.parametrize("own", [False, True])
def test_unlike_spreads_fill_the_plane_both_ways(own):
    X = np.array([[20, 30_000], [25, 90_000], [55, 40_000], [60, 120_000]])
    with pytest.warns(SvmVizWarning, match="aspect=1"):
        ax = svmviz.plot(svmviz.fit(X, [1, 1, 2, 2]), Figure().subplots() if own else None)
    ax.figure.draw_without_rendering()
    assert (np.ptp(ax.transData.transform(X), axis=0) / ax.bbox.size).min() > 0.6
    assert 0.5 < ax.bbox.height / ax.bbox.width < 2


def test_a_square_view_of_flat_points_has_equal_scale():
    model = svmviz.fit([[-10, -1], [-8, 1.5], [9, -1.5], [10, 1]], [1, 1, 2, 2])
    assert model.scene.aspect != 1
    assert svmviz.plot(model, view=(-15, 15, -15, 15)).get_aspect() == 1


def test_bad_mathematics_and_alike_classes_are_warned_of():
    style = {"colours": ["#ff0000", "#fe0101"], "markers": ["o", "o"], "math": True}
    with pytest.warns(SvmVizWarning) as notes:
        ax = svmviz.plot(preset("pinwheel"), Figure().subplots(), style=style, title=r"$\nope$")
    assert (len(notes), notes[0].filename, ax.get_title()) == (2, __file__, r"$\nope$")


def test_weights_show_as_sizes_and_test_points_are_hollow():
    ax = svmviz.plot(full_scene())
    heavy, usual = artists(ax, "points")[0].get_sizes()
    assert heavy > 2 * usual
    assert artists(ax, "test")[0].get_facecolor().tolist() == [[1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda scene: svmviz.plot(scene.points), "a Scene or a model"),
        (lambda scene: svmviz.plot(scene, Figure().subplots(2)), "one Matplotlib Axes"),
        (lambda scene: svmviz.plot(scene, Figure().add_subplot(yscale="log")), r"set_yscale\('linear'\).*log10"),
        (lambda scene: svmviz.plot(scene, Figure().add_subplot(xscale="symlog")), "x axis has the scale 'symlog'"),
        (lambda scene: svmviz.plot(scene, Figure().add_subplot(projection="polar")), "without a projection"),
        (lambda scene: svmviz.plot(svmviz.fit(scene), kernel="rbf"), "Call fit again"),
        (lambda scene: svmviz.plot(scene, focus="d99"), "d12, d13, d23"),
        (lambda scene: svmviz.plot(scene, colour="red"), "no setting 'colour'"),
        (lambda scene: svmviz.plot(scene, title="\U0010fffd"), "No installed font"),
    ],
)
def test_a_refusal_leaves_no_figure_behind(attempt, reason):
    with pytest.raises(svmviz.SvmVizError, match=reason):
        attempt(preset("pinwheel"))
    assert not plt.get_fignums()
