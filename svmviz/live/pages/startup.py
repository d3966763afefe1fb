"""What a host hands to web/pages/app.js when it starts."""

from typing import Any

from svmviz.course.presets import DEFAULT, PRESETS, preset
from svmviz.i18n import LANGUAGES, _, speaking
from svmviz.live.launch import launch
from svmviz.live.pages import PAGES
from svmviz.live.pages.structure import digest
from svmviz.live.setup import setup
from svmviz.scene import to_dict


def startup_data() -> dict[str, Any]:
    """Return `Startup` of web/pages/app.js: the pages, and for each language its words and the first scene."""
    languages = {}
    for code in LANGUAGES:
        with speaking(code):
            languages[code] = {"setup": setup(), "start": _first_scene(), "titles": _titles()}
    return {"languages": languages, "remembers": {name: page.remembers for name, page in PAGES.items()}}


def _titles() -> dict[str, list[str]]:
    return {name: [_(page.title), _(page.short_title)] for name, page in PAGES.items()}


def _first_scene() -> dict[str, Any]:
    if launch.scene:
        return {"slot": "main", "scene": to_dict(launch.scene), "origin": digest(launch.scene)}
    name = _(PRESETS[DEFAULT].title)
    return {"slot": "main", "scene": to_dict(preset(DEFAULT)), "origin": "", "name": name, "example": [DEFAULT]}
