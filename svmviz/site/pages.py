"""The site's HTML pages. Each holds all its scripts and styles, so its first picture needs only one more request."""

import json
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from svmviz.i18n import LANGUAGES, _, speaking
from svmviz.modules import WEB, import_map
from svmviz.site import limits
from svmviz.site.words import site_words

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>svmviz</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<style>{css}</style>
<body>
"""
_APP = """<noscript><p class="about">{needs_script}</p></noscript>
<div id="failure" role="alert" data-testid="site-failure" hidden><span></span><button hidden></button></div>
<div id="loading" role="status" data-testid="site-loading" popover="manual">
<span></span><progress></progress><p></p></div>
<script id="page-data" type="application/json">{page_data}</script>
<script type="importmap">{modules}</script>
<script>{launcher}</script>
"""
# It is written in old JavaScript, so that even a browser that cannot run the app can say so.
_LAUNCHER = """
function refuse(reason) {
  var words = JSON.parse(document.getElementById("page-data").textContent).words;
  var failure = document.getElementById("failure");
  failure.firstChild.textContent = Object.keys(words).map(function (code) { return words[code][reason]; }).join("\\n");
  failure.hidden = false;
}
if (location.protocol === "file:") refuse("file");
else if (!("popover" in HTMLElement.prototype)) refuse("old");
else import("svmviz/%s").catch(function (error) { refuse("old"); throw error; });
"""
# A request for a file makes the service worker store it.
_STORE_ALL = """
for (const button of document.querySelectorAll("button")) {
  button.onclick = async () => {
    button.disabled = true;
    const replies = await Promise.allSettled(%s.map(async (path) => (await fetch(path)).ok || Promise.reject()));
    const stored = navigator.serviceWorker?.controller && replies.every(({ status }) => status === "fulfilled");
    button.nextElementSibling.textContent = stored ? button.dataset.done : button.dataset.failed;
    button.disabled = false;
  };
}
"""


def app_page(entry: str, page_data: dict[str, Any]) -> bytes:
    """Return a page that runs the module `entry` of svmviz/web.

    `page_data` is put into the page as JSON. Its type is `PageData`, in web/hosts/site/connection.js.
    """
    words = {}
    needs_script = []
    for code in LANGUAGES:
        with speaking(code):
            words[code] = site_words()
            needs_script.append(_("This site needs JavaScript. Switch it on, and reload the page."))
    body = _APP.format(
        needs_script=escape(" ".join(needs_script)),
        page_data=_json(page_data | {"words": words}),
        modules=_json(import_map(entry)),
        launcher=_LAUNCHER % entry,
    )
    return (_head() + body).encode()


def about_page(licences: list[tuple[str, str, str, str]], on_demand: list[str]) -> bytes:
    """Return the page about the site, in every language.

    licences: each program's name, version and licence, and the path of the licence's text.
    on_demand: the paths of the large files that are downloaded only when they are needed.
    """
    sections = []
    for code in LANGUAGES:
        with speaking(code):
            sections.append(f'<section lang="{code}">{_about(licences)}</section>')
    script = _STORE_ALL % _json([f"../{path}" for path in on_demand])
    return f'{_head()}<main class="about">{"<hr>".join(sections)}</main>\n<script>{script}</script>\n'.encode()


def _about(licences: list[tuple[str, str, str, str]]) -> str:
    """Return the HTML of the About page. Each of `licences` is a program's name, version, licence and licence file."""
    privacy = _(
        "This site is made with svmviz. Everything is solved in your browser, and your work stays there: "
        "nothing is sent to a server."
    )
    sizes = _(
        "It trains on up to {points} points. For Weston-Watkins and Crammer-Singer, points × classes may be up to "
        "{size}. Larger scenes, spreadsheets and figures for print need the installed app."
    )
    offline = _(
        "After one visit the site works offline. Charts, and the solver for linear programmes, are downloaded "
        "when you first use them."
    )
    done = escape(_("Done. Everything now works offline."))
    failed = escape(_("They could not be stored. Open the Playground once while online, and try again."))
    sources = _("The site carries these programs. Their source code is on npm or PyPI, under these names.")
    title = _("About this site")
    way_back = _("Playground")
    button = _("Download them now")
    heading = _("Licences")
    rows = "".join(
        f'<tr><td>{name} {version}<td><a href="../{path}">{licence}</a>' for name, version, licence, path in licences
    )
    return f"""
<h1>{escape(title)}</h1>
<p>{escape(privacy)} <a href="../">{escape(way_back)} →</a>
<p>{escape(sizes.format(points=limits.MAX_POINTS, size=limits.MAX_JOINT_SIZE))}
<p>{escape(offline)}
<p><button type="button" data-done="{done}" data-failed="{failed}">{escape(button)}</button>
<span role="status"></span>
<h2>{escape(heading)}</h2>
<p>{escape(sources)}
<table>{rows}</table>
"""


def _head() -> str:
    icon = quote((WEB / "icon.svg").read_text(encoding="utf-8"))
    return _HEAD.format(icon=icon, css=Path(__file__).with_name("page.css").read_text(encoding="utf-8"))


def _json(value: object) -> str:
    """Return JSON for a script element. A "<" is escaped, or a text could end the element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
