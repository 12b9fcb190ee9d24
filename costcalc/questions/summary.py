"""The verdict in one sentence."""

from costcalc.inputs import wording
from costcalc.model.units import DAYS_PER_MONTH
from costcalc.questions.buying import Purchase
from costcalc.questions.decision import Decision
from costcalc.questions.rent_warnings import provider_name
from costcalc.questions.renting import Rental
from pricing.gpus import gpu_table


def _bought(decision: Decision, purchase: Purchase) -> str:
    machine = purchase.machine
    noun = "cluster" if machine.machine_count > 1 else "machine"
    if purchase.gpu is None:
        return f"the {noun}"
    given = decision.context.request.buy.host_price
    if not (machine.host_price if given is None else given) and purchase.gpu.form_factor == "PCIe":
        noun = "card" if machine.gpu_count == 1 else "setup"
    used = "used " if purchase.listing and purchase.listing.condition == "used" else ""
    return f"the {used}{wording.gpus(machine.gpu_count, purchase.gpu.name)} {noun}"


def _rented(decision: Decision, rental: Rental) -> str:
    if rental.offer is None or rental.gpu is None:
        return "your quote"
    seller = provider_name(decision.context, rental.offer.provider)
    plan = {"spot": "spot ", "committed": "committed "}.get(rental.plan, "")
    return f"the {plan}{wording.gpus(rental.gpu_count, rental.gpu.name)} at {seller}"


def _verdict(decision: Decision) -> str:
    purchase, rental, money = decision.purchase, decision.rental, decision.context.money
    horizon, days = wording.months(decision.finance.horizon_months), decision.break_even.days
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
    pays_back_in_time = days is not None and days <= decision.finance.horizon_months * DAYS_PER_MONTH
    if decision.verdict == "rent":
        sentence = (
            f"Rent: {_rented(decision, rental)} costs {gap} less over {horizon} than "
            f"{_bought(decision, purchase)}"
        )
        if days is not None and not pays_back_in_time:
            sentence += f", which would take {wording.days(days)} to pay for itself"
        return sentence
    against = f" against {_rented(decision, rental)}" if rental.offer else ""
    if pays_back_in_time and days:
        return (
            f"Buy: {_bought(decision, purchase)} pays for itself in {wording.days(days)} and saves "
            f"{gap} over "
            f"{horizon}{against}"
        )
    resold = ", counting its resale" if purchase.owned.resale_value and not pays_back_in_time else ""
    return f"Buy: {_bought(decision, purchase)} saves {gap} over {horizon}{against}{resold}"


def summary(decision: Decision) -> str:
    """Names the reference setup too, unless that is the machine bought or plays no part."""
    needs, purchase, rental = decision.needs, decision.purchase, decision.rental
    reference = gpu_table(decision.context.catalog).rows[needs.reference_gpu]
    is_bought = purchase and (purchase.gpu, purchase.machine.gpu_count) == (reference, needs.reference_count)
    if is_bought or not any(side and side.gpu for side in (purchase, rental)):
        return _verdict(decision) + "."
    count = "one" if needs.reference_count == 1 else f"{needs.reference_count:,} ×"
    return f"{_verdict(decision)} (hours counted on {count} {reference.name})."
