import math
import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz import SvmVizError
from svmviz.course.lessons import load_lessons, read_lesson
from svmviz.course.lessons.checking import check_truth
from svmviz.course.lessons.claims import Claim
from svmviz.course.lessons.measures import MEASURES
from svmviz.course.lessons.model import CONTROLS, PICTURES, numbers
from svmviz.course.presets import preset
from svmviz.i18n import speaking
from svmviz.multiclass.training import train
from tests.course.lessons_at_hand import VERSION_1, edited

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")


def test_a_version_1_lesson_loads():
    (lesson,) = load_lessons([VERSION_1])
    step = lesson.steps[0]
    assert step.text.say(numbers(step)) == "The margin is 2.00 wide.\nIts edges hold 2 points."
    assert lesson.scene_of(step, step.prediction).points.tolist() == [[-1, 0], [-3, 1], [2, 0], [3, -1]]
    assert "margins" in lesson.scene_of(step).layers and len(lesson.pages) == 3


def test_a_missing_language_falls_back_on_the_other():
    lesson = read_lesson(edited('summary = "Four points, solved on paper."', 'summary.zh = "四个点"'), "f")
    assert lesson.summary.say() == "四个点"
    with speaking("zh"):
        assert (lesson.title.say(), lesson.steps[0].title.say()) == ("两两相对", "The gap")


def test_a_file_from_notepad_loads():
    data = b"\xef\xbb\xbf" + VERSION_1.read_bytes().replace(b"\n", b"\r\n")
    assert read_lesson(data, "f") == read_lesson(VERSION_1.read_bytes(), "f")


def test_a_folder_loads_in_the_order_of_its_names(tmp_path):
    for name in ("b", "a"):
        (tmp_path / f"{name}.toml").write_bytes(edited('"two-and-two"', f'"{name}"'))
    (tmp_path / "notes.txt").write_text("not a lesson")
    assert [lesson.id for lesson in load_lessons([tmp_path, VERSION_1])] == ["a", "b", "two-and-two"]


@pytest.mark.parametrize(
    ("paths", "message"),
    [(["."], "no .toml file"), (["gone.toml"], "Cannot read"), ([VERSION_1, VERSION_1], "Another lesson has this id")],
)
def test_paths_that_give_no_lesson_are_refused(tmp_path, paths, message):
    with pytest.raises(SvmVizError, match=message):
        load_lessons([tmp_path / path for path in paths])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1\nid", "version = 2\nid", "version: This svmviz reads lessons with version = 1"),
        ('"two-and-two"', '"ddag"', "id: Another lesson"),
        ('"two-and-two"', '"a b"', "id: Use up to 60"),
        ('title = "The gap"', 'title = "The gap', "line 14: This is not valid TOML"),
        ('title = "A preset"', 'titel = "A preset"', "step 2, titel: There is no such key"),
        ('hint = "Look in the middle."', "", "challenge.hint: This key is missing"),
        ('title = "The gap"', 'title.fr = "Le vide"', "step 1, title: A language cannot be 'fr'"),
        ('title = "The gap"', "title = 3", "step 1, title: Write some text"),
        ("answer = 2", "answer = 3", "step 1, prediction: answer must be"),
        ("answer = 2", 'answer = "No"', "step 1, prediction.answer: This must be a whole number"),
        ('["Yes", "No"]', '["Yes"]', "step 1, prediction.choices: There are too few"),
        ('["erase"]', '["rub"]', "challenge.controls 1: controls cannot be 'rub'"),
        ('"pinwheel"', '"wheel"', "step 2, scene: preset cannot be 'wheel'"),
        ('C = "inf"', "C = -1", "scene: C must be a positive number"),
        ('C = "inf"', "colour = 1", "scene: A scene's key cannot be 'colour'"),
        ("[[1, 0, 2, 0]]", "[[9, 9, 2, 0]]", "step 1, prediction.scene: There is no point at [9, 9]"),
        ("[[0, 0, 2]]", "[[0, 0, 3]]", "challenge.scene: There is no class number 3. Choose from: 1 = 'left', 2 ="),
        ("[[0, 0, 2]]", '[[0, 0, "right"]]', "challenge.scene: There is no class number 'right'. Choose from: 1 ="),
        ('title = "The gap"', 'title = "The gap"\nid = "2"', "step 1, id: Give this step an id"),
        ("grows to {wider}", "grows to {widr}", "step 1, prediction.text: No claim is called 'widr'"),
        ("support = 2 }", "support = 2, size = 1 }", "step 1, claims.size.measure: measure cannot be 'size'"),
        ("is = 3.00", "is = nan", "step 1, prediction.claims.wider.is: Write an ordinary number"),
        ("is = 3.00", "is = 3, at_most = 4", "step 1, prediction.claims.wider: Give exactly one"),
        ("is = 3.00", "is = 3.01", "step 1, prediction.claims.wider: The claim says 3.01, but the solver finds 3."),
        ('"d13"', '"d31"', "step 2, claims.slack: machine cannot be 'd31'"),
        ("{ probe = 2, is", "{ probe = 3, is", "step 2, claims.winner: The scene's probes have no number 3"),
        ("{ C = 100 }", "{ C = 0 }", "step 2, claims.slack.if: C must be"),
        ("at_least = 1.9", "at_least = 5", "challenge.goals.width: The goal is 5, but the solution reaches 2."),
        ("at_least = 1.9", "at_least = 0.5", "challenge.goals: The starting scene already meets"),
        ("at_least = 1.9", 'at_least = 1.9, machine = "d9"', "challenge.solution: machine cannot be 'd9'"),
        ('["erase"]', '["move"]', "challenge.solution: Points may not be erased"),
    ],
)
def test_a_fault_is_reported_with_its_place(tmp_path, old, new, message):
    path = tmp_path / "mine.toml"
    path.write_bytes(edited(old, new))
    with pytest.raises(SvmVizError) as refusal:
        load_lessons([path])
    assert str(refusal.value).startswith(f"{path}, {message}") and "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "choices"),
    [
        ("summary =", "sumary =", "version, id, title, summary, other_books, scene, step, challenge, practice."),
        ("answer = 2", "answr = 2", "question, choices, answer."),
        ("is = 3.00", "equals = 3.00", "point, if, is, at_least, at_most."),
        ("grows to {wider}", "grows to {widr}", "width, support, wider."),
        ("[[1, 0, 2, 0]]", "[[-1, 0.1, 2, 0]]", "[-1, 0], [1, 0], [-3, 1]."),
    ],
)
def test_a_refusal_lists_the_choices(old, new, choices):
    with pytest.raises(SvmVizError) as refusal:
        read_lesson(edited(old, new), "f")
    assert str(refusal.value).endswith(choices)


def test_a_lesson_keeps_equal_scale_however_its_points_are_spread():
    data = edited('[3, -1, "right"]]\nview = [-5, 5, -4, 4]', '[300, -1, "right"]]')
    assert read_lesson(data, "f").scene_of().aspect == 1


def test_a_step_with_an_id_leaves_the_addresses_of_the_others():
    step = '[[step]]\nid = "aside"\ntitle = "Aside"\ntext = "New."\n\n[[step]]\ntitle = "A preset"'
    assert read_lesson(edited('[[step]]\ntitle = "A preset"', step), "f").addresses == ["1", "aside", "2", "challenge"]


def test_edits_keep_the_weights_of_the_other_points():
    lesson = read_lesson(edited('C = "inf"', "sample_weight = [1, 2, 3, 4]"), "f")
    assert lesson.scene_of(lesson.challenge).weights.tolist() == [1, 2, 3, 4, 1]
    assert lesson.scene_of(lesson.challenge, lesson.challenge.solution).weights.tolist() == [1, 2, 3, 4]


def test_another_encoding_is_reported_with_its_line():
    with pytest.raises(SvmVizError, match="f, line 4: This is not UTF-8"):
        read_lesson(VERSION_1.read_text(encoding="utf-8").encode("gbk"), "f")


def test_one_long_dotted_key_is_refused_before_it_is_parsed():
    with pytest.raises(SvmVizError, match="f, line 2: This key has more than 16 parts"):
        read_lesson(b"version = 1\n" + b"a." * 20_000 + b"a = 1", "f")


def result_or_refusal(data):
    try:
        check_truth(read_lesson(data, "f"), "f")
    except SvmVizError as refusal:
        assert str(refusal).startswith("f") and "\n" not in str(refusal)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.binary(max_size=200) | st.text(max_size=100).map(str.encode))
def test_any_bytes_give_a_lesson_or_a_refusal(data):
    result_or_refusal(data)
    result_or_refusal(b"version = 1\n" + data)


ODD_VALUES = [
    *("0", "-1", "1e400", "1e-400", "nan", "-inf", "1_0.5", "9" * 400, "9" * 5000, "true", "1979-05-27", "07:32:00"),
    *('""', '"\\n"', '"{x}"', '"\\u0000"', "[]", "[[]]", "[1, 2]", '[[1, "a"]]', "[[1, 2, 3]]", "[{}]", "{}"),
    *('{ "" = 1 }', "{ preset = 1 }", '{ preset = "empty" }', "{ points = 1 }", '{ strategy = "ww-lp" }'),
    *("{ layers = { x = 1 } }", "{ erase = [] }", "{ move = [] }", "{ add = [] }", "[" * 2000 + "]" * 2000),
]
VALUE = re.compile(r'(?<== )(?:"[^"\n]*"|[-\d.]+|\[.*\]|\{[^{}\n]*\})')


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.sampled_from(list(VALUE.finditer(VERSION_1.read_text(encoding="utf-8")))), st.sampled_from(ODD_VALUES))
def test_any_value_in_any_place_gives_a_lesson_or_a_refusal(found, value):
    result_or_refusal((found.string[: found.start()] + value + found.string[found.end() :]).encode())


OF_THE_SCENE = {"points", "test_points", "C", "gamma", "degree", "positive_weight"}
# These need a `point`, a population, or fewer points than the scene has.
ALWAYS_REFUSED = {"kernel", "bayes_error", "labellings"}
OF_A_BINARY_MACHINE = {"on_margin", "held_out", "steps", "capacity", "functional_margin", "wrong", "margin_error"}
OF_A_PROBE = {"winner", "votes", "value", "distance", "asked", "positive", "probability"}
OF_TEST_POINTS = {"test_error", "logistic_test_error", "variance"}
OF_CODES = {"apart", "hamming", "survives"}


@pytest.mark.parametrize(
    ("changes", "refused"),
    [
        ({}, {"lost", *OF_CODES}),
        ({"kernel": "rbf"}, {"lost", "w1", "w2", *OF_CODES}),
        ({"strategy": "hierarchical"}, {"votes", *OF_CODES}),
        ({"strategy": "ww-qp"}, {"votes", "lost", "distance", "eigenvalue", *OF_A_BINARY_MACHINE, *OF_CODES}),
        (
            {"probes": [], "lines": [], "test": []},
            {"lost", *OF_TEST_POINTS, *OF_A_PROBE, "line_width", "line_errors", "line_distance", *OF_CODES},
        ),
        ({"strategy": "codes"}, {"votes", "lost"}),
        ({"preset": "empty"}, MEASURES.keys() - OF_THE_SCENE),
    ],
)
def test_every_measure_gives_a_number_or_a_reason(changes, refused):
    """Exactly the measures that mean nothing for the scene are refused."""
    scene = preset("pets", count=5, test_count=3).replace(lines=[[0, 0, 1, 1]])
    solve, reasons = cache(train), {}
    for measure in MEASURES:
        claim = Claim.model_validate({"measure": measure, "class": 1, "if": changes, "is": 0})
        try:
            assert not math.isnan(claim.measured(scene, solve)), measure
        except SvmVizError as refusal:
            reasons[measure] = str(refusal)
    assert reasons.keys() == refused | ALWAYS_REFUSED
    assert not any("\n" in reason for reason in reasons.values())


def test_the_manual_has_a_working_example_and_names_every_option(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    (tmp_path / "example.toml").write_text(example, encoding="utf-8")
    assert load_lessons([tmp_path])[0].challenge
    assert [name for name in (*MEASURES, *CONTROLS, *PICTURES) if f"`{name}`" not in MANUAL] == []
