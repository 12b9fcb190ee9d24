"""Judging a feed's offers plan by plan, and merging those that pass into the catalog's."""

import datetime
import statistics
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from typing import TypeVar

from pricing.feeds.feed import Feed, Harvest, offer_key
from pricing.feeds.skypilot import lists_only_stock
from pricing.refresh.judging import Findings, within
from pricing.rows import Offer
from pricing.shapes import instance_types

K = TypeVar("K", bound=Hashable)
_Plan = tuple[str, str, bool]  # provider, plan, marketplace

_POSSIBLE_PER_GPU_HOUR = (0.005, 500.0)
_LIST_PRICE_FACTOR = 3
_MARKET_PRICE_FACTOR = 10  # spot and marketplace prices, and any price judged by other offers than itself
_LEAST_SUM_SHARE = 0.8  # A sum of parts further below the known price of the whole lacks a part.
_ENOUGH_TO_JUDGE = 6  # rows or GPU models; fewer than that come and go
_COMPLETE_SHARE = 0.8
_TRUST = {"gpurentalprices": 0, "skypilot": 1}  # A provider's own feed has 2.


def _grouped(offers: Iterable[Offer], key: Callable[[Offer], K]) -> dict[K, list[Offer]]:
    groups = defaultdict(list)
    for offer in offers:
        groups[key(offer)].append(offer)
    return dict(groups)


def _per_gpu(offer: Offer) -> float:
    return offer.hourly_price / offer.gpu_count


def _plan(offer: Offer) -> _Plan:
    return offer.provider, offer.plan, offer.marketplace


def _product(offer: Offer) -> tuple[_Plan, str, int]:
    return _plan(offer), offer.gpu, offer.commitment_months


def _subject(plan: _Plan) -> str:
    return " ".join(filter(None, (plan[0], plan[1], "(marketplace)" * plan[2])))


def merge_offers(known: Sequence[Offer], harvest: Harvest, findings: Findings, *, judge: bool) -> list[Offer]:
    """The catalog's offers after this harvest. Without `judge`, only impossible prices are refused."""
    feed = harvest.feed

    def judged_as(offer: Offer) -> _Plan:
        return ("", offer.plan, offer.marketplace) if feed.judged_whole else _plan(offer)

    withdrawn = set(filter(harvest.has_withdrawn, known))
    standing = [offer for offer in known if offer not in withdrawn]
    before = _grouped((o for o in standing if o.feed == feed.label or not feed.judged_whole), judged_as)
    replies = _grouped(harvest.offers.values(), judged_as)
    references = _References(known if judge else ())
    fresh: list[Offer] = []
    for plan, offers in replies.items():
        whole = not (harvest.cut_short or lists_only_stock(offers[0]))
        if judge and whole and (why := _why_too_few(offers, before.get(plan, []), feed)):
            findings.too_few(_subject(plan), why)
        elif passed := _plausible(offers, _subject(plan), references, harvest, findings):
            fresh += passed
            if whole:
                withdrawn |= _withdrawn(offers, before.get(plan, []), _subject(plan), harvest, findings)
    providers = {plan[0] for plan in replies}
    for plan, offers in before.items():
        if plan not in replies and plan[0] in providers and any(o.feed in (feed.label, "") for o in offers):
            findings.notes.append(
                f"{_subject(plan)}: not in the reply, so {len(offers):,} offers keep their old date"
            )
    if not fresh:  # A reply of which nothing is believed takes nothing away.
        return list(known)
    merged = _newest([offer for offer in known if offer not in withdrawn], fresh, harvest)
    _count(known, fresh, merged, findings)
    return list(known) if set(merged) == set(known) else merged  # A new order alone would make a new id.


def _why_too_few(offers: list[Offer], before: list[Offer], feed: Feed) -> str:
    """Rows are counted only against this feed's last reply, since other sources cover other regions.

    Against those, a reply must show a fair part of the provider's GPU models.
    """
    own = [offer for offer in before if feed.has_read(offer)]
    last_day = max((offer.date for offer in own), default=None)
    last_count = sum(offer.date == last_day for offer in own)
    if last_count >= _ENOUGH_TO_JUDGE and len(offers) < last_count / 2:
        return f"{len(offers):,} where the last reply had {last_count:,}"
    models, known_models = len({o.gpu for o in offers}), len({o.gpu for o in before})
    if known_models >= _ENOUGH_TO_JUDGE and models < max(2, known_models / 8):
        return f"{models} of {known_models} known GPU models"
    return ""


class _References:
    """What an offer is expected to cost for each GPU and hour."""

    def __init__(self, known: Sequence[Offer]) -> None:
        self._same = {offer_key(offer): _per_gpu(offer) for offer in known}
        self._products = {key: list(map(_per_gpu, each)) for key, each in _grouped(known, _product).items()}
        lowest: dict[str, list[float]] = defaultdict(list)
        for (plan, gpu, _), prices in self._products.items():
            if plan[1] != "spot":
                lowest[gpu].append(min(prices))
        self._peers = {gpu: statistics.median(prices) for gpu, prices in lowest.items()}

    def why_wild(self, offer: Offer) -> str:
        price, same = _per_gpu(offer), self._same.get(offer_key(offer))
        product = self._products.get(_product(offer))
        expected = same or (statistics.median(product) if product else self._peers.get(offer.gpu))
        listed = same and offer.plan != "spot" and not offer.marketplace
        factor = _LIST_PRICE_FACTOR if listed else _MARKET_PRICE_FACTOR
        least, most = _POSSIBLE_PER_GPU_HOUR
        if least <= price <= most and (not expected or within(price, expected, factor)):
            return ""
        return _described(offer, expected)

    def why_incomplete(self, offer: Offer) -> str:
        whole = self._same.get(offer_key(offer)) or min(self._products.get(_product(offer), [0]))
        short = offer.plan == "on_demand" and _per_gpu(offer) < whole * _LEAST_SUM_SHARE
        return _described(offer, whole) if short else ""


def _described(offer: Offer, expected_per_gpu: float | None) -> str:
    against = f" against ${expected_per_gpu * offer.gpu_count:,.2f}" if expected_per_gpu else ""
    return f"{offer.instance} at ${offer.hourly_price:,.6g}{against}"


def _plausible(
    offers: list[Offer], subject: str, references: _References, harvest: Harvest, findings: Findings
) -> list[Offer]:
    wild = {offer: why for offer in offers if (why := references.why_wild(offer))}
    if findings.too_wild(subject, list(wild.values()), len(offers)):
        return []
    # Spot prices move too much to tell, but lack a part wherever the same GPU's list price does.
    sums = [offer for key, offer in harvest.offers.items() if key in harvest.summed]
    gaps = {(o.region, o.gpu): why for o in sums if (why := references.why_incomplete(o))}
    short = {
        offer: gaps[offer.region, offer.gpu]
        for offer in offers
        if offer_key(offer) in harvest.summed and (offer.region, offer.gpu) in gaps and offer not in wild
    }
    if short:
        findings.held += len(short)
        findings.notes.append(
            f"{subject}: {len(short):,} held back because their parts add up to far less than the known "
            f"price, such as {next(iter(short.values()))}"
        )
    return [offer for offer in offers if offer not in wild and offer not in short]


def _withdrawn(
    offers: list[Offer], before: list[Offer], subject: str, harvest: Harvest, findings: Findings
) -> set[Offer]:
    """The offers that the provider no longer lists. Only a reply that looks complete can show that.

    A second-hand list may never have known of an offer, so it can take back only what it gave.
    """
    feed = harvest.feed
    newest = {(offer.provider, offer.region): offer.date for offer in sorted(offers, key=lambda o: o.date)}
    covered = [
        offer
        for offer in before
        if offer.feed == feed.label
        and (feed.label not in _TRUST or feed.has_read(offer))
        and offer.date <= newest.get((offer.provider, offer.region), datetime.date.min)
    ]
    missing = {offer for offer in covered if offer_key(offer) not in harvest.offers}
    if missing and (harvest.unreadable or len(offers) < len(covered) * _COMPLETE_SHARE):
        findings.notes.append(
            f"{subject}: the reply may be incomplete, so {len(missing):,} offers that it lacks stay"
        )
        return set()
    return missing


def _rank(offer: Offer) -> tuple[datetime.date, int]:
    return offer.date, _TRUST.get(offer.feed, 2)


def _newest(known: list[Offer], fresh: list[Offer], harvest: Harvest) -> list[Offer]:
    """One offer for each instance, without those that a newer price for the same GPU has overtaken."""
    by_key = {offer_key(offer): offer for offer in known}
    for offer in fresh:
        old = by_key.get(offer_key(offer))
        if old is None or _rank(offer) >= _rank(old):
            by_key[offer_key(offer)] = offer
    touched = set(map(_product, fresh))
    merged = []
    for product, offers in _grouped(by_key.values(), _product).items():
        named = instance_types(harvest.catalog, product[0][0])
        merged += [o for o in offers if product not in touched or not _overtaken(o, offers, named)]
    return sorted(merged, key=lambda o: (o.provider, o.plan, o.gpu, o.gpu_count, offer_key(o)))


def _overtaken(offer: Offer, rivals: list[Offer], named: Container[str]) -> bool:
    """Whether a newer row makes this one a duplicate under another name, or a price that is gone."""
    newer = [
        rival
        for rival in rivals
        if _rank(rival) > _rank(offer)
        and (rival.region == offer.region or not rival.region or not offer.region)
        # Two machines of one price list say nothing about each other.
        and not (rival.feed == offer.feed and rival.instance in named and offer.instance in named)
    ]
    if any(_rank(rival)[1] > _rank(offer)[1] and not lists_only_stock(rival) for rival in newer):
        return True
    same_size = [rival for rival in newer if rival.gpu_count == offer.gpu_count]
    if any(not (rival.region and offer.region) for rival in same_size):
        return True
    return bool(newer) and _per_gpu(offer) < min(map(_per_gpu, same_size or newer)) * (1 - 2e-4)


def _count(known: Sequence[Offer], fresh: list[Offer], merged: list[Offer], findings: Findings) -> None:
    old_prices = {offer_key(offer): offer.hourly_price for offer in known}
    now = {offer_key(offer): offer for offer in merged}
    taken = [offer for offer in fresh if now.get(offer_key(offer)) is offer]
    for offer in taken:
        findings.count(offer.hourly_price, old_prices.get(offer_key(offer)), offer.date)
    findings.removed += len(old_prices.keys() - now.keys())
    findings.outranked += len(fresh) - len(taken)
