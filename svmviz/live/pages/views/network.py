"""The machine as a network, fed by the scene's first probe."""

from collections.abc import Iterator
from functools import partial

from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, words
from svmviz.live.pages.content import picture
from svmviz.live.pages.views.subject import ROW, Subject
from svmviz.picture.diagrams.network import draw_network

_MIN_WIDTH = 500  # pixels. In a narrower diagram the text is too small for a phone.


def show(subject: Subject) -> Iterator[Control]:
    """Yield the diagram, with the probe's value at each unit."""
    if subject.model.joint:
        yield from subject.not_for_joint()
        return
    draw = partial(draw_network, subject.scene, subject.model, subject.machine)
    height = subject.height
    if subject.full:
        yield subject.toolbar([], "network", lambda palette: partial(draw, palette=palette))
        height -= ROW
    width = subject.context.width
    if subject.context.narrow and width < _MIN_WIDTH:
        width = _MIN_WIDTH
        yield words(_("Scroll the diagram sideways ↔"), "cue")
    drawn = draw((width, min(height, width)), subject.palette)
    yield picture(drawn, "network", _("The machine as a network, with the probe's value at each unit"))
