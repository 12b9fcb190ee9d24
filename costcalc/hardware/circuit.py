"""Fitting machines onto a circuit, with a power limit, fewer cards, or both."""

import math

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.gpu_power import gpu_power
from costcalc.hardware.machines import Machines, build_machines
from costcalc.inputs.needs import Job
from costcalc.model.power import wall_power_w
from costcalc.model.units import NODE_GPUS, Floats, Ints
from pricing.catalog import Catalog
from pricing.hosts import DESKTOP, hosts

_STEPS_W = (5, 10, 25, 50)
_MOST_STEPS = 50


def refuse_circuit_below_host(
    catalog: Catalog, circuit_w: float, kind: int = DESKTOP, gpu_count: int = 1
) -> None:
    host = hosts(catalog)
    host_w = wall_power_w(
        0, host.power_w[kind] + gpu_count * host.power_per_gpu_w[kind], host.supply_efficiency[kind]
    )
    if circuit_w <= host_w:
        raise Refusal.of(
            "site.circuit_w",
            f"{circuit_w:g} W is less than the {host_w:.0f} W that the machine draws before its GPUs. "
            "Give the circuit's watts, not its amperes: a US 15 A circuit carries 1440.",
        )


def counts_up_to(most: int) -> Ints:
    """GPU counts worth trying: each within one machine, then whole servers, fewer for large clusters."""
    servers = np.geomspace(1, max(most / NODE_GPUS, 1), 32).round().astype(np.int64) * NODE_GPUS
    counts = np.unique(np.concatenate([np.arange(1, NODE_GPUS + 1), servers, [most]]))
    return counts[counts <= most]


def fit_to_circuit(
    catalog: Catalog,
    job: Job,
    wanted: Machines,
    fewest: Ints,
    circuit_w: float,
    *,
    limit_w: float | None,
    least_kind: int | None,
) -> Machines:
    """Each way to put the wanted machines on the circuit, with no fewer than `fewest` GPUs each.

    Cards are given up only as far as the count that needs no further limit. `limit_w` is the user's own.
    """
    counts = np.union1d(counts_up_to(int(wanted.gpus_used.max())), wanted.gpus_used)
    origin, column = np.nonzero((counts >= fewest[:, None]) & (counts <= wanted.gpus_used[:, None]))
    rows, count = wanted.stock_row[origin], counts[column]
    power, gpu = gpu_power(catalog, job.task), wanted.gpu_index[origin]
    limits = power.default_limit_w[gpu] if limit_w is None else np.full(len(rows), limit_w)
    full = build_machines(
        catalog, job, rows, count, limit_w=limits, least_kind=least_kind, circuit_w=circuit_w
    )

    unaided = full.power_w <= circuit_w
    most_unaided = np.zeros(len(fewest), np.int64)
    np.maximum.at(most_unaided, origin[unaided], count[unaided])
    needed_w = np.floor(full.gpu_budget_w)
    limitable = (needed_w >= power.min_limit_w[gpu]) & (limit_w is None)
    limits = np.where(~unaided & limitable, needed_w, limits)
    limited = build_machines(catalog, job, rows, count, limit_w=limits, least_kind=least_kind)
    return limited.only((unaided | limitable) & (count >= most_unaided[origin]))


def limit_steps(floor_w: float, default_w: float) -> Floats:
    """Round limits over a card's range, with both its ends."""
    step_w = next((step for step in _STEPS_W if default_w - floor_w <= step * _MOST_STEPS), _STEPS_W[-1])
    between = np.arange(math.ceil(floor_w / step_w) * step_w, default_w, step_w)
    return np.unique(np.concatenate([between, [floor_w, default_w]]))
