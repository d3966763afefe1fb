"""A scene as a small picture, for My scenes and for the cards of the lessons and the gallery."""

from dataclasses import replace
from functools import lru_cache

from svmviz.errors import SvmVizError
from svmviz.live.models import model_of
from svmviz.picture.plane import draw
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene

SIZE = (270, 180)  # pixels
_LAYERS = {"points", "test", "boundaries", "regions", "ambiguity", "shared", "margins", "support", "slack", "outline"}
_MOST_TRAINED = 600  # points: a scene with more shows its points alone


@lru_cache(maxsize=128)
def thumbnail(scene: Scene, palette: str, size: tuple[float, float] = SIZE, labelled: bool = False) -> Picture:
    """Return the scene's plane without axes, and without words unless it is `labelled`.

    A scene that cannot be trained shows its points.
    """
    view = scene.view.filling(*size, scene.aspect)
    layers = scene.layers if labelled else scene.layers & _LAYERS
    bare = scene.replace(layers=layers, annotations=(), title="", view=view)
    try:
        model = model_of(bare) if len(bare.points) <= _MOST_TRAINED else None
        picture = draw(bare, model, size, palette)
    except SvmVizError:
        picture = draw(bare, None, size, palette)
    return replace(picture, axes=False, legend=())
