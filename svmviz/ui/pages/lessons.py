"""Lessons: the overview, or the page of a lesson that the address names."""

import streamlit as st

from svmviz.i18n import _
from svmviz.scene.values import quoted
from svmviz.ui.lessons import cards, overview, player, progress
from svmviz.ui.widgets import refuse


def show() -> None:
    cards.style()
    if place := progress.current():
        player.show(place)
        return
    if name := st.query_params.get("lesson"):
        refuse(_("There is no lesson {name} on this server. Choose one below.").format(name=quoted(name)))
    overview.show()
