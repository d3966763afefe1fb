"""The live plane: a browser component, and the socket that solves for it during a gesture."""

from svmviz.ui.stage.component import stage

__all__ = ["stage"]
