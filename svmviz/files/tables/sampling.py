"""A sample that keeps the classes in proportion, and is the same every time."""

import heapq
import random
from collections.abc import Sequence


def stratified(labels: Sequence[str], size: int) -> list[int]:
    """The places of `size` points, in their old order. Every class keeps at least one."""
    members: dict[str, list[int]] = {}
    for place, label in enumerate(labels):
        members.setdefault(label, []).append(place)
    uniform = random.Random(0).random
    queue = []
    for places in members.values():
        # A class's k-th point is due when the sample has grown to k + ½ parts of that class.
        shuffled = sorted(places, key=lambda place: uniform())
        queue += [((k + 0.5) / len(places) if k else 0.0, place) for k, place in enumerate(shuffled)]
    return sorted(place for due, place in heapq.nsmallest(size, queue))
