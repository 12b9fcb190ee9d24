"""What the median provider asks for a GPU, so that one cheap listing cannot hide the market."""

import statistics
from typing import NamedTuple

import numpy as np

from costcalc.hardware.speed import card_speeds
from pricing.catalog import Catalog, per_catalog, recent_per_catalog
from pricing.gpus import gpu_table
from pricing.offers import gpu_hour_price, offer_table

LEAST_PROVIDERS = 3


class GoingRate(NamedTuple):
    gpu_hour_price: float  # in US dollars
    providers: int
    like_gpus: tuple[str, ...]  # others whose prices were taken in


@per_catalog
def marketplace_rates(catalog: Catalog) -> dict[int, float]:
    """By GPU, the median marketplace's price of an hour on demand, where enough of them have it."""
    table, lowest = offer_table(catalog), dict[int, dict[str, float]]()
    for place in table.distinct[(table.marketplace & ~table.doubtful)[table.distinct]].tolist():
        if (offer := table.rows[place]).plan == "on_demand":  # cheapest first
            lowest.setdefault(table.gpu.item(place), {}).setdefault(offer.provider, gpu_hour_price(offer))
    return {
        gpu: statistics.median(prices.values())
        for gpu, prices in lowest.items()
        if len(prices) >= LEAST_PROVIDERS
    }


def _lowest_by_provider(
    catalog: Catalog, gpu: int, terms: tuple[str, int], marketplaces: bool, node_gpus: int
) -> dict[str, float]:
    table, lowest = offer_table(catalog), dict[str, float]()
    sound = table.distinct[(table.gpu[table.distinct] == gpu) & ~table.doubtful[table.distinct]]
    for offer in map(table.rows.__getitem__, sound.tolist()):  # cheapest first
        suits = offer.gpu_count >= node_gpus and (marketplaces or not offer.marketplace)
        if suits and (offer.plan, offer.commitment_months) == terms:
            lowest.setdefault(offer.provider, gpu_hour_price(offer))
    return lowest


@recent_per_catalog
def going_rate(
    catalog: Catalog,
    task: str,
    precision: int,
    gpu: int,
    terms: tuple[str, int],
    marketplaces: bool,
    node_gpus: int,
) -> GoingRate | None:
    """Under one plan and term. Where too few rent this GPU, those most like it count too, speed for speed."""
    table, speed = gpu_table(catalog), card_speeds(catalog, task, precision).speed
    unlikeness = np.abs(np.log(speed / speed[gpu])) + np.abs(np.log(table.vram_gb / table.vram_gb[gpu]))
    unlikeness[table.has_cuda != table.has_cuda[gpu]] += 1
    prices, like = _lowest_by_provider(catalog, gpu, terms, marketplaces, node_gpus), []
    for other in unlikeness.argsort(kind="stable").tolist():
        if len(prices) >= LEAST_PROVIDERS:
            break
        theirs = _lowest_by_provider(catalog, other, terms, marketplaces, node_gpus)
        if theirs.keys() - prices.keys() and not table.outdated[other]:
            prices = {
                provider: price * speed.item(gpu) / speed.item(other) for provider, price in theirs.items()
            } | prices
            like.append(table.rows[other].id)
    if len(prices) < LEAST_PROVIDERS:
        return None
    return GoingRate(statistics.median(prices.values()), len(prices), tuple(like))
