"""A batch file: each row as a question, and as the cells that go back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO

from costcalc import limits
from costcalc.errors import FieldError, Refusal
from costcalc.formats.batch.defaults import AMOUNT_FIELDS, Defaults
from costcalc.formats.batch.headers import FieldColumn, Headers
from costcalc.formats.batch.results import Results
from costcalc.formats.batch.survey import joined_overflow, survey
from costcalc.formats.dotted import Marks, is_sum, read_fields
from costcalc.formats.numbers import (
    COMMA,
    POINT,
    NumberError,
    exact_text,
    format_number,
    parse_number,
    quoted,
)
from costcalc.formats.tables import Cell, Formatted, Row, Table, cell_text, is_blank, read_table
from costcalc.formats.tables.captions import currency_of
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.schemas.form import Form
from pricing.names import name_key, one_of

# A format's `$` is left alone: Excel's built-in formats store it for whatever the local currency is.
_SIGN_IN_FORMAT = re.compile(r"[€£¥]|(?<=\[\$)[A-Z]{3}(?=[-\]])")
_PLAIN = {
    decimal: re.compile(rf"(?!-0$|.{{12}})-?(?:0|[1-9][0-9]*)(?:[{mark}][0-9]*[1-9])?")
    for decimal, mark in ((POINT, "."), (COMMA, ","))
}
_TOTAL = re.compile(r" *(?:(?:grand |sub)?totals?|sum|summe|gesamt):? *", re.IGNORECASE)
# Below these, a number that three digits follow is likelier to be thousands.
_LEAST = {"buy.system_price": 100, "buy.budget": 100, "buy.gpu_price": 30, "buy.power_w": 10}
_OFTEN_THOUSANDS = ("workload.hours_total", "site.circuit_w")
_LITERALS = re.compile(r'"[^"]*"|\\.')


class Batch:
    def __init__(
        self,
        file: BinaryIO | Table,
        form: Form,
        results: Results,
        options: Json,
        example: str = "utilization",
    ) -> None:
        """`options` may have `sheet`, `keep` and `decimal`. The file must stay open while rows are read."""
        self._form, headers = form, Headers(form)
        self.table = table = (
            file
            if isinstance(file, Table)
            else read_table(
                file, headers.is_known, limits.BATCH_ROWS, sheet=options.get("sheet"), example=example
            )
        )
        if "sheet" in options and not table.dialect.xlsx:
            raise Refusal.of("sheet", "The file is text, which has no sheets. Leave this out.")
        self.dropped = results.earlier(table.header)
        named = {at: name for at, name in enumerate(table.header) if at not in self.dropped}
        own = _own_columns(options.get("keep", ()), table.header)
        self._columns = headers.columns(named, [*own, *results.never_fields], table.header_line)
        # Their numbers may be the user's own, which settle no decimal mark.
        doubtful = [each._replace(is_number=False) for each in self._columns.doubtful]
        self.survey = survey(table, [*self._columns.fields, *doubtful])
        self.decimal = options.get("decimal") or table.dialect.settle(self.survey.marks)
        is_sure = "decimal" in options or (self.survey.is_padded and self.decimal in (POINT, COMMA))
        self.marks = Marks(self.decimal if is_sure else None, self.decimal)
        self._title_currency = code if (code := currency_of(table.titles)) != "USD" else None
        self.output_decimal = table.dialect.output_decimal(self.decimal)
        self.header = [*named.values(), *[""] * (self.survey.width - len(table.header))]

    @property
    def fields(self) -> dict[str, int]:
        """The position of each field's column."""
        return {column.field: column.position for column in self._columns.fields}

    @property
    def accounted_for(self) -> set[int]:
        """The columns that are read or warned of."""
        return {*(column.position for column in self._columns.fields), *self._columns.warnings}

    def unread(self) -> list[str]:
        """Of the columns that look like fields, and of the sheets that look like this one."""
        return [*self._columns.warnings.values(), *filter(None, [self.unread_sheets])]

    @property
    def unread_sheets(self) -> str | None:
        table = self.table
        if not table.other_sheets:
            return None
        others = one_of(map(quoted, table.other_sheets))
        return f"Only the sheet {quoted(str(table.sheet))} was read. For {others}, add sheet=NAME."

    def pairs(self, row: Row, defaults: Defaults | None = None) -> list[tuple[str, object]]:
        """The row's fields, as `read_fields` takes them. Raises its `Refusal`."""
        if row.problem:
            raise Refusal.of("file", row.problem)
        if isinstance(label := row.cells[0], str) and _TOTAL.fullmatch(label):
            message = (
                f"Row {row.line} looks like a sum of other rows. If it is a question, rename {quoted(label)}."
            )
            raise Refusal.of("file", message)
        pairs, errors = [], []
        for column in self._read_in(row, defaults):
            try:
                self._refuse_split(row, column)
                pairs.append((column.field, self._value(column, row.cells[column.position])))
            except NumberError as error:
                errors.append(FieldError(column.field, str(error)))
        if errors:
            raise Refusal(errors)
        return pairs

    def request(self, row: Row, defaults: Defaults) -> Request:
        """Raises the row's `Refusal`."""
        pairs = self.pairs(row, defaults)
        beneath = defaults.beneath({name for name, _ in pairs})
        request = read_fields(self._form, [*pairs, *beneath.items()], self.marks).request
        defaults.refuse_other_currency(beneath, request.currency)
        return request

    def warnings(self, row: Row, defaults: Defaults) -> list[str]:
        """Of the row's cells that look like fields, and of a title's currency, which were not read."""
        said = []
        if self._title_currency and "currency" not in self.fields and "currency" not in defaults.beneath(()):
            code = self._title_currency
            said = [
                f"The title names {code}, but money was read as USD. If it is {code}, add currency={code}."
            ]
        if not self._columns.warnings:
            return said
        read = {column.position for column in self._read_in(row, defaults)}
        unread = self._columns.warnings.items()
        return said + [warning for at, warning in unread if at not in read and not is_blank(row.cells[at])]

    def _refuse_split(self, row: Row, column: FieldColumn) -> None:
        name = column.field
        often_large = name in _OFTEN_THOUSANDS or is_sum(self._form.fields[name])
        if column.is_number and (
            why := self.table.split_number(row, column.position, _LEAST.get(name, 0), often_large=often_large)
        ):
            raise NumberError(why)

    def _read_in(self, row: Row, defaults: Defaults | None) -> list[FieldColumn]:
        """The filled columns. Doubtful ones count where no release before theirs could answer the row."""
        filled = [each for each in self._columns.fields if not is_blank(row.cells[each.position])]
        doubtful = [each for each in self._columns.doubtful if not is_blank(row.cells[each.position])]
        if (
            not (doubtful and defaults)
            or defaults.have_amount
            or any(each.field in AMOUNT_FIELDS for each in filled)
        ):
            return filled
        releases = {each.field: self._form.fields[each.field].release for each in doubtful}
        needed = min((releases[name] for name in AMOUNT_FIELDS.intersection(releases)), default=0)
        return filled + [each for each in doubtful if releases[each.field] <= needed]

    def cells(self, row: Row, *, typed: bool) -> list[Cell]:
        """The user's cells. For a workbook they are `typed`: a plain number is a number."""
        cells = joined_overflow(self.table, row)
        if typed and not self.table.dialect.xlsx:
            cells = [cell and self._plain_number(cell) for cell in cells]
        elif self.table.dialect.xlsx and not typed:
            cells = [cell if isinstance(cell, int | float | None) else cell_text(cell) for cell in cells]
        cells += [None] * (self.survey.width - len(cells))
        return [cell for at, cell in enumerate(cells) if at not in self.dropped] if self.dropped else cells

    def _plain_number(self, text: Cell) -> Cell:
        """A number only where it shows as it was written: not 00123, 1.10 or a long id."""
        if not isinstance(text, str) or not _PLAIN[self.output_decimal].fullmatch(text):
            return text
        if text.lstrip("-").isdigit():
            return int(text)
        with suppress(NumberError):  # 2,125 where nothing has settled the mark
            return parse_number(text, self.decimal).value
        return text

    def _value(self, column: FieldColumn, cell: Cell) -> object:
        """The cell as `read_fields` takes it, with the unit that its header or its format gives it."""
        if not column.is_number or isinstance(cell, bool):
            return cell_text(cell)
        if isinstance(cell, int | float):
            if isinstance(cell, Formatted) and "%" in _LITERALS.sub("", cell.code):
                return float(cell)
            unit = column.unit or _unit_of_format(cell)
            return self._with_unit(column, cell, unit) if unit else cell
        text = cell_text(cell)
        if column.unit:
            number = parse_number(text, self.marks.of(self._form.fields[column.field], text, column.unit))
            if not number.unit:
                return self._with_unit(column, number.value, column.unit)
        return text

    def _with_unit(self, column: FieldColumn, value: float, unit: str) -> str:
        digits = format_number(value)
        if (
            column.unit.startswith("%")
            and 0 < abs(value) < 1
            and column.position not in self.survey.in_percent
        ):
            raise NumberError(
                f"{digits} under {quoted(self.table.header[column.position])} could be {value * 100:g}% or "
                f"{digits}%. Write the % in the cell, or take it out of the header."
            )
        return f"{exact_text(value)} {unit}"


def _unit_of_format(number: float) -> str:
    if not isinstance(number, Formatted):
        return ""
    sign = _SIGN_IN_FORMAT.search(number.code)
    return sign[0] if sign else "%" if "%" in number.code else ""  # 0"%" shows 15 as 15%


def _own_columns(names: Sequence[str], header: Sequence[str]) -> Sequence[str]:
    present = {name_key(name[:200]) for name in header} if names else set()
    for name in names:
        if name_key(name) not in present:
            raise Refusal.of("keep", f"No column is headed {quoted(name)}. Write it as the header has it.")
    return names
