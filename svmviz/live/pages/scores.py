"""The confusion matrices of the training points and of the test points."""

from collections.abc import Iterator

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, group, words
from svmviz.live.models import model_of
from svmviz.live.pages.content import Cell, data_table, prose
from svmviz.multiclass.model import Model
from svmviz.numerals import percent, whole
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.palette import blend, palette_of

# How strongly a cell is tinted with its class's colour: for one point, and for all the points of its row.
_LEAST_TINT = 0.1
_MOST_TINT = 0.37


def _matrices(context: Context) -> Iterator[Control]:
    """Yield the confusion matrix of the training points, and that of the test points if there are any."""
    scene = context.scene
    try:
        model = model_of(scene).showing(scene)
    except SvmVizError as refusal:
        yield words(str(refusal))  # The plane above already shows this in a box.
        return
    matrices = [_matrix(model, context.palette, test=False)]
    if len(scene.test_points):
        matrices.append(_matrix(model, context.palette, test=True))
    yield group("row", "matrices", matrices, look="matrices")


def _matrix(model: Model, palette_name: str, test: bool) -> Control:
    """Return a sentence with the accuracy, over a table with a row for each true class.

    It counts the test points if `test` is true, and otherwise the training points.
    """
    palette = palette_of(palette_name)
    counts = model.confusion(test)
    rows = []
    for i, label in enumerate(model.classes):
        colour = look_of(model.scene, model.scene.classes.index(label), palette).colour
        cells = [Cell(str(label))]
        for j, count in enumerate(counts[i].tolist()):
            if count:
                tint = _LEAST_TINT + (_MOST_TINT - _LEAST_TINT) * count / counts[i].sum()
                cells.append(Cell(str(count), "" if i == j else "boxed", blend(palette.background, colour, tint)))
            else:
                cells.append(Cell("0"))
        rows.append(cells)

    name = "test-confusion" if test else "confusion"
    headings = [_("true ↓, predicted →"), *map(str, model.classes)]
    table = data_table(headings, rows, name, spoken=_("Confusion matrix"))
    return group("column", name, [prose(_summary(model, test), "summary"), table])


def _summary(model: Model, test: bool) -> str:
    """Return a sentence on how many of the training points, or of the test points, are classified correctly."""
    counts = model.confusion(test)
    correct = counts.trace()
    if test:
        total = len(model.test_y)
        message = _("{right} of {total} test points are given their own class: {accuracy}.")
    else:
        total = counts.sum()
        message = _("{right} of {total} training points are given their own class: {accuracy}.")
    summary = message.format(right=whole(correct), total=whole(total), accuracy=percent(correct / total))

    unseen = total - counts.sum()
    if unseen:
        summary += "\n" + _("Of a class with no training points, and so wrong: {count}.").format(count=whole(unseen))
    return summary


PANELS = {"matrix": _matrices}
