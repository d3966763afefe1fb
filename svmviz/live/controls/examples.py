"""The menu of examples, and the count, noise and seed of an example that is drawn at random."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from svmviz import i18n
from svmviz.course.presets import PRESETS, Recipe, preset
from svmviz.i18n import N_, _, speaking
from svmviz.live.controls import typed
from svmviz.live.controls.kinds import Context, Control, Outcome, control, group, words
from svmviz.multiclass.class_edits import rename_class
from svmviz.numerals import exact
from svmviz.scene import Scene

_RECIPE = {"count": N_("Points in a class"), "noise": N_("Noise"), "seed": N_("Seed")}


@lru_cache(maxsize=64)
def _points_of(*example: Any) -> frozenset[tuple[float, ...]]:
    return frozenset(map(tuple, preset(*example).points.tolist()))


def current(context: Context) -> tuple[str, Recipe | None]:
    """Return the name and recipe of the example that the scene came from.

    The name is empty if there was none, or if most of the example's points have gone.
    """
    name, *recipe = context.example or [""]
    if name not in PRESETS:
        return "", None
    original = _points_of(name, *recipe)
    present = context.scene.points.tolist() + context.scene.test_points.tolist()
    kept = original.intersection(map(tuple, present))
    if 2 * len(kept) < len(original):
        return "", None
    return name, Recipe(*recipe) if recipe else PRESETS[name].recipe


def hint(context: Context) -> str:
    """Return the sentence over the plane. An example's own hint holds only under its own strategy."""
    name, _recipe = current(context)
    if name and PRESETS[name].options.get("strategy", "ovo") == context.scene.settings.strategy:
        return _(PRESETS[name].hint)
    return _("Click to add a point, or drag one and watch the lines follow.")


def menu(context: Context) -> Iterator[Control]:
    """Yield the menu of examples. Choosing one opens it in place of the current scene."""

    def choose(name: str) -> Outcome:
        return _opened(preset(name), name)

    chosen, _recipe = current(context)
    options = {name: _(example.title) for name, example in PRESETS.items()}
    yield control("select", "example", _("Example"), chosen, choose, options=options, placeholder=_("Your own points"))


def recipe_boxes(context: Context) -> Iterator[Control]:
    """Yield the boxes that draw a generated example again with another count, noise or seed."""
    name, recipe = current(context)
    if recipe is None:
        return

    def draw_again(field: str, text: str) -> Outcome:
        """Draw the example again, with the number in `text` for this field of its recipe.

        The settings that were tried on the example stay.
        """
        value: Any = typed.number(text) if field == "noise" else typed.count(text)
        changed = recipe._replace(**{field: value}).checked()
        drawn = preset(name, *changed)
        if drawn.classes == context.scene.classes:
            drawn = context.scene.replace(
                points=drawn.points,
                labels=drawn.labels,
                population=drawn.population,
                view=drawn.view,
                sample_weight=None,
                test=None,
            )
        return _opened(drawn, name, *changed)

    boxes = [
        control("text", field, _(title), exact(getattr(recipe, field)), partial(draw_again, field))
        for field, title in _RECIPE.items()
    ]
    yield words(_("Draw the example again:"))
    yield group("row", "recipe", boxes)


def _opened(scene: Scene, name: str, *recipe: Any) -> Outcome:
    source = {"name": _(PRESETS[name].title), "example": [name, *recipe], "language": i18n.language()}
    return Outcome(scene, source=source)


def translated(scene: Scene) -> Scene:
    """Return the scene with the examples' own class names and texts in the current language.

    Whatever the user has typed stays as it is.
    """
    for example in PRESETS.values():
        for name in example.names:
            for label in scene.classes:
                if label in _translations(name) and _(name) not in scene.classes:
                    scene = rename_class(scene, label, _(name))
        for field, text in example.texts.items():
            if getattr(scene, field) in _translations(text):
                scene = scene.replace(**{field: _(text)})
    return scene


def _translations(message: str) -> list[str]:
    found = []
    for language in i18n.LANGUAGES:
        with speaking(language):
            found.append(_(message))
    return found
