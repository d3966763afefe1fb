"""The population that a scene's points are a sample of: a mixture of Gaussians with independent axes."""

from collections.abc import Sequence
from numbers import Real
from typing import Annotated, Any

from pydantic import Field

from svmviz.scene import limits
from svmviz.scene.classes import Label, find
from svmviz.scene.validation import NUMBER, Coordinate, Document, checked, rule

Deviation = Annotated[float, Field(ge=1 / limits.MAX_COORDINATE, le=limits.MAX_COORDINATE), NUMBER]
Weight = Annotated[float, Field(gt=0, le=limits.MAX_WEIGHT), NUMBER]


def _for_both_axes(deviation: object) -> object:
    return (deviation, deviation) if isinstance(deviation, Real) else deviation


class Component(Document):
    """One Gaussian of the mixture. Its share of the population is its weight divided by the sum of all weights."""

    label: Any = Field(alias="class")
    mean: tuple[Coordinate, Coordinate]
    sd: Annotated[tuple[Deviation, Deviation], rule(_for_both_axes)]  # the standard deviation along each axis
    weight: Weight = 1.0

    def of_class(self, label: Label) -> "Component":
        return self.model_copy(update={"label": label})


Population = tuple[Component, ...]
_POPULATION: Any = Annotated[Population, Field(max_length=limits.MAX_COMPONENTS)]


def read_population(value: Any, classes: Sequence[Label]) -> Population:
    """Return the components of a list such as [{"class": 1, "mean": [0, 0], "sd": 2}], checked."""
    components = checked(_POPULATION, () if value is None else value, "population")
    return tuple(component.of_class(find(component.label, classes)) for component in components)
