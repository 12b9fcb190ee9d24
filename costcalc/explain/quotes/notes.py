"""What was assumed for each quote, what it leaves out that another states, and what else to know of it."""

from collections import defaultdict
from collections.abc import Sequence

from costcalc.explain.assumptions import note_overflow, note_purchase, note_rental
from costcalc.explain.runs import note_runs, warn_of_runs
from costcalc.explain.traffic import sides as traffic_sides
from costcalc.explain.traffic.warnings import warn_of_api, warn_of_replicas
from costcalc.explain.warnings.financing import warn_of_credits
from costcalc.explain.warnings.purchase import warn_of_overflow
from costcalc.explain.warnings.rental import warn_of_unused_commitment
from costcalc.explain.warnings.slips import warn_of_slip
from costcalc.explain.warnings.verdict import warn_of_setups
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.inputs.quotes import Quote, is_money
from costcalc.inputs.request import Request
from costcalc.inputs.settle import Inputs
from costcalc.model.contest import API, BUY, RENT
from costcalc.options.decision import Decision
from costcalc.options.option import Side
from costcalc.options.quotes.bargaining import PRICES, has_own_price
from costcalc.options.quotes.desk import Desk, Priced
from costcalc.options.traffic import all_bought, all_rented, rating
from pricing.names import one_of

# Costs that a seller may be silent on. Where one quote states them, the others' buyer should ask.
_EXTRAS = {
    BUY: ("upkeep_per_year", "lead_time_months", "surcharge"),
    RENT: ("storage_gb", "egress_gb_per_month", "overhead_share", "surcharge"),
    API: ("surcharge",),
}
_OF_WHOLE_SETUP = {"system_price", "lease_per_month", "hourly_price", "upfront_price"}
_MOST_NAMED = 3
_FAR_BELOW = 0.3


def titles(quotes: Sequence[Quote]) -> str:
    others = [wording.counted(len(quotes) - _MOST_NAMED, "other")] * (len(quotes) > _MOST_NAMED)
    return one_of([*(quote.title for quote in quotes[:_MOST_NAMED]), *others], "and")


def alone(each: Priced) -> Decision:
    """Without the catalog's options on the other sides."""
    others: Json = {side: Side(None) for side in _EXTRAS if side != each.quote.side}
    return each.found._replace(**others)


def note_assumptions(desk: Desk, each: Priced) -> list[Json]:
    """In the answer's currency."""
    inputs, side, overflow = each.inputs, each.quote.side, each.found.overflow
    if inputs.traffic:
        traffic_sides.note_assumptions(alone(each))
    else:
        (note_purchase if side == BUY else note_rental)(inputs, each.option)
    if inputs.runs:
        note_runs(alone(each), inputs.runs)
    if side == BUY and desk.overflow is None:
        rental = each.found.rental if overflow.to_rental else None
        note_overflow(inputs, overflow._replace(offer_index=rental.setup.offer_index) if rental else overflow)
    own = (f"{side}.", *("site.", "rent.overflow_price") * (side == BUY))
    assumed = [entry for field, entry in inputs.notes.assumptions.items() if field.startswith(own)]
    return [*each.quote.in_own_currency(desk.shared).notes.assumptions.values(), *assumed]


def as_quoted(quote: Quote, rate: float, assumption: Json) -> Json:
    """Its own fields in its own currency, so that they can be sent back."""
    field = assumption["field"]
    if rate == 1 or not (field.startswith(f"{quote.side}.") and is_money(field)):
        return assumption
    return assumption | {"value": float(f"{assumption['value'] / rate:.12g}")}


def _stating(desk: Desk, side: str, name: str) -> list[Quote]:
    return [quote for quote, *_ in desk.ranked if quote.side == side and quote.given.get(name)]


def left_out(desk: Desk, quote: Quote) -> list[str]:
    silent = (name for name in _EXTRAS[quote.side] if name not in quote.given)
    return [f"{quote.side}.{name}" for name in silent if _stating(desk, quote.side, name)]


def _warn_of_left_out(desk: Desk, inputs: Inputs) -> None:
    silent: dict[str, list[Priced]] = defaultdict(list)
    for each in desk.ranked:
        for field in left_out(desk, each.quote):
            silent[field].append(each)
    for field, priced in silent.items():
        side, _, name = field.partition(".")
        counted = "An estimate" if any(getattr(each.option.terms, name) for each in priced) else "None"
        inputs.notes.warn(
            "left_out",
            f"{Request.FIELDS[field].label} is stated by {titles(_stating(desk, side, name))}, but not by "
            f"{titles([each.quote for each in priced])}. {counted} is counted there: ask, and give {field}.",
        )


def _warn_of_quote(desk: Desk, each: Priced) -> None:
    inputs, (quote, _, option), warn = each.inputs, each, each.inputs.notes.warn
    if not has_own_price(quote):
        warn("catalog_priced", "No price is given, so the catalog's stands in.")
    if quote.side == API:
        warn_of_api(alone(each), option)
        return
    if inputs.traffic:
        if rated := rating(inputs, quote.side, option):
            warn_of_replicas(inputs, inputs.traffic, quote.side, option, rated)
        option = all_bought(inputs, option) if quote.side == BUY else all_rented(inputs, option)
    elif (
        option.gpu is None and "relative_speed" not in quote.given and any(p.option.gpu for p in desk.ranked)
    ):
        reference = wording.setup(inputs.job.reference_count, inputs.reference.name)
        warn("speed_assumed", f"No GPU is named, so it counts as {reference}. Give {quote.side}.gpu.")
    count = option.setup.gpu_count
    is_uncounted = "gpu_count" not in quote.given and _OF_WHOLE_SETUP & quote.given.keys()
    if is_uncounted and count > 1 and option.gpu and not inputs.traffic:
        setup = wording.gpus(count, option.gpu.name)
        warn("gpu_count_assumed", f"Its price is taken to be for {setup}. Give {quote.side}.gpu_count.")
    if inputs.runs:
        warn_of_runs(alone(each), inputs.runs)
    if quote.side == BUY:
        warn_of_overflow(inputs, option)
        warn_of_setups(inputs, option, None)
        return
    warn_of_setups(inputs, None, option)
    warn_of_credits(inputs, option, compared=True)
    if option.terms.commitment_months:
        warn_of_unused_commitment(inputs, option)


def _warn_of_low_price(each: Priced, ratio: float | None) -> None:
    """As when a cell was left empty: the quote would win on half of its price."""
    inputs, quote = each.inputs, each.quote
    if ratio is not None and ratio < _FAR_BELOW and not inputs.notes.has_warned("implausible_input"):
        field = f"{quote.side}.{next(name for name in PRICES[quote.side] if name in quote.given)}"
        what = f"that is {ratio:.0%} of the catalog's price for the same thing"
        warn_of_slip(inputs, field, what, "A part of the price may be missing")


def warn_of_quotes(desk: Desk, inputs: Inputs, against_market: list[float | None]) -> None:
    """Among the notes of `inputs`. What holds for several quotes is said once, with their names."""
    said: dict[tuple[str, str], list[Quote]] = defaultdict(list)
    for each, ratio in zip(desk.ranked, against_market, strict=True):
        _warn_of_quote(desk, each)
        _warn_of_low_price(each, ratio)
        for warning in each.inputs.notes.warnings:
            code, message = warning["code"], warning["message"]
            if not (each.quote.side == BUY and message.startswith("rent.")):  # of the quote beside it
                said[code, message].append(each.quote)
    _warn_of_left_out(desk, inputs)
    for (code, message), quotes in said.items():
        is_shared = message.startswith(("workload.", "site.")) or code == "catalog_stale"
        whose, is_slip = "" if is_shared else f"{titles(quotes)}: ", code == "implausible_input"
        lead = f"Check {whose}{message.partition(': ')[0]}." * is_slip
        inputs.notes.warn(code, whose + message, lead, first=is_slip)
