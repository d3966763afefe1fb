"""Grid search: choose C and γ by cross-validating the whole classifier. Test points take no part in the choice."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from svmviz.analysis.cross_validation import model_accuracy, require_enough
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.training import kernel_of
from svmviz.progress import working_on
from svmviz.scene import Scaling, Scene
from svmviz.scene.scaling import scale_gamma

# The values of C that are tried when C is searched alone, and when it is searched together with γ.
SWEPT_C = tuple(10 ** (half_power / 2) for half_power in range(-8, 9))
MAPPED_C = tuple(10.0**power for power in range(-2, 5))
GAMMA_COUNT = 8

Cell = tuple[float, float]  # C and γ
_Setting = TypeVar("_Setting")
_Result = TypeVar("_Result")


class Tuned(NamedTuple):
    """The result of a grid search."""

    scene: Scene  # with the best C and γ
    accuracy: float  # by cross-validation


def tune(scene: Scene) -> Scene:
    """Return the scene with the C, and the γ if its kernel has one, that cross-validate best."""
    if not isinstance(scene, Scene):
        raise SvmVizError(_("tune needs a Scene. Make one with Scene(X, y)."))
    return grid_search(scene).scene


def grid_search(scene: Scene, fixed: Collection[str] = ()) -> Tuned:
    """Try each C and γ of the grid, and return the best. Settings that are named in `fixed` keep their value."""
    require_enough(scene.codes[scene.used])
    settings = scene.settings
    search_gamma = settings.applies("gamma") and "gamma" not in fixed
    gammas = gammas_for(scene) if search_gamma else (settings.gamma,)
    penalties = MAPPED_C if search_gamma else SWEPT_C
    if "C" in fixed:
        penalties = (settings.C,)

    cells = list(product(penalties, gammas))
    accuracies = measure_all(cells, lambda cell: model_accuracy(trial_scene(scene, *cell)))
    best = best_cell(accuracies)
    return Tuned(with_cell(scene, *best), accuracies[best])


def measure_all(settings: Sequence[_Setting], measure: Callable[[_Setting], _Result]) -> dict[_Setting, _Result]:
    """Return the result of `measure` for each setting that can be trained. If none can, raise the first refusal."""
    results = {}
    refusals = []
    for done, setting in enumerate(settings):
        try:
            with working_on(done, len(settings)):
                results[setting] = measure(setting)
        except SvmVizError as refusal:
            refusals.append(refusal)
    if not results:
        raise refusals[0]
    return results


def best_cell(accuracies: Mapping[Cell, float]) -> Cell:
    """Return the cell with the highest accuracy.

    Of equal cells, take the C nearest to 1, and then the γ nearest to the middle of those that were tried.
    """
    gammas = sorted({gamma for _C, gamma in accuracies})
    middle = (len(gammas) - 1) // 2

    def rank(cell: Cell) -> tuple[float, float, int, Cell]:
        C, gamma = cell
        distance_from_one = round(abs(math.log(C)), 9)
        distance_from_middle = abs(gammas.index(gamma) - middle)
        return -accuracies[cell], distance_from_one, distance_from_middle, cell

    return min(accuracies, key=rank)


def gammas_for(scene: Scene) -> tuple[float, ...]:
    """Return round values of γ (1, 3, 10, 30, …) around the one that suits the spread of the scene's points."""
    points = scene.points[scene.used]
    X = Scaling.of(points, scene.settings.standardize)(points)
    # A stationary kernel sees only the distances between points. The others see their distances from the origin.
    if kernel_of(scene.settings).family.stationary:
        X = X - X.mean(axis=0)
    usual_gamma = scale_gamma(X, standardize=False)

    # Each step is half a power of ten.
    first_step = round(2 * math.log10(usual_gamma)) - 3
    gammas = []
    for step in range(first_step, first_step + GAMMA_COUNT):
        digit = 3 if step % 2 else 1
        gammas.append(float(f"{digit}e{step // 2}"))
    return tuple(gammas)


def with_cell(scene: Scene, C: float, gamma: float) -> Scene:
    """Return the scene with this C, and with this γ if its kernel has one."""
    if scene.settings.applies("gamma"):
        return scene.replace(C=C, gamma=gamma)
    return scene.replace(C=C)


def trial_scene(scene: Scene, C: float, gamma: float) -> Scene:
    """Return the scene to train for one cell. A textbook solver would find the same machines, but more slowly."""
    trial = with_cell(scene, C, gamma)
    if trial.settings.applies("solver"):
        return trial.replace(solver="auto")
    return trial
