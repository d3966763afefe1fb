"""A frame is everything that the stage shows for one scene, as JSON."""

from collections.abc import Iterator
from typing import Any

from svmviz.analysis.advice import is_poor
from svmviz.course.lessons.working import SHEETS, working
from svmviz.errors import SvmVizError
from svmviz.live import why
from svmviz.live.controls import examples
from svmviz.live.controls.kinds import Context
from svmviz.live.messages import Display
from svmviz.live.models import model_of
from svmviz.live.qr import invitation
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import numbers_mislead
from svmviz.paint.wire import key_json, picture_json
from svmviz.picture.budget import budget
from svmviz.picture.build_up import Reveal, build_up
from svmviz.picture.captions import notes
from svmviz.picture.captions.ambiguity import ambiguity
from svmviz.picture.captions.lettering import probe_names
from svmviz.picture.captions.maths import Run, runs_of, typesets
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams.strategies import diagram_height, draw_diagram
from svmviz.picture.plane import draw, shares_out
from svmviz.picture.regions.partition import Partition, partition_of
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene, View, values
from svmviz.scene.idle import idle_settings


class FrameMaker:
    """Makes one stage's frames. Each starts from the models and pictures of the frame before."""

    def __init__(self, listening: str | None = "localhost") -> None:
        self._listening = listening
        self._models: dict[int, Model] = {}  # by the index of the panel
        self._pictures: dict[int, Picture] = {}

    def frame(self, context: Context, display: Display) -> dict[str, Any]:
        """Return the frame of the context's scene. In a gesture it leaves out the words that cannot have changed."""
        scene = _as_displayed(context.scene, display)
        panels = self._panels(scene, context.scene.view, display)
        frame: dict[str, Any] = {
            "live": display.live,
            "terse": display.terse,
            "panels": [panel.json for panel in panels],
        }
        if display.terse:
            return frame

        frame["legend"] = _legend(panels)
        frame["probes"] = probe_names(scene)
        frame["qr"] = self._qr_code(context.scene, display)
        if display.live:
            return frame

        scenes = [scene, *(panel.scene for panel in panels)]
        return frame | {
            "named": numbers_mislead(scene.classes),
            "idle": idle_settings(scene, ["panels"]) if display.compare else [],
            "formulas": dict(_formulas(scenes, display.texts)),
            "hint": examples.hint(context),
            "description": " ".join([why.description(scene), *(panel.description() for panel in panels)]),
        }

    def _panels(self, scene: Scene, own_view: View, display: Display) -> list["_Panel"]:
        """Solve and return each panel of the frame: those of a comparison, or else the scene alone.

        Each panel's model and picture are kept, since the next frame starts from them.
        """
        panels: list[_Panel] = []
        for index, panel_scene in enumerate(panel_scenes(scene) if display.compare else [scene]):
            panel = _Panel(panel_scene, own_view, display)
            panel.solve(
                previous=self._models.get(index),
                against=panels[0].model if panels else None,
                earlier=self._pictures.get(index) if display.live else None,
            )
            self._pictures[index] = panel.picture
            if panel.model:
                self._models[index] = panel.model
            panels.append(panel)
        return panels

    def _qr_code(self, scene: Scene, display: Display) -> dict[str, Any] | None:
        if display.qr is None:
            return None
        page, holds_scene, address = display.qr
        return invitation(page, scene if holds_scene else None, address, self._listening)


def _as_displayed(scene: Scene, display: Display) -> Scene:
    """Return the scene with the page's overrides, and with its view grown to fill the plane."""
    changes: dict[Any, Any] = display.show
    scene = scene.replace(**changes, view=scene.view.filling(*display.size, scene.aspect))
    if display.terse:
        scene = scene.replace(layers=scene.layers - {"legend"})
    return scene


def _legend(panels: list["_Panel"]) -> list[dict[str, Any]]:
    """Return each entry once. The classes are left out, since their buttons show them."""
    entries = {}
    for panel in panels:
        for key in panel.picture.legend:
            if key.samples[-1].role != "points":
                entries[key.text] = key
    return [key_json(key) for key in entries.values()]


def _formulas(scenes: list[Scene], captions: list[str]) -> Iterator[tuple[str, Run]]:
    """Yield each formula in the texts that the stage writes itself: as it was typed, and typeset."""
    for scene in scenes:
        texts = [*captions, scene.title, scene.x_name, scene.y_name, *scene.probe_names, *map(str, scene.classes)]
        has_math = typesets(scene)
        for text in texts:
            for run in runs_of(text, has_math):
                if run.math:
                    yield f"${run.text}$", run


class _Panel:
    """One plane of a frame: its model, its picture and the words about them."""

    picture: Picture

    def __init__(self, scene: Scene, own_view: View, display: Display) -> None:
        """Begin one panel of a frame, which is not solved yet.

        `own_view` is the scene's view before it was grown to fill the plane.
        """
        self.scene = scene
        self.model: Model | None = None
        self.json: dict[str, Any] = {"title": scene.title}
        self._own_view = own_view
        self._display = display
        self._probe: int | None = None  # the index of the one to explain
        if len(scene.probes) and "probes" in scene.layers:
            self._probe = min(display.probe, len(scene.probes) - 1)

    def solve(self, previous: Model | None, against: Model | None, earlier: Picture | None) -> None:
        """Train, draw and describe. A scene that cannot be trained or drawn still shows its points, with the reason.

        `previous` is a model to start from, `against` is the model to mark disagreement with, and `earlier` is the
        picture whose labels stay in place during a gesture.
        """
        try:
            model = model_of(self.scene, previous, self._display.live).showing(self.scene)
            with budget(model):
                self._draw(model, against, earlier)
                if not self._display.terse:
                    self._describe(model)
            self.model = model
        except SvmVizError as refusal:
            self.json = {"title": self.scene.title, "problem": str(refusal)}
            self._draw(None, None, None)

    def description(self) -> str:
        """Return the state of the model, for a screen reader."""
        if "problem" in self.json:
            return f"{self.json['title']} {self.json['problem']}"
        numbers = ", ".join(f"{value} {name}" for value, name in self.json["numbers"])
        no_mans_land = self.json["ambiguity"].rstrip(".。")
        verdict = "" if self._probe is None else self.json["why"]["verdict"]
        sentences = [f"{text}." for text in (numbers, no_mans_land) if text]
        return " ".join([self.json["title"], *sentences, verdict, *self.json["notes"]])

    def _draw(self, model: Model | None, against: Model | None, earlier: Picture | None) -> None:
        """Draw this panel's picture.

        `against` is the model to compare with, and `earlier` the last picture of a drag.
        """
        display = self._display
        reveal = self._reveal(model)
        self.picture = draw(
            self.scene, model, display.size, display.palette, reveal, against, handles=True, earlier=earlier
        )
        self.json["picture"] = picture_json(self.picture)

    def _reveal(self, model: Model | None) -> Reveal | None:
        """Return how much of the picture present mode shows. Until the regions are shown, no probe is explained."""
        if self._display.reveal is None:
            return None
        stages = build_up(self.scene, model)
        number = min(self._display.reveal, len(stages) - 1)
        reveal = stages[number]
        self.json["reveal"] = {"title": reveal.title, "number": number, "count": len(stages)}
        if not reveal.regions:
            self._probe = None
        return reveal

    def _describe(self, model: Model) -> None:
        """Add to the panel's JSON what stands beside its picture: notes, accuracies, and the working or the diagram."""
        scene = self.scene
        display = self._display
        partition = partition_of(model, scene.view, shares_out(scene))
        alone = next((machine for machine in model.boundaries if machine.name == scene.focus), None)
        self.json |= self._no_mans_land(model, partition)
        self.json |= {
            "alone": alone and {"name": alone.name, "caption": alone.caption},
            "notes": self._notes(model, partition),
            "accuracies": why.accuracies(model),
            "numbers": why.numbers(model),
            "why": why.why_here(scene, model, self._probe),
        }
        if display.working:
            self.json["working"] = working(values.choice("working", display.working, SHEETS), model)
        elif display.side:
            self.json["remarks"] = why.remarks(scene, model, self._probe)
            if display.notes and not display.live:
                self.json["poor"] = is_poor(model)
            self.json["diagram"] = self._diagram(model, display.side)

    def _no_mans_land(self, model: Model, partition: Partition) -> dict[str, Any]:
        """Return what the stage says about the no-man's-land, and a point in it to which the probe can go."""
        fields = {"ambiguous": partition.share() > 0, "ambiguity": "", "visit": None}
        # What a lesson holds back from the picture, the words must not give away.
        if "ambiguity" in self.scene.layers:
            found = ambiguity(model, self._own_view, partition, search=not self._display.live)
            fields["ambiguity"] = found.sentence
            fields["visit"] = found.visit and list(found.visit)
        return fields

    def _notes(self, model: Model, partition: Partition) -> list[str]:
        shows_the_model = {"boundaries", "regions"} & self.scene.layers
        if not (self._display.notes and shows_the_model):
            return []
        return [*notes.oddities(model, partition), *notes.picture_notes(self.scene, palette=self._display.palette)]

    def _diagram(self, model: Model, width: float) -> dict[str, Any] | None:
        size = width, diagram_height(model, width)
        # An index past the last probe lights no path.
        probe = len(self.scene.probes) if self._probe is None else self._probe
        diagram = draw_diagram(self.scene, model, size, self._display.palette, probe)
        return picture_json(diagram) if diagram else None
