"""The terms of a purchase: the user's figures laid over each machine's own."""

from collections.abc import Callable
from operator import attrgetter

import numpy as np

from costcalc.hardware.candidates import per_setup
from costcalc.hardware.gpu_power import gpu_power
from costcalc.hardware.machines import Machines
from costcalc.inputs.notes import Source
from costcalc.inputs.settle import Inputs
from costcalc.inputs.site import prices_by_kind, tariff_source, vat_source
from costcalc.model.depreciation import market_value
from costcalc.model.terms import BuyTerms
from costcalc.model.units import HALF_A_CENT, Numbers, greater, lesser, times, where
from costcalc.options.defaults import Default, Settled, Settler, from_catalog
from pricing.defaults import default_value, defaults
from pricing.gpus import gpu_table
from pricing.hosts import KINDS, hosts


def host_price(inputs: Inputs, machines: Machines) -> Numbers:
    """An estimated host gets as much disk as is rented."""
    request, estimate = inputs.request, machines.host_price
    if request.buy.host_price is not None:
        return request.buy.host_price
    if request.rent.storage_gb:
        disks = request.rent.storage_gb * default_value(inputs.catalog, "disk_price_per_gb")
        estimate = estimate + disks * machines.new_host
    return times(estimate, inputs.per_usd)


def system_price(inputs: Inputs, machines: Machines) -> Numbers:
    """Before the surcharge, in the request's currency."""
    buy = inputs.request.buy
    if buy.system_price is not None:
        return np.full(np.shape(machines.gpu_index), buy.system_price)
    gpu_price = times(machines.gpu_price, inputs.per_usd) if buy.gpu_price is None else buy.gpu_price
    return machines.gpu_count * gpu_price + host_price(inputs, machines)


def value_at_horizon(inputs: Inputs, value_today: Numbers, at_launch_price: Numbers = np.inf) -> Numbers:
    """In whole units of money. What it fetches above its launch price today does not last."""
    catalog, months = inputs.catalog, inputs.finance.horizon_months
    lasting = lesser(value_today, at_launch_price)
    if (premium_left := 1 - months / default_value(catalog, "premium_fades_months")) > 0:
        lasting = lasting + (value_today - lasting) * premium_left
    return market_value(lasting, defaults(catalog)["resale_loss_per_year"].value, months) // 1


@per_setup
def _first_day_losses(machines: Machines, all_used: bool) -> tuple[Numbers, Numbers, Numbers]:
    """Whether the GPUs are used; and the share that is lost of the host's price, and of the whole."""
    used = machines.stock.used[machines.stock_row] | all_used
    new_loss = 1 - default_value(machines.catalog, "used_share_of_new")
    # Used cards go into a new PC, but into a used server.
    new_host = ~used | (hosts(machines.catalog).used_price_share[machines.kind] == 1)
    return used, new_loss * new_host, new_loss * ~used


def _resale_value(inputs: Inputs, machines: Machines, settled: Settled) -> Numbers:
    """What is new is used from its first day."""
    price = settled["system_price"]
    used, host_share, share = _first_day_losses(machines, inputs.request.buy.condition == "used")
    if not machines.gpu_known:
        return value_at_horizon(inputs, price * (1 - share))
    host = host_price(inputs, machines)
    host_loss = lesser(host, price) * host_share
    loss = where(used, host_loss, price * share)
    return value_at_horizon(
        inputs, price - loss, times(machines.launch_price, inputs.per_usd) + host - host_loss
    )


def _selling_cost(inputs: Inputs, machines: Machines, settled: Settled) -> Numbers:
    """The user's own resale value is net."""
    given = inputs.request.buy.resale_value
    return hosts(inputs.catalog).selling_cost[machines.kind] if given is None else 0.0


def _selling_source(inputs: Inputs, machine: Machines) -> Source | None:
    is_borne = _selling_cost(inputs, machine, {}) and _resale_source(inputs, machine)
    return _SELLING(inputs, machine) if is_borne else None


def _vat_share(inputs: Inputs, machines: Machines, settled: Settled) -> Numbers:
    """On the part of the price that comes from the catalog."""
    buy, items, rows = inputs.request.buy, machines.stock, machines.stock_row
    if not inputs.vat_rate or buy.system_price is not None:
        return 0.0
    own = items.own[rows]
    if buy.host_price is None and not np.count_nonzero(own):
        return inputs.vat_rate
    price, host = settled["system_price"], host_price(inputs, machines)
    estimated_host = host * (buy.host_price is None) * ~(own & (items.system_gpus[rows] > 0))
    return inputs.vat_rate * ((price - host) * ~own + estimated_host) / greater(price, HALF_A_CENT)


def _surcharge_source(inputs: Inputs, machine: Machines) -> Source:
    taxed = inputs.vat_rate and _vat_share(inputs, machine, {"system_price": system_price(inputs, machine)})
    return vat_source(inputs) if taxed else Source()


def _power_w(inputs: Inputs, machines: Machines, settled: Settled) -> Numbers:
    idle_w = inputs.request.buy.idle_power_w
    return machines.power_w if idle_w is None else greater(machines.power_w, idle_w)


def _idle_power_w(inputs: Inputs, machines: Machines, settled: Settled) -> Numbers:
    busy_w = inputs.request.buy.power_w
    return machines.idle_power_w if busy_w is None else lesser(machines.idle_power_w, busy_w)


def _of_kind(name: str) -> Callable[[Inputs, Machines], Source]:
    rows = [f"{kind}.{name}" for kind in KINDS]
    return lambda inputs, machine: from_catalog(inputs, rows[machine.kind])


_HOST_POWER, _SELLING = _of_kind("power_w"), _of_kind("selling_cost")


def _of_site(name: str) -> Callable[[Inputs, Machines], Source]:
    return lambda inputs, machine: from_catalog(
        inputs, f"room.{name}" if machine.outgrows_room else f"{KINDS[machine.kind]}.{name}"
    )


def _power_source(inputs: Inputs, machine: Machines) -> Source:
    if machine.gpu and machine.gpu.wall_power_w:
        return Source("catalog", machine.gpu.source, machine.gpu.date)
    host, card = _HOST_POWER(inputs, machine), gpu_table(inputs.catalog).rows[machine.gpu_index].name
    draw_w = gpu_power(inputs.catalog, inputs.job.task).draw_w.item(machine.gpu_index)
    return Source("estimate", f"Each {card} draws up to {draw_w:g} W. The host: {host.source}", host.date)


def _idle_source(inputs: Inputs, machine: Machines) -> Source:
    reason = "The machine stays on between jobs; give 0 if it is switched off"
    return Source("estimate", reason, _HOST_POWER(inputs, machine).date)


def _term(field: str, priced_by: str) -> Default[Machines]:
    """A loan or a lease runs to the horizon."""
    price_of, source = attrgetter(priced_by), Source("default", "The horizon")
    return Default(
        field,
        lambda inputs, *_: 0 if price_of(inputs.request) is None else inputs.finance.horizon_months,
        lambda inputs, _: None if price_of(inputs.request) is None else source,
    )


def _resale_source(inputs: Inputs, machine: Machines) -> Source | None:
    buy, usual = inputs.request.buy, from_catalog(inputs, "resale_loss_per_year")
    if buy.lease_per_month is None:
        return usual
    source = f"As if the price were the lease's payments and buyout together. {usual.source}"
    return None if buy.buyout_price is None else Source("estimate", source, usual.date)


BUYING: Settler[Machines, BuyTerms] = Settler(
    BuyTerms,
    ("buy", "site"),
    Default("buy.power_w", _power_w, _power_source),
    Default("buy.idle_power_w", _idle_power_w, _idle_source),
    Default(
        "buy.upkeep_per_year",
        lambda inputs, m, _: times(m.upkeep_per_year, inputs.per_usd),
        _of_kind("upkeep"),
    ),
    Default("buy.resale_value", _resale_value, _resale_source),
    Default("buy.selling_cost", _selling_cost, _selling_source),
    Default("site.pue", lambda inputs, machines, _: machines.pue, _of_site("pue")),
    Default(
        "site.colocation_per_kw_month",
        lambda inputs, machines, _: times(machines.colocation_per_kw_month, inputs.per_usd),
        _of_site("colocation"),
    ),
    Default("site.electricity_change_per_year"),
    Default(
        "site.electricity_price",
        lambda inputs, machines, _: prices_by_kind(inputs, inputs.sector)[machines.kind],
        lambda inputs, machine: tariff_source(inputs, inputs.sector, machine.kind),
    ),
    Default("buy.surcharge", _vat_share, _surcharge_source),
    Default("buy.lead_time_months"),
    _term("buy.loan_months", "buy.loan_rate"),
    Default(
        "buy.down_payment", None, lambda inputs, _: None if inputs.request.buy.loan_rate is None else Source()
    ),
    _term("buy.lease_months", "buy.lease_per_month"),
)
