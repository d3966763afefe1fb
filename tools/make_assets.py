"""Makes the pictures in assets/: screenshots, an animation of a drag, a styled figure and the gallery.

Run `make assets`.
"""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from svmviz.course.gallery import write_gallery
from svmviz.course.presets import DEFAULT, preset
from svmviz.export.figures import Options, export
from svmviz.files.style_file import parse_style
from tests.browser.driver import App, launch
from tests.browser.server import Server

ASSETS = Path(__file__).parents[1] / "assets"


def _styled_figure() -> bytes:
    """In the style that docs/figures.md gives as its example."""
    manual = (ASSETS.parent / "docs" / "figures.md").read_text(encoding="utf-8")
    style = parse_style(manual.split("```toml")[1].split("```")[0].encode(), "figures.md")
    scene, names = preset(DEFAULT), [rf"$\omega_{number}$" for number in (1, 2, 3)]
    scene = scene.replace(
        labels=[names[code] for code in scene.codes],
        classes=names,
        view=(-9, 10.5, -8.5, 8.5),
        x_name="$x_1$",
        y_name="$x_2$",
        probes=(),
        annotations=[{"text": "one vote each", "at": [-0.3, 0.1]}],
        label_positions={"d12": [2.8, 7.5]},
        layers={"support": True},
    )
    return export(scene, "svg", options=Options(style=style))


def _open(browser: Browser, url: str, locale: str) -> App:
    return App(browser.new_context(viewport={"width": 1366, "height": 768}, locale=locale).new_page(), url).open()


def _animate(app: App) -> None:
    """Drag the first class's innermost point towards the middle, and play it there and back."""
    scene = preset(DEFAULT)
    start = min(scene.points[scene.codes == 0], key=lambda point: np.hypot(*point))
    app.drag(start, start, release=False)
    frames = []
    for share in (1 - np.cos(np.linspace(0, np.pi, 16))) / 2:
        app.page.mouse.move(*app.pixel(*(start + share * np.array([-4.5, 1.0]))))
        app.page.wait_for_timeout(400)
        frames.append(Image.open(io.BytesIO(app.plane.screenshot())).convert("RGB"))
    colours = frames[0].quantize(96)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames + frames[-2:0:-1])
    first.save(ASSETS / "drag.gif", save_all=True, append_images=rest, duration=80, loop=0, optimize=True)


if __name__ == "__main__":
    write_gallery(ASSETS / "gallery", "svg")
    (ASSETS / "styled.svg").write_bytes(_styled_figure())
    with Server() as server, sync_playwright() as playwright:
        chromium = launch(playwright)
        _open(chromium, server.url, "zh-CN").page.screenshot(path=ASSETS / "playground-zh.png")
        english = _open(chromium, server.url, "en-GB")
        english.page.screenshot(path=ASSETS / "playground.png")
        _animate(english)
