"""What must be known before trusting a fleet's size."""

from costcalc.explain.warnings.verdict import warn_of_setups
from costcalc.inputs import wording
from costcalc.model.fleet import cheapest_count
from costcalc.options.fleet import Fleet
from pricing.hosts import RACKED

TRUSTED_DAYS = 28  # four of each weekday, and one month's end
_ONE_CIRCUIT_W = 3000  # about the most in any country


def _warn_of_log(fleet: Fleet) -> None:
    usage, inputs = fleet.usage, fleet.sharing.inputs
    if usage.hours < TRUSTED_DAYS * 24:
        length = wording.days(usage.hours / 24)
        if usage.hours < 48:
            length = wording.counted(float(f"{usage.hours:.2g}"), "hour")
        inputs.notes.warn(
            "usage_short",
            f"The log is too short to trust: it covers {length}, and is repeated for "
            f"{wording.months(inputs.finance.horizon_months)}. Log at least {TRUSTED_DAYS} days.",
        )
    for code, message in usage.notes:
        inputs.notes.warn(code, message)
    named = inputs.reference_gpu or inputs.buy_gpu or inputs.rent_gpu
    if not named and (fleet.purchase.gpu or fleet.rental.gpu):
        name = inputs.reference.name
        inputs.notes.warn(
            "usage_gpu_assumed", f"The log is taken to count the {name}. If not, set workload.reference_gpu."
        )


def _warn_of_quote(fleet: Fleet) -> None:
    inputs, rental = fleet.sharing.inputs, fleet.rental
    if rental.setup.offer is None and inputs.request.rent.gpu_count is None and rental.setup.gpu_count > 1:
        inputs.notes.warn(
            "rent_gpu_count_assumed",
            f"The rent is taken to be for {rental.setup.gpu_count:,} GPUs, which makes "
            f"{inputs.money(rental.terms.hourly_price / rental.setup.gpu_count)} a GPU-hour. "
            "If it is for one, set rent.gpu_count=1.",
        )


def _warn_of_limits(fleet: Fleet) -> None:
    inputs, curve = fleet.sharing.inputs, fleet.curve
    free = cheapest_count(curve.totals)
    for field, most in fleet.sharing.allowed_counts().items():
        if most < free:
            inputs.notes.warn(
                "fleet_limited",
                f"{field} allows {wording.counted(fleet.own_gpus(most), 'GPU')}. With no limit, owning "
                f"{fleet.own_gpus(free):,} would cost {inputs.money(curve.total - curve.totals[free])} less.",
            )


def _warn_of_size(fleet: Fleet) -> None:
    inputs, machine, count = fleet.sharing.inputs, fleet.purchase.setup, fleet.curve.best
    asked = inputs.request.buy.gpu_count
    if asked and asked != machine.gpu_count:
        inputs.notes.warn(
            "whole_server", f"These GPUs are sold in whole servers, so a machine has {machine.gpu_count:,}."
        )
    if count > 1 and machine.kind in RACKED:
        inputs.notes.warn(
            "cluster_quote",
            f"{count * machine.machine_count:,} servers are a cluster. Get a quote on both sides, and put "
            "each machine's share of the network and of shared storage into buy.system_price.",
        )
    if fleet.rental.terms.commitment_months and fleet.rental.duty.count:
        inputs.notes.warn(
            "commitment_for_peak",
            "A commitment is paid for every hour, so GPUs for the highest hour are reserved throughout.",
        )


def _warn_of_housing(fleet: Fleet) -> None:
    inputs, owned, count = fleet.sharing.inputs, fleet.purchase.terms, fleet.curve.best
    site, power_w = inputs.request.site, count * owned.power_w
    unplanned = site.circuit_w is None and site.colocation_per_kw_month is None
    if unplanned and not owned.colocation_per_kw_month and power_w > _ONE_CIRCUIT_W:
        inputs.notes.warn(
            "fleet_housing",
            f"The fleet draws {power_w / 1000:,.1f} kW, more than a household circuit carries, and no rack "
            "is counted. Give site.colocation_per_kw_month and site.pue, or site.circuit_w as a limit.",
        )


def warn_of_fleet(fleet: Fleet) -> None:
    _warn_of_log(fleet)
    _warn_of_quote(fleet)
    _warn_of_limits(fleet)
    _warn_of_size(fleet)
    _warn_of_housing(fleet)
    of_one_machine = ["household_circuit"] * (fleet.curve.best > 1)
    warn_of_setups(
        fleet.sharing.inputs, fleet.purchase, fleet.rental, "idle_gpus", "fewer_gpus", *of_one_machine
    )
