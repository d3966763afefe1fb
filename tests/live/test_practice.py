import io
import zipfile
from xml.etree.ElementTree import fromstring

import pytest

from svmviz.course.practice import KINDS, make_question
from svmviz.course.practice.answers import Choice
from svmviz.course.practice.sheet import practice_sheet
from svmviz.live.launch import launch
from tests.live.visitor import Visitor


def fill_in(visitor, first=None):
    """Rightly, but for what is typed in the first blank."""
    question = make_question(visitor.query["kind"], int(visitor.query["variant"]))
    for number, blank in enumerate(question.all_blanks):
        right = str(blank.value) if isinstance(blank, Choice) else f"{blank.value:.2f}"
        visitor.use(f"blank-{number}", first if first is not None and number == 0 else right)
    return visitor


def badge(visitor, kind):
    return {"✓": "secure", "⚑": "needs work"}.get(dict(visitor["kind"]["options"])[kind][0], "")


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_takes_its_right_answer_and_then_shows_the_solution(kind):
    visitor = Visitor("practice", kind=kind, variant="3")
    last_step = make_question(kind, 3).steps[-1].replace("\N{NO-BREAK SPACE}", " ")
    assert last_step not in visitor.text
    assert "Correct!" in fill_in(visitor).click("check").text and last_step in visitor.text


def test_a_mistake_flags_its_kind_until_three_are_right_in_a_row():
    visitor = Visitor("practice", kind="kernel")
    assert "Not quite" in fill_in(visitor, "999").click("check").text and "✗ 999" in visitor.text
    for expected in ("needs work", "needs work", "secure"):
        fill_in(visitor.click("next")).click("check")
        assert (visitor.query["kind"], badge(visitor, "kernel")) == ("kernel", expected)


@pytest.mark.parametrize(("typed", "reason"), [("", "Answer every part"), ("half", "cannot be read")])
def test_a_slip_of_the_hand_is_no_mistake(typed, reason):
    visitor = fill_in(Visitor("practice", kind="margin", variant="1"), typed).click("check")
    assert reason in visitor.text and not badge(visitor, "margin")
    assert "Correct!" in fill_in(visitor).click("check").text


def test_asking_for_the_solution_counts_as_needing_work_and_the_mix_moves_on():
    visitor = Visitor("practice", kind="margin", variant="1").click("give-up")
    assert "support vectors" in visitor.text and badge(visitor, "margin") == "needs work"
    assert visitor.click("next").query["kind"] != "margin"


def test_choices_outlast_a_change_of_language():
    visitor = fill_in(Visitor("practice", kind="role", variant="2"))
    visitor.language = "zh"
    assert visitor.draw().click("check").memory["practice:role"] == [[2, True]]


@pytest.mark.parametrize(
    "query", [{}, {"kind": "nonsense"}, {"kind": "tree", "variant": "0"}, {"kind": "tree", "variant": "9" * 20}]
)
def test_any_address_gives_a_question(query):
    assert Visitor("practice", **query).all("check")


def test_the_page_opens_where_it_was_left():
    left = Visitor("practice", kind="tree", variant="12")
    assert Visitor("practice", memory=left.memory).query == {"kind": "tree", "variant": "12"}


def printing(*kinds):
    visitor = Visitor("practice", kind="margin", variant="1").open("print")
    visitor.locals[visitor["kinds"]["panel"]["key"]] = {"kinds": list(kinds)}
    return visitor.draw()


def test_the_print_dialog_makes_the_sheet_that_was_asked_for():
    visitor = printing("count").use("kinds", "kernel").use("variant", " 42").use("secret", "tulip").click("questions")
    assert visitor.download == ("practice-42.pdf", practice_sheet(42, kinds=["kernel", "count"], secret="tulip"))
    assert "not a whole number" in visitor.use("variant", "4.5").click("key").said
    assert "at least one kind" in printing().click("key").said


def test_the_print_dialog_makes_homework_and_a_bank():
    visitor = printing("count")
    assert "roster first" in visitor.click("homework").said
    visitor.upload("roster", "class.csv", b"id,name\n007,Ann\n8,Bo\n").click("homework")
    assert zipfile.ZipFile(io.BytesIO(visitor.download[1])).namelist() == [
        "007 Ann.pdf",
        "8 Bo.pdf",
        "keys.pdf",
        "key.csv",
    ]
    visitor.use("count", "2").click("moodle")
    assert [question.get("type") for question in fromstring(visitor.download[1])] == ["category", "cloze", "cloze"]


def test_the_static_site_says_that_printing_needs_the_app(monkeypatch):
    monkeypatch.setattr(launch, "static", True)
    assert "need the installed app" in Visitor("practice", kind="margin", variant="1").open("print").text
