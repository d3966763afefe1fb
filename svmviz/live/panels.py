"""Describes a panel to the browser, and works out what one of its controls does.

A panel is a list of names. A plain name, such as "layers", is in live/controls/table.py. A name with a dot, such as
"lessons.page", is in live/pages.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from svmviz.live import pages
from svmviz.live.controls.kinds import Context, Control, Outcome, uploaded
from svmviz.live.controls.table import named
from svmviz.scene import Scene, values


def _controls(context: Context, names: Sequence[str]) -> Iterator[Control]:
    for name in names:
        if "." in name:
            yield from pages.panel_named(name, context)
        else:
            yield from named(context, [name])


def describe(context: Context | Scene, names: Sequence[str]) -> list[dict[str, Any]]:
    """Return the controls of a panel as JSON."""
    if isinstance(context, Scene):
        context = Context(context)
    return [_json(control) for control in _controls(context, names)]


def _json(control: Control) -> dict[str, Any]:
    fields = {"kind": control.kind, "name": control.name, "label": control.label, "value": control.value}
    fields |= control.more
    if control.controls:
        fields["controls"] = [_json(inner) for inner in control.controls]
    return fields


def edit(context: Context, names: Sequence[str], name: str, of: Any, value: Any) -> Outcome:
    """Return what comes of giving a control this value. Nothing does if it has gone, as after a double click."""
    for control in _with_inner_controls(_controls(context, names)):
        wanted = control.name == name and control.more.get("of") == of
        if wanted and control.apply and not control.more.get("disabled"):
            result = control.apply(_argument(control, value))
            return Outcome(result) if isinstance(result, Scene) else result
    return Outcome()


def _with_inner_controls(controls: Iterable[Control]) -> Iterator[Control]:
    for control in controls:
        yield control
        yield from _with_inner_controls(control.controls)


def _argument(control: Control, value: Any) -> Any:
    """Return what the browser sent, as the control's `apply` expects it."""
    if options := control.more.get("options"):
        return values.choice(control.name, value, dict(options))
    if control.kind == "switch":
        return value is True
    if control.kind == "file":
        return uploaded(value)
    return str(value)
