"""What a buyer can say to a seller: how a price stands to the catalog's, and at what price it would win."""

from collections.abc import Callable
from functools import partial

from costcalc.errors import Refusal
from costcalc.inputs.quotes import Quote
from costcalc.model.contest import API, BUY, RENT
from costcalc.options.buying import does_all_work
from costcalc.options.option import priced
from costcalc.options.quotes.desk import Desk, Priced, cheapest_on_demand

PRICES = {
    BUY: ("system_price", "gpu_price", "lease_per_month"),
    RENT: ("hourly_price", "gpu_hour_price", "upfront_price"),
    API: ("output_price", "input_price", "cached_input_price"),
}
_TIE = 1e-4  # of money


def has_own_price(quote: Quote) -> bool:
    return not quote.given.keys().isdisjoint(PRICES[quote.side])


def _best_of_others(desk: Desk, changed: Priced) -> float:
    """An on-demand quote that is the cheapest sets what the owned machines pay for their overflow."""
    others = [each for each in desk.ranked if each.quote.place != changed.quote.place]
    overflow = changed.as_overflow
    if overflow is None or cheapest_on_demand([changed, *filter(None, [desk.overflow])]) is not changed:
        return others[0].total
    return min(
        priced(setup, terms._replace(overflow=overflow), duty, changed.inputs.finance).total
        if quote.side == BUY and not does_all_work(option)
        else float(total)
        for quote, _, option in others
        for setup, terms, duty, _, total in [option]
    )


def _gap(desk: Desk, quote: Quote, name: str, price: float) -> float:
    changed = desk.price(quote.changed(**{name: price}))
    return changed.total - _best_of_others(desk, changed)


def _highest_to_win(gap: Callable[[float], float], high: float, at_high: float) -> float | None:
    """By false position, in its Illinois form. A price moves estimates too, so each is priced afresh."""
    low, at_low, moved = 0.0, gap(0.0), 0
    if at_low > _TIE:
        return None
    at_low = min(at_low, -_TIE)  # credits can make the first stretch level
    for _ in range(80):
        price = low - (high - low) * at_low / (at_high - at_low)
        at_price = gap(price)
        if abs(at_price) < _TIE:
            return price
        if at_price < 0:
            low, at_low, at_high, moved = price, at_price, at_high / (2 if moved < 0 else 1), -1
        else:
            high, at_high, at_low, moved = price, at_price, at_low / (2 if moved > 0 else 1), 1
    return low  # the total jumps there, as where a machine's price makes it one of another kind


def price_to_win(desk: Desk, each: Priced) -> tuple[str, float] | None:
    """The first of its prices that could tie it with the best of the rest, and the value, in its currency."""
    quote, extra = each.quote, each.total - desk.ranked[0].total
    if each is desk.ranked[0]:
        return None
    for name in filter(quote.given.get, PRICES[quote.side]):
        price = quote.given[name]
        if extra > _TIE:
            price = _highest_to_win(partial(_gap, desk, quote, name), price, extra)
        if price is not None:
            return f"{quote.side}.{name}", price
    return None


def _listed(desk: Desk, each: Priced, **same: object) -> Priced | None:
    """The same thing at the catalog's price."""
    unpriced: dict[str, object] = dict.fromkeys(PRICES[each.quote.side])
    try:
        return desk.price(each.quote.changed(**unpriced | same))
    except Refusal:
        return None


def _against_listing(desk: Desk, each: Priced) -> float | None:
    given, same = each.quote.given, {"gpu_count": each.option.setup.gpu_count, "budget": None}
    if "lease_per_month" in given:
        return None
    condition = "used" if given.get("condition") == "used" else "new"
    listed = _listed(desk, each, **same, condition=condition)
    if listed is None and given.get("condition") != condition:
        listed = _listed(desk, each, **same)
    if listed is None or listed.option.setup.gpu_count != same["gpu_count"]:
        return None
    if "gpu_price" in given:
        price, usual = each.inputs.request.buy.gpu_price, listed.option.setup.gpu_price * each.inputs.per_usd
    else:
        price, usual = each.option.terms.system_price, listed.option.terms.system_price
    return float(price / usual) if usual > 0 else None


def _against_offer(desk: Desk, each: Priced) -> float | None:
    setup, terms = each.option.setup, each.option.terms
    same = {"gpu": setup.gpu.id, "gpu_count": setup.gpu_count, "plans": (setup.plan,)}
    listed = _listed(desk, each, **same, providers=None, instances=None)
    if listed is None or not (usual := listed.option.terms.spread_price / listed.option.setup.gpu_count):
        return None
    return float(terms.spread_price / setup.gpu_count / usual)


def against_market(desk: Desk, each: Priced) -> float | None:
    """Its price over the catalog's lowest for the same GPUs and terms; an API's, over the median."""
    if not has_own_price(each.quote):
        return None
    if each.quote.side == API:
        listed = _listed(desk, each, providers=None, surcharge=each.option.terms.surcharge)
        return each.total / listed.total if listed and listed.total else None
    if each.option.gpu is None:
        return None
    return (_against_listing if each.quote.side == BUY else _against_offer)(desk, each)
