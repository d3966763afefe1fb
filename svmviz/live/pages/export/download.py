"""The Download button of a view: a popover that saves the view's pictures and charts as one file."""

from collections.abc import Callable, Sequence

from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, File, Outcome, button, group, words
from svmviz.live.launch import launch
from svmviz.live.pages.export.choices import Choices
from svmviz.live.pages.export.style import remembered_style
from svmviz.paint.options import PRINTED, Options
from svmviz.paint.paper import SIZES
from svmviz.picture.captions.maths import typesets
from svmviz.picture.charts.chart import Chart
from svmviz.picture.shapes import Picture
from svmviz.picture.style.palette import Palette

# A function from a palette to a Chart, or to a function from a size to a Picture.
Part = Callable[[Palette], Chart | Callable[[tuple[float, float]], Picture]]


def needs_the_app() -> str:
    """Return what the static site says in place of a print export."""
    return _("PDF, SVG, TikZ and slides need the installed app. Save the scene, and open it there.")


def downloads(context: Context, file_stem: str, *parts: Part, disabled: bool = False) -> Control:
    """Return a popover that saves the parts side by side. They are drawn only when the user saves.

    The panel that holds it must remember `FACTS`.
    """
    if launch.static:
        return group("popover", "download", [words(needs_the_app())], _("Download"))
    choices = Choices(context)
    format = choices.one_of("view-format", PRINTED, "pdf")
    size = choices.one_of("view-size", SIZES, "page")
    file_name = f"{file_stem}.{format}"

    def save() -> Outcome:
        style = remembered_style(context)
        options = Options(size, transparent=choices.is_on("transparent"), grey=choices.is_on("grey"), style=style)
        data = _file_of(parts, format, options, typesets(context.scene))
        return Outcome(download=File(file_name, data))

    formats = {ending: ending.upper() for ending in PRINTED}
    sizes = {name: _(paper.name) for name, paper in SIZES.items()}
    controls = [
        choices.input("choice", "view-format", _("Format"), format, options=formats),
        choices.input("choice", "view-size", _("Size"), size, options=sizes),
        *choices.finish_switches(),
        button("save-view", _("Save {file}").format(file=file_name), save, look="primary", disabled=disabled),
    ]
    return group("popover", "download", controls, _("Download"))


def _file_of(parts: Sequence[Part], format: str, options: Options, math: bool) -> bytes:
    """Return one file with these pictures and charts in a row, or in a column on narrow paper."""
    from svmviz.export.figures import Panel, export_panels
    from svmviz.paint.mpl.charts import chart_panels

    panels: list[Panel] = []
    for part in parts:
        made = part(options.palette)
        panels += chart_panels(made, options) if isinstance(made, Chart) else [made]
    return export_panels(panels, format, options, columns=1 if options.narrow else len(panels), math=math)
