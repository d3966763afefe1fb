"""Builds the static site: plain files that give every page of the app, with the solver running in the browser.

    index.html, compare/, inside/, …     the pages, each with all its scripts
    files/runtime-HASH/                  Python, its libraries, GEOS and HiGHS
    files/plotly-HASH/                   Plotly, for charts
    files/solver-HASH/                   our own Python, compiled, and the worker that runs it
    files/first-HASH/                    first texts and pictures, to show while Python loads
    files/pages-HASH/                    the pages again, for the service worker to keep
    about/, licences/, service-worker.js, svmviz-site.json

HASH comes from a folder's contents. So a file never changes under its name, and two builds cannot be mixed.
"""

import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata, resources
from pathlib import Path
from typing import Any

from svmviz.course.lessons import lesson_files, load_lessons
from svmviz.course.presets import DEFAULT, preset
from svmviz.errors import SvmVizError
from svmviz.files import read_bytes
from svmviz.i18n import LANGUAGES, _, compile_catalogue, speaking
from svmviz.live.launch import launch
from svmviz.live.pages import PAGES
from svmviz.live.pages.startup import startup_data
from svmviz.live.playground import embed_data
from svmviz.modules import WEB, css
from svmviz.scene import Scene, to_dict
from svmviz.site import archives, glyphs, pages, parts
from svmviz.site.archives import Files
from svmviz.site.folder import hash_of, write_site
from svmviz.site.limits import check_size
from svmviz.site.prepared import first_steps, prepared_files
from svmviz.site.runtime import runtime_folder

_PACKAGE = Path(__file__).parents[1]
_NOT_FOR_THE_BROWSER = ("ui/*", "cli/*", "bridge/*", "notebook/*", "web/*", "paint/mpl/*", "paint/tikz/*", "*.po")
_NOT_PYTHON = ("*.js", "*.css", "site/licences/*")


def build_site(
    folder: Path,
    scene: Scene | None = None,
    lessons: Sequence[Path] = (),
    report: Callable[[str], None] = lambda _text: None,
) -> None:
    """Write the site into `folder`.

    scene: what a new visitor sees first.
    lessons: the lecturer's own lesson files, or folders of them. The solver checks their claims.
    report: hears what is being done, and the lessons' warnings.
    """
    parts.program("node")
    with _launched(scene, lessons):
        for lesson in launch.lessons:
            for warning in lesson.warnings:
                report(warning)
        try:
            runtime = runtime_folder(report)
        except OSError as error:
            message = _("Cannot keep downloads in {folder}: {reason}. Set SVMVIZ_CACHE to another folder.")
            raise SvmVizError(message.format(folder=parts.cache_folder(), reason=error.strerror)) from None
        files, listing = _site(runtime, _solver_files(runtime, scene, lessons))
    write_site(folder, files, listing)


@contextmanager
def _launched(scene: Scene | None, lessons: Sequence[Path]) -> Iterator[None]:
    """Inside this block the pages are described as the site will show them. What is too large for it is refused."""
    own_lessons = load_lessons(lessons)
    if scene:
        check_size(scene)
    for lesson in own_lessons:
        for page in lesson.pages:
            try:
                check_size(lesson.scene_of(page))
            except SvmVizError as refusal:
                raise SvmVizError(_("{place}: {reason}").format(place=lesson.id, reason=refusal)) from None
    before = dict(vars(launch))
    launch.scene = scene
    launch.lessons = own_lessons
    launch.static = True
    try:
        yield
    finally:
        vars(launch).update(before)


def _solver_files(runtime: Path, scene: Scene | None, lessons: Sequence[Path]) -> Files:
    """Return the worker's scripts, and our own Python as one compiled archive."""
    package = archives.read_folder(_PACKAGE, _NOT_FOR_THE_BROWSER + _NOT_PYTHON)
    for code in LANGUAGES.keys() - {"en"}:
        package[f"course/locale/{code}.mo"] = compile_catalogue(code)
    own_lessons = [(path.name, read_bytes(path).hex()) for path in lesson_files(lessons)]
    package["site/launch.json"] = json.dumps({"scene": scene and to_dict(scene), "lessons": own_lessons}).encode()
    package["site/glyphs.json"] = glyphs.glyph_file()
    with tempfile.TemporaryDirectory() as name:
        archives.write_folder(Path(name) / "svmviz", package)
        archives.compile_folder(Path(name), runtime / "parts")
        files = {"svmviz.bin": archives.compressed(archives.packed(archives.read_folder(Path(name))))}
    for script in ("worker.js", "python.js", "downloads.js"):
        files[script] = (WEB / "hosts" / "site" / script).read_bytes()
    files["backends/geometry.js"] = (_PACKAGE / "site" / "backends" / "geometry.js").read_bytes()
    return files


class _Assets:
    """The files under files/, by their paths in the site."""

    def __init__(self) -> None:
        self.files: Files = {}

    def add(self, name: str, files: Files) -> str:
        """Put files into a folder that is named after their contents, and return its path."""
        digest = hash_of(repr([(path, hash_of(contents)) for path, contents in sorted(files.items())]).encode())
        folder = f"files/{name}-{digest[:12]}/"
        self.files |= {folder + path: contents for path, contents in files.items()}
        return folder


def _site(runtime: Path, solver_files: Files) -> tuple[Files, dict[str, Any]]:
    """Return all the site's files, and the list that tells the service worker which to store."""
    startup = startup_data()
    runtime_files = archives.read_folder(runtime / "public")
    plotly_script = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()

    assets = _Assets()
    runtime_path = assets.add("runtime", runtime_files)
    solver_path = assets.add("solver", solver_files)
    plotly_path = assets.add("plotly", {"plotly.min.js": plotly_script}) + "plotly.min.js"
    first_path = assets.add("first", prepared_files(startup))
    large_on_demand = [plotly_path, *(path for path in assets.files if "/highs/" in path)]

    python_files = {name: solver_files[name] for name in ("svmviz.bin", "backends/geometry.js")}
    page_data = {
        "downloads": _downloads(runtime_path, runtime_files) | _downloads(solver_path, python_files),
        "worker": f"{solver_path}worker.js",
        "plotly": plotly_path,
        "prepared": first_path,
        "firstSteps": first_steps(),
    }
    licences, licence_rows = _licences(runtime)
    html = _app_pages(page_data, startup)
    html["about/"] = pages.about_page(licence_rows, large_on_demand)
    html_files = {f"{page}index.html": contents for page, contents in html.items()}
    # Most pages are the same, and so share one copy.
    copy_names = {page: f"{hash_of(contents)[:12]}.html" for page, contents in html.items()}
    pages_path = assets.add("pages", {copy_names[page]: contents for page, contents in html.items()})

    hashes = {path: hash_of(contents) for path, contents in assets.files.items()}
    on_demand = {path: hashes.pop(path) for path in assets.files if path in large_on_demand or first_path in path}
    listing = {
        "build": pages_path,  # the pages name all the other folders, so they change whenever anything does
        "pages": {page: pages_path + name for page, name in copy_names.items()},
        "files": hashes,
        "onDemand": on_demand,
    }
    worker = {"service-worker.js": (_PACKAGE / "site" / "service-worker.js").read_bytes()}
    return assets.files | licences | worker | html_files, listing


def _downloads(folder: str, files: Files) -> dict[str, dict[str, Any]]:
    """Return `Download` of web/hosts/site/downloads.js for each file, by its name without ".bin"."""
    return {name.removesuffix(".bin"): {"url": folder + name, "size": len(data)} for name, data in files.items()}


def _app_pages(page_data: dict[str, Any], startup: dict[str, Any]) -> Files:
    """Return the HTML of each page, by the path of its folder."""
    whole_app = page_data | {"startup": startup, "css": css()}
    html = {"": pages.app_page("hosts/site/main.js", whole_app | {"root": "./"})}
    inner_page = pages.app_page("hosts/site/main.js", whole_app | {"root": "../"})
    for name in list(PAGES)[1:]:
        html[f"{name}/"] = inner_page

    embeds = {}
    for code in LANGUAGES:
        with speaking(code):
            embeds[code] = embed_data(launch.scene or preset(DEFAULT)) | {"css": ""}
    html["embed/"] = pages.app_page("hosts/site/embed.js", page_data | {"root": "../", "embeds": embeds, "css": css()})
    return html


def _licences(runtime: Path) -> tuple[Files, list[tuple[str, str, str, str]]]:
    """Return the texts of the licences, and a row for each in the table of the page about the site."""
    texts = archives.read_folder(runtime / "licences")
    plotly = metadata.distribution("plotly")
    texts["plotly.txt"] = next(path for path in plotly.files or [] if path.name == "LICENSE.txt").read_binary()
    texts["dejavu.txt"] = glyphs.LICENCE.read_bytes()
    texts["data.txt"] = (_PACKAGE / "course" / "data" / "CREDITS").read_bytes()

    rows = [(part.name, part.version, part.licence, f"licences/{part.name}.txt") for part in parts.PARTS]
    rows.append(("plotly", plotly.version, "MIT", "licences/plotly.txt"))
    rows.append(("Python", "3.14", "PSF-2.0", "licences/python.txt"))
    rows.append(("DejaVu Sans", "", "Bitstream Vera", "licences/dejavu.txt"))
    rows.append(("iris, wine, digits", "", "CREDITS", "licences/data.txt"))
    return {f"licences/{name}": text for name, text in texts.items()}, rows
