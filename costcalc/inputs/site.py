"""Where a machine will stand: the sector, and the electricity price for each kind of machine."""

import numpy as np

from costcalc.errors import Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Job
from costcalc.inputs.notes import Source
from costcalc.model.units import Floats
from pricing.catalog import Catalog, bundled_catalog, per_catalog
from pricing.currencies import per_usd
from pricing.defaults import has_rule
from pricing.gpus import gpu_table
from pricing.hosts import DESKTOP, SERVER, USUAL_SECTOR, WORKSTATION, hosts
from pricing.places import Place, electricity_price, places
from pricing.rows import ElectricityPrice

USUAL_PLACE = "US"

# What tells the kind of a user's own machine: past these, it is the next larger.
MOST_POWER_W = {DESKTOP: 1500.0, WORKSTATION: 3000.0}
_MOST_PRICE = {DESKTOP: 15_000, WORKSTATION: 60_000}


def own_machine_kind(asked: Asked) -> int | None:
    """What the user's own machine is, by its power and price. None where the catalog knows the machine."""
    buy = asked.request.buy
    if asked.buy_gpu or buy.system_price is None:
        return None
    power_w, price = buy.power_w or 0, buy.system_price / asked.per_usd
    return next(
        (kind for kind, most in _MOST_PRICE.items() if power_w < MOST_POWER_W[kind] and price < most), SERVER
    )


def sector_of(asked: Asked, job: Job, gpu_count: float) -> str | None:
    """Residential for work that a desktop does, whichever machine is then chosen."""
    if asked.request.site.sector or not has_rule(asked.catalog, "one_sector"):
        return asked.request.site.sector
    table, own = gpu_table(asked.catalog), own_machine_kind(asked)
    most = hosts(asked.catalog).max_gpus[WORKSTATION if job.task == "llm_generation" else DESKTOP]
    on_a_desk = (
        own == DESKTOP
        if table.rows[job.reference_gpu].cooling == "passive"
        else own != SERVER and gpu_count <= most
    )
    return "residential" if on_a_desk else "commercial"


@per_catalog
def _tariffs(catalog: Catalog, place_id: str, sector: str | None) -> tuple[list[ElectricityPrice], Floats]:
    rows = [row for usual in USUAL_SECTOR if (row := electricity_price(catalog, place_id, sector or usual))]
    return rows, np.array([row.price_per_kwh / per_usd(catalog, row.currency) for row in rows])


def place_of(asked: Asked) -> Place:
    return asked.place or places(asked.catalog).get(USUAL_PLACE) or places(bundled_catalog())[USUAL_PLACE]


def _tariffs_here(asked: Asked, sector: str | None) -> tuple[list[ElectricityPrice], Floats]:
    place = place_of(asked)
    rows, prices = _tariffs(asked.catalog, place.id, sector)
    if not rows:
        message = f"No electricity price is known for {place.name}. Give the price per kWh from your bill."
        if state := places(asked.catalog).get(f"US-{place.id}"):
            message += f" For {state.name}, write site.location={state.id}."
        raise Refusal.of("site.electricity_price", message)
    return rows, prices


def prices_by_kind(asked: Asked, sector: str | None) -> Floats:
    """Per kWh in the request's currency, in the order of `KINDS`."""
    return _tariffs_here(asked, sector)[1] * asked.per_usd


def tariff_source(asked: Asked, sector: str | None, kind: int) -> Source:
    """Records the sector too."""
    row = _tariffs_here(asked, sector)[0][kind]
    asked.notes.given_or("site.sector", asked.request.site.sector, sector or USUAL_SECTOR[kind])
    source = f"{row.location}, {row.sector}, {row.period}: {row.source}"
    return Source(row.origin, f"{source}. {row.note}" if row.origin == "estimate" else source, row.date)


def vat_source(asked: Asked) -> Source:
    """Records the sector too."""
    assert asked.place is not None
    asked.notes.given_or("site.sector", asked.request.site.sector, "residential")
    source = (
        f"A household's VAT in {asked.place.name}, on the catalog's prices only: {asked.place.vat_source}"
    )
    return Source("catalog", source, asked.place.vat_date)
