"""What there is to choose. Menus, flags, files and the schema are all made from these descriptions.

A strategy or a kernel describes itself and its own settings in its own file, and registers there.
"""

import math
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, Literal, Protocol, TypeVar, cast

# "choice" is one of the options. The kinds after "switch" have one entry or more for each class.
Kind = Literal["choice", "number", "whole", "switch", "tree", "order", "weights", "matrix"]

POSITIVE = (math.ulp(0.0), 1e308)  # every finite number above zero, near enough
FINITE = (-1e308, 1e308)


@dataclass(frozen=True, eq=False)
class Setting:
    """One thing that the user can choose. Its texts are marked with N_, and whoever shows them translates them."""

    name: str
    title: str
    help: str  # one sentence; {choices} stands for the options' names
    kind: Kind
    default: Any
    options: dict[str, str] = field(default_factory=dict)  # the values that have a name, each with its title
    range: tuple[float, float] = FINITE  # the least and the greatest number that is accepted
    slider: tuple[float, float] | None = None  # the range of its slider, on a logarithmic scale
    symbol: str = ""  # as in "γ = 0.5"
    refusal: str = ""  # for a {value} that is out of range, where the general words would not do
    advanced: bool = False  # whether it is folded away at first
    in_panel: bool = True  # whether one panel of a comparison may change it
    # For a value that is made of classes: read(value, classes) checks it, and follow(value, becomes, added) is its
    # new value when the classes change. `becomes` maps each old class, in order, to its new name or to None.
    # The kind "order" needs neither.
    read: Callable[[Any, Sequence[Any]], Any] | None = None
    follow: Callable[[Any, Mapping[Any, Any], Sequence[Any]], Any] | None = None

    def __post_init__(self) -> None:
        if self.kind in ("tree", "weights", "matrix") and self.read is None:
            raise TypeError(f'The setting "{self.name}" is of kind "{self.kind}", so it needs `read` to check a value.')


# Every setting: the general ones, and those of the registered strategies and kernels.
SETTINGS: dict[str, Setting] = {}


def declare(setting: Setting) -> Setting:
    """Add a setting that always applies, and return it."""
    SETTINGS[setting.name] = setting
    return setting


class Described(Protocol):
    """What every entry of a Registry has."""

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

    def __init__(self, setting: Setting, check: Callable[[_Entry], None] = lambda entry: None) -> None:
        """`check` is called with each new entry, and raises TypeError if its description is incomplete."""
        self.setting = declare(setting)
        self._check = check
        REGISTRIES[setting.name] = self

    def register(self, entry: _Entry) -> _Entry:
        """Add an entry and its settings. It returns the entry, so it can decorate a class."""
        self._check(entry)
        name = cast(Described, entry).name
        if name in self:
            raise TypeError(f'The {self.setting.name} "{name}" exists already. Use another name, or unregister it.')
        self._set_entries([*self.values(), entry])
        return entry

    def unregister(self, name: str) -> None:
        """Remove an entry, and the settings that only it has."""
        self._set_entries([entry for key, entry in self.items() if key != name])

    def _set_entries(self, entries: Iterable[Any]) -> None:
        """Hold these entries, and bring the setting's options and SETTINGS up to date."""
        ranked = sorted(entries, key=lambda entry: entry.rank)
        settings = [setting for name, setting in SETTINGS.items() if not chooser_of(name)]
        self.clear()
        self.update({entry.name: entry for entry in ranked})
        self.setting.options.clear()
        self.setting.options.update({entry.name: entry.title for entry in ranked})
        for registry in REGISTRIES.values():
            for entry in registry.values():
                settings += entry.settings
        SETTINGS.clear()
        SETTINGS.update({setting.name: setting for setting in sorted(settings, key=_sort_key)})


REGISTRIES: dict[str, Registry[Any]] = {}


def chooser_of(name: str) -> str | None:
    """Return the setting that decides whether this one applies: "kernel" for γ, and None for C."""
    return next((chooser for chooser in REGISTRIES if options_with(name, chooser)), None)


def options_with(name: str, chooser: str) -> list[str]:
    """Return the names of the strategies, or of the kernels, that have the setting `name`."""
    entries = REGISTRIES[chooser].items()
    return [option for option, entry in entries if any(setting.name == name for setting in entry.settings)]


def _sort_key(setting: Setting) -> tuple[bool, ...]:
    """Return a key that sorts the settings for menus and help.

    The strategy and the kernel come first, and the advanced settings last.
    """
    return setting.name != "strategy", setting.name not in REGISTRIES, setting.advanced


def import_all(package: str) -> None:
    """Import every file of a package, so that a new file registers what it holds with no other change."""
    for module in pkgutil.iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")


@cache
def load_built_in() -> None:
    """Have the built-in kernels and strategies register. A Scene calls this, so no order of imports is needed."""
    import_module("svmviz.svm.kernels")
    import_module("svmviz.multiclass")
