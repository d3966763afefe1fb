import re
from html import unescape

import pytest

from svmviz.course.lessons import open_lesson, read_lesson
from svmviz.course.presets import preset
from svmviz.ui import navigation
from svmviz.live.launch import launch
from tests.course.lessons_at_hand import COURSE, edited
from tests.ui.harness import open_page, put, scene_of, slots


def markup(app):
    assert not app.exception
    return "".join(each.proto.body for each in app.get("html") if "<style" not in each.proto.body)


def words(app):
    return unescape(re.sub(r'<span class="tip".*?</span>|<.*?>', "", markup(app)))


def click(app, *keys):
    for key in keys:
        app.button(key).click().run()
    return app


def address(app):
    return {name: value if isinstance(value, str) else value[0] for name, value in app.query_params.items()}


def edit(app, **changes):
    """Change the first scene that the lesson opened, as the stage would."""
    slot = next(name for name in slots(app) if name.startswith("lesson:"))
    return put(app, scene_of(app, slot).replace(**changes), slot).run()


@pytest.mark.parametrize("lesson", COURSE.values(), ids=list(COURSE))
def test_a_learner_can_go_through_the_lesson_and_keeps_their_own_scene(lesson):
    own = preset("xor")
    app = open_page("lessons", own, lesson=lesson.id)
    for step in lesson.steps:
        assert step.title.say() in words(app) and "{" not in words(app) and not app.warning
        if step.prediction:
            assert "Correct!" in words(click(app, f"choice-{step.prediction.answer}")) and "{" not in words(app)
            assert not app.warning
        click(app, "next")
    assert address(app) == {"lesson": lesson.id, "step": "challenge"} and "✗" in words(app)
    assert "Hint." in words(click(app, "hint"))
    assert "A solution." in words(click(app, "solution")) and "✗" not in words(app)
    assert scene_of(app) == own


def test_the_outcome_waits_for_the_prediction():
    app = open_page("lessons", lesson="support-vectors")
    assert "very same line" not in words(app)
    click(app, "choice-2")
    assert "Not quite. The answer: Nothing at all." in words(app) and "very same line" in words(app)
    assert [len(scene_of(app, slot).points) for slot in slots(app)][1:] == [16, 3]
    assert "very same line" not in words(click(app, "reset"))


def test_a_challenge_is_judged_on_the_learners_scene_and_counts_as_progress():
    app = open_page("lessons", lesson="imbalance", step="challenge")
    assert "C may not change" in words(edit(app, C=100)) and "Well done" not in words(app)
    assert "C may not change" not in words(click(app, "reset"))
    click(app, "hint", "solution", "attempt")
    assert app.button("dot-challenge").label == "Challenge"
    assert "Well done" in words(edit(app, positive_weight=30))
    assert words(click(app, "overview")).count("Finished") == 1
    assert "Finished" not in words(click(app, "forget"))
    assert "Well done" not in words(click(app, "open-lesson-11", "dot-challenge"))


def test_the_overview_leads_to_the_start_and_straight_to_many_classes():
    assert address(click(open_page("lessons"), "begin")) == {"lesson": "widest-margin", "step": "1"}
    app = click(open_page("lessons"), "short-path", "choice-3", "overview", "begin")
    assert address(app) == {"lesson": "one-vs-one", "step": "2"}
    assert address(click(app, "overview", "open-lesson-9"))["lesson"] == "no-mans-land"


def test_an_edit_that_crosses_a_move_on_the_wire_does_not_undo_it():
    app = click(open_page("lessons", lesson="ddag"), "next")
    app.query_params["step"] = "1"
    app.session_state["visitor"].copy["revision"] += 1
    assert "Who gets the triangle?" in words(app.run()) and address(app)["step"] == "2"
    app.query_params["step"] = "1"  # the browser's Back button brings no edit
    assert "A knockout" in words(app.run())


def test_a_wrong_address_falls_back():
    assert "no lesson" in open_page("lessons", lesson="gone").warning[0].value
    assert "A knockout" in words(open_page("lessons", lesson="ddag", step="99"))


def test_terms_explain_themselves_in_the_learners_language():
    app = open_page("lessons", language="zh", lesson="soft-margin", step="2")
    assert re.search(r'松弛变量<span class="tip"[^/]*/b> 样本的函数间隔离 1 还差多少', markup(app))
    assert "Karush" in words(click(app, "glossary"))


def test_a_lecturers_lesson_follows_the_course_and_its_text_stays_text(monkeypatch):
    nasty = "<img src=x> **{width}** :red[$x$]"
    lesson = read_lesson(edited("Its edges hold {support} points.", nasty), "mine.toml")
    monkeypatch.setattr(launch, "lessons", [lesson])
    app = click(open_page("lessons"), f"open-lesson-{len(COURSE)}")
    assert f"Lesson {len(COURSE) + 1}: Two and two" in words(app) and nasty.format(width="2.00") in words(app)
    assert "<img" not in markup(app)


def test_a_files_warnings_are_shown_with_its_lesson(monkeypatch):
    monkeypatch.setattr(launch, "lessons", [open_lesson(edited("to {wider}", "to { <wider> }{ wider }"), "mine.toml")])
    for app in (open_page("lessons"), open_page("lessons", lesson="two-and-two")):
        assert "mine.toml, step 1, prediction.text: '{ wider }' will be shown as written" in words(app)
    assert "mine.toml" not in words(open_page("lessons", lesson="ddag"))


def test_a_step_that_was_put_in_later_has_its_place_and_leaves_the_old_addresses():
    app = click(open_page("lessons", lesson="all-at-once"), "next")
    assert address(app)["step"] == "crammer-singer" and app.button("dot-crammer-singer").label == "2"
    assert "A linear cousin" in words(open_page("lessons", lesson="all-at-once", step="2"))


def test_a_challenge_leads_on_to_practice_of_its_kind(monkeypatch):
    visits = []
    monkeypatch.setattr(navigation, "go", lambda name, **query: visits.append((name, query)))
    click(open_page("lessons", lesson="ddag", step="challenge"), "hint", "solution", "practise-ddag")
    assert visits == [("practice", {"kind": "ddag"})]
