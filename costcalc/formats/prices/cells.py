"""One row of a price file, read by column name. Faults are gathered, so that all are reported."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from costcalc import limits
from costcalc.formats.dotted import Marks
from costcalc.formats.numbers import (
    CURRENCY_SIGNS,
    POINT,
    Number,
    NumberError,
    mark_of_sum,
    parse_number,
    quoted,
)
from costcalc.formats.tables import Cell, Formula, cell_text, is_blank
from pricing.catalog import Catalog
from pricing.currencies import rate_row
from pricing.names import UnknownName, name_key, one_of

T = TypeVar("T")

SUMS = ("gpu_price", "system_price", "price", "upfront_price")
_LONGEST_TEXT = 500
_DECIMAL_OPTION = "add --decimal point or --decimal comma"
_NOTHING = ("-", "–", "—", "n/a")
PER_MILLION = re.compile(r"(?i)[ _]?(/|per)[ _]?(1 ?m|m|million)([ _]?tok(ens?)?)?(?![a-z])")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def _is_harmless(char: str) -> bool:
    return char.isprintable() or char in "\u200c\u200d"  # Persian and emoji need these joiners.


def plain_text(cell: Cell) -> str:
    """On one line, and with nothing that a terminal would obey."""
    visible = _COLOUR_CODE.sub("", cell_text(cell)[:_LONGEST_TEXT])
    words = ("".join(filter(_is_harmless, word)) for word in visible.split())
    return " ".join(filter(None, words))


class PriceCells:
    """A reading that fails gives None and adds to `faults`."""

    def __init__(
        self, cells: Mapping[str, Cell], header_units: Mapping[str, str], marks: Marks, usual_currency: str
    ) -> None:
        self._usual_currency = usual_currency
        self._cells = cells
        self._header_units = header_units
        self._marks = marks
        self._signs: set[str] = set()
        self.faults: list[tuple[str, str]] = []

    def fault(self, column: str, message: str) -> None:
        self.faults.append((column, message))

    def has(self, column: str) -> bool:
        cell = self._cells.get(column)
        return not is_blank(cell) and cell_text(cell).strip().lower() not in _NOTHING

    def text(self, column: str) -> str:
        cell = self._cells.get(column)
        if isinstance(cell, Formula) and column != "note":
            self.fault(column, "It is a formula with no stored value. Open the file and save it again.")
        text = cell_text(cell) if self.has(column) else ""
        if len(text) > _LONGEST_TEXT:
            self.fault(column, f"It is over {_LONGEST_TEXT} characters long. Shorten it.")
        return plain_text(text)

    def named(self, column: str, look_up: Callable[[str], T]) -> T | None:
        text = self.text(column)
        try:
            if text:
                return look_up(text)
            self.fault(column, "It is empty. Fill it in.")
        except UnknownName as error:
            self.fault(column, str(error))
        return None

    def choice(self, column: str, spellings: Mapping[str, str], default: str) -> str | None:
        """`spellings` maps each `name_key` that is accepted to its value."""
        text = self.text(column)
        value = spellings.get(name_key(text)) if text else default
        if value is None:
            known = one_of(filter(None, dict.fromkeys(spellings.values())))
            self.fault(column, f"{quoted(text)} is not known. Write {known}.")
        return value

    def _number(self, column: str, per: str = "") -> Number | None:
        cell = self._cells.get(column)
        text, decimal = cell_text(cell), self._mark(column) if isinstance(cell, str) else POINT
        if per == "Mtok":
            text = PER_MILLION.sub("", text)
        try:
            number = parse_number(text, decimal)
            if not number.unit and (unit := self._header_units.get(column)):
                # A spreadsheet stores 15% as 0.15, whatever the header says.
                return number if unit == "%" and number.value < 1 else parse_number(f"{text} {unit}", decimal)
        except NumberError as error:
            self.fault(column, str(error).replace("set decimal=point or decimal=comma", _DECIMAL_OPTION))
            return None
        return number

    def money(self, column: str, per: str = "", *, may_be_zero: bool = False) -> float | None:
        """An amount, for each `per`. The currency written with it is kept for `currency`."""
        number = self._number(column, per)
        if number is None:
            return None
        written = quoted(cell_text(self._cells[column]))
        if number.per not in ("", per) or not re.fullmatch("[$€£¥]?|[A-Z]{3}", number.base_unit):
            wanted = {
                "h": " for the whole instance, per hour",
                "kWh": " per kWh",
                "Mtok": " per million tokens",
            }.get(per, "")
            self.fault(column, f"{written} is in {number.unit}. Write an amount of money{wanted}.")
        elif number.value < 0 or (number.value < 1e-6 and not may_be_zero):
            self.fault(column, f"{written} is not a price. Write one above 0, or delete the row.")
        elif number.value > limits.MONEY:
            self.fault(column, f"{written} is more than {limits.MONEY:,.0f}. Check the figure.")
        else:
            self._signs.add(number.base_unit)
            return float(f"{number.value:.12g}")  # as it will be stored, so that a second import is equal
        return None

    def _mark(self, column: str) -> str | None:
        stated, shown = self._marks
        if stated or column not in SUMS:
            return stated or shown
        currency = f"{self.text('currency')} {self._header_units.get(column, '')}".strip()
        return mark_of_sum(cell_text(self._cells.get(column)), currency or self._usual_currency, shown)

    def currency(self, catalog: Catalog) -> str | None:
        """From the currency column and the signs on the amounts read so far, which must agree."""
        signs = sorted((self._signs | {self.text("currency").upper()}) - {""})
        meanings = [CURRENCY_SIGNS.get(sign, (sign,)) for sign in signs] or [(self._usual_currency,)]
        agreed = [code for code in meanings[0] if all(code in other for other in meanings)]
        agreed = [self._usual_currency] if self._usual_currency in agreed else agreed
        try:
            if not agreed:
                self.fault("currency", f"The row has both {one_of(map(quoted, signs), 'and')}. Use one.")
            elif len(agreed) > 1 and "USD" not in agreed:
                self.fault("currency", f"{signs[0]} could be {one_of(agreed)}. Say which in this column.")
            else:
                return rate_row(catalog, agreed[0]).currency
        except UnknownName as error:
            self.fault("currency", str(error))
        return None

    def whole(self, column: str, units: Mapping[str, int], least: int, most: int) -> int | None:
        """`units` maps those that may be written to their worth."""
        number = self._number(column)
        if number is None:
            return None
        value = number.value * {"": 1, **units}.get(number.unit, float("nan"))
        if value.is_integer() and least <= value <= most:
            return int(value)
        written = quoted(cell_text(self._cells[column]))
        self.fault(column, f"{written} will not do. Write a whole number from {least} to {most:,}.")
        return None

    def share(self, column: str) -> float | None:
        number = self._number(column)
        if number is None:
            return None
        if number.unit in ("", "%") and 0 <= number.value < 1:
            return float(f"{number.value:.12g}")
        if not number.unit and 1 <= number.value < 100:
            self.fault(
                column,
                f"{number.value:g} is not below 1. For {number.value:g}%, write {number.value / 100:g}.",
            )
        else:
            written = quoted(cell_text(self._cells[column]))
            self.fault(column, f"{written} is not a discount. Write a share below 100%, such as 0.15 or 15%.")
        return None
