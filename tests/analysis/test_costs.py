from itertools import count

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
    ],
)
def test_machines_trained_and_asked_for_five_classes(settings, expected):
    assert costs.counts_of(fit(preset("five"), **settings)) == expected


def test_time_spent_on_progress_is_not_counted(monkeypatch):
    clock = count()
    monkeypatch.setattr(costs, "perf_counter", lambda: next(clock))
    undisturbed = costs.training_time(preset("pets"))
    assert costs.training_time(preset("pets"), lambda: [next(clock) for _tick in range(50)]) == undisturbed > 0
