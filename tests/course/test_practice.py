import math
import re
from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.course.practice import KINDS, make_question
from svmviz.course.practice.answers import Choice, Count, Number, read
from svmviz.course.practice.record import Standing, next_kind, standing
from svmviz.course.practice.sheet import practice_sheet
from svmviz.errors import SvmVizError
from svmviz.i18n import speaking
from tests.course import practice_by_hand as by_hand
from tests.paint.samples import text_of


@cache
def questions(kind):
    return [make_question(kind, variant) for variant in range(1, 51)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_every_key_is_what_the_printed_question_gives_by_hand(kind):
    for question in questions(kind):
        answers = getattr(by_hand, kind)(question.text, question.table[1:])
        for blank, answer in zip(question.all_blanks, answers, strict=True):
            if isinstance(blank, Choice):
                assert blank.key == answer, question.text
                assert [option for option in blank.options if blank.is_right(option)] == [answer]
            else:
                for form in filter(None, blank.key.replace(",", "").split("≈")):
                    assert read(form) == pytest.approx(float(answer), abs=0.00501), question.text
                assert blank.is_right(f"{float(answer):.2f}") and not blank.is_right(f"{float(answer) + 0.02:.2f}")


@pytest.mark.parametrize("kind", ["votes", "rest", "tree", "ddag"])
def test_the_given_machines_are_libsvms_for_the_points_shown(kind):
    for question in questions(kind)[:15]:
        scene = question.asked
        for _name, value, plus, minus in by_hand.machines(question.text, question.table[1:])[0]:
            y = np.array([(label in plus) - (label in minus) for label in scene.labels])
            svc = SVC(kernel="linear", C=1e4, tol=1e-8).fit(scene.points[y != 0], y[y != 0])
            assert float(value) == pytest.approx(svc.decision_function(scene.probes)[0], abs=0.006)


def test_the_given_slacks_are_libsvms_for_the_points_shown():
    for question in questions("role")[:15]:
        scene, y = question.asked, 1 - 2 * question.asked.codes
        values = SVC(kernel="linear", C=scene.settings.C, tol=1e-9).fit(scene.points, y).decision_function(scene.points)
        for note, (name, _alpha, slack) in zip(scene.annotations, question.table[1:], strict=True):
            row = np.hypot(*(scene.points - note.at).T).argmin()
            assert (note.text, float(slack)) == (name, pytest.approx(max(0, 1 - y[row] * values[row]), abs=0.006))


@pytest.mark.parametrize("kind", KINDS)
def test_variants_differ_and_their_numbers_suit_paper(kind):
    given = [f"{question.text} {question.table}" for question in questions(kind)]
    assert len(set(given)) >= 47
    assert not re.search(r"\.\d{3}|\de[−-]", " ".join(given))


@pytest.mark.parametrize(
    ("kind", "cases"),
    [
        ("margin", ["closest at", "the segment"]),
        ("kernel", ["exp(", "x·z"]),
        ("alpha", ["cannot be negative", "α₃ = α₁ + α₂ ="]),
        ("evaluate", ["K(x₄, x)", "class: +1", "class: −1"]),
        ("smo", ["so it is clipped", "so it is not clipped", "y₁ = y₂", "y₁ ≠ y₂"]),
        ("votes", ["most votes go", "largest margin", "largest sum", "first of the tied", "class\xa04", "(P) ="]),
        ("rest", ["Only", "No machine claims", "2 machines claim"]),
        ("ddag", ["the order decided", "any order would agree"]),
    ],
)
def test_each_case_of_a_rule_comes_up(kind, cases):
    for case in cases:
        assert sum(case in " ".join(question.steps) for question in questions(kind)) >= 3, case


@pytest.mark.parametrize("kind", KINDS)
def test_chinese_has_the_same_numbers_and_no_english(kind):
    for variant, english in enumerate(questions(kind)[:6], 1):
        with speaking("zh"):
            question = make_question(kind, variant)
        assert [blank.value for blank in question.all_blanks] == [blank.value for blank in english.all_blanks]
        words = [question.text, *question.steps, *(blank.label for blank in question.all_blanks)]
        assert set(re.findall("[a-z]{3,}", " ".join(words) + str(question.table))) <= {"exp", "log", "max", "min"}


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_solved_plane_shows_the_answer(kind):
    telling = {"region", "margin", "arrow", "curve", "slack"}
    asked, solved = ({shape.role for shape in questions(kind)[0].plane(each, (300, 300)).shapes} for each in (0, 1))
    assert solved & telling and not asked & telling


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("−3/4", -0.75),
        (" 0,75 ", 0.75),
        ("1,414", 1.414),
        ("１．５", 1.5),
        ("0。5", 0.5),
        ("2√2", 8**0.5),
        ("2 * sqrt(2)", 8**0.5),
        ("4/√5", 4 / 5**0.5),
        ("√5/2", 5**0.5 / 2),
        ("2/√(5/8)", 2 / 0.625**0.5),
        ("e^-2", math.exp(-2)),
        ("exp(−1/2)", math.exp(-0.5)),
    ],
)
def test_answers_are_read_as_students_write_them(text, value):
    assert read(text) == pytest.approx(value)


@pytest.mark.parametrize("text", ["two", "1/0", "1 1/2", "√-1", "2/√0", "e^9999", "1..2"])
def test_what_is_no_number_is_refused_rather_than_marked_wrong(text):
    with pytest.raises(SvmVizError, match="cannot be read"):
        Number("b", 1).is_right(text)


def test_only_an_uneven_answer_may_be_rounded():
    assert [Number("", 2 / 3).is_right(text) for text in ("2/3", "0.67", "0.66", "0.7")] == [True, True, True, False]
    assert [Number("", 0.25).is_right(text) for text in ("1/4", "0.255", "-0.25")] == [True, False, False]
    assert [Count("", 4950).is_right(text) for text in ("4,950", "4 950", "4950", "4951")] == [True, True, True, False]


def test_a_mistake_needs_three_right_answers_to_be_forgotten():
    results = [True, False, True, True, True]
    assert [standing(results[:count]).name for count in range(6)] == [
        "NEW", "STARTED", "NEEDS_WORK", "NEEDS_WORK", "NEEDS_WORK", "SECURE",
    ]  # fmt: skip


def test_a_mix_favours_what_needs_work_and_never_repeats_a_kind():
    results, random = {"weak": [False], "strong": [True] * 3, "last": [False]}, Random(0)
    drawn = Counter(next_kind(results, "last", random) for _time in range(900))
    assert drawn == {"weak": pytest.approx(100 * Standing.NEEDS_WORK, abs=30), "strong": pytest.approx(100, abs=30)}


def test_a_variant_stays_the_same_so_that_a_printed_sheet_keeps_its_key():
    assert {kind: " ".join(blank.key for blank in questions(kind)[0].all_blanks) for kind in list(KINDS)[:9]} == {
        "margin": "1 1 1 ≈ 1.41",
        "role": "Not a support vector Inside the margin On the margin Not a support vector",
        "kernel": "6 36",
        "count": "5 3 16",
        "votes": "−0.2 0.5 −0.4 1 1 1 1",
        "rest": "−1.9 1.1 −0.2 1 2",
        "tree": "2 d4-1 4",
        "ddag": "4 3 2 1",
        "code": "3 1 3 3 2",
    }


@pytest.mark.slow
def test_a_sheet_and_its_key_hold_the_same_questions():
    sheet, key = ("".join(text_of(practice_sheet(7, answers)).split()) for answers in (False, True))
    for kind in KINDS:
        question = questions(kind)[6]
        for given in (question.text, *(cell for row in question.table for cell in row)):
            assert "".join(given.split()) in sheet and "".join(given.split()) in key
        for step in question.steps:
            assert "".join(step.split()) in key and "".join(step.split()) not in sheet
    assert "Variant7" in sheet and "Name:" in sheet and "Answerkey" in key


@pytest.mark.parametrize(
    ("variant", "kinds", "reason"), [(0, None, "from 1 to"), (1.5, None, "whole"), (1, ["x"], "votes")]
)
def test_a_bad_variant_or_kind_is_refused(variant, kinds, reason):
    with pytest.raises(SvmVizError, match=reason):
        practice_sheet(variant, kinds=kinds)
