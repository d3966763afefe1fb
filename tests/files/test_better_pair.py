"""When the guessed axes say nothing about the class, a note names a pair that does."""

import numpy as np
import pytest

from svmviz import SvmVizWarning
from svmviz.cli.source import open_source
from svmviz.files import BetterPair, load, read


def table(class_of):
    rows = np.random.default_rng(0).normal(size=(90, 4)).round(2)
    return "a,b,c,d,kind\n" + "".join(f"{a},{b},{c},{d},{'pq'[int(class_of(a, b, c, d))]}\n" for a, b, c, d in rows)


def wide_row(n):
    """The class is the exclusive or of the halves of c and d."""
    right = n // 10 % 2
    upper = n // 20 % 2
    return f"{n * 7 % 10}.5,{n * n % 13},{5 * right + n % 3}.5,{5 * upper + n % 4}.5,{'pq'[right ^ upper]}\n"


WIDE = "a,b,c,d,kind\n" + "".join(map(wide_row, range(80)))


def suggestions(text, **options):
    return [note for note in read(text, suggest=True, **options).notes if isinstance(note, BetterPair)]


def test_the_note_reaches_python_and_the_command_line(tmp_path):
    (path := tmp_path / "wide.csv").write_text(WIDE)
    with pytest.warns(SvmVizWarning, match=r"With 'c' and 'd' it got 100.0 %. \(project=\"best\"\)"):
        assert load(path).x_name == "a"
    assert open_source(str(path), {})[1][-1].endswith("it got 100.0 %. (--project best)")


@pytest.mark.parametrize(
    "class_of",
    [lambda a, b, c, d: a > b, lambda a, b, c, d: a * b > 0, lambda a, b, c, d: round(100 * a) % 2],
    ids=["these axes do", "a kernel would do", "no pair does"],
)
def test_no_other_pair_is_suggested_without_a_clear_gain(class_of):
    assert not suggestions(table(class_of))


def test_columns_that_were_asked_for_are_not_questioned():
    assert not suggestions(WIDE, x="a", y="b")
