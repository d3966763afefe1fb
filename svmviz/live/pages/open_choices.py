"""The choices in the Open dialog. Each sets one of the reader's options, and appears only where it applies."""

from collections.abc import Iterator, Sequence
from functools import partial

from svmviz.files import AmbiguousNumber, BadRows, BetterPair, DoubtfulNumber, Imported, TooManyPoints
from svmviz.files.binary import is_binary
from svmviz.files.projection import PROJECTIONS
from svmviz.i18n import N_, _
from svmviz.live.controls.kinds import Control, Outcome, button, control, group
from svmviz.live.pages.content import notice
from svmviz.live.pages.open_draft import USUAL_SHARE, Draft

_ROLES = {"x": N_("Column for x"), "y": N_("Column for y"), "label": N_("Column for the class")}
_DECIMAL_MARKS = {",": N_("Comma: 1,500 is one and a half"), ".": N_("Point: 1,500 is fifteen hundred")}
_TEST_SOURCES = {"": N_("None"), "hold_out": N_("Hold some out"), "test": N_("A second file")}
_ENCODINGS = {
    "": N_("Automatic"),
    "utf-8": N_("Unicode (UTF-8)"),
    "gb18030": N_("Simplified Chinese (GBK)"),
    "big5": N_("Traditional Chinese (Big5)"),
    "cp932": N_("Japanese (Shift JIS)"),
    "cp949": N_("Korean (EUC-KR)"),
    "cp1252": N_("Western European (1252)"),
    "cp1250": N_("Central European (1250)"),
    "cp1251": N_("Cyrillic (1251)"),
    "cp1253": N_("Greek (1253)"),
    "cp1254": N_("Turkish (1254)"),
    "mac-roman": N_("Western European (Mac)"),
    "utf-16-le": N_("Unicode (UTF-16)"),
}
_USUAL_SAMPLE = "500"  # points; this many are still quick to drag


def choices(draft: Draft) -> Iterator[Control]:
    """Yield the controls that say how this draft is read."""
    columns = draft.columns()
    is_table = len(columns) >= len(_ROLES)
    has_spare_columns = len(columns) > len(_ROLES)
    if has_spare_columns:
        yield _projection(draft)
    if is_table:
        yield group("row", "open-columns", _column_menus(draft, columns), look="open-menus")

    menus = []
    if is_table:
        menus.append(_testing(draft))
    if has_spare_columns:
        menus.append(_weights(draft, columns))
    if _may_need_an_encoding(draft):
        menus.append(_encoding(draft))
    if menus:
        yield group("row", "open-more", menus, look="open-menus")
    yield from _test_details(draft)
    yield from _remedies(draft)


def _translated(titles: dict[str, str]) -> dict[str, str]:
    return {key: _(title) for key, title in titles.items()}


def _projection(draft: Draft) -> Control:
    titles = {"": _("Two columns")} | _translated(PROJECTIONS)
    explanation = _("PCA keeps the most variance, and LDA parts the classes most. Both use every column of numbers.")
    value = draft.local.get("project", "")
    return control("choice", "project", _("Axes"), value, options=titles, help=explanation, local=True)


def _column_menus(draft: Draft, columns: Sequence[str]) -> Iterator[Control]:
    """Yield a menu of the table's columns for each role: x, y and the class."""
    taken = getattr(draft.read(), "chosen", ()) or [draft.local.get(role) for role in _ROLES]
    chosen = dict(zip(_ROLES, taken, strict=True))
    is_projected = bool(draft.local.get("project"))

    def choose(role: str, column: str) -> Outcome:
        """Give this column to the role, and change the other choices that would conflict with that."""
        # If another role has this column, it gets the column that this role had.
        changes = {other: (chosen[role] if name == column else name) or None for other, name in chosen.items()}
        changes[role] = column
        if role != "label":
            changes["project"] = None  # a column for x or y takes the place of a projection
        elif is_projected:
            changes |= {"x": None, "y": None}
        if draft.local.get("weight") == column:
            changes["weight"] = None
        return Outcome(local=changes)

    titles = {column: column for column in columns}
    for role, label in _ROLES.items():
        value = chosen[role] if chosen[role] in columns else ""
        placeholder = _("All columns") if is_projected and role != "label" else _("Choose a column")
        yield control("select", role, _(label), value, partial(choose, role), options=titles, placeholder=placeholder)


def _weights(draft: Draft, columns: Sequence[str]) -> Control:
    titles = {"": _("None")} | {column: column for column in columns}
    value = draft.local.get("weight", "")
    return control("select", "weight", _("Column for the weights"), value, options=titles, local=True)


def _may_need_an_encoding(draft: Draft) -> bool:
    contents = [draft.data, draft.test_file[0]] if draft.test_file else [draft.data]
    texts = [data for data in contents if isinstance(data, bytes) and not is_binary(data)]
    return any(not data.isascii() or b"\0" in data for data in texts)


def _encoding(draft: Draft) -> Control:
    """Return the menu of text encodings. A new choice forgets the chosen columns."""

    def choose(encoding: str) -> Outcome:
        # The columns were chosen by name, and their names will change.
        return Outcome(local=dict.fromkeys([*_ROLES, "weight"]) | {"encoding": encoding})

    value = draft.local.get("encoding", "")
    return control("select", "encoding", _("Encoding"), value, choose, options=_translated(_ENCODINGS))


def _testing(draft: Draft) -> Control:
    explanation = _("They are drawn hollow and scored, but never trained on.")
    titles = _translated(_TEST_SOURCES)
    value = draft.local.get("testing", "")
    return control("select", "testing", _("Test points"), value, options=titles, help=explanation, local=True)


def _test_details(draft: Draft) -> Iterator[Control]:
    """Yield the controls for the chosen source of test points: a share to hold out, or a second file."""
    source = draft.local.get("testing")
    if source == "hold_out":
        titles = {str(percent / 100): f"{percent} %" for percent in range(5, 95, 5)}
        value = draft.local.get("share", USUAL_SHARE)
        share = control("select", "share", _("Share of each class"), value, options=titles, local=True)
        others = button("seed", _("Pick others"), lambda: Outcome(local={"seed": draft.local.get("seed", 0) + 1}))
        yield group("row", "open-hold-out", [share, others], look="open-menus")
    elif source == "test":
        name = draft.test_file[1] if draft.test_file else ""
        yield control("file", "test", _("A table of test points, with the same columns"), name, local=True)


def _remedies(draft: Draft) -> Iterator[Control]:
    """Yield a control for each refusal or doubt that an option can settle. One that has been used stays."""
    result = draft.read()
    remarks = result.notes if isinstance(result, Imported) else (result,)
    kinds = set(map(type, remarks))
    local = draft.local

    if "sample" in local:
        sample = control("text", "sample", _("Points in the sample"), local["sample"], local=True)
        yield group("row", "open-sample", [sample], look="open-menus")
    elif TooManyPoints in kinds:
        take = Outcome(local={"sample": _USUAL_SAMPLE})
        yield button("take_sample", _("Take a stratified sample"), lambda: take, look="compact")
    if "decimal" in local or kinds & {AmbiguousNumber, DoubtfulNumber}:
        titles = _translated(_DECIMAL_MARKS)
        yield control("choice", "decimal", _("Decimal mark"), local.get("decimal"), options=titles, local=True)
    if "skip_bad_rows" in local or BadRows in kinds:
        label = _("Skip the rows that cannot be read")
        yield control("switch", "skip_bad_rows", label, local.get("skip_bad_rows") is True, local=True)
    for remark in remarks:
        if isinstance(remark, BetterPair):
            yield notice(remark, name="better-pair")
            yield button(
                "best_pair", _("Use the best pair"), lambda: Outcome(local={"project": "best"}), look="compact"
            )
