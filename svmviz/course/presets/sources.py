"""A preset, and the three places that its points can come from: a list, a shape or a data file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from svmviz.course.presets.shapes import Groups, Jitter, jitter
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import short
from svmviz.scene import Label, Scene, values

MIN_COUNT, MAX_COUNT = 2, 1000  # five classes of the largest count just fill a scene
MAX_NOISE = 5.0
MAX_SEED = 2**32 - 1

_DATA = Path(__file__).parent.parent / "data"

Labelled = tuple[list[tuple[float, float]], list[Label]]  # points, and the class of each


class Recipe(NamedTuple):
    count: int  # type: ignore[assignment]  # points in a class
    noise: float  # their standard deviation from the shape
    seed: int

    def checked(self) -> "Recipe":
        noise = values.number(self.noise)
        if not 0 <= noise <= MAX_NOISE:
            raise SvmVizError(
                _("noise must be a number from 0 to {most}, not {value}.").format(
                    most=short(MAX_NOISE), value=values.quoted(self.noise)
                )
            )
        return Recipe(
            whole_number("count", self.count, MIN_COUNT, MAX_COUNT), noise, whole_number("seed", self.seed, 0, MAX_SEED)
        )


def whole_number(name: str, value: object, least: int, most: int) -> int:
    number = values.number(value)
    if not (least <= number <= most and number.is_integer()):
        raise SvmVizError(
            _("{name} must be a whole number from {least} to {most}, not {value}.").format(
                name=name, least=least, most=most, value=values.quoted(value)
            )
        )
    return int(number)


@dataclass(frozen=True)
class Preset:
    title: str  # these two are untranslated
    hint: str
    source: Groups | Callable[[int, Jitter], Groups] | str  # the points, their shape, or their file
    recipe: Recipe | None = None  # the usual one, for a shape
    options: Mapping[str, Any] = field(default_factory=dict)  # further arguments of the Scene
    texts: Mapping[str, str] = field(default_factory=dict)  # and those that need translating
    names: Sequence[str] = ()  # of the classes, where they are not numbered

    def scene(self, recipe: Recipe | None) -> Scene:
        groups = self._groups(recipe)
        classes = [_(name) for name in self.names] or self.options.get("classes", range(1, len(groups) + 1))
        texts = {name: _(text) for name, text in self.texts.items()}
        return Scene(*_labelled(groups, classes), **{"aspect": 1, **self.options, **texts, "classes": classes})

    def fresh_points(self, recipe: Recipe, classes: Sequence[Label]) -> Labelled:
        """More points of the same shape. No training seed gives these."""
        assert callable(self.source)
        return _labelled(self.source(recipe.count, jitter(recipe.noise, f"test {recipe.seed}")), classes)

    def _groups(self, recipe: Recipe | None) -> Groups:
        if isinstance(self.source, str):
            return _read_groups(_DATA / self.source)
        if isinstance(self.source, list):
            return self.source
        assert recipe is not None
        return self.source(recipe.count, jitter(recipe.noise, recipe.seed))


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
