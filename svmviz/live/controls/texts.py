"""The user's own words on the figure: its title, the axes' names, the notes and the probes' names."""

from collections.abc import Iterator
from functools import partial

from svmviz.i18n import N_, _
from svmviz.live.controls.kinds import Context, Control, button, control, group, setter, words
from svmviz.picture.captions.lettering import probe_names
from svmviz.scene import Scene

CAPTIONS = {"title": N_("Title"), "x_name": N_("Name of the x axis"), "y_name": N_("Name of the y axis")}


def caption(name: str, context: Context) -> Iterator[Control]:
    scene = context.scene
    yield control("text", name, _(CAPTIONS[name]), getattr(scene, name), setter(scene, name))


def mathematics(context: Context) -> Iterator[Control]:
    scene = context.scene
    help = _("Set what stands between dollars as mathematics, such as $x_1$.")
    yield control("switch", "math", _("Mathematics"), scene.math, setter(scene, "math"), help=help)


def annotations(context: Context) -> Iterator[Control]:
    """Yield a box for each note, and one for each probe's name."""
    scene = context.scene
    for index in range(len(scene.annotations)):
        box = _annotation_box(scene, index)
        label = _("Remove {name}").format(name=box.label)
        remove = button("remove_annotation", label, partial(_rewrite, scene, index, ""), of=index, icon="clear")
        yield group("row", "note", [box, remove], of=index)

    boxes = []
    for index, letter in enumerate(probe_names(scene.replace(probe_names=()))):
        label = _("Probe {name}").format(name=letter)
        rename = partial(_name_probe, scene, index)
        boxes.append(control("text", "probe_name", label, scene.probe_names[index], rename, of=index))
    yield group("row", "probes", boxes)
    yield words(_("The Note tool puts a text on the plane. Drag with it for an arrow."))


def newest_annotation(context: Context) -> Iterator[Control]:
    """Yield the box of the note that the user has just put on the plane."""
    if context.scene.annotations:
        index = len(context.scene.annotations) - 1
        yield group("row", "note", [_annotation_box(context.scene, index)], of=index)


def _annotation_box(scene: Scene, index: int) -> Control:
    label = _("Note {number}").format(number=index + 1)
    return control(
        "text", "annotation", label, scene.annotations[index].text, partial(_rewrite, scene, index), of=index
    )


def _rewrite(scene: Scene, index: int, text: str) -> Scene:
    """Return the scene with a new text in one note. A note without a text is removed."""
    notes = [note.model_dump() for note in scene.annotations]
    if text.strip():
        notes[index]["text"] = text
    else:
        del notes[index]
    return scene.replace(annotations=notes)


def _name_probe(scene: Scene, index: int, text: str) -> Scene:
    names = list(scene.probe_names)
    names[index] = text.strip()
    return scene.replace(probe_names=names)
