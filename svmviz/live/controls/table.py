"""The names by which a page asks for the controls that edit a scene."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from svmviz.i18n import _
from svmviz.live.controls import (
    actions,
    advice,
    arrangement,
    examples,
    layers,
    panels,
    points,
    settings,
    testing,
    texts,
)
from svmviz.live.controls.kinds import Context, Control, control, group
from svmviz.registry import REGISTRIES, SETTINGS, chooser_of
from svmviz.scene import Scene, values


def named(context: Context, names: Sequence[str]) -> Iterator[Control]:
    """Yield the controls of these names, leaving out each setting that has no effect on the scene.

    A setting whose name ends in * is for a comparison. It is shown if it has an effect on any panel.
    """
    for requested in names:
        name = values.choice("names", requested.removesuffix("*"), ["sliders", *DESCRIBERS, *SETTINGS])
        star = requested.removeprefix(name)
        if name == "sliders":
            yield from named(context, [slider + star for slider in _slider_names()])
        elif name in SETTINGS and not _has_effect(context.scene, name, in_panels=bool(star)):
            continue
        elif name in DESCRIBERS:
            yield from DESCRIBERS[name](context)
        else:
            yield from settings.setting(name, context)


def _has_effect(scene: Scene, name: str, in_panels: bool) -> bool:
    return panels.shares(scene, name) if in_panels else scene.settings.applies(name)


def _slider_names() -> list[str]:
    return [name for name, setting in SETTINGS.items() if setting.slider]


def _main_settings(context: Context) -> Iterator[Control]:
    """Yield the strategy and the kernel, each followed by those of its own settings that have no slider."""
    plain = [name for name, setting in SETTINGS.items() if not (setting.slider or setting.advanced)]
    choosers = [name for name in plain if name in REGISTRIES]
    for chooser in choosers:
        its_settings = [name for name in plain if chooser_of(name) == chooser]
        yield from named(context, [chooser, *its_settings])
        if chooser == "strategy":
            yield from settings.balance(context)


def _advanced(context: Context) -> Iterator[Control]:
    """Yield a fold of the rarer settings. Its label names those that are in use, so that none is forgotten."""
    chosen = context.scene.settings
    names = [name for name, setting in SETTINGS.items() if setting.advanced]
    in_use = [
        _(SETTINGS[name].title)
        for name in names
        if chosen.applies(name) and getattr(chosen, name) != SETTINGS[name].default
    ]
    label = " · ".join([_("Advanced"), *in_use])
    yield group("fold", "advanced", named(context, ["usual_gamma", *names, "recipe"]), label)


def _more(context: Context) -> Iterator[Control]:
    """Yield the rest of the sidebar as one menu, for present mode."""
    yield group("popover", "more", named(context, ["aspect", "all_layers", "advanced"]), _("Show"))


def _tuning(context: Context) -> Iterator[Control]:
    """Yield the sliders as one menu, for a page that has no stage to put them under."""
    sliders = list(named(context, _slider_names()))
    label = ", ".join(f"{slider.label} = {slider.value}" for slider in sliders)
    yield group("popover", "tuning", sliders, label)


DESCRIBERS: dict[str, Callable[[Context], Iterable[Control]]] = {
    "settings": _main_settings,
    "advanced": _advanced,
    "history": lambda context: [control("history", "history", "")],
    "example": examples.menu,
    "recipe": examples.recipe_boxes,
    "testing": testing.test_points,
    "tuning": _tuning,
    "more": _more,
    "usual_gamma": settings.usual_gamma,
    "aspect": settings.equal_scale,
    "class_weight": settings.class_weight,
    "layers": layers.common,
    "all_layers": layers.every,
    "basic_layers": layers.basic,
    "focus": settings.machine,
    "tree": arrangement.tree,
    "code": arrangement.code,
    "panels": panels.editor,
    "classes": points.classes,
    "points": points.table,
    "actions": actions.actions,
    "advice": advice.suggestions,
    "annotations": texts.annotations,
    "newest_annotation": texts.newest_annotation,
    **{name: partial(texts.caption, name) for name in texts.CAPTIONS},
    "math": texts.mathematics,
}
