"""Every preset, in the order of the menu."""

from typing import Any

from svmviz.course.presets import shapes
from svmviz.course.presets.sources import MAX_COUNT, Preset, Recipe, whole_number
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.scene import Scene, values
from svmviz.scene.view import EMPTY_VIEW

DEFAULT = "triangle"
_SQUARE: dict[str, Any] = {"view": EMPTY_VIEW}

PRESETS = {
    "triangle": Preset(
        N_("The no-man's-land"),
        N_("In the yellow triangle each class gets one vote. Drag a point and watch it change."),
        shapes.triangle,
        Recipe(count=12, noise=0.25, seed=58),
        _SQUARE | {"probes": [(-1.5, -0.4)]},
    ),
    "pinwheel": Preset(
        N_("Six points, to solve on paper"),
        N_("Work out the three lines by hand, then try each tie rule at the probe."),
        [[3 + 4j, 3 - 3j], [-5 + 1j, 1 + 4j], [2 - 5j, -4 - 1j]],
        options=_SQUARE | {"C": 10, "probes": [(-1, -1.5)]},
    ),
    "pets": Preset(
        N_("Cat, dog and rabbit"),
        N_("The probe gets two votes for cat and one for rabbit. Drag it until dog wins."),
        shapes.blobs,
        Recipe(count=10, noise=1.1, seed=5),
        _SQUARE | {"probes": [(2.2, 2.8)]},
        names=(N_("cat"), N_("dog"), N_("rabbit")),
    ),
    "ovr-probes": Preset(
        N_("One-vs-rest: three probes"),
        N_("One machine claims the first probe, two claim the second, and none the third."),
        shapes.blobs,
        Recipe(count=12, noise=0.8, seed=2),
        _SQUARE | {"strategy": "ovr", "probes": [(-5.6, -5.2), (5.4, 3.4), (0.0, 0.0)]},
    ),
    "imbalance": Preset(
        N_("A small class among large ones"),
        N_("Class 1 is outnumbered and lost. Raise C⁺ to rescue it."),
        shapes.imbalance,
        Recipe(count=40, noise=1.3, seed=36),
        {"strategy": "ovr", "C": 0.02},
    ),
    "tree": Preset(
        N_("A tree of four classes"),
        N_("Points sent the wrong way at the root are lost for good. Try another tree."),
        shapes.tree,
        Recipe(count=15, noise=1.1, seed=0),
        _SQUARE | {"strategy": "hierarchical"},
    ),
    "five": Preset(
        N_("Five classes"),
        N_("One-vs-one needs ten machines here. Point at a line to see its machine alone."),
        shapes.five,
        Recipe(count=15, noise=0.9, seed=1),
        _SQUARE,
    ),
    "blobs": Preset(
        N_("Three round blobs"),
        N_("There is a tie triangle here too, but a tiny one. Zoom in where the lines cross."),
        shapes.blobs,
        Recipe(count=20, noise=1.0, seed=2),
        _SQUARE,
    ),
    "xor": Preset(
        N_("XOR"),
        N_("A quadratic kernel parts the corners. See how the linear kernel fails."),
        shapes.xor,
        Recipe(count=30, noise=1.2, seed=1),
        _SQUARE | {"kernel": "poly", "degree": 2, "gamma": 0.1},
    ),
    "rings": Preset(
        N_("Rings"),
        N_("Raise γ until the rings break up into islands."),
        shapes.rings,
        Recipe(count=30, noise=0.35, seed=1),
        _SQUARE | {"kernel": "rbf", "C": 10, "gamma": 0.1},
    ),
    "moons": Preset(
        N_("Moons"),
        N_("Lower γ and watch the boundary straighten."),
        shapes.moons,
        Recipe(count=30, noise=0.5, seed=1),
        {"kernel": "rbf", "C": 10, "gamma": 0.1},
    ),
    "spirals": Preset(
        N_("Spirals"),
        N_("Find the smallest γ that still follows all three arms."),
        shapes.spirals,
        Recipe(count=40, noise=0.25, seed=1),
        _SQUARE | {"kernel": "rbf", "C": 10, "gamma": 0.2},
    ),
    "mixture": Preset(
        N_("Overlapping classes"),
        N_("On new points, nothing beats the dashed Bayes boundary. Tune C and γ to come close."),
        shapes.MIXTURE,
        Recipe(count=50, noise=1.2, seed=1),
        _SQUARE | {"kernel": "rbf", "gamma": 0.1, "layers": {"bayes": True}},
    ),
    "iris": Preset(
        N_("Iris flowers"),
        N_("Two of the species overlap. Switch to one-vs-rest and watch the middle one suffer."),
        "iris.csv",
        texts={
            "x_name": N_("Petal length (cm)"),
            "y_name": N_("Petal width (cm)"),
            "credit": N_("Iris data: R. A. Fisher (1936), UCI Machine Learning Repository."),
        },
        names=(N_("setosa"), N_("versicolor"), N_("virginica")),
    ),
    "wine": Preset(
        N_("Wines"),
        N_("Three kinds of grape, and no perfect boundary. Does the RBF kernel do better?"),
        "wine.csv",
        texts={
            "x_name": N_("Alcohol"),
            "y_name": N_("Flavanoids"),
            "credit": N_("Wine data: S. Aeberhard and M. Forina, UCI Machine Learning Repository."),
        },
    ),
    "digits": Preset(
        N_("Handwritten digits"),
        N_("Ten classes need 45 machines. How many does one-vs-rest need, and how does it do?"),
        "digits.csv",
        options={"classes": (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)},  # so that machines are named after their digits
        texts={
            "x_name": N_("t-SNE 1"),
            "y_name": N_("t-SNE 2"),
            "credit": N_(
                "Digits data: E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository. "
                "300 images, laid out in two dimensions by LDA and t-SNE."
            ),
        },
    ),
    "empty": Preset(N_("An empty plane"), N_("Pick a class, then click to add points."), [[], [], []]),
}


def preset(
    name: str,
    count: int | None = None,
    noise: float | None = None,
    seed: int | None = None,
    test_count: int | None = None,
) -> Scene:
    """Return the scene of this preset, in the current language.

    Generated ones take a count of points for each class, their noise and seed, and a count of fresh test points.
    """
    chosen = PRESETS[values.choice("preset", name, PRESETS)]
    scene = chosen.scene(_recipe(name, count=count, noise=noise, seed=seed))
    if test_count is not None:
        scene = with_fresh_test(scene, name, test_count, noise, seed)
    return scene if scene.view.contains(scene.points).all() else scene.replace(view=None)


def with_fresh_test(
    scene: Scene, name: str, test_count: int, noise: float | None = None, seed: int | None = None
) -> Scene:
    """Return the scene with new test points from this preset's source: `test_count` for each class."""
    recipe = _recipe(values.choice("preset", name, PRESETS), noise=noise, seed=seed)
    if recipe is None:
        message = _("The points of {name} are fixed, so there are no fresh ones. Hold some out for testing instead.")
        raise SvmVizError(message.format(name=name))
    count = whole_number("test_count", test_count, 0, MAX_COUNT)
    if not count:
        return scene.replace(test=None)
    points, labels = PRESETS[name].fresh_points(recipe._replace(count=count), scene.classes)
    return scene.replace(test=(points, labels))


def _recipe(name: str, **chosen: Any) -> Recipe | None:
    """Return the preset's usual recipe, changed by whatever is given. None for a preset with fixed points."""
    usual = PRESETS[name].recipe
    changes = {field: value for field, value in chosen.items() if value is not None}
    if usual is None and changes:
        raise SvmVizError(_("The points of {name} are fixed. Leave out count, noise and seed.").format(name=name))
    return usual and usual._replace(**changes).checked()
