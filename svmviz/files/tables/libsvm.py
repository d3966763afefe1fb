"""LIBSVM's sparse format, which svm-toy also writes: `class index:value index:value …`."""

import re
from itertools import islice, repeat

import numpy as np
import pyarrow as pa

from svmviz.files.tables.layout import passed_over
from svmviz.files.tables.table import HEAD, Table, require_room
from svmviz.i18n import _
from svmviz.scene import values

_FEATURE = re.compile(r"([0-9]{1,9}):([^:]+)")
_PAIR = re.compile(r"(qid|[0-9]+):[^:;]*")


def recognizes(text: str) -> bool:
    """Whether most of the first lines are in this format. A class alone is a point at the origin."""
    head = islice((line[1].strip() for line in re.finditer(r"^[^\S\n]*([^#\s][^#\n]*)", text, re.M)), HEAD)
    telling = [line.split(maxsplit=HEAD)[1:HEAD] for line in head if re.search(r"[\s,;]", line)]
    return 2 * sum(bool(words) and all(map(_PAIR.fullmatch, words)) for words in telling) > len(telling)


def read_table(text: str) -> Table:
    labels, faults, source = {}, {}, text.split("\n")
    features: dict[int, dict[int, str]] = {}  # by index, and then by line
    for line, content in enumerate(source, 1):
        if not (words := content.partition("#")[0].split()):
            continue
        strays = [words[0]] if ":" in words[0] else []
        for word in words[1:]:
            feature = _FEATURE.fullmatch(word)
            if feature and line not in (found := features.setdefault(int(feature[1]), {})):
                found[line] = feature[2]
            elif not word.startswith("qid:"):
                strays.append(word)
        if strays:
            faults[line] = _("{text} does not fit the form: class 1:x 2:y").format(text=values.quoted(strays[0]))
        labels[line] = words[0]
    first = 0 if 0 in features else 1  # scikit-learn counts from 0
    require_room(1, count := max(2, max(features, default=0) - first + 1))

    def column(i: int) -> pa.Array:
        found = labels if i == count else features.get(first + i, {})
        return pa.array(map(found.get, labels, repeat("0")), pa.string())

    headings = [*(_("feature {number}").format(number=first + i) for i in range(count)), "class"]
    comments = [line for line, content in enumerate(source, 1) if content.lstrip().startswith("#")]
    return Table(headings, np.array(list(labels)), column, faults, passed_over(comments), sparse=True)
