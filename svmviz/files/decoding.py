"""From a file's bytes to its text."""

from svmviz.errors import SvmVizError
from svmviz.files.tables.errors import DoubtfulText
from svmviz.i18n import _
from svmviz.scene import values

# Spreadsheets and editors write these on English, Western European and Chinese systems. GBK is not listed,
# since Western text such as Käse is valid GBK too. GB2312 is the part of GBK that is in everyday use.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb2312", "cp1252"]


def decode(data: bytes | str, encoding: str | None) -> tuple[str, list[str]]:
    """Return the text with plain line ends, and a note if its encoding had to be guessed."""
    notes: list[str] = []
    if isinstance(data, str):
        text: str | None = data.encode(errors="replace").decode()  # this replaces any half of a surrogate pair
    elif encoding is None:
        text = _decode_usual(data, notes)
    else:
        text = _decode_named(data, encoding)
    if text is None or "\0" in text:
        raise SvmVizError(_("This file is no table that svmviz knows. Name its encoding, or save it as CSV UTF-8."))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), notes


def _decode_named(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except (LookupError, ValueError):
        message = _("This text cannot be read as {encoding}. Name another encoding, such as utf-8, gbk or big5.")
        raise SvmVizError(message.format(encoding=values.quoted(encoding))) from None


def _decode_usual(data: bytes, notes: list[str]) -> str | None:
    """Return the text in one of the usual encodings, or None if none fits. A guess adds a note to `notes`."""
    from charset_normalizer import from_bytes

    # The library would judge whether the text reads like prose, and reject valid UTF-8 with names like α and β.
    # With a chunk size of 0, it only checks that the bytes are valid.
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_USUAL_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        return None
    if not match.encoding.startswith("utf"):
        note = _("The text was read as {encoding}. If names look wrong, name another, such as gbk or big5.")
        notes.append(DoubtfulText(note.format(encoding=match.encoding.upper())))
    return str(match)
