"""The one loader of the files in svmviz/web.

A host that serves the folder needs only `WEB` and `edition`. A host that has no files to serve, such as a notebook
or a single HTML file, takes the modules' text from `modules` or `import_map`.
"""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

WEB = Path(__file__).with_name("web")

_IMPORT = re.compile(r' from "(\.\.?/[\w./]+\.js)";')
_UNESCAPED = " !$&()*+,/:;=@[]{}|"  # the signs that a data URL may hold as they are


@cache
def css() -> str:
    """Return all the style sheets as one text, in the order of their names."""
    paths = sorted((WEB / "css").glob("*.css"))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def edition() -> str:
    """Return a short name that changes whenever a module does, so that no browser keeps an old one."""
    sources = [path.read_bytes() for path in sorted(WEB.rglob("*.js"))]
    return hashlib.sha256(b"".join(sources)).hexdigest()[:12]


@cache
def modules(entry: str) -> dict[str, str]:
    """Return the text of a module, such as "hosts/embed.js", and of all that it imports.

    Each is named "svmviz/" and its path in the folder, and imports the others by those names.
    """
    folder = posixpath.dirname(entry)
    imported = []

    def rename(found: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(folder, found[1]))
        imported.append(path)
        return f' from "svmviz/{path}";'

    source = (WEB / entry).read_text(encoding="utf-8")
    sources = {f"svmviz/{entry}": _IMPORT.sub(rename, source) + f"\n//# sourceURL=_svmviz/{entry}"}
    for path in imported:
        sources |= modules(path)
    return sources


def import_map(entry: str) -> dict[str, dict[str, str]]:
    """Return an import map that holds a module and all that it imports, so that a page needs no other request."""
    prefix = "data:text/javascript;charset=utf-8,"
    return {"imports": {name: prefix + quote(source, safe=_UNESCAPED) for name, source in modules(entry).items()}}
