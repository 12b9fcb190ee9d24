"""What slower and faster would cost: the setups that no other beats on both total and speed."""

from typing import Any

import numpy as np

from costcalc.hardware.filter import Obstacle
from costcalc.hardware.for_rent import rent_wish
from costcalc.hardware.serving.setups import capacities, service_of
from costcalc.inputs.settle import Inputs
from costcalc.options.buying import purchases_for, with_memory_of
from costcalc.options.decision import Decision
from costcalc.options.option import Option, Purchase, Rental
from costcalc.options.renting import is_quoted, rentals_for


def _unbeaten(inputs: Inputs, side: str, options: Option[Any, Any] | Obstacle) -> list[Any]:
    """Slowest first. For traffic, speed is each user's pace, up to the one asked for."""
    if isinstance(options, Obstacle):
        return []
    totals, speeds = options.total.round(2), np.broadcast_to(options.speed, options.total.shape)
    if inputs.traffic and (service := service_of(inputs, side)).served and not service.capacity:
        table = capacities(inputs.catalog, service.served, service.min_tokens_per_s, service.counts)
        speeds = table.figures.tokens_per_s_per_user[table.place(options.setup)]
        speeds = np.minimum(speeds, service.min_tokens_per_s).round()
    order = np.lexsort((totals, -speeds))
    lowest_of_faster = np.minimum.accumulate(np.append(np.inf, totals[order]))[:-1]
    return [options.one(place) for place in order[totals[order] < lowest_of_faster][::-1].tolist()]


def tradeoffs(decision: Decision) -> tuple[list[Purchase], list[Rental]]:
    """As the search went, but past an assumed limit on speed too."""
    inputs, purchase, rental = decision.inputs.at_stated_speed(), decision.purchase, decision.rental
    purchases: list[Purchase] = []
    if purchase:
        machine, overflow = purchase.setup, decision.overflow.rent
        found = purchases_for(
            inputs, overflow, needs_lowered=machine.needs_lowered, host_given_up=machine.host_given_up
        )
        purchases = _unbeaten(inputs, "buy", found)
    if rental and is_quoted(inputs):
        return purchases, [rental]
    rentals = rentals_for(with_memory_of(inputs, purchase), rent_wish(inputs)._replace(faster_too=True))
    return purchases, _unbeaten(inputs, "rent", rentals)
