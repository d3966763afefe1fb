"""Editors for how the classes are arranged: the hierarchical strategy's tree, and the DDAG's order."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from svmviz.i18n import _
from svmviz.multiclass.hierarchical import grow_tree
from svmviz.multiclass.naming import spoken
from svmviz.scene import Label, Scene
from svmviz.scene.classes import leaves, map_tree
from svmviz.scene.settings import TREES
from svmviz.ui import state
from svmviz.ui.widgets import menu, plain

_OWN = "own"


def tree_editor(slot: str) -> None:
    scene = state.scene(slot)
    tree = scene.settings.tree
    titles = {name: _(title) for name, title in TREES.items()}
    if len(scene.classes) > 1:
        titles[_OWN] = _("My own")

    def choose(name: str) -> None:
        state.change(slot, tree=grow_tree(state.scene(slot)) if name == _OWN else name)

    menu(f"{slot}:tree", _("Tree"), titles, tree if isinstance(tree, str) else _OWN, choose)
    if isinstance(tree, tuple):
        st.caption(_("At each fork, pick the classes that go left."))
        _fork(slot, scene, tree, "")


def _fork(slot: str, scene: Scene, branch: Any, path: str) -> None:
    """One row of switches for each fork that leaves a choice. `path` is its turns from the root, 0 for left."""
    if not isinstance(branch, tuple) or (path and len(leaves(branch)) < 3):
        return
    group = [label for label in scene.classes if label in leaves(branch)]

    def choose(names: list[str]) -> None:
        left = [label for label in group if str(label) in names]
        state.change(slot, tree=regrouped(state.scene(slot).settings.tree, path, left))

    chosen = [str(label) for label in group if label in leaves(branch[0])]
    label = plain(_("Fork of {classes}").format(classes=spoken(*group))) if path else _("Top fork")
    bound = state.bind(f"{slot}:fork:{path}", chosen, choose, "default")
    st.pills(label, list(map(str, group)), selection_mode="multi", format_func=plain, wrap=True, **bound)
    for turn, child in enumerate(branch):
        _fork(slot, scene, child, f"{path}{turn}")


def regrouped(tree: Any, path: str, left: Sequence[Label]) -> Any:
    """The tree with these classes on the left of one fork. Both sides keep what they can of their shape."""
    if not isinstance(tree, tuple):
        return tree
    if path:
        return tuple(regrouped(b, path[1:], left) if str(turn) == path[0] else b for turn, b in enumerate(tree))
    sides = map_tree(tree, lambda k: k if k in left else None), map_tree(tree, lambda k: None if k in left else k)
    return tree if None in sides else sides


def order_editor(slot: str) -> None:
    scene = state.scene(slot)
    order = scene.settings.order or scene.classes

    def to_the_end(label: Label) -> None:
        now = state.scene(slot)
        state.change(slot, order=[*(each for each in now.settings.order or now.classes if each != label), label])

    st.caption(_("Order of the list. Click a class to send it to the end."))
    with st.container(horizontal=True, gap="xxsmall"):
        for label in order:
            st.button(
                plain(label), key=f"{slot}:order:{scene.classes.index(label)}", on_click=to_the_end, args=(label,)
            )
