"""A frame: everything that the stage shows for one scene, as JSON."""

from collections.abc import Iterator
from typing import Any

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
from svmviz.picture.captions.maths import Run, runs_of
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams.strategies import diagram_height, draw_diagram
from svmviz.picture.plane import draw, shares_out
from svmviz.picture.regions.partition import partition_of
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene, values
from svmviz.scene.idle import idle_settings

_THUMBNAIL = 270, 180
_THUMBNAIL_LAYERS = {"points", "test", "boundaries", "regions", "ambiguity", "shared", "margins"}
_QUICK = 600  # points: a thumbnail of more shows them alone


class FrameMaker:
    """Makes one stage's frames, each from the models of the one before."""

    def __init__(self, listening: str | None = "localhost") -> None:
        self._listening = listening
        self._previous: dict[int, Model] = {}  # by panel
        self._pictures: dict[int, Picture] = {}

    def frame(self, context: Context, display: Display) -> dict[str, Any]:
        given = context.scene
        changes: dict[Any, Any] = display.show
        scene = given.replace(**changes, view=given.view.filling(*display.size, given.aspect))
        if display.terse:
            scene = scene.replace(layers=scene.layers - {"legend"})
        scenes = panel_scenes(scene) if display.compare else [scene]
        probe = min(display.probe, len(scene.probes) - 1) if len(scene.probes) and "probes" in scene.layers else None
        panels: list[_Panel] = []
        for number, each in enumerate(scenes):
            panel = _Panel(each, display, probe)
            earlier = self._pictures.get(number) if display.live else None
            panel.solve(self._previous.get(number), panels[0].model if panels else None, earlier)
            self._pictures[number] = panel.picture
            if panel.model:
                self._previous[number] = panel.model
            panels.append(panel)
        frame: dict[str, Any] = {
            "live": display.live,
            "terse": display.terse,
            "panels": [panel.json for panel in panels],
        }
        if display.terse:
            return frame
        legend = {key.text: key for panel in panels for key in panel.picture.legend if key.samples[-1].role != "points"}
        frame |= {
            "legend": [key_json(key) for key in legend.values()],
            "probes": probe_names(scene),
            "qr": display.qr
            and invitation(display.qr[0], given if display.qr[1] else None, display.qr[2], self._listening),
        }
        if display.live:  # the rest stays as it was when the gesture began
            return frame
        return frame | {
            "named": numbers_mislead(scene.classes),
            "idle": idle_settings(scene, ["panels"]) if display.compare else [],
            "formulas": dict(_formulas([scene, *scenes], display.texts)),
            "hint": examples.hint(context),
            "description": " ".join([why.description(scene), *(panel.spoken for panel in panels)]),
        }


def _formulas(scenes: list[Scene], texts: list[str]) -> Iterator[tuple[str, Run]]:
    """The mathematics in the texts that the stage writes itself, by the way that it was typed."""
    for scene in scenes:
        for text in (*texts, scene.title, scene.x_name, scene.y_name, *scene.probe_names, *map(str, scene.classes)):
            yield from ((f"${run.text}$", run) for run in runs_of(text, scene.math) if run.math)


def thumbnail(given: Scene, palette: str) -> dict[str, Any]:
    bare = {"layers": given.layers & _THUMBNAIL_LAYERS, "annotations": (), "title": ""}
    scene = given.replace(**bare, view=given.view.filling(*_THUMBNAIL, given.aspect))
    try:
        picture = draw(scene, model_of(scene) if len(scene.points) <= _QUICK else None, _THUMBNAIL, palette)
    except SvmVizError:
        picture = draw(scene, None, _THUMBNAIL, palette)
    return picture_json(picture, held=())


class _Panel:
    def __init__(self, scene: Scene, display: Display, probe: int | None) -> None:
        self.scene, self.display, self.probe = scene, display, probe
        self.model: Model | None = None
        self.picture: Picture
        self.json: dict[str, Any] = {"title": scene.title}

    def solve(self, previous: Model | None, against: Model | None, earlier: Picture | None) -> None:
        """A scene that cannot be trained or drawn still shows its points, with the reason."""
        try:
            model = model_of(self.scene, previous, self.display.live).showing(self.scene)
            with budget(model):
                self._draw(model, against, earlier)
                if not self.display.terse:
                    self._describe(model)
            self.model = model
        except SvmVizError as refusal:
            self.json = {"title": self.scene.title, "problem": str(refusal)}
            self._draw(None, None)

    @property
    def spoken(self) -> str:
        """The state of the model, for a screen reader."""
        told = self.json
        if "problem" in told:
            return f"{told['title']} {told['problem']}"
        numbers = ", ".join(f"{value} {name}" for value, name in told["numbers"])
        verdict = told["why"]["verdict"] if self.probe is not None else ""
        return " ".join([told["title"], f"{numbers}.", f"{told['ambiguity'].rstrip('.。')}.", verdict, *told["notes"]])

    def _draw(self, model: Model | None, against: Model | None, earlier: Picture | None = None) -> None:
        reveal: Reveal | None = None
        if self.display.reveal is not None:
            stages = build_up(self.scene, model)
            number = min(self.display.reveal, len(stages) - 1)
            reveal = stages[number]
            self.json["reveal"] = {"title": reveal.title, "number": number, "count": len(stages)}
            if not reveal.regions:
                self.probe = None
        size, palette = self.display.size, self.display.palette
        self.picture = picture = draw(self.scene, model, size, palette, reveal, against, handles=True, earlier=earlier)
        self.json["picture"] = picture_json(picture)

    def _describe(self, model: Model) -> None:
        scene, display = self.scene, self.display
        alone = next((machine for machine in model.boundaries if machine.name == scene.focus), None)
        partition = partition_of(model, scene.view, shares_out(scene))
        remarks = []
        if display.notes and {"boundaries", "regions"} & scene.layers:
            remarks = [*notes.oddities(model, partition), *notes.picture_notes(scene, palette=display.palette)]
        # What a lesson holds back from the picture, the words must not give away.
        sentence, visit = ambiguity(model, partition, not display.live) if "ambiguity" in scene.layers else ("", None)
        self.json |= {
            "ambiguity": sentence,
            "ambiguous": partition.share() > 0,
            "visit": visit and list(visit),
            "alone": alone and {"name": alone.name, "caption": alone.caption},
            "notes": remarks,
            "accuracies": why.accuracies(model),
            "numbers": why.numbers(model),
            "why": why.why_here(scene, model, self.probe),
        }
        if display.working:
            self.json["working"] = working(values.choice("working", display.working, SHEETS), model)
        elif display.side:
            size = display.side, diagram_height(model, display.side)
            diagram = draw_diagram(
                scene, model, size, display.palette, len(scene.probes) if self.probe is None else self.probe
            )
            self.json["diagram"] = diagram and picture_json(diagram)
