import json
import re
from urllib.parse import urlencode

import pytest
from starlette.requests import Request

from svmviz.course.presets import DEFAULT, preset
from svmviz.files import to_link
from svmviz.scene import from_dict
from svmviz.ui import embed


def get(accept="en-GB,en", **query):
    scope = {
        "type": "http",
        "query_string": urlencode(query).encode(),
        "headers": [(b"accept-language", accept.encode())],
    }
    response = embed.page(Request(scope))
    return response.status_code, response.body.decode()


def page_data(page):
    return json.loads(re.search(r'<script id="page-data".*?>(.*?)</script>', page)[1])


def test_the_page_holds_the_links_scene_and_its_text_stays_text():
    scene = preset("moons").replace(title="</title></script><b>{x}")
    status, page = get(scene=to_link(scene))
    assert (status, from_dict(page_data(page)["scene"]), page_data(page)["example"]) == (200, scene, ["moons"])
    assert "<b>" not in page
    assert not re.search(r'(src|href)="(/|http)', page)


def test_without_a_scene_it_shows_what_a_new_visitor_sees(monkeypatch):
    assert from_dict(page_data(get()[1])["scene"]) == preset(DEFAULT)
    monkeypatch.setattr(embed.launch, "scene", preset("xor"))
    assert from_dict(page_data(get()[1])["scene"]) == preset("xor")


def test_the_address_overrules_the_browsers_language_and_theme():
    assert '<html lang="zh" style="color-scheme: light dark">' in get("zh-CN,zh;q=0.9")[1]
    assert '<html lang="en" style="color-scheme: dark">' in get("zh-CN", lang="en", theme="dark")[1]
    assert page_data(get("fr", lang="zh")[1])["setup"]["language"] == "zh"


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ({"scene": to_link(preset("xor"))[:-9]}, "damaged or cut short"),
        ({"scene": "", "lang": "zh"}, "链接"),
        ({"theme": '"><b>'}, "Choose from: light, dark"),
        ({"lang": '"><b>'}, "Choose from: en, zh"),
    ],
)
def test_a_bad_address_gets_its_reason(query, told):
    status, page = get(**query)
    assert status == 400
    assert told in page
    assert "<b>" not in page
