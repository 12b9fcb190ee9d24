"""Which quote wins at each utilization, for the same setups."""

from functools import partial

import numpy as np

from costcalc.model.break_even import bends
from costcalc.model.break_even.pieces import bends_within, lowest_stretches
from costcalc.model.charges import Charge, costs_of, total_of
from costcalc.model.contest import BUY
from costcalc.model.demand import Hours
from costcalc.model.terms import NO_RENT, BuyTerms, RentTerms
from costcalc.model.units import HOURS_PER_MONTH, Numbers
from costcalc.options.quotes.desk import Desk, Priced


def _charges_at(each: Priced, utilization: Numbers) -> list[Charge]:
    terms = each.option.terms
    charges: list[Charge] = terms.charges(
        terms.duty(Hours(utilization * HOURS_PER_MONTH, each.inputs.demand.batch))
    )
    return charges


def _corners(each: Priced) -> tuple[float, ...]:
    terms = each.option.terms
    sides = (terms, RentTerms()) if each.quote.side == BUY else (BuyTerms(), terms)
    return (0.0, 1.0, *bends(each.inputs.demand, *sides))


def _most_done(each: Priced) -> float:
    """A machine beside which nothing can be rented is out of the running once it is full."""
    terms = each.option.terms
    is_alone = each.quote.side == BUY and terms.overflow is NO_RENT
    return float(each.inputs.demand.pace(terms.relative_speed)) if is_alone else 1.0


def winners(desk: Desk) -> list[tuple[float, float, Priced]]:
    finance, ranked = desk.ranked[0].inputs.finance, desk.ranked
    each_bends = [bends_within(_corners(each), [partial(_charges_at, each)], finance) for each in ranked]
    levels = np.unique(np.concatenate(each_bends))
    totals = np.array(
        [
            np.where(
                levels <= _most_done(each), total_of(costs_of(_charges_at(each, levels), finance)), np.inf
            )
            for each in ranked
        ]
    )
    return [(low, high, ranked[place]) for low, high, place in lowest_stretches(levels, totals)]
