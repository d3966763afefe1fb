import pytest

from svmviz.course.gallery import FIGURES
from svmviz.ui import navigation
from tests.ui.harness import open_page, scene_of


def test_every_figure_has_a_card_with_a_picture():
    app = open_page("gallery")
    assert not app.exception and len(app.button) == 14
    assert sum("data:image/png" in each.proto.body for each in app.get("html")) == 14


@pytest.mark.parametrize(
    ("number", "page", "query"),
    [(1, "playground", {}), (4, "inside", {"view": "lift"}), (5, "inside", {"view": "network"}), (12, "compare", {})],
)
def test_a_card_opens_its_scene_on_the_page_that_shows_it(monkeypatch, number, page, query):
    visits = []
    monkeypatch.setattr(navigation, "go", lambda name, **query: visits.append((name, query)))
    app = open_page("gallery").button(f"open-figure-{number}").click().run()
    assert scene_of(app) == FIGURES[number - 1].scene() and visits == [(page, query)]
    assert not open_page(page, scene_of(app), **query).exception
