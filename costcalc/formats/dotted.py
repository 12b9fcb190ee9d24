"""Fields as text: a query string, a form, a batch row or a command line."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from marshmallow.fields import Field

from costcalc.errors import FieldError
from costcalc.formats.numbers import (
    CURRENCY_SIGNS,
    Number,
    NumberError,
    mark_of_sum,
    parse_count,
    parse_number,
    quoted,
)
from costcalc.inputs.fields import MONEY, SHARE, Bits, Flag, Quantity, Several
from costcalc.inputs.notes import Json
from costcalc.schemas.card_fields import PerGpu
from costcalc.schemas.form import MOST_UNKNOWN_NAMES, Checked, Form, printable
from pricing.names import UnknownName

Pairs = Iterable[tuple[str, Any]]  # a value that is not text, such as a workbook's number, is taken as it is

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1", "wahr", "vrai"), True)
_FLAGS |= dict.fromkeys(("false", "no", "n", "off", "0", "falsch", "faux"), False)
_CONVERSIONS = {("years", "months"): 12, ("months", "years"): 1 / 12, ("min", "h"): 1 / 60}
_CONVERSIONS |= {("%", SHARE): 1, ("%", "x"): 1, ("x", "GPUs"): 1}
_SUMS = (MONEY, f"{MONEY}/GPU", f"{MONEY}/year", f"{MONEY}/month")
_COUNTS = ("tokens", "requests/day")  # which run to millions


class Marks(NamedTuple):
    """What is known of the decimal mark."""

    stated: str | None
    shown: str | None = None  # by the other cells of a file

    def of(self, field: Field[Any], text: str, currency: str) -> str | None:
        return self.stated or (mark_of_sum(text, currency, self.shown) if is_sum(field) else self.shown)


def is_sum(field: Field[Any]) -> bool:
    """A purchase price, a budget or a large count, as against a rate that may have a third decimal."""
    return isinstance(field, Quantity) and (field.unit in _SUMS or field.unit in _COUNTS)


def _in_unit(number: Number, unit: str, currency: str, text: str) -> float:
    """Refuses a unit that is not the field's: $500/month is no yearly amount."""
    base, _, per = unit.partition("/")
    written = number.base_unit
    if set(number.per.split("/")) - {"", *per.split("/")}:
        raise NumberError(f"{quoted(text)} is per {number.per}, but this field is in {unit}. Convert it.")
    is_money = written in CURRENCY_SIGNS or (len(written) == 3 and written.isupper())
    if base == MONEY and is_money:
        codes = CURRENCY_SIGNS.get(written, (written,))
        if currency not in codes:
            raise NumberError(f"{quoted(text)} is not in {currency}. Set currency={codes[0]}, or convert it.")
    elif written not in ("", base):
        if (written, base) not in _CONVERSIONS:
            wanted = {SHARE: "a share, such as 0.15 or 15%", "": "a plain number"}.get(base, f"in {unit}")
            raise NumberError(f"{quoted(text)} has the wrong unit: this field is {wanted}.")
        return round(number.value * _CONVERSIONS[written, base], 12)
    return number.value


def _per_gpu(field: PerGpu, text: str, marks: Marks, currency: str) -> object:
    """A comma parts two pairs only where a name and a colon follow it: `4090:1,800.50,3090:700`."""
    parts = [part.partition(":") for part in re.split(r";|,(?=[^,;:]*:)", text.strip(",; "))]
    if len(parts) > field.most or not all(name.strip() and number.strip() for name, _, number in parts):
        return text  # which the field refuses, with an example
    return tuple((name, _from_text(field.each, number, marks, currency)) for name, _, number in parts)


def _from_text(field: Field[Any], text: str, marks: Marks, currency: str) -> object:
    if isinstance(field, PerGpu):
        return _per_gpu(field, text, marks, currency)
    if isinstance(field, Quantity) and not (isinstance(field, Bits) and field.of_format(text)):
        decimal = marks.of(field, text, currency)
        if field.unit in _COUNTS:
            number = parse_count(text, decimal, thousands=field.unit.startswith("requests"))
        else:
            number = parse_number(text, decimal)
        return _in_unit(number, field.unit, currency, text) if number.unit else number.value
    return _FLAGS.get(text.lower(), text) if isinstance(field, Flag) else text


def _by_field(form: Form, pairs: Pairs, errors: list[FieldError]) -> Json:
    found: Json = {}
    for name, value in pairs:
        try:
            dotted = form.resolve(name)
        except UnknownName as error:
            errors.append(FieldError(printable(name), str(error)))
            if len(errors) >= MOST_UNKNOWN_NAMES:
                break
            continue
        value = value.strip() if isinstance(value, str) else value
        if value is None or value == "" or found.setdefault(dotted, value) == value:
            continue
        if isinstance(form.fields[dotted], Several | PerGpu):
            found[dotted] = f"{found[dotted]},{value}"
        else:
            both = f"{quoted(str(found[dotted]))} and {quoted(str(value))}"
            errors.append(FieldError(dotted, f"This is given twice, as {both}. Keep one."))
    return found


def read_fields(
    form: Form, pairs: Pairs, decimal: Marks | str | None = None, document: object = None
) -> Checked:
    """Check dotted fields, laid over a JSON request if there is one. An empty value is a field left out."""
    values, errors = ({}, []) if document is None else form.flatten(document)
    texts = _by_field(form, pairs, errors)
    marks = decimal if isinstance(decimal, Marks) else Marks(decimal)
    currency = str(texts.get("currency") or values.get("currency") or "USD").strip().upper()[:3]
    for name, text in texts.items():
        try:
            values[name] = (
                _from_text(form.fields[name], text, marks, currency) if isinstance(text, str) else text
            )
        except NumberError as error:
            errors.append(FieldError(name, str(error)))
    return form.check(values, errors)
