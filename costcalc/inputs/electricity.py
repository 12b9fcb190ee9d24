"""The electricity price for each kind of machine."""

import numpy as np

from costcalc.errors import Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.notes import Source
from costcalc.model.units import Floats
from pricing.catalog import Catalog, per_catalog
from pricing.currencies import per_usd
from pricing.hosts import USUAL_SECTOR
from pricing.places import electricity_price, places
from pricing.rows import ElectricityPrice

USUAL_PLACE = "US"


@per_catalog
def _tariffs(catalog: Catalog, place_id: str, sector: str | None) -> tuple[list[ElectricityPrice], Floats]:
    rows = [row for usual in USUAL_SECTOR if (row := electricity_price(catalog, place_id, sector or usual))]
    return rows, np.array([row.price_per_kwh / per_usd(catalog, row.currency) for row in rows])


def _tariffs_here(asked: Asked) -> tuple[list[ElectricityPrice], Floats]:
    place = asked.place or places(asked.catalog)[USUAL_PLACE]
    rows, prices = _tariffs(asked.catalog, place.id, asked.request.site.sector)
    if not rows:
        message = f"No electricity price is known for {place.name}. Give the price per kWh from your bill."
        if state := places(asked.catalog).get(f"US-{place.id}"):
            message += f" For {state.name}, write site.location={state.id}."
        raise Refusal.of("site.electricity_price", message)
    return rows, prices


def prices_by_kind(asked: Asked) -> Floats:
    """Per kWh in the request's currency, in the order of `KINDS`."""
    return _tariffs_here(asked)[1] * asked.per_usd


def tariff_source(asked: Asked, kind: int) -> Source:
    """Records the sector too."""
    row = _tariffs_here(asked)[0][kind]
    asked.notes.given_or("site.sector", asked.request.site.sector, USUAL_SECTOR[kind])
    source = f"{row.location}, {row.sector}, {row.period}: {row.source}"
    return Source(row.origin, f"{source}. {row.note}" if row.origin == "estimate" else source, row.date)
