"""Countries and states: their names, electricity prices, VAT, carbon intensity and household circuits."""

import dataclasses
import datetime
from dataclasses import dataclass
from typing import ClassVar

from pricing.catalog import Catalog, per_catalog
from pricing.names import UnknownName, name_key, nearest, one_of, shortened
from pricing.own import effective
from pricing.rows import ElectricityPrice

# The sectors whose price is most like the missing one's, nearest first.
_STAND_INS = {
    "residential": ("commercial", "industrial"),
    "commercial": ("industrial", "residential"),
    "industrial": ("commercial", "residential"),
}


@dataclass(frozen=True, slots=True)
class Place:
    """A country (`DE`), a state or province (`US-CA`), or the European Union (`EU27`)."""

    TABLE: ClassVar[str] = "places.csv"
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    country: str = ""
    in_europe: bool = False
    in_eu: bool = False
    carbon_g_per_kwh: float | None = None
    carbon_source: str = ""
    carbon_date: datetime.date | None = None  # the last day of the year measured
    circuit_w: float | None = None  # what an ordinary household circuit carries for hours on end
    circuit_origin: str = ""  # catalog or estimate
    circuit_source: str = ""
    source: str = ""
    date: datetime.date | None = None
    vat_rate: float | None = None  # the standard rate, as a share; none where unknown or not levied
    vat_source: str = ""
    vat_date: datetime.date | None = None


@dataclass(frozen=True, slots=True)
class ExportControl:
    """A country to which fast GPUs may need a US export licence."""

    TABLE: ClassVar[str] = "export_controls.csv"
    country: str
    least_tensor16_tflops: float
    source: str
    date: datetime.date
    note: str = ""


@per_catalog
def export_controls(catalog: Catalog) -> dict[str, ExportControl]:
    return {row.country: row for row in catalog.rows(ExportControl)}


@per_catalog
def places(catalog: Catalog) -> dict[str, Place]:
    return {place.id: place for place in catalog.rows(Place)}


@per_catalog
def _places_by_key(catalog: Catalog) -> dict[str, list[Place]]:
    by_key: dict[str, list[Place]] = {}
    for place in places(catalog).values():
        for key in dict.fromkeys(name_key(name) for name in (place.id, place.name, *place.aliases)):
            by_key.setdefault(key, []).append(place)
    for place in places(catalog).values():
        if place.id.startswith("US-"):
            by_key.setdefault(name_key(place.id.removeprefix("US-")), [place])
    return by_key


def _label(place: Place) -> str:
    return f"{place.id} ({place.name})"


def match_place(catalog: Catalog, name: str) -> Place:
    """The place of this code or name. Two letters are a country's code before they are a US state's."""
    by_key = _places_by_key(catalog)
    key = name_key(name[:200])
    found = by_key.get(key)
    if found is None:
        near = nearest(key, {known: _label(each[0]) for known, each in by_key.items()})
        hint = f" Did you mean {one_of(near)}?" if near else ""
        raise UnknownName(
            f"{shortened(name)} is not a known place.{hint} "
            "Give a country or a US state, such as DE or US-CA."
        )
    if len(found) > 1:
        choices = one_of(
            f"{place.id} (the {'country' if place.id == place.country else 'state'})" for place in found
        )
        raise UnknownName(f"{shortened(name)} is the name of several places. Write {choices}.")
    return found[0]


@per_catalog
def _prices(catalog: Catalog) -> dict[tuple[str, str], ElectricityPrice]:
    stated = {(row.location, row.sector): row for row in effective.electricity_prices(catalog)}
    prices = dict(stated)
    for location in {location for location, _ in stated}:
        for sector, stand_ins in _STAND_INS.items():
            others = [stated[location, other] for other in stand_ins if (location, other) in stated]
            if (location, sector) not in stated and others:
                prices[location, sector] = _standing_in(others[0], location, sector)
    for place in places(catalog).values():
        for sector in _STAND_INS:
            if (place.id, sector) not in prices and (national := prices.get((place.country, sector))):
                prices[place.id, sector] = _standing_in(national, place.id, sector)
    return prices


def _standing_in(row: ElectricityPrice, location: str, sector: str) -> ElectricityPrice:
    other = row.sector if row.location == location else "national"
    note = f"No {sector} price is known for {location}, so the {other} price stands in. {row.note}".strip()
    return dataclasses.replace(row, location=location, sector=sector, origin="estimate", note=note)


def electricity_price(catalog: Catalog, place_id: str, sector: str) -> ElectricityPrice | None:
    """The price in the row's own currency. Another sector's, or the country's, stands in as an estimate."""
    return _prices(catalog).get((place_id, sector))
