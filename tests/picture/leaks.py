"""Runs under Pyodide, for test_geometry_in_browser.py."""

import gc

import svmviz
from svmviz.picture import geometry
from svmviz.picture.plane import draw
from svmviz.scene import LAYERS
from tests.samples import pinwheel


def shapes_alive_after_each_picture(pictures):
    counts = []
    for number in range(pictures):
        scene = pinwheel(strategy=("ovo", "codes")[number % 2], C=1 + number, layers=set(LAYERS) - {"resamples"})
        draw(scene, svmviz.fit(scene))
        gc.collect()
        counts.append(geometry.shapes_alive())
    return counts
