"""Machines' values on a grid, kept for a while: a dragged point changes only the machines of its own class."""

import threading
from collections.abc import Hashable

import numpy as np
from cachetools import LRUCache

from svmviz.arrays import Floats, frozen
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.regions.grid import Grid

_MOST_BYTES = 64_000_000  # for all visitors together; one picture's surfaces take at most 48 MB
_UPKEEP = 50_000  # bytes that are counted for the function that each surface keeps alive

_kept: LRUCache[Hashable, Floats] = LRUCache(_MOST_BYTES, lambda surface: surface.nbytes + _UPKEEP)
_lock = threading.Lock()


def surfaces_of(model: Model, machines: tuple[Machine, ...], grid: Grid) -> Floats:
    """As `grid.sample`, but only those machines are sampled that have not been lately."""
    where = grid.view, len(grid.us), len(grid.vs), grid.us[0], grid.vs[0], model.scaling
    with _lock:
        known = {machine: surface for machine in machines if (surface := _kept.get((machine.f, where))) is not None}
    if new := tuple(machine for machine in machines if machine not in known):
        fresh = {machine: frozen(surface.copy()) for machine, surface in zip(new, grid.sample(model, new), strict=True)}
        with _lock:
            _kept.update({(machine.f, where): surface for machine, surface in fresh.items()})
        known |= fresh
    return known[machines[0]][None] if len(machines) == 1 else np.stack([known[machine] for machine in machines])
