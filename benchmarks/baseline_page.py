"""The usual way to show an SVM in Streamlit, which the drag is measured against. Each press moves one point."""

import streamlit as st
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.svm import SVC

from benchmarks.common import ring_of_blobs

scene = ring_of_blobs(3, 150)
st.session_state.presses = st.session_state.get("presses", 0) + st.button("Move")
X = scene.points.copy()
X[0, 0] -= 0.05 * st.session_state.presses

figure = Figure()
axes = figure.add_subplot()
DecisionBoundaryDisplay.from_estimator(
    SVC(C=10).fit(X, scene.codes), X, grid_resolution=256, response_method="predict", alpha=0.3, ax=axes
)
axes.scatter(X[:, 0], X[:, 1], c=scene.codes)
st.pyplot(figure)
