"""See how multiclass support vector machines divide the plane."""

from svmviz.errors import SvmVizError

__all__ = ["SvmVizError"]
