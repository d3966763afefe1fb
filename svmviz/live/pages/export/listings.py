"""The LaTeX and Code tabs of Export."""

from collections.abc import Iterator

from svmviz.export import code, latex
from svmviz.export.sklearn_script import sklearn_script
from svmviz.files import scene_json
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, File, Outcome, button, group, words
from svmviz.live.models import model_of
from svmviz.live.pages.content import listing
from svmviz.live.pages.export.style import checked_options, file_choices
from svmviz.paint.style import style_keys, style_toml
from svmviz.scene import Scene


def latex_listings(context: Context) -> Iterator[Control]:
    """Yield the machines' equations, and a table for each probe."""
    scene = context.shown_scene
    model = model_of(scene)
    yield from _captioned(_("The machines. They need the package amsmath."), latex.formulas(scene, model), "formulas")
    if tables := latex.probe_tables(scene, model):
        yield from _captioned(_("What the machines say at each probe."), tables, "tables")
    else:
        yield words(_("Put down a probe to get its table too."))


def code_listings(context: Context) -> Iterator[Control]:
    """Yield the command and the script that make the figure again, and the same machines in scikit-learn."""
    scene = context.shown_scene
    choices = file_choices(context)
    options = checked_options(choices)

    command = code.command_line(choices.what, choices.format, options)
    yield from _captioned(_("To make this file again next year, keep the scene and run:"), command, "command")
    files = [scene_button(scene)]
    if style_keys(options.style):
        style_file = File(code.STYLE_FILE, style_toml(options.style).encode())
        files.append(button("style-for-command", code.STYLE_FILE, lambda: Outcome(download=style_file)))
    yield group("row", "files", files)

    script = code.script(scene, choices.what, choices.format, options)
    yield from _captioned(_("Or run this script."), script, "script", lines=7)
    if equivalent := sklearn_script(model_of(scene).showing(scene)):
        yield from _captioned(_("The same machines in scikit-learn."), equivalent, "scikit-learn", lines=7)
    else:
        yield words(_("scikit-learn has no equivalent of this strategy."))


def scene_button(scene: Scene) -> Control:
    """Return a button that saves the scene under the name that the command uses."""

    def save() -> Outcome:
        return Outcome(download=File(code.SCENE_FILE, scene_json(scene).encode()))

    return button("scene-for-command", code.SCENE_FILE, save)


def _captioned(caption: str, text: str, name: str, lines: int = 9) -> list[Control]:
    return [words(caption), listing(text, name, caption, lines=lines)]
