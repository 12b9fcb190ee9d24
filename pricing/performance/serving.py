"""The coefficients of the serving model, which `python -m scripts.fit_serving` writes."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

from pricing.catalog import Catalog, bundled_catalog


@dataclass(frozen=True, slots=True)
class ServingFactor:
    TABLE: ClassVar[str] = "serving_factors.csv"
    name: str
    value: float
    source: str
    date: datetime.date


def serving_factors(catalog: Catalog) -> dict[str, float]:
    """By name. What a snapshot lacks comes from the bundled catalog."""
    return {row.name: row.value for each in (bundled_catalog(), catalog) for row in each.rows(ServingFactor)}
