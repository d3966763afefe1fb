"""Each point's α and ξ, in a table and on the plane. A point that is chosen in either is lit in both."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, Outcome, control
from svmviz.live.pages.content import Span, data_table, picture, prose
from svmviz.live.pages.views.point_tables import JointTable, MachineTable, PointTable
from svmviz.live.pages.views.subject import ROW, Subject, clicked_point
from svmviz.picture.charts.points import draw_classifier, draw_machine, with_halos
from svmviz.picture.shapes import Picture
from svmviz.picture.style.palette import PaletteChoice

PAGE_SIZE = 200  # lines of the table
_REACH = 24  # pixels: a click farther than this from every point chooses none
_STACKED_PLANE_HEIGHT = 300
_STACKED_TABLE_HEIGHT = 220


def show(subject: Subject) -> Iterator[Control]:
    """Yield a sentence about the chosen point, and the table. A full view also has a plane of its own."""
    table = JointTable(subject.model) if subject.model.joint else MachineTable(subject.machine)
    chosen = _chosen_index(subject, table)
    if chosen is None:
        sentence = table.summary()
        lit = np.zeros((0, 2))
    else:
        sentence = [Span(table.numbers(chosen), "bold"), Span(" " + table.meaning(chosen))]
        lit = subject.scene.points[table.rows[[chosen]]]

    tools = [prose(sentence, "about"), *_page_menu(subject, table)]
    yield subject.toolbar(tools, "points", lambda palette: partial(_draw, subject, lit, palette))

    height = subject.height - 1.2 * ROW
    if not subject.full:
        yield _table(subject, table, chosen, height)
        return
    plane = _plane(subject, table, lit, height if subject.wide else _STACKED_PLANE_HEIGHT)
    lines = _table(subject, table, chosen, height if subject.wide else _STACKED_TABLE_HEIGHT)
    yield subject.beside((plane, 0.5), (lines, 0.5))


def _chosen_index(subject: Subject, table: PointTable) -> int | None:
    """Return the index in the table of the point that the user chose, or None.

    The choice is kept as a row of the scene, so that it follows the point when C changes the table's order.
    """
    rows = table.rows.tolist()
    row = subject.context.local.get("point")
    return rows.index(row) if row in rows else None


def _choose(table: PointTable, index: int | None) -> Outcome:
    """Choose a point, and turn to its page of the table."""
    if index is None:
        return Outcome(local={"point": None})
    page = table.order.tolist().index(index) // PAGE_SIZE
    return Outcome(local={"point": int(table.rows[index]), "table-page": str(page)})


def _page_starts(table: PointTable) -> range:
    return range(0, len(table.rows), PAGE_SIZE)


def _page(subject: Subject, table: PointTable) -> int:
    return subject.context.chosen("table-page", range(len(_page_starts(table))))


def _page_menu(subject: Subject, table: PointTable) -> Iterator[Control]:
    starts = _page_starts(table)
    if len(starts) > 1:
        options = {page: f"{start + 1}–{min(start + PAGE_SIZE, len(table.rows))}" for page, start in enumerate(starts)}
        page = str(_page(subject, table))
        yield control("select", "table-page", "", page, options=options, local=True, spoken=_("Rows"))


def _table(subject: Subject, table: PointTable, chosen: int | None, height: float) -> Control:
    """Return the current page of the table of α and ξ. `chosen` is the index of the point whose line is lit."""
    start = PAGE_SIZE * _page(subject, table)
    shown = table.order[start : start + PAGE_SIZE].tolist()
    lines = []
    for index in shown:
        row = table.rows[index]
        cells = [column[index] for column in table.columns.values()]
        lines.append([str(row + 1), str(subject.scene.labels[row]), *cells])

    def choose_line(line: str) -> Outcome:
        index_of_line = {str(number): index for number, index in enumerate(shown)}
        return _choose(table, index_of_line.get(line))

    headings = ["i", _("Class"), *table.columns]
    chosen_line = shown.index(chosen) if chosen in shown else None
    return data_table(
        headings,
        lines,
        "points-table",
        apply=choose_line,
        chosen=chosen_line,
        height=height,
        look="wide",
        spoken=_("α and ξ"),
    )


def _plane(subject: Subject, table: PointTable, lit: Floats, height: float) -> Control:
    """Return the picture of the machine's points, with the places `lit` marked. A click chooses the nearest point."""
    drawn = _draw(subject, lit, subject.palette, subject.plane_size(0.5, height))
    points = subject.scene.points[table.rows]

    def choose_nearest(click: str) -> Outcome:
        pixels_per_unit = np.divide(drawn.size, (drawn.view.width, drawn.view.height))
        distances = np.hypot(*((points - clicked_point(click)) * pixels_per_unit).T)
        return _choose(table, int(distances.argmin()) if distances.min() <= _REACH else None)

    tips = [(x, y, table.numbers(index)) for index, (x, y) in enumerate(points.tolist())]
    label = _("The machine's points, with each slack as a segment")
    return picture(drawn, "points-plane", label, choose_nearest, tips=tips)


def _draw(subject: Subject, lit: Floats, palette: PaletteChoice, size: tuple[float, float]) -> Picture:
    """Return the plane beside the table of points. The points `lit`, shape (n, 2), get a halo."""
    if subject.model.joint:
        drawn = draw_classifier(subject.scene, subject.model, ("boundaries", "regions", "support"), size, palette)
    else:
        layers = ("boundaries", "regions", "slack")
        drawn = draw_machine(subject.scene, subject.model, subject.machine, layers, size, palette)
    return with_halos(drawn, lit, palette)
