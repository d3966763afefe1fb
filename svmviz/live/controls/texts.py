"""The user's own words on the figure: its title, the axes' names, annotations and the probes' names."""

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
    scene, help = context.scene, _("Set what stands between dollars as mathematics, such as $x_1$.")
    yield control("switch", "math", _("Mathematics"), scene.math, setter(scene, "math"), help=help)


def annotations(context: Context, newest: bool = False) -> Iterator[Control]:
    scene = context.scene

    def write(number: int, text: str) -> Scene:
        """An annotation without a text is removed."""
        every = [each.model_dump() for each in scene.annotations]
        every[number : number + 1] = [every[number] | {"text": text}] if text.strip() else []
        return scene.replace(annotations=every)

    def name(number: int, text: str) -> Scene:
        return scene.replace(
            probe_names=[text.strip() if k == number else old for k, old in enumerate(scene.probe_names)]
        )

    for number, each in list(enumerate(scene.annotations))[-1 if newest else 0 :]:
        label = _("Note {number}").format(number=number + 1)
        remove = _("Remove {name}").format(name=label)
        box = control("text", "annotation", label, each.text, partial(write, number), of=number)
        remover = button("remove_annotation", remove, partial(write, number, ""), of=number, icon="clear")
        yield group("row", "note", [box] if newest else [box, remover], of=number)
    if newest:
        return
    letters = probe_names(scene.replace(probe_names=()))
    boxes = (
        control("text", "probe_name", _("Probe {name}").format(name=letter), own, partial(name, k), of=k)
        for k, (letter, own) in enumerate(zip(letters, scene.probe_names, strict=True))
    )
    yield group("row", "probes", boxes)
    yield words(_("The Note tool puts a text on the plane. Drag with it for an arrow."))
