"""Finds room for labels: off the points, off other lines, and never on each other."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from svmviz.arrays import Floats
from svmviz.picture.canvas import Canvas
from svmviz.picture.shapes import Marks, Text

_SPACING = 14.0  # pixels between the places that are tried along a line
_INSET = 46.0  # a line's label likes to stand this far from the frame, as in a textbook
_SIGN = 9.0  # the size of the + on a boundary's positive side


class Labels:
    """Works in pixels. Labels are placed in the order of asking; those that were dragged keep their place."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.placed: list[Text | Marks] = []
        self.size = float(np.clip(min(canvas.size) / 30, 12.0, 17.0))
        self._taken = np.zeros((0, 4))  # centre and half size of each box
        self._points = canvas.to_pixels(canvas.scene.points[canvas.view.contains(canvas.scene.points)])
        self._lines = {m.name: self._samples(canvas.level(m)) for m in canvas.drawn}
        for name, place in canvas.scene.label_positions.items():
            if name in self._lines:
                self._take(canvas.to_pixels(np.array(place)), np.divide(self._symbol(name, name).box, 2))
        for probe in canvas.to_pixels(canvas.scene.probes) if canvas.shows("probes") else ():
            self._take(probe, np.array([13.0, 13.0]))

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
        shares = np.array([0.5, 0.35, 0.65, 0.2, 0.8])
        anchors = ends[0] + np.outer(shares, ends[-1] - ends[0])
        if len(ends) == 1:
            candidates = ends + _AROUND * (half + 12)
            wish: Floats = np.linspace(0, 0.7, len(candidates))
        elif optional:
            candidates, wish = anchors, np.abs(shares - 0.5)
        else:
            candidates = (anchors[:, None] + _AROUND * (half + 7)).reshape(-1, 2)
            wish = np.repeat(np.abs(shares - 0.5), len(_AROUND))
            wish += 3 * _hits(candidates, half, np.linspace(ends[0], ends[-1], 12))
        self._place(label, candidates, wish, 4.0 if optional else np.inf)

    def positive_side(self, anchor: Floats, normal: Floats, colour: str, name: str) -> None:
        """Put a + next to the label that was placed last, on the side of the line that `normal` points to."""
        half = self._taken[-1, 2:] if np.allclose(self._taken[-1, :2], anchor, atol=1) else np.zeros(2)
        reach = (half / np.maximum(np.abs(normal), 1e-9)).min() + _SIGN
        place = anchor + normal * reach
        self._take(place, np.full(2, _SIGN / 2))
        at = self.canvas.from_pixels(place[None])
        self.placed.append(Marks("positive side", at, "positive", _SIGN + 1, colour, name=name))

    def _symbol(self, name: str, symbol: str) -> Text:
        palette = self.canvas.palette
        sub = symbol[1:].replace("-", "–")
        return Text("label", (0, 0), symbol[0], palette.ink, self.size, sub, "", palette.background, name=name)

    def _note(self, text: str, colour: str, name: str) -> Text:
        background = self.canvas.palette.background
        return Text("note", (0, 0), text, colour, max(11, 0.78 * self.size), background=background, name=name)

    def _on(self, paths: list[Floats], label: Text, strong: list[Floats]) -> Floats | None:
        """Place the label on the paths, and return where it went, in pixels."""
        preferred, others = self._samples(strong), self._samples(paths)
        candidates = np.vstack([preferred, others])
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
            inside = ((candidates >= half + 2) & (candidates <= size - half - 2)).all(axis=1)
            gaps = np.abs(candidates[:, None] - self._taken[:, :2]) - self._taken[:, 2:] - half
            free = inside & (gaps.max(axis=2) > 3).all(axis=1)
            if not free.any():
                return None
            candidates, wish = candidates[free], wish[free]
            lines = [samples for name, samples in self._lines.items() if name != label.name]
            cost = wish + 5 * _hits(candidates, half + self.canvas.marker_size / 2 + 3, self._points)
            cost += 1.5 * np.minimum(2, _hits(candidates, half + 9, np.vstack([np.zeros((0, 2)), *lines])))
            if cost.min() > worst:
                return None
            place = candidates[cost.argmin()]
        self._take(place, half)
        x, y = self.canvas.from_pixels(place).tolist()
        self.placed.append(replace(label, at=(x, y)))
        return place

    def _take(self, centre: Floats, half: Floats) -> None:
        self._taken = np.vstack([self._taken, np.concatenate([centre, half])])

    def _samples(self, paths: list[Floats]) -> Floats:
        """Places at even steps along the paths, in pixels."""
        samples = [np.zeros((0, 2))]
        for path in map(self.canvas.to_pixels, paths):
            travelled = np.concatenate([[0], np.cumsum(np.hypot(*(path[1:] - path[:-1]).T))])
            steps = np.arange(min(_SPACING, travelled[-1]) / 2, travelled[-1], _SPACING)
            samples.append(np.column_stack([np.interp(steps, travelled, axis) for axis in path.T]))
        return np.vstack(samples)


_AROUND = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]], dtype=float)


def _hits(centres: Floats, half: Floats, obstacles: Floats) -> Floats:
    """How many obstacles lie in the box around each centre."""
    if len(centres) * len(obstacles) > 100_000:
        return KDTree(obstacles / half).query_ball_point(centres / half, 1.0, p=np.inf, return_length=True)
    near = np.abs(centres[:, :1] - obstacles[:, 0]) < half[0]
    return (near & (np.abs(centres[:, 1:] - obstacles[:, 1]) < half[1])).sum(axis=1)
