"""Opens one page of the app without a browser. Its commands stay pending, so the page sees their effect."""

from streamlit.testing.v1 import AppTest

from svmviz.scene import to_dict
from svmviz.ui.state import MAIN, Visitor


def _script(name):
    import streamlit as st

    from svmviz import i18n
    from svmviz.ui import navigation, state

    i18n.set_language(state.language())
    navigation.show(name)
    st.session_state["scenes"] = {slot: state.scene(slot) for slot in state.visitor().starts}
    for command in state.visitor().pending:
        if command.kind == "say":
            st.toast(command.name)


def open_page(name, scene=None, language="en", **query):
    app = AppTest.from_function(_script, args=(name,), default_timeout=120)
    app.session_state["visitor"] = Visitor(copy={"revision": 1, "memory": {"language": language}})
    if scene:
        put(app, scene)
    app.query_params.update(query)
    return app.run()


def put(app, scene, slot=MAIN):
    """Change a slot's scene, for the next run."""
    app.session_state["visitor"].command("change", slot, to_dict(scene))
    return app


def scene_of(app, slot=MAIN):
    return app.session_state["scenes"][slot]


def slots(app):
    return list(app.session_state["scenes"])
