"""The sheet of inputs. Each cell is held to the limits of its request field."""

import datetime
import itertools
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from costcalc.formats.workbook.calculation import Column, Figure, Table
from costcalc.formats.workbook.formulas import Value
from costcalc.formats.workbook.inputs import BLANK_IF, InputCells, Sourced, name_of
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.styles import CHANGED, INVALID
from costcalc.inputs.fields import MONEY, SHARE, Choice, Quantity, Whole
from costcalc.inputs.request import REQUEST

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
_HEADINGS = {"buy": "Owning", "rent": "Renting"}
# Their fields' labels are written for the page's form, where a unit or a choice completes them.
_LABELS = {"utilization": "Utilization", "hours_total": "Busy hours in all", "pattern": "Pattern"}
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


def _status(field: str) -> str:
    """Pasting gets past a cell's validation, so a changed input is checked by a formula too."""
    name = name_of(field)
    valid = _within_limits(REQUEST[field], name)
    if field in _ALSO_NEEDS:
        valid = f"AND({valid},{_ALSO_NEEDS[field]})"
    otherwise = f'IF({valid},"changed","invalid")'
    if field not in BLANK_IF:
        return f'=IF({name}=[answered],"ok",{otherwise})'
    empty = f'IF({BLANK_IF[field]},IF(ISBLANK([answered]),"ok","changed"),"invalid")'
    return f'=IF(ISBLANK({name}),{empty},IF(AND(ISNUMBER([answered]),{name}=[answered]),"ok",{otherwise}))'


def _validation(field: object, address: str) -> dict[str, Any]:
    if isinstance(field, Choice):
        return {"validate": "list", "source": list(field.choices), "error_message": "Choose from the list."}
    assert isinstance(field, Quantity)
    shown = "{:.0%}" if field.unit.startswith(SHARE) else "{:,.13g}"
    message = f"Give a {'whole ' * isinstance(field, Whole)}number {field.bounds(shown.format)}."
    return {"validate": "custom", "value": "=" + _within_limits(field, address), "error_message": message}


def write_inputs(book: Book, inputs: InputCells) -> None:
    sheet = Sheet(book, "Inputs", list(_COLUMNS.values()))
    sheet.title(
        "Inputs",
        "Change the yellow cells and the workbook follows, for the same two setups. No input moves "
        "another: after changing the horizon or the price, look at the resale value too.",
    )
    rows: list[str] = []  # the field of each, or nothing for a heading
    live = filter(inputs.live.__contains__, REQUEST)
    for group, fields in itertools.groupby(live, lambda field: field.partition(".")[0]):
        _write_heading(sheet, _TOP + len(rows), _HEADINGS.get(group, group.capitalize()))
        rows += ["", *fields]
    for row, field in enumerate(rows, _TOP):
        if field:
            _write_input(sheet, row, field, inputs)
    statuses = Column("status", "", [_status(field) if field else None for field in rows], "row note center")
    answered = Column("answered", "", [inputs.live[field].value if field else None for field in rows])
    sheet.table(Table("inputs", _TOP, _STATUS, len(rows), (statuses, answered)))
    for column, heading in enumerate(_COLUMNS):
        align = {_VALUE: "plain", _STATUS: "center", _ANSWERED: "plain", _DATE: "center", 0: ""}
        sheet.put(_TOP - 1, column, heading, "heading " + align.get(column, "indent"))
    end = _TOP + len(rows)
    area, status = (_TOP, _STATUS, end - 1, _STATUS), xl_rowcol_to_cell(_TOP, _STATUS)
    sheet.highlight(area, f'={status}="invalid"', INVALID)
    sheet.highlight(area, f'={status}="changed"', CHANGED)
    _write_heading(sheet, end + 1, "What the two setups were chosen and priced by (not live)")
    for row, (field, found) in enumerate(inputs.others(), end + 2):
        sheet.put(row, 0, field, "row")
        sheet.put(row, _VALUE, _shown(found.value), "row plain wrap")
        sheet.put(row, _UNIT, _unit(field, book.currency), "row indent", _ORIGIN - _UNIT)
        _write_source(sheet, row, found)
    sheet.page.freeze_panes(_TOP, _VALUE + 1)
    sheet.page.repeat_rows(_TOP - 1)


def _write_input(sheet: Sheet, row: int, field: str, inputs: InputCells) -> None:
    name, found, kind, style = name_of(field), inputs.live[field], REQUEST[field], _style(field)
    label = _LABELS.get(name, kind.label)
    if name == _SPREAD.name and "workload.hours_total" in inputs.live:
        sheet.figure(row, _VALUE, _SPREAD, "row")
    else:
        sheet.put(row, _VALUE, found.value, f"{style} input")
        sheet.define(row, _VALUE, name)
        sheet.book.calculation.values[name] = found.value
    validation = _validation(kind, xl_rowcol_to_cell(row, _VALUE))
    validation |= {"error_title": label[:32], "input_message": kind.description[:255]}  # Excel's limits
    sheet.page.data_validation(row, _VALUE, row, _VALUE, validation)
    sheet.put(row, 0, label, "row")
    sheet.put(row, _UNIT, _unit(field, sheet.book.currency), "row indent wrap")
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
    kind = REQUEST[field]
    if not isinstance(kind, Quantity):
        return "plain"
    what, *per = kind.unit.split("/")
    if what == MONEY and per and per[0] in ("h", "kWh", "GB"):
        return "price"
    return "whole" if isinstance(kind, Whole) else {SHARE: "share", "x": "factor"}.get(what, "number")


def _unit(field: str, currency: str) -> str:
    """`money/GB/month` is `USD a GB-month`."""
    if field == "exchange_rate":
        return f"{currency}/USD"
    what, _, per = str(getattr(REQUEST[field], "unit", "")).partition("/")
    what = {MONEY: currency, "x": "×", "h": "hours"}.get(what, what)
    return what + {"": "", "h": " an hour", "s": " a second"}.get(per, " a " + per.replace("/", "-"))


def _shown(value: Value) -> Value:
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(value) if isinstance(value, list | tuple) else value
