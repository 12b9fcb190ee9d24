"""Single figures about the world, each with a source or the reason for the estimate."""

import datetime
import math
from dataclasses import dataclass
from typing import ClassVar

from pricing.catalog import Catalog, per_catalog


@dataclass(frozen=True, slots=True)
class Default:
    TABLE: ClassVar[str] = "defaults.csv"
    name: str
    value: float
    unit: str
    origin: str  # catalog or estimate
    source: str
    date: datetime.date


@per_catalog
def defaults(catalog: Catalog) -> dict[str, Default]:
    return {row.name: row for row in catalog.rows(Default)}


# What held before these rows were added, so that a snapshot which lacks them answers as it did.
_BEFORE = {
    "max_slowdown": 1.5,
    "disk_price_per_gb": 0.0,
    "used_share_of_new": 1.0,
    "premium_fades_months": 1.0,
    "rack_most_fan_cooled_w": math.inf,
    "used_units_per_listing": math.inf,
    "room.pue": 1.0,
    "room.colocation": 0.0,
}


def default_value(catalog: Catalog, name: str) -> float:
    row = defaults(catalog).get(name)
    return _BEFORE[name] if row is None else row.value


def has_rule(catalog: Catalog, name: str) -> bool:
    """Whether a default that is no number holds in this catalog: the row `rule.NAME`."""
    row = defaults(catalog).get(f"rule.{name}")
    return row is not None and bool(row.value)
