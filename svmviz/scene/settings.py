"""How the machines are trained and combined: one value for each of the SETTINGS."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.numerals import short
from svmviz.registry import POSITIVE, SETTINGS, Setting, chooser_of, declare, options_with
from svmviz.scene import values
from svmviz.scene.classes import Label, read_order
from svmviz.scene.naming import name_of
from svmviz.scene.scaling import scale_gamma
from svmviz.scene.weights import CLASS_WEIGHT, point_weights
from svmviz.svm.kernels import KERNELS

declare(
    Setting(
        "C",
        N_("Penalty (C)"),
        N_("The penalty on slack: a positive number, or inf for a hard margin."),
        "number",
        1.0,
        range=(POSITIVE[0], math.inf),
        slider=(1e-3, 1e4),
        symbol="C",
        refusal=N_("C must be a positive number, or inf for a hard margin, not {value}."),
    )
)
declare(CLASS_WEIGHT)
declare(
    Setting(
        "standardize",
        N_("Standardize"),
        N_("Train on z-scores. Coordinates stay in your units."),
        "switch",
        False,
        advanced=True,
        in_panel=False,
    )
)


class Settings:
    """Each setting is an attribute. Its value is clean: `read_settings` checks what comes from outside."""

    strategy: str
    kernel: str
    C: float
    gamma: float
    standardize: bool

    def __init__(self, **chosen: Any) -> None:
        defaults = {name: setting.default for name, setting in SETTINGS.items()}
        defaults["gamma"] = 1.0  # its default, "scale", needs points to become a number
        self.__dict__.update(defaults | chosen)

    @classmethod
    def of(
        cls,
        chosen: Mapping[str, Any],
        X: Floats,
        codes: Ints,
        classes: Sequence[Label],
        sample_weight: Floats | None,
        others: "Settings | None" = None,
    ) -> "Settings":
        """Return the `chosen` settings, checked. A setting that is left out is copied from `others`, or has its
        default.

        γ = "scale" becomes a number here. It is worked out from the points X (n, d), whose classes are
        `classes[codes]`, without those of weight 0.
        """
        clean: dict[str, Any] = dict(vars(others)) if others else {"gamma": "scale"}
        clean |= read_settings(chosen, classes)
        if clean["gamma"] == "scale":
            used = point_weights(codes, classes, clean.get("class_weight"), sample_weight) > 0
            clean["gamma"] = scale_gamma(X[used], clean.get("standardize", False))
        return cls(**clean)

    def replace(self, **changes: Any) -> "Settings":
        return Settings(**vars(self) | changes)

    def applies(self, name: str) -> bool:
        """Return whether this setting has any effect, given the strategy and the kernel."""
        chooser = chooser_of(name)
        return chooser is None or getattr(self, chooser) in options_with(name, chooser)

    def in_force(self, name: str) -> Any:
        """Return the setting's value, or the kernel's usual one where it was left at None."""
        value = getattr(self, name)
        return KERNELS[self.kernel].usual.get(name) if value is None else value

    def __getattr__(self, name: str) -> Any:
        """Return the default of a setting that this object does not hold.

        A setting that was registered after these were made has its default.
        """
        if name not in SETTINGS:
            raise AttributeError(name)
        return SETTINGS[name].default

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Settings cannot be changed: use scene.replace")

    def _chosen(self) -> dict[str, Any]:
        """Return the values that differ from their defaults."""
        return {name: getattr(self, name) for name in SETTINGS if getattr(self, name) != SETTINGS[name].default}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and self._chosen() == other._chosen()

    def __hash__(self) -> int:
        return hash(frozenset(self._chosen().items()))

    def __repr__(self) -> str:
        shown = (f"{name}={self.in_force(name)!r}" for name in SETTINGS if self.applies(name))
        return f"Settings({', '.join(shown)})"


def panel_settings() -> list[str]:
    """Return the names of the settings that one panel of a comparison may change."""
    return [name for name, setting in SETTINGS.items() if setting.in_panel]


def read_settings(chosen: Mapping[str, Any], classes: Sequence[Label]) -> dict[str, Any]:
    """Return the given settings, each checked and in its clean form."""
    for name in chosen.keys() - SETTINGS.keys():
        message = _("There is no setting {name}. The settings are: {options}.")
        raise SvmVizError(message.format(name=values.quoted(name), options=", ".join(SETTINGS)))
    return {name: _read(SETTINGS[name], value, classes) for name, value in chosen.items()}


def _read(setting: Setting, value: Any, classes: Sequence[Label]) -> Any:
    """Return one setting's value, checked according to its kind. A value that names classes must name these."""
    if value is None and setting.default is None:
        return None
    if isinstance(value, str) and value in setting.options:
        return str(value)
    if setting.kind == "switch":
        return read_switch(setting.name, value)
    if setting.kind in ("number", "whole"):
        return _read_number(setting, value)
    if setting.kind == "order":
        return read_order(value, classes)
    if setting.read is None or (isinstance(value, str) and setting.options):
        return values.choice(setting.name, value, setting.options)
    return setting.read(value, classes)


def _read_number(setting: Setting, value: object) -> float:
    """Return the value as a number in the setting's range, or raise SvmVizError with that range."""
    number = values.number(value)
    least, most = setting.range
    must_be_whole = setting.kind == "whole"
    if least <= number <= most and (number.is_integer() or not must_be_whole):
        return int(number) if must_be_whole else number
    if setting.refusal:
        message = _(setting.refusal).replace(setting.name, "{name}", 1)
    elif must_be_whole:
        message = _("{name} must be a whole number from {least} to {most}, not {value}.")
    else:
        message = _("{name} must be a number from {least} to {most}, not {value}.")
    name = name_of(setting.name)
    raise SvmVizError(message.format(name=name, least=short(least), most=short(most), value=values.quoted(value)))


def read_switch(name: str, value: object) -> bool:
    """Return the value if it is true or false."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    message = _("{name} must be true or false, not {value}.")
    raise SvmVizError(message.format(name=name_of(name), value=values.quoted(value)))
