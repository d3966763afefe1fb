"""Marker shapes, as polygons around (0, 0) with y up, so that every painter draws the same ones."""

import numpy as np

from svmviz.arrays import Floats


def _star(corners: int, turn: float = 0.0, radius: float = 0.5, waist: float | None = None) -> Floats:
    """Return a regular polygon with a corner on top, turned by `turn` degrees. `waist` is a star's inner radius."""
    radii = np.tile([radius] if waist is None else [radius, waist], corners)
    angles = np.radians(90 + turn) + np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]


def _turned(outline: Floats, turn: float) -> Floats:
    cos = np.cos(np.radians(turn))
    sin = np.sin(np.radians(turn))
    return outline @ np.array([[cos, sin], [-sin, cos]])


def _cross(reach: float, half_width: float) -> Floats:
    arm = np.array([[reach, -half_width], [reach, half_width], [half_width, half_width]])
    return np.vstack([_turned(arm, turn) for turn in (0, 90, 180, 270)])


_HOURGLASS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.13, 0], [0.5, 0.5], [-0.5, 0.5], [-0.13, 0]])
_BAR = np.array([[-0.62, -0.28], [0.62, -0.28], [0.62, 0.28], [-0.62, 0.28]])
_DOME = np.array([[0.6 * np.cos(t), 0.75 * np.sin(t) - 0.33] for t in np.linspace(0, np.pi, 12)])

# One for each of the 20 classes, the most distinct first.
CLASS_OUTLINES: dict[str, Floats] = {
    "circle": _star(28),
    "triangle": _star(3, radius=0.7),
    "square": _star(4, turn=45, radius=0.63),
    "diamond": _star(4, radius=0.65),
    "triangle-down": _star(3, turn=180, radius=0.7),
    "star": _star(5, radius=0.76, waist=0.35),
    "plus": _cross(0.6, 0.22),
    "pentagon": _star(5, radius=0.58),
    "triangle-left": _star(3, turn=90, radius=0.7),
    "hourglass": _HOURGLASS,
    "triangle-right": _star(3, turn=-90, radius=0.7),
    "sparkle": _star(4, radius=0.8, waist=0.3),
    "bar": _BAR,
    "bowtie": _turned(_HOURGLASS, 90),
    "dome": _DOME,
    "pillar": _turned(_BAR, 90),
    "burst": _star(8, radius=0.68, waist=0.38),
    "bowl": _turned(_DOME, 180),
    "slant": _turned(_BAR, 45),
    "dart": _star(3, radius=0.82, waist=0.22),
}
OUTLINES = CLASS_OUTLINES | {
    "times": _turned(_cross(0.6, 0.2), 45),
    "thin-times": _turned(_cross(0.65, 0.12), 45),
    "thin-plus": _cross(0.65, 0.12),
    "thin-diamond": _star(4, radius=0.72) * (0.62, 1),
    "hexagon": _star(6, radius=0.56),
    "hexagon-flat": _star(6, turn=30, radius=0.56),
    "octagon": _star(8, turn=22.5, radius=0.54),
    "dot": _star(16, radius=0.32),
    "cross": _turned(_cross(0.62, 0.075), 45),
    "sight": _cross(0.5, 0.045),
    "positive": _cross(0.5, 0.07),
    "negative": _BAR * (0.8, 0.25),
    "zero": _star(16) * (0.55, 0.9),
}
