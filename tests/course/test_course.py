"""The built-in lessons are true, complete in both languages, and leave no number unchecked."""

import re

import pytest

from svmviz import fit
from svmviz.course.glossary import mentions, terms
from svmviz.course.lessons.checking import check_truth
from svmviz.course.lessons.judging import judge
from svmviz.course.lessons.model import numbers, texts
from svmviz.course.lessons.text import PLACEHOLDER
from svmviz.i18n import LANGUAGES, speaking
from svmviz.multiclass.rule import duels
from tests.course.lessons_at_hand import COURSE

each_lesson = pytest.mark.parametrize("lesson", COURSE.values(), ids=list(COURSE))

# The only digits that a text may hold outside a {placeholder}: names, and formulas that hold for every scene.
NAMES = r"\bclass(es)? \d( and \d)?|第 \d(、\d)? 类|(?<![A-Za-z])d\d+(-\d+)?"
FORMULAS = [
    *("f = 0", "f = ±1", "y = ±1", "w = 0", "α = 0", "0 < α < C", "0 ≤ α ≤ C", "Σ αᵢyᵢ = 0", "ξ > 1", "2/‖w‖"),
    *("√2 x₁x₂", "(x·z + 1)ᵈ", "1/(2σ²)", "K(K−1)/2", "K−1"),
    f"100 classes need {len(duels(100)):,}",
    f"100 类就是 {len(duels(100)):,} 个",
]
WORDS = {
    "en": (
        r"\b(three|four|five|six|seven|eight|nine|ten)\b",
        ["three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    ),
    "zh": (r"([三四五六七八九十])(?=[个条类团种])", list("三四五六七八九十")),
}
# Counts of things that are not in the scene.
GENERAL = (
    "six moves|four roles|three new coordinates|Three rules, three answers"
    "|六个步骤|四种角色|三个新坐标|三种规则，三个答案"
)


def wordings(lesson):
    for _keys, parts in lesson.placed():
        for _key, text in texts(parts[-1]):
            yield parts, text.root


def test_the_course_has_its_order():
    assert list(COURSE) == [
        *("widest-margin", "support-vectors", "soft-margin", "kernels", "solving", "one-vs-one", "no-mans-land"),
        *("one-vs-rest", "imbalance", "trees", "ddag", "all-at-once"),
    ]


@each_lesson
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_solver_bears_out_every_claim(lesson, language):
    with speaking(language):
        check_truth(lesson, lesson.id)


@each_lesson
def test_the_challenge_fails_at_its_start_and_passes_with_its_solution(lesson):
    challenge = lesson.challenge
    start = lesson.scene_of(challenge)
    before = judge(challenge, start, start)
    assert before.objection is None and not before.passed
    assert judge(challenge, start, lesson.scene_of(challenge, challenge.solution)).passed


@each_lesson
def test_each_lesson_asks_for_a_prediction_and_each_step_makes_a_claim(lesson):
    assert any(step.prediction for step in lesson.steps)
    assert all(step.claims or step.prediction.claims for step in lesson.steps)


@each_lesson
def test_both_languages_are_there_and_quote_the_same_claims(lesson):
    for words in [lesson.title.root, lesson.summary.root, *(words for _parts, words in wordings(lesson))]:
        assert set(words) == set(LANGUAGES), words
        assert set(PLACEHOLDER.findall(words["en"])) == set(PLACEHOLDER.findall(words["zh"])), words
        assert re.search("[一-鿿]", words["zh"]) or words["zh"] == "DDAG", words


@each_lesson
def test_no_digit_stands_in_a_text_unchecked(lesson):
    for _parts, words in wordings(lesson):
        for text in words.values():
            for formula in FORMULAS:
                text = text.replace(formula, "")
            assert not re.search("[0-9]", re.sub(NAMES, "", PLACEHOLDER.sub("", text), flags=re.IGNORECASE)), text


@each_lesson
def test_a_number_in_words_is_a_claim_or_a_count_of_the_scene(lesson):
    for parts, words in wordings(lesson):
        scene = lesson.scene_of(*parts)
        counts = len(scene.classes), len(scene.lines), getattr(parts[0], "most_edits", None)
        known = {*numbers(*parts).values(), *map(str, counts)}
        for language, (pattern, numerals) in WORDS.items():
            for word in re.findall(pattern, re.sub(GENERAL, "", words[language]).lower()):
                assert str(numerals.index(word) + 3) in known, words[language]


@each_lesson
def test_the_machines_that_a_text_names_are_in_its_scene(lesson):
    for parts, words in wordings(lesson):
        named = [set(re.findall(r"(?<![A-Za-z])d\d+(?:-\d+)?", text)) for text in words.values()]
        assert named[0] == named[1], words
        if named[0]:
            assert named[0] <= {machine.name for machine in fit(lesson.scene_of(*parts)).machines}, words


def test_the_chinese_course_uses_the_textbook_terms():
    text = "".join(words["zh"] for lesson in COURSE.values() for _parts, words in wordings(lesson))
    for term in ["一对一法", "一对多法", "层次法", "三不管地带", "函数间隔", "支持向量", "松弛变量", "核函数"]:
        assert term in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_of_the_glossary_is_explained_and_met_in_each_language(language):
    said = [words[language] for lesson in COURSE.values() for _parts, words in wordings(lesson)]
    met = [term for text in said for _words, term in mentions(text)]
    for term in terms():
        assert language in term.name.root and language in term.meaning.root
        assert term in met, term.name


def test_a_term_is_marked_once_and_the_longest_wins():
    text = "Soft margins, a margin, a margin; Cats and C⁺ cost C. 函数间隔与间隔"
    pieces = list(mentions(text))
    assert "".join(words for words, _term in pieces) == text
    assert [words for words, term in pieces if term] == ["Soft margins", "margin", "C⁺", "C", "函数间隔"]
