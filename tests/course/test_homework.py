import base64
import csv
import html
import io
import re
from xml.etree.ElementTree import fromstring

import pytest

from svmviz.cli import main
from svmviz.course.practice import KINDS, make_question, moodle
from svmviz.course.practice.answers import Choice
from svmviz.course.practice.homework import Student, homework, students_of, variant_of
from svmviz.errors import SvmVizError
from svmviz.files import read_roster
from tests.course import practice_by_hand as by_hand
from tests.paint.samples import text_of


def squeezed(text):
    return "".join(text.split())


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_each_student_gets_their_own_sheet_and_the_keys_and_the_table_match_it(tmp_path, capsys):
    (tmp_path / "class.csv").write_bytes("学号;姓名\r\n007;Ann Lee\r\n7;=1+1\r\n".encode("utf-8-sig"))
    arguments = ["practice", "--roster", str(tmp_path / "class.csv"), "--secret", "tulip", "--kinds", "hinge,role"]
    assert main([*arguments, "-o", str(tmp_path / "week")]) == 0
    files = {path.name: path.read_bytes() for path in (tmp_path / "week").iterdir()}
    assert set(files) == {"007 Ann Lee.pdf", "7 =1+1.pdf", "keys.pdf", "key.csv"}
    rows, keys, asked = rows_of(files["key.csv"]), squeezed(text_of(files["keys.pdf"])), set()
    for student in (Student("007", "Ann Lee"), Student("7", "=1+1")):
        sheet = squeezed(text_of(files[f"{student.title}.pdf"]))
        question = make_question("hinge", variant_of(student, 1), "tulip")
        asked.add(str(question.table))
        assert squeezed(student.title) in sheet and squeezed(question.text) in sheet
        assert all(squeezed(step) in keys and squeezed(step) not in sheet for step in question.steps)
        answers = [float(row["answer"]) for row in rows if (row["student"], row["kind"]) == (student.id, "hinge")]
        assert answers == pytest.approx([float(value) for value in by_hand.hinge(question.text, question.table[1:])])
    assert len(asked) == 2 and not any(row["name"].startswith("=") for row in rows)
    assert "Without --secret" not in capsys.readouterr().err


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_secret_gives_other_questions_than_the_practice_page_and_always_the_same(kind):
    def given(secret):
        return [(question.text, question.table) for question in (make_question(kind, n, secret) for n in (1, 2, 3))]

    assert given("tulip") == given(" tulip ")
    assert given("") != given("tulip") != given("rose")


@pytest.mark.slow
def test_file_names_are_safe_and_distinct():
    ids = ["../../x", "keys", "CON", "a/b", "a:b", "A:B", "..", "-rf", "猫" * 200]
    names = list(homework([Student(name, "") for name in ids], kinds=["count"]))[:-2]
    assert names[:8] == [
        "_.._x.pdf",
        "keys (2).pdf",
        "_CON.pdf",
        "a_b.pdf",
        "a_b (2).pdf",
        "A_B (3).pdf",
        "_.pdf",
        "_-rf.pdf",
    ]
    assert len(names[8].encode()) < 255


@pytest.mark.parametrize(
    ("text", "reason"), [("id,name\n1,Ann\n2,Bo\n1,Cy\n", "Lines 2 and 4"), ("id,name\n1,Ann\n,Bo\n3,Cy\n", "Line 3")]
)
def test_a_student_without_an_identity_of_their_own_is_refused(text, reason):
    with pytest.raises(SvmVizError, match=reason):
        students_of(read_roster(text))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--count 2 -o bank.pdf", ".xml"),
        ("--count 0 -o bank.xml", "from 1 to"),
        ("-o bank.xml", "--count"),
        ("--roster none.csv -o sheets.pdf", "folder"),
        ("--roster none.csv --count 2 -o bank.xml", "only one"),
        ("--secret= -o sheet.pdf", "empty"),
    ],
)
def test_flags_that_do_not_fit_are_refused(arguments, reason, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["practice", *arguments.split()]) == 1
    assert reason in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_the_bank_has_a_category_for_each_kind_and_its_blanks_hold_the_right_answers(tmp_path):
    assert main(["practice", "--count", "1", "--secret", "tulip", "-o", str(tmp_path / "bank.xml")]) == 0
    elements = list(fromstring((tmp_path / "bank.xml").read_bytes()))
    for kind, category, cloze in zip(KINDS, elements[::2], elements[1::2], strict=True):
        question = make_question(kind, 1, "tulip")
        assert category.findtext("category/text") == f"$course$/top/svmviz/{KINDS[kind].title}"
        text = cloze.findtext("questiontext/text")
        blanks = re.findall(r"\{1:(\w+):(.*?)\}", text)
        assert text.count("{") == len(blanks)
        for (blank_kind, body), right in zip(
            blanks, getattr(by_hand, kind)(question.text, question.table[1:]), strict=True
        ):
            if blank_kind == "NUMERICAL":
                value, tolerance = map(float, body.removeprefix("=").split(":"))
                assert abs(round(float(right), 2) - value) <= tolerance < 0.011
            else:
                assert [option for option in body.split("~") if option.startswith("=")] == [f"={right}"]
        assert question.steps[0] in html.unescape(cloze.findtext("generalfeedback/text"))
        for part in (cloze.find("questiontext"), cloze.find("generalfeedback")):
            assert f"@@PLUGINFILE@@/{part.find('file').get('name')}" in part.findtext("text")
            assert base64.b64decode(part.findtext("file")).startswith(b"\x89PNG")


def test_moodles_special_signs_are_escaped_in_a_blank():
    assert moodle._blank(Choice("", ["a}~#", 'b/"\\<'], 1)) == r"{1:MULTICHOICE:a\}\~\#~=b\/\"\\&lt;}"


@pytest.mark.parametrize(
    "text",
    [
        "First name,Surname,ID number,Email address\nAnn,Lee,007,a@example.org\nAnn,Roy,7,b@example.org",
        "序号,姓名,学号\n1,Ann Lee,007\n2,Ann Roy,7",
        "Student,ID\nAnn Lee,007\nAnn Roy,7",
        "Login,Name,ID number\n007,Ann Lee,\n7,Ann Roy,",
    ],
)
def test_the_headings_of_a_roster_say_which_column_is_the_identifier(text):
    assert students_of(read_roster(text)) == [Student("007", "Ann Lee"), Student("7", "Ann Roy")]


def test_a_roster_that_was_saved_in_another_way_has_the_same_students():
    text = "name\n-----\nZoe\u0308\u00a0Lee\nBo Chen\n```"
    assert students_of(read_roster(text)) == [Student("Zoë Lee", ""), Student("Bo Chen", "")]
