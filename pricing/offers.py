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


def _ages_days(catalog: Catalog, offers: list[Offer]) -> list[int]:
    """How far each price lags behind the catalog or, for a commitment, its provider's newest for that GPU.

    Few providers' commitments have a feed. Aged against those, all the others would drop out of the search.
    """

    def seller(offer: Offer) -> tuple[str, str, bool]:
        return offer.provider, offer.gpu, offer.own

    newest = {seller(o): o.date for o in sorted(offers, key=lambda o: o.date) if o.plan == "committed"}
    return [((newest[seller(o)] if o.plan == "committed" else catalog.date) - o.date).days for o in offers]


def _doubts(catalog: Catalog, offers: list[Offer], ages_days: list[int]) -> list[str | None]:
    def kind(offer: Offer) -> tuple[str, str, bool]:
        # A month's commitment costs nearly as much as none, and would make three years' look too cheap.
        return offer.gpu, offer.plan, offer.commitment_months >= 12

    peers: dict[tuple[str, str, bool], list[Offer]] = defaultdict(list)
    for offer in offers:
        if not offer.own:
            peers[kind(offer)].append(offer)
    medians = {key: statistics.median(lowest_by_provider(group)) for key, group in peers.items()}
    # A newer price on a marketplace does not replace a cloud's, which most searches are limited to.
    newest = {
        (key, marketplace): max((o.date for o in group if marketplace or not o.marketplace), default=None)
        for key, group in peers.items()
        for marketplace in (False, True)
    }

    def doubt(offer: Offer, age_days: int) -> str | None:
        if offer.own:
            return None
        if age_days > DOUBTFUL_AGE_DAYS and offer.date != newest[kind(offer), offer.marketplace]:
            behind = catalog.date - offer.date
            return f"it is {behind.days} days older than the catalog, and newer prices exist"
        share = gpu_hour_price(offer) / medians[kind(offer)]
        return f"it costs only {share:.0%} of the median" if share < DOUBTFUL_SHARE_OF_MEDIAN else None

    return list(map(doubt, offers, ages_days))


class OfferTable:
    """Every offer, cheapest per GPU first; among equals the smaller instance, then the newer price."""

    def __init__(self, catalog: Catalog) -> None:
        gpus = gpu_table(catalog).index
        self.rows = rows = sorted(
            (offer for offer in effective.offers(catalog) if offer.gpu in gpus),
            key=lambda offer: (round(gpu_hour_price(offer), 6), offer.gpu_count, -offer.date.toordinal()),
        )
        ages_days = _ages_days(catalog, rows)
        self.doubts = _doubts(catalog, rows, ages_days)
        self.provider_index = {name: i for i, name in enumerate(dict.fromkeys(o.provider for o in rows))}
        self.gpu = np.array([gpus[offer.gpu] for offer in rows], dtype=np.int64)
        self.provider = np.array([self.provider_index[offer.provider] for offer in rows], dtype=np.int64)
        self.plan = np.array([PLANS.index(offer.plan) for offer in rows], dtype=np.int64)
        self.gpu_count = np.array([offer.gpu_count for offer in rows], dtype=np.int64)
        self.commitment_months = np.array([offer.commitment_months for offer in rows], dtype=np.int64)
        self.hourly_price = np.array([offer.hourly_price for offer in rows], dtype=np.float64)
        self.upfront_price = np.array([offer.upfront_price for offer in rows], dtype=np.float64)
        self.marketplace = np.array([offer.marketplace for offer in rows], dtype=np.bool_)
        # Decides which offers give way. Whether a price is old enough to warn of goes by its date.
        self.age_days = np.array(ages_days, dtype=np.int64)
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
