"""The columns of each kind of price file, and how a header is matched to them."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from costcalc.errors import FieldError, Refusal
from costcalc.formats.numbers import NumberError, parse_number, quoted
from costcalc.formats.prices.cells import PER_MILLION
from costcalc.formats.tables import header_key
from costcalc.formats.tables.captions import NOT_PER_MILLION, PER_FEWER_TOKENS
from pricing.names import one_of

_PER_TOKEN = ("input_price", "cached_input_price", "output_price")
NUMERIC = (
    "gpu_count",
    "hourly_price",
    "upfront_price",
    "commitment_months",
    "gpu_price",
    "system_price",
    "price",
    "price_per_kwh",
    "discount",
    *_PER_TOKEN,
)

_REQUIRED = {
    "offers": ("provider", "gpu", "gpu_count", "hourly_price"),
    "hardware": ("gpu",),
    "electricity": ("location", "price_per_kwh"),
    "discounts": ("provider", "discount"),
    "api": ("provider", "model", "input_price", "output_price"),
}
_OPTIONAL = {
    "offers": ("instance", "region", "plan", "commitment_months", "upfront_price", "currency"),
    "hardware": ("condition", "gpu_price", "system_price", "price", "gpu_count", "currency"),
    "electricity": ("sector", "currency"),
    "discounts": ("plan",),
    "api": ("cached_input_price", "currency"),
}
_SYNONYMS = {
    "gpus": "gpu_count",
    "gpu_model": "gpu",
    "instance_type": "instance",
    "price_per_hour": "hourly_price",
    "term_months": "commitment_months",
    "electricity_price": "price_per_kwh",
    "discount_share": "discount",
    "input": "input_price",
    "cached_input": "cached_input_price",
    "cached_price": "cached_input_price",
    "cached": "cached_input_price",
    "cache_read": "cached_input_price",
    "cache_read_price": "cached_input_price",
    "cache_hit": "cached_input_price",
    "cache_hits": "cached_input_price",
    "output": "output_price",
    "notes": "note",
    "comment": "note",
}
_QUANTITIES = ("qty", "quantity", "count", "units")  # beside which a bare price may be for them all
_ALL = {"date", "note", *(name for names in (*_REQUIRED.values(), *_OPTIONAL.values()) for name in names)}
_BY_LETTERS = {name.replace("_", ""): _SYNONYMS.get(name, name) for name in (*_ALL, *_SYNONYMS)}
_WITH_UNIT = re.compile(r"(.+?)(?:[(\[](.+)[)\]]|[ _](?:in )?([A-Za-z]{3}|[$€£¥%]|percent))")


@dataclass(frozen=True, slots=True)
class Columns:
    kind: str
    positions: dict[str, int]
    units: dict[str, str]  # the EUR of `hourly_price (EUR)`
    ignored: list[str]


def _known(text: str) -> str | None:
    return _BY_LETTERS.get(header_key(text).rpartition(".")[2].replace("_", ""))


def _name_and_unit(header: str) -> tuple[str | None, str]:
    if (shorter := PER_MILLION.sub("", header[:200])) != header[:200]:
        found = _name_and_unit(shorter.replace("()", ""))
        return found if found[0] in _PER_TOKEN else (None, "")
    parts = _WITH_UNIT.fullmatch(header.strip()[:200])
    if parts and (name := _known(parts[1])) in NUMERIC:
        unit = (parts[2] or parts[3]).strip()
        try:
            parse_number(f"1 {unit}")
        except NumberError:
            return None, ""
        return name, "%" if unit == "percent" else unit
    return _known(header), ""


def column_name(header: str) -> str | None:
    return _name_and_unit(header)[0]


def is_price_column(header: str) -> bool:
    return column_name(header) is not None


def kind_of_header(header: Sequence[str]) -> str | None:
    names = {_name_and_unit(text)[0] for text in header}
    if "hourly_price" in names or {"provider", "instance"} <= names:
        return "offers"
    if "discount" in names:
        return "discounts"
    if names & {"price_per_kwh", "sector"} or ("location" in names and "gpu" not in names):
        return "electricity"
    # With a provider and a bare price, the rows may as well be rents: a card must not cost $2.50.
    if names & {"gpu_price", "system_price", "condition"} or (
        {"gpu", "price"} <= names and "provider" not in names
    ):
        return "hardware"
    return "api" if names.intersection(_PER_TOKEN) else None


def match_columns(header: Sequence[str], line: int) -> Columns:
    """Refuses a column that is missing, doubled or misspelt. One that is like none of ours is ignored."""
    kind = kind_of_header(header)
    if kind in (None, "api") and (other := next(filter(PER_FEWER_TOKENS.search, header), None)):
        raise Refusal.of("file", f"Row {line}, the header: {quoted(other)} {NOT_PER_MILLION}")
    if kind is None:
        raise Refusal.of(
            "file",
            f"The header in row {line} has none of hourly_price, gpu_price, system_price, price_per_kwh, "
            "discount or input_price. `costcalc prices template KIND` prints an example of each kind.",
        )
    wanted = {*_REQUIRED[kind], *_OPTIONAL[kind], "date", "note"}
    columns, faults = Columns(kind, {}, {}, []), []
    for position, text in enumerate(header):
        name, unit = _name_and_unit(text)
        is_count = (
            kind == "hardware" and header_key(text) in _QUANTITIES and "price" in map(column_name, header)
        )
        name = "gpu_count" if is_count and "gpu_count" not in map(column_name, header) else name
        name = "price_per_kwh" if (kind, name) == ("electricity", "price") else name
        if name in columns.positions:
            faults.append(f"two columns give {name}. Keep one.")
        elif name in wanted:
            columns.positions[name], columns.units[name] = position, unit
        elif name == "discount" or (kind == "discounts" and name in ("gpu", "region", "instance")):
            faults.append(f"{quoted(text)} cannot be applied: a discount is for a whole provider or plan.")
        elif text.strip():
            columns.ignored.append(text)
    faults += _missing(columns, wanted - set(columns.positions))
    if faults:
        raise Refusal(FieldError("file", f"Row {line}, the header: {fault}") for fault in faults)
    return columns


def _missing(columns: Columns, absent: set[str]) -> list[str]:
    faults, required = [], [name for name in _REQUIRED[columns.kind] if name in absent]
    for text in columns.ignored:
        key = header_key(re.split(r"[(\[]", text)[0])
        if not is_price_column(text) and (near := difflib.get_close_matches(key, sorted(absent), 1, 0.8)):
            faults.append(f"{quoted(text)} is not a known column. Did you mean {near[0]}?")
    if required:
        option = (
            ", or give --provider NAME"
            if columns.kind in ("offers", "api") and "provider" in required
            else ""
        )
        what = "API prices" if columns.kind == "api" else columns.kind
        faults.append(f"{what} need {one_of(required, 'and')}. Add what is missing{option}.")
    return faults
