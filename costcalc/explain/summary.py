"""The verdict in one sentence."""

from costcalc.explain.sides import provider_name
from costcalc.inputs import wording
from costcalc.model.units import DAYS_PER_MONTH
from costcalc.options.decision import Decision
from costcalc.options.option import Purchase, Rental


def _bought(decision: Decision, purchase: Purchase) -> str:
    machine = purchase.setup
    noun = "cluster" if machine.machine_count > 1 else "machine"
    if purchase.gpu is None:
        return f"the {noun}"
    given = decision.inputs.request.buy.host_price
    if not (machine.host_price if given is None else given) and purchase.gpu.form_factor == "PCIe":
        noun = "card" if machine.gpu_count == 1 else "setup"
    used = "used " if purchase.setup.listing and purchase.setup.listing.condition == "used" else ""
    return f"the {used}{wording.gpus(machine.gpu_count, purchase.gpu.name)} {noun}"


def _rented(decision: Decision, rental: Rental) -> str:
    if rental.setup.offer is None or rental.gpu is None:
        return "your quote"
    seller = provider_name(decision.inputs, rental.setup.offer.provider)
    plan = {"spot": "spot ", "committed": "committed "}.get(rental.setup.plan, "")
    return f"the {plan}{wording.gpus(rental.setup.gpu_count, rental.gpu.name)} at {seller}"


def _verdict(decision: Decision) -> str:
    purchase, rental, money = decision.purchase, decision.rental, decision.inputs.money
    inputs = decision.inputs
    horizon, days = wording.months(inputs.finance.horizon_months), decision.break_even.days
    if purchase is None or rental is None:
        if purchase:
            return (
                f"Buy: {_bought(decision, purchase)} costs {money(purchase.total)} over {horizon}, "
                "and nothing can be rented"
            )
        assert rental is not None
        return (
            f"Rent: {_rented(decision, rental)} costs {money(rental.total)} over {horizon}, "
            "and nothing can be bought"
        )
    gap = money(abs(rental.total - purchase.total))
    pays_back_in_time = days is not None and days <= inputs.finance.horizon_months * DAYS_PER_MONTH
    if decision.verdict == "rent":
        sentence = (
            f"Rent: {_rented(decision, rental)} costs {gap} less over {horizon} than "
            f"{_bought(decision, purchase)}"
        )
        if days is not None and not pays_back_in_time:
            sentence += f", which would take {wording.days(days)} to pay for itself"
        return sentence
    against = f" against {_rented(decision, rental)}" if rental.setup.offer else ""
    if pays_back_in_time and days:
        return (
            f"Buy: {_bought(decision, purchase)} pays for itself in {wording.days(days)} and saves "
            f"{gap} over "
            f"{horizon}{against}"
        )
    resold = ", counting its resale" if purchase.terms.resale_value and not pays_back_in_time else ""
    return f"Buy: {_bought(decision, purchase)} saves {gap} over {horizon}{against}{resold}"


def summary(decision: Decision) -> str:
    """Names the reference setup too, unless that is the machine bought or plays no part."""
    inputs, purchase, rental = decision.inputs, decision.purchase, decision.rental
    reference = inputs.reference
    is_bought = purchase and (purchase.gpu, purchase.setup.gpu_count) == (
        reference,
        inputs.job.reference_count,
    )
    if is_bought or not any(side and side.gpu for side in (purchase, rental)):
        return _verdict(decision) + "."
    count = "one" if inputs.job.reference_count == 1 else f"{inputs.job.reference_count:,} ×"
    return f"{_verdict(decision)} (hours counted on {count} {reference.name})."
