"""A preset, and the four sources that its points can have: a list, a shape, a population or a data file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from svmviz.course.presets.shapes import Groups, Jitter, Mixture, jitter
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import short
from svmviz.scene import Label, Scene, values
from svmviz.scene.naming import name_of

MIN_COUNT = 2
MAX_COUNT = 1000  # five classes of the largest count just fill a scene
MAX_NOISE = 5.0
MAX_SEED = 2**32 - 1

_DATA = Path(__file__).parent.parent / "data"

Labelled = tuple[list[tuple[float, float]], list[Label]]  # points, and the class of each


class Recipe(NamedTuple):
    count: int  # type: ignore[assignment]  # points in a class
    noise: float  # their standard deviation from the shape
    seed: int

    def checked(self) -> "Recipe":
        """Return the recipe with clean numbers, or refuse it."""
        noise = values.number(self.noise)
        if not 0 <= noise <= MAX_NOISE:
            message = _("{name} must be a number from {least} to {most}, not {value}.")
            raise SvmVizError(
                message.format(name=name_of("noise"), least=0, most=short(MAX_NOISE), value=values.quoted(self.noise))
            )
        count = whole_number("count", self.count, MIN_COUNT, MAX_COUNT)
        return Recipe(count, noise, whole_number("seed", self.seed, 0, MAX_SEED))


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """Return the value as an int, if it is a whole number in this range."""
    number = values.number(value)
    if not (least <= number <= most and number.is_integer()):
        message = _("{name} must be a whole number from {least} to {most}, not {value}.")
        raise SvmVizError(message.format(name=name_of(name), least=least, most=most, value=values.quoted(value)))
    return int(number)


@dataclass(frozen=True)
class Preset:
    title: str  # these two are untranslated
    hint: str
    source: Groups | Callable[[int, Jitter], Groups] | Mixture | str  # the last is the name of a file
    recipe: Recipe | None = None  # the usual one, for a shape or a population
    options: Mapping[str, Any] = field(default_factory=dict)  # further arguments of the Scene
    texts: Mapping[str, str] = field(default_factory=dict)  # and those that need translating
    names: Sequence[str] = ()  # of the classes, where they are not numbered

    def scene(self, recipe: Recipe | None) -> Scene:
        """Return the preset's scene in the current language, with points made by this recipe."""
        groups = self._groups(recipe)
        classes = [_(name) for name in self.names] or self.options.get("classes", range(1, len(groups) + 1))
        arguments = {"aspect": 1, **self.options, "classes": classes}
        arguments |= {name: _(text) for name, text in self.texts.items()}
        if isinstance(self.source, Mixture) and recipe:
            arguments["population"] = self.source.population(recipe.noise, classes)
        return Scene(*_labelled(groups, classes), **arguments)

    def fresh_points(self, recipe: Recipe, classes: Sequence[Label]) -> Labelled:
        """Return more points of the same shape or population. No training seed gives these."""
        return _labelled(self._generated(recipe, f"test {recipe.seed}"), classes)

    def _groups(self, recipe: Recipe | None) -> Groups:
        """Return the points of each class: from a data file, from a fixed list, or generated from the recipe."""
        if isinstance(self.source, str):
            return _read_groups(_DATA / self.source)
        if isinstance(self.source, list):
            return self.source
        assert recipe is not None
        return self._generated(recipe, recipe.seed)

    def _generated(self, recipe: Recipe, seed: int | str) -> Groups:
        if isinstance(self.source, Mixture):
            return self.source.sample(recipe.count, recipe.noise, seed)
        assert callable(self.source)
        return self.source(recipe.count, jitter(recipe.noise, seed))


def _labelled(groups: Groups, classes: Sequence[Label]) -> Labelled:
    if len(classes) < len(groups):
        message = _("This example has {count} classes, and the scene has fewer. Open the example again.")
        raise SvmVizError(message.format(count=len(groups)))
    points = [(round(z.real, 2), round(z.imag, 2)) for group in groups for z in group]
    return points, [label for label, group in zip(classes, groups, strict=False) for _z in group]


def _read_groups(path: Path) -> Groups:
    groups: dict[str, list[complex]] = {}
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        x, y, label = line.split(",")
        groups.setdefault(label, []).append(complex(float(x), float(y)))
    return list(groups.values())
