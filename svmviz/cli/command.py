"""How a command is declared. Its help is translated, lists the flags in groups, and ends with an example."""

from collections.abc import Callable, Mapping, Sequence

import click

from svmviz.cli.flag import Flag
from svmviz.cli.table_flags import SOURCE_HELP
from svmviz.course.presets import PRESETS
from svmviz.i18n import _

# The flags under each heading of the help. A function lists its flags only when the command runs.
Groups = Mapping[str, Sequence[Flag] | Callable[[], Sequence[Flag]]]
Action = Callable[..., None]


def flags_of(groups: Groups) -> list[Flag]:
    """Return the flags of all the groups, in their order."""
    return [flag for group in groups.values() for flag in _listed(group)]


def _listed(group: Sequence[Flag] | Callable[[], Sequence[Flag]]) -> Sequence[Flag]:
    return group() if callable(group) else group


class _Translated(click.Command):
    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_(str(self.help)))


class _Subcommand(_Translated):
    groups: Groups

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        arguments = [parameter for parameter in self.params if isinstance(parameter, click.Argument)]
        self.params = [*arguments, *flags_of(self.groups)]
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the help of the flags, under a heading for each group, and then what SOURCE may be."""
        for heading, group in self.groups.items():
            records = [flag.get_help_record(ctx) for flag in _listed(group)]
            with formatter.section(_(heading)):
                formatter.write_dl([record for record in records if record])
        if any(parameter.name == "source" for parameter in self.params):
            with formatter.section("SOURCE"):
                formatter.write_text(_(SOURCE_HELP).format(presets=", ".join(PRESETS)))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Example")):
            formatter.write(f"  {self.epilog}\n")  # on one line, so that it can be copied


class Program(_Translated, click.Group):
    """The command that holds all the others."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Commands")):
            formatter.write_dl([(name, _(str(command.help))) for name, command in self.commands.items()])

    def subcommand(
        self, help: str, example: str, groups: Groups, *arguments: click.Argument
    ) -> Callable[[Action], None]:
        """Return a decorator that makes a function a command of the same name."""

        def register(action: Action) -> None:
            command = _Subcommand(action.__name__, callback=action, params=list(arguments), help=help, epilog=example)
            command.groups = groups
            self.add_command(command)

        return register
