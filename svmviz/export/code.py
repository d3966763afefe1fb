"""The command, and the Python script, that draw a scene's figure again.

The user's text enters a script only through `repr`, and never in a comment.
"""

import shlex
from typing import Any

from svmviz.i18n import language
from svmviz.paint.options import PRINTED, Options
from svmviz.paint.style import style_keys, style_toml
from svmviz.picture.comparison import panel_scenes
from svmviz.registry import SETTINGS
from svmviz.scene import Scene, to_dict

_WIDTH = 76
STYLE_FILE = "style.toml"
_SETTINGS = {"pdf": "plt.rcParams['pdf.fonttype'] = 42\n", "png": "plt.rcParams['text.hinting'] = 'no_hinting'\n"}


def command(what: str, format: str, options: Options) -> list[str]:
    """The arguments with which the command line makes the same file from scene.json, and style.toml if need be."""
    usual = Options()
    words = ["render", "scene.json", "-o", f"figure.{format}"]
    words += ["--what", what] * (what != "plane") + ["--size", str(options.size)] * bool(_size(options))
    words += ["--style", STYLE_FILE] * bool(style_keys(options.style))
    words += ["--dpi", str(options.dpi)] * (options.dpi != usual.dpi and format == "png")
    words += ["--grey"] * options.grey + ["--transparent"] * options.transparent
    return words + ["--language", language()] * (language() != "en")


def _size(options: Options) -> str | None:
    """None if it goes without saying."""
    return None if options.size == (options.style.size or "page") else options.size


def command_line(what: str, format: str, options: Options) -> str:
    return shlex.join(["svmviz", *command(what, format, options)])


def script(scene: Scene, what: str, format: str, options: Options) -> str:
    """It writes figure.<format>. `plot` draws the plane in English; the rest is left to the command line."""
    style = style_keys(options.style)
    if what != "plane" or format not in PRINTED or language() != "en":
        imports = "import subprocess\nimport sys\n" + "from pathlib import Path\n" * bool(style) + "\nimport svmviz"
        arguments = ", ".join(map(repr, ["-m", "svmviz", *command(what, format, options)]))
        drawing = "svmviz.save(scene, 'scene.json')\n"
        drawing += f"Path({STYLE_FILE!r}).write_text({style_toml(options.style)!r}, encoding='utf-8')\n" * bool(style)
        drawing += f"subprocess.run([sys.executable, {arguments}], check=True)"
    else:
        imports = "import matplotlib.pyplot as plt\n\nimport svmviz"
        saving = [f"'figure.{format}'"] + [f"dpi={options.dpi}"] * (format == "png")
        saving += ["transparent=True"] * options.transparent
        looks = [f"size={options.size!r}"] * bool(_size(options)) + ["grey=True"] * options.grey
        drawing = _SETTINGS.get(format, "") + f"style = {style!r}\n" * bool(style)
        drawing += f"ax = svmviz.plot({', '.join(['scene', *looks, *['style=style'] * bool(style)])})\n"
        drawing += f"plt.savefig({', '.join(saving)})"
    keywords = "".join(f"    {name}={value!r},\n" for name, value in _keywords(scene, what).items())
    data = f"points = {listed(scene.points.tolist())}\nlabels = {listed(scene.labels)}"
    if len(scene.test_points):
        data += f"\ntest_points = {listed(scene.test_points.tolist())}\ntest_labels = {listed(scene.test_labels)}"
        keywords += "    test=(test_points, test_labels),\n"
    if scene.sample_weight is not None:
        data += f"\nweights = {listed(scene.weights.tolist())}"
        keywords += "    sample_weight=weights,\n"
    return f"{imports}\n\n{data}\nscene = svmviz.Scene(\n    points,\n    labels,\n{keywords})\n\n{drawing}\n"


def _keywords(scene: Scene, what: str) -> dict[str, Any]:
    """The strategy, kernel and C, and whatever else Scene would not work out for itself."""
    given, settings = to_dict(scene), scene.settings
    bare = Scene(scene.points, scene.labels, sample_weight=scene.sample_weight, standardize=settings.standardize)
    usual = to_dict(bare) | dict.fromkeys(("strategy", "kernel", "C", "view", "gamma", "aspect"))
    usual |= {"standardize": False, "test": given["test"]}
    usual |= {name: list(range(len(scene.classes))) for name in ("colours", "markers")}
    used = [scene, *panel_scenes(scene)] if what == "compare" else [scene]
    idle = [name for name in SETTINGS if not any(each.settings.applies(name) for each in used)]
    usual["probe_names"] = [""] * len(scene.probes)
    return {name: value for name, value in given.items() if value != usual[name] and name not in idle}


def listed(items: Any) -> str:
    lines = [""]
    for item in map(repr, items):
        if len(lines[-1]) + len(item) > _WIDTH and lines[-1]:
            lines.append("")
        lines[-1] += f" {item},"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"
