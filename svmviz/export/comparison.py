"""The panels of a comparison, trained and ready to be drawn at any size."""

from dataclasses import replace
from typing import NamedTuple

from svmviz.errors import SvmVizError
from svmviz.export.accuracy import accuracies
from svmviz.export.catalogue import Trainer
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.picture import plane
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.shapes import Picture
from svmviz.picture.style.palette import Palette
from svmviz.scene import Scene

_TRIAL_SIZE = 300.0, 300.0


class ComparedPanel(NamedTuple):
    scene: Scene
    model: Model | None  # None if it cannot be trained or drawn; the panel then shows its points alone
    reference: Model | None = None  # the first panel's model, from which this one may differ
    problem: str = ""  # why there is no model, as a sentence that names the panel

    def draw(self, size: tuple[float, float], palette: Palette) -> Picture:
        picture = plane.draw(self.scene, self.model, size, palette, against=self.reference)
        second_line = _("(no solution)") if self.problem else accuracies(self.scene, self.model)
        return replace(picture, title=f"{self.scene.title}\n{second_line}".strip())


def compared(scene: Scene, model_of: Trainer) -> list[ComparedPanel]:
    """Train each panel of the scene. The comparison is refused only if none of them can be trained."""
    panels: list[ComparedPanel] = []
    for panel_scene in panel_scenes(scene):
        reference = panels[0].model if panels else None
        try:
            model = model_of(panel_scene)
            plane.draw(panel_scene, model, _TRIAL_SIZE, against=reference)  # too intricate a picture is refused too
        except SvmVizError as refusal:
            problem = _("Panel {title}: {reason}").format(title=panel_scene.title, reason=refusal)
            panels.append(ComparedPanel(panel_scene, None, problem=problem))
        else:
            panels.append(ComparedPanel(panel_scene, model, reference))
    if all(panel.problem for panel in panels):
        raise SvmVizError(panels[0].problem)
    return panels


def problems(panels: list[ComparedPanel]) -> str:
    """Return one line for each panel that has no model."""
    return "\n".join(panel.problem for panel in panels if panel.problem)


def columns_for(count: int) -> int:
    """Return the number of columns for so many panels, or 0 to let the page's shape decide."""
    return 3 if count == 9 else 0  # nine panels are nearly always three values of one setting by three of another
