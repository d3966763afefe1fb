"""One flag of the command line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import click

from svmviz.i18n import _


class Flag(click.Option):
    """An option that is None unless given, and whose help is translated when it is shown."""

    def __init__(
        self,
        names: str,
        metavar: str | Iterable[str] | None,
        help: str,
        read: Callable[[Any], Any] | None = None,
        **more: Any,
    ) -> None:
        self.choices = "" if isinstance(metavar, str | None) else ", ".join(metavar)
        self.message = help
        if read:
            more["callback"] = lambda context, flag, value: None if value in (None, ()) else read(value)
        if metavar is None:
            more |= {"is_flag": True, "default": None}
        shown = metavar if isinstance(metavar, str | None) else "NAME"
        super().__init__(names.split(), metavar=shown, **more)

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = _(self.message).format(choices=self.choices)
        return super().get_help_record(ctx)


def given(group: Sequence[Flag], chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The values of those of the group's flags that were given."""
    return {flag.name: chosen[flag.name] for flag in group if flag.name and chosen.get(flag.name) is not None}
