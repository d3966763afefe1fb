"""The controls of the settings, each made from the setting's own description."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from svmviz.i18n import _
from svmviz.live.controls import typed
from svmviz.live.controls.kinds import Context, Control, Outcome, button, control
from svmviz.multiclass.plan import Plan, machine_names
from svmviz.multiclass.training import kernel_of
from svmviz.numerals import short
from svmviz.registry import SETTINGS, Setting
from svmviz.scene import Scene
from svmviz.scene.edits import with_kernel
from svmviz.scene.validation import checked
from svmviz.scene.view import filling_aspect


def options_of(name: str) -> dict[str, str]:
    """Return a setting's named values, each with its translated title."""
    return {key: _(title) for key, title in SETTINGS[name].options.items()}


def setting(name: str, context: Context) -> Iterator[Control]:
    """Yield the control of one setting: a switch, a slider, a box or a menu."""
    scene = context.scene
    described = SETTINGS[name]
    value = scene.settings.in_force(name)
    title = _(described.title)
    options = options_of(name)

    def choose(new: Any) -> Scene:
        return with_kernel(scene, new) if name == "kernel" else scene.replace(**{name: new})

    def enter(text: str) -> Scene:
        for key, option in options.items():
            if text.strip().lower() in (key, option.lower()):
                return choose(key)
        return choose(typed.number_or_word(text))

    if described.kind == "switch":
        yield control("switch", name, title, value, choose, help=_(described.help))
    elif described.kind in ("number", "whole"):
        text = options[value] if isinstance(value, str) else short(value, 4)
        if described.slider:
            yield control("slider", name, described.symbol, text, enter, **_slider_scale(scene, described, value))
        else:
            yield control("text", name, title, text, enter)
    elif described.kind == "order":
        yield _order(scene, name, title)
    elif isinstance(value, str) or value is None:
        yield control("select", name, title, value or "", choose, options=options, placeholder=_("The usual one"))
    else:  # The user has made this value elsewhere, such as a code matrix in a file.
        yield control("select", name, title, "", choose, options=options, placeholder=_("My own"))


def _order(scene: Scene, name: str, title: str) -> Control:
    """Return the control of a setting that puts the classes in an order."""
    listed = getattr(scene.settings, name) or scene.classes

    def send_to_the_end(clicked: str) -> Scene:
        order = sorted(listed, key=lambda label: str(label) == clicked)
        return scene.replace(**{name: order})

    label = _("{setting}. Click a class to send it to the end.").format(setting=title)
    options = {class_label: str(class_label) for class_label in listed}
    return control("toggles", name, label, None, send_to_the_end, options=options)


def _slider_scale(scene: Scene, described: Setting, value: float | str) -> dict[str, Any]:
    """Return a slider's ends and position, in powers of ten. The ends of γ depend on the scale of the points."""
    assert described.slider
    follows_points = described.default == "scale"
    shift = round(math.log10(scene.usual_gamma)) if follows_points else 0
    least, most = (math.log10(end) + shift for end in described.slider)
    if isinstance(value, str):
        position = 0.0
    elif math.isinf(value):
        position = most + 1
    else:
        position = min(most, math.log10(value))
    sigma = kernel_of(scene.settings).length if follows_points else None
    return {
        "help": _(described.help),
        "note": f"σ = {short(sigma)}" if sigma else "",
        "span": (least, most),
        "position": position,
        "endless": math.isinf(described.range[1]),
    }


def balance(context: Context) -> Iterator[Control]:
    """Yield the switch that balances C⁺ and C⁻, if the strategy has that setting."""
    scene = context.scene

    def switch(on: bool) -> Scene:
        return scene.replace(positive_weight="balanced" if on else 1)

    if scene.settings.applies("positive_weight"):
        is_on = scene.settings.positive_weight == "balanced"
        help = _("For each machine, C⁺/C⁻ = negatives/positives.")
        yield control("switch", "balance", _("Balance C⁺ and C⁻"), is_on, switch, help=help)


def class_weight(context: Context) -> Iterator[Control]:
    """Yield the switch that balances the classes. Switching it off brings back the weights that were typed before."""
    scene = context.scene
    weights = scene.settings.class_weight

    def switch(on: bool) -> Scene | Outcome:
        if not on:
            return scene.replace(class_weight=_earlier_weights(context))
        balanced = scene.replace(class_weight="balanced")
        if not isinstance(weights, Mapping):
            return balanced
        note = _("Your own weights of the classes are set aside. Switch this off, or Undo, to bring them back.")
        return Outcome(balanced, note=note)

    is_on = weights == "balanced"
    help = _("Each class counts as much in all. Other weights are under Classes.")
    yield control("switch", "class_weight", _("Balance the classes"), is_on, switch, help=help, recalls=True)


def _earlier_weights(context: Context) -> dict[Any, float] | None:
    """Return the weights that the classes had before they were balanced. The browser finds them in the undo history."""
    earlier = context.local.get("earlier_class_weight")
    if not isinstance(earlier, Mapping):
        return None
    by_name = checked(dict[str, float], earlier, "weights")
    return {label: by_name[str(label)] for label in context.scene.classes if str(label) in by_name} or None


def usual_gamma(context: Context) -> Iterator[Control]:
    """Yield the button that sets γ = "scale", if the kernel has a γ."""
    scene = context.scene
    if scene.settings.applies("gamma"):
        yield button(
            "usual_gamma",
            _("Set γ from the points"),
            lambda: scene.replace(gamma="scale"),
            help=_("γ = 1 / (2 × the variance of the coordinates)"),
            disabled=scene.settings.gamma == scene.usual_gamma,
        )


def equal_scale(context: Context) -> Iterator[Control]:
    """Yield a switch only where the axes are stretched, or would be."""
    scene = context.scene

    def switch(on: bool) -> Scene:
        return scene.replace(aspect=1 if on else None, view=None)

    if scene.aspect != 1 or filling_aspect(scene.points) != 1:
        help = _("One unit is equally long on both axes, so that angles are true.")
        yield control("switch", "aspect", _("Equal scale"), scene.aspect == 1, switch, help=help)


def machine(context: Context) -> Iterator[Control]:
    """Yield a menu of the machines. It shows the scene's focus, or else the first machine."""
    scene = context.scene
    if not machine_names(scene):
        return

    def choose(name: str) -> Scene:
        return scene.replace(focus=name)

    options = {}
    for boundary in Plan.of(scene).planned_boundaries():
        options[boundary.name] = _("{name}: {positive} | {negative}").format(
            name=boundary.caption,
            positive=", ".join(map(str, boundary.positive)),
            negative=", ".join(map(str, boundary.negative)),
        )
    chosen = scene.focus if scene.focus in options else next(iter(options))
    yield control("select", "focus", "", chosen, choose, options=options, spoken=_("Machine"))
