"""What a host hands to the JavaScript once: its words and its constants."""

from functools import cache
from typing import Any

from svmviz import i18n
from svmviz.files.scene_file import FORMAT, VERSION
from svmviz.live.controls.actions import CLEARED
from svmviz.live.page_words import page_words
from svmviz.live.words import words
from svmviz.picture.comparison import DEFAULT_PANELS
from svmviz.picture.style.markers import OUTLINES
from svmviz.picture.style.palette import PALETTES
from svmviz.scene import Scene, limits, to_dict
from svmviz.scene.looks import MARKERS

# A stage's options, and their usual values.
STAGE: dict[str, Any] = {
    "tools": ("add", "spray", "erase", "relabel", "probe", "move", "test", "weigh", "note"),
    "one_probe": False,  # the Probe tool moves the first probe, and adds no other
    "sliders": ("sliders",),
    "controls": ("settings", "more"),  # shown in present mode
    "hint": "",  # None: the example's own
    "compare": False,  # the scene's panels side by side
    "side": True,  # the "Why here?" panel
    "working": None,  # the name of a lesson's calculation, to stand in its place
    "status": True,  # the sentence under the plane
    "notes": True,  # remarks on what is odd about the model
    "history": True,  # Undo and Redo
    "show": {},  # overrides fields of the scene, for drawing only
    "title": "",  # these four are shown in present mode
    "caption": "",
    "counter": "",
    "formulas": (),  # safe MathML
    "text_only": False,  # a slide without a plane
    "staged": True,  # present mode builds the picture up
    "addressed": False,  # the page's address leads others to what it shows; otherwise a QR code holds the scene
    "stepped": False,  # forward and back go to the host
    "embedded": False,  # in a page that keeps its own scrolling
    "beside": (),  # the names of panels that stand in the place of "Why here?"
    "presented": {},  # other values of these options, for present mode
    "below": 0,  # pixels of the window that are left free under the stage
    "height": None,  # pixels; without it the stage fills the window
}


def setup() -> dict[str, Any]:
    """Return what the browser needs before it can draw: the words of the current language, and the constants.

    Its type in JavaScript is `Setup`, in web/types.d.ts.
    """
    return {
        "language": i18n.language(),
        "languages": i18n.LANGUAGES,
        "words": words() | {"page": page_words()},
    } | _constants()


@cache
def _constants() -> dict[str, Any]:
    """Return the values that the browser must share with Python, such as the limits, the markers and the colours."""
    return {
        "blank": to_dict(Scene()),
        "header": {"format": FORMAT, "version": VERSION},
        "cleared": CLEARED,
        "panels": len(DEFAULT_PANELS),
        "outlines": {name: outline.round(3).ravel().tolist() for name, outline in OUTLINES.items()},
        "markers": MARKERS,
        "colours": {name: PALETTES[name].colours for name in ("light", "dark")},
        "limits": {
            "points": limits.MAX_POINTS,
            "test": limits.MAX_POINTS,
            "classes": limits.MAX_CLASSES,
            "probes": limits.MAX_PROBES,
            "annotations": limits.MAX_ANNOTATIONS,
            "file": limits.MAX_FILE_BYTES,
        },
    }
