"""What there is to choose. Menus, flags, files and the schema are all made from these descriptions.

A strategy or a kernel describes itself and its own settings in its own file, and registers there.
"""

import math
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal, Protocol, TypeVar

# "choice" is one of the options. The kinds after "switch" have one entry or more for each class.
Kind = Literal["choice", "number", "whole", "switch", "tree", "order", "weights", "matrix"]

POSITIVE = (math.ulp(0.0), 1e308)  # every finite number above zero, near enough
FINITE = (-1e308, 1e308)


@dataclass(frozen=True, eq=False)
class Setting:
    """Its words are marked with N_, and whoever shows them translates them."""

    name: str
    title: str
    help: str  # one sentence; {choices} stands for the options' names
    kind: Kind
    default: Any
    options: dict[str, str] = field(default_factory=dict)  # the values that have a name, each with its title
    range: tuple[float, float] = FINITE  # the least and the greatest number that is accepted
    slider: tuple[float, float] | None = None  # the usual stretch, on a logarithmic scale
    symbol: str = ""  # as in "γ = 0.5"
    refusal: str = ""  # for a {value} that is out of range, where the general words would not do
    advanced: bool = False
    in_panel: bool = True  # whether one panel of a comparison may change it
    # For a value that is made of classes: read(value, classes) checks it, and follow(value, becomes, added) is its
    # new value when the classes change. `becomes` maps each old class, in order, to its new name or to None.
    read: Callable[[Any, Sequence[Any]], Any] | None = None
    follow: Callable[[Any, Mapping[Any, Any], Sequence[Any]], Any] | None = None


# Every setting: the general ones, and those of the registered strategies and kernels.
SETTINGS: dict[str, Setting] = {}


def declare(setting: Setting) -> Setting:
    """Add a setting that always applies."""
    SETTINGS[setting.name] = setting
    return setting


class Described(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def settings(self) -> Sequence[Setting]: ...
    @property
    def rank(self) -> int: ...


_Entry = TypeVar("_Entry")


class Registry(dict[str, _Entry]):
    """The options of one setting by name, in the order of their ranks. Each may bring settings of its own."""

    def __init__(self, setting: Setting) -> None:
        self.setting = declare(setting)
        REGISTRIES[setting.name] = self

    def register(self, entry: _Entry) -> _Entry:
        self._hold([*self.values(), entry])
        return entry

    def unregister(self, name: str) -> None:
        self._hold([entry for key, entry in self.items() if key != name])

    def _hold(self, entries: Iterable[Any]) -> None:
        ranked: list[Described] = sorted(entries, key=lambda entry: entry.rank)
        general = [setting for name, setting in SETTINGS.items() if not chooser_of(name)]
        self.clear()
        self.update({entry.name: entry for entry in ranked})  # type: ignore[misc]
        self.setting.options.clear()
        self.setting.options.update({entry.name: entry.title for entry in ranked})
        brought = [own for registry in REGISTRIES.values() for entry in registry.values() for own in entry.settings]
        SETTINGS.clear()
        SETTINGS.update({setting.name: setting for setting in sorted([*general, *brought], key=_place)})


REGISTRIES: dict[str, Registry[Any]] = {}


def chooser_of(name: str) -> str | None:
    """The setting on which it depends whether this one applies: "kernel" for γ, and None for C."""
    return next((chooser for chooser in REGISTRIES if options_with(name, chooser)), None)


def options_with(name: str, chooser: str) -> list[str]:
    """The strategies, or the kernels, that have this setting."""
    return [key for key, entry in REGISTRIES[chooser].items() if any(own.name == name for own in entry.settings)]


def _place(setting: Setting) -> tuple[bool, ...]:
    """The strategy and the kernel come first, and the advanced settings last."""
    return setting.name != "strategy", setting.name not in REGISTRIES, setting.advanced


def import_all(package: str) -> None:
    """Import every file of a package, so that a new file registers what it holds with no other change."""
    for module in pkgutil.iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")
