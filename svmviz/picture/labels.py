"""Finds room for labels: off the points, off other lines, and never on each other."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.picture.canvas import Canvas
from svmviz.picture.shapes import Marks, Text

_SPACING = 14.0  # pixels between the places that are tried along a line
_INSET = 46.0  # a line's label likes to stand this far from the frame, as in a textbook
_SIGN = 9.0  # the size of the + on a boundary's positive side
_PROBE = 11.0  # the reach of a probe's cross-hairs
_SHARES = np.array([0.5, 0.35, 0.65, 0.2, 0.8])  # how far along a segment its label may stand


class Labels:
    """Works in pixels. Labels are placed in the order of asking; those that were dragged keep their place."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.placed: list[Text] = []
        self.size = canvas.palette.type_scale * float(np.clip(min(canvas.size) / 30, 12.0, 17.0))
        self._taken = np.zeros((0, 4))  # centre and half size of each box
        self._points = canvas.to_pixels(canvas.scene.points[canvas.view.contains(canvas.scene.points)])
        self._lines = {m.name: self._samples(canvas.level(m)) for m in canvas.drawn}
        for name, place in canvas.scene.label_positions.items():
            if name in self._lines:
                self._take(canvas.to_pixels(np.array(place)), np.divide(self._symbol(name, name).box, 2))
        for probe in canvas.to_pixels(canvas.scene.probes) if canvas.shows("probes") else ():
            self._take(probe, np.full(2, _PROBE / 2))

    def clearance(self, places: Floats) -> Floats:
        """Each place's distance, in pixels, from the nearest point."""
        return self._point_tree.query(self.canvas.to_pixels(places))[0]

    @cached_property
    def _point_tree(self) -> KDTree:
        return KDTree(self._points)

    def boundary(self, paths: list[Floats], name: str, symbol: str, strong: list[Floats]) -> Floats | None:
        """Label a line with a symbol such as d12, on a part of it that is `strong` if possible."""
        return self._on(paths, self._symbol(name, symbol), strong)

    def along(self, paths: list[Floats], name: str, text: str, colour: str) -> None:
        self._on(paths, self._note(text, colour, name), [])

    def beside(self, segment: Floats, text: str, colour: str, name: str = "", optional: bool = False) -> None:
        """Label a segment (2, 2) or a place (1, 2). An optional label is left out where there is no room."""
        label = self._note(text, colour, name)
        ends, half = self.canvas.to_pixels(segment), np.divide(label.box, 2)
        if len(ends) == 1:
            candidates = ends + _AROUND * (half + np.where(_AROUND.all(axis=1), 7.0, _PROBE + 3)[:, None])
            wish: Floats = np.linspace(0, 0.7, len(candidates))
        else:
            anchors = ends[0] + np.outer(_SHARES, ends[1] - ends[0])
            candidates = (anchors[:, None] + _AROUND * (half + 5)).reshape(-1, 2)
            wish = np.repeat(np.abs(_SHARES - 0.5), len(_AROUND)) + np.tile(_AROUND.all(axis=1), len(_SHARES)) / 4
            wish += 3 * _hits(candidates, half, self._samples([segment]))
            if optional and np.hypot(*(ends[1] - ends[0])) > 2 * half[0] + 44:  # room on the segment itself
                candidates, wish = np.vstack([anchors, candidates]), np.concatenate([np.abs(_SHARES - 0.5), wish + 1])
        self._place(label, candidates, wish, 4.5 if optional else np.inf)

    def positive_side(self, anchor: Floats, normal: Floats, name: str) -> None:
        """Put a + next to the label that was placed last, on the side of the line that `normal` points to."""
        half = self._taken[-1, 2:] if np.abs(self._taken[-1, :2] - anchor).max() < 1 else np.zeros(2)
        reach = (half / np.maximum(np.abs(normal), 1e-9)).min() + 0.75 * _SIGN
        place = anchor + normal * reach
        self._take(place, np.full(2, _SIGN / 2))
        at = self.canvas.from_pixels(place[None])
        sign = Marks("positive side", at, "positive", _SIGN, self.canvas.palette.ink, name=name)
        self.canvas.add(sign, key=_("Positive side"))

    def _symbol(self, name: str, symbol: str) -> Text:
        palette = self.canvas.palette
        sub = symbol[1:].replace("-", "–")
        return Text(
            "label", (0, 0), symbol[0], palette.ink, self.size, sub, "", palette.background, name=name, italic=True
        )

    def _note(self, text: str, colour: str, name: str) -> Text:
        background = self.canvas.palette.background
        return Text(
            "note",
            (0, 0),
            text,
            colour,
            max(11 * self.canvas.palette.type_scale, 0.78 * self.size),
            background=background,
            name=name,
        )

    def _on(self, paths: list[Floats], label: Text, strong: list[Floats]) -> Floats | None:
        """Place the label on the paths, and return where it went, in pixels."""
        preferred = self._samples(strong)
        candidates = np.concatenate(
            [preferred, self._lines[label.name] if label.name in self._lines else self._samples(paths)]
        )
        if not len(candidates):
            return None
        to_frame = np.minimum(candidates, self.canvas.size - candidates).min(axis=1)
        wish = np.abs(to_frame - _INSET) / 120
        wish[len(preferred) :] += 2.5
        return self._place(label, candidates, wish, np.inf)

    def _place(self, label: Text, candidates: Floats, wish: Floats, worst: float) -> Floats | None:
        half, size = np.divide(label.box, 2), np.array(self.canvas.size)
        if label.name in self.canvas.scene.label_positions:
            place = self.canvas.to_pixels(np.array(self.canvas.scene.label_positions[label.name]))
        else:
            room = half + (_SIGN if label.name in self._lines else 0)  # a boundary's label has its + beside it
            inside = np.minimum(np.maximum(candidates, room + 1), size - room - 1)
            candidates, wish = inside, wish + np.abs(inside - candidates).sum(axis=1) / 4
            gaps = np.abs(candidates[:, None] - self._taken[:, :2]) - self._taken[:, 2:] - room
            free = (gaps.max(axis=2) > 1).all(axis=1) & (room < size / 2).all()
            if not free.any():
                return None
            candidates, wish = candidates[free], wish[free]
            lines = [samples for name, samples in self._lines.items() if name != label.name]
            cost = wish + 5 * _hits(candidates, room + self.canvas.marker_size / 2 + 2, self._points)
            cost += 1.5 * np.minimum(2, _hits(candidates, half + 9, np.vstack([np.zeros((0, 2)), *lines])))
            if cost.min() > worst:
                return None
            place = candidates[cost.argmin()]
        self._take(place, half)
        x, y = self.canvas.from_pixels(place).tolist()
        self.placed.append(replace(label, at=(x, y)))
        return place

    def _take(self, centre: Floats, half: Floats) -> None:
        self._taken = np.concatenate([self._taken, np.concatenate([centre, half])[None]])

    def _samples(self, paths: list[Floats]) -> Floats:
        """Places at even steps along the paths, in pixels."""
        samples = [np.zeros((0, 2))]
        for path in map(self.canvas.to_pixels, paths):
            travelled = np.concatenate([[0], np.cumsum(np.hypot(*(path[1:] - path[:-1]).T))])
            steps = np.arange(min(_SPACING, travelled[-1]) / 2, travelled[-1], _SPACING)
            samples.append(np.column_stack([np.interp(steps, travelled, axis) for axis in path.T]))
        return np.concatenate(samples)


_AROUND = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]], dtype=float)


def _hits(centres: Floats, half: Floats, obstacles: Floats) -> Floats:
    """How many obstacles lie in the box around each centre."""
    if len(centres) * len(obstacles) > 100_000:
        return KDTree(obstacles / half).query_ball_point(centres / half, 1.0, p=np.inf, return_length=True)
    near = np.abs(centres[:, :1] - obstacles[:, 0]) < half[0]
    return (near & (np.abs(centres[:, 1:] - obstacles[:, 1]) < half[1])).sum(axis=1)
