"""LIBSVM's sparse format, which svm-toy also writes: `class index:value index:value …`."""

import re
from itertools import islice

import numpy as np

from svmviz.arrays import Ints
from svmviz.files.tables.layout import remarks_note
from svmviz.files.tables.table import HEAD_ROWS, Declarations, Table, require_room
from svmviz.i18n import _
from svmviz.scene import values

_FEATURE = re.compile(r"([0-9]{1,9}):([^:]+)")
_FEATURE_OR_QUERY = re.compile(r"(qid|[0-9]+):[^:;]*")  # files for ranking also give each line a query's number
_LINE_WITHOUT_COMMENT = re.compile(r"^[^\S\n]*([^#\s][^#\n]*)", re.MULTILINE)


def recognizes(text: str) -> bool:
    """Say whether most of the first lines are in this format."""
    lines = [match[1].strip() for match in islice(_LINE_WITHOUT_COMMENT.finditer(text), HEAD_ROWS)]
    # A line of one word proves nothing. Here it would be a point at the origin.
    lines = [line for line in lines if re.search(r"[\s,;]", line)]
    return 2 * sum(map(_has_features, lines)) > len(lines)


def _has_features(line: str) -> bool:
    words = line.split(maxsplit=HEAD_ROWS)[1:HEAD_ROWS]
    return bool(words) and all(map(_FEATURE_OR_QUERY.fullmatch, words))


def read_table(text: str) -> Table:
    """Read the text as a Table with a column for each feature, and the class in the last column."""
    labels: dict[int, str] = {}  # by line number
    features: dict[int, dict[int, str]] = {}  # by the feature's index, and then by line number
    faults = {}
    comment_lines = []
    for line, content in enumerate(text.split("\n"), 1):
        words = content.partition("#")[0].split()
        if not words:
            if "#" in content:
                comment_lines.append(line)
            continue
        labels[line] = words[0]
        # In a multi-label file, "1,2" gives a point two classes.
        misfits = [words[0]] if ":" in words[0] or "," in words[0] else []
        for word in words[1:]:
            if not word.startswith("qid:") and not _add_feature(word, line, features):
                misfits.append(word)
        if misfits:
            faults[line] = _("{text} does not fit the form: class 1:x 2:y").format(text=values.quoted(misfits[0]))

    first_index = 0 if 0 in features else 1  # scikit-learn counts from 0
    feature_count = max(2, max(features, default=0) - first_index + 1)
    require_room(1, feature_count)
    lines = np.array(list(labels), np.intp)

    def cells(column: int, rows: Ints) -> list[str]:
        by_line = labels if column == feature_count else features.get(first_index + column, {})
        return [by_line.get(line, "0") for line in lines[rows].tolist()]

    headings = [_("feature {number}").format(number=first_index + column) for column in range(feature_count)]
    return Table(
        headings=[*headings, "class"],
        lines=lines,
        cells=cells,
        faults=faults,
        notes=remarks_note(comment_lines),
        is_libsvm=True,
        declared=Declarations(label=feature_count, decimal_point=True),
    )


def _add_feature(word: str, line: int, features: dict[int, dict[int, str]]) -> bool:
    """Store a word such as 2:0.5. Return False if it has another form, or if the line already gave this feature."""
    feature = _FEATURE.fullmatch(word)
    if feature is None:
        return False
    by_line = features.setdefault(int(feature[1]), {})
    if line in by_line:
        return False
    by_line[line] = feature[2]
    return True
