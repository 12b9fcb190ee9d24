"""Own prices and snapshots, as tables for people and as JSON for scripts."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence

import click
import orjson
from rich.cells import cell_len, set_cell_size

from pricing.catalog import Catalog
from pricing.own.effective import why_unusable
from pricing.own.prices import kind_of, price_id
from pricing.own.rows import OwnHardwarePrice, OwnOffer, OwnPrice, OwnTariff
from pricing.snapshots import CatalogInfo


def _show_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """One line a row, never cut or wrapped, so that ids can be copied and lines searched."""
    lines = [header, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        click.secho("  ".join(map(set_cell_size, line, widths)).rstrip(), bold=number == 0)


def _subject_and_price(row: OwnPrice) -> tuple[str, str]:
    if isinstance(row, OwnOffer):
        plan = f"{row.plan} {row.commitment_months} months" if row.commitment_months else row.plan
        parts = (row.provider, row.instance, row.region, f"{row.gpu_count} x {row.gpu}", plan)
        upfront = f" + {row.upfront_price:,.12g} upfront" if row.upfront_price else ""
        return ", ".join(filter(None, parts)), f"{row.hourly_price:,.12g} {row.currency}/h{upfront}"
    if isinstance(row, OwnHardwarePrice):
        subject = f"machine with {row.system_gpus} x {row.gpu}" if row.system_gpus else row.gpu
        return f"{subject}, {row.condition}", f"{row.price:,.12g} {row.currency}"
    if isinstance(row, OwnTariff):
        return (
            f"{row.location}, {row.sector or 'every sector'}",
            f"{row.price_per_kwh:.12g} {row.currency}/kWh",
        )
    return f"{row.provider}, {row.plan or 'every plan'}", f"{row.discount * 100:.10g}% off"


def show_prices(catalog: Catalog, rows: Sequence[OwnPrice]) -> None:
    def note(row: OwnPrice) -> str:
        reason = why_unusable(catalog, row)
        return f"NOT IN USE: {reason}" if reason else row.note

    _show_table(
        ("id", "kind", "for", "price", "date", "note"),
        (
            (price_id(row), kind_of(row), *_subject_and_price(row), str(row.date or ""), note(row))
            for row in rows
        ),
    )


def prices_json(catalog: Catalog, rows: Sequence[OwnPrice]) -> bytes:
    items = [
        {"id": price_id(row), "kind": kind_of(row), **dataclasses.asdict(row)}
        | {"in_use": why_unusable(catalog, row) is None}
        for row in rows
    ]
    return orjson.dumps({"catalog": catalog.id, "items": items}, option=orjson.OPT_INDENT_2)


def show_snapshots(catalogs: Sequence[CatalogInfo]) -> None:
    def cells(each: CatalogInfo) -> tuple[str, ...]:
        state = ["in force"] * (each is catalogs[0]) + ["bundled"] * each.bundled
        by_status: dict[str, list[str]] = {}
        for name, outcome in each.feeds.items():
            by_status.setdefault(outcome.status, []).append(name)
        feeds = "; ".join(f"{status}: {', '.join(names)}" for status, names in sorted(by_status.items()))
        return each.id, f"{each.created:%Y-%m-%d %H:%M}" if each.created else "", ", ".join(state), feeds

    _show_table(("id", "written (UTC)", "state", "feeds"), map(cells, catalogs))


def snapshots_json(catalogs: Sequence[CatalogInfo], problems: Mapping[str, str]) -> bytes:
    return orjson.dumps({"items": catalogs, "damaged": problems}, option=orjson.OPT_INDENT_2)
