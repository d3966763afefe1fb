"""Typed predictions, displayed formulas, and steps that are text alone."""

import xml.etree.ElementTree as ElementTree

import pytest

from svmviz import Scene, SvmVizError
from svmviz.course.lessons import Slide, lecture_toml, open_lesson, read_lesson, slides_of
from svmviz.course.lessons.formulas import mathml
from tests.course.lessons_at_hand import VERSION_1, edited

CHOICES = 'choices = ["Yes", "No"]\nanswer = 2'


def prediction(keys):
    return read_lesson(edited(CHOICES, keys), "f").steps[0].prediction


@pytest.mark.parametrize("text", ["3", " 3.00 ", "3,0", "6/2", "√9", "３", "3.004"])
def test_a_typed_number_is_right_however_it_is_written(text):
    assert prediction('number = "wider"').is_right(text)


@pytest.mark.parametrize("text", ["3.01", "-3", "30"])
def test_another_number_is_wrong(text):
    assert not prediction('number = "wider"').is_right(text)


@pytest.mark.parametrize("text", ["", "three", "%", "1/0"])
def test_a_text_that_is_no_number_is_not_judged(text):
    with pytest.raises(SvmVizError, match="cannot be read as a number"):
        prediction('number = "wider"').is_right(text)


def test_an_estimate_may_be_off_by_as_much_as_the_file_says():
    estimate = prediction('number = "wider"\nwithin = 0.5')
    assert [estimate.is_right(text) for text in ("2.4", "2.5", "3.5 %", "3.6")] == [False, True, True, False]


def test_a_typed_question_has_no_choices_and_its_answer_is_the_claim():
    typed = prediction('number = "wider"')
    assert typed.typed and len(typed.asked({})) == 1 and typed.answered({}) == "The answer: 3.00."


def test_a_choice_is_judged_by_its_number():
    assert [prediction(CHOICES).is_right(number) for number in (0, 1, 2)] == [False, False, True]


def test_a_revised_question_keeps_its_answers_apart():
    assert (prediction(CHOICES).fact, prediction(CHOICES + "\nrevision = 2").fact) == ("answer", "answer-2")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("", "Give either choices and answer, or number"),
        ("answer = 1", "Give either"),
        (CHOICES + '\nnumber = "wider"', "Give either"),
        (CHOICES + "\nwithin = 1", "Give either"),
        ('choices = ["Yes", "No"]', "answer must be a choice's number"),
        ('number = "width"', "number must name .* Choose from: wider"),
        ('number = "wider"\nwithin = -1', "within cannot be negative"),
        (CHOICES + "\nformulas = ['$x$']", "formulas 1: Write one row of LaTeX"),
        (CHOICES + "\nformulas = ['x^']", "formulas 1: 'x\\^' cannot be read as LaTeX"),
        (CHOICES + "\nformulas = ['x', '\\alfa']", r"formulas 2: \\alfa cannot be used"),
        (CHOICES + "\nformulas = ['\\href{page}{x}']", r"\\href cannot be used"),
        (CHOICES + "\nformulas = ['\\def\\a{\\a\\a}\\a']", r"\\def cannot be used"),
    ],
)
def test_a_fault_in_a_prediction_is_named(keys, message):
    with pytest.raises(SvmVizError, match=f"^f, step 1, prediction.*{message}"):
        prediction(keys)


def test_text_in_a_formula_stays_text():
    math = ElementTree.fromstring(mathml(r"\alpha < 1 \text{<b>x</b>}"))
    assert "".join(math.itertext()) == "α<1<b>x</b>" and not math.findall(".//{*}b")


def test_a_step_that_is_text_alone_needs_no_scene():
    data = b'version = 1\nid = "x"\ntitle = "T"\nother_books = "Names."\n[[step]]\ntitle = "Plan"\ntext = "Today."\n'
    with pytest.raises(SvmVizError, match="A scene starts from"):
        open_lesson(data, "f")
    slides = slides_of(open_lesson(data + b"text_only = true", "f"))
    assert slides == [
        Slide(Scene(), "Plan", "Today.", text_only=True),
        Slide(Scene(), "In other books", "Names.", text_only=True),
    ]


def test_a_lecture_keeps_its_id_and_all_that_a_slide_has():
    scene = read_lesson(VERSION_1.read_bytes(), "f").scene_of()
    slides = [Slide(scene, "One", formulas=(r"\|w\|^2",), beside="dual", id="first"), Slide(Scene(), text_only=True)]
    lesson = open_lesson(lecture_toml("Talk", slides, "week-3").encode(), "f")
    assert (lesson.id, slides_of(lesson)) == ("week-3", slides)


@pytest.mark.parametrize("name", ["lecture", "dual-by-hand", "unseen-points", "imbalance"])
def test_a_file_of_the_first_release_loads_and_its_claims_hold(name):
    data = VERSION_1.with_name(f"version-1-{name}.toml").read_bytes().replace(b'\nid = "', b'\nid = "old-', 1)
    assert open_lesson(data, "f").warnings == ()
