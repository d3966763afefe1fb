"""A family of kernels as its file describes it, and one kernel with its numbers filled in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.registry import POSITIVE, Registry, Setting
from svmviz.svm.polynomial import Monomials

# The parameters that several families share.
GAMMA = Setting(
    "gamma",
    N_("Gamma (γ)"),
    N_("The kernel's gamma: a positive number, or scale."),
    "number",
    "scale",
    options={"scale": N_("Set γ from the points")},
    range=POSITIVE,
    slider=(1e-3, 1e3),
    symbol="γ",
    refusal=N_('gamma must be a positive number or "scale", not {value}.'),
)
COEF0 = Setting(
    "coef0",
    N_("Offset (coef0)"),
    N_("The constant in the polynomial and sigmoid kernels."),
    "number",
    None,  # the family's usual value
    symbol="coef0",
    refusal=N_("coef0 must be a finite number, not {value}."),
    advanced=True,
)


@dataclass(frozen=True, eq=False)
class Family:
    """One kind of kernel, such as RBF, whatever its parameters."""

    name: str
    title: str
    # K(a, b), for plain text and LaTeX alike: analysis/notation.py fills the fields. A setting's name is a field too.
    formula: str
    gram: Callable[["Kernel", Floats, Floats], Floats]
    mercer: Callable[["Kernel"], bool]  # whether no Gram matrix can have a negative eigenvalue
    settings: tuple[Setting, ...] = ()
    usual: Mapping[str, float] = field(default_factory=dict)  # its own values for the settings that are left at None
    monomials: Callable[["Kernel"], Monomials | None] = lambda kernel: None
    length: Callable[["Kernel"], float | None] = lambda kernel: None  # the size of the finest detail it can draw
    linear: bool = False  # K is x·z itself, so boundaries are straight
    separable: bool = False  # K is a product of one factor for each axis, each between 0 and 1
    stationary: bool = False  # K depends on x − z alone
    in_sklearn: bool = False  # SVC has it, under the same name and with the same parameters
    rank: int = 100  # menus list the kernels by rank


KERNELS: Registry[Family] = Registry(Setting("kernel", N_("Kernel"), N_("The kernel: {choices}."), "choice", "linear"))


@dataclass(frozen=True)
class Kernel:
    """A family's name, with a value for each of its parameters."""

    name: str
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0
    others: tuple[tuple[str, Any], ...] = ()  # any further settings of its family, by name

    def __post_init__(self) -> None:
        if self.name not in KERNELS:
            message = _("There is no kernel called {name}; choose one of {names}.")
            raise SvmVizError(message.format(name=self.name, names=", ".join(KERNELS)))

    @classmethod
    def of(cls, name: str, parameters: Mapping[str, Any]) -> "Kernel":
        """Return the kernel of this family with these parameters, by name."""
        common = {key: value for key, value in parameters.items() if key in ("gamma", "degree", "coef0")}
        others = tuple((key, value) for key, value in parameters.items() if key not in common)
        return cls(name, **common, others=others)

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """Return K(xᵢ, zⱼ) for X (n, d) and Z (m, d), as a new (n, m) array."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.family.gram(self, np.asarray(X, float), np.asarray(Z, float))

    @property
    def family(self) -> Family:
        return KERNELS[self.name]

    @property
    def parameters(self) -> dict[str, Any]:
        """The value of each of its family's settings."""
        known = vars(self) | dict(self.others)
        return {setting.name: known[setting.name] for setting in self.family.settings}

    @property
    def mercer(self) -> bool:
        """Whether every Gram matrix of this kernel is sure to have no negative eigenvalue."""
        return self.family.mercer(self)

    @property
    def monomials(self) -> Monomials | None:
        """The finite feature map of a kernel that has one."""
        return self.family.monomials(self)

    @property
    def length(self) -> float | None:
        """The width σ of the bump around a point, for a kernel that makes bumps."""
        return self.family.length(self)

    @property
    def linear(self) -> bool:
        return self.family.linear

    @property
    def separable(self) -> bool:
        return self.family.separable


def affine(kernel: Kernel, X: Floats, Z: Floats) -> Floats:
    """Return γ x·z + coef0 for each row x of X and each row z of Z."""
    products = X @ (kernel.gamma * Z.T)
    products += kernel.coef0
    return products
