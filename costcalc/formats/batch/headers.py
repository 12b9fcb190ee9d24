"""What each header is: a field, perhaps with a unit, or a column of the user's own."""

import functools
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from costcalc.errors import FieldError, Refusal
from costcalc.formats.batch.defaults import AMOUNT_FIELDS
from costcalc.formats.batch.everyday import fields_like
from costcalc.formats.batch.near_misses import NearMisses
from costcalc.formats.numbers import NumberError, parse_number, quoted
from costcalc.inputs.fields import Quantity
from costcalc.schemas.form import MOST_UNKNOWN_NAMES, Form, printable
from pricing.names import name_key, one_of

_LONGEST_HEADER = 100
_WITH_UNIT = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<name>[^(\[]+)[(\[] *(?:in )?(?P<unit>.*?) *[)\]]",
        r"(?P<name>.+?)[ _,]*(?:[ _]in[ _])?(?P<unit>[%$€£¥].*)",
        r"(?P<name>.+?)[ _](?:in[ _])?(?P<unit>pct|percent|usd|eur|gbp|chf|cad|aud)",
        r"(?P<unit>%)(?P<name>.+)",
    )
]
_UNIT_ENDINGS = ("", "w", "gb", "months", "peryear")  # `Power (kW)` is power_w
_ONLY_A_HINT = re.compile(r"0 *(?:-|–|to|\.\.) *1|fraction|share|optional|required", re.IGNORECASE)


class FieldColumn(NamedTuple):
    position: int
    field: str
    is_number: bool
    unit: str  # the % of `Utilization (%)`


class Columns(NamedTuple):
    fields: list[FieldColumn]
    # Bare headers that only a later release's field matches. Older files have such columns of their own.
    doubtful: list[FieldColumn]
    warnings: dict[int, str]  # by position: for a row that fills a cell there which is not read


class Headers:
    def __init__(self, form: Form) -> None:
        """Only the first release's fields claim or refuse a header that has no dot."""
        self._form = form
        self._first = Form({name: field for name, field in form.fields.items() if field.release == 1})
        self._nearly = functools.cache(NearMisses(self._first).meant_by)

    def is_known(self, header: str) -> bool:
        """Whether a cell marks its row as the header: it names a field, or nearly."""
        if len(header) > _LONGEST_HEADER or header.lstrip()[:1].isdigit():
            return False
        fields, _, is_sure = self._reading(header)
        return not AMOUNT_FIELDS.isdisjoint(fields) or bool(is_sure and (fields or self._meant_by(header)))

    def columns(self, headers: Mapping[int, str], own: Collection[str], line: int) -> Columns:
        """Refuses a header that could be several fields, or is nearly one, unless it is among `own`."""
        columns = Columns([], [], {})
        errors: list[FieldError] = []
        own_keys = set(map(name_key, own))
        for position, header in headers.items():
            if len(header.strip()) > _LONGEST_HEADER or name_key(header) in own_keys:
                continue
            fields, unit, is_sure = self._reading(header)
            if not is_sure and (fields or len(columns.warnings) < MOST_UNKNOWN_NAMES):
                hint = f"To use it, head it {one_of(fields)}." if fields else self._form.why_unknown(header)
                columns.warnings[position] = _unused(header, hint)
            if len(fields) == 1:
                is_number = isinstance(self._form.fields[fields[0]], Quantity)
                column = FieldColumn(position, fields[0], is_number, unit)
                (columns.fields if is_sure else columns.doubtful).append(column)
            elif is_sure and len(errors) < MOST_UNKNOWN_NAMES and (fault := self._fault(header, fields)):
                name = printable(header.strip())
                remedy = f"If the column is your own, add keep={name}."
                errors.append(FieldError(name, f"The header {quoted(header)} in row {line} {fault} {remedy}"))
            elif is_sure and len(columns.warnings) < MOST_UNKNOWN_NAMES and (like := fields_like(header)):
                columns.warnings[position] = _unused(header, _hint(header, self._to_write(like)))
        if errors:
            raise Refusal(errors)
        return columns

    def _fault(self, header: str, fields: list[str]) -> str | None:
        if fields:
            return f"could be several fields. Write {one_of(fields)}."
        if near := self._meant_by(header):
            return f"is not a field. Did you mean {one_of(self._to_write(near))}?"
        group, dot, name = header.strip().lower().partition(".")
        if dot and name and group in (*self._first.groups, "ranges"):
            return f"is not a field of a batch. {self._form.why_unknown(header).rpartition('. ')[2]}"
        return None

    def _to_write(self, fields: list[str]) -> list[str]:
        """Among quotes, a bare gpu_count is a field of its own: that of the row's side."""
        bare = [name.rpartition(".")[2] for name in fields]
        return list(dict.fromkeys(name for name in bare if name in self._form.fields)) or fields

    def _meant_by(self, header: str) -> list[str]:
        return self._nearly(_split(header)[0])

    def _reading(self, header: str) -> tuple[list[str], str, bool]:
        """The header's fields and unit, and False where it may as well be the user's own."""
        fields, unit = _meanings(self._first, header)
        if fields:
            return fields, unit, True
        fields, unit = _meanings(self._form, header)
        group = header.strip().lower().partition(".")[0] if "." in header else ""
        if fields:
            return fields, unit, group in self._form.groups
        return [], "", group not in self._form.groups - self._first.groups


def _unused(header: str, hint: str) -> str:
    return f"The column {quoted(header)} was kept as your own, and changes no figure (column_unused). {hint}"


def _hint(header: str, fields: list[str]) -> str:
    """With the unit in the header to write, 5 years do not become 5 months."""
    if fields == ["finance.horizon_months"] and re.search("year|yrs|jahre", header, re.IGNORECASE):
        fields = ["finance.horizon_months (years)"]
    return f"To use it, head it {one_of(fields)}. If it is only yours, add keep={printable(header.strip())}."


def _meanings(form: Form, header: str) -> tuple[list[str], str]:
    """The fields that a header names, and the unit that it gives their cells."""
    name, unit = _split(header)
    if not unit or _ONLY_A_HINT.fullmatch(unit):
        return form.meanings(name), ""
    if _is_unit(unit):
        for ending in _UNIT_ENDINGS:
            fields = form.meanings(name + ending)
            if fields and all(isinstance(form.fields[each], Quantity) for each in fields):
                return fields, unit
    return form.meanings(header) if name_key(unit) else [], ""  # `Hours (per day)`


def _split(header: str) -> tuple[str, str]:
    header = " ".join(header.split())
    found = next(filter(None, (pattern.fullmatch(header) for pattern in _WITH_UNIT)), None)
    if found is None:
        return header, ""
    unit = found["unit"]
    return found["name"], "%" if unit.lower() in ("pct", "percent") else unit


def _is_unit(text: str) -> bool:
    try:
        return bool(parse_number(f"1 {text}").unit)
    except NumberError:
        return False
