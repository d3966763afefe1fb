import pytest

from svmviz.analysis import costs
from svmviz.course.presets import preset
from svmviz.multiclass.training import fit


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"strategy": "ovo"}, (10, 10, 10)),
        ({"strategy": "ovr"}, (5, 5, 5)),
        ({"strategy": "ddag"}, (10, 4, 4)),
        ({"strategy": "hierarchical"}, (4, 2, 3)),
        ({"strategy": "hierarchical", "tree": "chain"}, (4, 1, 4)),
        ({"strategy": "ww-lp"}, (1, 5, 5)),
        ({"strategy": "crammer-singer"}, (1, 5, 5)),
        ({"strategy": "codes"}, (15, 15, 15)),
    ],
)
def test_machines_trained_and_asked_for_five_classes(settings, expected):
    assert costs.counts_of(fit(preset("five"), **settings)) == expected


@pytest.mark.parametrize(("readings", "expected"), [([7, 7, 9], 2), ([0, 0, 0, 0.02, 0.06], 0.02)])
def test_a_slow_solve_is_timed_once_and_a_quick_one_is_averaged(readings, expected, monkeypatch):
    monkeypatch.setattr(costs, "work_clock", iter(readings).__next__)
    assert costs.training_time(preset("pinwheel")) == pytest.approx(expected)
