import numpy as np
import pytest
import segno
import streamlit as st

from svmviz.course.presets import preset
from svmviz.files import to_link
from svmviz.live import qr
from svmviz.ui import share_dialog
from tests.ui.harness import open_page


def test_a_reachable_server_shows_the_qr_code_of_the_embed_page(monkeypatch):
    scene, images = preset("pinwheel"), []
    monkeypatch.setattr(type(st.context), "url", "http://laptop.test:8501")
    monkeypatch.setattr(st, "image", lambda image, **options: images.append(image))
    app = open_page("playground", scene).button("share_dialog").click().run()
    assert not app.exception
    code = segno.make_qr(f"http://laptop.test:8501/embed?scene={to_link(scene)}", error="l")
    dark = np.array(list(code.matrix_iter(border=4)))
    side = len(images[0]) // len(dark)
    assert np.array_equal(images[0][::side, ::side] == 0, dark)


@pytest.fixture
def offered(monkeypatch):
    """The texts that can be copied, by name."""
    texts = {}
    monkeypatch.setattr(share_dialog, "_copyable", lambda name, text, *words: texts.update({name: text}))
    return texts


def test_a_link_made_inside_keeps_its_view_and_the_iframe_its_prefix(monkeypatch, offered):
    scene = preset("pinwheel").replace(title='"Week" 3')
    monkeypatch.setattr(type(st.context), "url", "https://school.test/svm/inside")
    app = open_page("inside", scene)
    app.query_params["view"] = "lift"
    assert not app.run().button("share_dialog").click().run().exception
    assert offered["link"] == f"https://school.test/svm/inside?view=lift&scene={to_link(scene)}"
    assert f'src="https://school.test/svm/embed?scene={to_link(scene)}" title="&quot;Week&quot; 3"' in offered["iframe"]


def test_with_two_adapters_the_address_can_be_chosen(monkeypatch, offered):
    monkeypatch.setattr(type(st.context), "url", "http://localhost:8501/")
    monkeypatch.setattr(qr, "own_hosts", lambda: ["192.0.2.1", "198.51.100.1"])
    monkeypatch.setattr(share_dialog, "addresses", lambda page, listening: qr.addresses(page, "0.0.0.0"))
    app = open_page("playground", preset("pinwheel")).button("share_dialog").click().run()
    assert offered["link"].startswith("http://192.0.2.1:8501/?scene=")
    app.selectbox[-1].select("http://198.51.100.1:8501/").run()
    assert '"http://198.51.100.1:8501/embed?scene=' in offered["iframe"]
