"""`costcalc fleet`."""

import contextlib
import time
from collections.abc import Callable, Iterator

import click

from costcalc.commands.asking import Asking, asking
from costcalc.errors import Unreadable

_WORTH_TELLING_S = 1.0


def _in_lines() -> Callable[[float], None]:
    """For a log file or a pipe, which cannot show a bar: a line now and then, and none for a quick read."""
    last_s = time.monotonic()

    def tell(share: float) -> None:
        nonlocal last_s
        if time.monotonic() - last_s >= _WORTH_TELLING_S:
            last_s = time.monotonic()
            click.echo(f"Reading the log: {share:.0%}", err=True)

    return tell


@contextlib.contextmanager
def _progress() -> Iterator[Callable[[float], None]]:
    """On standard error. A terminal's bar is gone when the log is read."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        yield _in_lines()
        return
    with Progress(console=console, transient=True) as bar:
        task = bar.add_task("Reading the log", total=1)
        yield lambda share: bar.update(task, completed=share)


@click.command()
@click.argument("file")
@asking
def fleet(given: Asking, file: str) -> None:
    """How many GPUs to own, from a usage log.

    FILE is the log, - for standard input, or a JSON request with a usage list.

    \b
    costcalc fleet examples/usage.csv reference_gpu=H100
    costcalc fleet jobs.txt buy.gpu_count=8 system_price=250000 hourly_price=20
    """
    from costcalc.api.fleet import FLEET, answer_log
    from costcalc.commands.fleet_output import show_fleet

    if file.lower().endswith(".json"):
        answer = FLEET.answer(given.read(FLEET.form, file))
    else:
        checked = given.read(FLEET.form)
        try:
            with click.open_file(file, "rb") as log, _progress() as progress:
                answer = answer_log(checked, log, given.mark, progress)  # type: ignore[arg-type]
        except OSError as error:
            message = f"{error.strerror}. Give the usage log first, then the fields."
            raise Unreadable.of(click.format_filename(file), message) from None
    given.print(answer, show_fleet)
