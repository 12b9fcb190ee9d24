"""The warnings of a buy-or-rent answer, those that bear most on the verdict first."""

from costcalc.explain.runs import warn_of_runs
from costcalc.explain.sides import provider_name
from costcalc.explain.warnings.financing import warn_of_credits, warn_of_financing, warn_of_unspent_credits
from costcalc.explain.warnings.purchase import warn_of_little_slack, warn_of_overflow, warn_of_purchase
from costcalc.explain.warnings.readings import warn_of_readings
from costcalc.explain.warnings.rental import warn_of_rental
from costcalc.explain.warnings.rivals import warn_of_rivals
from costcalc.explain.warnings.slips import warn_of_slips
from costcalc.inputs.asked import warn_of_stale_catalog
from costcalc.inputs.settle import Inputs
from costcalc.options.buying import with_memory_of
from costcalc.options.decision import Decision, TypicalRent
from costcalc.options.option import Purchase, Rental
from costcalc.options.renting import is_quoted

CLOSE_SHARE = 0.1
_FAR_DEARER = 1.5


def _warn_of_market(decision: Decision, rental: Rental, typical: TypicalRent) -> None:
    inputs, flips = decision.inputs, typical.verdict != decision.verdict
    median = f"the median provider's {inputs.money(typical.hourly_price)} an hour"
    would_be = f"the verdict would be {typical.verdict.replace('api', 'the API')}"
    times = rental.terms.hourly_price / typical.hourly_price if typical.hourly_price else 0.0
    if is_dear := bool(inputs.providers) and times >= _FAR_DEARER:
        asks = f"{provider_name(inputs, rental.setup.provider)} asks {times:.1f} times {median}"
        costs = f"{asks}, at which renting would cost {inputs.money(typical.total)} in all"
        remedy = "Leave out rent.providers to see the others."
        inputs.notes.warn(
            "provider_dear",
            f"{costs}. {remedy}",
            f"{costs}{' and win' * (typical.verdict == 'rent' and flips)}.",
        )
    if flips:
        differs = f"At {median} {would_be}."
        said = is_dear or inputs.traffic is not None
        inputs.notes.warn(
            "typical_rent_differs", f"{differs} A listed price is not availability.", differs * (not said)
        )


def _warn_of_verdict(decision: Decision, typical: TypicalRent | None) -> None:
    inputs, rental = decision.inputs, decision.rental
    warn = inputs.notes.warn
    if decision.buy.obstacle:
        warn("nothing_to_buy", f"Nothing can be bought: {decision.buy.obstacle.message}")
    if decision.rent.obstacle:
        warn("nothing_to_rent", f"Nothing can be rented: {decision.rent.obstacle.message}")
    if len(totals := sorted(decision.totals.values())) < 2:
        return
    gap = totals[1] - totals[0]
    if gap < CLOSE_SHARE * totals[1] and not inputs.notes.has_warned("close_call"):
        warn(
            "close_call",
            f"Too close to call: the totals are {inputs.money(gap)} apart, less than a tenth, and the "
            "estimates behind them are not that exact.",
            "The two lowest totals are too close to call."
            if inputs.traffic
            else "The totals are too close to call.",
        )
    if typical and rental and rental.setup.offer:
        _warn_of_market(decision, rental, typical)
    if decision.purchase and not inputs.traffic:
        warn_of_little_slack(inputs, decision.purchase, wins=decision.verdict == "buy")
        warn_of_unspent_credits(decision)
    if not decision.break_even.owning_wins_above:
        warn(
            "break_even_reversed", "Here owning wins below the break-even utilization, and renting above it."
        )


def _warn_of_setups(inputs: Inputs, purchase: Purchase | None, rental: Rental | None, compared: bool) -> None:
    if not is_quoted(inputs) or (purchase and purchase.setup.listing):
        warn_of_stale_catalog(inputs)
    if purchase:
        if compared:
            warn_of_overflow(inputs, purchase)
        warn_of_purchase(inputs, purchase, rental)
        warn_of_financing(inputs, purchase)
    if rental:
        warn_of_rental(with_memory_of(inputs, purchase), rental, purchase, compared=compared)
        warn_of_credits(inputs, rental, compared=compared)


def warn_of_everything(decision: Decision, typical: TypicalRent | None) -> None:
    _warn_of_verdict(decision, typical)
    warn_of_readings(decision)
    warn_of_rivals(decision)
    _warn_of_setups(decision.inputs, decision.purchase, decision.rental, compared=True)
    if decision.inputs.runs:
        warn_of_runs(decision, decision.inputs.runs)
    warn_of_slips(decision.inputs)


def warn_of_setups(inputs: Inputs, purchase: Purchase | None, rental: Rental | None, *left_out: str) -> None:
    """For other questions: nothing of buying against renting, or of one setup doing all the work."""
    found = inputs.apart()
    _warn_of_setups(found, purchase, rental, compared=False)
    for warning in found.notes.warnings:
        if warning["code"] not in left_out:
            inputs.notes.warn(**warning, lead=found.notes.leads.get(warning["code"], ""))
    warn_of_slips(inputs)
