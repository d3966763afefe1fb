"""The buttons that switch the picture's layers on and off."""

from collections.abc import Iterable, Iterator

from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, control, group
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.plan import machine_names
from svmviz.multiclass.training import kernel_of
from svmviz.picture.canvas import FEW_BOUNDARIES
from svmviz.scene import DEFAULT_LAYERS, LAYERS, Scene

# These two are always offered. The other layers are in a menu until they are switched on.
_COMMON = ("margins", "support")
# These stay in the menu even while they are on. The first two have switches elsewhere, and the last is for Compare.
_ALWAYS_FOLDED = ("shared", "scores", "disagreement")


def common(context: Context) -> Iterator[Control]:
    """Yield the common layers and those that are in use, and then a menu of all the others."""
    scene = context.scene
    in_use = [layer for layer in _extra_layers() if layer in scene.layers and layer not in _ALWAYS_FOLDED]
    yield _toggles(scene, "layers", _("Show"), [*_COMMON, *in_use])
    extra = _toggles(scene, "layers", _("Extra layers"), _extra_layers(), of="extra")
    yield group("popover", "more_layers", [extra, *basic(context)], _("More layers"))


def every(context: Context) -> Iterator[Control]:
    """Yield all the layers, for a place that is itself a menu or a fold."""
    yield _toggles(context.scene, "layers", _("Show"), [*_COMMON, *_extra_layers()])
    yield from basic(context)


def basic(context: Context) -> Iterator[Control]:
    """Yield the layers that a new scene shows."""
    layers = [layer for layer in LAYERS if layer in DEFAULT_LAYERS]
    yield _toggles(context.scene, "basic_layers", _("Basic layers"), layers)


def _extra_layers() -> list[str]:
    return [layer for layer in LAYERS if layer not in DEFAULT_LAYERS and layer not in _COMMON]


def _toggles(scene: Scene, name: str, label: str, layers: Iterable[str], of: str | None = None) -> Control:
    def toggle(layer: str) -> Scene:
        return scene.replace(layers=scene.layers ^ {layer})

    options = {layer: _(LAYERS[layer]) for layer in layers if _has_effect(scene, layer)}
    return control("toggles", name, label, sorted(scene.layers), toggle, options=options, of=of)


def _has_effect(scene: Scene, layer: str) -> bool:
    """Return whether switching this layer would change the scene's picture."""
    if any(layer in strategy.layers for strategy in STRATEGIES.values()):
        return layer in STRATEGIES[scene.settings.strategy].layers
    if layer == "width":
        return kernel_of(scene.settings).linear
    if layer == "all_lines":
        return len(machine_names(scene)) > FEW_BOUNDARIES
    if layer == "bayes":
        return bool(scene.population)
    if layer in ("test", "scores"):
        return len(scene.test_points) > 0
    return True
