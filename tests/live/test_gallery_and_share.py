import base64
import io

import pytest
import zxingcpp
from PIL import Image

from svmviz.course.gallery import FIGURES
from svmviz.course.presets import preset
from svmviz.files import points_csv, scene_json, to_link
from svmviz.live import qr
from svmviz.live.launch import launch
from svmviz.scene import from_dict
from tests.live.visitor import Visitor


def test_every_figure_has_a_card_with_a_picture():
    pictures = Visitor("gallery").all(kind="picture")
    assert len({picture["label"] for picture in pictures if picture["value"]["shapes"]}) == len(FIGURES) == 14


@pytest.mark.parametrize(
    ("number", "page", "query"),
    [(1, "playground", {}), (4, "inside", {"view": "lift"}), (5, "inside", {"view": "network"}), (12, "compare", {})],
)
def test_a_card_opens_its_scene_on_the_page_that_shows_it(number, page, query):
    visitor = Visitor("gallery").click(f"figure-{number}")
    assert (visitor.page, visitor.query) == (page, query) and not visitor.all("refusal")
    assert from_dict(visitor.slots["main"]) == FIGURES[number - 1].scene()


def sharing(page, scene, root, **more):
    return Visitor(page, scene, fields={"root": root}, **more).open("share")


def test_a_reachable_server_shows_the_qr_code_of_the_embed_page():
    scene = preset("pinwheel")
    image = sharing("playground", scene, "http://laptop.test:8501/")["qr"]["value"].partition(",")[2]
    code = zxingcpp.read_barcode(Image.open(io.BytesIO(base64.b64decode(image))).convert("L"))
    assert code.text == f"http://laptop.test:8501/embed?scene={to_link(scene)}"


@pytest.mark.parametrize(("static", "slash"), [(False, ""), (True, "/")])
def test_a_link_made_inside_keeps_its_view_and_the_iframe_its_prefix(monkeypatch, static, slash):
    monkeypatch.setattr(launch, "static", static)
    scene = preset("pinwheel").replace(title='"Week" 3')
    visitor = sharing("inside", scene, "https://school.test/svm/", view="lift")
    assert visitor["link"]["value"] == f"https://school.test/svm/inside{slash}?view=lift&scene={to_link(scene)}"
    frame = f'src="https://school.test/svm/embed{slash}?scene={to_link(scene)}" title="&quot;Week&quot; 3"'
    assert frame in visitor["iframe"]["value"]


def test_with_two_adapters_the_address_can_be_chosen(monkeypatch):
    monkeypatch.setattr(qr, "own_hosts", lambda: ["192.0.2.1", "198.51.100.1"])
    visitor = sharing("playground", preset("pinwheel"), "http://localhost:8501/", listening="0.0.0.0")
    assert visitor["link"]["value"].startswith("http://192.0.2.1:8501/?scene=")
    assert (
        '"http://198.51.100.1:8501/embed?scene='
        in visitor.use("address", "http://198.51.100.1:8501/")["iframe"]["value"]
    )


def test_a_scene_too_large_for_a_link_is_offered_as_a_file():
    scene = preset("moons", 900)
    visitor = sharing("playground", scene, "http://localhost/")
    assert "too large for a link" in visitor.text and not visitor.all("link")
    assert visitor.click("scene-file").download == ("scene.json", scene_json(scene).encode())
    assert visitor.click("points-file").download == ("points.csv", points_csv(scene))


def test_a_damaged_scene_leaves_the_page_and_open_there():
    visitor = Visitor("gallery")
    visitor.slots["main"] = {"points": "nonsense"}
    assert from_dict(visitor.draw().click("figure-1").slots["main"]) == FIGURES[0].scene()
