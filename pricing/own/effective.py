"""The prices that answers use: the public ones, with the user's own in place of those they compete with."""

import dataclasses
from collections.abc import Iterable

from pricing.catalog import Catalog, per_catalog
from pricing.currencies import exchange_rates, per_usd, rate_row
from pricing.gpus import gpu_table
from pricing.names import name_key
from pricing.own.rows import OwnDiscount, OwnHardwarePrice, OwnOffer, OwnPrice, OwnTariff
from pricing.rows import SECTORS, ElectricityPrice, HardwarePrice, Offer, Provider

OWN_SOURCE = "Your own price"


def why_unusable(catalog: Catalog, row: OwnPrice) -> str | None:
    """A price outlives the catalog that it was imported into, and a later one may lack what it refers to."""
    if isinstance(row, OwnOffer | OwnHardwarePrice) and row.gpu not in gpu_table(catalog).by_id:
        return f"this catalog has no GPU {row.gpu}"
    if not isinstance(row, OwnDiscount) and row.currency not in exchange_rates(catalog):
        return f"this catalog has no exchange rate for {row.currency}"
    return None


def own_source(catalog: Catalog, amount: float, currency: str) -> str:
    if currency == "USD":
        return OWN_SOURCE
    return f"{OWN_SOURCE}: {amount:.12g} {currency} at the rate of {rate_row(catalog, currency).date}"


def _discounted_source(discount: OwnDiscount, list_source: str) -> str:
    return f"{OWN_SOURCE}: {discount.discount * 100:.4g}% off the list price from {list_source}"


@per_catalog
def _discounts(catalog: Catalog) -> dict[tuple[object, ...], OwnDiscount]:
    return {row.key: row for row in catalog.rows(OwnDiscount)}


@per_catalog
def providers(catalog: Catalog) -> tuple[Provider, ...]:
    found = {
        row.id: _discounted_provider(row, _discounts(catalog).get((row.id, "")))
        for row in catalog.rows(Provider)
    }
    for own in catalog.rows(OwnOffer):
        provider = _provider_id(catalog, own.provider)
        name = own.provider_name or provider
        found.setdefault(provider, Provider(provider, name, source=OWN_SOURCE, date=own.date))
    return tuple(found.values())


@per_catalog
def listed_providers(catalog: Catalog) -> dict[str, Provider]:
    """The public providers, by the `name_key` of each of their names."""
    return {
        name_key(name): row for row in catalog.rows(Provider) for name in (row.id, row.name, *row.aliases)
    }


def _provider_id(catalog: Catalog, stored: str) -> str:
    """A provider that was the user's alone may since have been listed, under another id."""
    listed = listed_providers(catalog).get(name_key(stored))
    return listed.id if listed else stored


def _discounted_provider(row: Provider, discount: OwnDiscount | None) -> Provider:
    if discount and row.storage_price:
        source = _discounted_source(discount, row.storage_source)
        price = row.storage_price * (1 - discount.discount)
        row = dataclasses.replace(row, storage_price=price, storage_source=source)
    if discount and row.egress_price:
        source = _discounted_source(discount, row.egress_source)
        price = row.egress_price * (1 - discount.discount)
        row = dataclasses.replace(row, egress_price=price, egress_source=source)
    return row


@per_catalog
def offers(catalog: Catalog) -> tuple[Offer, ...]:
    """Every offer, in US dollars. A discount applies to list prices only, not to negotiated offers."""
    replaced: set[Offer] = set()
    negotiated: dict[tuple[object, ...], Offer] = {}
    # Prices for every region come first, so that one for a named region overwrites them.
    for own in sorted(catalog.rows(OwnOffer), key=lambda row: bool(row.region)):
        if why_unusable(catalog, own):
            continue
        rivals = rival_offers(catalog, own)
        replaced.update(rivals)
        regions = [rival.region for rival in rivals if rival.region] or [own.region]
        for region in regions:
            in_region = dataclasses.replace(own, region=region)
            negotiated[in_region.key] = _as_offer(catalog, in_region)
    public = (offer for offer in catalog.rows(Offer) if not replaced or offer not in replaced)
    return (*negotiated.values(), *_discounted_offers(catalog, public))


@per_catalog
def _offers_by_shape(catalog: Catalog) -> dict[tuple[object, ...], list[Offer]]:
    groups: dict[tuple[object, ...], list[Offer]] = {}
    for offer in catalog.rows(Offer):
        groups.setdefault((offer.provider, offer.gpu, offer.gpu_count, offer.marketplace), []).append(offer)
    return groups


def rival_offers(catalog: Catalog, own: OwnOffer) -> list[Offer]:
    """The public offers of the same thing: provider, GPUs, plan, term, and instance and region where given.

    Instance names vary from list to list, so one that the catalog does not know stands for any.
    """
    shape = (_provider_id(catalog, own.provider), own.gpu, own.gpu_count, _is_marketplace(catalog, own))
    alike = _offers_by_shape(catalog).get(shape, [])
    named = [offer for offer in alike if name_key(offer.instance) == name_key(own.instance)]
    return [
        offer
        for offer in named or alike
        if (offer.plan, offer.commitment_months) == (own.plan, own.commitment_months)
        and (not own.region or name_key(offer.region) in ("", name_key(own.region)))
    ]


def _is_marketplace(catalog: Catalog, own: OwnOffer) -> bool:
    listed = listed_providers(catalog).get(name_key(own.provider))
    return listed is not None and listed.marketplace


def _as_offer(catalog: Catalog, own: OwnOffer) -> Offer:
    rate = per_usd(catalog, own.currency)
    return Offer(
        provider=_provider_id(catalog, own.provider),
        instance=own.instance or f"{own.gpu_count}x {gpu_table(catalog).by_id[own.gpu].name}",
        region=own.region,
        plan=own.plan,
        gpu=own.gpu,
        gpu_count=own.gpu_count,
        hourly_price=own.hourly_price / rate,
        source=own_source(catalog, own.hourly_price or own.upfront_price, own.currency),
        date=own.date or catalog.date,
        upfront_price=own.upfront_price / rate,
        commitment_months=own.commitment_months,
        marketplace=_is_marketplace(catalog, own),
        own=True,
        note=own.note,
    )


def _discounted_offers(catalog: Catalog, public: Iterable[Offer]) -> Iterable[Offer]:
    discounts = _discounts(catalog)
    for offer in public:
        discount = discounts.get((offer.provider, offer.plan)) or discounts.get((offer.provider, ""))
        if discount is None or discount.discount == 0:
            yield offer
            continue
        yield dataclasses.replace(
            offer,
            hourly_price=offer.hourly_price * (1 - discount.discount),
            upfront_price=offer.upfront_price * (1 - discount.discount),
            source=_discounted_source(discount, offer.source),
            own=True,
        )


def in_net_dollars(catalog: Catalog, row: HardwarePrice) -> HardwarePrice | None:
    if row.currency != "USD" and row.currency not in exchange_rates(catalog):
        return None
    rate = 1 if row.currency == "USD" else per_usd(catalog, row.currency)
    return dataclasses.replace(row, price=row.price / rate / (1 + row.vat_share), currency="USD")


@per_catalog
def hardware_prices(catalog: Catalog) -> tuple[HardwarePrice, ...]:
    """Every observed price whose currency has a rate, in US dollars without VAT."""
    quotes = {
        own.key: HardwarePrice(
            own.gpu,
            own.condition,
            own.price / per_usd(catalog, own.currency),
            own_source(catalog, own.price, own.currency),
            own.date or catalog.date,
            own.system_gpus,
            own=True,
            note=own.note,
        )
        for own in catalog.rows(OwnHardwarePrice)
        if not why_unusable(catalog, own)
    }
    public = filter(None, (in_net_dollars(catalog, row) for row in catalog.rows(HardwarePrice)))
    return (
        *quotes.values(),
        *(row for row in public if (row.gpu, row.condition, row.system_gpus) not in quotes),
    )


@per_catalog
def electricity_prices(catalog: Catalog) -> tuple[ElectricityPrice, ...]:
    """One price for each place and sector, in the row's own currency."""
    prices = {(row.location, row.sector): row for row in catalog.rows(ElectricityPrice)}
    for own in sorted(catalog.rows(OwnTariff), key=lambda row: bool(row.sector)):
        if why_unusable(catalog, own):
            continue
        date = own.date or catalog.date
        for sector in [own.sector] if own.sector else SECTORS:
            prices[own.location, sector] = ElectricityPrice(
                own.location,
                sector,
                own.price_per_kwh,
                own.currency,
                date.isoformat(),
                OWN_SOURCE,
                date,
                own=True,
                note=own.note,
            )
    return tuple(prices.values())
