"""Where purchase prices have been going. As for rents, series are never joined."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass

from pricing.catalog import Catalog
from pricing.hardware.series import Line, line_of
from pricing.own.effective import in_net_dollars
from pricing.rows import HardwarePrice


@dataclass(frozen=True, slots=True)
class PurchasePoint:
    date: datetime.date
    series: str  # empty for a single observation
    gpu: str
    condition: str
    system_gpus: int
    country: str
    price: float | None  # in US dollars without VAT; none where its currency has no rate
    observed_price: float
    observed_currency: str
    vat_share: float
    sold: bool
    count: int | None
    doubtful: bool
    change: float | None  # since the series' previous point
    source: str
    note: str


def purchase_history(catalog: Catalog, gpu_ids: Collection[str], country: str | None) -> list[PurchasePoint]:
    """Public prices, oldest first."""
    rows = [
        row for row in catalog.rows(HardwarePrice) if row.gpu in gpu_ids and country in (None, row.country)
    ]
    before: dict[Line, float] = {}
    points = []
    for row in sorted(rows, key=lambda row: row.date):
        net, previous = in_net_dollars(catalog, row), before.get(line_of(row))
        before[line_of(row)] = row.price
        points.append(
            PurchasePoint(
                date=row.date,
                series=row.series,
                gpu=row.gpu,
                condition=row.condition,
                system_gpus=row.system_gpus,
                country=row.country,
                price=net.price if net else None,
                observed_price=row.price,
                observed_currency=row.currency,
                vat_share=row.vat_share,
                sold=row.sold,
                count=row.count,
                doubtful=row.basis == "doubtful",
                change=row.price / previous - 1 if previous and row.series else None,
                source=row.source,
                note=row.note,
            )
        )
    return points
