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
_FUNCTION_BYTES = 50_000  # counted for the function that each surface keeps alive

_cache: LRUCache[Hashable, Floats] = LRUCache(_MOST_BYTES, lambda surface: surface.nbytes + _FUNCTION_BYTES)
_lock = threading.Lock()


def surfaces_of(model: Model, machines: tuple[Machine, ...], grid: Grid) -> Floats:
    """Return the machines' values on the grid, shape (machines, rows, columns). Recent ones are reused."""
    grid_key = (grid.view, len(grid.us), len(grid.vs), grid.us[0], grid.vs[0], model.scaling)
    with _lock:
        surfaces = [_cache.get((machine.f, grid_key)) for machine in machines]
    known = {machine: surface for machine, surface in zip(machines, surfaces, strict=True) if surface is not None}
    missing = tuple(machine for machine in machines if machine not in known)
    if missing:
        for machine, surface in zip(missing, grid.sample(model, missing), strict=True):
            known[machine] = frozen(surface.copy())
        with _lock:
            _cache.update({(machine.f, grid_key): known[machine] for machine in missing})
    if len(machines) == 1:
        return known[machines[0]][None]
    return np.stack([known[machine] for machine in machines])
