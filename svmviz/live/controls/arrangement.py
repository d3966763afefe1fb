"""How the classes are arranged: the hierarchical strategy's tree, the DDAG's order, and the code matrix."""

from collections.abc import Collection, Iterator
from typing import Any

from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, button, control, group
from svmviz.live.controls.settings import options_of, setting
from svmviz.multiclass.hierarchical import grow_tree
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.output_codes import cycle_cell
from svmviz.multiclass.plan import Plan, machine_names
from svmviz.scene import Label, Scene
from svmviz.scene.classes import find, leaves, map_tree

_OWN = "own"


def tree(context: Context) -> Iterator[Control]:
    scene, chosen = context.scene, context.scene.settings.tree
    options = options_of("tree")
    options |= {_OWN: _("My own")} if len(scene.classes) > 1 else {}

    def choose(name: str) -> Scene:
        return scene.replace(tree=grow_tree(scene) if name == _OWN else name)

    yield control("select", "tree", _("Tree"), chosen if isinstance(chosen, str) else _OWN, choose, options=options)
    yield from _forks(scene, chosen, "")


def _forks(scene: Scene, branch: Any, path: str) -> Iterator[Control]:
    """One row of switches for each fork that leaves a choice. `path` is its turns from the root, 0 for left."""
    if not isinstance(branch, tuple) or (path and len(leaves(branch)) < 3):
        return
    group, left = [label for label in scene.classes if label in leaves(branch)], set(leaves(branch[0]))

    def cross(name: str) -> Scene | tuple[Scene, dict[str, Any]]:
        if (new := left ^ {find(name, group)}) and len(new) < len(group):
            return scene.replace(tree=_regrouped(scene.settings.tree, path, new))
        return scene, {"note": _("Each side of a fork needs a class. Send another across first.")}

    label = _("Fork of {classes}").format(classes=spoken(*group)) if path else _("Top fork: these go left")
    options = {each: str(each) for each in group}
    yield control("toggles", "fork", label, list(map(str, left)), cross, of=path, options=options)
    for turn, child in enumerate(branch):
        yield from _forks(scene, child, f"{path}{turn}")


def _regrouped(tree: Any, path: str, left: Collection[Label]) -> Any:
    """The tree with these classes on the left of one fork. Both sides keep what they can of their shape."""
    if path:
        return tuple(_regrouped(b, path[1:], left) if str(turn) == path[0] else b for turn, b in enumerate(tree))
    return map_tree(tree, lambda k: k if k in left else None), map_tree(tree, lambda k: None if k in left else k)


def order(context: Context) -> Iterator[Control]:
    scene = context.scene
    listed = scene.settings.order or scene.classes

    def to_the_end(name: str) -> Scene:
        return scene.replace(order=sorted(listed, key=lambda label: str(label) == name))

    label = _("Order of the list. Click a class to send it to the end.")
    yield control("toggles", "order", label, None, to_the_end, options={each: str(each) for each in listed})


def code(context: Context) -> Iterator[Control]:
    """A click on the diagram changes a cell. This is the same for the keyboard."""
    scene, row = context.scene, list(setting("code", context))
    if machine_names(scene):
        plan = Plan.of(scene)
        rows, columns = (
            dict(enumerate(map(str, plan.task.classes))),
            {n: str(n + 1) for n in range(len(plan.rule.splits))},
        )
        k, n = context.chosen("row", rows), context.chosen("column", columns)
        cell = [
            control("select", "row", _("Class"), str(k), options=rows, local=True),
            control("select", "column", _("Column"), str(n), options=columns, local=True),
            button("cell", _("Change this cell"), lambda: cycle_cell(scene, k, n)),
        ]
        row.append(group("popover", "cell", cell, _("Change a cell"), icon="rename"))
    yield group("row", "code", row)
