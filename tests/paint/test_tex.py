"""Users' text in TeX, the LaTeX tab and TikZ. Those marked `tex` compile what was written."""

import io
import re
import subprocess

import numpy as np
import pytest
from pypdf import PdfWriter
from scipy.ndimage import uniform_filter

from svmviz import Scene, fit
from svmviz.course.presets import preset
from svmviz.export import latex
from svmviz.export.figures import Options, export
from svmviz.export.remarks import remarks
from svmviz.paint.plotly.markup import marked_up
from svmviz.paint.style import read_style
from svmviz.paint.text import tex
from svmviz.paint.text.formula import ACCENTS, FONTS, FUNCTIONS, SYMBOLS
from tests.paint.samples import AWKWARD, compiled, full_scene, pages, rendered, text_of

NAMES = [r"\input{x}", "50%", "a_b", "α ω₁ ≤ x²", "猫 кот ą", r"$\text{\input{x}}$", "$a^^5cb#$", "]]~^&#"]


def document(body, kind="article", packages=""):
    return rf"\documentclass{{{kind}}}{packages}\begin{{document}}" + f"\n{body}\n" + r"\end{document}"


def without_text(pdf):
    """The letters are in other fonts, so they are compared apart."""
    writer, file = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    writer.remove_text()
    writer.write(file)
    return file.getvalue()


def named(names, **changes):
    angles = np.linspace(0, 2 * np.pi, len(names), endpoint=False)
    return Scene(4 * np.c_[np.cos(angles), np.sin(angles)], names, classes=names, **changes)


@pytest.mark.parametrize(
    ("text", "plain", "with_math"),
    [
        ("50% a_b", r"50\% a\_b", r"50\% a\_b"),
        ("ω₁ ≤ 2", r"$\omega$\textsubscript{1} $\leq$ 2", r"$\omega$\textsubscript{1} $\leq$ 2"),
        ("$x_1$", r"\$x\_1\$", "$x_{1}$"),
        (r"$\alpha x^\sqrt{2}$", None, r"$\alpha x^{\sqrt{2}}$"),
        (r"$\input{x}$", None, r"\$\textbackslash{}input\{x\}\$"),
        (r"$\text{\def}$", None, r"$\text{\textbackslash{}def}$"),
        (r"$a\hspace{9}b$", None, r"\$a\textbackslash{}hspace\{9\}b\$"),
    ],
)
def test_text_stays_text(text, plain, with_math):
    assert plain in (None, tex.escaped(text))
    assert tex.escaped(text, math=True) == with_math


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (r"$\omega_2$ <b>", "<i>ω</i><sub>2</sub> &lt;b&gt;"),
        (r"$\frac{a-1}{\mathbf{w}}$", "(<i>a</i>\u205f−\u205f1)/<b>w</b>"),
        (r"$\text{<b>}\mathbb{R}^2$", "&lt;b&gt;ℝ<sup>2</sup>"),
    ],
)
def test_mathematics_for_plotly(text, html):
    assert marked_up(text, math=True) == html


def test_what_tex_cannot_show_is_remarked_on():
    scene = full_scene(title=r"$\binom{n}{2}$", y_name="体重")
    beyond, chinese = remarks(scene, "tex", Options(), "command")
    assert "binom" in beyond and "ctex" in chinese
    assert remarks(scene, "pdf", Options(), "command") == []


def test_tikz_is_short_and_names_its_colours():
    source = export(preset("moons"), "tex", options=Options(style=read_style({"colours": ["#123456"]}))).decode()
    assert r"\definecolor{svmClass1}{HTML}{123456}" in source
    assert len(source) < 16_000
    assert "#" not in source  # or it could not be pasted into a Beamer frame


@pytest.mark.tex
def test_every_character_and_command_that_is_let_through_compiles(tmp_path):
    blocks = [(0x20, 0x7F), (0xA0, 0x250), (0x370, 0x400), (0x2010, 0x2028), (0x2030, 0x205F), (0x2070, 0x2300)]
    texts = [chr(code) for low, high in blocks for code in range(low, high)]
    texts += [rf"$a\{name} b$" for name in (*SYMBOLS, *FUNCTIONS)] + [rf"$\{name}{{A}}$" for name in (*ACCENTS, *FONTS)]
    texts += [
        "$x^2'$",
        r"$\left(\dfrac{1}{2}\right.$",
        r"${\rm a}_{\text{b c}}$",
        "$α₁ ≤ é°$",
        r"$\operatorname{sgn} f$",
    ]
    body = "\n".join(tex.escaped(text, math=True) for text in texts)
    assert len(text_of(compiled(tmp_path, document("\n".join([*tex.definitions(body), body]))))) > len(texts)


@pytest.mark.tex
def test_the_latex_tab_compiles_with_any_names(tmp_path):
    scenes = [
        named(NAMES, probes=[(3, 1), (-3, 0)], probe_names=["ξ_", ""], math=True),
        named(AWKWARD, probes=[(3, 1)], strategy="ww-qp", kernel="rbf"),
        named(["0", "α%", "1"], probes=[(3, 1)], strategy="ovr"),  # its captions hold the names
    ]
    body = "\n".join(latex.formulas(scene, fit(scene)) + latex.probe_tables(scene, fit(scene)) for scene in scenes)
    text = re.sub(r"\s", "", text_of(compiled(tmp_path, document(body, packages=r"\usepackage{amsmath}"))))
    for written in (r"\input{x}", "50%", "αω1≤x2", "[U+732B]", "[0|α%,1]"):
        assert written in text


@pytest.mark.tex
@pytest.mark.parametrize(
    ("scene", "what", "options"),
    [
        (full_scene(), "plane", Options("12x9cm", style=read_style({"grid": True, "legend": "right"}))),
        (preset("rings").replace(title="Rings"), "plane", Options("column", grey=True)),
        (preset("tree").replace(view=(-1, 1, -1, 1), probes=[(0.5, 0.5)]), "plane+diagram", Options()),
    ],
    ids=["styled", "grey", "zoomed-with-diagram"],
)
def test_tikz_compiles_alone_and_looks_like_our_pdf(tmp_path, scene, what, options):
    theirs, ours = compiled(tmp_path, export(scene, "tex", what, options).decode()), export(scene, "pdf", what, options)
    (page,) = pages(theirs)
    assert list(map(float, page.mediabox)) == pytest.approx(list(map(float, pages(ours)[0].mediabox)), abs=0.05)
    first, second = (uniform_filter(rendered(without_text(pdf), 100), (3, 3, 1)) for pdf in (theirs, ours))
    assert (np.abs(first - second).max(axis=2) > 24).mean() < 0.01
    assert (np.abs(first - np.roll(second, 3, axis=1)).max(axis=2) > 24).mean() > 0.03  # a millimetre would show
    assert set(re.findall("[a-z]{4,}", text_of(theirs))) == set(re.findall("[a-z]{4,}", text_of(ours))) != set()


@pytest.mark.tex
@pytest.mark.parametrize(("kind", "font"), [("article", "CMTT"), ("beamer", "CMSS")])
def test_tikz_takes_the_documents_fonts_and_prints_names_as_they_are(tmp_path, kind, font):
    scene = named(NAMES, math=True, title=r"$\omega_2$ & co", layers=["points", "regions", "legend"])
    (tmp_path / "figure.tex").write_bytes(export(scene, "tex", options=Options("11x7.5cm")))
    body = r"\input{figure}\par the end"
    body = rf"\begin{{frame}}{{A frame}}{body}\end{{frame}}" if kind == "beamer" else body
    packages = r"\usepackage{tikz}" + r"\renewcommand{\familydefault}{\ttdefault}" * (kind == "article")
    (page,) = pages(compiled(tmp_path, document(body, kind, packages)))
    text = re.sub(r"\s", "", page.extract_text())
    assert all(each in text for each in (r"\input{x}(1)", "50%(2)", "ω2&co", "theend"))
    fonts = set()
    page.extract_text(visitor_text=lambda text, _m, _t, used, _s: "50%" in text and fonts.add(used["/BaseFont"]))
    assert fonts and all(font in name for name in fonts)


def letters_of(pdf):
    return re.sub(r"\s", "", text_of(pdf))


@pytest.mark.tex
@pytest.mark.parametrize(
    ("languages", "printed"),
    [("turkish", False), ("shorthands", False), ("russian", True), ("russian,english", True)],
)
def test_tikz_compiles_under_babel(tmp_path, languages, printed):
    if languages == "shorthands":  # as in French, Spanish and German
        packages = r"\usepackage[english]{babel}" + "".join(rf"\useshorthands*{{{sign}}}" for sign in ';?<>"')
    else:
        packages = rf"\usepackage[{languages}]{{babel}}"
    scene = named(["a=b: c!?", "猫", "кот ѣ"], probes=[(1, 1)], title="x; y", layers={"margins": True})
    (tmp_path / "figure.tex").write_bytes(export(scene, "tex"))
    tables = latex.probe_tables(scene, fit(scene))
    body = r"\input{figure}\par\the\catcode61" + f"\n{tables}"
    text = letters_of(compiled(tmp_path, document(body, packages=r"\usepackage{tikz,amsmath}" + packages)))
    assert all(written in text for written in ("a=b:c!?", "[U+732B]", "[U+0463]"))
    assert ("[U+043A]" not in text) == printed
    assert ("13P=" in text) == (languages == "turkish")  # after the figure, the language has its shorthands again


@pytest.fixture(scope="module")
def xelatex(tmp_path_factory):
    """Debian's base packages have XeTeX, but its LaTeX format comes only with a hundred megabytes of others."""
    folder = tmp_path_factory.mktemp("xelatex")
    command = ["xetex", "-ini", "-etex", "-interaction=nonstopmode", "xelatex.ini"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return "xetex", "-progname=xelatex", f"-fmt={folder / 'xelatex'}"


@pytest.mark.tex
def test_xelatex_prints_cyrillic_or_shows_that_its_font_lacks_it(tmp_path, xelatex):
    source = export(named(["кот", "ą", "ก"]), "tex").decode()
    assert "кот" in letters_of(compiled(tmp_path, source, "figure", xelatex))

    def included(packages):
        text = document(r"\input{figure}", packages=r"\usepackage{tikz,fontspec}" + packages)
        return letters_of(compiled(tmp_path, text, engine=xelatex))

    assert "кот" in included(r"\setmainfont{DejaVu Serif}")
    in_usual_font = included("")
    assert all(written in in_usual_font for written in ("[U+043A][U+043E][U+0442]", "ą", "[U+0E01]"))


@pytest.mark.tex
def test_cyrillic_compiles_alone_with_pdflatex(tmp_path):
    assert "[U+" not in letters_of(compiled(tmp_path, export(named(["кот", "b"]), "tex").decode()))
