"""The panels of a comparison: a ready-made set, or each panel's own strategy, kernel, C and title."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, button, control, group, words
from svmviz.live.controls.settings import number_or_word, options_of
from svmviz.numerals import short
from svmviz.picture.comparison import DEFAULT_PANELS, panel_scenes
from svmviz.scene import Scene
from svmviz.scene.edits import panel_with_kernel, usual_parameters
from svmviz.scene.limits import MAX_PANELS

Panels = tuple[Mapping[str, Any], ...]

_FEWEST = 2


def ready_made(scene: Scene) -> dict[str, tuple[str, Panels]]:
    def each(name: str, **fixed: str) -> Panels:
        return tuple(fixed | {name: option} for option in options_of(name))[:MAX_PANELS]

    return {
        "strategies": (_("Three strategies"), DEFAULT_PANELS),
        "all": (_("All strategies"), each("strategy")),
        "kernels": (_("Kernels"), tuple(panel_with_kernel(scene, name) for name in options_of("kernel"))[:MAX_PANELS]),
        "C": (_("Small to large C"), tuple({"C": C} for C in (0.01, 1.0, 100.0))),
        "ties": (_("Tie rules"), each("ties", strategy="ovo")),
    }


def _bare(panel: Mapping[str, Any]) -> dict[str, Any]:
    """Without the kernel's parameters that it only keeps at their usual values."""
    return {key: own for key, own in panel.items() if (key, own) not in usual_parameters().items()}


def shares(scene: Scene, name: str) -> bool:
    """Whether the scene's own setting would change at least one panel."""
    panels = zip(panel_scenes(scene), scene.panels or DEFAULT_PANELS, strict=True)
    return any(panel.settings.applies(name) and name not in own for panel, own in panels)


def editor(context: Context) -> Iterator[Control]:
    scene, sets = context.scene, ready_made(context.scene)
    panels = scene.panels or DEFAULT_PANELS

    def add() -> Scene:
        """The new panel has a strategy that no other has, so that it shows something new."""
        used = {panel.get("strategy", scene.settings.strategy) for panel in panels}
        strategy = next((name for name in options_of("strategy") if name not in used), scene.settings.strategy)
        return scene.replace(panels=[*panels, {"strategy": strategy}])

    chosen = [key for key, (_title, each) in sets.items() if list(map(_bare, each)) == list(map(_bare, panels))]
    options = {key: title for key, (title, _panels) in sets.items()}
    yield control(
        "toggles", "panels", _("Compare"), chosen, lambda key: scene.replace(panels=sets[key][1]), options=options
    )
    head = group("row", "head", [*map(words, (_("Strategy"), _("Kernel"), "C", _("Title"))), words("", "narrow-cell")])
    table = group("table", "each", [head, *(_row(scene, panels, number) for number in range(len(panels)))])
    adder = button("add_panel", _("Add a panel"), add, disabled=len(panels) == MAX_PANELS)
    yield group("popover", "panels", [table, adder], _("Edit panels"))


def _row(scene: Scene, panels: Panels, number: int) -> Control:
    panel, shared = panels[number], _("As in the scene")

    def with_panel(*new: Mapping[str, Any]) -> Scene:
        return scene.replace(panels=[*panels[:number], *new, *panels[number + 1 :]])

    def change(name: str, text: str) -> Scene:
        value = number_or_word(text) if name == "C" else text.strip()
        changed = {**panel, name: value}
        if name == "kernel":  # what was tuned for the old one means something else here
            changed = {key: own for key, own in panel.items() if key not in (name, *usual_parameters())}
            changed |= panel_with_kernel(scene, text) if text else {}
        return with_panel({key: own for key, own in changed.items() if own != ""})

    def cell(kind: str, name: str, label: str, value: str, **more: Any) -> Control:
        spoken = _("Panel {number}: {setting}").format(number=number + 1, setting=label)
        return control(kind, f"panel_{name}", spoken, value, partial(change, name), of=number, **more)

    menus = (
        cell("select", name, label, panel.get(name, ""), options={"": shared} | options_of(name))
        for name, label in (("strategy", _("Strategy")), ("kernel", _("Kernel")))
    )
    remove = _("Remove panel {number}").format(number=number + 1)
    cells = [
        *menus,
        cell("text", "C", "C", short(panel["C"], 6) if "C" in panel else "", placeholder=shared),
        cell("text", "title", _("Title"), panel.get("title", "")),
        button("remove_panel", remove, with_panel, of=number, icon="clear", disabled=len(panels) <= _FEWEST),
    ]
    return group("row", "panel", cells, of=number)
