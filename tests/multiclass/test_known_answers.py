"""Small problems whose exact answers can be worked out on paper."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import shapely

import svmviz
from svmviz.picture.captions.notes import oddities
from tests.samples import VIEW

CASES = json.loads(Path(__file__).with_name("known-answers.json").read_text(encoding="utf-8"))["cases"]


def having(key):
    return pytest.mark.parametrize("case", [case for case in CASES if key in case], ids=lambda case: case["name"])


def exactly(value, within=1e-9):
    return pytest.approx(np.vectorize(lambda text: float(Fraction(text)))(value), abs=within)


def fit(case, **changes):
    X, y = [point[:2] for point in case["points"]], [point[2] for point in case["points"]]
    return svmviz.fit(X, y, **case["settings"] | changes)


@having("machines")
def test_machines(case):
    model = fit(case)
    assert model.converged
    for machine, known in zip(model.machines, case["machines"], strict=True):
        for name, value in known.items():
            assert (machine.f.w if name == "w" else getattr(machine, name)) == exactly(value), name


@having("objective")
def test_joint_objective(case):
    assert fit(case).objective == exactly(case["objective"], 1e-7)


@having("probes")
def test_probes(case):
    model = fit(case)
    for probe in case["probes"]:
        at = [probe["at"]]
        if "values" in probe:
            assert model.decision_function(at)[0] == exactly(probe["values"])
        if "class" in probe:
            assert model.predict(at)[0] == model.explain(at[0]).label == probe["class"]
        assert model.ambiguous(at)[0] == probe.get("ambiguous", False)
        for ties, winner in probe.get("class_by_ties", {}).items():
            assert fit(case, ties=ties).predict(at)[0] == winner
        for order, winner in probe.get("class_by_ddag_order", {}).items():
            assert fit(case, strategy="ddag", order=[int(k) for k in order]).predict(at)[0] == winner


@having("ambiguous_area")
def test_ambiguous_area(case):
    tiles = [tile.polygon for tile in svmviz.regions(fit(case), VIEW) if tile.ambiguous]
    assert sum(shapely.area(tiles)) == exactly(case["ambiguous_area"])
    assert bool(tiles) == (case["ambiguous_area"] != "0")


@having("triangle")
def test_the_triangle_has_exactly_its_three_corners(case):
    (tile,) = [tile for tile in svmviz.regions(fit(case, ties="first"), VIEW) if tile.ambiguous]
    corners = shapely.get_coordinates(tile.polygon)[:-1]
    known = sorted(case["triangle"], key=lambda corner: Fraction(corner[1]))
    assert corners[corners[:, 1].argsort()] == exactly(known)


@having("refusal")
def test_refusals(case):
    with pytest.raises(svmviz.SvmVizError, match=f"d12.*{case['refusal']}"):
        fit(case)


@having("note")
def test_an_ill_scaled_problem_is_solved_or_advises_standardizing(case):
    model = fit(case)
    advised = any("ran out of steps" in note and "tandardize" in note for note in oddities(model))
    assert model.converged != advised
    assert fit(case, standardize=True).converged
