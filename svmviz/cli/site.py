"""The command `svmviz site`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from svmviz.cli.flag import Flag
from svmviz.i18n import N_, _
from svmviz.scene import Scene

SITE_FLAGS = [
    Flag("-o --output", "FOLDER", N_("The folder to write it in. Your own files there are left alone."), required=True),
    Flag("--lessons", "PATH", N_("A lesson file of your own, or a folder of them. Repeat it for more."), multiple=True),
]


def write_site(output: str, scene: Scene | None, lessons: Sequence[str]) -> None:
    """Build the site in the folder `output`, and say what to do with it."""
    from svmviz.site.builder import build_site

    folder = Path(output).expanduser()
    build_site(folder, scene, [Path(path) for path in lessons], report=partial(click.echo, err=True))
    click.echo(_("The site is in {folder}. Upload all of it to a web host.").format(folder=folder))
    command = f'python -m http.server --bind 127.0.0.1 --directory "{folder}"'
    click.echo(_("To try it on this computer: {command}").format(command=command))
