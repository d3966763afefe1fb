import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import svmviz
from svmviz import i18n
from svmviz.cli import flags, main
from svmviz.cli.render import lesson_in
from svmviz.course.lessons import Slide, built_in_lesson, lecture_toml, slides_of
from svmviz.course.practice.sheet import practice_sheet
from svmviz.course.presets import preset
from svmviz.export.figures import Options, export
from svmviz.multiclass import STRATEGIES
from svmviz.registry import SETTINGS
from tests.paint.samples import pages

TABLE = "id,height,weight,age,kind\n1,1,100,3,cat\n2,2,300,4,cat\n3,5,900,9,dog\n4,6,700,8,dog\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("pets.csv").write_text(TABLE)
    Path("bad.csv").write_text("x,y,class\n1,1,a\n2,2,a\n3,x,b\n5,5,b\n")
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


@pytest.fixture
def served(monkeypatch):
    calls = []
    monkeypatch.setattr("svmviz.ui.server.serve", lambda *arguments: calls.append(arguments))
    return calls


def strict(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_the_pinwheels_report(run):
    status, out, err = run("report pinwheel --json --C inf")
    report = strict(out)
    assert (status, err) == (0, "")
    assert (report["points"], report["classes"], report["accuracy"]) == (6, [1, 2, 3], 1.0)
    assert report["ambiguous_area"] == pytest.approx(20.503, abs=1e-3)
    assert report["settings"]["C"] == "inf"
    assert [machine["objective"] for machine in report["machines"]] == pytest.approx([0.5, 0.40625, 0.4])
    assert report["probes"][0]["class"] == 2
    text = run("report pinwheel")[1]
    for line in ("Accuracy: 100.0 %", "Ambiguous area: 20.503 (8.0 % of the view)", "d12(x) = x₁ − 2"):
        assert line in text


def test_the_ambiguous_area_is_in_the_view_and_in_the_users_units(run):
    scene = preset("pinwheel")
    svmviz.save(svmviz.Scene(scene.points * 10, scene.labels, C="inf"), "large.json")
    assert strict(run("report large.json --json --view -80,80,-80,80")[1])["ambiguous_area"] == pytest.approx(
        2050.3, abs=0.1
    )
    assert strict(run("report large.json --json --view 30,80,-80,80")[1])["ambiguous_area"] == 0


def test_notes_on_columns_go_to_standard_error(run):
    status, out, err = run("report pets.csv --json --x age --y 3 --label kind --gamma 2")
    assert (status, strict(out)["classes"]) == (0, ["cat", "dog"])
    assert "x from 'age', y from 'weight'" in err
    assert "Add --standardize" in strict(out)["notes"][-1]
    assert "--gamma has no effect" in err


def test_every_setting_is_a_flag():
    assert [flag.name for flag in flags.settings()] == list(SETTINGS)


@pytest.mark.parametrize(
    ("given", "changes"),
    [
        (
            "--kernel poly --C 2.5 --gamma 0.5 --degree 2 --coef0 -1",
            {"kernel": "poly", "C": 2.5, "gamma": 0.5, "degree": 2, "coef0": -1},
        ),
        ("--strategy ovr --positive-weight balanced", {"strategy": "ovr", "positive_weight": "balanced"}),
        ("--ties sum --solver smo --standardize", {"ties": "sum", "solver": "smo", "standardize": True}),
        ("--class-weight balanced", {"class_weight": "balanced"}),
        ("--class-weight 'cat=2, dog=0.5'", {"class_weight": {"cat": 2, "dog": 0.5}}),
        (
            "--math --colours teal,#123456 --markers s,^ --probe 1,1 --probe-names z",
            {
                "math": True,
                "colours": ["teal", "#123456"],
                "markers": ["s", "^"],
                "probes": [(1, 1)],
                "probe_names": ["z"],
            },
        ),
        (
            "--annotate '1,2:a: b' --annotate -1,2:3,-4:c",
            {"annotations": [{"text": "a: b", "at": [1, 2]}, {"text": "c", "at": [-1, 2], "to": [3, -4]}]},
        ),
        ("--strategy codes --code ovr", {"strategy": "codes", "code": "ovr"}),
        *(
            (f"--strategy codes --code='{rows}'", {"strategy": "codes", "code": [[1, 1], [-1, 0], [0, -1]]})
            for rows in ("[[1, 1], [-1, 0], [0, -1]]", "+1,1;−1,0;0,-1", "++,-0,0-")
        ),
        ("--tree nearest", {"tree": "nearest"}),
        ("--tree '((cat, rabbit), dog)'", {"tree": (("cat", "rabbit"), "dog")}),
        ("""--tree '["dog", ["cat", "rabbit"]]'""", {"tree": ("dog", ("cat", "rabbit"))}),
        ("--order 'dog, cat,rabbit'", {"order": ["dog", "cat", "rabbit"]}),
        ("""--order '["dog", "cat", "rabbit"]'""", {"order": ["dog", "cat", "rabbit"]}),
        (
            "--view -1,1,-2,2 --probe -1,0 --probe '0,1; 1,1'",
            {"view": (-1, 1, -2, 2), "probes": [(-1, 0), (0, 1), (1, 1)]},
        ),
        ("--layers points,regions", {"layers": ["points", "regions"]}),
        ("--layers -legend,+margins", {"layers": {"legend": False, "margins": True}}),
        (
            "--panel C=1 --panel kernel=rbf,positive-weight=2",
            {"panels": [{"C": 1}, {"kernel": "rbf", "positive_weight": 2}]},
        ),
        (
            "--title '$5' --x-name a --y-name b --focus d12",
            {"title": "$5", "x_name": "a", "y_name": "b", "focus": "d12"},
        ),
    ],
)
def test_flags_change_the_scene(run, served, given, changes):
    assert run(f"pets {given}")[0] == 0
    assert served[0][0] == preset("pets").replace(**changes)


def test_flags_that_are_left_out_keep_the_files_settings(run, served):
    scene = preset("pets").replace(standardize=True, C=7, layers=["points"])
    Path("rings").write_text(svmviz.files.scene_json(scene))  # a file comes before the preset of its name
    run("serve rings --layers +slack")
    run("serve rings --no-standardize")
    assert served[0][0] == scene.replace(layers=["points", "slack"])
    assert served[1][0].settings.standardize is False


def test_serve_is_the_default_command(run, served):
    run("")
    run("--port 8600 --host 127.0.0.1 --no-browser --lessons a --lessons b")
    run("serve moons --seed 3 --count 9")
    run("--kernel rbf")
    assert served[0] == (None, [], "localhost", None, True)
    assert served[1] == (None, [Path("a"), Path("b")], "127.0.0.1", 8600, False)
    assert served[2][0] == preset("moons", count=9, seed=3)
    assert served[3][0] == preset("triangle").replace(kernel="rbf")


def test_an_address_that_cannot_be_had_is_one_line(run, monkeypatch):
    def listen(_app, config):
        raise OSError(99, "Cannot assign requested address")

    monkeypatch.setattr("streamlit.App.run", listen)
    status, out, err = run("serve --host 127.0.0.1")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "Cannot listen on 127.0.0.1: Cannot assign requested address" in err


@pytest.mark.parametrize("format", ["svg", "pdf", "PNG", "tex", "html"])
@pytest.mark.slow
def test_render_writes_what_the_app_exports(run, format):
    assert run(f"render pinwheel -o out.{format} --size column --dpi 80 --grey --transparent") == (0, "", "")
    wanted = export(preset("pinwheel"), format.lower(), options=Options("column", 80, True, True))
    assert Path(f"out.{format}").read_bytes() == wanted


def test_render_prints_the_notes_in_the_words_of_a_command_line(run):
    status, _out, err = run("render pets.csv -o out.tex --x age --y weight")
    assert status == 0
    assert "Add --standardize" in err and "Add --equal-scale" in err
    assert "--equal-scale" not in run("render pets.csv -o out.tex --x age --y weight --equal-scale")[2]


def test_the_report_has_test_points_and_weights(run):
    line = "report moons --count 10 --test-count 25 --class-weight 1=3"
    report, scene = strict(run(f"{line} --json")[1]), preset("moons", count=10, test_count=25)
    assert report["test_accuracy"] == svmviz.fit(scene, class_weight={1: 3}).score(*scene.test)
    assert (report["test_points"], sum(map(sum, report["test_confusion"])), set(report["weights"])) == (50, 50, {1, 3})
    assert all(words in run(line)[1] for words in ("of 50 test points", "Weights on C: from 1 to 3"))


def test_a_style_and_a_size_reach_the_file_and_math_has_the_last_word(run):
    Path("mine.toml").write_text('version = 1\nmath = true\nsize = "9x6cm"\ncolours = ["#123456"]')
    for more, words in (("", "$x_{1}$"), ("--no-math", r"\$x\_1\$"), ("--size 4x3in", "101.6mm by 76.2mm")):
        assert run(f"render pinwheel -o out.tex --style mine.toml --title $x_1$ {more}") == (0, "", "")
        assert all(each in Path("out.tex").read_text() for each in (words, "123456"))


def test_a_lesson_file_becomes_slides(run):
    slides = [Slide(preset("pinwheel"), "First", "Its caption", False), Slide(preset("pets"), "Second", "", False)]
    Path("talk.toml").write_text(lecture_toml("A talk", slides), encoding="utf-8")
    assert run("render talk.toml -o slides.pdf") == (0, "", "")
    first, second = (page.extract_text() for page in pages(Path("slides.pdf").read_bytes()))
    assert "Its caption" in first and "rabbit" in second
    assert "End the name with .pdf" in run("render talk.toml -o slides.svg")[2]
    assert "--kernel is for one scene" in run("render talk.toml -o slides.pdf --kernel rbf")[2]


@pytest.mark.slow
def test_a_built_in_lesson_renders_by_its_id(run):
    assert run("render support-vectors -o slides.pdf") == (0, "", "")
    slides = slides_of(built_in_lesson("support-vectors"))
    made = pages(Path("slides.pdf").read_bytes())
    assert slides[0].title in made[0].extract_text() and len(made) >= len(slides)
    assert "--what is for one scene" in run("render support-vectors -o slides.pdf --what compare")[2]
    assert "The lessons are: widest-margin" in run("render pinwheel -o slides.pdf --what slides")[2]


def test_a_name_that_is_a_preset_and_a_lesson_stays_the_preset(run):
    assert "add --what slides" in run("render imbalance -o out.pdf")[2]
    assert Path("out.pdf").read_bytes() == export(preset("imbalance"), "pdf")
    assert lesson_in("imbalance", "slides").id == "imbalance"


@pytest.mark.parametrize(("what", "title"), [("loss", "Hinge"), ("sweep", "Cross-validated"), ("map", "accuracy")])
def test_the_charts_render(run, what, title):
    assert run(f"render moons --count 6 -o out.pdf --what {what}")[0] == 0
    assert title.lower() in pages(Path("out.pdf").read_bytes())[0].extract_text().lower()


def test_a_tuned_figure_is_that_of_the_settings_that_its_note_names(run):
    status, _out, err = run("render moons --count 8 -o tuned.tex --tune")
    C, gamma = re.search(r"chose C = ([\d.]+), γ = ([\d.]+),", err).groups()
    run(f"render moons --count 8 -o given.tex --C {C} --gamma {gamma}")
    assert status == 0 and Path("tuned.tex").read_text() == Path("given.tex").read_text()


def test_the_report_takes_the_layer_of_logistic_regression(run):
    assert "logistic" not in strict(run("report mixture --json")[1])
    report = strict(run("report mixture --json --layers +logistic")[1])
    assert 0.5 < report["logistic"]["accuracy"] < 1 and 0 < report["bayes_error"] < 0.5


def test_a_poor_picture_says_what_to_try(run):
    ring = Path(__file__).parent / "files" / "cases" / "ring.csv"
    assert "--kernel rbf" in run(f"render '{ring}' -o out.tex")[2]
    assert "always answering 'in' gives 50.0 %. Use the RBF kernel" in run(f"report '{ring}'")[1]
    assert "--kernel rbf" not in run(f"render '{ring}' -o out.tex --kernel rbf")[2]


def test_an_untrainable_panel_gets_a_note_and_the_file_is_written(run):
    status, _out, err = run("render iris -o out.tex --what compare --panel C=1 --panel C=inf")
    assert status == 0 and err.startswith("Panel C = ∞: ") and "no solution" in Path("out.tex").read_text()


def test_a_comparison_names_the_panel_that_a_note_is_about(run):
    err = run("render xor -o out.tex --what compare --panel kernel=sigmoid,degree=2 --panel kernel=rbf")[2]
    idle, *others = err.splitlines()
    assert idle.startswith("Panel 1: degree has no effect")
    assert others and all(line.startswith("Panel Sigmoid") for line in others)


@pytest.mark.parametrize("strategy", list(STRATEGIES))
def test_every_strategy_is_reported(run, strategy):
    assert strict(run(f"report pinwheel --json --strategy {strategy}")[1])["settings"]["strategy"] == strategy
    assert f"Strategy: {STRATEGIES[strategy].title}" in run(f"report pinwheel --strategy {strategy}")[1]


def test_practice_writes_the_sheet(run):
    assert run("practice -o key.pdf --variant 7 --answers --kinds count --grey") == (0, "", "")
    assert Path("key.pdf").read_bytes() == practice_sheet(7, True, ["count"], Options(grey=True))


def test_a_build_up_of_images_is_numbered_files(run):
    assert run("render pinwheel -o step.svg --what build-up") == (0, "", "Wrote step-1.svg to step-7.svg.\n")
    assert len(list(Path().glob("step*"))) == 7


def test_gallery_speaks_the_language(run, monkeypatch):
    def write_gallery(directory, format, options):
        return [directory / f"{i18n.language()}.{format}"]

    monkeypatch.setattr("svmviz.course.gallery.write_gallery", write_gallery)
    assert run("gallery -o out --format pdf --language zh")[1].strip() == str(Path("out/zh.pdf"))
    assert i18n.language() == "en"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("render iris", "Missing option '-o'"),
        ("rendr iris -o old.pdf", "No such command 'rendr'"),
        ("render iris -o old.pdf --colour red", "No such option"),
        ("render iris -o old.jpg", ".pdf, .svg, .png, .tex, .html"),
        ("render iris -o nowhere/old.pdf", "Cannot write"),
        ("render irsi -o old.pdf", "The presets are: triangle"),
        ("render missing.csv -o old.pdf", "Cannot read missing.csv"),
        ("render empty -o old.pdf", "no points"),
        ("render iris -o old.pdf --C inf", "hard margin"),
        ("render pets.csv -o old.pdf --C -1", "C must be a positive number"),
        ("render pets.csv -o old.pdf --what diagram", "have a diagram"),
        ("render pets.csv -o old.pdf --title \U0010fffd", "No installed font"),
        ("render pets.csv -o old.pdf --title 'a\nb'", "line break"),
        ("render pets -o old.pdf --focus d99", "d12, d13, d23"),
        ("render pets -o old.pdf --tree '[[cat,dog]'", "--tree cannot be"),
        ("render pets -o old.pdf --view 1,2,3", "--view -8,8,-6,6"),
        ("render pets -o old.pdf --probe nan,1", "--probe 1.5,-2"),
        ("render pets -o old.pdf --layers +margins,points", "every layer a sign"),
        ("render pets -o old.pdf --layers +nothing", "Choose from: points"),
        ("render pets -o old.pdf --size 11x7", "11x7cm"),
        ("render pets -o old.pdf --style pets.csv", "not a style file"),
        ("render pets -o old.pdf --class-weight cow=2", "cow"),
        ("render pets -o old.pdf --annotate here", "--annotate cannot be"),
        ("render pets -o old.pdf --dpi 5", "from 50 to 600"),
        ("render pets -o old.pdf --language fr", "en, zh"),
        ("report bad.csv", "--skip-bad-rows"),
        ("report iris --sample 5", "is for tables"),
        ("report pets.csv --seed 5", "is for presets"),
        ("report pets.csv --x colour", "colour"),
        ("practice -o old.pdf --kinds sums", "sums"),
        ("gallery -o out --format html", "pdf, svg, png"),
        ("--port 70000", "--port"),
    ],
)
def test_a_refusal_is_one_line_and_spoils_no_file(run, line, reason):
    Path("old.pdf").write_text("last year's")
    status, out, err = run(line)
    assert status != 0
    assert (out, len(err.splitlines())) == ("", 1)
    assert reason in err
    assert Path("old.pdf").read_text() == "last year's"
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize(
    ("line", "words"),
    [("--help", "gallery"), ("serve -h", "--no-browser"), ("render --help", "ww-qp"), ("--version", "svmviz 1.")],
)
def test_help(run, line, words):
    status, out, _err = run(line)
    assert status == 0
    assert words in out


def test_python_m_svmviz_prints_to_any_encoding(pytestconfig, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "svmviz", "report", "pinwheel"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Machines: 3" in done.stdout
