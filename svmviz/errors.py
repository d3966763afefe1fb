"""The one exception that svmviz raises on purpose, and its one warning."""


class SvmVizError(ValueError):
    """A refusal. Its message is one line that names the cause and the next step."""


class SvmVizWarning(UserWarning):
    """The work was done, but perhaps not as its author meant it."""
