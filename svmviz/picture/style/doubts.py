"""How each kind of no-man's-land is named and drawn."""

from typing import NamedTuple

from svmviz.i18n import N_
from svmviz.multiclass.rule import Doubt


class DoubtStyle(NamedTuple):
    name: str  # untranslated
    hatch: str
    darkening: float  # how far its yellow goes towards the colour of the hatching


DOUBTS: dict[int, DoubtStyle] = {
    Doubt.TIE: DoubtStyle(N_("No-man's-land"), "/", darkening=0.0),
    Doubt.UNCLAIMED: DoubtStyle(N_("Unclaimed"), "/", darkening=0.0),
    Doubt.CONTESTED: DoubtStyle(N_("Contested"), "/\\", darkening=0.22),
    Doubt.ORDER: DoubtStyle(N_("Depends on the order"), "/", darkening=0.0),
}
