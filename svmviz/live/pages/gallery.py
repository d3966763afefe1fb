"""The Gallery: the figures of the course, each of which opens as a live scene."""

from collections.abc import Iterator
from functools import partial

from svmviz.course.gallery import FIGURES, Figure
from svmviz.i18n import _
from svmviz.live.controls.kinds import Address, Context, Control, Outcome, button, open_scene
from svmviz.live.models import model_of
from svmviz.live.pages.cards import card, cards
from svmviz.live.pages.content import heading, picture, prose
from svmviz.live.pages.structure import panel
from svmviz.live.thumbnails import thumbnail
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams.network import draw_network
from svmviz.picture.diagrams.strategies import draw_diagram
from svmviz.picture.shapes import Picture
from svmviz.scene import values

_WIDTH = 390  # pixels, of a card's pictures together
_HEIGHT = 260
_BY_NAME = {figure.name: figure for figure in FIGURES}


def _page(context: Context) -> Iterator[Control]:
    yield heading(_("The figures of the course"))
    yield prose(_("Open one, change what you like, and export it. Work that it replaces is kept in My scenes."))
    yield cards("gallery", (_card(number, figure) for number, figure in enumerate(FIGURES, 1)))


def _card(number: int, figure: Figure) -> Control:
    opener = button(f"figure-{number}", f"{number}. {_(figure.title)}", partial(_open, figure))
    return card(opener, panel("gallery.pictures", query={"figure": figure.name}, look="row", height=_HEIGHT))


def _open(figure: Figure) -> Outcome:
    return open_scene(figure.scene(), _(figure.title), go=Address(figure.page, dict(figure.query)))


def _pictures(context: Context) -> Iterator[Control]:
    figure = _BY_NAME[values.choice("figure", context.query.get("figure"), _BY_NAME)]
    for number, drawn in enumerate(_draw(figure, context.palette)):
        yield picture(drawn, f"picture-{number}", _(figure.title))


def _draw(figure: Figure, palette: str) -> list[Picture]:
    """Return the network, or else the figure's planes and then its strategy's diagram."""
    scene = figure.scene()
    model = model_of(scene)
    if figure.query.get("view") == "network":
        return [draw_network(scene, model, model.machines[0], (1.3 * _WIDTH, 1.3 * _HEIGHT), palette)]
    half = (_WIDTH / 2, _HEIGHT)
    if diagram := draw_diagram(scene, model, half, palette):
        return [thumbnail(scene, palette, half), diagram]
    scenes = panel_scenes(scene) if scene.panels else [scene]
    return [thumbnail(shown, palette, (_WIDTH / len(scenes), _HEIGHT), labelled=True) for shown in scenes]


PANELS = {"page": _page, "pictures": _pictures}
