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
    "shared": N_("Tie rule applied"),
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
    "outline": N_("Final boundary"),
    "bayes": N_("Bayes boundary"),
    "logistic": N_("Logistic regression"),
    "resamples": N_("Other samples"),
    "scores": N_("Test accuracy in exports"),
    "legend": N_("Legend"),
}
DEFAULT_LAYERS = frozenset(
    {"points", "test", "boundaries", "labels", "regions", "ambiguity", "lost", "probes", "arrows", "legend"}
)
# The default of saved comparisons and of lesson files. It is part of their format, so it never changes.
SAVED_DEFAULT_LAYERS = DEFAULT_LAYERS | {"disagreement"}


def read_layers(value: Any) -> frozenset[str]:
    """Return the layers to show. A list names them all, and a mapping switches some of the default on or off."""
    if value is None:
        return DEFAULT_LAYERS
    if isinstance(value, Mapping):
        switches = {values.choice("layers", name, LAYERS): read_switch(name, on) for name, on in value.items()}
        return frozenset(name for name in LAYERS if switches.get(name, name in DEFAULT_LAYERS))
    return frozenset(values.choice("layers", name, LAYERS) for name in values.items("layers", value, most=100))
