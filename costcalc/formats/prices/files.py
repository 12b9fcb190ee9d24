"""The user's own prices from a CSV or xlsx file: all of them, or a refusal that names every bad row."""

import dataclasses
import datetime
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from costcalc import limits
from costcalc.errors import FieldError, Refusal
from costcalc.formats.dates import TimeReader, as_datetime
from costcalc.formats.dotted import Marks
from costcalc.formats.numbers import is_padded, quoted
from costcalc.formats.prices.cells import (
    PER_MILLION,
    SUMS,
    PriceCells,
    plain_text,
)
from costcalc.formats.prices.columns import (
    NUMERIC,
    Columns,
    column_name,
    is_price_column,
    kind_of_header,
    match_columns,
)
from costcalc.formats.prices.gpu_cells import RowFault, with_exact_gpus
from costcalc.formats.prices.list_layout import has_rents, is_list_column, list_layout
from costcalc.formats.prices.lists import PriceList
from costcalc.formats.prices.rows import RowReader
from costcalc.formats.tables import Row, Table, cell_text, read_table
from costcalc.formats.tables.captions import (
    NOT_PER_MILLION,
    PER_FEWER_TOKENS,
    currency_of,
    is_footnote,
    refuse_fewer_tokens,
    refuse_scaled,
)
from costcalc.formats.tables.table import as_caption
from pricing.catalog import Catalog
from pricing.names import one_of
from pricing.own.rows import OwnOffer, OwnPrice

_EXAMPLE_HEADER = "provider,instance,region,plan,gpu,gpu_count,hourly_price"
_A_THOUSAND = re.compile(r"(1 ?k|1[,. ]?000|thousand)( tokens)?", re.IGNORECASE)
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
    provider: str | None = None,
) -> PriceFile:
    """The header tells the kind of prices. A workbook may hold several kinds, a sheet for each.

    `provider` is that of the offers which name none, as in a provider's own list.
    """
    reading = _Reading(catalog, decimal, date_order, provider)
    first = read_table(file, _is_header, limits.BATCH_ROWS, sheet=sheet, example=_EXAMPLE_HEADER)
    reading.read(first, name_sheet=bool(first.other_sheets))
    for name in first.other_sheets:
        if not reading.read(read_table(file, _is_header, limits.BATCH_ROWS, sheet=name), name_sheet=True):
            reading.reader.notices.append(f"Sheet {quoted(name)} has no prices, and is left out.")
    if reading.faults:
        raise Refusal(FieldError("file", fault) for fault in reading.faults)
    if not reading.prices:
        why = [notice for notice in reading.reader.notices if notice.startswith("Row")]
        message = f"There are no prices below the header in row {first.header_line}. Add some."
        raise Refusal(FieldError("file", each) for each in (message, *why))
    prices = [price for price, _ in reading.prices.values()]
    return PriceFile(prices, list(dict.fromkeys(reading.reader.notices)))


class _Reading:
    """What has been read so far, from every sheet."""

    def __init__(
        self, catalog: Catalog, decimal: str | None, date_order: str | None, provider: str | None
    ) -> None:
        self.reader, self._decimal, self._date_order = RowReader(catalog), decimal, date_order
        self._catalog, self._provider, self._sheets_read = catalog, provider, 0
        self.prices: dict[object, tuple[OwnPrice, str]] = {}
        self.faults: list[str] = []
        self._currency = "USD"  # of the sheet's prices that name none

    def read(self, table: Table, name_sheet: bool) -> bool:
        """False for a further sheet with no prices."""
        rows = list(table.rows())
        captions = [*table.titles, *(as_caption(row.cells) for row in rows if _is_remark(row))]
        rows = [row for row in rows if not _is_remark(row)]
        self.faults += [row.problem for row in rows if row.problem]
        rows = [row for row in rows if not row.problem]
        where = f" of {quoted(str(table.sheet))}" if name_sheet else ""
        if layout := list_layout(table, rows, self._catalog, captions):
            listing = PriceList(table, rows, layout, self._catalog, self._provider)
            columns = match_columns(listing.header, table.header_line)
            marks = self._marks(table, listing.numeric, rows)
            read = [listing.offers(row, marks.stated or marks.shown) for row in rows]
            faults = [
                (row.line, fault) for row, (_, found) in zip(rows, read, strict=True) for fault in found
            ]
            rows = [offer for offers, _ in read for offer in offers]
            self.reader.notices += listing.notices(where)
        elif self._sheets_read and not kind_of_header(table.header):
            return False
        elif has_rents(table.header) and not kind_of_header(table.header):
            message = f"No column below row {table.header_line} names the GPUs. Add one, headed gpu."
            raise Refusal.of("file", message)
        else:
            header = table.header
            if (
                self._provider
                and kind_of_header(header) == "api"
                and "provider" not in map(column_name, header)
            ):
                header = [*header, "provider"]
                rows = [row._replace(cells=[*row.cells, self._provider]) for row in rows]
            columns = match_columns(header, table.header_line)
            marks = self._marks(
                table, [at for name, at in columns.positions.items() if name in NUMERIC], rows
            )
            faults = list(_split_sums(table, columns, rows))
            if columns.kind == "api":
                faults += _per_fewer_tokens(table, columns, rows, captions)
            if columns.kind == "hardware":
                columns, rows = with_exact_gpus(table, columns, rows, self._catalog, faults)
        self._sheets_read += 1
        refuse_scaled(captions)
        self._currency = currency_of(captions) or "USD"
        if self._currency != "USD":
            self.reader.notices.append(f"Prices{where} are in {self._currency}, as a title or a note says.")
        if columns.ignored:
            self.reader.notices.append(f"Columns left out: {one_of(map(quoted, columns.ignored), 'and')}.")
        unsound = {line for line, _ in faults}
        by_zone = bool(layout and "zone" in layout.roles)
        faults += self._read_rows(
            columns, [row for row in rows if row.line not in unsound], marks, where, by_zone
        )
        faults.sort(key=lambda each: each[0])
        self.faults += dict.fromkeys(f"Row {line}{where}, {column}: {why}" for line, (column, why) in faults)
        return True

    def _marks(self, table: Table, numeric: Sequence[int], rows: Sequence[Row]) -> Marks:
        shown = table.decimal_mark(numeric, rows)
        texts = (cell_text(row.cells[at]) for row in rows for at in numeric)
        return Marks(self._decimal or (shown if any(map(is_padded, texts)) else None), shown)

    def _read_rows(
        self, columns: Columns, rows: Sequence[Row], marks: Marks, where: str, by_zone: bool
    ) -> Iterator[RowFault]:
        for row, date in zip(rows, self._dates(columns, rows), strict=True):
            named = {name: row.cells[position] for name, position in columns.positions.items()}
            cells = PriceCells(named, columns.units, marks, self._currency)
            price = _READERS[columns.kind](self.reader, cells)
            if date is None and cells.has("date"):
                cells.fault(
                    "date", f"{quoted(cells.text('date'))} is not a date. Write one such as 2026-01-31."
                )
            yield from ((row.line, fault) for fault in cells.faults)
            if price:
                self._add(dataclasses.replace(price, date=date), f"Row {row.line}{where}", by_zone)

    def _add(self, price: OwnPrice, place: str, by_zone: bool) -> None:
        earlier, earlier_place = self.prices.setdefault((type(price), price.key), (price, place))
        if dataclasses.replace(earlier, note=price.note) == price:
            return
        if by_zone and isinstance(price, OwnOffer) and isinstance(earlier, OwnOffer):
            self.reader.notices.append("Where a region's zones differ in price, the lowest is kept.")
            if price.hourly_price < earlier.hourly_price:
                self.prices[type(price), price.key] = price, place
        else:
            self.faults.append(f"{place} prices the same thing as r{earlier_place[1:]}. Keep one of them.")

    def _dates(self, columns: Columns, rows: Sequence[Row]) -> Iterator[datetime.date | None]:
        position = columns.positions.get("date")
        cells = ["" if position is None else cell_text(row.cells[position]) for row in rows]
        reader = TimeReader(self._date_order)
        times = reader.read(cells, [row.line for row in rows])
        try:
            reader.settle()
        except Refusal as refusal:
            self.faults += [error.message.replace("date_order", "--date-order") for error in refusal.errors]
        for seconds, offset_s in zip(*times, strict=True):
            as_written_s = seconds if math.isnan(offset_s) else seconds + offset_s
            yield None if math.isnan(seconds) else as_datetime(as_written_s, utc=False).date()


def _is_header(text: str) -> bool:
    return is_price_column(text) or is_list_column(text)


def _split_sums(table: Table, columns: Columns, rows: Sequence[Row]) -> Iterator[RowFault]:
    for name, at in columns.positions.items():
        for row in rows if name in SUMS and columns.kind == "hardware" else ():
            if why := table.split_number(row, at, 100 if name == "system_price" else 30, often_large=True):
                yield row.line, (name, why)


def _per_fewer_tokens(
    table: Table, columns: Columns, rows: Sequence[Row], captions: Sequence[str]
) -> Iterator[RowFault]:
    """In a caption, in a price, or in a column of units that is otherwise left out."""
    if not any(map(PER_MILLION.search, table.header)):
        refuse_fewer_tokens(captions)
    for row in rows:
        for at, (header, text) in enumerate(zip(table.header, map(cell_text, row.cells), strict=False)):
            is_unit = re.search("(?i)unit|per", header) and _A_THOUSAND.fullmatch(text.strip())
            says = PER_FEWER_TOKENS.match if at == columns.positions.get("note") else PER_FEWER_TOKENS.search
            if is_unit or says(text):
                yield row.line, (plain_text(header), f"{quoted(text)} {NOT_PER_MILLION}")


def _is_remark(row: Row) -> bool:
    """A comment, a footnote, or the rule under a Markdown table's header."""
    if not "".join(map(cell_text, row.cells)).strip("-:= "):
        return True
    return is_footnote(row)
