"""The cheapest way to rent each listed card, priced as a buy-or-rent answer prices it."""

import numpy as np

from costcalc.inputs.asked import Asked
from costcalc.model.costs import spread_hourly_price
from costcalc.model.units import Bools
from costcalc.questions.owning_terms import Terms
from costcalc.questions.rent_search import RentFilter, rent_filter
from costcalc.questions.renting import Rental, is_quoted, price_quote, price_rentals
from costcalc.questions.setups import Obstacle
from pricing.gpus import gpu_table


def hourly_price(rental: Rental) -> float:
    """For the whole setup, with an upfront price spread over its term."""
    rented = rental.rented
    return float(spread_hourly_price(rented.hourly_price, rented.upfront_price, rented.commitment_months))


def _cheapest_of_each(context: Asked, terms: Terms, wish: RentFilter) -> dict[int, Rental] | Obstacle:
    needs = terms.needs._replace(max_slowdown=np.inf, min_tokens_per_s=0.0)
    priced = price_rentals(context, needs, terms.work, terms.finance, wish)
    if isinstance(priced, Obstacle):
        return priced
    order = priced.totals.argsort(kind="stable")
    gpus, first = np.unique(priced.rentals.gpu[order], return_index=True)
    return {
        gpu: priced.one(context, at) for gpu, at in zip(gpus.tolist(), order[first].tolist(), strict=True)
    }


def rentals_by_gpu(context: Asked, terms: Terms, named: Bools) -> dict[int, Rental] | Obstacle:
    """The user's quote and measured speed apply to `rent.gpu` alone."""
    table, request = gpu_table(context.catalog), context.request
    wish, theirs = rent_filter(context), context.rent_gpu
    others = context._replace(request=request._replace(rent=request.rent._replace(relative_speed=None)))
    searched = _cheapest_of_each(others, terms, wish._replace(gpus=()))
    found = {} if isinstance(searched, Obstacle) else searched
    for gpu in np.flatnonzero(named).tolist():
        measured = theirs is not None and table.rows[gpu].id in theirs.members
        if gpu not in found or measured:
            alone = wish._replace(gpus=(table.rows[gpu].id,))
            one = _cheapest_of_each(context if measured else others, terms, alone)
            found |= {} if isinstance(one, Obstacle) else one
    if theirs and is_quoted(context):
        found[table.index[theirs.usual]] = price_quote(context, terms.needs, terms.work, terms.finance)
    return found or searched
