"""A frame: everything that the stage shows for one scene, as JSON."""

from typing import Any

import orjson

from svmviz.errors import SvmVizError
from svmviz.live.models import model_of
from svmviz.multiclass.ddag import Ddag
from svmviz.multiclass.model import Model
from svmviz.picture import notes
from svmviz.picture.build_up import Reveal, build_up
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams import draw_diagram
from svmviz.picture.partition import partition_of
from svmviz.picture.plane import draw, shares_out
from svmviz.picture.shapes import Key
from svmviz.scene import Scene
from svmviz.ui.stage import why
from svmviz.ui.stage.ask import Ask
from svmviz.ui.stage.qr import qr_code
from svmviz.ui.stage.wire import key_json, picture_json

SLIDERS = ("C", "gamma", "positive_weight")


class FrameMaker:
    """Makes one stage's frames, each from the models of the one before."""

    def __init__(self) -> None:
        self._previous: dict[int, Model] = {}  # by panel

    def frame(self, given: Scene, ask: Ask) -> str:
        changes: dict[Any, Any] = ask.show
        scene = given.replace(**changes, view=given.view.filling(*ask.size, given.aspect))
        scenes = panel_scenes(scene) if ask.compare else [scene]
        probe = min(ask.probe, len(scene.probes) - 1) if len(scene.probes) and "probes" in scene.layers else None
        panels: list[_Panel] = []
        for number, each in enumerate(scenes):
            panel = _Panel(each, ask, probe)
            panel.solve(self._previous.get(number), panels[0].model if panels else None)
            if panel.model:
                self._previous[number] = panel.model
            panels.append(panel)
        legend = {key.text: key for panel in panels for key in panel.legend if key.samples[-1].role != "points"}
        frame = {
            "live": ask.live,
            "panels": [panel.json for panel in panels],
            "legend": [key_json(key) for key in legend.values()],
            "sliders": _sliders(scene, scenes, ask.compare),
            "sigma": f"σ = {(2 * scene.settings.gamma) ** -0.5:.3g}" if scene.settings.kernel == "rbf" else "",
            "description": "" if ask.live else " ".join([why.description(scene), *(panel.spoken for panel in panels)]),
            "qr": ask.qr and qr_code(ask.qr[0], given if ask.qr[1] else None),
        }
        return orjson.dumps(frame, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _sliders(scene: Scene, panels: list[Scene], compare: bool) -> list[str]:
    """Those that would change at least one panel."""
    fixed = scene.panels if compare and scene.panels else [{}] * len(panels)
    return [
        name
        for name in SLIDERS
        if any(panel.settings.applies(name) and name not in own for panel, own in zip(panels, fixed, strict=True))
    ]


class _Panel:
    def __init__(self, scene: Scene, ask: Ask, probe: int | None) -> None:
        self.scene, self.ask, self.probe = scene, ask, probe
        self.model: Model | None = None
        self.legend: tuple[Key, ...] = ()
        self.json: dict[str, Any] = {"title": scene.title}

    def solve(self, previous: Model | None, against: Model | None) -> None:
        """A scene that cannot be trained or drawn still shows its points, with the reason."""
        try:
            model = model_of(self.scene, previous, self.ask.live)
            self._draw(model, against)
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

    def _draw(self, model: Model | None, against: Model | None) -> None:
        reveal: Reveal | None = None
        if self.ask.reveal is not None:
            stages = build_up(self.scene, model)
            number = min(self.ask.reveal, len(stages) - 1)
            reveal = stages[number]
            self.json["reveal"] = {"title": reveal.title, "number": number, "count": len(stages)}
            if not reveal.regions:
                self.probe = None
        picture = draw(self.scene, model, self.ask.size, self.ask.palette, reveal, against, handles=True)
        self.legend = picture.legend
        self.json["picture"] = picture_json(picture)

    def _describe(self, model: Model) -> None:
        scene, ask = self.scene, self.ask
        partition = partition_of(model, scene.view, shares_out(scene))
        # What a lesson holds back from the picture, the words must not give away.
        sentence, visit = notes.ambiguity(model, partition, not ask.live) if "ambiguity" in scene.layers else ("", None)
        self.json |= {
            "ambiguity": sentence,
            "ambiguous": partition.share() > 0,
            "visit": visit and list(visit),
            "alone": scene.focus if any(scene.focus == machine.name for machine in model.boundaries) else None,
            "notes": notes.oddities(model, partition) if {"boundaries", "regions"} & scene.layers else [],
            "numbers": why.numbers(model),
            "why": why.why_here(scene, model, self.probe),
        }
        if ask.side:
            rows = min(len(model.classes) - 1, 5 if isinstance(model.rule, Ddag) else 3)
            size = ask.side, 60 + 44 * rows
            diagram = draw_diagram(
                scene, model, size, ask.palette, len(scene.probes) if self.probe is None else self.probe
            )
            self.json["diagram"] = diagram and picture_json(diagram)
