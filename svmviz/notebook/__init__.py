"""The live plane in a notebook. The browser's half of it is web/hosts/notebook.js."""

from svmviz.errors import SvmVizError
from svmviz.i18n import _

try:
    import anywidget  # noqa: F401
except ImportError:
    raise SvmVizError(
        _("This needs anywidget. Install it with: pip install anywidget, and then reload the page.")
    ) from None

from svmviz.notebook.widget import Playground as playground

__all__ = ["playground"]
