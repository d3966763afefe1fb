"""The edits that the stage's own buttons ask for. They are never drawn as controls."""

from collections.abc import Iterator
from functools import partial

from svmviz.i18n import N_, _
from svmviz.live.controls import examples
from svmviz.live.controls.kinds import Context, Control, Outcome, button, control
from svmviz.multiclass import class_edits
from svmviz.multiclass.output_codes import cycle_cell
from svmviz.scene import Scene, from_dict, to_dict
from svmviz.scene.validation import checked

# The fields that Clear empties, each with its name in the message. Classes and settings stay.
_CLEARED_WORDS = {
    "points": N_("points"),
    "test": N_("test points"),
    "probes": N_("probes"),
    "lines": N_("lines"),
    "annotations": N_("notes"),
    "title": N_("the title"),
    "x_name": N_("the names of the axes"),
    "y_name": N_("the names of the axes"),
    "credit": N_("the source of the data"),
}
CLEARED = tuple(_CLEARED_WORDS)
# These describe things that Clear removes, so they go too.
_DEPENDENT = ("sample_weight", "probe_names", "label_positions", "focus", "population")


def actions(context: Context) -> Iterator[Control]:
    scene = context.scene
    yield button("clear", "", partial(_clear, scene))
    yield button("add_class", "", partial(class_edits.add_class, scene))
    yield button("translate", "", partial(examples.translated, scene))
    yield control("text", "cell", "", None, partial(_cycle_cell, scene))


def _clear(scene: Scene) -> Outcome:
    """Return the empty scene, with a note that lists what was removed."""
    fields = to_dict(scene)
    removed = [*CLEARED, *_DEPENDENT]
    if scene.aspect != 1:
        # A plane that was stretched for one table's units is of no use for drawing.
        removed += ["view", "gamma", "standardize"]
    kept = {name: value for name, value in fields.items() if name not in removed}
    things = dict.fromkeys(_(word) for name, word in _CLEARED_WORDS.items() if fields[name])
    note = _("Cleared: {things}. Undo brings them back.").format(things=", ".join(things))
    return Outcome(from_dict(kept | {"aspect": 1}), note=note)


def _cycle_cell(scene: Scene, cell: str) -> Scene:
    """Return the scene with the next value in one cell of the code matrix, which is given as "row,column"."""
    row, column = checked(tuple[int, int], cell.split(","), "cell")
    return cycle_cell(scene, row, column)
