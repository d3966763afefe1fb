"""Labels on the plane. Each is placed in three steps:

1. Propose: its kind says where it could stand (on a line, beside a segment, around a point, inside a region),
   and how much it dislikes each of those positions.
2. Choose: the Room takes the best of them that is free. A label that the user dragged skips this step.
3. Settle: its box is marked as taken, so that later labels keep off it.

Before any of that, the Room is told of what cannot move: points, lines, probes, dragged labels, the stage's words.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.i18n import _
from svmviz.picture import geometry
from svmviz.picture.canvas import Canvas, length_of
from svmviz.picture.layers.room import Candidates, Room, distances_to_nearest, dots_along, hits
from svmviz.picture.shapes import Marks, Picture, Shape, Text, formula_runs, text_ems
from svmviz.picture.symbols import machine_text

# Sizes are in pixels.
_INSET = 46.0  # a line's label likes to stand this far from the frame, as in a textbook
_PLUS_SIZE = 9.0  # of the + on a boundary's positive side
_PROBE_REACH = 11.0  # of a probe's cross-hairs
_PROBE_RING = 8.5  # the radius of its ring, which no label may cover
_GRID_STEP = 30.0  # between the positions that are tried inside a region
_POINTER_LENGTHS = np.array([52.0, 76.0, 104.0, 36.0])  # in order of preference
_SEGMENT_GAPS = np.array([5.0, 16.0])  # between a segment and its label
_END_GAPS = (6, 20, 36)  # between a segment's end and its label, if there is no room beside the segment

_FRACTIONS = np.array([0.5, 0.35, 0.65, 0.2, 0.8, 1.0])  # how far along a segment its label may stand
_DIRECTIONS = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]], dtype=float)
_IS_DIAGONAL = _DIRECTIONS.all(axis=1)
_GAP_SHARES = np.where(_IS_DIAGONAL, 0.7, 1.0)  # a corner of the box may come nearer than a side
_OFF_CENTRE = np.abs(_FRACTIONS - 0.5)
_MIDDLE = slice(3)  # the fractions at which a label may stand on the segment itself

# A label takes the free position that costs least.
_GAP_COSTS = np.array([0.0, 5.0])  # for each of _SEGMENT_GAPS
_DIAGONAL_COST = 0.25
_COVERING_COST = 3  # for each dot of its own segment that a label beside it would cover
_BESIDE_COST = 1  # of any position beside a segment that is long enough to stand on
# For each fraction, each gap and each direction, in the order of _centres_beside.
_COSTS_BESIDE = (_OFF_CENTRE[:, None, None] + _GAP_COSTS[:, None] + _DIAGONAL_COST * _IS_DIAGONAL).ravel()
_PIXELS_PER_COST = 120  # a line's label costs 1 more for so many pixels away from its best inset
_OFF_STRONG_PART_COST = 2.5
_VISIBLE_SEGMENT = 44  # pixels of a segment that must still show around a label that stands on it

# The sizes of the words that the stage writes inside the frame, in pixels. web/stage/axes.js paints the axes.
_TITLE_FONT = 16
_TITLE_LINE_HEIGHT = 26
_TITLE_PADDING = 8
_TITLE_WIDTH_SHARE = 0.7  # of the plane
_MOST_TITLE_LINES = 3.0
_AXIS_FONT = 12.5
_X_NAME_ABOVE_BOTTOM = 29.0
_Y_NAME_BELOW_TOP = 13.0
_X_TICKS_INSET = 10
_Y_TICKS_INSET = 14
_LONG_Y_TICKS_INSET = 42

_LEFT_OUT = -1  # in place of the index of a candidate
_OPTIONAL_COST = 4.5  # an optional label is left out if it would cost more, as it does if it covers a point


class Labels:
    """Places labels in the order in which they are asked for. Points and paths are given in data coordinates."""

    def __init__(self, canvas: Canvas, earlier: Picture | None, find_details: Callable[[], Floats]) -> None:
        """Begin with no label placed.

        `earlier` is the last picture of a drag. `find_details` returns dots, in pixels, that should stay visible.
        """
        self.canvas = canvas
        self.placed: list[Shape] = []
        self.room = _room_on(canvas, find_details)
        self.choices: dict[str, int] = {}  # which of its candidates each label took, by its key
        self._earlier: dict[str, tuple[float, float]] = {}  # where each named label was
        self._earlier_choices: Mapping[str, int] = {}
        if earlier and earlier.view == canvas.view:
            self._earlier = {shape.name: shape.at for shape in earlier.shapes if isinstance(shape, Text) and shape.name}
            self._earlier_choices = earlier.label_choices

    def note(self, text: str, colour: str, name: str = "", typed_by_user: bool = False) -> Text:
        """Return a small label that is yet to be placed. Only the user's own words can hold mathematics."""
        canvas = self.canvas
        runs = formula_runs(text, typed_by_user and canvas.math)
        background = canvas.palette.background
        return Text("note", (0, 0), text, colour, canvas.small_font, background=background, name=name, runs=runs)

    def keep_off(self, name: str, paths: list[Floats]) -> None:
        """Make later labels avoid these paths."""
        self.room.add_line(name, partial(_in_pixels, self.canvas, paths))

    def on_line(
        self, label: Text, paths: list[Floats], strong: list[Floats] | None = None, optional: bool = False
    ) -> Floats | None:
        """Place a label on a line, near the frame, and on a `strong` part of the line if possible.

        Returns its centre in pixels, or None if there is no room.

        An `optional` label is left out rather than cover a point.
        """
        followed = self._follow(label, paths)
        if followed is not None:
            return followed
        # A label on a short part would hide it, and the small no-man's-land that it borders.
        long_parts = [path for path in _in_pixels(self.canvas, strong or []) if length_of([path]) > 2 * label.box[0]]
        preferred = dots_along(long_parts)
        is_boundary = self.room.has_line(label.name)
        anywhere = self.room.dots_of(label.name) if is_boundary else dots_along(_in_pixels(self.canvas, paths))
        centres = np.concatenate([preferred, anywhere])
        if not len(centres):
            return None
        to_frame = np.minimum(centres, self.room.size - centres).min(axis=1)
        costs = np.abs(to_frame - _INSET) / _PIXELS_PER_COST
        costs[len(preferred) :] += _OFF_STRONG_PART_COST
        padding = _PLUS_SIZE if is_boundary else 0  # a boundary's label has its + beside it
        return self._place(label, Candidates(centres, costs), optional, padding)

    def beside(self, label: Text, segment: Floats, key: str, optional: bool = False) -> None:
        """Place a label near the middle of a segment, whose two ends are the rows of `segment`.

        `key` is the same for this label in every picture. If `keep_off` has the segment under that key, then other
        labels avoid it, but this one may stand on it. An `optional` label is left out rather than cover a point.
        """
        start, end = self.canvas.to_pixels(segment)
        half = _half_size(label)
        on_it = start + _FRACTIONS[:, None] * (end - start)
        next_to_it = _centres_beside(on_it, half)
        is_long = np.hypot(*(end - start)) > 2 * half[0] + _VISIBLE_SEGMENT
        may_stand_on_it = is_long and self.room.has_line(key)
        centres = np.concatenate([next_to_it, on_it[_MIDDLE]]) if may_stand_on_it else next_to_it

        def find_costs() -> Floats:
            own_dots = self.room.dots_of(key) if self.room.has_line(key) else dots_along([np.array([start, end])])
            costs = _COSTS_BESIDE + _COVERING_COST * hits(next_to_it, half, own_dots)
            if may_stand_on_it:
                return np.concatenate([costs + _BESIDE_COST, _OFF_CENTRE[_MIDDLE]])
            return costs

        centre = self._dragged(label)
        if centre is None:
            centre = self._choose_or_keep(key, centres, find_costs, half, optional)
        if centre is not None:
            self._add_at(label, centre)
        elif not optional:
            self.around(label, segment[1], f"{key} at its end", gaps=_END_GAPS)

    def around(
        self, label: Text, point: Floats, key: str, gaps: tuple[float, ...] = (_PROBE_REACH + 3, 2 * _PROBE_REACH)
    ) -> None:
        """Place a label at one of the distances `gaps` from a point, in pixels; the first if possible.

        `key` names this label in every picture, so that it keeps its position during a drag. The label is left out if
        the plane has no room for it.
        """
        centre = self._dragged(label)
        if centre is None:
            centre = self._choose_around(_half_size(label), point, key, gaps, optional=False)
        if centre is not None:
            self._add_at(label, centre)

    def box_around(
        self, half: Floats, point: Floats, key: str, gaps: tuple[float, ...], optional: bool
    ) -> Floats | None:
        """Reserve an empty box, at one of the distances `gaps` from a point. `half` is half its width and height.

        Returns its centre in pixels, or None if there is no room. An `optional` box is also left out if it would cover
        a point. `key` names the box in every picture, so that it keeps its position during a drag.
        """
        centre = self._choose_around(half, point, key, gaps, optional)
        if centre is not None:
            self.room.take(centre, half)
        return centre

    def pointing_at(self, label: Text, point: Floats) -> Floats | None:
        """Place a label far enough from a point for an arrow, which crosses no other label if it can.

        Returns its centre in pixels.
        """
        tip = self.canvas.to_pixels(point)
        directions = np.exp(2j * np.pi * np.arange(16) / 16).view(float).reshape(-1, 2)
        centres = (tip + directions * (_half_size(label) + _POINTER_LENGTHS[:, None, None])).reshape(-1, 2)
        for_the_length = np.repeat(np.arange(len(_POINTER_LENGTHS)) / 2, len(directions))
        return self._place(label, Candidates(centres, for_the_length + self.room.cost_of_pointers(tip, centres)))

    def inside(self, label: Text, polygons: list[geometry.Shape]) -> None:
        """Place a label inside some polygons, far from their edges and the points. If it does not fit, leave it out.

        The polygons' coordinates run from 0 to 1 across the view.
        """
        size = self.room.size
        whole = polygons[0] if len(polygons) == 1 else geometry.union(polygons)
        rough = geometry.simplify([whole], 2.0 / size.max())

        def is_inside(pixels: Floats) -> Bools:
            points = pixels.reshape(-1, 2) / size
            return geometry.contains(rough, np.zeros(len(points), dtype=np.intp), points).reshape(pixels.shape[:-1])

        across, up = (np.arange(_GRID_STEP / 2, length, _GRID_STEP) for length in size)
        centres = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
        centres = centres[is_inside(centres)]
        on_the_border = centres[:, None] + _DIRECTIONS * _half_size(label)  # eight points of each label's box
        centres = centres[is_inside(on_the_border).all(axis=1)]
        edges = dots_along(_in_pixels(self.canvas, self.canvas.rings(list(rough))))
        clearance = np.minimum(distances_to_nearest(centres, edges), self.room.clearance(centres))
        costs = -np.log1p(clearance)  # more space is better, but it matters less and less
        self._place(label, Candidates(centres, costs))

    def positive_side(self, anchor: Floats, normal: Floats, name: str) -> None:
        """Put a + beside the line at `anchor`, on the side that `normal` points to. Both are in pixels.

        If the label that was placed last stands at the anchor, the + goes just outside its box.
        """
        x, y, half_width, half_height = self.room.taken[-1]
        distance = 0.75 * _PLUS_SIZE
        if max(abs(x - anchor[0]), abs(y - anchor[1])) < 1:
            distance += min(half_width / max(abs(normal[0]), 1e-9), half_height / max(abs(normal[1]), 1e-9))
        centre = anchor + distance * normal
        self.room.take(centre, np.full(2, _PLUS_SIZE / 2))
        at = self.canvas.from_pixels(centre[None])
        plus = Marks("positive side", at, "positive", _PLUS_SIZE, self.canvas.palette.ink, name=name)
        self.canvas.add(plus, key=_("Positive side"))

    def _dragged(self, label: Text) -> Floats | None:
        """Return the centre of a label that the user dragged, in pixels. None for any other."""
        dragged_to = self.canvas.scene.label_positions.get(label.name)
        return self.canvas.centre_of_box(dragged_to, _half_size(label)) if dragged_to else None

    def _choose_around(
        self, half: Floats, point: Floats, key: str, gaps: tuple[float, ...], optional: bool
    ) -> Floats | None:
        distances = np.multiply.outer(gaps, _GAP_SHARES)[..., None]
        centres = (self.canvas.to_pixels(point) + _DIRECTIONS * (half + distances)).reshape(-1, 2)
        return self._choose_or_keep(key, centres, lambda: np.arange(len(centres)) / 10, half, optional)

    def _choose_or_keep(
        self, key: str, centres: Floats, find_costs: Callable[[], Floats], half: Floats, optional: bool
    ) -> Floats | None:
        """Return the best of the centres. During a drag, keep the last picture's choice as long as it is free.

        That is much quicker, and it stops labels from jumping about.

        `find_costs` gives each centre's cost. The result is None if no centre is free, or if the label is `optional`
        and every centre costs too much.
        """
        choice = self._earlier_choices.get(key, len(centres))
        if choice == _LEFT_OUT and optional:
            self.choices[key] = _LEFT_OUT
            return None
        if 0 <= choice < len(centres) and self.room.is_free(centres[choice], half):
            self.choices[key] = choice
            return centres[choice]
        centre = self.room.best(Candidates(centres, find_costs()), half, key, _OPTIONAL_COST if optional else np.inf)
        self.choices[key] = _LEFT_OUT if centre is None else int(np.abs(centres - centre).sum(axis=1).argmin())
        return centre

    def _place(self, label: Text, candidates: Candidates, optional: bool = False, padding: float = 0) -> Floats | None:
        """Add the label at the best of the candidates. Return its centre in pixels, or None if it is left out."""
        centre = self._dragged(label)
        if centre is None:
            centre = self._stay(label, candidates.centres)
        if centre is None:
            highest_cost = _OPTIONAL_COST if optional else np.inf
            centre = self.room.best(candidates, _half_size(label), label.name, highest_cost, padding)
        return None if centre is None else self._add_at(label, centre)

    def _follow(self, label: Text, paths: list[Floats]) -> Floats | None:
        """During a drag a label moves with its line, as long as there is room for it there."""
        if label.name not in self._earlier or label.name in self.canvas.scene.label_positions:
            return None
        nearest = self.canvas.nearest(paths, np.array(self._earlier[label.name]))
        if nearest is None:
            return None
        centre = self.canvas.to_pixels(nearest)
        return self._add_at(label, centre) if self.room.is_free(centre, _half_size(label)) else None

    def _stay(self, label: Text, centres: Floats) -> Floats | None:
        """During a drag a label stays where it is, as long as that is one of its candidates and is free."""
        if label.name not in self._earlier:
            return None
        centre = self.canvas.to_pixels(np.array(self._earlier[label.name]))
        is_candidate = (np.abs(centres - centre).max(axis=1) < 0.01).any()
        return centre if is_candidate and self.room.is_free(centre, _half_size(label)) else None

    def _add_at(self, label: Text, centre: Floats) -> Floats:
        self.room.take(centre, _half_size(label))
        x, y = self.canvas.from_pixels(centre).tolist()
        self.placed.append(replace(label, at=(x, y)))
        return centre


def _centres_beside(points: Floats, half_size: Floats) -> Floats:
    """Return a label's centre for each of the points, each of _SEGMENT_GAPS and each direction, as an array (n, 2)."""
    offsets = _DIRECTIONS * (half_size + _SEGMENT_GAPS[:, None, None])  # (gaps, directions, 2)
    return (points[:, None, None] + offsets).reshape(-1, 2)


def _half_size(label: Text) -> Floats:
    width, height = label.box
    return np.array([width / 2, height / 2])


def _in_pixels(canvas: Canvas, paths: list[Floats]) -> list[Floats]:
    return [canvas.to_pixels(path) for path in paths]


def _room_on(canvas: Canvas, find_details: Callable[[], Floats]) -> Room:
    """Return a Room that knows of everything that cannot move."""
    scene = canvas.scene
    room = Room(canvas.size, canvas.marker_size, lambda: canvas.visible_points, find_details)
    for machine, paths in zip(canvas.drawn, canvas.levels(canvas.drawn), strict=True):
        room.add_line(machine.name, partial(_in_pixels, canvas, paths))
        if machine.name in scene.label_positions:
            half = _half_size(machine_text(machine, canvas.palette, canvas.font))
            room.take(canvas.centre_of_box(scene.label_positions[machine.name], half), half)
    if canvas.shows("probes"):
        for probe in canvas.to_pixels(scene.probes):
            room.take(probe, np.full(2, _PROBE_RING))
    if canvas.on_stage:
        _reserve_the_stages_words(canvas, room)
    return room


def _reserve_the_stages_words(canvas: Canvas, room: Room) -> None:
    """Keep labels off the words that the browser writes itself.

    The stage writes inside the frame: the title at the top, the axes' names at their far ends, and the ticks.
    """
    scene = canvas.scene
    width, height = canvas.size
    if scene.title:
        length = _TITLE_FONT * (text_ems(scene.title) + 1.2)  # with a little space at each end
        longest_line = _TITLE_WIDTH_SHARE * width
        line_count = min(_MOST_TITLE_LINES, np.ceil(length / longest_line))
        box = np.array([min(length, longest_line), _TITLE_PADDING + _TITLE_LINE_HEIGHT * line_count])
        room.take(np.array([width / 2, height - box[1] / 2]), box / 2)

    def half_of(name: str) -> Floats:
        length = _AXIS_FONT * (text_ems(name) + 2.5)  # with its arrow
        return np.array([min(length, width) / 2, 0.8 * _AXIS_FONT])

    if scene.x_name:
        half = half_of(scene.x_name)
        room.take(np.array([width - half[0], _X_NAME_ABOVE_BOTTOM]), half)
    if scene.y_name:
        half = half_of(scene.y_name)
        room.take(np.array([half[0], height - _Y_NAME_BELOW_TOP]), half)
    ticks = [np.array([[_Y_TICKS_INSET, height], [_Y_TICKS_INSET, _X_TICKS_INSET], [width, _X_TICKS_INSET]])]
    if not 0.1 < max(abs(canvas.view.y0), abs(canvas.view.y1)) < 1000:  # long numbers reach farther in
        ticks.append(np.array([[_LONG_Y_TICKS_INSET, height], [_LONG_Y_TICKS_INSET, _X_TICKS_INSET]]))
    room.add_line("ticks", lambda: ticks)
