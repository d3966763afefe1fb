"""The settings, made from their own descriptions; and the layers, the scale and the machine that is shown alone."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Apply, Context, Control, button, control
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.plan import Plan, machine_names
from svmviz.multiclass.training import kernel_of
from svmviz.numerals import short
from svmviz.picture.canvas import FEW_BOUNDARIES
from svmviz.registry import SETTINGS, Setting
from svmviz.scene import LAYERS, Scene, values
from svmviz.scene.edits import with_kernel
from svmviz.scene.view import filling_aspect

# The layers that people reach for. The others are nearly always on, or are for a figure.
_MAIN_LAYERS = ("margins", "support", "errors", "slack", "width", "lost", "all_lines", "arrows", "strength")


def options_of(name: str) -> dict[str, str]:
    return {key: _(title) for key, title in SETTINGS[name].options.items()}


def number_or_word(text: str, name: str = "") -> float | str:
    """What was typed: a number, or one of a setting's named values. Anything else is refused where it is used."""
    for key, title in options_of(name).items() if name else ():
        if text.strip().lower() in (key, title.lower()):
            return key
    try:
        return values.typed(text)
    except SvmVizError:
        return text


def setting(name: str, context: Context) -> Iterator[Control]:
    scene, own = context.scene, SETTINGS[name]
    value, title, options = scene.settings.in_force(name), _(own.title), options_of(name)

    def put(new: Any) -> Scene:
        return with_kernel(scene, new) if name == "kernel" else scene.replace(**{name: new})

    if own.kind == "switch":
        yield control("switch", name, title, value, put, help=_(own.help))
    elif own.kind in ("number", "whole"):
        text = options[value] if isinstance(value, str) else short(value, 4)
        kind, title, more = ("slider", own.symbol, _scale(scene, own, value)) if own.slider else ("text", title, {})
        yield control(kind, name, title, text, lambda new: put(number_or_word(new, name)), **more)
    elif isinstance(value, str) or value is None:
        yield control("select", name, title, value or "", put, options=options, placeholder=_("The usual one"))
    else:  # made by the user, elsewhere
        yield control("select", name, title, "", put, options=options, placeholder=_("My own"))


def _scale(scene: Scene, own: Setting, value: float | str) -> dict[str, Any]:
    """A slider's ends and place, in powers of ten. γ's ends depend on the scale of the points."""
    assert own.slider
    shift = round(math.log10(scene.usual_gamma)) if own.default == "scale" else 0
    least, most = (math.log10(end) + shift for end in own.slider)
    position = 0.0 if isinstance(value, str) else most + 1 if math.isinf(value) else min(most, math.log10(value))
    length = own.default == "scale" and kernel_of(scene.settings).length
    looks = {"help": _(own.help), "note": f"σ = {short(length)}" if length else ""}
    return looks | {"span": (least, most), "position": position, "endless": math.isinf(own.range[1])}


def _switch(scene: Scene, name: str, on: Any, off: Any, **also: Any) -> Apply:
    return lambda switched: scene.replace(**{name: on if switched else off}, **also)


def balance(context: Context) -> Iterator[Control]:
    scene, help = context.scene, _("For each machine, C⁺/C⁻ = negatives/positives.")
    if scene.settings.applies("positive_weight"):
        on = scene.settings.positive_weight == "balanced"
        apply = _switch(scene, "positive_weight", "balanced", 1)
        yield control("switch", "balance", _("Balance C⁺ and C⁻"), on, apply, help=help)


def class_weight(context: Context) -> Iterator[Control]:
    scene, help = context.scene, _("Each class counts as much in all. Other weights are under Classes.")
    on = scene.settings.class_weight == "balanced"
    apply = _switch(scene, "class_weight", "balanced", None)
    yield control("switch", "class_weight", _("Balance the classes"), on, apply, help=help)


def usual_gamma(context: Context) -> Iterator[Control]:
    scene, help = context.scene, _("γ = 1 / (2 × the variance of the coordinates)")
    if scene.settings.applies("gamma"):
        usual = scene.settings.gamma == scene.usual_gamma
        yield button(
            "usual_gamma", _("Set γ from the points"), lambda: scene.replace(gamma="scale"), help=help, disabled=usual
        )


def equal_scale(context: Context) -> Iterator[Control]:
    """Only where the axes are stretched, or would be."""
    scene, help = context.scene, _("One unit is equally long on both axes, so that angles are true.")
    if scene.aspect != 1 or filling_aspect(scene.points) != 1:
        apply = _switch(scene, "aspect", 1, None, view=None)
        yield control("switch", "aspect", _("Equal scale"), scene.aspect == 1, apply, help=help)


def main_layers(context: Context) -> Iterator[Control]:
    yield _layers(context.scene, "layers", _("Show"), _MAIN_LAYERS)


def basic_layers(context: Context) -> Iterator[Control]:
    yield _layers(context.scene, "basic_layers", _("Basic layers"), [key for key in LAYERS if key not in _MAIN_LAYERS])


def _layers(scene: Scene, name: str, label: str, layers: Collection[str]) -> Control:
    """Those that would change the picture."""
    own = {
        layer: layer in STRATEGIES[scene.settings.strategy].layers for s in STRATEGIES.values() for layer in s.layers
    }
    effect = own | {
        "width": kernel_of(scene.settings).linear,
        "all_lines": "all_lines" in layers and len(machine_names(scene)) > FEW_BOUNDARIES,
        "test": len(scene.test_points) > 0,
    }
    options = {layer: _(LAYERS[layer]) for layer in layers if effect.get(layer, True)}
    on = scene.layers
    return control("toggles", name, label, sorted(on), lambda key: scene.replace(layers=on ^ {key}), options=options)


def machine(context: Context) -> Iterator[Control]:
    """The scene's focus, or else the first. The scene changes only if the user picks one."""
    scene, text = context.scene, _("{name}: {positive} | {negative}")
    if machine_names(scene) and not STRATEGIES[scene.settings.strategy].joint:
        options = {
            each["name"]: text.format(
                name=each["caption"], **{side: ", ".join(map(str, each[side])) for side in ("positive", "negative")}
            )
            for each in Plan.of(scene).boundaries()
        }
        chosen = scene.focus if scene.focus in options else next(iter(options))
        yield control(
            "select", "focus", "", chosen, lambda new: scene.replace(focus=new), options=options, spoken=_("Machine")
        )
