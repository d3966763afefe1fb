"""A file with a slip in it still loads, with a warning that names the place and the choices."""

import pytest

from svmviz.course.lessons import open_lesson
from svmviz.course.lessons.slips import slips
from tests.course.lessons_at_hand import COURSE, VERSION_1, edited

AS_WRITTEN = "will be shown as written"


@pytest.mark.parametrize(
    ("old", "new", "start", "end"),
    [
        ("to {wider}", "to {new-width}", f"step 1, prediction.text: '{{new-width}}' {AS_WRITTEN}", "support, wider."),
        ("to {wider}", "to { wider }", f"step 1, prediction.text: '{{ wider }}' {AS_WRITTEN}", "support, wider."),
        ("to {wider}", "to {wider:.1f}", "step 1, prediction.text: '{wider:.1f}'", "wider."),
        ("to {wider}", "to {{wider}}", "step 1, prediction.text: '{{wider}}'", "wider."),
        ("to {wider}", "to {wider now", "step 1, prediction.text: '{wider'", "wider."),
        ('"Yes"', '"{宽度}"', "step 1, prediction.choices: '{宽度}'", "wider."),
        ("in the middle", "at {}", "challenge.hint: '{}'", "here: width."),
        ("Four points,", "{points} points,", f"summary: '{{points}}' {AS_WRITTEN}", "Remove the braces."),
        ("两两相对", "{n} 个点", "title: '{n}'", "Remove the braces."),
        ('"C", "ties"', '"gamma"', "step 2, controls: gamma has nothing to act on", "from: move, add, erase"),
        ('"C", "ties"', '"kernel", "tree"', "step 2, controls: tree has nothing", "kernel"),
        ('"C", "ties"', '"lines"', "step 2, controls: lines has nothing", "kernel"),
        ('["erase"]', '["erase", "probe"]', "challenge.controls: probe has nothing", "kernel"),
        ("support = 2 }", "support = 2, steps = 77 }", "step 1, claims.steps: The claim says 77", "solver finds"),
        ('focus = ""', 'focus = "d31"', "step 2, scene.focus: This scene has no machine 'd31'", "d12, d13, d23."),
        ('C = "inf"', 'C = "inf"\nfocus = "d13"', "scene.focus: This scene has no machine 'd13'", "from: d12."),
    ],
)
def test_a_slip_is_named_with_its_place(old, new, start, end):
    (warning,) = open_lesson(edited(old, new), "f").warnings
    assert warning.startswith(f"f, {start}") and end in warning


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("to {wider}", "to {wider}, with y in {−1, +1} and {a, b}"),
        ('"C", "ties"', '"kernel", "gamma", "strategy", "order"'),
        ('["probe", "C", "ties"]', '"all"'),
        ('focus = ""', 'focus = "d13"'),
    ],
)
def test_what_works_raises_no_warning(old, new):
    assert open_lesson(edited(old, new), "f").warnings == ()


def test_the_course_has_no_slip():
    assert [(name, slip) for name, lesson in COURSE.items() for slip in slips(lesson)] == []


def test_a_released_lesson_still_loads_although_the_folds_have_changed():
    data = VERSION_1.with_name("version-1-soft-margin.toml").read_bytes().replace(b'"soft-margin"', b'"mine"')
    places = [warning.partition(":")[0] for warning in open_lesson(data, "f").warnings]
    assert places == ["f, step 4, claims.small", "f, step 4, claims.large"]
