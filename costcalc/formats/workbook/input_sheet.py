"""The sheet of inputs. Each cell is held to the limits of its request field."""

import datetime
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from costcalc.formats.workbook.calculation import Column, Figure, Table
from costcalc.formats.workbook.formulas import Value
from costcalc.formats.workbook.inputs import HOURS_TOTAL, Input, Sourced, Sources
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.styles import CHANGED, INVALID
from costcalc.inputs.fields import SHARE, Choice, Quantity, Whole
from costcalc.inputs.request import REQUEST

_SHEET, _TOP = "Inputs", 4
_COLUMNS = {
    "Input": 30,
    "Value": 17,
    "Unit": 19,
    "Status": 9,
    "As answered": 14,
    "Origin": 10,
    "Source": 62,
    "Date": 11,
    "Name": 25,
    "Request field": 29,
}
_VALUE, _UNIT, _STATUS, _ANSWERED, _ORIGIN, _SOURCE, _DATE, _NAME, _FIELD = range(1, len(_COLUMNS))
_SPREAD = Figure("utilization", "", "=hours_total/(horizon_months*month_hours)", "share")


def _within_limits(entry: Input, cell: str) -> str:
    field = REQUEST[entry.field]
    if isinstance(field, Choice):
        return "OR(" + ",".join(f'{cell}="{choice}"' for choice in field.choices) + ")"
    assert isinstance(field, Quantity)
    conditions = [
        f"ISNUMBER({cell})",
        f"{cell}{'>' if field.above else '>='}{field.least:.13G}",
        f"{cell}{'<' if field.below else '<='}{field.most:.13G}",
    ]
    if isinstance(field, Whole):
        conditions.append(f"{cell}=INT(N({cell}))")
    return f"AND({','.join(conditions)})"


def _status(entry: Input) -> str:
    """Pasting gets past a cell's validation, so a changed input is checked by a formula too."""
    valid = _within_limits(entry, entry.name)
    if entry.needs:
        valid = f"AND({valid},{entry.needs})"
    name, otherwise = entry.name, f'IF({valid},"changed","invalid")'
    if not entry.blank_if:
        return f'=IF({name}=[answered],"ok",{otherwise})'
    empty = f'IF({entry.blank_if},IF(ISBLANK([answered]),"ok","changed"),"invalid")'
    return f'=IF(ISBLANK({name}),{empty},IF(AND(ISNUMBER([answered]),{name}=[answered]),"ok",{otherwise}))'


def _validation(entry: Input, address: str) -> dict[str, Any]:
    field = REQUEST[entry.field]
    if isinstance(field, Choice):
        return {"validate": "list", "source": list(field.choices), "error_message": "Choose from the list."}
    assert isinstance(field, Quantity)
    shown = "{:.0%}" if field.unit.startswith(SHARE) else "{:,.13g}"
    message = f"Give a {'whole ' * isinstance(field, Whole)}number {field.bounds(shown.format)}."
    return {"validate": "custom", "value": "=" + _within_limits(entry, address), "error_message": message}


class InputSheet:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        # A group's heading or an input, for each row.
        self.rows: list[str | Input] = []
        for heading, group in sources.inputs():
            self.rows += [heading, *group]
        self.found = {row: sources.of(row) for row in self.rows if isinstance(row, Input)}
        # Hours in all stay the same when the horizon changes, as they do in a request.
        self.figures = [_SPREAD] if HOURS_TOTAL in self.found else []
        self.given: dict[str, Value] = {entry.name: found.value for entry, found in self.found.items()}
        for figure in self.figures:
            del self.given[figure.name]
        statuses = [_status(row) if isinstance(row, Input) else "" for row in self.rows]
        answered = [self.found[row].value if isinstance(row, Input) else "" for row in self.rows]
        columns = (Column("status", "", statuses), Column("answered", "", answered))
        self.table = Table("inputs", _SHEET, _TOP, _STATUS, len(self.rows), columns)

    def write(self, book: Book) -> None:
        sheet = Sheet(book, _SHEET, list(_COLUMNS.values()))
        sheet.title(
            "Inputs",
            "Change the yellow cells and the workbook follows, for the same two setups. No input moves "
            "another: after changing the horizon or the price, look at the resale value too.",
        )
        for column, heading in enumerate(_COLUMNS):
            align = {_VALUE: "plain", _STATUS: "center", _ANSWERED: "plain", _DATE: "center", 0: ""}
            sheet.put(_TOP - 1, column, heading, "heading " + align.get(column, "indent"))
        for row, entry in enumerate(self.rows, _TOP):
            if isinstance(entry, Input):
                self._write_input(sheet, row, entry)
            else:
                _write_heading(sheet, row, entry)
        end = _TOP + len(self.rows)
        area, status = (_TOP, _STATUS, end - 1, _STATUS), xl_rowcol_to_cell(_TOP, _STATUS)
        sheet.highlight(area, f'={status}="invalid"', INVALID)
        sheet.highlight(area, f'={status}="changed"', CHANGED)
        _write_heading(sheet, end + 1, "What the two setups were chosen and priced by (not live)")
        for row, (field, found) in enumerate(self.sources.others(), end + 2):
            sheet.put(row, 0, field, "row")
            sheet.put(row, _VALUE, _shown(found.value), "row plain wrap")
            sheet.put(row, _UNIT, _unit(field, book.currency), "row indent", _ORIGIN - _UNIT)
            _write_source(sheet, row, found)
        sheet.page.freeze_panes(_TOP, _VALUE + 1)
        sheet.page.repeat_rows(_TOP - 1)

    def _write_input(self, sheet: Sheet, row: int, entry: Input) -> None:
        sheet.put(row, 0, entry.label, "row")
        if entry.name in self.given:
            sheet.put(row, _VALUE, self.given[entry.name], f"{entry.style} input")
            sheet.define(row, _VALUE, entry.name)
        else:
            sheet.figure(row, _VALUE, _SPREAD, "row")
        validation = _validation(entry, xl_rowcol_to_cell(row, _VALUE))
        sheet.page.data_validation(row, _VALUE, row, _VALUE, validation | {"error_title": entry.label})
        sheet.put(row, _UNIT, entry.unit.replace("¤", sheet.book.currency), "row indent")
        sheet.table_cell(self.table, "status", row - _TOP, _STATUS, "row note center")
        sheet.table_cell(self.table, "answered", row - _TOP, _ANSWERED, f"{entry.style} row note")
        _write_source(sheet, row, self.found[entry])
        sheet.put(row, _NAME, entry.name, "row note indent")
        sheet.put(row, _FIELD, entry.field, "row note indent")


def _write_heading(sheet: Sheet, row: int, heading: str) -> None:
    sheet.make_room(row, 24)
    for column in range(len(_COLUMNS)):
        sheet.put(row, column, "" if column else heading, "section")


def _write_source(sheet: Sheet, row: int, found: Sourced) -> None:
    source = found.source or ("The default" if found.origin == "default" else "")
    sheet.put(row, _ORIGIN, found.origin, "row note indent wrap")
    sheet.put(row, _SOURCE, source, "row note indent wrap")
    sheet.put(row, _DATE, found.date and datetime.date.fromisoformat(found.date), "row note date")


def _unit(field: str, currency: str) -> str:
    if field == "exchange_rate":
        return f"{currency}/USD"
    return str(getattr(REQUEST[field], "unit", "")).replace("money", currency)


def _shown(value: Value) -> Value:
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(value) if isinstance(value, list | tuple) else value
