"""What a page is built of: a stage, nested panels and the sidebar. See web/panels/nested.js."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from svmviz.i18n import _
from svmviz.live.controls.kinds import Address, Context, Control, group
from svmviz.live.setup import STAGE
from svmviz.scene import Scene, to_dict
from svmviz.scene.layers import SAVED_DEFAULT_LAYERS

Slot = dict[str, Any]  # `Start` in web/types.d.ts


def digest(scene: Scene) -> str:
    """Return a short name for a scene. Fields at their default values are left out, as a release may add some."""
    if scene.layers == SAVED_DEFAULT_LAYERS:  # they were the default when the first origins were stored
        scene = scene.replace(layers=None)
    usual = to_dict(Scene())
    fields = sorted((name, value) for name, value in to_dict(scene).items() if value != usual[name])
    return hashlib.sha256(repr(fields).encode()).hexdigest()[:16]


def slot(name: str, first: Scene, origin: str | None = None) -> Slot:
    """Return a place in the browser for a scene apart from the main one, with its own undo history.

    The scene there begins as `first`. It begins again when the origin changes, which by default is when `first` does.
    """
    return {"slot": name, "scene": to_dict(first), "origin": origin or digest(first)}


def panel(
    names: str | Sequence[str],
    *,
    query: Mapping[str, Any] | None = None,
    remembers: Sequence[str] = (),
    start: Slot | None = None,
    **more: Any,
) -> Control:
    """Return a panel inside a page. It is asked for on its own, and only while it can be seen.

    query: its `Context.query`. remembers: how the names of the facts in its `Context.memory` begin.
    start: the slot whose scene it shows and edits; by default, its parent's.
    more: `look="row"` sets its controls side by side; `height` fixes its `Context.height`; `share` is for a split.
    It keeps its local values until its `name` or its `of` changes.
    """
    names = [names] if isinstance(names, str) else list(names)
    name = more.pop("name", names[0] if names else "")
    fields = {"names": names, "query": dict(query or {}), "remembers": list(remembers), "start": start}
    return Control("panel", name, more.pop("label", ""), more=fields | more)


def stage(start: Slot | None = None, *, share: float = 1, **options: Any) -> Control:
    """Return the live plane of a slot's scene, or of the parent's, with the options of `live.setup.STAGE`."""
    data = STAGE | options
    if data["compare"]:
        data["side"] = False
        data["sliders"] = [f"{name}*" for name in data["sliders"]]
    return Control("stage-holder", "stage", more={"stage": data, "start": start, "share": share})


def redirect(address: Address) -> Control:
    """Return a control that shows nothing, and leads to another address as soon as it is shown."""
    return Control("effect", "redirect", value={"go": address._replace(replace=True).json()})


def remembering(facts: Mapping[str, Any]) -> Control:
    """Return a control that shows nothing, and has the browser keep these facts as soon as it is shown."""
    return Control("effect", "remember", value={"remember": dict(facts)})


def sheet(name: str, controls: Iterable[Control], label: str = "", about: str = "") -> Control:
    """Return a column that stands beside the plane. On a phone it lies along the bottom, under the plane.

    With a label, a phone shows only that until it is pressed. It scrolls to its top when `about` changes.
    """
    return group("sheet", name, controls, label, about=about)


def jump(label: str, about: str) -> Control:
    """Return a button that only a phone shows. It scrolls to the stage's side view, and then back to the plane.

    It begins again when `about` changes.
    """
    return Control("jump", "side-view", label, _("Plane ↑"), more={"of": about, "look": "button"})


def with_sidebar(context: Context, content: Iterable[Control]) -> Control:
    """Return a page that has the main scene's settings, and Open, Export and Share, at its side.

    The dialogs get the page's query, so give a context whose query names the view that is shown.
    """
    dialogs = [
        group("dialog", name, [panel(f"{name}.dialog", query=context.query, remembers=facts)], title, look=look)
        for name, title, facts, look in (
            ("open", _("Open"), (), "large"),
            ("export", _("Export"), ("style", "tab:export"), "large"),
            ("share", _("Share"), (), ""),
        )
    ]
    settings = panel(["example", "settings", "aspect", "layers", "advanced"])
    sidebar = sheet("sidebar", [settings, group("row", "dialogs", dialogs)], _("Settings, Open, Export and Share"))
    return group("column", "with-sidebar", [sidebar, group("column", "content", content)])
