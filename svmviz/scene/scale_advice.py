"""When points should be standardized. Opening a table and the notes beside a picture both go by this."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _

# Distances all but ignore an axis whose spread is this many times smaller than the other's.
_LOPSIDED = 5.0
# This many spreads from 0, as years are, points look all alike to a polynomial and to the default γ.
_FAR = 50.0
# Outside this range of spreads, the usual values of C give a margin that is far too soft or too hard.
_USUAL_SPREADS = (0.1, 100.0)


def why_standardize(points: Floats) -> str | None:
    """Return one sentence on what is wrong with the points' scales, without the remedy. None if nothing is."""
    if not len(points):
        return None
    varying = points.min(axis=0) < points.max(axis=0)
    if not varying.any():
        return None
    spreads = points.std(axis=0)[varying]
    if spreads.max() > _LOPSIDED * spreads.min():
        return _("The axes have very different spreads, so distances come almost wholly from the wider one.")
    if np.abs(points.mean(axis=0)).max() > _FAR * spreads.max():
        return _("The points lie far from 0 for their spread, which upsets curved kernels and the default γ.")
    if spreads.max() < _USUAL_SPREADS[0]:
        return _("The points are so close together that the usual values of C give far too soft a margin.")
    if spreads.max() > _USUAL_SPREADS[1]:
        return _("The points are so far apart that the usual values of C give far too hard a margin.")
    return None
