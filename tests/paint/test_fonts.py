import string
import warnings

import matplotlib as mpl
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from matplotlib import font_manager

from svmviz import SvmVizError
from svmviz.course.presets import preset
from svmviz.export.figures import Options, export
from svmviz.export.remarks import remarks
from svmviz.paint.text import fonts
from tests.paint.samples import chinese_scene, pages, text_of


def forget_fonts():
    for cached in (fonts._families, fonts._source, fonts._ems, font_manager.fontManager._findfont_cached):
        cached.cache_clear()


@pytest.fixture
def installed(monkeypatch):
    """A machine with only Matplotlib's own fonts. Paths added to this list are installed afterwards."""
    own, paths = [entry for entry in font_manager.fontManager.ttflist if mpl.get_data_path() in entry.fname], []
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    forget_fonts()
    yield paths
    forget_fonts()


def cat_font(path, true_type, characters="猫", family="Cat"):
    """A font collection in which each character is a triangle. Like Droid Sans Fallback, it has no Latin letters."""
    builder, names = FontBuilder(1000, isTTF=true_type), [".notdef", "cat"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "cat"))
    pen = TTGlyphPen(None) if true_type else T2CharStringPen(1000, None)
    pen.moveTo((0, 0)), pen.lineTo((500, 800)), pen.lineTo((900, 0)), pen.closePath()
    if true_type:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    else:
        builder.setupCFF("Cat", {}, dict.fromkeys(names, pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(sTypoAscender=800, sTypoDescender=-200)
    builder.setupPost()
    collection = TTCollection()
    collection.fonts.append(builder.font)
    collection.save(path)
    return str(path)


@pytest.mark.parametrize("format", ["pdf", "svg", "png"])
def test_without_a_chinese_font_the_refusal_names_a_package(installed, format):
    with pytest.raises(SvmVizError, match="fonts-noto-cjk"):
        export(chinese_scene(), format)


def test_any_other_missing_glyph_is_refused_too(installed):
    with pytest.raises(SvmVizError, match=r"U\+13000.*install the package fonts-"):
        export(preset("pets").replace(title="\U00013000"), "png")


@pytest.mark.parametrize("true_type", [True, False])
def test_a_font_that_was_installed_later_is_found(installed, tmp_path, true_type):
    scene = preset("pinwheel").replace(title="猫")
    with pytest.raises(SvmVizError):
        export(scene, "pdf")
    installed.append(cat_font(tmp_path / "cat.ttc", true_type))
    pdf = export(scene, "pdf")
    embedded = [font.get_object()["/BaseFont"] for font in pages(pdf)[0]["/Resources"]["/Font"].values()]
    assert any(name.endswith("+Cat") for name in embedded) == ("猫" in text_of(pdf)) == true_type


@pytest.mark.parametrize("characters", ["猫", "猫 ", "猫" + string.printable], ids=["alone", "space", "latin"])
def test_a_formula_is_set_beside_chinese_whether_or_not_its_font_has_latin_letters(installed, tmp_path, characters):
    installed.append(cat_font(tmp_path / "cat.ttc", True, characters))
    scene = preset("pinwheel").replace(title=r"猫 $\alpha$ costs \$5 {a\b}", math=True)
    with warnings.catch_warnings(action="error"):
        text = "".join(text_of(export(scene, "pdf")).split())
    assert r"猫αcosts$5{a\b}" in text
    assert remarks(scene, "pdf", Options(), "command") == []


def test_a_formula_among_words_that_need_two_other_fonts_gets_a_note(installed, tmp_path):
    installed += [cat_font(tmp_path / "cat.ttc", True), cat_font(tmp_path / "dog.ttc", True, "狗", "Dog")]
    scene = preset("pinwheel").replace(title=r"猫狗 $\alpha$", math=True)
    assert r"$\alpha$" in text_of(export(scene, "pdf"))
    (note,) = remarks(scene, "pdf", Options(), "command")
    assert "shown as typed" in note


def test_no_glyph_is_missing_and_nothing_is_logged(caplog):
    with warnings.catch_warnings(action="error"):
        export(chinese_scene().replace(y_name="a\u200db ❤\ufe0f ξ‖w‖"), "png", options=Options(dpi=50))
        export(chinese_scene(), "pdf", "answers")
    assert not caplog.records


def test_a_per_cent_sign_stays_with_its_number():
    room = fonts.width("test 69.8", 10) + 1
    assert fonts.wrap("test 69.8 %", 10, room) == "test\n69.8 %"


@pytest.mark.parametrize("text", ["some ordinary words " * 5, "x" * 90, "三不管地带，" * 12])
def test_wrapping_fits_and_loses_nothing(text):
    wrapped = fonts.wrap(text, 10, 120)
    assert fonts.width(wrapped, 10) <= 120
    assert "".join(wrapped.split()) == "".join(text.split())
    assert "\n，" not in wrapped
