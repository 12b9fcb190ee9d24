"""The `costcalc` command. Commands import what they need when they run, so that `--help` is instant."""

import io
import sys
from typing import Any

import click

from costcalc import __version__
from costcalc.commands.batch import batch
from costcalc.commands.cards import memory, power_limit, rankings, throughput, upgrade
from costcalc.commands.compare import compare
from costcalc.commands.fleet import fleet
from costcalc.commands.prices import prices
from costcalc.commands.quotes import quotes
from costcalc.commands.serve import serve
from costcalc.errors import Refusal

_BAD_INPUT = 2


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # as on standard error, for a locale without € or ×
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            for field, message in refusal.errors:
                click.echo(f"{field}: {message}", err=True)
            ctx.exit(_BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Should I buy GPUs or rent them?"""


for command in (
    serve,
    compare,
    rankings,
    memory,
    throughput,
    power_limit,
    batch,
    fleet,
    quotes,
    upgrade,
    prices,
):
    main.add_command(command)
