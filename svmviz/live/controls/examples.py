"""The menu of examples, and where test points come from."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from svmviz.course.presets import PRESETS, Recipe, preset, with_fresh_test
from svmviz.i18n import N_, _, ngettext
from svmviz.live.controls.kinds import Context, Control, Outcome, button, control, group, words
from svmviz.numerals import exact, whole
from svmviz.scene import Scene, values
from svmviz.scene.edits import hold_out

_RECIPE = {"count": N_("Points in a class"), "noise": N_("Noise"), "seed": N_("Seed")}
_HELD_OUT = 0.3
_FRESH = 50  # test points in a class


@lru_cache(maxsize=64)
def _places(*example: Any) -> frozenset[tuple[float, ...]]:
    return frozenset(map(tuple, preset(*example).points.tolist()))


def current(context: Context) -> tuple[str, Recipe | None]:
    """The example that the scene came from, as long as most of its points are still there; or else ""."""
    name, *recipe = context.example or [""]
    if name not in PRESETS:
        return "", None
    original, scene = _places(name, *recipe), context.scene
    kept = original.intersection(map(tuple, [*scene.points.tolist(), *scene.test_points.tolist()]))
    if 2 * len(kept) < len(original):
        return "", None
    return name, Recipe(*recipe) if recipe else PRESETS[name].recipe


def hint(context: Context) -> str:
    """An example's own hint holds only under its own strategy."""
    name, _recipe = current(context)
    if name and PRESETS[name].options.get("strategy", "ovo") == context.scene.settings.strategy:
        return _(PRESETS[name].hint)
    return _("Click to add a point, or drag one and watch the lines follow.")


def _opened(scene: Scene, name: str, *recipe: Any) -> Outcome:
    return scene, {"source": {"name": _(PRESETS[name].title), "example": [name, *recipe]}}


def menu(context: Context) -> Iterator[Control]:
    (name, recipe), scene = current(context), context.scene

    def draw_again(field: str, text: str) -> Outcome:
        """The settings that were tried on the example stay."""
        assert recipe
        changed = recipe._replace(**{field: _number(text)}).checked()
        new = preset(name, *changed)
        if new.classes == scene.classes:
            new = scene.replace(points=new.points, labels=new.labels, view=new.view, sample_weight=None, test=None)
        return _opened(new, name, *changed)

    options = {key: _(each.title) for key, each in PRESETS.items()}
    looks = {"options": options, "placeholder": _("Your own points")}
    row = [control("select", "example", _("Example"), name, lambda new: _opened(preset(new), new), **looks)]
    if recipe:
        boxes = (
            control("text", field, _(title), exact(getattr(recipe, field)), partial(draw_again, field))
            for field, title in _RECIPE.items()
        )
        row.append(group("popover", "recipe", boxes, _("Count, noise and seed"), icon="dice"))
    yield group("row", "examples", row)


def testing(context: Context) -> Iterator[Control]:
    (name, recipe), scene, count = current(context), context.scene, len(context.scene.test_points)

    def number(field: str, usual: float) -> Control:
        label = {"share": _("Share, in %"), "fresh": _("Points in a class"), "split": _("Seed")}[field]
        return control("text", field, label, context.local.get(field, exact(usual)), local=True)

    share, seed, fresh = number("share", 100 * _HELD_OUT), number("split", 0), number("fresh", _FRESH)

    def shown(new: Scene) -> Scene:
        return new.replace(layers=new.layers | {"test"})

    def split() -> Scene:
        return shown(hold_out(scene, values.typed(share.value.rstrip("% ")) / 100, _number(seed.value)))

    told = ngettext("{count} test point, drawn hollow.", "{count} test points, drawn hollow.", count)
    about = _("Test points are scored, but never trained on. The Test tool places them by hand, and Open reads a file.")
    yield words(f"{told.format(count=whole(count))} {about}" if count else about, of="about")
    yield group("row", "held", [share, seed, button("hold_out", _("Hold out from the points"), split)])
    if recipe:

        def draw() -> Scene:
            return shown(with_fresh_test(scene, name, _number(fresh.value), recipe.noise, recipe.seed))

        yield group("row", "drawn", [fresh, button("fresh_test", _("Draw fresh from the example"), draw)])
    undoing = [
        button("rejoin", _("Train on them too"), lambda: _rejoined(scene), disabled=not count),
        button("no_test", _("Remove the test points"), lambda: scene.replace(test=None), disabled=not count),
    ]
    yield group("row", "undoing", undoing)


def _number(text: str) -> Any:
    number = values.typed(text)
    return int(number) if number.is_integer() else number


def _rejoined(scene: Scene) -> Scene:
    """The test points as training points."""
    return scene.replace(
        points=[*scene.points.tolist(), *scene.test_points.tolist()],
        labels=scene.labels + scene.test_labels,
        sample_weight=[*scene.weights.tolist(), *[1.0] * len(scene.test_points)],
        test=None,
    )
