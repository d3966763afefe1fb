"""What a message calls a part of the scene.

In Python, on the command line and in a file, that is its key, such as `sample_weight`. Users of the app never see
those keys, so there it is the title that the screen shows, such as "Weight".
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from svmviz.i18n import N_, _
from svmviz.registry import SETTINGS

# Each setting has its own title. These are for everything else.
_TITLES = {
    "points": N_("Points"),
    "test": N_("Test points"),
    "labels": N_("Classes"),
    "classes": N_("Classes"),
    "class": N_("Class"),
    "sample_weight": N_("Weight"),
    "colours": N_("Colours"),
    "markers": N_("Markers"),
    "probes": N_("Probes"),
    "probe_names": N_("Probe names"),
    "annotations": N_("Notes"),
    "lines": N_("Trial lines"),
    "label_positions": N_("Labels"),
    "panels": N_("Panels"),
    "title": N_("Title"),
    "text": N_("Text"),
    "x_name": N_("Name of the x axis"),
    "y_name": N_("Name of the y axis"),
    "credit": N_("Credit"),
    "aspect": N_("Scale of the axes"),
    "count": N_("Points in a class"),
    "test_count": N_("Points in a class"),
    "noise": N_("Noise"),
    "seed": N_("Seed"),
}

_by_title: ContextVar[bool] = ContextVar("by_title", default=False)


@contextmanager
def naming_by_title(by_title: bool = True) -> Iterator[None]:
    """Inside this block, messages use the titles on the app's screen; or, with False, the keys again."""
    token = _by_title.set(by_title)
    try:
        yield
    finally:
        _by_title.reset(token)


def name_of(key: str) -> str:
    """Return what a message calls the setting or field with this key."""
    title = SETTINGS[key].title if key in SETTINGS else _TITLES.get(key)
    return _(title) if title and _by_title.get() else key


def option_of(key: str, option: str) -> str:
    """Return what a message calls one option of a setting, such as the kernel "rbf"."""
    title = SETTINGS[key].options.get(option) if key in SETTINGS else None
    return _(title) if title and _by_title.get() else option
