"""What to try on a poor picture. Each suggestion has been checked by a quick fit, and is one click."""

from collections.abc import Iterator
from functools import partial

from svmviz.analysis.advice import advice
from svmviz.errors import SvmVizError
from svmviz.live.controls.kinds import Context, Control, button, words
from svmviz.live.models import model_of


def suggestions(context: Context) -> Iterator[Control]:
    """Yield a sentence and a button for each remedy, if the model does poorly. Otherwise yield nothing."""
    scene = context.scene
    try:
        found = advice(model_of(scene).showing(scene))
    except SvmVizError:  # The plane says why the scene cannot be trained.
        return
    if found is None:
        return
    yield words(found.problem)
    for remedy in found.remedies:
        # The button goes by its label, so that a late click cannot apply another remedy.
        apply = partial(scene.replace, **remedy.changes)
        yield button("remedy", remedy.label, apply, of=remedy.label, help=remedy.sentence())
