"""The user's own prices from a CSV or xlsx file: all of them, or a refusal that names every bad row."""

import dataclasses
import datetime
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from costcalc import limits
from costcalc.errors import FieldError, Refusal
from costcalc.formats.dates import TimeReader, as_datetime
from costcalc.formats.numbers import quoted
from costcalc.formats.prices.cells import PriceCells
from costcalc.formats.prices.columns import NUMERIC, Columns, is_price_column, kind_of_header, match_columns
from costcalc.formats.prices.rows import RowReader
from costcalc.formats.tables import Row, Table, cell_text, read_table
from pricing.catalog import Catalog
from pricing.names import one_of
from pricing.own.rows import OwnPrice

_EXAMPLE_HEADER = "provider,instance,region,plan,gpu,gpu_count,hourly_price"
_READERS: dict[str, Callable[[RowReader, PriceCells], OwnPrice | None]] = {
    "offers": RowReader.offer,
    "hardware": RowReader.hardware,
    "electricity": RowReader.tariff,
    "discounts": RowReader.discount,
    "api": RowReader.api_price,
}


@dataclass(frozen=True, slots=True)
class PriceFile:
    prices: list[OwnPrice]
    notices: list[str]


def read_price_file(
    file: BinaryIO,
    catalog: Catalog,
    *,
    decimal: str | None = None,
    date_order: str | None = None,
    sheet: str | None = None,
) -> PriceFile:
    """The header tells the kind of prices. A workbook may hold several kinds, a sheet for each."""
    reading = _Reading(RowReader(catalog), decimal, date_order)
    first = read_table(file, is_price_column, limits.BATCH_ROWS, sheet=sheet, example=_EXAMPLE_HEADER)
    reading.read(first, name_sheet=bool(first.other_sheets))
    for name in first.other_sheets:
        table = read_table(file, is_price_column, limits.BATCH_ROWS, sheet=name)
        if kind_of_header(table.header):
            reading.read(table, name_sheet=True)
        else:
            reading.reader.notices.append(f"Sheet {quoted(name)} has no prices, and is left out.")
    if reading.faults:
        raise Refusal(FieldError("file", fault) for fault in reading.faults)
    if not reading.prices:
        raise Refusal.of(
            "file", f"There are no prices below the header in row {first.header_line}. Add some."
        )
    prices = [price for price, _ in reading.prices.values()]
    return PriceFile(prices, list(dict.fromkeys(reading.reader.notices)))


class _Reading:
    """What has been read so far, from every sheet."""

    def __init__(self, reader: RowReader, decimal: str | None, date_order: str | None) -> None:
        self.reader, self._decimal, self._date_order = reader, decimal, date_order
        self.prices: dict[object, tuple[OwnPrice, str]] = {}
        self.faults: list[str] = []

    def read(self, table: Table, name_sheet: bool) -> None:
        columns = match_columns(table.header, table.header_line)
        if columns.ignored:
            self.reader.notices.append(f"Columns left out: {one_of(map(quoted, columns.ignored), 'and')}.")
        rows = [row for row in table.rows() if not _is_remark(row)]
        numeric = [position for name, position in columns.positions.items() if name in NUMERIC]
        decimal = self._decimal or table.decimal_mark(numeric, rows)
        for row, date in zip(rows, self._dates(columns, rows), strict=True):
            place = f"Row {row.line}" + (f" of {quoted(str(table.sheet))}" if name_sheet else "")
            if row.problem:
                self.faults.append(row.problem)
                continue
            named = {name: row.cells[position] for name, position in columns.positions.items()}
            cells = PriceCells(named, columns.units, decimal)
            price = _READERS[columns.kind](self.reader, cells)
            if date is None and cells.has("date"):
                cells.fault(
                    "date", f"{quoted(cells.text('date'))} is not a date. Write one such as 2026-01-31."
                )
            self.faults += [
                f"{place}, {column}: {message}" for column, message in dict.fromkeys(cells.faults)
            ]
            if price:
                self._add(dataclasses.replace(price, date=date), place)

    def _add(self, price: OwnPrice, place: str) -> None:
        earlier, earlier_place = self.prices.setdefault((type(price), price.key), (price, place))
        if dataclasses.replace(earlier, note=price.note) != price:
            self.faults.append(f"{place} prices the same thing as r{earlier_place[1:]}. Keep one of them.")

    def _dates(self, columns: Columns, rows: Sequence[Row]) -> Iterator[datetime.date | None]:
        position = columns.positions.get("date")
        cells = ["" if position is None or row.problem else cell_text(row.cells[position]) for row in rows]
        reader = TimeReader(self._date_order)
        times = reader.read(cells, [row.line for row in rows])
        try:
            reader.settle()
        except Refusal as refusal:
            self.faults += [error.message.replace("date_order", "--date-order") for error in refusal.errors]
        for seconds, offset_s in zip(*times, strict=True):
            as_written_s = seconds if math.isnan(offset_s) else seconds + offset_s
            yield None if math.isnan(seconds) else as_datetime(as_written_s, utc=False).date()


def _is_remark(row: Row) -> bool:
    return cell_text(row.cells[0]).lstrip().startswith("#") and not any(map(cell_text, row.cells[2:]))
