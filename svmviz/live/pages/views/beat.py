"""Beat the SVM: draw a separating line, and compare its margin with the widest that there is.

The game is played on a copy of the machine's points, in a slot of its own. So the line never gets into the user's
scene, and Undo takes back the line and nothing else.
"""

import math
from collections.abc import Iterator

import numpy as np

from svmviz.analysis.own_line import first_line, judge_line, two_sides
from svmviz.course.presets import preset
from svmviz.i18n import _, ngettext
from svmviz.live.controls.kinds import Context, Control, button, control, group, words
from svmviz.live.models import model_of
from svmviz.live.pages.content import meter, notice
from svmviz.live.pages.structure import panel, slot, stage
from svmviz.live.pages.views.subject import Subject, is_wide, labelled_number
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import short
from svmviz.scene import Scene
from svmviz.scene.view import view_around
from svmviz.svm.binary import Inseparable

SLOT = "inside:beat"
_DRAW = 0.98  # This share of the widest margin is a draw, because a hand on a mouse gets no nearer.
_GAME_LAYERS = ["points", "legend"]
_SVM_LAYERS = ["boundaries", "regions", "margins", "support"]


def show(subject: Subject) -> Iterator[Control]:
    """Yield the game, on the machine's own points if a straight line separates them."""
    try:
        rival = _rival(subject.scene, subject.machine)
    except Inseparable:
        yield notice(_("No straight line separates this machine's points, so here are some that one does."))
        example = preset("pets")
        rival = _rival(example, model_of(example).machines[0])
    yield panel("inside.beat", start=slot(SLOT, _first_position(rival)))


def _rival(scene: Scene, machine: Machine) -> Model:
    """Return the linear machine with a hard margin on this machine's points."""
    sides = two_sides(scene, machine)
    return model_of(sides).showing(sides)


def _first_position(rival: Model) -> Scene:
    """Return the rival's scene with a line that is not yet the best."""
    scene = rival.scene
    ends = first_line(rival)
    view = view_around(np.vstack([scene.points, ends]), scene.aspect)
    return scene.replace(lines=[ends.ravel()], view=view, layers=_GAME_LAYERS)


def game(context: Context) -> Iterator[Control]:
    """Yield the plane and the board. The context's scene is the copy."""
    presented = {"title": _("Beat the SVM"), "beside": ["inside.board"], "staged": False, "controls": ()}
    plane = stage(share=5, side=False, history=False, tools=(), sliders=(), presented=presented)
    yield group("split" if is_wide(context) else "column", "game", [plane, panel("inside.board", share=2)])


def board(context: Context) -> Iterator[Control]:
    """Yield the score and the game's controls. The context's scene is the copy."""
    scene = context.scene
    rival = model_of(scene).showing(scene)

    def start_again() -> Scene:
        return _first_position(rival.showing(scene.replace(view=None)))

    def reveal(on: bool) -> Scene:
        return scene.replace(layers=_GAME_LAYERS + _SVM_LAYERS if on else _GAME_LAYERS)

    yield from _score(rival, scene)
    yield control("switch", "reveal", _("Show the SVM's line"), "boundaries" in scene.layers, reveal)
    buttons = [button("start-again", _("Start again"), start_again), control("history", "history", "")]
    yield group("row", "buttons", buttons)
    yield words(_("The rival is the linear machine with a hard margin. Your own scene is left as it is."))


def _score(rival: Model, scene: Scene) -> Iterator[Control]:
    """Yield the width of the learner's margin beside that of the SVM, `rival`, and a verdict."""
    if not len(scene.lines):
        return
    machine = rival.machines[0]
    judged = judge_line(rival, machine, scene.lines[0].reshape(2, 2))
    widest = 2 / machine.f.norm
    share = min(1.0, judged.width / widest)

    widths = [
        labelled_number("your-width", _("Your width"), "–" if judged.wrong else short(judged.width)),
        labelled_number("best-width", _("The SVM's width"), short(widest)),
    ]
    yield group("row", "widths", widths, look="view-tools")
    yield meter(share, "share", _("{percent} % of the optimum").format(percent=math.floor(100 * share + 1e-6)))
    if judged.wrong:
        text = ngettext(
            "{count} point is on the wrong side. Separate the classes first.",
            "{count} points are on the wrong side. Separate the classes first.",
            judged.wrong,
        )
        yield notice(text.format(count=judged.wrong), "warning", "verdict")
    elif share >= _DRAW:
        text = _("A draw! No line can do better: the widest street is unique, and the SVM finds it.")
        yield notice(text, "right", "verdict")
    else:
        text = _("Your line separates the classes. Now turn and slide it away from the nearest points.")
        yield notice(text, "info", "verdict")
