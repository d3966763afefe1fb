"""Weka's ARFF and Orange's .tab: delimited text below a header that declares what each column holds."""

import io
import re
from dataclasses import replace

from svmviz.files.tables import delimited
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.table import Table, require_room
from svmviz.i18n import _

ARFF = re.compile(r"(?:\s|%.*)*+@relation\b", re.I)
_ARFF_TOKEN = re.compile(r"""'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)"|%.*|(?<![^\s,])\?(?![^\s,])""")
_TYPE = r"(?:c|d|s|t|continuous|discrete|string|time)"
_ROLE = r"(?:class|meta|ignore|weight|c|m|i|w|\w+=\S+| )*+"
# Three rows: the names, their types (of which some list their values) and their roles.
ORANGE = re.compile(rf"((?=.*\t).*+)\n((?=(?:.*\t)?{_TYPE}\t{_TYPE}[\t\n]).*+)\n({_ROLE}(?:\t{_ROLE})*+)\n", re.I)
ORANGE_BRIEF = re.compile(r"(?=.*\t)(?=(?:.*\t)?[cmiw]?[CDST]#\w).*\n")  # or one row, as in cD#kind


def read_arff(text: str) -> Table:
    """SciPy reads the header. The rows are read as CSV, since SciPy takes only ASCII there and names no lines."""
    from scipy.io import arff

    header, *rest = re.split(r"(?im)^[ \t]*@data\b", text, maxsplit=1)
    declarations = re.findall(r"(?im)^[ \t]*@attribute\s+(.{0,999}\S)", header)
    require_room(1, len(declarations))
    # Only the names matter, and which columns hold numbers; SciPy knows neither strings nor every kind of date.
    kinds = (re.sub(r"(?i)\{.*|\s(string|date)(\s+[\"'%y].*)?$", " {text}", each) for each in declarations)
    try:
        tidy = "".join(f"@attribute {kind}\n" for kind in kinds).replace('"', "'")
        about = arff.loadarff(io.StringIO(f"@relation table\n{tidy}@data\n"))[1]
    except (ValueError, OSError, NotImplementedError, StopIteration) as error:
        raise TableError(_("This ARFF file has a faulty @attribute line. Mend it, or save as CSV.")) from error
    rows = _ARFF_TOKEN.sub(_as_csv, "".join(rest))
    if rows.lstrip().startswith("{"):
        raise TableError(_("This ARFF file is sparse. Save it in the usual form, or as LIBSVM or CSV."))
    table = delimited.read_table("\n" * header.count("\n") + rows, "," if "," in rows else " ", about.names())
    named = [i for i, kind in enumerate(about.types()) if kind != "numeric"]
    is_last = len(about.names()) - 1 in named and "class" not in map(str.lower, about.names())  # as Weka assumes
    return replace(table, unmeasured=named, label=named[-1] if is_last else None)


def _as_csv(token: re.Match[str]) -> str:
    """A quoted value in CSV's quotation marks. A comment and a question mark become nothing."""
    quoted = token[1] or token[2] or ""
    return "" if token[0].startswith("%") else '"' + re.sub(r"\\(.)", r"\1", quoted).replace('"', '""') + '"'


def read_orange(header: re.Match[str]) -> Table:
    if header.re is ORANGE_BRIEF:
        roles, kinds, names = zip(*re.findall(r"(?:([cmiw]?)([CDST]?)#)?([^\t\n]*)[\t\n]", header[0]), strict=True)
    else:
        names, kinds, roles = (tuple(map(str.strip, row.split("\t"))) for row in header.groups())
    rows = re.sub(r"(?<![^\t\n])[?~](?![^\t\n])", "", header.string[header.end() :])
    table = delimited.read_table("\n" * header[0].count("\n") + rows, "\t", names)
    flags = [set(role.lower().split()) for role in roles[: len(names)]]
    unmeasured = {i for i, kind in enumerate(kinds) if kind.lower() not in ("c", "continuous", "")}
    unmeasured |= {i for i, words in enumerate(flags) if any("=" not in word for word in words)}
    label = next((i for i, words in enumerate(flags) if words & {"class", "c"}), None)
    return replace(table, label=label, unmeasured=unmeasured)
