"""What a renter must know about the chosen offer."""

from costcalc.explain.leads import COMMITMENT_WINS
from costcalc.explain.sides import provider_name
from costcalc.explain.warnings.gpu import warn_of_gpu
from costcalc.hardware.for_rent import COMMITTED, ON_DEMAND, SPOT
from costcalc.inputs import wording
from costcalc.inputs.settle import Inputs
from costcalc.model.comparison import verdict
from costcalc.model.due import paid_months
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.options.decision import cheaper_commitment
from costcalc.options.option import Purchase, Rental, priced
from pricing.offers import STALE_PRICE_DAYS, offer_table
from pricing.rows import Offer

_NOTABLY_UNUSED = 0.95
_STEADY = 0.75  # of all hours
_USUAL_TERM_MONTHS = 12
_NOTABLY_CHEAPER = 0.85
_NOTABLY_MORE = 1.05


def warn_of_offer(inputs: Inputs, rental: Rental, offer: Offer) -> None:
    setup, warn = rental.setup, inputs.notes.warn
    seller = provider_name(inputs, offer.provider)
    if doubt := offer_table(inputs.catalog).doubts[setup.offer_index]:
        warn("doubtful_offer", f"Check {seller}'s price before relying on it: {doubt}.")
    elif (inputs.catalog.date - offer.date).days > STALE_PRICE_DAYS:
        warn("price_stale", f"{seller}'s price is from {offer.date}. Check it, and give rent.hourly_price.")
    if inputs.regions and not offer.region:
        warn(
            "region_unconfirmed",
            f"{seller} has a site in these regions, but does not say which GPUs are there.",
        )
    if offer.marketplace:
        warn(
            "marketplace",
            f"This offer on {seller} is from private hosts: supply, reliability and privacy vary by host.",
        )
    if idle := setup.gpu_count - setup.gpus_used:
        warn(
            "idle_gpus",
            f"Instances are billed whole: {idle} of the "
            f"{setup.gpu_count:,} GPUs "
            f"of {offer.instance} would sit idle.",
            f"{seller} rents these only {offer.gpu_count} at a time, so {idle} of the "
            f"{setup.gpu_count:,} GPUs paid for sit idle." * (setup.gpus_used * 2 <= setup.gpu_count),
        )
    if setup.gpus_used > 1 and offer.gpu_count < setup.node_gpus:
        warn(
            "node_size_unknown",
            f"{seller}'s price is for {wording.counted(offer.gpu_count, 'GPU')}. It does not show that "
            f"{setup.node_gpus} can be had in one machine.",
        )


def warn_of_unused_commitment(inputs: Inputs, rental: Rental) -> None:
    if rental.terms.running_hours(rental.duty) < _NOTABLY_UNUSED * HOURS_PER_MONTH:
        used = rental.duty.busy_hours / HOURS_PER_MONTH
        inputs.notes.warn(
            "commitment_unused",
            f"A commitment is paid for every hour, and this work uses {used:.0%} of them.",
        )


def _warn_of_unpriced_commitment(inputs: Inputs, rental: Rental, purchase: Purchase | None) -> None:
    """Few providers list their commitments, but nobody pays on demand for years of steady use."""
    is_steady = rental.terms.running_hours(rental.duty) >= _STEADY * HOURS_PER_MONTH
    can_commit = inputs.finance.horizon_months >= _USUAL_TERM_MONTHS and inputs.sector != "residential"
    if (
        is_steady
        and can_commit
        and rental.setup.plan == ON_DEMAND
        and purchase
        and purchase.total < rental.total
    ):
        inputs.notes.tell(
            "commitment_unpriced",
            "The rent is on demand; at this much use, ask for a reserved price before you buy.",
            "Give it as rent.hourly_price, with rent.commitment_months.",
        )


def _warn_of_cheaper_commitment(inputs: Inputs, rental: Rental, purchase: Purchase | None) -> None:
    if (best := cheaper_commitment(inputs, rental)) is None:
        _warn_of_unpriced_commitment(inputs, rental, purchase)
        return
    wins = purchase and verdict(rental.total - purchase.total) == "buy" and best.total < purchase.total
    seller, term = provider_name(inputs, best.setup.provider), wording.months(best.terms.commitment_months)
    cost = f"Reserving at {seller}, {term} at a time, would cost {inputs.money(best.total)} in all"
    against = f", against {inputs.money(purchase.total)} for owning" if purchase else ""
    inputs.notes.warn(
        "commitment_cheaper",
        f"{cost}, less than this plan{' and less than buying' if wins else ''}. Add committed to rent.plans.",
        f"{cost}{against}." * (not wins and best.total < _NOTABLY_CHEAPER * rental.total),
    )
    if wins:
        inputs.notes.leads[COMMITMENT_WINS] = f"{cost}{against}."


def _warn_of_pace(inputs: Inputs, rental: Rental) -> None:
    """Batch work is rented for as many hours as it takes, which may be more than a month has."""
    hours = rental.terms.running_hours(rental.duty)
    if hours > _NOTABLY_MORE * HOURS_PER_MONTH:
        takes = f"takes {hours / HOURS_PER_MONTH:.1f} such rented setups"
        inputs.notes.tell("several_at_once", f"The work {takes}, as one would not keep up.")


def _warn_of_leaving_on(inputs: Inputs, rental: Rental) -> None:
    always = rental.duty._replace(busy_hours=HOURS_PER_MONTH)
    left_on = priced(rental.setup, rental.terms._replace(overhead_share=0.0), always, inputs.finance).total
    if left_on > rental.total * 1.05:
        storage = "" if rental.terms.storage_gb else " Its files need storage meanwhile (rent.storage_gb)."
        inputs.notes.warn(
            "left_running",
            f"The rent assumes that the instance is stopped between uses; left on, it costs "
            f"{inputs.money(left_on)}.{storage}",
        )


def warn_of_rental(inputs: Inputs, rental: Rental, purchase: Purchase | None, *, compared: bool) -> None:
    """`compared`: whether it does all the work by itself, as in a buy-or-rent answer."""
    setup, terms, horizon = rental.setup, rental.terms, inputs.finance.horizon_months
    if offer := setup.offer:
        warn_of_offer(inputs, rental, offer)
        if compared and not inputs.traffic:
            _warn_of_cheaper_commitment(inputs, rental, purchase)
            if inputs.demand.batch:
                _warn_of_pace(inputs, rental)
    elif inputs.request.rent.plans == (COMMITTED,) and not terms.commitment_months:
        inputs.notes.tell(
            "term_missing",
            "Your rent is billed only for the hours used, since it has no term.",
            "For a commitment, give rent.commitment_months.",
        )
    if setup.plan == SPOT:
        inputs.notes.warn(
            "spot_interruptions",
            "A spot instance can be taken away at any moment, and work since the last checkpoint is lost. "
            f"{terms.overhead_share:.0%} more hours are counted for that (rent.overhead_share).",
        )
    if compared and terms.commitment_months:
        warn_of_unused_commitment(inputs, rental)
    elif compared and not inputs.demand.batch:
        _warn_of_leaving_on(inputs, rental)
    if beyond := paid_months(horizon, terms.commitment_months) - horizon:
        inputs.notes.warn(
            "commitment_past_horizon",
            f"The last term runs {wording.months(beyond)} past the horizon, and is counted in full.",
        )
    if gpu := rental.gpu:
        warn_of_gpu(inputs, gpu, setup.gpu_count, rental.speed)
