"""Suggesting other columns of a table, when those that were guessed say almost nothing about the class."""

from svmviz.analysis.advice import MIN_POINTS, chance_accuracy, is_clear_gain, is_near_chance, quick_accuracy
from svmviz.errors import SvmVizError
from svmviz.files.importing import Imported, import_table
from svmviz.files.options import ReadOptions
from svmviz.files.tables.errors import BetterPair
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.numerals import percent
from svmviz.scene import Scene, values


def better_pair(table: Table, options: ReadOptions, imported: Imported) -> BetterPair | None:
    """Return a note that names the best pair of columns, if quick fits show that it is clearly better."""
    axes_were_guessed = options.x is None and options.y is None and options.project is None
    point_count = int(imported.scene.used.sum())
    if not axes_were_guessed or len(imported.columns) <= 3 or point_count < MIN_POINTS:
        return None
    chance = chance_accuracy(imported.scene)
    linear_accuracy = _accuracy(imported.scene, "linear")
    if chance == 1 or not is_near_chance(linear_accuracy, chance):
        return None
    try:
        best = import_table(table, options.model_copy(update={"project": "best"}))
    except SvmVizError:  # such as a bad cell in one of the other columns
        return None

    # Other columns are worth suggesting only if a curved boundary on these columns would not do as well.
    before = max(linear_accuracy, _accuracy(imported.scene, "rbf"))
    after = max(_accuracy(best.scene, "linear"), _accuracy(best.scene, "rbf"))
    if not is_clear_gain(max(before, chance), after, point_count):
        return None
    note = _("These axes say little about the class: a quick fit got {before} right. With {x} and {y} it got {after}.")
    x, y = map(values.quoted, best.chosen[:2])
    return BetterPair(note.format(before=percent(before), x=x, y=y, after=percent(after)))


def _accuracy(scene: Scene, kernel: str) -> float:
    return quick_accuracy(scene.replace(kernel=kernel, standardize=True, gamma="scale"))
