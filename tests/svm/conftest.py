import pytest

from svmviz.site.backends import linalg, qp
from svmviz.svm import backend


@pytest.fixture(autouse=True, scope="module", params=["installed", "browser"])
def libraries(request):
    """Every test of the solvers runs on both back ends. The browser's HiGHS needs Pyodide: see test_backends.py."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "browser":
            patch.setattr(backend, "linalg", linalg)
            patch.setattr(backend, "qp", qp)
        yield request.param
