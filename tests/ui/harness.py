"""Opens one page of the app without a browser."""

from streamlit.testing.v1 import AppTest

from svmviz.ui.desk import MAIN, Desk, Slot


def _script(name):
    import streamlit as st

    from svmviz.ui import navigation, state

    state.begin()
    navigation.show(name)
    for refusal in state.desk().refusals:
        st.toast(refusal)


def open_page(name, scene=None, language="en", **query):
    app = AppTest.from_function(_script, args=(name,), default_timeout=120)
    app.session_state["desk"] = Desk(slots={MAIN: Slot(scene)} if scene else {}, memory={"language": language})
    app.query_params.update(query)
    return app.run()


def scene_of(app, slot=MAIN):
    return app.session_state["desk"].slots[slot].scene


def bound(app, name):
    """The widget that `state.bind` knows by this name."""
    key = app.session_state["desk"].bindings[name].key
    return next(node for node in app if getattr(node, "key", None) == key)
