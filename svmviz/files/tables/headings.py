"""Headings that say what a column is for, and finding a column by its name or number."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from svmviz.files.tables.errors import TableError, listed
from svmviz.files.tables.names import plain
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.scene import values

Column: TypeAlias = int | str  # a name, or a number from 1

# We write these two headings in saved points. A plain "weight" is too often a measurement.
WEIGHT = "sample_weight"
IS_TEST = "is_test_point"

CLASS = re.compile(r"(?i)class|classes|labels?|target|species|category|group|类别|分类|标签|种类|类")
# These are often the class, but not always: "purchased" may be an amount.
OUTCOME = re.compile(r"(?i)outcome|diagnosis|survived|purchased|bought|churn|exited|klasse|classe|clase|好瓜")
SEX = re.compile(r"(?i)sex|gender")
# Such a column says something about a row, but it is the class only if no other column can be.
REMARK = re.compile(r"(?i)(remark|comment)s?|notes|split|fold|bemerkung|kommentar|备注")
# Under such a heading, 1, 2, 3, … is a quantity, and not a running number. R calls its running number a capital X.
_QUANTITY = r"t|time|age|dose|step|trial|(second|minute|hour|day|week|month|year)s?|时间|年龄|天|日|月|年"
AXIS = re.compile(rf"(?!X$)(?i:x.*|(.*[\W_])?({_QUANTITY})([\W_].*)?)")
ROW_NUMBER = re.compile(r"(?i)id|index|idx|no\.?|nr\.?|row|row.?names?|#|unnamed: \d+|序号|编号")
# What one row of a table is often about.
SUBJECT = re.compile(r"(?i:user|customer|client|patient|student|passenger|subject|account|sample|serial|row|case)")
# Such as "User ID", "id_code", "PassengerId", "学号" and "Sample No.".
IDENTIFIER = re.compile(
    rf"(?i:.*[\s_.-]id|id[\s_.-].*)|.*[a-z]I[dD]|.*[学编账]号|{SUBJECT.pattern}.?(?i:id|no\.?|number)"
)


def has_meaning(heading: str) -> bool:
    """Say whether this heading alone decides what its column is used for."""
    if heading.lower() in ("x", "y", WEIGHT, IS_TEST) or heading.startswith("#"):
        return True
    return bool(CLASS.fullmatch(heading) or ROW_NUMBER.fullmatch(heading))


def column_names(table: Table) -> tuple[str, ...]:
    """Return a different name for each column, also for those without a heading."""
    names: dict[str, None] = {}  # a dict keeps their order, and is quick to search
    for number, heading in enumerate(table.headings, 1):
        name = plain(heading) or _("column {number}").format(number=number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return tuple(names)


def find_column(column: Column, names: Sequence[str]) -> int:
    """Return the index of the column with this name, in any letter case, or with this number from 1."""
    if isinstance(column, str) and column in names:
        return names.index(column)
    wanted = str(column).strip().lower()
    lower_names = [name.lower() for name in names]
    if wanted in lower_names:
        return lower_names.index(wanted)
    numbers = [str(index + 1) for index in range(len(names))]
    if wanted in numbers:
        return numbers.index(wanted)
    message = _("There is no column {name}. Give a number from 1 to {count}, or one of: {columns}.")
    raise TableError(message.format(name=values.quoted(column), count=len(names), columns=quoted_list(names)))


def quoted_list(names: Sequence[object]) -> str:
    """Return the first few names, each in quotation marks, for a message."""
    return listed([values.quoted(name) for name in names])
