"""The terms of a purchase: the user's figures laid over each machine's own."""

from collections.abc import Callable

import numpy as np

from costcalc.hardware.gpu_power import gpu_power
from costcalc.hardware.machines import Machines
from costcalc.inputs.electricity import prices_by_kind, tariff_source
from costcalc.inputs.notes import Source
from costcalc.inputs.settle import Inputs
from costcalc.model.depreciation import market_value
from costcalc.model.terms import BuyTerms
from costcalc.model.units import Numbers, greater, lesser
from costcalc.options.defaults import Default, Settled, Settler, from_catalog
from pricing.defaults import defaults
from pricing.gpus import gpu_table
from pricing.hosts import KINDS


def host_price(inputs: Inputs, machines: Machines) -> Numbers:
    given = inputs.request.buy.host_price
    return machines.host_price * inputs.per_usd if given is None else given


def system_price(inputs: Inputs, machines: Machines) -> Numbers:
    """Before the surcharge, in the request's currency."""
    buy = inputs.request.buy
    if buy.system_price is not None:
        return np.full(np.shape(machines.gpu_index), buy.system_price)
    gpu_price = machines.gpu_price * inputs.per_usd if buy.gpu_price is None else buy.gpu_price
    return machines.gpu_count * gpu_price + host_price(inputs, machines)


def value_at_horizon(inputs: Inputs, value_today: Numbers) -> Numbers:
    """In whole units of money."""
    loss_per_year = defaults(inputs.catalog)["resale_loss_per_year"].value
    return market_value(value_today, loss_per_year, inputs.finance.horizon_months) // 1


def _resale_value(inputs: Inputs, machines: Machines, settled: Settled) -> Numbers:
    """What was paid above the launch price is not expected back."""
    lasting = settled["system_price"]
    if machines.gpu_known:
        lasting = lesser(lasting, machines.launch_price * inputs.per_usd + host_price(inputs, machines))
    return value_at_horizon(inputs, lasting)


def _power_w(inputs: Inputs, machines: Machines, settled: Settled) -> Numbers:
    idle_w = inputs.request.buy.idle_power_w
    return machines.power_w if idle_w is None else greater(machines.power_w, idle_w)


def _idle_power_w(inputs: Inputs, machines: Machines, settled: Settled) -> Numbers:
    busy_w = inputs.request.buy.power_w
    return machines.idle_power_w if busy_w is None else lesser(machines.idle_power_w, busy_w)


def _of_kind(name: str) -> Callable[[Inputs, Machines], Source]:
    return lambda inputs, machine: from_catalog(inputs, f"{KINDS[machine.kind]}.{name}")


def _power_source(inputs: Inputs, machine: Machines) -> Source:
    host, card = _of_kind("power_w")(inputs, machine), gpu_table(inputs.catalog).rows[machine.gpu_index].name
    draw_w = gpu_power(inputs.catalog, inputs.job.task).draw_w.item(machine.gpu_index)
    return Source("estimate", f"Each {card} draws up to {draw_w:g} W. The host: {host.source}", host.date)


def _idle_source(inputs: Inputs, machine: Machines) -> Source:
    reason = "The machine stays on between jobs; give 0 if it is switched off"
    return Source("estimate", reason, _of_kind("power_w")(inputs, machine).date)


BUYING: Settler[Machines, BuyTerms] = Settler(
    BuyTerms,
    ("buy", "site"),
    Default("buy.power_w", _power_w, _power_source),
    Default("buy.idle_power_w", _idle_power_w, _idle_source),
    Default(
        "buy.upkeep_per_year", lambda inputs, m, _: m.upkeep_per_year * inputs.per_usd, _of_kind("upkeep")
    ),
    Default(
        "buy.resale_value", _resale_value, lambda inputs, _: from_catalog(inputs, "resale_loss_per_year")
    ),
    Default("site.pue", lambda inputs, machines, _: machines.pue, _of_kind("pue")),
    Default(
        "site.colocation_per_kw_month",
        lambda inputs, machines, _: machines.colocation_per_kw_month * inputs.per_usd,
        _of_kind("colocation"),
    ),
    Default("site.electricity_change_per_year"),
    Default(
        "site.electricity_price",
        lambda inputs, machines, _: prices_by_kind(inputs)[machines.kind],
        lambda inputs, machine: tariff_source(inputs, machine.kind),
    ),
    Default("buy.surcharge"),
    Default("buy.lead_time_months"),
)
