"""The built-in lessons are true, complete in both languages, and leave no number unchecked."""

import json
import re
from collections import Counter

import pytest
from matplotlib.mathtext import MathTextParser

from svmviz import fit
from svmviz.course.glossary import mentions, terms
from svmviz.course.lessons.checking import check_form, check_truth
from svmviz.course.lessons.judging import judge
from svmviz.course.lessons.model import numbers, texts
from svmviz.course.lessons.text import PLACEHOLDER
from svmviz.i18n import CATALOGUES, LANGUAGES, speaking
from svmviz.multiclass.rule import duels
from svmviz.numerals import place
from tests.course.lessons_at_hand import COURSE, VERSION_1

each_lesson = pytest.mark.parametrize("lesson", COURSE.values(), ids=list(COURSE))

# The only digits that a text may hold outside a {placeholder}: names, and formulas that hold for every scene.
NAMES = r"\bclass(es)? \d( and \d)?|第 \d(、\d)? 类|(?<![A-Za-z])d\d+(-\d+)?"
FORMULAS = [
    *("f = 0", "f = ±1", "w = 0", "α = 0", "α ≥ 0", "0 < α < C", "0 ≤ α ≤ C", "Σ αᵢyᵢ = 0", "α₁ = 0", "α₂ = 0"),
    *("y = +1", "y = −1", "ξ > 1", "ξ ≤ 1", "ξᵢ ≥ 0", "αᵢ ≥ 0", "αⱼ ≥ 0", "μᵢ ≥ 0", "1/‖w‖", "2/‖w‖"),
    *("yᵢ f(xᵢ) ≥ 1", "yᵢ f(xᵢ) − 1 ≥ 0", "y f(x) < 1", "y f(x) ≤ 1", "y f(x) = 1", "y f(x) ≥ 1", "f₁ − f₃ = 0"),
    *("∂L/∂b = 0", "∂L/∂ξᵢ = 0", "(x·z − 1)²", "c = 1", "1, x₁", "1、x₁", "K(K−1)/2", "K−1", "0/1", "coef0"),
    *("m ≥ 1", "f = 1"),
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
NO_CHANGE = "stays (the same|where)|[Nn]othing|same (place|points)|as many|as before|this triangle|Neither line"
# Counts of things that are not in the scene.
GENERAL = (
    "six steps|[Ff]our roles|Three losses|三种损失|Three rules, three answers|六个步骤|四种角色|三种规则，三个答案"
)


def wordings(lesson):
    for _keys, parts in lesson.placed():
        for _key, text in texts(parts[-1]):
            yield parts, text.root


def is_wrong_choice(part, words):
    return any(choice.root is words for n, choice in enumerate(getattr(part, "choices", ()), 1) if n != part.answer)


def without_places(text, scene):
    """A place may be quoted if a point or a probe lies there."""
    for x, y in scene.points.tolist() + scene.probes.tolist():
        text = text.replace(place(x, y), "")
    return text


def test_the_course_has_its_order():
    assert list(COURSE) == [
        *("widest-margin", "support-vectors", "soft-margin", "dual-by-hand", "kernels", "unseen-points"),
        *("scale-first", "solving", "logistic-regression", "one-vs-one", "no-mans-land", "one-vs-rest", "imbalance"),
        *("trees", "ddag", "output-codes", "all-at-once"),
    ]


@each_lesson
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_the_solver_bears_out_every_claim(lesson, language):
    with speaking(language):
        check_form(lesson, lesson.id)
        assert check_truth(lesson, lesson.id) == []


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
        if not re.search("[A-Za-z]{3}", PLACEHOLDER.sub("", words["en"])) and "zh" not in words:
            continue  # a number or a formula
        assert set(words) == set(LANGUAGES), words
        assert set(PLACEHOLDER.findall(words["en"])) == set(PLACEHOLDER.findall(words["zh"])), words
        assert re.search("[一-鿿]", words["zh"]) or words["zh"] == "DDAG", words


@each_lesson
def test_no_digit_stands_in_a_text_unchecked(lesson):
    for parts, words in wordings(lesson):
        scene = lesson.scene_of(*parts)
        for text in () if is_wrong_choice(parts[-1], words) else words.values():
            text = without_places(text, scene)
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
            for word in re.findall(pattern, re.sub(GENERAL, "", words.get(language, "")).lower()):
                assert str(numerals.index(word) + 3) in known, words[language]


@each_lesson
def test_the_machines_that_a_text_names_are_in_its_scene(lesson):
    for parts, words in wordings(lesson):
        named = [set(re.findall(r"(?<![A-Za-z])d\d+(?:-\d+)?", text)) for text in words.values()]
        assert named[0] == named[-1], words
        if named[0]:
            assert named[0] <= {machine.name for machine in fit(lesson.scene_of(*parts)).machines}, words


def test_the_chinese_course_uses_the_textbook_terms():
    text = "".join(words.get("zh", "") for lesson in COURSE.values() for _parts, words in wordings(lesson))
    wanted = "一对一法 一对其余法 层次法 三不管地带 函数间隔 几何间隔 间隔边界 支持向量 松弛变量 核函数 超平面 线性可分"
    wanted += " 二分类器 泛化能力 高斯核（径向基） 半正定 错误传递"
    wanted += " 少数类 多数类 测试样本 训练集 验证集 测试集 决策函数 正则化 欠拟合"
    assert [term for term in wanted.split() if term not in text] == []
    assert text.index("待识别样本（探针）") + 6 == text.index("探针")
    assert text.index("拉格朗日乘子") + 4 == text.index("乘子")


def test_no_chinese_text_has_a_word_that_the_textbooks_put_otherwise():
    unwanted = "机器(?!学习)|两类分类器|几何距离|间隔的边|间隔边(?!界)|瓜分|错误累积"
    unwanted += "|付费|花钱|省钱|价钱|便宜|划算|代价|最大间隔(?=规则|裁决|”)"
    files = [path for path in CATALOGUES.parent.rglob("*") if path.suffix in (".toml", ".po")]
    assert len(files) > len(COURSE)
    found = {
        path.name: re.findall(f".{{0,8}}(?:{unwanted}).{{0,8}}", path.read_text(encoding="utf-8")) for path in files
    }
    assert {name: words for name, words in found.items() if words} == {}


# What a sentence may tell the learner to do, and the control that this takes.
ORDERS = {
    r"Drag (the probe|it and follow)": "probe",
    r"Drag the (line's )?handles": "lines",
    r"(Drag|drag|Move) (a |any |one |at most \w+ )?(ringed )?(point|triangle|rabbit)": "move",
    r"Drag the (stray|points|far|triangle)": "move",
    r"to erase it": "erase",
    r"(Slide|Lower|change) C\b(?!⁺)": "C",
    r"Slide C⁺": "positive_weight",
    r"Slide C and γ": "gamma",
    r"another degree": "degree",
    r"Switch the rule": "ties",
    r"Chang(e|ing only) the order": "order",
    r"as the tree": "tree",
    r"Choose a strategy": "strategy",
    r"(and|Choose) a kernel( that|\.$)": "kernel",
    r"Add (just one|one|at most two) (point|circle)": "add",
    r"Erase points until": "erase",
    r"Relabel a point": "relabel",
    r"Click cells of the matrix": "code",
    r"Switch standardizing": "standardize",
}


def test_whatever_a_page_says_to_change_is_among_its_controls():
    met = set()
    for lesson in COURSE.values():
        for _keys, parts in lesson.placed():
            for order, control in ORDERS.items():
                if re.search(order, parts[-1].text.root["en"], re.MULTILINE):
                    met.add(order)
                    assert control in parts[0].controls, (lesson.id, parts[0].title.say(), control)
    assert met == ORDERS.keys()


def test_guessing_does_not_pay():
    asked = [step.prediction for lesson in COURSE.values() for step in lesson.steps if step.prediction]
    chosen = [prediction for prediction in asked if not prediction.typed]
    assert len(chosen) < 0.5 * len(asked)
    assert max(Counter(prediction.answer for prediction in chosen).values()) < 0.45 * len(chosen)
    longest = 0
    no_change = Counter()
    for prediction in chosen:
        choices = [choice.say() for choice in prediction.choices]
        right = choices.pop(prediction.answer - 1)
        longest += len(right) > max(map(len, choices)) + 5
        no_change["right"] += bool(re.search(NO_CHANGE, right))
        no_change["wrong"] += any(re.search(NO_CHANGE, choice) for choice in choices)
    assert longest < 0.15 * len(chosen)
    assert 0.25 < no_change["right"] / no_change.total() < 0.6


@each_lesson
def test_a_stored_answer_is_read_only_if_its_choices_are_as_they_were(lesson):
    released = json.loads(VERSION_1.with_name("version-1-answers.json").read_text(encoding="utf-8")).get(lesson.id, {})
    for address, step in zip(lesson.addresses, lesson.steps, strict=False):
        if address in released and step.prediction.fact == "answer":
            then = released[address]
            assert (len(step.prediction.choices), step.prediction.answer) == (then["choices"], then["answer"])


@each_lesson
def test_a_typed_answer_is_right_as_it_is_shown(lesson):
    for step in lesson.steps:
        if step.prediction and step.prediction.typed:
            assert step.prediction.is_right(step.prediction.answer_text({}))


@each_lesson
def test_every_formula_can_be_set_on_a_slide(lesson):
    for _keys, parts in lesson.placed():
        for row in parts[-1].formulas:
            assert MathTextParser("path").parse(f"${row}$").width > 0


@each_lesson
def test_no_challenge_is_judged_on_test_points_or_shows_them(lesson):
    assert not len(lesson.scene_of(lesson.challenge).test_points)


@each_lesson
def test_each_lesson_closes_with_the_names_in_other_books(lesson):
    assert set(lesson.other_books.root) == set(LANGUAGES)


def test_the_english_course_uses_the_standard_terms():
    text = " ".join(words["en"] for lesson in COURSE.values() for _parts, words in wordings(lesson)).lower()
    wanted = ["classifier", "decision boundary", "decision function", "normal vector", "regularization"]
    wanted += ["hyperparameter", "grid search", "complementary slackness", "validation set", "k-fold"]
    assert [term for term in wanted if term not in text] == []


def test_the_rbf_kernel_is_not_used_before_it_is_taught():
    for lesson in list(COURSE.values())[: list(COURSE).index("kernels")]:
        assert {lesson.scene_of(*parts).settings.kernel for _keys, parts in lesson.placed()} == {"linear"}


def test_the_addresses_of_the_first_release_lead_to_the_same_material():
    """Each lesson's steps, told by a word that their English still has."""
    released = {
        "widest-margin": "street best function width",
        "support-vectors": "touch difference pushes",
        "soft-margin": "stray Slack penalty right",
        "dual-by-hand": "primal hinge Lagrangian dual KKT Then",
        "kernels": "line trick RBF Mercer",
        "unseen-points": "errors Capacity dimensions",
        "scale-first": "Age Standardize Before γ",
        "solving": "six SMO Chunking network",
        "one-vs-one": "two votes many",
        "no-mans-land": "lines sure rules large",
        "one-vs-rest": "against claim contest middle",
        "imbalance": "many penalties thumb",
        "trees": "Halve wrong easy",
        "ddag": "knockout triangle order",
        "output-codes": "rest -vs-one fails",
        "all-at-once": "problem linear matter choose",
    }
    for name, words in released.items():
        pages = dict(zip(COURSE[name].addresses, COURSE[name].pages, strict=True))
        assert pages["challenge"] is COURSE[name].challenge
        for number, word in enumerate(words.split(), 1):
            assert word in pages[str(number)].title.say(), (name, number)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_of_the_glossary_is_explained_and_met_in_each_language(language):
    said = [words.get(language, "") for lesson in COURSE.values() for _parts, words in wordings(lesson)]
    met = [term for text in said for _words, term in mentions(text)]
    for term in terms():
        assert language in term.name.root and language in term.meaning.root
        assert term in met, term.name


def test_a_huge_text_is_kept_whole_and_searched_only_at_its_start():
    text = "margin " * 30_000 + "kernel"
    pieces = list(mentions(text))
    assert "".join(words for words, _term in pieces) == text
    assert [words for words, term in pieces if term] == ["margin"]


def test_a_term_is_marked_once_and_the_longest_wins():
    text = "Soft margins, a margin, a margin; Cats and C⁺ cost C. 函数间隔与间隔"
    pieces = list(mentions(text))
    assert "".join(words for words, _term in pieces) == text
    assert [words for words, term in pieces if term] == ["Soft margins", "margin", "C⁺", "C", "函数间隔"]
