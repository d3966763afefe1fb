import re

import pytest

from svmviz import Scene, SvmVizError
from svmviz.course.lessons import Slide, built_in, slides_of, working
from svmviz.course.lessons.printing import formula_notes, lecture_pdf
from svmviz.course.presets import preset
from svmviz.export.figures import Options
from svmviz.multiclass.training import train
from svmviz.paint.style import read_style
from svmviz.picture.captions.maths import bad_mathematics
from svmviz.progress import listening
from tests.paint.samples import full_scene, pages, type_sizes

THREE_POINTS = Scene([[3, 2], [4, 5], [-1, 0]], [1, 1, 2], C="inf")


def letters(slide):
    """Of the slide's last page, without spaces."""
    return re.sub(r"\s", "", pages(lecture_pdf([slide]))[-1].extract_text())


def test_each_scene_has_its_slides_its_words_and_its_own_mathematics():
    panels = [{"C": 1}, {"C": 2}]
    slides = [
        Slide(preset("pinwheel").replace(focus="d12"), "In $stages$", "A short caption.", True),
        Slide(full_scene(), r"Class $\omega_2$", "A long caption. " * 40),
        Slide(preset("iris").replace(C="inf", title="Its own title")),
        Slide(preset("pinwheel").replace(panels=panels), "Two panels"),
        Slide(preset("pinwheel").replace(panels=panels, show_panels=False), "One plane"),
    ]
    made = pages(lecture_pdf(slides))
    texts = [page.extract_text() for page in made]
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in made} == {(960, 540)}
    assert ["In $stages$" in text and "1 / 5" in text for text in texts] == [True] * 3 + [False] * 4
    assert "omega" not in texts[3] and texts[3].count("caption") == 40 and "test" in texts[3]
    assert "Its own title" in texts[4] and "hard margin" in texts[4]
    assert "C = 2" in texts[5] and "C = 2" not in texts[6]


def test_the_lagrangian_is_on_its_slide():
    text = letters(Slide(THREE_POINTS, "The Lagrangian", "Some words.", beside="lagrangian"))
    assert "L=12‖w‖2" in text and "α1+α2−α3=0" in text and "\\" not in text


def test_a_steps_formulas_are_set_and_its_words_stay_literal():
    text = letters(Slide(THREE_POINTS, "", "$5 or $10", formulas=(r"\xi \ge 0,\ \alpha \le C",)))
    assert "ξ≥0,α≤C" in text and "$5or$10" in text


def test_a_lecture_keeps_its_ddag():
    assert "not3" in letters(Slide(preset("pinwheel").replace(strategy="ddag")))
    assert "not3" not in letters(Slide(preset("pinwheel")))


@pytest.mark.parametrize(
    ("view", "shown"),
    [
        ("gram", "TheGrammatrix"),
        ("network", "Kernelunits"),
        ("formulas", "Primalmin"),
        ("why", "d12=−3.00"),
        ("map", "Thiskernelhasnoγ"),
    ],
)
@pytest.mark.slow
def test_a_side_view_or_the_reason_for_its_absence_is_on_the_slide(view, shown):
    assert shown in letters(Slide(preset("pinwheel"), beside=view))


def test_a_slide_of_text_alone_has_no_plane_and_trains_nothing():
    slide = Slide(preset("pinwheel"), "Aims", "First.\nSecond.", text_only=True)
    (page,) = pages(lecture_pdf([slide], model_of=lambda scene: pytest.fail("trained")))
    assert sorted(page.extract_text().split()) == sorted(["Aims", "First.", "Second.", "1", "/", "1"])


@pytest.mark.slow
def test_matplotlib_can_set_every_formula_of_the_course():
    slides = [slide for lesson in built_in() for slide in slides_of(lesson)]
    assert formula_notes(slides) == []
    rows = {
        row
        for slide in slides
        if slide.beside in working.SHEETS
        for section in working.paragraphs(slide.beside, train(slide.scene))
        for row in section.rows
    }
    assert len(rows) > 30
    assert [row for row in rows if bad_mathematics(f"${row}$")] == []


def test_a_formula_that_cannot_be_set_gets_a_note():
    (note,) = formula_notes([Slide(THREE_POINTS), Slide(THREE_POINTS, formulas=(r"\begin{cases} a \end{cases}",))])
    assert note.startswith("Slide 2 shows")


def test_the_style_of_the_notes_gives_its_font_but_not_its_size():
    options = Options(style=read_style({"font": "serif", "font_size": 8, "size": "8x6cm"}))
    pdf = lecture_pdf([Slide(preset("pinwheel"), "Title")], options)
    assert round(pages(pdf)[0].mediabox.width) == 960
    assert type_sizes(pdf)["Title"] > 20
    assert b"DejaVuSerif" in pdf


def test_typesetting_reports_progress_and_can_be_given_up():
    slides = [Slide(Scene(), "Words", text_only=True)] * 3
    heard = []

    def give_up(done, total):
        heard.append((done, total))
        if heard[-2:] == [(0, 3), (1, 3)] and (2, 3) in heard:  # the second round, in which they are painted
            raise KeyboardInterrupt

    with listening(give_up), pytest.raises(KeyboardInterrupt):
        lecture_pdf(slides)


@pytest.mark.parametrize(
    ("slides", "reason"),
    [([], "no slides"), ([Slide(THREE_POINTS, "", ("margin word " * 160 + "\n") * 105)], "at most 4000 fit")],
    ids=["none", "a 200 kB caption"],
)
def test_refusals_come_before_any_work(slides, reason):
    with pytest.raises(SvmVizError, match=reason):
        lecture_pdf(slides, model_of=lambda scene: pytest.fail("trained"))
