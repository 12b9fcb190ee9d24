"""Rental offers as arrays, and which of them are too doubtful to set a verdict."""

import statistics
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pricing.catalog import Catalog, per_catalog
from pricing.gpu_names import match_gpu
from pricing.gpus import gpu_table
from pricing.own import effective
from pricing.rows import PLANS, Offer

STALE_PRICE_DAYS = 90
DOUBTFUL_AGE_DAYS = 60
DOUBTFUL_SHARE_OF_MEDIAN = 0.6
_HOURS_PER_MONTH = 730


def hourly_price(offer: Offer) -> float:
    """The whole instance, with its upfront price spread over the term."""
    return offer.hourly_price + offer.upfront_price / (max(offer.commitment_months, 1) * _HOURS_PER_MONTH)


def gpu_hour_price(offer: Offer) -> float:
    return hourly_price(offer) / offer.gpu_count


def lowest_by_provider(offers: Iterable[Offer]) -> list[float]:
    """Each provider once, at its lowest price per GPU, so that many regions do not make many votes."""
    lowest: dict[str, float] = {}
    for offer in offers:
        lowest[offer.provider] = min(gpu_hour_price(offer), lowest.get(offer.provider, np.inf))
    return list(lowest.values())


def _doubts(catalog: Catalog, offers: list[Offer]) -> list[str | None]:
    peers: dict[tuple[str, str], list[Offer]] = defaultdict(list)
    for offer in offers:
        if not offer.own:
            peers[offer.gpu, offer.plan].append(offer)
    medians = {key: statistics.median(lowest_by_provider(group)) for key, group in peers.items()}
    # A newer price on a marketplace does not replace a cloud's, which most searches are limited to.
    newest = {
        (*key, marketplace): max((o.date for o in group if marketplace or not o.marketplace), default=None)
        for key, group in peers.items()
        for marketplace in (False, True)
    }

    def doubt(offer: Offer) -> str | None:
        if offer.own:
            return None
        age_days = (catalog.date - offer.date).days
        if age_days > DOUBTFUL_AGE_DAYS and offer.date != newest[offer.gpu, offer.plan, offer.marketplace]:
            return f"it is {age_days} days older than the catalog, and newer prices exist"
        share = gpu_hour_price(offer) / medians[offer.gpu, offer.plan]
        return f"it costs only {share:.0%} of the median" if share < DOUBTFUL_SHARE_OF_MEDIAN else None

    return [doubt(offer) for offer in offers]


class OfferTable:
    """Every offer, cheapest per GPU first; among equals the smaller instance, then the newer price."""

    def __init__(self, catalog: Catalog) -> None:
        gpus = gpu_table(catalog).index
        self.rows = rows = sorted(
            (offer for offer in effective.offers(catalog) if offer.gpu in gpus),
            key=lambda offer: (round(gpu_hour_price(offer), 6), offer.gpu_count, -offer.date.toordinal()),
        )
        self.doubts = _doubts(catalog, rows)
        self.provider_index = {name: i for i, name in enumerate(dict.fromkeys(o.provider for o in rows))}
        self.gpu = np.array([gpus[offer.gpu] for offer in rows], dtype=np.int64)
        self.provider = np.array([self.provider_index[offer.provider] for offer in rows], dtype=np.int64)
        self.plan = np.array([PLANS.index(offer.plan) for offer in rows], dtype=np.int64)
        self.gpu_count = np.array([offer.gpu_count for offer in rows], dtype=np.int64)
        self.commitment_months = np.array([offer.commitment_months for offer in rows], dtype=np.int64)
        self.hourly_price = np.array([offer.hourly_price for offer in rows], dtype=np.float64)
        self.upfront_price = np.array([offer.upfront_price for offer in rows], dtype=np.float64)
        self.marketplace = np.array([offer.marketplace for offer in rows], dtype=np.bool_)
        self.age_days = np.array([(catalog.date - offer.date).days for offer in rows], dtype=np.int64)
        self.doubtful = np.array([doubt is not None for doubt in self.doubts], dtype=np.bool_)
        self.distinct = self.cheapest_of_each_kind(range(len(rows)))

    def cheapest_of_each_kind(self, positions: Iterable[int]) -> NDArray[np.int64]:
        """Without offers that differ from a cheaper one only in region or instance: those can never win."""
        first: dict[tuple[object, ...], int] = {}
        for position in positions:
            offer = self.rows[position]
            terms = (offer.plan, offer.commitment_months, offer.upfront_price > 0, offer.marketplace)
            standing = (self.doubts[position] is None, self.age_days.item(position) <= STALE_PRICE_DAYS)
            kind = (offer.provider, offer.gpu, offer.gpu_count, *terms, *standing)
            first.setdefault(kind, position)
        return np.array(list(first.values()), dtype=np.int64)


@per_catalog
def offer_table(catalog: Catalog) -> OfferTable:
    return OfferTable(catalog)


def cheapest_offer(
    catalog: Catalog, gpu: str, gpu_count: int, plan: str = "on_demand", *, marketplaces: bool = False
) -> Offer | None:
    """The cheapest instance of just so many GPUs, doubtful ones aside. A family name means any member."""
    table, index = offer_table(catalog), gpu_table(catalog).index
    is_member = np.zeros(len(index), dtype=np.bool_)
    is_member[[index[member] for member in match_gpu(catalog, gpu).members]] = True
    fits = is_member[table.gpu] & (table.gpu_count == gpu_count) & (table.plan == PLANS.index(plan))
    found = np.flatnonzero(fits & ~table.doubtful & (marketplaces | ~table.marketplace))
    return table.rows[found[0]] if found.size else None
