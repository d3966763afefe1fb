"""The browser's back end passes the same tests as Shapely, and frees what it allocates."""

import pytest

from tests.site.pyodide import call, run_pytest

pytestmark = pytest.mark.node


def test_the_browsers_back_end_passes_the_seams_tests():
    run_pytest("tests/picture/test_geometry.py", "tests/picture/test_without_matplotlib.py")


def test_drawing_leaves_no_shapes_behind():
    counts = call("tests.picture.leaks:shapes_alive_after_each_picture", 6)
    assert counts == [1] * 6  # the unit square
