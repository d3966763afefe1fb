import pytest

from svmviz import SvmVizError
from svmviz.course.presets import preset
from svmviz.export.figures import Options
from svmviz.export.slides import slides_pdf
from svmviz.paint.style import read_style
from tests.paint.samples import full_scene, pages, type_sizes


def test_each_scene_has_its_slides_its_words_and_its_own_mathematics():
    slides = [
        (preset("pinwheel").replace(focus="d12"), "In $stages$", "A short caption.", True),
        (full_scene(), r"Class $\omega_2$", "A long caption. " * 40, False),
        (preset("iris").replace(C="inf", title="Its own title"), "", "", False),
        (preset("pinwheel").replace(panels=[{"C": 1}, {"C": 2}]), "Two panels", "", False),
    ]
    made = pages(slides_pdf(slides))
    texts = [page.extract_text() for page in made]
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in made} == {(960, 540)}
    assert ["In $stages$" in text and "1 / 4" in text for text in texts] == [True] * 3 + [False] * 3
    assert "omega" not in texts[3] and texts[3].count("caption") == 40 and "test" in texts[3]
    assert "Its own title" in texts[4] and "hard margin" in texts[4]
    assert "C = 2" in texts[5]


def test_the_style_of_the_notes_gives_its_font_but_not_its_size():
    options = Options(style=read_style({"font": "serif", "font_size": 8, "size": "8x6cm"}))
    pdf = slides_pdf([(preset("pinwheel"), "Title", "", False)], options)
    assert round(pages(pdf)[0].mediabox.width) == 960
    assert type_sizes(pdf)["Title"] > 20
    assert b"DejaVuSerif" in pdf


def test_no_slides_are_refused():
    with pytest.raises(SvmVizError, match="no slides"):
        slides_pdf([])
