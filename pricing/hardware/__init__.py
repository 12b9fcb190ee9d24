"""Today's price of each card and machine for a buyer in some country, from dated observations."""

import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from pricing.catalog import Catalog, per_catalog
from pricing.gpus import gpu_table
from pricing.hardware.evidence import WINDOW_DAYS, CurrentPrice, current_price, todays_price
from pricing.names import name_key
from pricing.own import effective
from pricing.places import places
from pricing.rows import HardwarePrice

__all__ = ["WINDOW_DAYS", "CurrentPrice", "current_price", "current_prices", "prebuilt_prices"]

_EU = "EU27"
_LEAST_CARDS_IN_BOTH = 2

_Prices = dict[tuple[str, str, int], CurrentPrice]


def current_prices(catalog: Catalog, country: str = "US") -> tuple[CurrentPrice, ...]:
    """One price for each GPU, condition and size of system: the nearest that is well founded, if any is.

    Own prices are nearest, then the country's, the EU's for its members, and those of the US.
    Countries with the same markets share one result.
    """
    place = places(catalog).get(country)
    near = (country, _EU) if place and place.in_eu else (country,)
    observed = tuple(market for market in near if market in (*_countries(catalog), _EU) and market != "US")
    return _best_prices(catalog, observed)


def prebuilt_prices(catalog: Catalog, name: str) -> tuple[CurrentPrice, ...]:
    """The configurations of the prebuilt machine of this name, with or without its maker. Often none."""
    return _prebuilt(catalog).get(name_key(name[:200]), ())


@per_catalog
def _prebuilt(catalog: Catalog) -> dict[str, tuple[CurrentPrice, ...]]:
    by_name = defaultdict(list)
    for stored in catalog.rows(HardwarePrice):
        if stored.product and (row := effective.in_net_dollars(catalog, stored)):
            words = row.product.split()
            for name in (words, words[1:]) if len(words) > 2 else (words,):
                by_name[name_key(" ".join(name))].append(row)
    return {name: tuple(_priced(catalog, rows).values()) for name, rows in by_name.items()}


@per_catalog
def _countries(catalog: Catalog) -> tuple[str, ...]:
    return tuple(sorted({row.country for row in effective.hardware_prices(catalog)}))


@per_catalog
def _best_prices(catalog: Catalog, markets: tuple[str, ...]) -> tuple[CurrentPrice, ...]:
    best = _from_abroad(catalog) | _market_prices(catalog, "US")
    for market in reversed(markets):
        for key, price in _market_prices(catalog, market).items():
            if price.well_founded or key not in best or not best[key].well_founded:
                best[key] = price
    return tuple(best.values())


@per_catalog
def _market_prices(catalog: Catalog, market: str) -> _Prices:
    """Own prices count as American, and have displaced their rivals in every country."""
    countries = {market} | {place.id for place in places(catalog).values() if market == _EU and place.in_eu}
    return _priced(catalog, (row for row in effective.hardware_prices(catalog) if row.country in countries))


def _priced(catalog: Catalog, rows: Iterable[HardwarePrice]) -> _Prices:
    groups: dict[tuple[str, str, int], list[HardwarePrice]] = defaultdict(list)
    for row in rows:
        groups[row.gpu, row.condition, row.system_gpus].append(row)
    return {key: todays_price(catalog, group) for key, group in groups.items()}


@per_catalog
def _from_abroad(catalog: Catalog) -> _Prices:
    """US prices of what was only seen elsewhere, by what its class costs there against the US."""
    segments = {gpu.id: gpu.segment for gpu in gpu_table(catalog).rows}
    at_home = _market_prices(catalog, "US")
    estimates = []
    for country in _countries(catalog):
        there = _market_prices(catalog, country)
        for price in (price for key, price in there.items() if key not in at_home):
            ratios = [
                at_home[key].price / other.price
                for key, other in there.items()
                if key in at_home
                and not at_home[key].own
                and (segments.get(other.gpu), other.condition) == (segments.get(price.gpu), price.condition)
            ]
            if len(ratios) >= _LEAST_CARDS_IN_BOTH and not price.system_gpus:
                estimates.append(_in_the_us(price, ratios))
    estimates = [price for price in estimates if not _undercuts_used(price, at_home)]
    estimates.sort(key=lambda price: (price.well_founded, price.count))
    return {(price.gpu, price.condition, price.system_gpus): price for price in estimates}


def _undercuts_used(estimate: CurrentPrice, at_home: _Prices) -> bool:
    """Nobody would pay more for a used card if a new one could be had at this price."""
    used = at_home.get((estimate.gpu, "used", 0))
    return used is not None and used.origin == "catalog" and estimate.price < used.price


def _in_the_us(price: CurrentPrice, ratios: list[float]) -> CurrentPrice:
    ratio = statistics.median(ratios)
    how = f"No US price is known; {len(ratios)} like cards cost {ratio:.0%} as much in the US as there."
    return replace(
        price, price=round(price.price * ratio), source=f"{price.source}. {how}", origin="estimate"
    )
