"""See how multiclass support vector machines divide the plane.

The names in `__all__` are the public interface. The subpackages are free to change.
"""

from svmviz.errors import SvmVizError
from svmviz.multiclass.training import fit
from svmviz.picture.partition import regions
from svmviz.scene import Scene

__all__ = ["Scene", "SvmVizError", "fit", "regions"]
