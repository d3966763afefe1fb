import pytest

from svmviz.course.lessons import Slide, built_in, built_in_lesson, lecture_toml, open_lesson, read_lesson
from svmviz.course.lessons.model import numbers
from svmviz.course.presets import preset
from svmviz.i18n import speaking
from svmviz.live.launch import launch
from svmviz.scene import from_dict
from tests.course.lessons_at_hand import edited
from tests.live.visitor import Visitor

COURSE = built_in()


def lesson_page(lesson, step="1", **more):
    return Visitor("lessons", lesson=lesson, step=step, **more)


def first_prediction(typed):
    return next(
        (lesson, address, step)
        for lesson in COURSE
        for address, step in zip(lesson.addresses, lesson.steps, strict=False)
        if step.prediction and step.prediction.typed == typed and step.controls != ["move"]
    )


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.id)
@pytest.mark.slow
def test_the_clicker_shows_every_question_and_its_answer_and_then_the_challenge(lesson):
    visitor = lesson_page(lesson.id, lesson.addresses[0])
    for address, step in zip(lesson.addresses, lesson.steps, strict=False):
        assert visitor.query["step"] == address
        assert visitor.scene == lesson.scene_of(step) and step.title.say(numbers(step)) in visitor.text
        if step.prediction:
            answer = step.prediction.answered(numbers(step, step.prediction))
            assert answer not in visitor.stage["caption"] and not visitor.stage["sliders"]
            visitor.use("step", "1")
            assert answer in visitor.stage["caption"] and visitor.scene == lesson.scene_of(step, step.prediction)
        assert not visitor.all("refusal")
        visitor.use("step", "1")
    assert visitor.query["step"] == "challenge" and "✗" in visitor.stage["caption"]


def test_a_side_view_is_on_the_stage_so_that_present_mode_shows_it():
    shown = set()
    for lesson in COURSE:
        for address, step in zip(lesson.addresses, lesson.steps, strict=False):
            if step.beside in ("lift", "gram", "steps", "sweep", "map", "loss"):
                assert lesson_page(lesson.id, address).stage["beside"] == [f"views.{step.beside}"]
                shown.add(step.beside)
    assert len(shown) >= 3


def test_a_choice_is_judged_and_remembered_and_start_again_asks_anew():
    lesson, address, step = first_prediction(typed=False)
    right = step.prediction.answer
    wrong = right % len(step.prediction.choices) + 1
    visitor = lesson_page(lesson.id, address).click(f"choice-{wrong}")
    assert "Not quite" in visitor.text
    assert "Not quite" in lesson_page(lesson.id, address, memory=visitor.memory).text
    assert "Correct!" in visitor.click("reset", f"choice-{right}").text


def test_a_typed_number_is_judged_and_a_slip_is_asked_for_again():
    lesson, address, step = first_prediction(typed=True)
    box = f"lesson:{lesson.id}:{address}"
    visitor = lesson_page(lesson.id, address)
    assert "Type a number" in visitor.click("check").said
    assert "cannot be read" in visitor.use(box, "many").click("check").said and not visitor.all("answer")
    assert "Not quite" in visitor.use(box, "-9999").click("check").text
    assert "Correct!" in visitor.click("reset").use(box, step.prediction.answer_text({})).click("check").text


def test_the_solution_earns_nothing_but_the_same_scene_as_an_attempt_does():
    lesson = built_in_lesson("ddag")
    visitor = lesson_page("ddag", "challenge").click("hint", "solution")
    assert "A solution." in visitor.text and "Well done" not in visitor.click("attempt").text
    assert "lesson:ddag:challenge:done" not in visitor.memory
    visitor.scene = lesson.scene_of(lesson.challenge, lesson.challenge.solution)
    assert "Well done" in visitor.text
    assert f"1 of {len(COURSE)} lessons finished" in visitor.click("overview").text
    assert f"0 of {len(COURSE)} lessons finished" in visitor.click("forget").text
    assert "Well done" not in visitor.click("lesson-ddag", "dot-challenge").text


def test_a_challenge_leads_on_to_practice_of_its_kind():
    visitor = lesson_page("ddag", "challenge").click("hint", "solution", "practise-ddag")
    assert (visitor.page, visitor.query["kind"]) == ("practice", "ddag")


def test_an_attempt_is_judged_in_the_language_that_it_was_begun_in():
    lesson = built_in_lesson("one-vs-one")
    with speaking("zh"):
        solved = lesson.scene_of(lesson.challenge, lesson.challenge.solution)
    visitor = lesson_page("one-vs-one", "challenge")
    visitor.scene = solved
    assert "Well done" in visitor.text


def test_an_unknown_address_leads_to_the_overview_or_the_first_step():
    assert "There is no lesson 'nope'" in lesson_page("nope").text
    assert lesson_page("ddag", "99")["dot-1"]["current"]


def test_terms_explain_themselves_in_the_visitors_language():
    visitor = lesson_page("support-vectors", language="zh")
    assert any(span["tip"] and span["tip"][0] == "支持向量" for span in visitor["text"]["value"])
    assert "Karush" in visitor.open("glossary").text


def test_a_lecturers_lesson_follows_the_course_and_its_text_stays_text(monkeypatch):
    nasty = "<img src=x> **{width}** :red[$x$]"
    lesson = read_lesson(edited("Its edges hold {support} points.", nasty), "mine.toml")
    monkeypatch.setattr(launch, "lessons", [lesson])
    text = Visitor("lessons").click(f"lesson-{lesson.id}").text
    assert f"Lesson {len(COURSE) + 1}: Two and two" in text and nasty.format(width="2.00") in text


def test_a_files_warnings_are_shown_with_its_lesson(monkeypatch):
    monkeypatch.setattr(launch, "lessons", [open_lesson(edited("to {wider}", "to { <wider> }{ wider }"), "mine.toml")])
    for visitor in (Visitor("lessons"), lesson_page("two-and-two")):
        assert "mine.toml, step 1, prediction.text: '{ wider }' will be shown as written" in visitor.text
    assert "mine.toml" not in lesson_page("ddag").text


def test_a_lesson_file_is_opened_kept_and_removed():
    visitor = Visitor("lessons").upload("lesson-file", "mine.toml", b"\xef\xbb\xbf" + edited("Two and two", "Mine"))
    assert visitor.query["lesson"] == "two-and-two" and "Mine" in visitor.text
    assert "From your lecturer" in visitor.click("overview").text
    assert "From your lecturer" not in visitor.click("remove").text
    assert "Another lesson" in visitor.upload("lesson-file", "x.toml", edited('"two-and-two"', '"ddag"')).said


def test_the_step_before_a_prediction_prepares_its_question_and_not_its_answer():
    lesson, address, _step = first_prediction(typed=False)
    before = lesson.addresses[lesson.addresses.index(address) - 1]
    ahead = lesson_page(lesson.id, before).stage["ahead"]
    question = lesson_page(lesson.id, address)
    assert from_dict(ahead["scene"]) == question.scene
    assert ahead["stage"]["show"] == question.stage["show"]


def test_a_presented_lecture_stands_alone_even_under_the_id_of_an_opened_file():
    slides = [Slide(preset("moons"), "First"), Slide(preset("iris"), "Second")]
    memory = {
        "file:talk": lecture_toml("My talk", slides, "two-and-two"),
        "file:two-and-two": edited("Two and two", "Mine").decode(),
    }
    visitor = Visitor("lessons", memory=memory, lesson="two-and-two", talk="1")
    assert visitor.stage["title"] == "First" and visitor.stage["ahead"]["stage"]["title"] == "Second"
    assert visitor.use("step", "-1").stage["title"] == "First"
    assert visitor.use("step", "1").use("step", "1").stage["counter"] == "2 / 2"
    assert "My talk" not in lesson_page("two-and-two", memory=memory).text
