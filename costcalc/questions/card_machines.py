"""Every machine that could be built around each listed card, priced as a buy-or-rent answer prices it."""

from typing import NamedTuple

import numpy as np

from costcalc.hardware.gpu_power import at_limit, gpu_power
from costcalc.hardware.stock import stock
from costcalc.inputs.asked import Asked
from costcalc.model.costs import total
from costcalc.model.units import Bools, Floats, Ints
from costcalc.questions.buy_search import BuyFilter, buy_filter, machines_of_rows
from costcalc.questions.buying import Purchase, Purchases, owned_setups, purchase_prices
from costcalc.questions.machines import Machines
from costcalc.questions.owning_terms import Terms
from costcalc.questions.setups import Obstacle
from costcalc.questions.shortlist import Cards, among
from pricing.gpus import gpu_table

# These describe one machine, so they apply to `buy.gpu` alone.
OF_ONE_CARD = ("gpu_price", "system_price", "power_w", "resale_value", "relative_speed")


class Build(NamedTuple):
    """One machine. Money is in the request's currency, and NaN where the card has no price."""

    context: Asked  # with the user's figures that apply to this card
    purchase: Purchase
    gpu_price: float
    price: float  # all the cards, or a system that is sold whole
    owning_total: float  # without the rent for work that the machine cannot take
    gpus_draw_w: float
    launch_priced: bool

    @property
    def priced(self) -> bool:
        return not np.isnan(self.price)


def _stock_rows(context: Asked, wish: BuyFilter, listed: Bools, priced_apart: Bools, named: Bools) -> Ints:
    """Each card's current prices; the row without a price for a card that has none, or is priced apart."""
    items = stock(context.catalog)
    usable = (np.arange(len(items.gpu)) < items.first_unpriced) & (listed & ~priced_apart)[items.gpu]
    if wish.condition != "any":
        usable &= items.used == (wish.condition == "used")
    whole = items.system_gpus > 0
    if wish.own_host:
        usable &= ~whole | named[items.gpu]
    sold_whole = among(len(listed), items.gpu[usable & whole])
    usable &= whole | ~items.module | (named & ~sold_whole)[items.gpu]
    unpriced = np.flatnonzero(listed & ~among(len(listed), items.gpu[usable]))
    return np.concatenate([np.flatnonzero(usable), items.first_unpriced + unpriced])


def _price(
    context: Asked, terms: Terms, machines: Machines, price_each: Floats, launch: Bools
) -> list[Build]:
    """`price_each` is that of the cards without a current price, by GPU, in US dollars."""
    buy, items, gpu = context.request.buy, stock(context.catalog), machines.gpu
    listed = machines.stock_row < items.first_unpriced
    machines = machines._replace(gpu_price=np.where(listed, machines.gpu_price, price_each[gpu]))
    owned = owned_setups(context, machines, terms.finance, purchase_prices(context, machines))
    costs = terms.costs(owned)
    purchases = Purchases(machines, owned, costs, total(costs), False, False)
    each = machines.gpu_price * context.per_usd if buy.gpu_price is None else np.full(len(gpu), buy.gpu_price)
    whole = (items.system_gpus[machines.stock_row] > 0) | (buy.system_price is not None)
    price = np.where(whole, owned.price, each * machines.gpu_count)
    limit_w = np.where(machines.limit_w, machines.limit_w, np.inf)
    columns = (
        price / machines.gpu_count,
        price,
        total(terms._replace(overflow=None).costs(owned)),
        at_limit(context.catalog, terms.needs.task, gpu, limit_w)[1] * machines.gpus_used,
        launch[gpu],
    )
    return [
        Build(context, purchases.one(context, index), *figures)
        for index, figures in enumerate(zip(*(column.tolist() for column in columns), strict=True))
    ]


def _builds(context: Asked, terms: Terms, cards: Cards, listed: Bools, launch_prices: bool) -> list[Build]:
    wish = buy_filter(context, terms.needs)
    own = ~np.isnan(cards.own_price) | wish.own_price
    launch = ~own & launch_prices
    price_each = cards.own_price / context.per_usd
    price_each[launch] = np.array([gpu.launch_price or np.nan for gpu in gpu_table(context.catalog).rows])[
        launch
    ]
    rows = _stock_rows(context, wish, listed, own | launch, cards.named)
    if not len(rows):
        return []
    machines = machines_of_rows(context.catalog, terms.needs, wish, rows)
    return [] if isinstance(machines, Obstacle) else _price(context, terms, machines, price_each, launch)


def builds_for(context: Asked, terms: Terms, cards: Cards, listed: Bools, launch_prices: bool) -> list[Build]:
    """A card has several where it is sold new and used, or goes on the circuit in several ways."""
    if context.buy_gpu is None:
        return _builds(context, terms, cards, listed, launch_prices)
    request = context.request
    the_one = among(len(listed), [gpu_table(context.catalog).index[context.buy_gpu.usual]])
    in_general = request.buy._replace(**dict.fromkeys(("gpu", *OF_ONE_CARD)))
    others = context._replace(request=request._replace(buy=in_general), buy_gpu=None)
    return [
        *_builds(context, terms, cards, listed & the_one, launch_prices),
        *_builds(others, terms, cards, listed & ~the_one, launch_prices),
    ]


def takes_limit(context: Asked, task: str) -> Bools:
    """The cards whose floor is at or below `buy.power_limit_w`."""
    return gpu_power(context.catalog, task).min_limit_w <= (context.request.buy.power_limit_w or np.inf)
