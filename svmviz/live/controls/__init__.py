"""The controls that edit a scene, as data. Each is described together with the edit that it makes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from svmviz.i18n import _
from svmviz.live.controls import arrangement, examples, panels, points, settings, texts
from svmviz.live.controls.kinds import Context, Control, Outcome, control, group
from svmviz.registry import REGISTRIES, SETTINGS, chooser_of
from svmviz.scene import Scene, values


def _sliders() -> list[str]:
    return [name for name, own in SETTINGS.items() if own.slider]


def _chosen(context: Context) -> Iterator[Control]:
    """The strategy and the kernel, each followed by those of its own settings that have no slider."""
    plain = [name for name, own in SETTINGS.items() if not (own.slider or own.advanced)]
    for chooser in (name for name in plain if name in REGISTRIES):
        yield from _controls(context, [chooser, *(name for name in plain if chooser_of(name) == chooser)])
        yield from settings.balance(context) if chooser == "strategy" else ()


def _advanced(context: Context) -> Iterator[Control]:
    names = ["usual_gamma", *(name for name, own in SETTINGS.items() if own.advanced), "basic_layers"]
    yield group("fold", "advanced", _controls(context, names), _("Advanced"))


def _more(context: Context) -> Iterator[Control]:
    """The rest of the sidebar, for present mode."""
    yield group("popover", "more", _controls(context, ["aspect", "layers", "advanced"]), _("Show"), icon="layers")


def _tuning(context: Context) -> Iterator[Control]:
    """The sliders, for a page that has no stage to put them under."""
    sliders = list(_controls(context, _sliders()))
    yield group("popover", "tuning", sliders, ", ".join(f"{each.label} = {each.value}" for each in sliders))


_DESCRIBERS: dict[str, Callable[[Context], Iterable[Control]]] = {
    "settings": _chosen,
    "advanced": _advanced,
    "history": lambda context: [control("history", "history", "")],
    "example": examples.menu,
    "testing": examples.testing,
    "tuning": _tuning,
    "more": _more,
    "usual_gamma": settings.usual_gamma,
    "aspect": settings.equal_scale,
    "class_weight": settings.class_weight,
    "layers": settings.main_layers,
    "basic_layers": settings.basic_layers,
    "focus": settings.machine,
    "tree": arrangement.tree,
    "order": arrangement.order,
    "code": arrangement.code,
    "panels": panels.editor,
    "classes": points.classes,
    "points": points.table,
    "actions": points.actions,
    "annotations": texts.annotations,
    "newest_annotation": partial(texts.annotations, newest=True),
    **{name: partial(texts.caption, name) for name in texts.CAPTIONS},
    "math": texts.mathematics,
}


def _controls(context: Context, names: Sequence[str]) -> Iterator[Control]:
    """Only those that have an effect. A name that ends in * has one if it does in any panel of the comparison."""
    scene = context.scene
    for given in names:
        name = values.choice("names", given.removesuffix("*"), ["sliders", *_DESCRIBERS, *SETTINGS])
        if name == "sliders":
            yield from _controls(context, [given.replace(name, each) for each in _sliders()])
        elif name not in SETTINGS or (scene.settings.applies(name) if name == given else panels.shares(scene, name)):
            yield from _DESCRIBERS.get(name, partial(settings.setting, name))(context)


def describe(context: Context | Scene, names: Sequence[str]) -> list[dict[str, Any]]:
    return list(map(_plain, _controls(Context(context) if isinstance(context, Scene) else context, names)))


def _plain(each: Control) -> dict[str, Any]:
    inner = {"controls": list(map(_plain, each.controls))} if each.controls else {}
    return {"kind": each.kind, "name": each.name, "label": each.label, "value": each.value} | each.more | inner


def edit(context: Context, names: Sequence[str], name: str, of: Any, value: Any) -> Outcome | None:
    """What comes of giving a control this value. None if it is no longer there, as after a double click."""
    waiting = list(_controls(context, names))
    for each in waiting:
        if each.apply and (each.name, each.more.get("of")) == (name, of) and not each.more.get("disabled"):
            if options := each.more.get("options"):
                values.choice(name, value, dict(options))
            result = each.apply(value is True if each.kind == "switch" else str(value))
            return (result, {}) if isinstance(result, Scene) else result
        waiting += each.controls
    return None
