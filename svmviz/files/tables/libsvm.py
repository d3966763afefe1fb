"""LIBSVM's sparse format, which svm-toy also writes: `class index:value index:value …`."""

import re
from itertools import islice

from svmviz.files.tables.delimited import lines_of
from svmviz.files.tables.layout import passed_over
from svmviz.files.tables.table import HEAD, Table, require_narrow, take
from svmviz.i18n import _
from svmviz.scene import values

_FEATURE = re.compile(r"([0-9]{1,9}):([^:]+)")
_PAIR = re.compile(r"(qid|[0-9]+):[^:;]*")


def _content(line: str) -> str:
    return line.partition("#")[0].strip()


def recognizes(text: str) -> bool:
    """Whether most of the first lines are in this format. A class alone is a point at the origin."""
    head = islice(filter(None, map(_content, lines_of(text))), HEAD)
    telling = [line.split(maxsplit=HEAD)[1:HEAD] for line in head if re.search(r"[\s,;]", line)]
    return 2 * sum(bool(words) and all(map(_PAIR.fullmatch, words)) for words in telling) > len(telling)


def read_table(text: str, whole: bool) -> Table:
    numbered = take(((n, line) for n, line in enumerate(lines_of(text), 1) if line.strip()), whole)
    rows = {n: _content(line).split() for n, line in numbered if _content(line)}
    features, faults = [], {}
    for n, words in rows.items():
        found, stray = _features(words)
        features.append(found)
        if stray:
            faults[n] = _("{text} does not fit the form: class 1:x 2:y").format(text=values.quoted(stray))
    first = 0 if any(0 in found for found in features) else 1  # scikit-learn counts from 0
    last = max(first + 1, max(max(found, default=0) for found in features))
    require_narrow(last - first + 1)

    def column(i: int) -> list[str]:
        if first + i > last:
            return [words[0] for words in rows.values()]
        return [found.get(first + i, "0") for found in features]

    headings = [_("feature {number}").format(number=index) for index in range(first, last + 1)]
    notes = passed_over([n for n, line in numbered if n not in rows])
    return Table([*headings, "class"], list(rows), column, faults, notes, sparse=True)


def _features(words: list[str]) -> tuple[dict[int, str], str]:
    """A row's values by index, and the first word that does not belong in it."""
    if ":" in words[0]:
        return {}, words[0]
    found: dict[int, str] = {}
    for word in words[1:]:
        feature = _FEATURE.fullmatch(word)
        if feature and int(feature[1]) not in found:
            found[int(feature[1])] = feature[2]
        elif not word.startswith("qid:"):
            return found, word
    return found, ""
