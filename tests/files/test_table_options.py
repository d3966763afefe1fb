"""Choosing a table's columns, and sampling its rows."""

import io
from collections import Counter

import numpy as np
import pytest
from sklearn.datasets import dump_svmlight_file

from svmviz import SvmVizError
from svmviz.files import TableError, TooManyPoints, read
from tests.files.test_tables import CLEAN, contents

WIDE = "a,b,c,kind,size\n1.5,2,3,p,big\n4,5.5,6,q,big\n7,8,9.5,p,big\n"


def test_columns_by_name_or_number():
    assert read(WIDE).chosen == ("a", "b", "kind")
    assert read(WIDE, x="b").chosen == ("b", "a", "kind")
    imported = read(WIDE, x=" C", y=1, label="5")
    assert imported.columns == ("a", "b", "c", "kind", "size")
    assert contents(imported.scene) == ([[3, 1.5], [6, 4], [9.5, 7]], ("big",) * 3)


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("x1,x2,y\n1.5,2,0\n2,3.5,1", ("x1", "x2", "y")),
        ("k,a,b,c\n3,1.5,2,3.5\n1,2,3.5,4.5", ("a", "b", "k")),
        ("x1,x2,x3,c\n1,5,2,a\n2,3,4,b", ("x1", "x2", "c")),
        ("a,b,class,group\n1.5,2,p,q", ("a", "b", "class")),
        ("x,y,class\n0,0,class", ("x", "y", "class")),
        ("a,a,a\n1,2,3", ("a", "a (2)", "a (3)")),
    ],
)
def test_usual_columns(text, chosen):
    assert read(text).chosen == chosen


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"x": "d"}, "no column 'd'"),
        ({"x": 0}, "from 1 to 5"),
        ({"x": "a", "y": 1}, "different columns"),
        ({"x": "size"}, "No row can be read"),
    ],
)
def test_a_wrong_choice_comes_with_the_columns(options, cause):
    with pytest.raises(TableError, match=cause) as refusal:
        read(WIDE, **options)
    assert refusal.value.columns == ("a", "b", "c", "kind", "size")


@pytest.mark.parametrize(
    "options",
    [{"sample": 0}, {"sample": "all"}, {"sample": 5001}, {"decimal": ";"}, {"project": "tsne"}, {"hold_out": 30}],
)
def test_bad_options(options):
    with pytest.raises(SvmVizError, match=f"^{next(iter(options))}"):
        read(CLEAN, **options)


def test_too_many_classes():
    with pytest.raises(TableError, match="'column 3' holds 21 classes"):
        read("".join(f"0.5,1.5,{n}.5\n" for n in range(21)))


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm_from_scikit_learn(zero_based):
    X = np.array([[0.25, 0, 7], [0, 0.5, 8], [1, 2, 0]])
    dump_svmlight_file(X, [1, 2, 3], data := io.BytesIO(), zero_based=zero_based, comment="made here")
    assert contents(read(data.getvalue()).scene) == (X[:, :2].tolist(), ("1", "2", "3"))
    assert read(data.getvalue(), y=3).scene.points[:, 1].tolist() == [7, 8, 0]


def many(**counts):
    labels = [name for name, count in counts.items() for _ in range(count)]
    return "x,y,class\n" + "".join(f"{n},0.5,{label}\n" for n, label in enumerate(labels))


def test_the_limit_on_points_is_exact():
    assert len(read(many(a=5000)).scene.points) == 5000
    for count in (5001, 9000):
        with pytest.raises(TooManyPoints, match=r"5,000.*sample"):
            read(many(a=count))


def test_a_sample_is_stratified_and_repeatable():
    text = many(a=6000, b=3000, rare=1)
    imported = read(text, sample=301)
    assert Counter(imported.scene.labels) == {"a": 200, "b": 100, "rare": 1}
    assert imported.scene == read(text, sample=301).scene
    assert imported.scene.points[:3, 0].tolist() == [35.0, 40.0, 117.0]  # as in release 1.0
    assert 2500 < imported.scene.points[:200, 0].mean() < 3500
    assert "301 of the 9,001 points" in imported.notes[-1]
    with pytest.raises(TableError, match="3 or more"):
        read(text, sample=2)
