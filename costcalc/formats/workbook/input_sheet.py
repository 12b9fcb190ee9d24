"""The sheet of inputs. Each cell is held to the limits of its request field."""

import datetime
import itertools
from collections.abc import Mapping
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from costcalc.formats.workbook.calculation import Column, Figure, Table
from costcalc.formats.workbook.formulas import Value
from costcalc.formats.workbook.inputs import FIELDS, InputCells, Sourced, by_group, name_of
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.styles import CHANGED, INVALID
from costcalc.inputs.fields import MONEY, SHARE, Choice, Quantity, Whole

_TOP = 4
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
HEADINGS = {"buy": "Owning", "rent": "Renting", "api": "API"}
# Their fields' labels are written for the page's form, where a unit or a choice completes them.
_LABELS = {"utilization": "Utilization", "hours_total": "Busy hours in all", "pattern": "Pattern"}
_PER = {"": "", "h": " an hour", "s": " a second", "Mtok": " a million tokens"}
# Hours in all stay the same when the horizon changes, as they do in a request.
_SPREAD = Figure("utilization", "", "=hours_total/(horizon_months*month_hours)", "share")
_ALSO_NEEDS = {
    **dict.fromkeys(("buy.power_w", "buy.idle_power_w"), "idle_power_w<=power_w"),
    **dict.fromkeys(
        ("rent.upfront_price", "rent.commitment_months"), "OR(upfront_price=0,commitment_months>0)"
    ),
    **dict.fromkeys(("buy.system_price", "buy.loan_rate"), "ISBLANK(lease_per_month)"),
    "buy.loan_months": "ISNUMBER(loan_rate)",
    "buy.down_payment": "OR(down_payment=0,ISNUMBER(loan_rate))",
    "buy.lease_per_month": "AND(ISBLANK(purchase_price),ISBLANK(loan_rate))",
    **dict.fromkeys(("buy.lease_months", "buy.buyout_price"), "ISNUMBER(lease_per_month)"),
}


def _within_limits(field: object, cell: str) -> str:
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


def valid_if(field: str) -> str:
    valid = _within_limits(FIELDS[field], name_of(field))
    return f"AND({valid},{_ALSO_NEEDS[field]})" if field in _ALSO_NEEDS else valid


def _status(field: str, blank_if: Mapping[str, str]) -> str:
    """Pasting gets past a cell's validation, so a changed input is checked by a formula too."""
    name, otherwise = name_of(field), f'IF({valid_if(field)},"changed","invalid")'
    if field not in blank_if:
        return f'=IF({name}=[answered],"ok",{otherwise})'
    empty = f'IF({blank_if[field]},IF(ISBLANK([answered]),"ok","changed"),"invalid")'
    return f'=IF(ISBLANK({name}),{empty},IF(AND(ISNUMBER([answered]),{name}=[answered]),"ok",{otherwise}))'


def _validation(field: object, address: str) -> dict[str, Any]:
    if isinstance(field, Choice):
        return {"validate": "list", "source": list(field.choices), "error_message": "Choose from the list."}
    assert isinstance(field, Quantity)
    shown = "{:.0%}" if field.unit.startswith(SHARE) else "{:,.13g}"
    message = f"Give a {'whole ' * isinstance(field, Whole)}number {field.bounds(shown.format)}."
    return {"validate": "custom", "value": "=" + _within_limits(field, address), "error_message": message}


def write_inputs(book: Book, inputs: InputCells, note: str) -> None:
    sheet = Sheet(book, "Inputs", list(_COLUMNS.values()))
    sheet.title("Inputs", note)
    rows: list[str] = []  # the field of each, or nothing for a heading
    live = filter(inputs.live.__contains__, by_group())
    for group, fields in itertools.groupby(live, lambda field: field.partition(".")[0]):
        _write_heading(sheet, _TOP + len(rows), HEADINGS.get(group, group.capitalize()))
        rows += ["", *fields]
    for row, field in enumerate(rows, _TOP):
        if field:
            _write_input(sheet, row, field, inputs)
    checks = [_status(field, inputs.blank_if) if field else None for field in rows]
    statuses = Column("status", "", checks, "row note center")
    answered = Column("answered", "", [inputs.live[field].value if field else None for field in rows])
    sheet.table(Table("inputs", _TOP, _STATUS, len(rows), (statuses, answered)))
    for column, heading in enumerate(_COLUMNS):
        align = {_VALUE: "plain", _STATUS: "center", _ANSWERED: "plain", _DATE: "center", 0: ""}
        sheet.put(_TOP - 1, column, heading, "heading " + align.get(column, "indent"))
    end = _TOP + len(rows)
    area, status = (_TOP, _STATUS, end - 1, _STATUS), xl_rowcol_to_cell(_TOP, _STATUS)
    sheet.highlight(area, f'={status}="invalid"', INVALID)
    sheet.highlight(area, f'={status}="changed"', CHANGED)
    _write_heading(sheet, end + 1, "What the setups were chosen and priced by (not live)")
    for row, (field, found) in enumerate(inputs.others(), end + 2):
        sheet.put(row, 0, field, "row")
        sheet.put(row, _VALUE, shown(found.value), "row plain wrap")
        sheet.put(row, _UNIT, unit_of(field, book.currency), "row indent", _ORIGIN - _UNIT)
        _write_source(sheet, row, found)
    sheet.page.freeze_panes(_TOP, _VALUE + 1)
    sheet.page.repeat_rows(_TOP - 1)


def write_cell(sheet: Sheet, place: tuple[int, int], field: str, name: str, value: Value) -> None:
    """An input, named and held to its field's limits."""
    kind = FIELDS[field]
    sheet.put(*place, value, f"{_style(field)} input")
    sheet.define(*place, name)
    sheet.book.calculation.values[name] = value
    validation = _validation(kind, xl_rowcol_to_cell(*place))
    validation |= {"error_title": kind.label[:32], "input_message": kind.description[:255]}  # Excel's limits
    sheet.page.data_validation(*place, *place, validation)


def _write_input(sheet: Sheet, row: int, field: str, inputs: InputCells) -> None:
    name, found, kind, style = name_of(field), inputs.live[field], FIELDS[field], _style(field)
    label = inputs.labels.get(field) or _LABELS.get(name, kind.label)
    if name == _SPREAD.name and "workload.hours_total" in inputs.live:
        sheet.figure(row, _VALUE, _SPREAD, "row")
    else:
        write_cell(sheet, (row, _VALUE), field, name, found.value)
    sheet.put(row, 0, label, "row")
    sheet.put(row, _UNIT, unit_of(field, sheet.book.currency), "row indent wrap")
    sheet.put(row, _ANSWERED, found.value, f"{style} row note")
    _write_source(sheet, row, found)
    sheet.put(row, _NAME, name, "row note indent")
    sheet.put(row, _FIELD, field, "row note indent")


def _write_heading(sheet: Sheet, row: int, heading: str) -> None:
    sheet.make_room(row, 24)
    for column in range(len(_COLUMNS)):
        sheet.put(row, column, "" if column else heading, "section")


def _write_source(sheet: Sheet, row: int, found: Sourced) -> None:
    source = found.source or ("The default" if found.origin == "default" else "")
    sheet.put(row, _ORIGIN, found.origin, "row note indent wrap")
    sheet.put(row, _SOURCE, source, "row note indent wrap")
    sheet.put(row, _DATE, found.date and datetime.date.fromisoformat(found.date), "row note date")


def _style(field: str) -> str:
    kind = FIELDS[field]
    if not isinstance(kind, Quantity):
        return "plain"
    what, *per = kind.unit.split("/")
    if (what == MONEY and per and per[0] in ("h", "kWh", "GB", "Mtok")) or kind.unit == "requests/s":
        return "price"
    return "whole" if isinstance(kind, Whole) else {SHARE: "share", "x": "factor"}.get(what, "number")


def unit_of(field: str, currency: str) -> str:
    """`money/GB/month` is `USD a GB-month`."""
    if field == "exchange_rate":
        return f"{currency}/USD"
    what, _, per = str(getattr(FIELDS[field], "unit", "")).partition("/")
    what = {MONEY: currency, "x": "×", "h": "hours"}.get(what, what)
    return what + _PER.get(per, " a " + per.replace("/", "-"))


def shown(value: Value) -> Value:
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(value) if isinstance(value, list | tuple) else value
