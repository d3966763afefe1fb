"""The entry point for `streamlit run app.py`, which needs to find `app = st.App(...)` written out here."""

import streamlit as st

from svmviz.ui.server import SCRIPT, lifespan, routes

app = st.App(SCRIPT, routes=routes(), lifespan=lifespan)
