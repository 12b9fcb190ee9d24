"""The rent side: offers from the catalog, or the user's own quote, priced over the horizon."""

from typing import NamedTuple

import numpy as np

from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Needs, warn_of_family
from costcalc.model.costs import Finance, Rented, RentingCosts, Work, renting_costs, total
from costcalc.model.units import Floats, Numbers
from costcalc.questions.candidates import pick
from costcalc.questions.rent_search import COMMITTED, ON_DEMAND, SPOT, Rentals, RentFilter, rentals_for
from costcalc.questions.setups import Obstacle, as_stated, setups
from pricing.catalog import Catalog, per_catalog
from pricing.defaults import defaults
from pricing.gpus import Gpu, gpu_table
from pricing.offers import offer_table
from pricing.providers import providers_by_id
from pricing.rows import Offer


class Rental(NamedTuple):
    """One priced candidate."""

    offer: Offer | None  # None for the user's own quote
    offer_index: int | None
    provider: str | None
    plan: str
    gpu: Gpu | None
    gpus_used: int
    instance_count: int
    rented: Rented
    costs: RentingCosts
    total: float

    @property
    def gpu_count(self) -> int:
        """GPUs paid for."""
        return self.offer.gpu_count * self.instance_count if self.offer else self.gpus_used


class PricedRentals(NamedTuple):
    rentals: Rentals
    rented: Rented
    costs: RentingCosts
    totals: Floats

    def one(self, context: Asked, index: int) -> Rental:
        position = self.rentals.offer.item(index)
        offer = offer_table(context.catalog).rows[position]
        return Rental(
            offer,
            position,
            offer.provider,
            offer.plan,
            gpu_table(context.catalog).by_id[offer.gpu],
            self.rentals.gpus_used.item(index),
            self.rentals.instance_count.item(index),
            pick(self.rented, index),
            pick(self.costs, index),
            self.totals.item(index),
        )


def unit_price(catalog: Catalog, provider: str | None, name: str) -> float:
    """A provider's `storage_price` or `egress_price` in US dollars, or the estimate where it is unknown."""
    known: float | None = getattr(providers_by_id(catalog).get(provider or ""), name, None)
    return defaults(catalog)[name].value if known is None else known


@per_catalog
def _unit_prices(catalog: Catalog, name: str) -> Floats:
    return np.array([unit_price(catalog, provider, name) for provider in offer_table(catalog).provider_index])


def _monthly_charge(context: Asked, amount: float | None, name: str, provider: Numbers) -> Numbers:
    if not amount:
        return 0.0
    if (given := getattr(context.request.rent, name)) is not None:
        return amount * given
    if isinstance(provider, np.ndarray):
        return amount * context.per_usd * _unit_prices(context.catalog, name)[provider]
    return amount * context.per_usd * unit_price(context.catalog, provider, name)


def _rented(context: Asked, prices: Rented, spot: Numbers, provider: Numbers) -> Rented:
    """A setup's prices with the request's other rental terms."""
    rent = context.request.rent
    overhead_share = rent.overhead_share
    if overhead_share is None:
        overhead_share = spot * defaults(context.catalog)["spot_overhead_share"].value
    return Rented(
        prices.hourly_price,
        rent.relative_speed or prices.speed,
        prices.upfront_price,
        prices.commitment_months,
        overhead_share,
        _monthly_charge(context, rent.storage_gb, "storage_price", provider),
        _monthly_charge(context, rent.egress_gb_per_month, "egress_price", provider),
        rent.price_change_per_year or 0.0,
        rent.surcharge or 0.0,
    )


def price_rentals(
    context: Asked, needs: Needs, work: Work, finance: Finance, wish: RentFilter
) -> PricedRentals | Obstacle:
    rentals = rentals_for(context.catalog, needs, wish)
    if isinstance(rentals, Obstacle):
        return rentals
    prices = Rented(rentals.hourly_price * context.per_usd, rentals.speed)
    if wish.plans != (ON_DEMAND,):
        prices = Rented(*prices[:2], rentals.upfront_price * context.per_usd, rentals.commitment_months)
    rented = _rented(context, prices, rentals.spot if SPOT in wish.plans else False, rentals.provider)
    costs = renting_costs(work, rented, finance)
    return PricedRentals(rentals, rented, costs, total(costs))


def is_quoted(context: Asked) -> bool:
    rent = context.request.rent
    return rent.hourly_price is not None or rent.upfront_price is not None


def price_quote(context: Asked, needs: Needs, work: Work, finance: Finance) -> Rental:
    """The user's own quote. Without a GPU it is as fast as the reference."""
    rent, table = context.request.rent, gpu_table(context.catalog)
    gpu, count, speed = None, rent.gpu_count or needs.reference_count, 1.0
    if context.rent_gpu:
        if context.reference_gpu or context.buy_gpu:
            warn_of_family(context, "rent.gpu", context.rent_gpu)
        index, fit = table.index[context.rent_gpu.usual], setups(context.catalog, needs, rent.gpu_count)
        gpu, count, speed = table.rows[index], fit.gpu_count.item(index), as_stated(fit.speed).item(index)
    plan = COMMITTED if rent.commitment_months else SPOT if rent.plans == (SPOT,) else ON_DEMAND
    provider = next(iter(context.providers)) if len(context.providers) == 1 else None
    prices = Rented(rent.hourly_price or 0.0, speed, rent.upfront_price or 0.0, rent.commitment_months or 0)
    rented = _rented(context, prices, plan == SPOT, provider)
    costs = renting_costs(work, rented, finance)
    return Rental(None, None, provider, plan, gpu, count, 1, rented, costs, total(costs))
