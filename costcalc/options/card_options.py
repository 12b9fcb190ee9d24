"""Every machine that could be built around each listed card, and the cheapest way to rent each."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from costcalc.hardware.cards import Cards
from costcalc.hardware.filter import Obstacle, among
from costcalc.hardware.for_rent import RentWish, rent_wish
from costcalc.hardware.for_sale import BuyWish, buy_wish, machines_of_rows, on_circuit
from costcalc.hardware.gpu_power import at_limit
from costcalc.hardware.machines import Machines
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import Overflow
from costcalc.model.units import Bools, Ints
from costcalc.options.buying import purchases_of
from costcalc.options.option import Purchase, Rental
from costcalc.options.renting import is_quoted, quoted_rental, rentals_for
from pricing.gpus import gpu_table

# These describe one machine, so they apply to `buy.gpu` alone.
OF_ONE_CARD = ("gpu_price", "lease_per_month", "system_price", "power_w", "resale_value", "relative_speed")


class Build(NamedTuple):
    """A machine around a listed card. Money is in the request's currency, and NaN where it has no price."""

    inputs: Inputs  # with the user's figures that apply to this card
    purchase: Purchase
    price: float  # all the cards, or a system that is sold whole
    owning_total: float  # without the rent for work that the machine cannot take
    gpus_draw_w: float
    launch_priced: bool

    @property
    def priced(self) -> bool:
        return not math.isnan(self.price)


def _stock_rows(wish: BuyWish, listed: Bools, priced_apart: Bools, named: Bools) -> Ints:
    """Each card's current prices; the row without a price for a card that has none, or is priced apart."""
    items = wish.stock
    usable = items.priced & (listed & ~priced_apart)[items.gpu]
    if wish.condition != "any":
        usable &= items.used == (wish.condition == "used")
    whole = items.system_gpus > 0
    if wish.own_host:
        usable &= ~whole | named[items.gpu]
    sold_whole = among(len(listed), items.gpu[usable & whole])
    usable &= items.priced_whole | (named & ~sold_whole)[items.gpu]
    unpriced = np.flatnonzero(listed & ~among(len(listed), items.gpu[usable]))
    return np.concatenate([np.flatnonzero(usable), items.first_unpriced + unpriced])


def _builds_of(inputs: Inputs, machines: Machines, overflow: Overflow | None, launch: Bools) -> list[Build]:
    buy, gpu = inputs.request.buy, machines.gpu_index
    purchases = purchases_of(inputs, machines, overflow)
    each = machines.gpu_price * inputs.per_usd if buy.gpu_price is None else buy.gpu_price
    whole = (machines.stock.system_gpus[machines.stock_row] > 0) | (buy.system_price is not None)
    limit_w = np.where(machines.limit_w, machines.limit_w, np.inf)
    columns = (
        np.where(whole, purchases.terms.system_price, each * machines.gpu_count),
        purchases_of(inputs, machines, None).total,
        at_limit(inputs.catalog, inputs.job.task, gpu, limit_w)[1] * machines.gpus_used,
        launch[gpu],
    )
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return [Build(inputs, purchases.one(index), *figures) for index, figures in enumerate(rows)]


def _builds(
    inputs: Inputs, cards: Cards, listed: Bools, overflow: Overflow | None, launch_prices: bool
) -> list[Build]:
    catalog, wish = inputs.catalog, buy_wish(inputs)
    own = ~np.isnan(cards.own_price) | wish.own_price
    launch = ~own & launch_prices
    rows = _stock_rows(wish, listed, own | launch, cards.named)
    machines = on_circuit(inputs.job, wish, machines_of_rows(inputs.job, wish, rows)) if len(rows) else None
    if not isinstance(machines, Machines):
        return []
    launch_price = [gpu.launch_price or np.nan for gpu in gpu_table(catalog).rows]
    apart = np.where(launch, launch_price, cards.own_price / inputs.per_usd)[machines.gpu_index]
    gpu_price = np.where(wish.stock.priced[machines.stock_row], machines.gpu_price, apart)
    return _builds_of(inputs, machines.changed(gpu_price=gpu_price), overflow, launch)


def builds_for(
    inputs: Inputs, cards: Cards, listed: Bools, overflow: Overflow | None, launch_prices: bool
) -> list[Build]:
    """A card has several where it is sold new and used, or goes on the circuit in several ways."""
    if inputs.buy_gpu is None:
        return _builds(inputs, cards, listed, overflow, launch_prices)
    the_one = among(len(listed), [gpu_table(inputs.catalog).index[inputs.buy_gpu.usual]])
    others = replace(inputs.with_fields(buy=dict.fromkeys(("gpu", *OF_ONE_CARD))), buy_gpu=None, prebuilt="")
    return [
        *_builds(inputs, cards, listed & the_one, overflow, launch_prices),
        *_builds(others, cards, listed & ~the_one, overflow, launch_prices),
    ]


def _cheapest_of_each(inputs: Inputs, wish: RentWish) -> dict[int, Rental] | Obstacle:
    rentals = rentals_for(inputs.at_any_speed(), wish._replace(each_count=False))
    if isinstance(rentals, Obstacle):
        return rentals
    gpu_at = rentals.setup.gpu_index.item
    return {gpu_at(place): rentals.one(place) for place in rentals.cheapest_of_each(gpu_at)}


def rentals_by_gpu(inputs: Inputs, named: Bools) -> dict[int, Rental] | Obstacle:
    """The user's quote and measured speed apply to `rent.gpu` alone."""
    table, wish, theirs = gpu_table(inputs.catalog), rent_wish(inputs), inputs.rent_gpu
    others = inputs.with_fields(rent={"relative_speed": None})
    searched = _cheapest_of_each(others, wish._replace(gpus=()))
    found = {} if isinstance(searched, Obstacle) else searched
    for gpu in np.flatnonzero(named).tolist():
        measured = theirs is not None and table.rows[gpu].id in theirs.members
        if gpu not in found or measured:
            one = _cheapest_of_each(inputs if measured else others, wish._replace(gpus=(table.rows[gpu].id,)))
            found |= {} if isinstance(one, Obstacle) else one
    if theirs and is_quoted(inputs):
        found[table.index[theirs.usual]] = quoted_rental(inputs)
    return found or searched
