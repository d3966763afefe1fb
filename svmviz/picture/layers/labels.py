"""Labels on the plane. Each is placed in three stages:

1. Propose: its kind says where it could stand (on a line, beside a segment, around a place, inside a region),
   and how much it dislikes each of those places.
2. Choose: the Room takes the best of them that is free. A label that the user dragged skips this stage.
3. Settle: its box is marked as taken, so that later labels keep off it.

Before any of that, the Room is told of what cannot move: points, lines, probes, dragged labels, the stage's words.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.picture.canvas import Canvas, length_of
from svmviz.picture.captions.lettering import machine_text
from svmviz.picture.layers.room import Candidates, Room, hits, places_along
from svmviz.picture.shapes import Marks, Picture, Text, formula_runs, text_ems

_INSET = 46.0  # a line's label likes to stand this far from the frame, as in a textbook
_SIGN = 9.0  # the size of the + on a boundary's positive side
_PROBE = 11.0  # the reach of a probe's cross-hairs
_SHARES = np.array([0.5, 0.35, 0.65, 0.2, 0.8, 1.0])  # how far along a segment its label may stand
_AROUND = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]], dtype=float)
_DIAGONAL = _AROUND.all(axis=1)
_LATTICE = 30.0  # pixels between the places that are tried inside a region
_TOLERABLE = 4.5  # an optional label is left out rather than cover a point


class Labels:
    """Takes data coordinates. Labels are placed in the order of asking."""

    def __init__(self, canvas: Canvas, earlier: Picture | None = None) -> None:
        self.canvas = canvas
        before = earlier.shapes if earlier and earlier.view == canvas.view else ()
        self._earlier = {shape.name: shape.at for shape in before if isinstance(shape, Text) and shape.name}
        self.placed: list[Text] = []
        self.room = _room_on(canvas)

    def on_line(
        self, label: Text, paths: list[Floats], strong: list[Floats] | None = None, optional: bool = False
    ) -> Floats | None:
        """Near the frame, and on a part of the line that is `strong` if possible. Returns its place, in pixels."""
        if (followed := self._follow(label, paths)) is not None:
            return followed
        # A label on a short part would hide it, and the speck of no-man's-land that it borders.
        roomy = [path for path in strong or [] if length_of([self.canvas.to_pixels(path)]) > 2 * label.box[0]]
        preferred, anywhere = self._along(roomy), self.room.lines.get(label.name)
        places = np.concatenate([preferred, self._along(paths) if anywhere is None else anywhere])
        if not len(places):
            return None
        to_frame = np.minimum(places, self.room.size - places).min(axis=1)
        costs = np.abs(to_frame - _INSET) / 120
        costs[len(preferred) :] += 2.5
        spare = 0 if anywhere is None else _SIGN  # a boundary's label has its + beside it
        return self._place(label, Candidates(places, costs), _TOLERABLE if optional else np.inf, spare)

    def beside(self, label: Text, segment: Floats, optional: bool = False, line: str = "") -> None:
        """Near the middle of a segment (2, 2), or on it if it is a long `line` of those to keep off."""
        (start, end), half = self.canvas.to_pixels(segment), _half(label)
        anchors, off_centre = start + np.outer(_SHARES, end - start), np.abs(_SHARES - 0.5)
        places = (anchors[:, None] + _AROUND * (half + 5)).reshape(-1, 2)
        itself = self.room.lines[line] if line else self._along([segment])
        costs = (off_centre[:, None] + _DIAGONAL / 4).ravel() + 3 * hits(places, half, itself)
        if line and np.hypot(*(end - start)) > 2 * half[0] + 44:
            places, costs = np.vstack([anchors[:3], places]), np.concatenate([off_centre[:3], costs + 1])
        candidates = Candidates(places, costs)
        if self._place(label, candidates, _TOLERABLE if optional else np.inf, line=line) is None and not optional:
            self.around(label, segment[1], gaps=(6, 20, 36))

    def around(self, label: Text, place: Floats, gaps: tuple[float, ...] = (_PROBE + 3, 2 * _PROBE)) -> Floats | None:
        """At one of these distances from a place, the first if possible. Returns where it went, in pixels."""
        away = np.multiply.outer(gaps, np.where(_DIAGONAL, 0.5, 1.0))[..., None]
        places = (self.canvas.to_pixels(place) + _AROUND * (_half(label) + away)).reshape(-1, 2)
        return self._place(label, Candidates(places, np.arange(len(places)) / 10))

    def pointing_at(self, label: Text, place: Floats) -> Floats | None:
        """Far enough from a place for an arrow, which crosses no other label if it can. Returns where, in pixels."""
        tip, lengths = self.canvas.to_pixels(place), np.array([52.0, 76, 104, 36])
        turns = np.exp(2j * np.pi * np.arange(16) / 16).view(float).reshape(-1, 2)
        places = (tip + turns * (_half(label) + lengths[:, None, None])).reshape(-1, 2)
        costs = np.repeat(np.arange(len(lengths)) / 2, len(turns)) + self.room.labels_between(tip, places)
        return self._place(label, Candidates(places, costs))

    def inside(self, label: Text, shapes: list[Any]) -> None:
        """Far from the points and the edges of some Shapely shapes in unit coordinates, if it fits in them."""
        shape, half = (
            shapely.transform(
                shapes[0] if len(shapes) == 1 else shapely.union_all(shapes), lambda unit: unit * self.room.size
            ),
            _half(label),
        )
        across, up = (np.arange(_LATTICE / 2, length, _LATTICE) for length in self.room.size)
        places = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
        shape = shape.simplify(2.0, preserve_topology=False)
        shapely.prepare(shape)
        places = places[shapely.contains_xy(shape, *places.T)]
        around = places[:, None] + _AROUND * half
        places = places[shapely.contains_xy(shape, *around.T).all(axis=0)]
        depths = shapely.distance(shape.boundary, shapely.points(places))
        self._place(label, Candidates(places, -np.log1p(np.minimum(depths, self.room.clearance(places)))))

    def positive_side(self, anchor: Floats, normal: Floats, name: str) -> None:
        """Put a + next to the label that was placed last, on the side of the line that `normal` points to."""
        last = self.room.taken[-1]
        half = last[2:] if np.abs(last[:2] - anchor).max() < 1 else np.zeros(2)
        place = anchor + normal * ((half / np.maximum(np.abs(normal), 1e-9)).min() + 0.75 * _SIGN)
        self.room.take(place, np.full(2, _SIGN / 2))
        at = self.canvas.from_pixels(place[None])
        sign = Marks("positive side", at, "positive", _SIGN, self.canvas.palette.ink, name=name)
        self.canvas.add(sign, key=_("Positive side"))

    def note(self, text: str, colour: str, name: str = "", own: bool = False) -> Text:
        """A small label, yet to be placed. Only the user's `own` words can hold mathematics."""
        canvas, runs = self.canvas, formula_runs(text, own and self.canvas.scene.math)
        background = canvas.palette.background
        return Text("note", (0, 0), text, colour, canvas.small_font, background=background, name=name, runs=runs)

    def keep_off(self, name: str, paths: list[Floats]) -> None:
        """Later labels avoid these paths."""
        self.room.lines[name] = self._along(paths)

    def _place(
        self, label: Text, candidates: Candidates, worst: float = np.inf, spare: float = 0, line: str = ""
    ) -> Floats | None:
        half, dragged = _half(label), self.canvas.scene.label_positions.get(label.name)
        if dragged:
            place: Floats | None = self.canvas.whole_in_print(dragged, half)
        elif (place := self._stay(label, candidates.places)) is None:
            place = self.room.best(candidates, half + spare, line or label.name, worst)
        return None if place is None else self._settle(label, place)

    def _follow(self, label: Text, paths: list[Floats]) -> Floats | None:
        """During a drag a label stays with its line, as long as there is room for it there."""
        if label.name not in self._earlier or label.name in self.canvas.scene.label_positions:
            return None
        if (nearest := self.canvas.nearest(paths, np.array(self._earlier[label.name]))) is None:
            return None
        place = self.canvas.to_pixels(nearest)
        return self._settle(label, place) if self.room.is_free(place, _half(label)) else None

    def _stay(self, label: Text, places: Floats) -> Floats | None:
        """During a drag a label stays where it is, as long as that is one of its places and is free."""
        if label.name not in self._earlier:
            return None
        place = self.canvas.to_pixels(np.array(self._earlier[label.name]))
        offered = (np.abs(places - place).max(axis=1) < 0.01).any()
        return place if offered and self.room.is_free(place, _half(label)) else None

    def _settle(self, label: Text, place: Floats) -> Floats:
        self.room.take(place, _half(label))
        x, y = self.canvas.from_pixels(place).tolist()
        self.placed.append(replace(label, at=(x, y)))
        return place

    def _along(self, paths: list[Floats]) -> Floats:
        return places_along([self.canvas.to_pixels(path) for path in paths])


def _half(label: Text) -> Floats:
    return np.divide(label.box, 2)


def _room_on(canvas: Canvas) -> Room:
    scene = canvas.scene
    points = np.concatenate([scene.points, scene.test_points]) if canvas.shows("test") else scene.points
    room = Room(canvas.size, canvas.to_pixels(points[canvas.view.contains(points)]), canvas.marker_size)
    for machine, paths in zip(canvas.drawn, canvas.levels(canvas.drawn), strict=True):
        room.lines[machine.name] = places_along([canvas.to_pixels(path) for path in paths])
        if place := scene.label_positions.get(machine.name):
            half = _half(machine_text(machine, canvas.palette, canvas.font))
            room.take(canvas.whole_in_print(place, half), half)
    for probe in canvas.to_pixels(scene.probes) if canvas.shows("probes") else ():
        room.take(probe, np.full(2, _PROBE / 2))
    if canvas.on_stage:
        _reserve_the_stages_words(canvas, room)
    return room


def _reserve_the_stages_words(canvas: Canvas, room: Room) -> None:
    """The stage writes inside the frame: the title at the top, and the axes' names at their far ends."""
    scene, (width, height) = canvas.scene, canvas.size
    if scene.title:
        length, most = 16 * (text_ems(scene.title) + 1.2), 0.7 * width
        high = 8 + 26 * min(3.0, np.ceil(length / most))
        room.take(np.array([width / 2, height - high / 2]), np.array([min(length, most), high]) / 2)
    for name, right, y in ((scene.x_name, True, 29.0), (scene.y_name, False, height - 13)):
        if name:
            reach = min(12.5 * (text_ems(name) + 2.5), width) / 2
            room.take(np.array([width - reach if right else reach, y]), np.array([reach, 10.0]))
    ticks = [np.array([[14, height], [14, 10], [width, 10]])]
    if not 0.1 < max(abs(canvas.view.y0), abs(canvas.view.y1)) < 1000:  # long numbers reach farther in
        ticks.append(np.array([[42, height], [42, 10]]))
    room.lines["ticks"] = places_along(ticks)
