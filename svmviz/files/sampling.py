"""Samples and held-out points that keep the classes in proportion, and are the same every time."""

import numpy as np

from svmviz.arrays import Bools, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import percent, whole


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


def held_out(codes: Ints, share: float, seed: int = 0) -> Bools:
    """Which points become test points. Every class keeps a point to train on."""
    size = max(len(codes) - max(round(share * len(codes)), 1), len(np.unique(codes)))
    if size >= len(codes):
        message = _("{share} of {count} points cannot be held out, since each class needs one to train on. Add points.")
        raise SvmVizError(message.format(share=percent(share), count=whole(len(codes))))
    return ~np.isin(np.arange(len(codes)), stratified(codes, size, seed))
