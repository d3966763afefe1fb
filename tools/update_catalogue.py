"""Bring the catalogues up to date with the messages in the source, and list those that still need translating.

    python tools/update_catalogue.py

The files hold no line numbers, dates or obsolete entries, so they change only when a message does.
"""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

import svmviz
from svmviz.i18n import CATALOGUES, LANGUAGES

PACKAGE = Path(svmviz.__file__).parent
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}
HEADER = r"""# Edit the translations here. tools/update_catalogue.py adds and removes the messages.
msgid ""
msgstr ""
"Language: {code}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: {plural_forms}\n"

"""


def read(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, locale=code, abort_invalid=True)


def merged(old: Catalog) -> Catalog:
    """The source's messages, file by file, each with the translation that it had."""
    new = Catalog(old.locale)
    for path in sorted(PACKAGE.rglob("*.py"), key=Path.as_posix):
        for _line, message, *_rest in extract_from_file("python", path, KEYWORDS):
            known = old.get(message)
            new.add(message, known.string if known else None, flags=["fuzzy"] if known and known.fuzzy else [])
    return new


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        str(message.id)
        for message in catalogue
        if message.id and (message.fuzzy or not message.string or not all(message.string))
    ]


def text(catalogue: Catalog) -> str:
    entries = io.BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True)
    header = HEADER.format(code=catalogue.locale, plural_forms=catalogue.plural_forms)
    return header + entries.getvalue().decode().rstrip() + "\n"


def main() -> None:
    for code in sorted(LANGUAGES.keys() - {"en"}):
        catalogue = merged(read(code))
        (CATALOGUES / f"{code}.po").write_bytes(text(catalogue).encode())
        missing = untranslated(catalogue)
        print(f"{code}.po: {len(catalogue)} messages, {len(missing)} to translate", *missing, sep="\n  ")


if __name__ == "__main__":
    main()
