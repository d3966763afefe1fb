"""What an author should know about an export, though it does not stop the file from being written."""

from contextlib import suppress

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.paint.options import PRINTED, Options
from svmviz.paint.text import fonts, tex
from svmviz.paint.text.formula import read_formula
from svmviz.picture.captions.maths import runs_of, typesets
from svmviz.picture.captions.notes import Where, picture_notes
from svmviz.scene import Scene, values


def remarks(scene: Scene, format: str, options: Options, where: Where) -> list[str]:
    """Return the notes on a scene's export. `where` says whether they name flags, keywords or controls."""
    scene = options.style.on_scene(scene)
    notes = picture_notes(scene, where, options.palette)
    if format in PRINTED:
        notes += _font_notes(scene, options)
    if format == "tex":
        notes += _tex_notes(scene)
    return notes


def _font_notes(scene: Scene, options: Options) -> list[str]:
    """Return a note if the installed fonts force some text's formulas to be shown as typed."""
    with fonts.using(**fonts.of_style(options.style), math=typesets(scene)):
        for text in _texts(scene):
            with suppress(SvmVizError):  # no font has one of its characters: drawing it says so
                if fonts.loses_formulas(text):
                    message = _("The words of {text} need several fonts, so its formulas are shown as typed.")
                    return [message.format(text=values.quoted(text))]
    return []


def _tex_notes(scene: Scene) -> list[str]:
    """Return notes on the first formula that TeX will show as typed, and the first text that needs another font."""
    notes = []
    texts = _texts(scene)
    formulas = [run.text for text in texts for run in runs_of(text, typesets(scene)) if run.math]
    unread = [formula for formula in formulas if not read_formula(formula)]
    if unread:
        message = _("{formula} is more than plain mathematics, so this format shows it as typed. PDF and SVG set it.")
        notes.append(message.format(formula=values.quoted(f"${unread[0]}$")))
    # The legend's own words may be Chinese too.
    foreign = [text for text in (*texts, _("Probe")) if tex.needs_unicode(text)]
    if foreign:
        message = _("{text} needs XeLaTeX or LuaLaTeX and a font that has it (for Chinese, the package ctex).")
        notes.append(message.format(text=values.quoted(foreign[0])))
    return notes


def _texts(scene: Scene) -> list[str]:
    """Return every text of the user's that a figure may show."""
    texts = [scene.title, scene.x_name, scene.y_name]
    texts += map(str, scene.classes)
    texts += scene.probe_names
    texts += [str(panel.get("title", "")) for panel in scene.panels]
    texts += [annotation.text for annotation in scene.annotations]
    return texts
