"""How the classes are arranged: the hierarchical strategy's tree, and the code matrix."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, Outcome, button, control, group
from svmviz.live.controls.settings import options_of, setting
from svmviz.multiclass.hierarchical import grow_tree
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.output_codes import cycle_cell
from svmviz.multiclass.plan import Plan, machine_names
from svmviz.scene import Label, Scene
from svmviz.scene.classes import find, leaves, map_tree

_OWN = "own"


def tree(context: Context) -> Iterator[Control]:
    """Yield the menu of trees. A tree of the user's own is followed by a row of buttons for each fork."""
    scene = context.scene
    chosen = scene.settings.tree
    options = options_of("tree")
    if len(scene.classes) > 1:
        options[_OWN] = _("My own")

    def choose(name: str) -> Scene:
        return scene.replace(tree=grow_tree(scene) if name == _OWN else name)

    yield control("select", "tree", _("Tree"), chosen if isinstance(chosen, str) else _OWN, choose, options=options)
    yield from _forks(scene, chosen, path="")


def _forks(scene: Scene, branch: Any, path: str) -> Iterator[Control]:
    """Yield a row of buttons for each fork that leaves a choice.

    `path` lists the turns that lead from the root to this branch: 0 for left, and 1 for right.
    """
    if not isinstance(branch, tuple):
        return
    classes = [label for label in scene.classes if label in leaves(branch)]
    if path and len(classes) < 3:
        return
    left = set(leaves(branch[0]))

    def send_across(name: str) -> Scene | Outcome:
        new_left = left ^ {find(name, classes)}
        if not 0 < len(new_left) < len(classes):
            return Outcome(scene, note=_("Each side of a fork needs a class. Send another across first."))
        return scene.replace(tree=_regrouped(scene.settings.tree, path, new_left))

    title = _("Fork of {classes}").format(classes=spoken(*classes)) if path else _("Top fork: these go left")
    options = {label: str(label) for label in classes}
    yield control("toggles", "fork", title, list(map(str, left)), send_across, of=path, options=options)
    for turn, child in enumerate(branch):
        yield from _forks(scene, child, f"{path}{turn}")


def _regrouped(tree: Any, path: str, left: Collection[Label]) -> Any:
    """Return the tree with these classes on the left of one fork. Both sides keep what they can of their shape."""
    if path:
        children = list(tree)
        turn = int(path[0])
        children[turn] = _regrouped(children[turn], path[1:], left)
        return tuple(children)
    left_side = map_tree(tree, lambda label: label if label in left else None)
    right_side = map_tree(tree, lambda label: None if label in left else label)
    return left_side, right_side


def code(context: Context) -> Iterator[Control]:
    """Yield the menu of codes, and a way to change one cell by keyboard. A click on the diagram does the same."""
    scene = context.scene
    controls = list(setting("code", context))
    if machine_names(scene):
        plan = Plan.of(scene)
        rows = dict(enumerate(map(str, plan.task.classes)))
        columns = {column: str(column + 1) for column in range(len(plan.rule.splits))}
        row = context.chosen("row", rows)
        column = context.chosen("column", columns)
        cell = [
            control("select", "row", _("Class"), str(row), options=rows, local=True),
            control("select", "column", _("Column"), str(column), options=columns, local=True),
            button("cell", _("Change this cell"), partial(cycle_cell, scene, row, column)),
        ]
        controls.append(group("popover", "cell", cell, _("Change a cell")))
    yield group("row", "code", controls)
