"""One flag of the command line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import click

from svmviz.i18n import _


class Flag(click.Option):
    """An option that is None unless it is given, and whose help is translated when it is shown.

    names: its spellings, with spaces between them, and last the name of its value if that differs.
    metavar: what the help calls its value; or its choices, for {choices} in the help; or None for a switch.
    read: turns what was typed into its value.
    """

    def __init__(
        self,
        names: str,
        metavar: str | Iterable[str] | None,
        help: str,
        read: Callable[[Any], Any] | None = None,
        **more: Any,
    ) -> None:
        """Make a flag with these `names`, such as "-o --output". `more` goes to Click's Option.

        `metavar` is the word that stands for the value in the help, or the values to choose from, or None for a switch.
        `read` turns the typed text into the value.
        """
        self.message = help
        self.choices = ""
        if metavar is None:
            more |= {"is_flag": True, "default": None}
        elif not isinstance(metavar, str):
            self.choices = ", ".join(metavar)
            metavar = "NAME"
        if read:
            more["callback"] = lambda _context, _flag, value: None if value in (None, ()) else read(value)
        super().__init__(names.split(), metavar=metavar, **more)

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = _(self.message).format(choices=self.choices)
        return super().get_help_record(ctx)


def flag_values(group: Sequence[Flag], chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Return the value of each of the group's flags that was given, by its name."""
    return {flag.name: chosen[flag.name] for flag in group if flag.name and chosen.get(flag.name) is not None}
