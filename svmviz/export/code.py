"""The command, and the Python script, that draw a scene's figure again.

The user's text enters a script only through `repr`, and never in a comment.
"""

import shlex
from collections.abc import Iterable
from typing import Any

from svmviz.i18n import language
from svmviz.paint.options import PRINTED, Options
from svmviz.paint.style import style_keys, style_toml
from svmviz.picture.comparison import panel_scenes
from svmviz.registry import SETTINGS
from svmviz.scene import Scene, to_dict

SCENE_FILE = "scene.json"
STYLE_FILE = "style.toml"
_LINE_LENGTH = 76  # of a list in a script
# The settings of Matplotlib's with which `plot` gives the same file as an export.
_SETTINGS = {"pdf": "plt.rcParams['pdf.fonttype'] = 42", "png": "plt.rcParams['text.hinting'] = 'no_hinting'"}


def command(what: str, format: str, options: Options) -> list[str]:
    """Return the arguments with which the command line makes the same file from scene.json and style.toml."""
    arguments = ["render", SCENE_FILE, "-o", f"figure.{format}"]
    if what != "plane":
        arguments += ["--what", what]
    if size := _unusual_size(options):
        arguments += ["--size", size]
    if style_keys(options.style):
        arguments += ["--style", STYLE_FILE]
    if format == "png" and options.dpi != Options.dpi:
        arguments += ["--dpi", str(options.dpi)]
    if options.grey:
        arguments.append("--grey")
    if options.transparent:
        arguments.append("--transparent")
    if language() != "en":
        arguments += ["--language", language()]
    return arguments


def command_line(what: str, format: str, options: Options) -> str:
    """Return the command as it is typed in a shell."""
    return shlex.join(["svmviz", *command(what, format, options)])


def script(scene: Scene, what: str, format: str, options: Options) -> str:
    """Return a script that writes figure.<format>. `plot` draws the plane in English; the command does the rest."""
    if what == "plane" and format in PRINTED and language() == "en":
        imports = ["import matplotlib.pyplot as plt"]
        drawing = _lines_that_plot(format, options)
    else:
        imports = ["import subprocess", "import sys"]
        if style_keys(options.style):
            imports.append("from pathlib import Path")
        drawing = _lines_that_run_the_command(what, format, options)
    lines = [*imports, "", "import svmviz", "", *_lines_that_make_the_scene(scene, what), "", *drawing]
    return "\n".join(lines) + "\n"


def listed(items: Iterable[Any]) -> str:
    """Return the items as a Python list, in lines of a readable length."""
    lines = [""]
    for item in map(repr, items):
        if lines[-1] and len(lines[-1]) + len(item) > _LINE_LENGTH:
            lines.append("")
        lines[-1] += f" {item},"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"


def _unusual_size(options: Options) -> str | None:
    """Return the size, or None if the figure would have it without being told."""
    return None if options.size == (options.style.size or "page") else options.size


def _lines_that_make_the_scene(scene: Scene, what: str) -> list[str]:
    """Return lines of Python that build this scene. `what` is the subject of the figure, such as "compare"."""
    lines = [f"points = {listed(scene.points.tolist())}", f"labels = {listed(scene.labels)}"]
    arguments = ["points", "labels"]
    arguments += [f"{name}={value!r}" for name, value in _keywords(scene, what).items()]
    if len(scene.test_points):
        lines.append(f"test_points = {listed(scene.test_points.tolist())}")
        lines.append(f"test_labels = {listed(scene.test_labels)}")
        arguments.append("test=(test_points, test_labels)")
    if scene.sample_weight is not None:
        lines.append(f"weights = {listed(scene.weights.tolist())}")
        arguments.append("sample_weight=weights")
    return [*lines, "scene = svmviz.Scene(", *(f"    {argument}," for argument in arguments), ")"]


def _lines_that_plot(format: str, options: Options) -> list[str]:
    """Return lines of Python that draw the scene with these options, and save it in this format."""
    lines = [_SETTINGS[format]] if format in _SETTINGS else []
    plotting = ["scene"]
    if size := _unusual_size(options):
        plotting.append(f"size={size!r}")
    if options.grey:
        plotting.append("grey=True")
    if style := style_keys(options.style):
        lines.append(f"style = {style!r}")
        plotting.append("style=style")
    saving = [f"'figure.{format}'"]
    if format == "png":
        saving.append(f"dpi={options.dpi}")
    if options.transparent:
        saving.append("transparent=True")
    return [*lines, f"ax = svmviz.plot({', '.join(plotting)})", f"plt.savefig({', '.join(saving)})"]


def _lines_that_run_the_command(what: str, format: str, options: Options) -> list[str]:
    lines = [f"svmviz.save(scene, {SCENE_FILE!r})"]
    if style_keys(options.style):
        lines.append(f"Path({STYLE_FILE!r}).write_text({style_toml(options.style)!r}, encoding='utf-8')")
    arguments = ", ".join(map(repr, ["-m", "svmviz", *command(what, format, options)]))
    return [*lines, f"subprocess.run([sys.executable, {arguments}], check=True)"]


def _keywords(scene: Scene, what: str) -> dict[str, Any]:
    """Return the strategy, the kernel and C, and whatever else Scene would not work out from the points."""
    actual = to_dict(scene)
    standardize = scene.settings.standardize
    implied = to_dict(Scene(scene.points, scene.labels, sample_weight=scene.sample_weight, standardize=standardize))
    # These are always written, so that the script does not depend on a later release's defaults.
    implied |= dict.fromkeys(("strategy", "kernel", "C", "view", "gamma", "aspect"))
    implied["standardize"] = False
    implied["test"] = actual["test"]
    implied["colours"] = implied["markers"] = list(range(len(scene.classes)))
    implied["probe_names"] = [""] * len(scene.probes)

    drawn = [scene, *panel_scenes(scene)] if what == "compare" else [scene]
    unused = [name for name in SETTINGS if not any(shown.settings.applies(name) for shown in drawn)]
    return {name: value for name, value in actual.items() if value != implied[name] and name not in unused}
