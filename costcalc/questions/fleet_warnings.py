"""What must be known before trusting a fleet's size."""

from costcalc.inputs import wording
from costcalc.model.fleet import cheapest_count
from costcalc.questions.fleet_plan import Plan
from costcalc.questions.setup_warnings import warn_of_setups
from pricing.gpus import gpu_table
from pricing.hosts import RACKED

TRUSTED_DAYS = 28  # four of each weekday, and one month's end
_ONE_CIRCUIT_W = 3000  # about the most in any country


def _warn_of_log(plan: Plan) -> None:
    usage, context = plan.usage, plan.setups.context
    if usage.hours < TRUSTED_DAYS * 24:
        length = wording.days(usage.hours / 24)
        if usage.hours < 48:
            length = wording.counted(float(f"{usage.hours:.2g}"), "hour")
        context.notes.warn(
            "usage_short",
            f"The log is too short to trust: it covers {length}, and is repeated for "
            f"{wording.months(plan.setups.finance.horizon_months)}. Log at least {TRUSTED_DAYS} days.",
        )
    for code, message in usage.notes:
        context.notes.warn(code, message)
    named = context.reference_gpu or context.buy_gpu or context.rent_gpu
    if not named and (plan.purchase.gpu or plan.rental.gpu):
        name = gpu_table(context.catalog).rows[plan.setups.needs.reference_gpu].name
        context.notes.warn(
            "usage_gpu_assumed", f"The log is taken to count the {name}. If not, set workload.reference_gpu."
        )


def _warn_of_quote(plan: Plan) -> None:
    context, rental = plan.setups.context, plan.rental
    if rental.offer is None and context.request.rent.gpu_count is None and rental.gpu_count > 1:
        context.notes.warn(
            "rent_gpu_count_assumed",
            f"The rent is taken to be for {rental.gpu_count:,} GPUs, which makes "
            f"{context.money(rental.rented.hourly_price / rental.gpu_count)} a GPU-hour. "
            "If it is for one, set rent.gpu_count=1.",
        )


def _warn_of_limits(plan: Plan) -> None:
    context, curve = plan.setups.context, plan.curve
    free = cheapest_count(curve.totals)
    for field, most in plan.allowed.items():
        if most < free:
            context.notes.warn(
                "fleet_limited",
                f"{field} allows {wording.counted(plan.own_gpus(most), 'GPU')}. With no limit, owning "
                f"{plan.own_gpus(free):,} would cost {context.money(curve.total - curve.totals[free])} less.",
            )


def _warn_of_size(plan: Plan) -> None:
    context, machine, count = plan.setups.context, plan.purchase.machine, plan.curve.best
    asked = context.request.buy.gpu_count
    if asked and asked != machine.gpu_count:
        context.notes.warn(
            "whole_server", f"These GPUs are sold in whole servers, so a machine has {machine.gpu_count:,}."
        )
    if count > 1 and machine.kind in RACKED:
        context.notes.warn(
            "cluster_quote",
            f"{count * machine.machine_count:,} servers are a cluster. Get a quote on both sides, and put "
            "each machine's share of the network and of shared storage into buy.system_price.",
        )
    if plan.rental.rented.commitment_months and plan.costs.compute + plan.costs.upfront:
        context.notes.warn(
            "commitment_for_peak",
            "A commitment is paid for every hour, so GPUs for the highest hour are reserved throughout.",
        )


def _warn_of_housing(plan: Plan) -> None:
    context, owned, count = plan.setups.context, plan.purchase.owned, plan.curve.best
    site, power_w = context.request.site, count * owned.power_w
    unplanned = site.circuit_w is None and site.colocation_per_kw_month is None
    if unplanned and not owned.colocation_per_kw_month and power_w > _ONE_CIRCUIT_W:
        context.notes.warn(
            "fleet_housing",
            f"The fleet draws {power_w / 1000:,.1f} kW, more than a household circuit carries, and no rack "
            "is counted. Give site.colocation_per_kw_month and site.pue, or site.circuit_w as a limit.",
        )


def warn_of_fleet(plan: Plan) -> None:
    _warn_of_log(plan)
    _warn_of_quote(plan)
    _warn_of_limits(plan)
    _warn_of_size(plan)
    _warn_of_housing(plan)
    of_one_machine = ["household_circuit"] * (plan.curve.best > 1)
    warn_of_setups(plan.setups, "idle_gpus", "fewer_gpus", *of_one_machine)
