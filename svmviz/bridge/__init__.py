"""The bridge to scikit-learn, both ways. No other package imports scikit-learn.

classifier.py    `Classifier`: our strategies as one of its estimators
models.py        `from_sklearn`: one of its estimators as our Model, by way of

    wrappers.py, estimators.py    what kind of estimator it is, and how to ask it for values
    rules.py, support.py          how it breaks ties, and its support vectors
    plane.py, functions.py        the plane that is drawn, and the estimator's values there
    machines.py                   those values as our machines
"""

from svmviz.errors import SvmVizError
from svmviz.i18n import _

try:
    from sklearn.frozen import FrozenEstimator  # noqa: F401  (new in 1.6, like the rest of what we use)
except ImportError:
    raise SvmVizError(
        _('This needs scikit-learn 1.6 or later. Install it with: pip install "scikit-learn>=1.6"')
    ) from None

from svmviz.bridge.classifier import Classifier
from svmviz.bridge.models import from_sklearn

__all__ = ["Classifier", "from_sklearn"]
