"""From the observations of one thing in one market to its price today, and how far that can be trusted."""

import datetime
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pricing.catalog import Catalog
from pricing.hardware.series import Move, line_of, move_since
from pricing.rows import HardwarePrice

WINDOW_DAYS = 60
FRESH_DAYS = 90
UPDATABLE_DAYS = 180  # An older price is still brought up to date, but that is more guess than evidence.


@dataclass(frozen=True, slots=True)
class CurrentPrice:
    gpu: str
    condition: str
    system_gpus: int  # 0 for a card alone
    price: float  # in US dollars, without VAT
    source: str
    date: datetime.date  # of the latest observation
    own: bool
    count: int = 1  # the listings or sales behind it, at least
    country: str = "US"  # where it was observed
    vat_share: float = 0.0  # the rate that was taken out of the observed price
    origin: str = "catalog"  # or estimate
    well_founded: bool = True


def current_price(observations: Sequence[HardwarePrice]) -> CurrentPrice:
    """The median of the 60 days up to the latest observation: of its sales if any, else its asks."""
    return _median(_counted(observations))


def todays_price(catalog: Catalog, observations: Sequence[HardwarePrice]) -> CurrentPrice:
    """The observed price if it is fresh and broad enough; else with older ones, brought up to date."""

    def age(row: HardwarePrice) -> int:
        return (catalog.date - row.date).days

    counted = _counted(observations)
    observed = _median(counted)
    # Own prices stand as they are, and a snapshot without counts cannot be judged.
    if all(row.count is None for row in counted):
        return observed
    if min(map(age, counted)) <= FRESH_DAYS and _is_broad(counted):
        return observed
    usable = [row for row in _latest_of_series(observations) if age(row) <= UPDATABLE_DAYS]
    pool = [row for row in usable if row.basis != "doubtful"] or counted
    moves = {row: move_since(catalog, row) for row in pool if age(row) > FRESH_DAYS}
    pool = [row for row in pool if moves.get(row, True)]
    if not pool:
        return replace(observed, well_founded=False)
    return replace(
        _median([_moved(row, moves.get(row)) for row in pool]),
        origin="estimate" if any(moves.values()) else "catalog",
        well_founded=min(map(age, pool)) <= UPDATABLE_DAYS and _is_broad(pool),
    )


def _latest_of_series(observations: Sequence[HardwarePrice]) -> list[HardwarePrice]:
    """A series' latest point replaces those before it, which are often of the same listings."""
    latest = {line_of(row): row for row in sorted(observations, key=lambda row: row.date)}
    return [row for row in observations if not row.series or latest[line_of(row)] is row]


def _counted(observations: Sequence[HardwarePrice]) -> list[HardwarePrice]:
    rows = [row for row in observations if row.own] or _latest_of_series(observations)
    latest = max(row.date for row in rows)
    recent = [row for row in rows if (latest - row.date).days <= WINDOW_DAYS]
    recent = [row for row in recent if row.basis != "doubtful"] or recent
    return [row for row in recent if row.sold] or recent


def _is_broad(rows: Sequence[HardwarePrice]) -> bool:
    """Anyone can buy at a maker's list price, so one of those is enough."""
    sound = [row for row in rows if row.basis != "doubtful"]
    return sum(row.count or 1 for row in sound) > 1 or any(row.basis == "list" for row in sound)


def _moved(row: HardwarePrice, move: Move | None) -> HardwarePrice:
    if move is None:
        return row
    how = f"${row.price:,.0f} on {row.date}, moved {move.factor - 1:+.0%} like {move.measured_on}"
    return replace(row, price=round(row.price * move.factor), source=f"{row.source} ({how})")


def _median(rows: Sequence[HardwarePrice]) -> CurrentPrice:
    latest = max(rows, key=lambda row: row.date)
    source = ", ".join(dict.fromkeys(row.source for row in rows))
    if len(rows) > 1:
        kinds = " and ".join(sorted({"sale" if row.sold else "asking" for row in rows}))
        source = f"Median of {len(rows)} {kinds} prices: {source}"
    if countries := sorted({row.country for row in rows} - {"US"}):
        source = f"Observed in {', '.join(countries)}, converted and without VAT. {source}"
    return CurrentPrice(
        latest.gpu,
        latest.condition,
        latest.system_gpus,
        statistics.median(row.price for row in rows),
        source,
        latest.date,
        latest.own,
        sum(row.count or 1 for row in rows),
        latest.country,
        latest.vat_share,
    )
