"""How the player treats a lecture's step: one that has all the controls, and no question."""

from typing import Any

from svmviz.course.lessons import Step
from svmviz.course.lessons.model import numbers
from svmviz.i18n import speaking
from svmviz.ui import state
from svmviz.ui.components import stage_data
from svmviz.live.launch import launch
from svmviz.ui.lessons.progress import Place

CONTROLS = ("settings", "aspect", "layers", "advanced")


def is_slide(place: Place) -> bool:
    return isinstance(place.page, Step) and place.page.all_controls and not place.page.prediction


def slot_of(place: Place) -> str:
    """The browser does not store such slots, so the prepared scene stays as it is."""
    return f"talk:{place.lesson.id}:{place.step}:"


def options(place: Place) -> dict[str, Any]:
    """For its stage, with the next slide's sent ahead."""
    following = place._replace(number=place.number + 1)
    if following.number == len(place.lesson.pages) or not is_slide(following):
        return _options(place)
    scene_of, slot = place.lesson.scene_of, slot_of(following)
    state.open_slot(slot, scene_of(following.page), state.digest(speaking("en")(scene_of)(following.page)))
    return _options(place) | {"ahead": stage_data(slot, **_options(following))}


def _options(place: Place) -> dict[str, Any]:
    step = place.page
    assert isinstance(step, Step)
    return {
        "title": step.title.say(numbers(step)),
        "caption": step.text.say(numbers(step)),
        "counter": f"{place.number + 1} / {len(place.lesson.pages)}",
        "staged": step.staged,
        "stepped": True,
        "addressed": place.lesson in launch.lessons,
    }
