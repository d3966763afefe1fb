"""The one exception that svmviz raises on purpose."""


class SvmVizError(ValueError):
    """A refusal. Its message is one line that names the cause and the next step."""
