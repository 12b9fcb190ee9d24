"""What a fleet may reserve beside its on-demand rental: the user's quote, or the catalog's commitments."""

from dataclasses import replace

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.filter import Obstacle
from costcalc.hardware.for_rent import COMMITTED, rent_wish
from costcalc.inputs.asked import Names
from costcalc.inputs.settle import Inputs
from costcalc.inputs.usage import Bill
from costcalc.model.demand import Duty
from costcalc.model.fleet import Load
from costcalc.model.terms import RentTerms, ReservedTerms
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.options.fleet_setups import gpu_for_gpu, layer_for, sized_for_rent
from costcalc.options.option import Option, Rental, Reservation, priced
from costcalc.options.renting import quoted_rental, rentals_for
from pricing.gpu_names import match_gpu
from pricing.names import one_of

USUAL_TERM_MONTHS = 12


def _reservation(inputs: Inputs, offer: Rental, on_demand: Rental) -> Reservation:
    """One setup, or an array. An answer has one surcharge, so a price with another VAT is restated."""
    given, surcharge = gpu_for_gpu(inputs, offer).terms, on_demand.terms.surcharge
    restated = 1.0 if offer.setup.offer_index is None else (1 + given.surcharge) / (1 + surcharge)
    terms = ReservedTerms(
        given.hourly_price * restated,
        given.relative_speed,
        given.upfront_price * restated,
        given.commitment_months,
        given.price_change_per_year,
        surcharge,
    )
    return priced(offer.setup, terms, Duty(HOURS_PER_MONTH), inputs.finance)


def as_rental(reservation: Reservation) -> Rental:
    """To be described and warned of like any other."""
    setup, terms, duty, costs, total = reservation
    return Option(setup, RentTerms(**terms._asdict()), duty, costs, total)


def _with_reserved_gpu(inputs: Inputs) -> Inputs:
    """What the user says of the rented GPU holds for the reserved one too, unless that is named."""
    names = Names(inputs.catalog)
    gpu = names.one("rent.reserved_gpu", match_gpu, inputs.request.rent.reserved_gpu)
    names.refuse_unknown()
    if gpu is None:
        return inputs
    return replace(inputs.with_fields(rent={"relative_speed": None}), rent_gpu=gpu, instances=frozenset())


def _quoted(inputs: Inputs, on_demand: Rental) -> Reservation:
    rent = inputs.request.rent
    inputs = inputs.apart().with_fields(
        rent={
            "hourly_price": rent.reserved_hourly_price,
            "gpu_hour_price": None,
            "upfront_price": rent.reserved_upfront_price,
            "commitment_months": rent.reserved_months or USUAL_TERM_MONTHS,
            "gpu_count": rent.reserved_gpu_count or rent.gpu_count,
            "relative_speed": rent.reserved_relative_speed or rent.relative_speed,
        }
    )
    inputs = sized_for_rent(inputs)
    return _reservation(inputs, quoted_rental(inputs), on_demand)


def _commitments(inputs: Inputs, bill: Bill | None) -> Rental | Obstacle:
    """Beside a bill's price, those of its own cloud come first, and there those for its own GPU."""
    wish = rent_wish(inputs)._replace(plans=(COMMITTED,), each_count=False)
    if bill and bill.sets_rent and bill.provider:
        same_cloud = wish._replace(providers=frozenset({bill.provider}))
        for narrower in (same_cloud._replace(gpus=wish.gpus or (inputs.reference.id,)), same_cloud):
            if not isinstance(found := rentals_for(inputs, narrower), Obstacle):
                return found
    return rentals_for(inputs, wish)


def _of_term(offers: Reservation, months: int | None) -> Reservation:
    terms = offers.terms.commitment_months
    if months and months not in terms:
        raise Refusal.of(
            "rent.reserved_months",
            f"No term of {months} months is offered. Set it to {one_of(map(str, np.unique(terms)))}, "
            "or give rent.reserved_hourly_price.",
        )
    return offers.only_if(terms == months) if months else offers


def _worth_trying(inputs: Inputs, load: Load, offers: Reservation) -> list[Reservation]:
    """The cheapest for its capacity, and each dearer one that is smaller and so may fit the load better."""
    capacity = layer_for(inputs, load, offers.setup).capacity(offers.speed)
    found, smallest = [], np.inf
    for place in (offers.total / capacity).argsort(kind="stable").tolist():
        if capacity[place] < smallest and offers.total[place] < np.inf:
            smallest = capacity[place]
            found.append(offers.one(place))
    return found


def fleet_reservations(inputs: Inputs, load: Load, on_demand: Rental, bill: Bill | None) -> list[Reservation]:
    """None unless they are asked for, nor where the rental is itself a commitment."""
    inputs = _with_reserved_gpu(inputs)
    rent = inputs.request.rent
    if rent.reserved_hourly_price is not None or rent.reserved_upfront_price is not None:
        return [_quoted(inputs, on_demand)]
    if COMMITTED not in (rent.plans or ()) or on_demand.terms.commitment_months:
        return []
    inputs = sized_for_rent(inputs)
    if isinstance(offers := _commitments(inputs, bill), Obstacle):
        inputs.notes.warn(
            "nothing_to_reserve",
            "No commitment is known that suits this work and these filters. Give rent.reserved_hourly_price.",
        )
        return []
    return _worth_trying(
        inputs, load, _of_term(_reservation(inputs, offers, on_demand), rent.reserved_months)
    )
