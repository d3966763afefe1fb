"""A lecture is saved as a lesson file, and comes back whole."""

import pytest

from svmviz import Scene, SvmVizError
from svmviz.course.lessons import Slide, lecture_toml, load_lessons, open_lesson, reading, slides_of
from svmviz.course.lessons.model import MAX_STEPS
from svmviz.course.presets import PRESETS, preset
from svmviz.i18n import speaking
from tests.course.lessons_at_hand import COURSE, VERSION_1

AWKWARD = 'Sets {width}, "quotes", \\input{x} and <b>50%</b>  cost $5\n\n第二段\u3000😀'
EVERYTHING = Scene(
    [[0, 1e-7], [1, 3e21], [2.5, 7], [4, -1]],
    ['a "b"', "猫", 2.5, 7],
    classes=["猫", 'a "b"', 7, 2.5, "unused"],
    strategy="hierarchical",
    tree=[["猫", 7], ['a "b"', [2.5, "unused"]]],
    kernel="poly",
    C="inf",
    coef0=-1,
    standardize=True,
    layers=["points", "margins"],
    probes=[[1, 1]],
    lines=[[0, 0, 1, 1]],
    label_positions={"width d1.2": [1, 2]},
    panels=[{"coef0": None, "C": "inf"}, {}],
    focus="d1-2",
    title="{t}",
    test=([[3, 3]], [7]),
    sample_weight=[1, 0, 2.5, 1],
    class_weight={"猫": 2, 7: 0.5},
    colours=["#112233", 3],
    markers=["s"],
    probe_names=["x"],
    annotations=[{"text": "$x_1$", "at": [0, 1]}, {"text": "here", "at": [0, 1], "to": [2, 2]}],
    math=True,
)


def reopened(title, slides):
    return open_lesson(lecture_toml(title, slides).encode(), "talk.toml")


def test_a_lecture_comes_back_whole_in_any_language():
    slides = [Slide(EVERYTHING, "{title}", AWKWARD, True), *(Slide(preset(name)) for name in PRESETS)]
    lesson = reopened("Week {1}", slides)
    with speaking("zh"):
        assert (lesson.title.say(), slides_of(lesson)) == ("Week {1}", slides)
    assert all(step.all_controls for step in lesson.steps)


def test_lectures_with_one_title_are_served_together_and_their_words_raise_no_warning(tmp_path):
    for name in ("pets", "xor"):
        text = lecture_toml("Week {n}", [(preset(name), "{ x }", AWKWARD, False)])
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    assert [lesson.warnings for lesson in load_lessons([tmp_path])] == [(), ()]


def test_any_lesson_is_slides_with_its_questions_before_their_answers():
    slides = slides_of(load_lessons([VERSION_1])[0])
    assert [slide.title for slide in slides] == ["The gap", "The gap", "A preset", "Make room", "Make room"]
    assert slides[0].caption.endswith("still 2.00 wide?\nA. Yes\nB. No")
    assert slides[1].caption == "The answer: No.\nIt grows to 3.00."
    assert [2, 0] in slides[1].scene.points.tolist()


@pytest.mark.parametrize("show_panels", [True, False, None])
@pytest.mark.parametrize("dots", [True, False])
def test_a_slide_keeps_its_one_plane_or_its_panels(show_panels, dots):
    scene = preset("pets").replace(panels=[{"C": 1}, {"C": 9}], show_panels=show_panels, layers={"disagreement": dots})
    assert slides_of(reopened("Talk", [Slide(scene)])) == [Slide(scene)]


def test_a_comparison_of_the_first_release_keeps_its_dots_of_disagreement():
    lesson = open_lesson(VERSION_1.with_name("version-1-lecture.toml").read_bytes(), "f")
    scene = slides_of(lesson)[1].scene
    assert scene.is_comparison and "disagreement" in scene.layers


def test_a_lesson_of_the_course_can_be_the_start_of_a_lecture():
    slides = slides_of(COURSE["imbalance"])
    assert slides_of(reopened("Mine", slides)) == slides


@pytest.mark.parametrize(
    ("slides", "cause"),
    [
        ([], "from 1 to"),
        ([Slide(Scene())] * (MAX_STEPS + 1), "from 1 to"),
        ([Slide(Scene()), Slide(Scene(), caption="x" * 3000)], "step 2, text: .* too long"),
        ([Slide(Scene(), "\x00")], "step 1, title: .* control character"),
    ],
)
def test_a_lecture_that_could_not_be_opened_is_not_written(slides, cause):
    with pytest.raises(SvmVizError, match=cause):
        lecture_toml("Talk", slides)


def test_an_upload_has_limits_on_size_and_work(monkeypatch):
    data = VERSION_1.read_bytes()
    assert open_lesson(data, "up.toml").id == "two-and-two"
    with pytest.raises(SvmVizError, match=r"^up\.toml: This lesson is larger than the limit of 5 MB"):
        open_lesson(data + b" " * 5_000_000, "up.toml")
    monkeypatch.setattr(reading, "MAX_SECONDS", -1)
    with pytest.raises(SvmVizError, match=r"^up\.toml: This lesson takes more than"):
        open_lesson(data, "up.toml")
