"""Charts and Pictures on the page, and the control that downloads them."""

from collections.abc import Callable, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.paint.layout.paper import SIZES
from svmviz.paint.options import MEDIA_TYPES, Options
from svmviz.paint.plotly.charts import plot_figure
from svmviz.paint.plotly.picture import to_plotly
from svmviz.picture.charts.chart import Chart, Space
from svmviz.picture.shapes import Picture
from svmviz.picture.style.palette import PaletteChoice
from svmviz.ui import state
from svmviz.ui.export_style import current_style
from svmviz.ui.widgets import refuse

_FONT = "'Source Sans', sans-serif"  # the page's own
_WEBGL_TEST = """
let present;
export default function ({ setStateValue }) {
  present ??= Boolean(document.createElement("canvas").getContext("webgl"));
  if (!present) setStateValue("missing", true);
}
"""

# Given a palette, a Chart; or a function from a size to a Picture.
Part = Callable[[PaletteChoice], Chart | Callable[[tuple[float, float]], Picture]]


def show_figure(figure: go.Figure, key: str, height: int, description: str, **events: Any) -> None:
    figure.update_layout(font_family=_FONT)
    config = {"displayModeBar": False, "scrollZoom": False}
    st.plotly_chart(figure, key=key, height=height, theme=None, config=config, alt=description, **events)


def show_steadily(figure: go.Figure, key: str, height: int, description: str) -> None:
    """Streamlit blanks a figure while it draws a new one. So two take turns, the new one on top of the old."""
    turn, earlier = st.session_state.get(f"turns:{key}", (0, None))
    front, back = f"{key}-layer{turn}", f"{key}-layer{1 - turn}"
    st.session_state[f"turns:{key}"] = 1 - turn, figure
    with st.container(key=f"{key}-layers"):
        for name, shown in sorted({front: figure, back: earlier}.items()):
            with st.container(key=name):
                if shown is not None:
                    show_figure(shown, f"{name}-figure", height, description)
        st.html(f"<style>.st-key-{front} {{z-index: 1}} .st-key-{back} {{animation: retire 0s 3s forwards}}</style>")


def show_chart(chart: Chart, key: str, height: int, show: Callable[..., None] = show_figure, **events: Any) -> None:
    """`height` is that of the whole grid. On a narrow screen the plots stand under each other."""
    places = [place for _row in range(chart.rows) for place in st.columns(chart.columns)]
    for number, plot in enumerate(chart.plots):
        with places[number]:
            if isinstance(plot, Space) and _lacks_webgl():
                _show_still(chart)
            else:
                figure = plot_figure(plot, chart.palette, state.scene().math)
                show(figure, f"{key}-{number}", height // chart.rows, plot.title, **events)


def _lacks_webgl() -> bool:
    """Plotly draws three dimensions only with WebGL. A browser without it says so, and the page runs again."""
    asked = st.components.v2.component("svmviz_webgl", js=_WEBGL_TEST)(key="webgl", on_missing_change=lambda: None)
    return bool(asked.missing)


def _show_still(chart: Chart) -> None:
    options = Options("13x11.5cm", transparent=True)
    st.image(_file_of([lambda _palette: chart], "png", options), alt=chart.plots[0].title)
    st.caption(_("This browser has no WebGL, so the box cannot be turned."))


def still_figure(picture: Picture) -> go.Figure:
    """A Picture that does not zoom, with its legend underneath."""
    legend = {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom", "font": {"size": 13}}
    fixed = {"fixedrange": True, "tickfont": {"size": 13}}
    return to_plotly(picture).update_layout(legend=legend, xaxis=fixed, yaxis=fixed)


def downloads(name: str, *parts: Part, disabled: bool = False) -> None:
    """A file of the parts side by side. It is drawn only while the control is open."""
    menu = st.popover(_("Download"), icon=":material/download:", key="download", on_change="rerun", disabled=disabled)
    if not menu.open or disabled:
        return
    with menu:
        choice: dict[str, Any] = {"required": True, "persist_state": "session"}
        format = st.segmented_control(
            _("Format"), ("pdf", "svg", "png"), default="pdf", format_func=str.upper, key="download-format", **choice
        )
        sizes = {key: _(paper.name) for key, paper in SIZES.items()}
        size = st.segmented_control(
            _("Size"), list(sizes), default="page", format_func=sizes.__getitem__, key="download-size", **choice
        )
        grey = st.toggle(_("Greyscale"), key="download-grey", persist_state="session")
        transparent = st.toggle(_("Transparent background"), key="download-clear", persist_state="session")
        try:
            options = Options(str(size), transparent=transparent, grey=grey, style=current_style())
            data = _file_of(parts, str(format), options)
        except SvmVizError as error:
            refuse(error)
            return
        file = f"{name}.{format}"
        label = _("Save {file}").format(file=file)
        st.download_button(label, data, file, MEDIA_TYPES[str(format)], on_click="ignore", type="primary")


def _file_of(parts: Sequence[Part], format: str, options: Options) -> bytes:
    # Matplotlib takes half a second to load, which a visitor who downloads nothing need not wait for.
    from svmviz.export.figures import export_panels
    from svmviz.paint.mpl.charts import chart_panels

    made = [part(options.palette) for part in parts]
    panels = [panel for each in made for panel in (chart_panels(each, options) if isinstance(each, Chart) else [each])]
    return export_panels(panels, format, options, columns=1 if options.narrow else len(panels), math=state.scene().math)
