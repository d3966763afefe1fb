"""The scene of a lesson's page, and the stage that shows it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from svmviz.course.lessons import Challenge, Part, Step
from svmviz.course.lessons.formulas import mathml
from svmviz.course.lessons.model import CHOICES, SLIDERS, TOOLS, numbers
from svmviz.course.lessons.working import SHEETS
from svmviz.i18n import LANGUAGES, language, speaking
from svmviz.live.controls.kinds import Control
from svmviz.live.pages.lessons import challenge, prediction
from svmviz.live.pages.lessons.course import Place, served
from svmviz.live.pages.structure import Slot, digest, slot, stage
from svmviz.scene import Scene, to_dict

_SLIDE_CONTROLS = ("settings", "aspect", "layers", "advanced")


def shows_outcome(place: Place) -> bool:
    """Return whether the learner has come as far as this page's outcome: its answer, or its solution."""
    return prediction.is_revealed(place) or challenge.wants_solution(place)


class Staging:
    """One page of a lesson, before or after it shows its outcome: a prediction's answer, or a challenge's solution."""

    def __init__(self, place: Place, outcome_shown: bool) -> None:
        self.place = place
        self.page = place.page
        outcome = self.page.solution if isinstance(self.page, Challenge) else self.page.prediction
        self.parts: list[Part] = [self.page, outcome] if outcome and outcome_shown else [self.page]
        self.asking = prediction.of(place) is not None and not outcome_shown

    @cached_property
    def _start(self) -> Scene:
        """The scene as the page begins, in the current language."""
        return self.place.lesson.scene_of(*self.parts)

    def _scene_in(self, wanted: str) -> Scene:
        if wanted == language():
            return self._start
        with speaking(wanted):
            return self.place.lesson.scene_of(*self.parts)

    def slot(self) -> Slot:
        """Return the slot in which the browser keeps the learner's scene for this step.

        An attempt outlasts a change of language, but not a change that a lecturer makes to the scene.
        """
        place = self.place
        # The browser does not store a slot whose name begins with "talk:", so a prepared slide stays as it is.
        name = f"talk:{place.lesson.id}:{place.step}:" if place.is_slide else f"{place.key}:{len(self.parts)}"
        return slot(name, self._start, digest(self._scene_in("en")))

    def start_of(self, attempt: Scene) -> Scene:
        """Return the scene as it began, in the language in which the attempt was begun."""
        start = self._start
        if start.classes == attempt.classes:
            return start
        translations = (self._scene_in(other) for other in LANGUAGES)
        return next((scene for scene in translations if scene.classes == attempt.classes), start)

    def offered(self, among: Sequence[str]) -> list[str]:
        """Return those of the step's controls that are `among` these names and may be used now.

        Settings wait until the learner has made a prediction: they would give its answer away.
        """
        return [] if self.asking else [name for name in among if name in self.page.controls]

    @property
    def settings(self) -> Sequence[str]:
        """The names of the controls that stand with the text."""
        return _SLIDE_CONTROLS if self.place.is_slide else self.offered(CHOICES)

    @property
    def side_view(self) -> str | None:
        """The name of what stands beside the plane, if the lesson asks for something."""
        return self.parts[-1].beside or self.page.beside

    def stage(self, scene: Scene, caption: str) -> Control:
        """Return the stage. `caption` is what present mode says over it."""
        options = self._options(scene, caption)
        following = self.place.neighbour(1)
        if following and not self.place.is_last:
            options["ahead"] = Staging(following, shows_outcome(following))._ahead()
        return stage(**options)

    def _ahead(self) -> dict[str, Any]:
        """Return what lets the stage solve this page while the one before it is read."""
        options = stage(**self._options(self._start, caption="")).more["stage"]
        return {"scene": to_dict(self._start), "stage": options}

    def _options(self, scene: Scene, caption: str) -> dict[str, Any]:
        if self.place.is_slide:
            return self._common(scene) | self._of_a_slide()
        return self._common(scene) | self._of_a_step(scene) | {"caption": caption}

    def _common(self, scene: Scene) -> dict[str, Any]:
        """Return the stage's options that a lesson's page and a slide share, such as what stands beside the plane."""
        step = self.page if isinstance(self.page, Step) else None
        options: dict[str, Any] = {
            "stepped": True,
            "staged": bool(step and step.staged),
            "text_only": bool(step and step.text_only),
            "compare": scene.is_comparison,
            "formulas": [mathml(row) for row in self.parts[-1].formulas or self.page.formulas],
            "addressed": any(self.place.lesson is lesson for lesson in served()),
        }
        view = self.side_view
        if view in SHEETS:
            options["working"] = view
        elif view not in (None, "why"):
            options["beside"] = [f"views.{view}"]
        options["side"] = view == "why" or view in SHEETS or (self.place.is_slide and view is None)
        return options

    def _of_a_slide(self) -> dict[str, Any]:
        """Return the stage's options for a slide of a lecture: its title, its caption and its number."""
        quoted = numbers(self.page)
        return {
            "title": self.page.title.say(quoted),
            "caption": self.page.text.say(quoted),
            "counter": f"{self.place.number + 1} / {len(self.place.lesson.pages)}",
        }

    def _of_a_step(self, scene: Scene) -> dict[str, Any]:
        """Return the stage's options for a lesson's page: its tools and controls, and which words it may show."""
        # A challenge has measures of its own, and before a prediction these words could give its answer away.
        tells = isinstance(self.page, Step) and not self.asking
        return {
            "status": tells and (len(scene.classes) > 2 or len(scene.test_points) > 0),
            "notes": isinstance(self.page, Challenge) or (tells and self.page.notes),
            "tools": [name for name in TOOLS if name in self.page.controls and name != "probe"],
            "sliders": self.offered(SLIDERS),
            "controls": self.offered(CHOICES),
        }
