"""Weka's ARFF: a header that declares each column with an @attribute line, and then the rows after @data."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Ints
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.headings import WEIGHT
from svmviz.files.tables.table import Declarations, Declared, Table, require_room
from svmviz.i18n import _

_START = re.compile(r"(?:\s|%.*)*+@(relation|attribute)\b", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_BEFORE_COMMENT = re.compile(rf"""(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*+""")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|[a-z]+\b).*", re.IGNORECASE)
_VALUE = re.compile(rf"{_QUOTED}|[^\s,]+")
# Weka wants quotation marks around a value with a space in it, but other programs leave them out.
_VALUE_BETWEEN_COMMAS = re.compile(rf"(?:^|,)\s*+({_QUOTED}|[^,]*+)")
_ROW_WEIGHT = re.compile(r"\{([^{}]*+)\}$")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_TYPES = {
    "numeric": Declared.NUMBERS,
    "integer": Declared.NUMBERS,
    "real": Declared.NUMBERS,
    "string": Declared.OTHER,
    "date": Declared.OTHER,
    "relational": Declared.OTHER,
}


class _Attribute(NamedTuple):
    name: str
    type: Declared
    values: list[str]  # those that a nominal attribute may have, in order

    @property
    def zero(self) -> str:
        """The value that a sparse row means when it leaves this attribute out."""
        return self.values[0] if self.values else "0"


def recognizes(text: str) -> bool:
    return bool(_START.match(text))


def read_table(text: str) -> Table:
    """Read the text as a Table. If any row has a weight, such as {5}, the weights become a last column."""
    lines = _numbered_lines(text)
    attributes = _read_header(lines)
    count = len(attributes)
    rows: list[dict[int, str] | list[str]] = []  # a sparse row is a dict
    line_numbers = []
    weights = {}
    faults = {}
    for line, content in lines:
        content, weight = _split_weight(content)
        if weight is not None:
            weights[len(rows)] = weight
        row = _sparse_row(content, count) if content.startswith("{") else _dense_row(content, count)
        if row is None:
            faults[line] = _("it does not have one value for each @attribute")
            row = {}
        rows.append(row)
        line_numbers.append(line)

    def cells(column: int, wanted: Ints) -> list[str]:
        if column == count:
            return [weights.get(index, "1") for index in wanted.tolist()]
        zero = attributes[column].zero
        chosen = (rows[index] for index in wanted.tolist())
        return [row.get(column, zero) if isinstance(row, dict) else row[column] for row in chosen]

    headings = [attribute.name for attribute in attributes]
    if weights:
        headings.append(WEIGHT)
    declared = _declarations(attributes, has_weights=bool(weights))
    return Table(headings, np.array(line_numbers, np.intp), cells, faults=faults, declared=declared)


def _declarations(attributes: Sequence[_Attribute], has_weights: bool) -> Declarations:
    """Return what the header says about the columns. The weights come after all the attributes."""
    nominal = [index for index, attribute in enumerate(attributes) if attribute.type is Declared.NAMES]
    return Declarations(
        types={index: attribute.type for index, attribute in enumerate(attributes)},
        label=_class_index(attributes),
        weight=len(attributes) if has_weights else None,
        allowed={index: set(attributes[index].values) for index in nominal},
        decimal_point=True,
        exact_names=True,
    )


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the number and the content of each line that holds more than a comment."""
    for line, content in enumerate(text.split("\n"), 1):
        if "%" in content:
            content = _BEFORE_COMMENT.findall(content)[0]
        content = content.strip()
        if content[:6].lower() in ("@data ", "@data\t"):  # the first row may follow on the same line
            yield line, "@data"
            content = content[6:].strip()
        if content:
            yield line, content


def _read_header(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    """Return the attributes. This consumes the lines up to @data."""
    attributes = []
    depth = 0  # a relational attribute has attributes of its own, up to its @end, and those are not columns
    for line, content in lines:
        keyword = content.split(maxsplit=1)[0].lower()
        if keyword == "@data":
            break
        if keyword == "@end":
            depth = max(depth - 1, 0)
        if keyword != "@attribute":
            continue
        match = _ATTRIBUTE.fullmatch(content)
        if match is None or not (match[2].startswith("{") or match[2].lower() in _TYPES):
            message = _("Line {line} is a faulty @attribute line. Give a name, and then a type such as numeric.")
            raise TableError(message.format(line=line))
        if depth == 0:
            attributes.append(_attribute(match[1], match[2]))
            require_room(1, len(attributes))
        if match[2].lower() == "relational":
            depth += 1
    return attributes


def _attribute(name: str, type_text: str) -> _Attribute:
    """Return the column that an @attribute line declares. `type_text` is a type's name, or values in braces."""
    name = " ".join(_unquoted(name).split())
    if not type_text.startswith("{"):
        return _Attribute(name, _TYPES[type_text.lower()], [])
    listing = type_text[1:-1]
    pattern = _VALUE_BETWEEN_COMMAS if "," in listing else _VALUE
    return _Attribute(name, Declared.NAMES, [_unquoted(value.strip()) for value in pattern.findall(listing)])


def _class_index(attributes: Sequence[_Attribute]) -> int | None:
    """Return the attribute called "class", or else the last one if it is nominal, as Weka assumes."""
    for index, attribute in enumerate(attributes):
        if attribute.name.lower() == "class":
            return index
    if attributes and attributes[-1].type is Declared.NAMES:
        return len(attributes) - 1
    return None


def _split_weight(content: str) -> tuple[str, str | None]:
    """Return a row without its weight, and the weight if it has one."""
    match = _ROW_WEIGHT.search(content) if content.endswith("}") else None
    if match is None or match.start() == 0:  # braces around the whole row make it a sparse row
        return content, None
    return content[: match.start()].rstrip().removesuffix(",").rstrip(), match[1].strip()


def _dense_row(content: str, count: int) -> list[str] | None:
    """Return a row's values, or None if there are not `count` of them."""
    for pattern in (_VALUE, _VALUE_BETWEEN_COMMAS):
        words = pattern.findall(content)
        if len(words) == count:
            return [_value(word.strip()) for word in words]
    return None


def _sparse_row(content: str, count: int) -> dict[int, str] | None:
    """Return the values of a row such as {0 1.5, 2 cat} by their column's index, or None if it is faulty."""
    words = _VALUE.findall(content[1:-1])
    indices = words[::2]
    if not content.endswith("}") or len(words) % 2:
        return None
    if not all(re.fullmatch(r"[0-9]{1,9}", index) and int(index) < count for index in indices):
        return None
    return {int(index): _value(word) for index, word in zip(indices, words[1::2], strict=True)}


def _value(word: str) -> str:
    """Return the text of a value. A question mark without quotation marks is a missing value."""
    return "" if word == "?" else _unquoted(word)


def _unquoted(word: str) -> str:
    if len(word) < 2 or word[0] not in "'\"" or word[-1] != word[0]:
        return word
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), word[1:-1])
