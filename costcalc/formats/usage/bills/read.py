"""Cloud bills: the hours of the GPU rows, and what was really paid for them."""

import math
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from costcalc.errors import Refusal
from costcalc.formats.dates import DAY_S
from costcalc.formats.numbers import quoted
from costcalc.formats.tables import Cell, cell_text
from costcalc.formats.usage.bills.instances import Rented, rented
from costcalc.formats.usage.bills.repeats import SAME_ROW, identities, without_repeats
from costcalc.formats.usage.columns import NOT_A_TIME, missing
from costcalc.formats.usage.hourly import HOUR_S, Demand, Stretches, whole_hours
from costcalc.formats.usage.rows import Chunk
from costcalc.formats.usage.scan import Scan
from costcalc.formats.usage.values import is_missing
from costcalc.inputs.usage import Bill
from costcalc.model.units import Bools, Floats
from pricing.catalog import Catalog

# The kind of a row, by the first pattern that its words fit. Any other row is use, paid as billed.
_CHARGES = {
    "other": "tax|credit|refund|correction|negation|rounding|one.?time|upfront|^fee",
    "fee": "purchase|rifee|recurringfee",  # a commitment's payment, which amortized costs repeat
    "idle": r"unused|discount\b|adjustment",  # money without hours
    "covered": r"discountedusage|coveredusage|committed|reservation|savings.?plan|\bused\b",
}
_HOURS = re.compile(
    r"(?:([0-9]{1,4}) ?)?(?:(?:gpu|instance|unit)s?[-_ ]?(?:per )?)?/?(day|h|sec|min)[a-z]*(?:\(s\))?"
)
_NO_TIME = re.compile(r"\b[kmgtp]i?b|byte|bit|bps|request|iops|count|token|unit|month|core|cpu|[0-9][km]?$")
_IN_HOURS = {"day": 24, "h": 1, "min": 1 / 60, "sec": 1 / 3600}
_NOT_A_NUMBER = "is not a number. Export the bill again, and send it as is."
_MACHINES = re.compile("virtual machines|(azure )?container (apps|instances)", re.IGNORECASE)
_PROMOTION = re.compile("promo|trial", re.IGNORECASE)


def read_bill(scan: Scan, catalog: Catalog) -> Demand:
    rows, first_s, last_s = scan.read(partial(_collect, scan, catalog))
    rows = without_repeats(scan, rows)
    _settle_blocks(scan, rows)
    rows["credit"] = -rows["credit"].abs() * np.sign(rows["cost"])  # however its owner's query signed it
    if "credit_type" in scan.columns:  # a join on the list of credits repeats the row for each
        rows["turn"] = rows.groupby([*SAME_ROW, "credit_type"]).cumcount()
        rows.loc[rows.duplicated([*SAME_ROW, "turn"]) & (rows["credit"] != 0), ["hours", "cost"]] = 0
        rows.loc[rows["promotion"], "credit"] = 0
    if "gross" in rows and not rows.loc[rows["hours"] != 0, "gross"].all():
        # AWS's net costs have the discounts in them already.
        rows.loc[rows["gross"] & (rows["charge"] == "idle") & (rows["cost"] < 0), "cost"] = 0
    uncounted = ", ".join(map(quoted, rows.loc[rows["gpus"] == 0, "name"].unique()[:10]))
    advice = f"The GPUs of {uncounted} are not known, so those rows are left out. " * bool(uncounted)
    rows = rows[rows["gpus"] > 0].assign(gpu_hours=lambda rows: rows["hours"] * rows["gpus"])
    use = rows[rows["hours"] != 0]
    if use["gpu_hours"].sum() <= 0:
        raise Refusal.of(
            "usage",
            f"The bill has no hours of GPU instances. {advice}Export it by the hour or day with all columns.",
        )
    if advice:
        scan.note("usage_instances_unknown", f"{advice}Demand and spend are higher than shown.")
    scan.bill = _paid(scan, rows)
    start, end = use["start"].to_numpy(), use["end"].to_numpy()
    if (longest_h := (end - start).max() / HOUR_S) > 1:
        scan.note(
            "usage_coarse",
            f"The bill's rows cover up to {longest_h:,.0f} hours each, which hides the peaks within them and "
            "makes owning look better than it is. An hourly export gives a better answer.",
        )
    types = use["name"].map({name: scan.type_code(name) for name in use["name"].unique()}).to_numpy(np.int8)
    gpus = use["gpu_hours"].to_numpy() * HOUR_S / (end - start)
    return whole_hours(scan, Stretches(start, end, gpus, types), first_s, last_s)


def _collect(scan: Scan, catalog: Catalog, chunks: Iterator[Chunk]) -> tuple[pd.DataFrame, float, float]:
    """The GPU rows, and the span of all use. A tax or fee may run to the end of an unfinished month."""
    found, first_s, last_s = [], math.inf, -math.inf
    columns = scan.columns
    for chunk in chunks:
        charge = chunk.each(_charge, columns.get("charge", []), object)
        start = scan.times(chunk, columns["when"][:1])
        end = scan.times(chunk, columns["end"]) if "end" in columns else start + DAY_S
        end = np.where(end == start, start + HOUR_S, end)
        if "period" in columns:  # its last day shows whether the day or the month comes first
            scan.times(chunk, columns["period"])
        scan.skip(chunk, charge == "other", "not_use")
        scan.unreadable(chunk, ~(end > start), columns["when"], NOT_A_TIME)
        if (used := chunk.kept & ((charge == "use") | (charge == "covered"))).any():
            first_s, last_s = min(first_s, start[used].min()), max(last_s, end[used].max())
        scan.span(chunk, start)
        scan.span(chunk, end)
        found.append(_gpu_rows(scan, catalog, chunk, {"charge": charge, "start": start, "end": end}))
    return (pd.concat(found, ignore_index=True) if found else pd.DataFrame()), first_s, last_s


def _gpu_rows(scan: Scan, catalog: Catalog, chunk: Chunk, known: dict[str, Any]) -> pd.DataFrame:
    def each(use: str, function: Any, dtype: Any = float) -> Any:
        return chunk.each(function, scan.columns.get(use, []), dtype, chunk.kept)

    def item(*cells: Cell) -> Rented | None:
        texts, count = list(map(cell_text, cells)), len(scan.columns["charge_for"])
        return rented(catalog, texts[:count], texts[count:])

    scan.skip(chunk, ~each("category", _is_machine, bool), "no_gpus")
    items = chunk.each(item, scan.columns["charge_for"] + scan.columns.get("details", []), object, chunk.kept)
    scan.skip(chunk, ~items.astype(bool), "no_gpus")
    known["charge"][chunk.kept & np.array([bool(item and item.idle) for item in items])] = "idle"
    used = (known["charge"] == "use") | (known["charge"] == "covered")
    unit_h, block = (
        each("unit", lambda *cells: _unit(*cells)[0]),
        each("unit", lambda *cells: _unit(*cells)[1]),
    )
    scan.skip(chunk, used & (unit_h == 0), "no_gpus")  # the instance's traffic or disks
    problem = "is not a known unit of a GPU's time. Write Hours, if it is that."
    scan.unreadable(chunk, used & np.isnan(unit_h), scan.columns.get("unit", []), problem)
    unit_h = np.nan_to_num(unit_h)
    no_hours = missing(chunk, scan.columns["quantity"], chunk.kept & used)
    scan.unreadable(
        chunk, no_hours, scan.columns["quantity"], "is no number of hours. Export the bill again."
    )
    known |= {use: _amounts(scan, chunk, use, chunk.kept) for use in ("cost", "amortized")}
    known |= {
        "hours": _amounts(scan, chunk, "quantity", chunk.kept & used) * unit_h,
        "block": block,
        "unused": sum(_amounts(scan, chunk, use, chunk.kept) for use in ("unused_fee", "unused_upfront")),
        "credit": each("credit", lambda cell="", *_: _credit(scan, cell)),
        "currency": each("currency", lambda cell="", *_: cell_text(cell).strip().upper(), object),
    }
    if scan.layout.plan.tool == "aws":
        known["gross"] = missing(chunk, scan.columns["cost"][:1], chunk.kept)
    scan.refuse(chunk, np.isnan(known["credit"]), scan.columns.get("credit", []), _NOT_A_NUMBER)
    known |= identities(scan, chunk)
    if "credit_type" in scan.columns:
        known["credit_type"] = chunk.hashes(scan.columns["credit_type"])
        known["promotion"] = each("credit_type", lambda *cells: bool(_PROMOTION.search(str(cells))), bool)
    rows = pd.DataFrame(items[chunk.kept].tolist(), columns=Rented._fields).astype({"gpus": float})
    return rows.assign(**{name: values[chunk.kept] for name, values in known.items()})


def _charge(*cells: Cell) -> str:
    words = " ".join(map(cell_text, cells)).lower()
    return next((kind for kind, pattern in _CHARGES.items() if re.search(pattern, words)), "use")


def _is_machine(category: Cell = "") -> bool:
    """At Azure, licences and services that run on a machine repeat its size and hours."""
    return is_missing(category) or bool(_MACHINES.fullmatch(cell_text(category).strip()))


def _unit(*cells: Cell) -> tuple[float, float]:
    """The hours in a unit (0 if it is no time, NaN if unknown) and its block. No unit is an hour."""
    text = next((cell_text(cell).strip().lower() for cell in cells if not is_missing(cell)), "h")
    found = _HOURS.fullmatch(text)
    return (
        (_IN_HOURS[found[2]], float(found[1] or 1))
        if found
        else (0 if _NO_TIME.search(text) else math.nan, 1)
    )


def _amounts(scan: Scan, chunk: Chunk, use: str, among: Bools) -> Floats:
    """From the first of the columns that has a value; of an amortized cost, the first that is not 0."""

    def amount(*cells: Cell) -> float:
        numbers = [scan.numbers.read(cell) for cell in cells if not is_missing(cell)]
        values = (number.value if number and abs(number.value) < 1e12 else math.nan for number in numbers)
        return next((value for value in values if value or use != "amortized"), 0)

    columns = scan.columns.get(use, [])
    amounts: Floats = chunk.each(amount, columns, float, among)
    scan.refuse(chunk, np.isnan(amounts), columns, _NOT_A_NUMBER)
    return amounts


def _credit(scan: Scan, cell: Cell) -> float:
    """An amount, or Google's list of credits. Promotional credit runs out, so it lowers no rent."""
    if number := scan.numbers.read(cell):
        return number.value
    if not (is_missing(cell) or cell_text(cell).lstrip().startswith(("[", "{"))):
        return math.nan
    credits = [credit for credit in cell_text(cell).split("}") if not _PROMOTION.search(credit)]
    amounts = re.findall(
        r"""amount["']?\s*[:=]\s*["']?(-?[0-9]{1,12}(?:\.[0-9]+)?(?:[eE]-[0-9]+)?)""", str(credits)
    )
    return sum(map(float, amounts))


def _settle_blocks(scan: Scan, rows: pd.DataFrame) -> None:
    """Beside a unit of `10 Hours`, Azure's quantity may count hours or blocks. A day has only 24 hours."""
    blocks = (rows["block"] > 1) & (rows["hours"] != 0)
    if blocks.any():
        hours = rows["hours"] * rows["block"]
        in_blocks = (hours <= (rows["end"] - rows["start"]) / HOUR_S + 0.01)[blocks].all()
        rows["hours"] = hours if in_blocks else rows["hours"]
        scan.note(
            "usage_units_assumed",
            f"Some rows have a unit of {rows['block'].max():.0f} hours. Their quantity was taken to count "
            f"{'such blocks' if in_blocks else 'single hours'}. Check the price paid for an hour.",
        )


def _paid(scan: Scan, rows: pd.DataFrame) -> Bill:
    """A commitment counts once: by its amortized cost where the bill has one, else by its fees."""
    currencies = sorted(set(rows["currency"]) - {""})
    if len(currencies) > 1:
        raise Refusal.of("usage", f"The bill mixes {' and '.join(map(quoted, currencies[:2]))}. Send one.")
    charge, cost, amortized = rows["charge"], rows["cost"] + rows["credit"], rows["amortized"]
    # AWS shows covered use at the on-demand price, and takes that off again in rows of its own.
    billed = cost.where((charge != "covered") | (scan.layout.plan.tool != "aws"), 0)
    paid = billed.where((amortized == 0) | ((charge == "use") & (billed != 0)), amortized)
    unpaid = (paid == 0) & (rows["credit"] == 0)
    sums = pd.DataFrame(
        {
            "paid": paid.where(charge != "fee", 0),
            "fees": cost.where(charge == "fee", 0),
            "amortized": amortized,
            "unused": rows["unused"],
            "hours": rows["gpu_hours"],
            "unpaid_hours": rows["gpu_hours"].where(unpaid, 0),
        }
    ).groupby(rows["name"]).sum()  # fmt: skip
    by_fees = (sums["unpaid_hours"] > 0) & (sums["fees"] > 0) & (sums["amortized"] == 0)
    spend = sums["paid"] + sums["fees"].where(by_fees, sums["unused"])
    unpaid_hours = sums["unpaid_hours"].where(~by_fees, 0)
    if unpaid_hours.sum() > 0.001 * sums["hours"].sum():
        scan.note(
            "usage_cost_missing",
            f"{unpaid_hours.sum():,.0f} GPU-hours cost nothing in this bill, as when a commitment was paid "
            "elsewhere. The spend lacks them, and the price is that of the other hours. Send an export with "
            "amortized costs, or give rent.hourly_price.",
        )
    prices = (spend / (sums["hours"] - unpaid_hours))[(spend > 0) & (sums["hours"] - unpaid_hours > 1e-9)]
    if (rows["provider"] == "gcp").any():
        scan.note(
            "usage_host_not_billed",
            "Google bills a machine's cores and memory apart from its GPUs. They are not in the spend or the "
            "price paid, so renting looks cheaper than it is. Give rent.hourly_price to count them.",
        )
    return Bill(
        provider=str(rows["gpu_hours"].groupby(rows["provider"]).sum().idxmax()) or None,
        currency=currencies[0] if currencies else None,
        spend=float(spend.sum()),
        gpu_hour_prices={str(name): float(price) for name, price in prices.items()},
    )
