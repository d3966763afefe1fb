"""The line under a figure that gives its training and test accuracy."""

from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.numerals import percent
from svmviz.scene import Scene


def accuracies(scene: Scene, model: Model | None) -> str:
    """Return both accuracies as one line. It is empty unless there are test points, and a layer asks for it."""
    if model is None or not {"test", "scores"} & scene.layers:
        return ""
    shown = model.showing(scene)
    # A slice of a scikit-learn model words its own line, which says whose accuracy it gives.
    if hasattr(shown, "accuracy_line") and (line := shown.accuracy_line()):
        return str(line)
    test = shown.test_accuracy
    if test is None:
        return ""
    return _("Training {training} · test {test}").format(training=percent(model.accuracy), test=percent(test))
