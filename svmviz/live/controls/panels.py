"""The panels of a comparison: a ready-made set, or each panel's own strategy, kernel, C and title."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from svmviz.i18n import _
from svmviz.live.controls import typed
from svmviz.live.controls.kinds import Context, Control, button, control, group, words
from svmviz.live.controls.settings import options_of
from svmviz.numerals import short
from svmviz.picture.comparison import DEFAULT_PANELS, panel_scenes
from svmviz.scene import Scene
from svmviz.scene.edits import panel_with_kernel, usual_parameters
from svmviz.scene.limits import MAX_PANELS

Panels = tuple[Mapping[str, Any], ...]

_FEWEST = 2


def ready_made(scene: Scene) -> dict[str, tuple[str, Panels]]:
    """Return the ready-made comparisons by key, each with its title and its panels."""
    strategies = tuple({"strategy": name} for name in options_of("strategy"))
    kernels = tuple(panel_with_kernel(scene, name) for name in options_of("kernel"))
    penalties = tuple({"C": C} for C in (0.01, 1.0, 100.0))
    tie_rules = tuple({"strategy": "ovo", "ties": name} for name in options_of("ties"))
    return {
        "strategies": (_("Three strategies"), DEFAULT_PANELS),
        "all": (_("All strategies"), strategies[:MAX_PANELS]),
        "kernels": (_("Kernels"), kernels[:MAX_PANELS]),
        "C": (_("Small to large C"), penalties),
        "ties": (_("Tie rules"), tie_rules[:MAX_PANELS]),
    }


def _essentials(panels: Panels) -> list[dict[str, Any]]:
    """Return the panels without those parameters of the kernel that have their usual values."""
    usual = usual_parameters().items()
    return [{name: value for name, value in panel.items() if (name, value) not in usual} for panel in panels]


def shares(scene: Scene, name: str) -> bool:
    """Return whether the scene's own setting of this name has an effect on at least one panel."""
    pairs = zip(panel_scenes(scene), scene.panels or DEFAULT_PANELS, strict=True)
    return any(shown.settings.applies(name) and name not in panel for shown, panel in pairs)


def editor(context: Context) -> Iterator[Control]:
    """Yield the buttons of the ready-made comparisons, and a menu with one row for each panel."""
    scene = context.scene
    panels = scene.panels or DEFAULT_PANELS
    comparisons = ready_made(scene)

    def choose(key: str) -> Scene:
        _title, its_panels = comparisons[key]
        return scene.replace(panels=its_panels)

    def add() -> Scene:
        """Return the scene with one more panel.

        The new panel has a strategy that no other has, so that it shows something new.
        """
        used = {panel.get("strategy", scene.settings.strategy) for panel in panels}
        unused = [name for name in options_of("strategy") if name not in used]
        strategy = unused[0] if unused else scene.settings.strategy
        return scene.replace(panels=[*panels, {"strategy": strategy}])

    options = {}
    chosen = []
    for key, (title, its_panels) in comparisons.items():
        options[key] = title
        if _essentials(its_panels) == _essentials(panels):
            chosen.append(key)
    yield control("toggles", "panels", _("Compare"), chosen, choose, options=options)

    titles = [_("Strategy"), _("Kernel"), "C", _("Title")]
    head = group("row", "head", [*map(words, titles), words("", "narrow-cell")])
    rows = [_row(scene, panels, index) for index in range(len(panels))]
    adder = button("add_panel", _("Add a panel"), add, disabled=len(panels) == MAX_PANELS)
    yield group("popover", "panels", [group("table", "each", [head, *rows]), adder], _("Edit panels"))


def _row(scene: Scene, panels: Panels, index: int) -> Control:
    """Return the row of controls that changes or removes the panel with this index."""
    panel = panels[index]
    as_in_the_scene = _("As in the scene")

    def remove() -> Scene:
        return scene.replace(panels=[*panels[:index], *panels[index + 1 :]])

    def change(name: str, text: str) -> Scene:
        """Return the scene with one setting of this panel changed to what was typed or chosen.

        An empty text takes the setting out of the panel, which then follows the scene.
        """
        changed = {**panel, name: typed.number_or_word(text) if name == "C" else text.strip()}
        if name == "kernel":
            # What was tuned for the old kernel means something else for the new one.
            changed = {key: value for key, value in changed.items() if key not in usual_parameters()}
            if text:
                changed |= panel_with_kernel(scene, text)
        changed = {key: value for key, value in changed.items() if value != ""}
        return scene.replace(panels=[*panels[:index], changed, *panels[index + 1 :]])

    def cell(kind: str, name: str, title: str, value: str, **more: Any) -> Control:
        label = _("Panel {number}: {setting}").format(number=index + 1, setting=title)
        return control(kind, f"panel_{name}", label, value, partial(change, name), of=index, **more)

    def menu(name: str, title: str) -> Control:
        return cell("select", name, title, panel.get(name, ""), options={"": as_in_the_scene} | options_of(name))

    remove_label = _("Remove panel {number}").format(number=index + 1)
    cells = [
        menu("strategy", _("Strategy")),
        menu("kernel", _("Kernel")),
        cell("text", "C", "C", short(panel["C"], 6) if "C" in panel else "", placeholder=as_in_the_scene),
        cell("text", "title", _("Title"), panel.get("title", "")),
        button("remove_panel", remove_label, remove, of=index, icon="clear", disabled=len(panels) <= _FEWEST),
    ]
    return group("row", "panel", cells, of=index)
