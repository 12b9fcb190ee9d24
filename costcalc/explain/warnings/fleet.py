"""What must be known before trusting a fleet's size."""

import numpy as np

from costcalc.explain.sides import provider_name
from costcalc.explain.warnings.slips import warn_of_slip
from costcalc.explain.warnings.verdict import CLOSE_SHARE, warn_of_setups
from costcalc.inputs import wording
from costcalc.inputs.settle import Inputs
from costcalc.model.fleet import cheapest_count
from costcalc.options.fleet import Fleet
from costcalc.options.fleet_reservations import as_rental
from costcalc.options.option import Rental, Reservation
from pricing.hosts import KINDS, RACKED

TRUSTED_DAYS = 28  # four of each weekday, and one month's end
_OF_ONE_SETUP = ("idle_gpus", "fewer_gpus")
_MOST_DESKTOPS = 8  # an estimate of what an office holds and one person looks after
_CHEAPEST_RESERVED, _DEAREST_RESERVED = 0.15, 1.5  # of the price on demand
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
    if (
        rental.setup.offer is None
        and inputs.request.rent.hourly_price
        and inputs.request.rent.gpu_count is None
        and rental.setup.gpu_count > 1
    ):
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
                lead="" if most else f"No machine is within {field}.",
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
            "A commitment is paid for every hour, so GPUs for the highest hour are reserved throughout. "
            "To rent the peaks instead, set rent.plans=on_demand,committed or rent.reserved_hourly_price.",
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


def _in_servers(fleet: Fleet) -> str:
    """The best fleet of rack servers among the machines that were searched."""
    racked = np.isin(fleet.searched.machines.kind, RACKED)
    if not racked.any():
        return "For rack servers, set workload.gpus_per_job=8 or give a quote in buy.system_price."
    servers = fleet.searched.only_machines(racked).with_best_machine()
    curve, gpu, size = servers.curve(fleet.usage.peak_gpus), servers.machines.gpu, servers.machines.gpu_count
    if not curve.best or gpu is None:
        return "No rack server among those searched would pay."
    return (
        f"In rack servers, {wording.gpus(curve.best * size, gpu.name)} would come to "
        f"{servers.inputs.money(curve.total)} at these rents: set buy.gpu={gpu.id} and buy.gpu_count={size}."
    )


def _warn_of_desktops(fleet: Fleet) -> None:
    inputs, machine = fleet.sharing.inputs, fleet.purchase.setup
    count = fleet.curve.best * machine.machine_count
    if machine.kind in RACKED or count <= _MOST_DESKTOPS or not machine.gpu_known:
        return
    what = f"{count:,} {KINDS[machine.kind]}s"
    supply = ""
    if machine.listing and machine.listing.condition == "used":
        supply = f" Nor may {fleet.own_gpus(fleet.curve.best):,} used cards be had at this price."
    inputs.notes.warn(
        "fleet_of_desktops",
        f"{what} are no cluster: a job cannot span them at speed, and no room, network or staff for so many "
        f"is counted.{supply} {_in_servers(fleet)}",
        lead=f"The cheapest fleet is {what}, which suit only small, separate jobs.",
    )


def _warn_of_margin(fleet: Fleet) -> None:
    inputs, curve = fleet.sharing.inputs, fleet.curve
    saving, outlay = curve.totals[0] - curve.total, curve.best * fleet.purchase.terms.outlay
    if saving < CLOSE_SHARE * outlay:
        inputs.notes.warn(
            "close_call",
            f"Too close to call: owning saves {inputs.money(saving)}, less than a tenth of the machines' "
            "price, and the estimates behind that are not so exact.",
        )


def _as_typed(fleet: Fleet) -> Inputs:
    """Without the price that a bill paid, which is no slip of the user's however odd it looks."""
    inputs, bill = fleet.sharing.inputs, fleet.usage.bill
    return inputs.with_fields(rent={"hourly_price": 0.0}) if bill and bill.sets_rent else inputs


def _warn_of_reserved_quote(inputs: Inputs, reserved: Rental, rental: Rental) -> None:
    """A price for a whole machine beside a rent for one GPU, as a bill gives it, or the other way round."""
    rent, count = inputs.request.rent, reserved.setup.gpu_count
    if not rent.reserved_hourly_price or rent.reserved_gpu_count or rent.reserved_gpu:
        return
    each, usual = (one.terms.spread_price / one.setup.gpu_count for one in (reserved, rental))
    if each > _DEAREST_RESERVED * usual > 0 or (count > 1 and each < _CHEAPEST_RESERVED * usual):
        warn_of_slip(
            inputs,
            "rent.reserved_hourly_price",
            f"that is {inputs.money(each)} a GPU-hour, against {inputs.money(usual)} on demand",
            f"It was read as the price of {wording.counted(count, 'GPU')}: give rent.reserved_gpu_count",
        )


def _warn_of_reservation(fleet: Fleet) -> None:
    inputs, reservation, rental, bill = (
        fleet.sharing.inputs,
        fleet.reservation,
        fleet.rental,
        fleet.usage.bill,
    )
    if reservation is None:
        return
    _warn_of_reserved_quote(inputs, as_rental(reservation), rental)
    if not fleet.curve.best_reserved:
        if not fleet.curve.reserved.any():
            inputs.notes.warn("reservation_unused", _why_unused(fleet, reservation))
        return
    warn_of_setups(_as_typed(fleet), None, as_rental(reservation), *_OF_ONE_SETUP)
    here, there = (
        reservation.setup.provider,
        bill.provider if bill and bill.sets_rent else rental.setup.provider,
    )
    if here and there and here != there:
        inputs.notes.warn(
            "reserved_elsewhere",
            f"The reservation is at {provider_name(inputs, here)} and the peaks are rented at "
            f"{provider_name(inputs, there)}. Storage at both, and moving data between them, are not "
            "counted. To keep to one, set rent.providers.",
        )


def _why_unused(fleet: Fleet, reservation: Reservation) -> str:
    price = as_rental(reservation).terms.spread_price / reservation.setup.gpu_count
    gpu, count = reservation.gpu, reservation.setup.gpu_count
    what = wording.gpus(count, gpu.name) if gpu else wording.counted(count, "GPU")
    return (
        f"The best reservation, {what} at {fleet.sharing.inputs.money(price)} a GPU-hour for every hour, "
        "costs more than the rent that it would save, even with nothing owned."
    )


def warn_of_fleet(fleet: Fleet) -> None:
    _warn_of_log(fleet)
    _warn_of_quote(fleet)
    _warn_of_limits(fleet)
    _warn_of_size(fleet)
    _warn_of_desktops(fleet)
    _warn_of_housing(fleet)
    _warn_of_margin(fleet)
    _warn_of_reservation(fleet)
    of_one_machine = ["household_circuit"] * (fleet.curve.best > 1)
    warn_of_setups(_as_typed(fleet), fleet.purchase, fleet.rental, *_OF_ONE_SETUP, *of_one_machine)
