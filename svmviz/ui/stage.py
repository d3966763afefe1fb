"""Until its users import from components."""

from svmviz.ui.components import stage

__all__ = ["stage"]
