"""A sample that keeps the classes in proportion, and is the same every time."""

import numpy as np

from svmviz.arrays import Ints


def stratified(codes: Ints, size: int, seed: int = 0) -> Ints:
    """The places of `size` points, in their old order. Every class keeps at least one, if there is room."""
    uniform = np.random.RandomState([seed]).random_sample  # NumPy never changes this generator's numbers
    places, due = [], []
    for members in sorted((np.flatnonzero(codes == code) for code in np.flatnonzero(np.bincount(codes))), key=np.min):
        places.append(members[uniform(len(members)).argsort()[:size]])
        # A class's k-th point is due when the sample has grown to k + ½ parts of that class.
        k = np.arange(len(places[-1]))
        due.append(np.where(k, (k + 0.5) / len(members), 0))
    queue = np.concatenate(places)
    return np.sort(queue[np.lexsort((queue, np.concatenate(due)))[:size]])
