"""Ready-made scenes."""

from svmviz.course.presets.menu import DEFAULT, PRESETS, preset, with_fresh_test
from svmviz.course.presets.sources import MAX_COUNT, MAX_NOISE, MAX_SEED, MIN_COUNT, Preset, Recipe

__all__ = [
    "DEFAULT",
    "MAX_COUNT",
    "MAX_NOISE",
    "MAX_SEED",
    "MIN_COUNT",
    "PRESETS",
    "Preset",
    "Recipe",
    "preset",
    "with_fresh_test",
]
