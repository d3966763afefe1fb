"""Where test points come from: they are held out from the scene's points, or drawn fresh from its example."""

from collections.abc import Iterator
from functools import partial

from svmviz.course.presets import Recipe, with_fresh_test
from svmviz.errors import SvmVizError
from svmviz.i18n import _, ngettext
from svmviz.live.controls import examples, typed
from svmviz.live.controls.kinds import Context, Control, Outcome, button, control, group, words
from svmviz.numerals import short, whole
from svmviz.scene import Scene
from svmviz.scene.edits import held_out, hold_out

_USUAL_PERCENT = "30"
_USUAL_SEED = "0"
_USUAL_FRESH_COUNT = "50"  # test points in a class


def test_points(context: Context) -> Iterator[Control]:
    """Yield the controls that hold out test points, generate new ones, show them, and take them back."""
    scene = context.scene
    count = len(scene.test_points)

    def box(name: str, label: str, usual: str) -> Control:
        return control("text", name, label, context.local.get(name, usual), local=True)

    about = _("Test points are scored, but never trained on. The Test tool places them by hand, and Open reads a file.")
    yield words(about)

    percent = box("share", _("Share, in %"), _USUAL_PERCENT)
    seed = box("split", _("Seed"), _USUAL_SEED)
    label = _("Split all the points again") if count else _("Hold out from the points")
    split = button("hold_out", label, partial(_split, scene, percent.value, seed.value))
    yield group("row", "held", [percent, seed, split])

    name, recipe = examples.current(context)
    if recipe:
        fresh = box("fresh", _("Points in a class"), _USUAL_FRESH_COUNT)
        draw = partial(_add_fresh, scene, name, recipe, fresh.value)
        yield group("row", "drawn", [fresh, button("fresh_test", _("Generate new ones from the example"), draw)])

    if count:
        label = ngettext("Show the {count} test point", "Show the {count} test points", count)
        label = label.format(count=whole(count))
        help = _("Switch this off to keep the test accuracy without the points, on the screen and in exports.")
        yield control("switch", "show_test", label, "test" in scene.layers, partial(_show, scene), help=help)
    undoing = [
        button("rejoin", _("Train on them too"), partial(_rejoined, scene), disabled=not count),
        button("no_test", _("Remove the test points"), lambda: scene.replace(test=None), disabled=not count),
    ]
    yield group("row", "undoing", undoing)


def _show(scene: Scene, shown: bool) -> Scene:
    """Return the scene with its test points drawn, or with only their accuracy."""
    others = scene.layers - {"test", "scores"}
    return scene.replace(layers=others | {"test" if shown else "scores"})


def _visible(scene: Scene) -> Scene:
    """Return the scene with its test points drawn, unless the user has asked for their accuracy alone."""
    return scene if "scores" in scene.layers else _show(scene, shown=True)


def _split(scene: Scene, percent_text: str, seed_text: str) -> Outcome:
    """Hold out a share of all the points. Earlier test points take part, so the training set does not shrink."""
    percent = typed.number(percent_text.rstrip("%％ "))
    seed = typed.count(seed_text)
    if not 0 < percent < 100:
        message = _("The share to hold out must be between 0 and 100 %, such as 30, not {value}.")
        raise SvmVizError(message.format(value=short(percent)))
    pooled = _rejoined(scene)
    if percent < 1 and not held_out(pooled.codes, percent / 100, seed, pooled.used).any():
        message = _("{value} % of these points is less than one point. The share is in per cent: for 30 %, type 30.")
        raise SvmVizError(message.format(value=short(percent)))
    result = hold_out(pooled, percent / 100, seed)
    return Outcome(_visible(result), note=_sizes(result))


def _add_fresh(scene: Scene, name: str, recipe: Recipe, count_text: str) -> Outcome:
    """Add test points of the example's shape to those that the scene has. No point is added twice."""
    fresh = with_fresh_test(scene, name, typed.count(count_text), recipe.noise, recipe.seed)
    points = scene.test_points.tolist()
    labels = list(scene.test_labels)
    present = set(map(tuple, points + scene.points.tolist()))
    for point, label in zip(fresh.test_points.tolist(), fresh.test_labels, strict=True):
        if tuple(point) not in present:
            points.append(point)
            labels.append(label)
    if len(points) == len(scene.test_points):
        return Outcome(scene, note=_("These fresh points are here already. Ask for more points in a class."))
    result = scene.replace(test=(points, labels))
    return Outcome(_visible(result), note=_sizes(result))


def _sizes(scene: Scene) -> str:
    sentence = _("Training points: {training}. Test points: {test}.")
    return sentence.format(training=whole(len(scene.points)), test=whole(len(scene.test_points)))


def _rejoined(scene: Scene) -> Scene:
    """Return the scene with its test points as training points. A γ that was set from the points follows them."""
    if not len(scene.test_points):
        return scene
    gamma = scene.settings.gamma
    return scene.replace(
        points=scene.points.tolist() + scene.test_points.tolist(),
        labels=scene.labels + scene.test_labels,
        sample_weight=scene.weights.tolist() + [1.0] * len(scene.test_points),
        test=None,
        gamma="scale" if gamma == scene.usual_gamma else gamma,
    )
