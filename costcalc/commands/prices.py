"""`costcalc prices`: refresh public prices, keep your own, and see the snapshots."""

import datetime
import io
from typing import TYPE_CHECKING, BinaryIO

import click

from costcalc import limits
from costcalc.commands.asking import decimal_option
from costcalc.commands.refresh import refresh, writing_snapshot
from costcalc.errors import FieldError, Refusal
from costcalc.formats.prices.templates import TEMPLATES

if TYPE_CHECKING:
    from pricing.own.rows import OwnPrice

_ROWS_SHOWN_ON_IMPORT = 30


@click.group()
def prices() -> None:
    """Refresh public prices, and keep your own."""


prices.add_command(refresh)


@prices.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--sheet", help="The one sheet of a workbook to read. Default: all that hold prices.")
@click.option("--provider", help="Whose prices these are, where the file does not say.")
@decimal_option
@click.option("--date-order", type=click.Choice(["day_first", "month_first"]), help="How to read 01/02/2026.")
@click.option("--dry-run", is_flag=True, help="Check the file and show its prices, but store nothing.")
def import_file(
    file: BinaryIO,
    sheet: str | None,
    provider: str | None,
    decimal: str | None,
    date_order: str | None,
    dry_run: bool,
) -> None:
    """Import your offers, hardware quotes, tariffs, discounts or API prices from a CSV or xlsx FILE.

    They outrank public prices and survive refreshes. A file with a bad row imports nothing.
    `costcalc prices template KIND` prints a file to start from.
    """
    from costcalc.commands.price_output import show_prices
    from costcalc.formats.prices.files import read_price_file
    from costcalc.inputs.wording import counted
    from pricing.own.prices import import_prices
    from pricing.snapshots import load_catalog

    seekable = file if file.seekable() else io.BytesIO(file.read(limits.UPLOAD_BYTES + 1))
    catalog = load_catalog()
    found = read_price_file(
        seekable, catalog, decimal=decimal, date_order=date_order, sheet=sheet, provider=provider
    )
    in_file = counted(len(found.prices), "price")
    if dry_run or len(found.prices) <= _ROWS_SHOWN_ON_IMPORT:
        show_prices(catalog, found.prices)
    for notice in found.notices:
        click.echo(f"Note: {notice}")
    if dry_run:
        click.echo(f"The file has {in_file}. Nothing was stored.")
        return
    with writing_snapshot():
        done = import_prices(found.prices, datetime.date.today())
    if done.added or done.changed:
        counts = f"{done.added} new, {done.changed} changed, {done.unchanged} unchanged"
        click.echo(f"Imported {in_file} ({counts}). The catalog is now {done.catalog.id}.")
    else:
        click.echo(
            f"Nothing changed: these prices were there already. The catalog is still {done.catalog.id}."
        )


@prices.command()
@click.argument("kind", type=click.Choice(list(TEMPLATES)))
def template(kind: str) -> None:
    """Print an example file to fill in and import."""
    click.echo(TEMPLATES[kind], nl=False)


@prices.command("list")
@click.option("--catalog", "catalog_id", metavar="ID", help="A snapshot to look in. Default: the newest.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def list_prices(catalog_id: str | None, as_json: bool) -> None:
    """List your own prices."""
    from costcalc.commands.price_output import prices_json, show_prices
    from costcalc.inputs.asked import open_catalog
    from costcalc.inputs.wording import counted
    from pricing.own.prices import own_prices

    catalog = open_catalog(catalog_id)
    rows = own_prices(catalog)
    if as_json:
        click.echo(prices_json(catalog, rows))
    elif rows:
        show_prices(catalog, rows)
        click.echo(f"Catalog {catalog.id} has {counted(len(rows), 'price')} of your own.")
    else:
        click.echo(f"Catalog {catalog.id} has no prices of your own. Add some: costcalc prices import FILE")


@prices.command()
@click.argument("names", nargs=-1, metavar="[WHAT]...")
@click.option("--all", "everything", is_flag=True, help="Remove all of your own prices.")
def remove(names: tuple[str, ...], everything: bool) -> None:
    """Remove your own prices, so that public ones apply again.

    WHAT is an id from `costcalc prices list`, a provider, or a kind: offers, hardware, electricity,
    discounts or api. Earlier snapshots keep the prices that they had.
    """
    from costcalc.inputs.wording import counted
    from pricing.own.prices import remove_prices

    if bool(names) == everything:
        raise click.UsageError("Give either ids, providers or kinds to remove, or --all.")
    with writing_snapshot():
        catalog, count = remove_prices(lambda stored: stored if everything else _chosen(stored, names))
    click.echo(f"Removed {counted(count, 'price')}. The catalog is {catalog.id}.")


def _chosen(stored: list["OwnPrice"], names: tuple[str, ...]) -> list["OwnPrice"]:
    from pricing.names import name_key, shortened
    from pricing.own.prices import kind_of, price_id

    by_name: dict[str, list[OwnPrice]] = {}
    for row in stored:
        for name in filter(None, (price_id(row), kind_of(row), getattr(row, "provider", ""))):
            by_name.setdefault(name_key(name), []).append(row)
    if unknown := [name for name in names if name_key(name) not in by_name]:
        remedy = "matches none of your own prices, so nothing was removed. See `costcalc prices list`."
        raise Refusal(FieldError("WHAT", f"{shortened(name)} {remedy}") for name in unknown)
    return [row for name in names for row in by_name[name_key(name)]]


@prices.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def snapshots(as_json: bool) -> None:
    """List the catalogs that `catalog=ID` can name, and check each. Exits with 1 if any is damaged."""
    from costcalc.commands.price_output import show_snapshots, snapshots_json
    from pricing.snapshots import check_snapshots, data_folder, list_catalogs

    problems = check_snapshots()
    whole = [each for each in list_catalogs() if each.id not in problems]
    if as_json:
        click.echo(snapshots_json(whole, problems))
    else:
        show_snapshots(whole)
        click.echo(f"Data folder: {data_folder()}")
    if problems:
        raise click.ClickException("\n".join(problems.values()))
