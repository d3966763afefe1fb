import numpy as np
import segno
import streamlit as st

from svmviz.course.presets import preset
from svmviz.files import to_link
from tests.ui.harness import open_page


def test_a_reachable_server_shows_the_qr_code_of_the_link(monkeypatch):
    scene, images = preset("pinwheel"), []
    monkeypatch.setattr(type(st.context), "url", "http://laptop.test:8501")
    monkeypatch.setattr(st, "image", lambda image, **options: images.append(image))
    app = open_page("playground", scene).button("share_dialog").click().run()
    assert not app.exception
    code = segno.make_qr(f"http://laptop.test:8501/?scene={to_link(scene)}", error="l")
    dark = np.array(list(code.matrix_iter(border=4)))
    side = len(images[0]) // len(dark)
    assert np.array_equal(images[0][::side, ::side] == 0, dark)
