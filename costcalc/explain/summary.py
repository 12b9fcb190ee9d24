"""The verdict in a sentence or two."""

from costcalc.explain.leads import COMMITMENT_WINS, with_lead
from costcalc.explain.runs import run_advice
from costcalc.explain.sides import provider_name, tokens_per_s_at
from costcalc.inputs import wording
from costcalc.model.terms import BuyTerms
from costcalc.model.units import DAYS_PER_MONTH
from costcalc.options.decision import Decision
from costcalc.options.option import Purchase, Rental
from pricing.hosts import APPLIANCE, KINDS, RACKED
from pricing.names import one_of

_NO_PURCHASE = {
    "buy.budget": "the budget buys nothing that does this job",
    "buy.gpu_price": "no price is known for the GPU to buy, so give buy.gpu_price or buy.system_price",
}


def how_paid(terms: BuyTerms) -> str:
    """What follows a machine's name, unless it is bought outright."""
    return " on a lease" if terms.lease_months else " on a loan" if terms.loan_months else ""


def bought(decision: Decision, purchase: Purchase) -> str:
    return _machine(decision, purchase) + how_paid(purchase.terms)


def _machine(decision: Decision, purchase: Purchase) -> str:
    machine, gpu = purchase.setup, purchase.gpu
    several = machine.machine_count > 1
    noun = "cluster" if several and machine.kind in RACKED else "machine"
    if gpu is None:
        return f"the {noun}"
    used = "used " * bool(machine.stock.used[machine.stock_row])
    setup, given = (
        f"the {used}{wording.gpus(machine.gpu_count, gpu.name)}",
        decision.inputs.request.buy.host_price,
    )
    if machine.kind == APPLIANCE:
        return setup
    if not (machine.host_price if given is None else given) and gpu.form_factor == "PCIe":
        return f"{setup} {'card' if machine.gpu_count == 1 else 'setup'}"
    if several and noun == "machine":
        return f"{setup} setup ({wording.counted(machine.machine_count, KINDS[machine.kind])})"
    return f"{setup} {noun}"


def rented(decision: Decision, rental: Rental) -> str:
    credited = " with its credits" * bool(rental.terms.credits)
    if rental.setup.offer is None or rental.gpu is None:
        return f"your quote{credited}"
    seller = provider_name(decision.inputs, rental.setup.offer.provider)
    plan = {"spot": "spot ", "committed": "committed "}.get(rental.setup.plan, "")
    return f"the {plan}{wording.gpus(rental.setup.gpu_count, rental.gpu.name)} at {seller}{credited}"


def _verb(purchase: Purchase) -> str:
    return "Lease" if purchase.terms.lease_months else "Buy"


def _buy_if(decision: Decision, purchase: Purchase) -> str:
    """`Buy`, with the conditions under which the machine is a fair rival."""
    inputs, machine, gpu, conditions = decision.inputs, purchase.setup, purchase.gpu, []
    if gpu and machine.needs_lowered and gpu.vram_gb < inputs.needs.min_vram_gb:
        conditions.append(f"{gpu.vram_gb:g} GB will do")
    if machine.host_given_up:
        conditions.append("you already have the PC")
    if conditions:
        return f"{_verb(purchase)}, but only if {one_of(conditions, 'and')}"
    if COMMITMENT_WINS in inputs.notes.leads:
        return f"{_verb(purchase)}, unless you can commit to a rental"
    return _verb(purchase) + ", but spend the credits first" * ("credits_first" in inputs.notes.leads)


def _speeds(decision: Decision) -> str:
    """Where hours are fixed, speed is what the totals do not show."""
    inputs, purchase, rental = decision.inputs, decision.purchase, decision.rental
    if inputs.demand.batch or not (purchase and purchase.gpu and rental and rental.gpu):
        return ""
    if owning := tokens_per_s_at(inputs, purchase.speed):
        renting = tokens_per_s_at(inputs, rental.speed)
        speeds = f"{owning:,.0f} tokens a second if you buy, and {renting:,.0f} if you rent"
        return f" At {inputs.job.precision} bits, expect about {speeds}."
    if (inputs.reference_gpu or inputs.job.task == "inference") and min(purchase.speed, rental.speed) < 0.8:
        reference = wording.setup(inputs.job.reference_count, inputs.reference.name)
        shares = f"{purchase.speed:.0%} (bought) and {rental.speed:.0%} (rented)"
        sides = ((purchase, inputs.buy_gpu), (rental, inputs.rent_gpu))
        searched = any(side.speed < 0.8 and not named for side, named in sides)
        remedy = "; for no less, set workload.max_slowdown=1" * searched
        return f" They have {shares} of the speed of {reference}{remedy}."
    ratio = rental.speed / purchase.speed
    return f" The rented setup has {ratio:.0%} of the bought one's speed." * (not 0.8 < ratio < 1.25)


def _verdict(decision: Decision) -> str:
    purchase, rental, money = decision.purchase, decision.rental, decision.inputs.money
    inputs = decision.inputs
    horizon, days = wording.months(inputs.finance.horizon_months), decision.break_even.days
    if purchase and how_paid(purchase.terms):
        days = None  # what is paid month by month has no outlay to earn back
    if purchase is None or rental is None:
        if purchase:
            return (
                f"{_verb(purchase)}: {bought(decision, purchase)} costs {money(purchase.total)} "
                f"over {horizon}, and nothing can be rented"
            )
        assert rental is not None
        why = _NO_PURCHASE.get(
            decision.buy.obstacle.field if decision.buy.obstacle else "", "nothing can be bought"
        )
        return f"Rent: {rented(decision, rental)} costs {money(rental.total)} over {horizon}, and {why}"
    gap = money(abs(rental.total - purchase.total))
    pays_back_in_time = days is not None and days <= inputs.finance.horizon_months * DAYS_PER_MONTH
    if decision.verdict == "rent":
        sentence = (
            f"Rent: {rented(decision, rental)} costs {gap} less over {horizon} than "
            f"{bought(decision, purchase)}"
        )
        if days is not None and not pays_back_in_time:
            sentence += f", which would take {wording.days(days)} to pay for itself"
        return sentence
    buy = _buy_if(decision, purchase)
    against = f" against {rented(decision, rental)}" if rental.setup.offer else ""
    if pays_back_in_time and days:
        return (
            f"{buy}: {bought(decision, purchase)} pays for itself in {wording.days(days)} and saves "
            f"{gap} over "
            f"{horizon}{against}"
        )
    resold = ", counting its resale" if purchase.costs["resale"] and not pays_back_in_time else ""
    return f"{buy}: {bought(decision, purchase)} saves {gap} over {horizon}{against}{resold}"


def summary(decision: Decision) -> str:
    """Names the reference setup too, unless that is the machine bought or plays no part."""
    inputs, purchase, rental = decision.inputs, decision.purchase, decision.rental
    if inputs.runs:
        setups = {
            "buy": bought(decision, purchase) if purchase else "",
            "rent": rented(decision, rental) if rental else "",
        }
        return with_lead(inputs, run_advice(decision, inputs.runs, setups))
    reference = inputs.reference
    is_bought = purchase and (purchase.gpu, purchase.setup.gpu_count) == (
        reference,
        inputs.job.reference_count,
    )
    speeds = _speeds(decision)
    if is_bought or speeds or not any(side and side.gpu for side in (purchase, rental)):
        return with_lead(inputs, f"{_verdict(decision)}.{speeds}")
    counted_on = wording.setup(inputs.job.reference_count, reference.name)
    return with_lead(inputs, f"{_verdict(decision)} (hours counted on {counted_on}).")
