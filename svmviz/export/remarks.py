"""What an author should know about an export, though it does not stop the file from being written."""

from svmviz.i18n import _
from svmviz.paint.options import Options
from svmviz.paint.text import tex
from svmviz.paint.text.formula import read_formula
from svmviz.picture.captions.maths import runs_of
from svmviz.picture.captions.notes import Where, picture_notes
from svmviz.scene import Scene, values


def remarks(scene: Scene, format: str, options: Options, where: Where) -> list[str]:
    scene = options.style.on_scene(scene)
    notes, texts = picture_notes(scene, where, options.palette), _texts(scene)
    formulas = (run.text for text in texts for run in runs_of(text, scene.math) if run.math)
    if format in ("tex", "html") and (beyond := next((each for each in formulas if not read_formula(each)), None)):
        message = _("{formula} is more than plain mathematics, so this format shows it as typed. PDF and SVG set it.")
        notes.append(message.format(formula=values.quoted(f"${beyond}$")))
    if format == "tex" and (foreign := next(filter(tex.needs_unicode, (*texts, _("Probe"))), None)):
        message = _("{text} needs XeLaTeX or LuaLaTeX and a font that has it (for Chinese, the package ctex).")
        notes.append(message.format(text=values.quoted(foreign)))
    return notes


def _texts(scene: Scene) -> list[str]:
    titles = (str(panel.get("title", "")) for panel in scene.panels)
    notes = (annotation.text for annotation in scene.annotations)
    return [scene.title, scene.x_name, scene.y_name, *map(str, scene.classes), *scene.probe_names, *titles, *notes]
