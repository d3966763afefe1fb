"""The functions of `svmviz.picture.geometry` for the browser, where GEOS is a WebAssembly module of its own.

The work is done in `geometry.js`, which the worker registers as `svmviz_geos`. Here a shape holds only an address in
the memory of GEOS. When Python drops the shape, the address is noted, and the next call frees it.
"""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
import svmviz_geos  # type: ignore[import-not-found]
from numpy.typing import NDArray
from pyodide.ffi import to_js  # type: ignore[import-not-found, unused-ignore]

from svmviz.arrays import Bools, Floats, Ints

# Shapes that Python no longer uses. The next call tells JavaScript to free them.
_addresses_to_free: list[int] = []


class Shape:
    """A line or a polygon, or several of them as one."""

    __slots__ = ("address",)

    def __init__(self, address: int) -> None:
        self.address = address

    def __del__(self) -> None:
        _addresses_to_free.append(self.address)


Shapes = NDArray[np.object_]
Batch = Sequence[Shape] | Shapes

_run = svmviz_geos.run


def _call(operation: str, *arguments: Any) -> Floats:
    """Run an operation of geometry.js on lists or arrays of numbers, and return its result as a flat array."""
    dropped = _addresses_to_free.copy()
    del _addresses_to_free[: len(dropped)]
    # Every crossing into JavaScript is slow, so all the arrays travel as one: each one's size, and then its values.
    # The first array holds the addresses to free.
    message = array("d")
    for values in (dropped, *arguments):
        if isinstance(values, list):
            message.append(len(values))
            message.extend(values)
        else:
            message.append(values.size)
            message.frombytes(values.astype(float).tobytes())
    answer = _run(operation, to_js(message.tobytes()))
    result = np.empty(answer.length)
    answer.assign_to(result)
    return result


def _addresses(shapes: Batch) -> list[int]:
    """Return the shapes' addresses in GEOS's memory.

    The caller must hold the shapes until its call is over, or the call would free them first.
    """
    return [shape.address for shape in shapes]


def _shapes(addresses: Floats) -> Shapes:
    return np.fromiter(map(Shape, addresses.astype(np.int64).tolist()), dtype=object, count=len(addresses))


def _shapes_and_owners(pairs: Floats) -> tuple[Shapes, Ints]:
    return _shapes(pairs[0::2]), pairs[1::2].astype(np.intp)


def _flat(paths: Sequence[Floats]) -> tuple[Floats, list[int]]:
    """Return the vertices of all the paths in a row, and how many each path has."""
    return np.concatenate([np.zeros((0, 2)), *paths]), [len(path) for path in paths]


def lines(paths: Sequence[Floats]) -> Shapes:
    return _shapes(_call("lines", *_flat(paths)))


def collect(polygons: Batch) -> Shape:
    return _shapes(_call("collect", _addresses(polygons)))[0]


def parts(shapes: Batch) -> tuple[Shapes, Ints]:
    return _shapes_and_owners(_call("parts", _addresses(shapes)))


def rings(shapes: Batch) -> tuple[Shapes, Ints]:
    return _shapes_and_owners(_call("rings", _addresses(shapes)))


def vertices(shapes: Batch) -> tuple[Floats, Ints]:
    rows = _call("vertices", _addresses(shapes)).reshape(-1, 3)
    return rows[:, :2].copy(), rows[:, 2].astype(np.intp)


def count_parts(shapes: Batch) -> int:
    return int(_call("countParts", _addresses(shapes)).sum())


def count_vertices(shapes: Batch) -> int:
    return int(_call("countVertices", _addresses(shapes)).sum())


def areas(shapes: Batch) -> Floats:
    return _call("areas", _addresses(shapes))


def lengths(shapes: Batch) -> Floats:
    return _call("lengths", _addresses(shapes))


def bounds(shapes: Batch) -> Floats:
    return _call("bounds", _addresses(shapes)).reshape(-1, 4)


def inner_points(polygons: Batch) -> Floats:
    return _call("innerPoints", _addresses(polygons)).reshape(-1, 2)


def contains(polygons: Batch, owner: Ints, points: Floats) -> Bools:
    return _call("contains", _addresses(polygons), owner, points) == 1


def node(polygons: Batch, paths: Sequence[Floats]) -> Shape:
    return _shapes(_call("node", _addresses(polygons), *_flat(paths)))[0]


def polygonize(edges: Shapes) -> tuple[Shapes, Ints]:
    return _shapes_and_owners(_call("polygonize", _addresses(edges.ravel()), [edges.shape[1]]))


def clip(shapes: Batch) -> Shapes:
    return _shapes(_call("clip", _addresses(shapes)))


def intersections(first: Batch, second: Batch) -> Shapes:
    return _shapes(_call("intersections", _addresses(first), _addresses(second)))


def union(polygons: Batch, grid_size: float | None = None) -> Shape:
    return _shapes(_call("union", _addresses(polygons), [grid_size or 0]))[0]


def coverage_union(faces: Batch) -> Shape | None:
    found = _shapes(_call("coverageUnion", _addresses(faces)))
    return found[0] if len(found) else None


def merge_lines(edges: Shapes, owner: Ints) -> tuple[Shapes, Ints]:
    return _shapes_and_owners(_call("mergeLines", _addresses(edges), owner))


def make_valid(polygons: Batch) -> Shapes:
    return _shapes(_call("makeValid", _addresses(polygons)))


def simplify(shapes: Batch, tolerance: float) -> Shapes:
    return _shapes(_call("simplify", _addresses(shapes), [tolerance]))


def shapes_alive() -> int:
    """Return how many shapes GEOS holds. Only this back end has this function, for the test that nothing leaks."""
    return int(_call("countAlive")[0])


UNIT_SQUARE: Shape = _shapes(_call("unitSquare"))[0]
