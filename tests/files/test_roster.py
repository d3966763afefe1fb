"""A roster is read as rows of text, however it was saved."""

import pytest

from svmviz import SvmVizError
from svmviz.files import read_roster
from tests.files.test_tables import workbook

PEOPLE = [["007", "Ann Lee"], ["1.50", "Doe, Jo"], ["NA", "=王 芳"]]
BODY = '007,Ann Lee\n1.50,"Doe, Jo"\nNA,=王 芳\n'


@pytest.mark.parametrize(
    "data",
    [
        BODY,
        "id,name\n" + BODY,
        ("学号,姓名\n" + BODY).replace("\n", "\r\n").encode("gbk"),
        "Class of May\n\nStudent ID;Full name\n007;Ann Lee\n1.50;Doe, Jo\n;\nNA;=王 芳".encode("utf-8-sig"),
        "Class of May\n" + BODY,
        "007\tAnn Lee\n1.50\tDoe, Jo\nNA\t=王 芳".encode("utf-16"),
    ],
    ids=range(6),
)
def test_spellings_of_a_roster(data):
    assert read_roster(data).rows == PEOPLE


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("007\n008\n", [["007"], ["008"]]),
        ("Kennung\n007\n008\n", [["007"], ["008"]]),
        ("Ann Lee\nDoe, Jo\nBo Li\nCy Ng", [["Ann Lee"], ["Doe, Jo"], ["Bo Li"], ["Cy Ng"]]),
        ("name\nAnn Lee", [["Ann Lee"]]),
        ("007\n008,Bo\n009,Cy", [["007", ""], ["008", "Bo"], ["009", "Cy"]]),
    ],
)
def test_one_column_and_short_rows(text, rows):
    assert read_roster(text).rows == rows


def test_a_workbook():
    roster = read_roster(workbook([(), (None, "ID", "Name"), (None, "007", "Ann"), (None, 12, "Bo")]))
    assert roster == (["ID", "Name"], [["007", "Ann"], ["12", "Bo"]], [3, 4], [])


def test_an_empty_roster():
    with pytest.raises(SvmVizError, match="no rows"):
        read_roster("id,name\n")
