"""The parts of the picture that can be switched on and off."""

from collections.abc import Mapping
from typing import Any

from svmviz.i18n import N_
from svmviz.scene import values
from svmviz.scene.settings import read_switch

LAYERS = {
    "points": N_("Points"),
    "test": N_("Test points"),
    "boundaries": N_("Boundaries"),
    "labels": N_("Labels"),
    "all_lines": N_("Every line"),
    "regions": N_("Regions"),
    "ambiguity": N_("No-man's-land"),
    "shared": N_("Shared out"),
    "strength": N_("Strength"),
    "names": N_("Class names"),
    "numbers": N_("Point numbers"),
    "margins": N_("Margins"),
    "support": N_("Support vectors"),
    "errors": N_("Misclassified"),
    "slack": N_("Slack"),
    "width": N_("Margin width"),
    "lost": N_("Lost at a node"),
    "probes": N_("Probes"),
    "arrows": N_("Arrows"),
    "disagreement": N_("Disagreement"),
    "legend": N_("Legend"),
}
_USUALLY_OFF = {"all_lines", "shared", "strength", "names", "numbers", "margins", "support", "errors", "slack", "width"}
DEFAULT_LAYERS = frozenset(LAYERS) - _USUALLY_OFF


def read_layers(value: Any) -> frozenset[str]:
    """A list names all the layers to show; a mapping switches some of the usual ones on or off."""
    if value is None:
        return DEFAULT_LAYERS
    if isinstance(value, Mapping):
        switches = {values.choice("layers", name, LAYERS): read_switch(name, on) for name, on in value.items()}
        return frozenset(name for name in LAYERS if switches.get(name, name in DEFAULT_LAYERS))
    return frozenset(values.choice("layers", name, LAYERS) for name in values.items("layers", value, 100))
