"""The pages of the app and of the static site.

    a page = f(address, what the browser remembers, scene)  →  controls, text, formulas, pictures, charts, tables

Each module lists its panels in a dict `PANELS`. A panel is a function from a Context to controls, and is named
"module.key". The panel "lessons.page" is the whole of the page "lessons". A module is imported when it is first used.
"""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import NamedTuple

from svmviz.errors import SvmVizError
from svmviz.i18n import N_
from svmviz.live.controls.kinds import Context, Control
from svmviz.live.pages.content import notice
from svmviz.scene import values

Panel = Callable[[Context], Iterable[Control]]


class Page(NamedTuple):
    title: str
    short_title: str  # for a phone
    remembers: tuple[str, ...] = ()  # the page is given the browser's facts whose names begin so


PAGES = {
    "playground": Page(N_("Playground"), N_("Playground")),
    "compare": Page(N_("Compare"), N_("Compare")),
    "inside": Page(N_("Inside the machine"), N_("Inside"), ("tab:inside",)),
    "lessons": Page(N_("Lessons"), N_("Lessons"), ("lesson:", "file:", "tab:lesson")),
    "practice": Page(N_("Practice"), N_("Practice"), ("practice:", "tab:practice")),
    "gallery": Page(N_("Gallery"), N_("Gallery")),
}
_MODULES = (*PAGES, "scores", "views", "open", "export", "share", "printing")


def panel_named(name: str, context: Context) -> Iterator[Control]:
    """Yield the controls of a panel. If it refuses part of the way, the reason stands in place of the rest."""
    module, _dot, key = name.partition(".")
    values.choice("names", module, _MODULES)
    panels: dict[str, Panel] = import_module(f"{__name__}.{module}").PANELS
    panel = panels[values.choice("names", key, panels)]
    try:
        yield from panel(context)
    except SvmVizError as refusal:
        yield notice(str(refusal), "warning", name="refusal")
