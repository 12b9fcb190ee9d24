"""What a loan, a lease or credits do that their user may not expect."""

from costcalc.inputs import wording
from costcalc.inputs.settle import Inputs
from costcalc.model.charges import credit_among, drawn
from costcalc.model.due import paid_months
from costcalc.options.decision import Decision
from costcalc.options.option import Purchase, Rental

_NOTABLE_MONTHS = 2


def warn_of_financing(inputs: Inputs, purchase: Purchase) -> None:
    terms, horizon, warn = purchase.terms, inputs.finance.horizon_months, inputs.notes.warn
    if terms.loan_months > horizon:
        beyond = wording.months(terms.loan_months - horizon)
        warn(
            "loan_past_horizon", f"The loan has {beyond} to run at the horizon. What is owed is repaid then."
        )
    if not terms.lease_months:
        return
    months = terms.lease_months if terms.is_kept else paid_months(horizon, terms.lease_months)
    if months > horizon:
        renews, beyond = " renews, and" * (months > terms.lease_months), wording.months(months - horizon)
        warn(
            "lease_past_horizon",
            f"The lease{renews} runs {beyond} "
            f"past the horizon. It is counted in full{', without its buyout or a resale' * terms.is_kept}.",
        )
    if inputs.request.buy.resale_value and not terms.is_kept:
        warn(
            "no_resale",
            "The leased machine goes back, so no resale is counted. To keep it, give buy.buyout_price.",
        )


def warn_of_credits(inputs: Inputs, rental: Rental, *, compared: bool) -> None:
    """`compared`: whether the rental does all the work, and so has all the credits."""
    if not (credits := rental.terms.credits):
        return
    if rental.setup.offer and not inputs.providers:
        inputs.notes.warn(
            "credits_any_provider",
            "The credits are counted at every provider. Name theirs in rent.providers.",
        )
    charges = rental.charges
    if compared and (credit := credit_among(charges)):
        unused = credits + sum(drawn(credit, charges, inputs.finance))
        if unused >= 1:
            inputs.notes.warn(
                "credits_unused",
                f"{inputs.money(unused)} of the {inputs.money(credits)} in credits would go unused.",
            )


def warn_of_unspent_credits(decision: Decision) -> None:
    """Buying today wins, but the first months could be had for nothing."""
    inputs, purchase, rental, on_demand = (
        decision.inputs,
        decision.purchase,
        decision.rental,
        decision.overflow.rent,
    )
    if not (purchase and rental and rental.terms.credits and on_demand) or decision.verdict != "buy":
        return
    monthly = on_demand.price * (1 + on_demand.surcharge) * inputs.demand.hours_per_month
    months = min(rental.terms.credits_months, inputs.finance.horizon_months)
    months = min(months, rental.terms.credits / monthly) if monthly else months
    if months - purchase.terms.lead_time_months >= _NOTABLE_MONTHS:
        pays = (
            f"The credits pay for about {wording.months(round(months))} on demand; decide when they run out."
        )
        inputs.notes.warn("credits_first", f"{pays} The totals are for buying today.", pays)
