"""A sample that keeps the classes in proportion, and is the same every time."""

import numpy as np

from svmviz.arrays import Ints


def stratified(codes: Ints, size: int, seed: int = 0) -> Ints:
    """Return the indices of `size` points, in their old order. Every class keeps a point, if there is room."""
    random = np.random.RandomState([seed])  # NumPy never changes this generator's numbers
    classes = [np.flatnonzero(codes == code) for code in np.flatnonzero(np.bincount(codes))]
    classes.sort(key=np.min)

    # The points of all classes join one queue, and the sample is the front of it. In a class of n points,
    # the first has priority 0, and number k has priority (k + ½) / n. The lowest priority comes first.
    indices = []
    priorities = []
    for members in classes:
        shuffled = members[random.random_sample(len(members)).argsort()[:size]]
        k = np.arange(len(shuffled))
        indices.append(shuffled)
        priorities.append(np.where(k == 0, 0, (k + 0.5) / len(members)))
    queue = np.concatenate(indices)
    order = np.lexsort((queue, np.concatenate(priorities)))
    return np.sort(queue[order[:size]])
