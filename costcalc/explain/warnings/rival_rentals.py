"""The rentals that a buyer would miss in the answer, each with what it costs."""

import numpy as np

from costcalc.explain.sides import provider_name
from costcalc.explain.summary import rented
from costcalc.hardware.filter import Obstacle
from costcalc.hardware.for_rent import ON_DEMAND, cheapest_in_smaller_instances, rent_wish
from costcalc.hardware.going_rate import marketplace_rates
from costcalc.options.buying import (
    does_all_work,
)
from costcalc.options.decision import Decision
from costcalc.options.option import Purchase, Rental
from costcalc.options.renting import rentals_for
from pricing.names import one_of
from pricing.providers import region_places

_FAR_CHEAPER, _NOTABLY_CHEAPER = 0.75, 0.9
_ABOUT_AS_FAST = 1.3
_FAST_FOR_ITS_SIZE, _FAST_AT_ANY_SIZE = 2, 3


def _warn_of_bursts(decision: Decision, rental: Rental, options: Rental) -> None:
    """Batch work is rented for as many hours as it takes, which may be far fewer than the workload's own."""
    inputs, larger = decision.inputs, rental.setup.gpus_used > decision.inputs.job.reference_count
    if (
        rental.speed <= (_FAST_FOR_ITS_SIZE if larger else _FAST_AT_ANY_SIZE)
        or rental.terms.commitment_months
    ):
        return
    hours = rental.terms.running_hours(rental.duty)
    bursts = f"The rented setup is so fast that it runs only {hours:,.0f} hours a month"
    steady = options.only_if(options.speed <= _ABOUT_AS_FAST).cheapest()
    if steady.total < np.inf:
        bursts += f"; nearer your own pace, {rented(decision, steady)} costs {inputs.money(steady.total)}"
    stays_up = " For a service that must stay up, set workload.pattern=interactive."
    inputs.notes.tell("rented_in_bursts", f"{bursts}.{stays_up * (inputs.job.task == 'inference')}")


def _warn_of_smaller_instances(decision: Decision, rental: Rental) -> None:
    inputs, setup, purchase = decision.inputs, rental.setup, decision.purchase
    other = cheapest_in_smaller_instances(inputs.catalog, inputs.needs, rent_wish(inputs))
    if other is None or other.offer is None or other.gpu is None:
        return
    pace = inputs.demand.pace
    share = other.hourly_price / pace(other.speed) / (setup.hourly_price / pace(setup.speed))
    if share < _NOTABLY_CHEAPER:
        lists = (
            f"{provider_name(inputs, other.provider)}'s {other.gpu.name} would do the work for "
            f"{1 - share:.0%} less rent, but is not listed with {other.node_gpus} in one machine."
        )
        remedy = (
            f"Ask, and set rent.providers={other.provider}; or for separate jobs, workload.gpus_per_job=1."
        )
        flips = purchase is not None and rental.total * share < purchase.total < rental.total
        inputs.notes.warn(
            "smaller_instances",
            f"{lists} {remedy}",
            lists * (flips and not inputs.notes.has_warned("one_job_assumed")),
        )


def _warn_of_marketplaces(decision: Decision, purchase: Purchase, rental: Rental) -> None:
    """Where their usual price for the reference GPU would turn the verdict."""
    inputs, rent = decision.inputs, decision.inputs.request.rent
    price = marketplace_rates(inputs.catalog).get(inputs.job.reference_gpu)
    if price is None or rent.marketplaces is not None or rental.setup.plan != ON_DEMAND:
        return
    per_work = rental.setup.hourly_price / inputs.demand.pace(rental.speed)
    if rental.total * price * inputs.job.reference_count / per_work >= purchase.total:
        return
    offers = rentals_for(inputs, rent_wish(inputs)._replace(marketplaces=True))
    if not isinstance(offers, Obstacle) and offers.total.min() < purchase.total:
        rate = f"about {inputs.money(price * inputs.per_usd)} an hour for the {inputs.reference.name}"
        wins = f"From private hosts on a marketplace, at {rate}, renting would win."
        inputs.notes.tell("marketplace_cheaper", wins, "Set rent.marketplaces=true.")


def _warn_of_elsewhere(decision: Decision, rental: Rental) -> None:
    """Where buying beats a rent that the user's providers or regions made dear."""
    inputs = decision.inputs
    wish = rent_wish(inputs)._replace(providers=frozenset(), regions=frozenset(), instances=frozenset())
    if inputs.notes.has_warned("provider_dear") or rental.terms.credits:
        return
    offers = rentals_for(inputs, wish)
    if isinstance(offers, Obstacle) or (best := offers.cheapest()).total > _FAR_CHEAPER * rental.total:
        return
    cost = f"{rented(decision, best)} would cost {inputs.money(best.total)} in all"
    fields = one_of(
        ["rent.providers"] * bool(inputs.providers) + ["rent.regions"] * bool(inputs.regions), "and"
    )
    is_located = any(provider == best.setup.provider for provider, _ in region_places(inputs.catalog))
    unknown = "; its sites are not known, so ask" * bool(inputs.regions and not is_located)
    inputs.notes.tell("cheaper_elsewhere", f"Without {fields}, {cost}{unknown}.")


def warn_of_other_rentals(decision: Decision, rental: Rental, options: Rental) -> None:
    inputs, purchase = decision.inputs, decision.purchase
    if inputs.demand.batch:
        _warn_of_bursts(decision, rental, options)
    if purchase and purchase.total < rental.total and (inputs.providers or inputs.regions):
        _warn_of_elsewhere(decision, rental)
    if (
        inputs.providers
        or inputs.instances
        or rental.setup.commitment_months
        or not rental.setup.hourly_price
    ):
        return
    if rental.setup.node_gpus > 1:
        _warn_of_smaller_instances(decision, rental)
    elif purchase and purchase.total < rental.total and does_all_work(purchase):
        _warn_of_marketplaces(decision, purchase, rental)
