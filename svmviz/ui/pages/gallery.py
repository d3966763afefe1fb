"""The gallery: the course's figures, each of which opens as a live scene."""

from functools import cache

import streamlit as st

from svmviz import i18n
from svmviz.course.gallery import FIGURES
from svmviz.i18n import _
from svmviz.live.models import model_of
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams.network import draw_network
from svmviz.picture.diagrams.strategies import draw_diagram
from svmviz.picture.plane import draw
from svmviz.ui import navigation, state
from svmviz.ui.lessons import cards
from svmviz.ui.widgets import palette

_WIDTH, _HEIGHT = 400, 235  # of a card's picture


def show() -> None:
    cards.style()
    st.header(_("The figures of the course"), anchor=False)
    st.markdown(_("Open one, change what you like, and export it. Work that it replaces is kept in My scenes."))
    waiting = []
    with st.container(key="cards-gallery"):
        for number, figure in enumerate(FIGURES):
            clicked, fill = cards.card(f"figure-{number + 1}", f"{number + 1}. {_(figure.title)}")
            if clicked:
                state.open_scene(figure.scene(), _(figure.title), again=True)
                navigation.go(figure.page, **figure.query)
            waiting.append(fill)
    for number, fill in enumerate(waiting):
        fill(_picture(number, palette()))


@cache
def _picture(number: int, colours: str) -> bytes:
    """In English, since one picture serves every visitor. It shows little but symbols."""
    figure = FIGURES[number]
    with i18n.speaking("en"):
        scene = figure.scene()
        model = model_of(scene)
        if figure.query.get("view") == "network":
            return cards.thumbnail(
                [draw_network(scene, model, model.machines[0], (1.3 * _WIDTH, 1.3 * _HEIGHT), colours)]
            )
        diagram = draw_diagram(scene, model, (_WIDTH / 2, _HEIGHT), colours)
        scenes = panel_scenes(scene) if scene.panels else [scene]
        size = _WIDTH / (2 if diagram else len(scenes)), _HEIGHT
        planes = [draw(each.replace(view=each.view.filling(*size)), model_of(each), size, colours) for each in scenes]
        return cards.thumbnail([*planes, *filter(None, [diagram])])
