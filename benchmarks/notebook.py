"""Solved frames painted during a drag in JupyterLab, against the same drag in the app."""

import statistics
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.common import Row, report, ring_of_blobs
from benchmarks.drag import _CIRCLE
from svmviz import Scene, save
from svmviz.files import to_link
from tests.browser.driver import App, launch
from tests.browser.jupyter import Lab
from tests.browser.server import Server

SECONDS, ROUNDS = 4, 3


def _rate(host: Any, scene: Scene) -> float:
    host.page.bring_to_front()
    host.settle().drag(scene.points[0], (1, 1), release=False)
    frames, _refreshes = host.plane.evaluate(_CIRCLE, [*host.pixel(0, 0), SECONDS])
    host.page.mouse.up()
    host.settle().press("Undo")
    host.settle().page.wait_for_timeout(2000)  # for what a host does after a gesture, which would slow the other
    return float(frames)


def rows() -> list[Row]:
    scene = ring_of_blobs(3, 150, probes=[[0, 0]])
    with tempfile.TemporaryDirectory() as name, Lab(Path(name)) as lab, Server() as server, sync_playwright() as tool:
        save(scene, lab.folder / "scene.json")
        browser = launch(tool).new_context(viewport={"width": 1366, "height": 768})
        app = App(browser.new_page(), server.url).open(f"?scene={to_link(scene)}")
        notebook = lab.open(browser.new_page(), "drag", 'import svmviz\nsvmviz.playground(svmviz.load("scene.json"))')
        notebook.run(0)
        hosts = notebook.widget(0), app
        rates = [[_rate(host, scene) for host in hosts] for _round in range(ROUNDS + 1)][1:]  # one to warm up
    ours, apps = map(statistics.median, zip(*rates, strict=True))
    measured = f"{ours / apps:.2f} of the app's ({ours:.1f} against {apps:.1f} a second)"
    return [("solved frames during that drag in JupyterLab", measured, "half of the app's")]


if __name__ == "__main__":
    report(rows())
