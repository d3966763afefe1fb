"""The site sets the user's $…$ without Matplotlib, and the result looks like Matplotlib's."""

import numpy as np
import pytest

from svmviz.picture.captions import maths
from svmviz.site.backends.formulas import Typesetter
from svmviz.site.glyphs import glyph_file


@pytest.fixture(scope="module")
def outline(tmp_path_factory):
    path = tmp_path_factory.mktemp("glyphs") / "glyphs.json"
    path.write_bytes(glyph_file())
    return Typesetter(path).outline


@pytest.mark.parametrize(
    "source",
    [
        "x_1",
        r"\alpha_i^2 \le C",
        r"\mathbf{w} \cdot \mathbf x + b = -1",
        r"\frac{2}{\|w\|}",
        r"\sqrt{x + 1} - \sqrt[3]{y}",
        r"\hat y, \bar{x}, \vec w, \tilde a, \dot x",
        r"\text{area in}\ \mathrm{cm}^2",
        r"\operatorname{sign} f'(x)",
        r"x_\mathrm{test} \times 10^{-3}",
    ],
)
def test_a_formula_has_the_size_and_the_strokes_that_matplotlib_gives_it(outline, source):
    ours = outline(source)
    theirs = maths.outline(source)
    assert (ours.text, len(ours.rings)) == (source, len(theirs.rings))
    assert ours.width == pytest.approx(theirs.width, rel=0.15)
    assert ours.ascent == pytest.approx(theirs.ascent, abs=0.25)
    assert ours.descent == pytest.approx(theirs.descent, abs=0.25)


@pytest.mark.parametrize("source", ["a", "2", r"\gamma", r"\Gamma", r"\mathbf{a}", r"\mathrm{a}"])
def test_a_letter_is_italic_upright_or_bold_as_in_matplotlib(outline, source):
    ours = np.concatenate(outline(source).rings).reshape(-1, 2)
    theirs = np.concatenate(maths.outline(source).rings).reshape(-1, 2)
    assert np.ptp(ours, axis=0) == pytest.approx(np.ptp(theirs, axis=0), abs=0.005)


@pytest.mark.parametrize("source", [r"\nosuch{x}", "x^", "猫", r"\hspace{999em}", r"\def\a{xx}\a", r"\binom{n}{2}"])
def test_what_is_not_known_is_not_guessed(outline, source):
    assert outline(source) is None
