"""Today's price of each card and server, from dated observations."""

import datetime
import statistics
from collections import defaultdict
from dataclasses import dataclass

from pricing.catalog import Catalog, per_catalog
from pricing.own import effective
from pricing.rows import HardwarePrice

WINDOW_DAYS = 60


@dataclass(frozen=True, slots=True)
class CurrentPrice:
    gpu: str
    condition: str
    system_gpus: int  # 0 for a card alone
    price: float
    source: str
    date: datetime.date
    own: bool


def current_price(observations: list[HardwarePrice]) -> CurrentPrice:
    """The median of the 60 days up to the latest observation: of its sales if any, else its asks."""
    observations = [seen for seen in observations if seen.own] or observations
    latest = max(observations, key=lambda seen: seen.date)
    recent = [seen for seen in observations if (latest.date - seen.date).days <= WINDOW_DAYS]
    counted = [seen for seen in recent if seen.sold] or recent
    source = ", ".join(dict.fromkeys(seen.source for seen in counted))
    if len(counted) > 1:
        source = f"Median of {len(counted)} {'sale' if counted[0].sold else 'asking'} prices: {source}"
    return CurrentPrice(
        latest.gpu,
        latest.condition,
        latest.system_gpus,
        statistics.median(seen.price for seen in counted),
        source,
        max(seen.date for seen in counted),
        latest.own,
    )


@per_catalog
def current_prices(catalog: Catalog) -> tuple[CurrentPrice, ...]:
    """One price for each GPU, condition and size of system that has been observed."""
    groups: dict[tuple[str, str, int], list[HardwarePrice]] = defaultdict(list)
    for seen in effective.hardware_prices(catalog):
        groups[seen.gpu, seen.condition, seen.system_gpus].append(seen)
    return tuple(current_price(group) for group in groups.values())
