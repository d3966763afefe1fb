"""Everything that the user chose, as one immutable, validated value."""

from svmviz.scene.classes import Label, Tree
from svmviz.scene.display import Annotation
from svmviz.scene.layers import DEFAULT_LAYERS, LAYERS
from svmviz.scene.scaling import Scaling
from svmviz.scene.scene import Scene, from_dict, to_dict
from svmviz.scene.settings import Settings
from svmviz.scene.view import View

__all__ = [
    "DEFAULT_LAYERS",
    "LAYERS",
    "Annotation",
    "Label",
    "Scaling",
    "Scene",
    "Settings",
    "Tree",
    "View",
    "from_dict",
    "to_dict",
]
