"""Which GPU gives the most for my money?"""

import datetime
from typing import NamedTuple

from costcalc.explain.rankings import rankings_answer
from costcalc.hardware.cards import ByName, cards_of
from costcalc.inputs.asked import Asked, look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import settle
from costcalc.options.overflow import overflow_source
from costcalc.options.ranking import rank
from costcalc.options.renting import renting
from pricing.names import one_of


class RankingOptions(NamedTuple):
    metric: str | None = None
    prices: str | None = None
    released_by: datetime.date | None = None
    gpus: tuple[str, ...] = ()
    gpu_prices: ByName = ()


def _for_renting(asked: Asked) -> Asked:
    """What limits a purchase does not limit a rental."""
    buy, site = asked.request.buy, asked.request.site
    limits = {
        "buy.budget": buy.budget,
        "buy.power_limit_w": buy.power_limit_w,
        "site.circuit_w": site.circuit_w,
    }
    if given := [field for field, value in limits.items() if value is not None]:
        asked.notes.warn("fields_unused", f"{one_of(given, 'and')} had no effect: these cards are rented.")
    return asked.with_fields(buy={"budget": None, "power_limit_w": None}, site={"circuit_w": None})


def rankings(request: Request, options: RankingOptions) -> Json:
    asked = look_up(request)
    cards = cards_of(asked, options.gpus, options.gpu_prices, options.released_by)
    metric = asked.notes.given_or("metric", options.metric, "purchase")
    prices = asked.notes.given_or("prices", options.prices, "current")
    inputs = settle(_for_renting(asked) if metric == "rental" else asked)
    overflow = overflow_source(inputs, renting(inputs).best)
    ranking = rank(inputs, cards, overflow.rent, metric, prices == "launch")
    return rankings_answer(inputs, ranking, overflow, metric, prices)
