"""`costcalc compare`."""

from pathlib import Path

import click

from costcalc.commands.asking import Asking, asking
from costcalc.errors import Refusal


def _save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        remedy = "Close the file if it is open, or give another path."
        raise Refusal.of("--xlsx", f"{click.format_filename(path)}: {error.strerror}. {remedy}") from None
    click.echo(f"Wrote {click.format_filename(path)}.", err=True)


def _workbook_path(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """`--xlsx request.json` must not overwrite the request."""
    if path and path.suffix.lower() != ".xlsx":
        raise click.BadParameter("Give the name of the workbook to write, ending in .xlsx.")
    return path


@click.command()
@asking
@click.option(
    "--xlsx",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_workbook_path,
    help="Also write the answer to this file, as a workbook of live formulas.",
)
def compare(given: Asking, xlsx: Path | None) -> None:
    """Buy or rent?

    \b
    costcalc compare hours_per_week=30 min_vram_gb=24 location=US-CA
    costcalc compare request.json include=sensitivity,risk
    """
    from costcalc.api.compare import COMPARE, answer_with_workbook
    from costcalc.commands.compare_output import show_comparison
    from costcalc.commands.showing import say

    checked = given.read(COMPARE.form)
    if xlsx:
        answer, workbook = answer_with_workbook(checked)
        _save(xlsx, workbook)
    else:
        answer = COMPARE.answer(checked)
    given.print(answer, show_comparison)
    if not (given.as_json or given.assumptions):
        say(f"{len(answer['assumptions'])} values were assumed: --assumptions lists them.", "dim")
