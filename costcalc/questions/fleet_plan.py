"""How many machines to own: the total for every count, from none to the peak."""

from typing import NamedTuple

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import needs_of
from costcalc.inputs.settle import finance_of
from costcalc.inputs.usage import Usage
from costcalc.model.costs import Work
from costcalc.model.fleet import (
    FleetCosts,
    Hire,
    Load,
    Machine,
    cheapest_count,
    fleet_costs,
    fleet_totals,
    load_of,
    whole_units,
)
from costcalc.model.units import HOURS_PER_MONTH, Floats
from costcalc.questions.buying import Purchase
from costcalc.questions.decision import Decision, OverflowSource
from costcalc.questions.fleet_search import allowed_counts, find_machines, find_rentals
from costcalc.questions.renting import Rental

MOST_MACHINES = 2 * limits.GPUS


class Curve(NamedTuple):
    totals: Floats  # by the number of machines
    best: int  # the cheapest count within the budget and the circuit

    @property
    def total(self) -> float:
        return float(self.totals[self.best])


class Plan(NamedTuple):
    usage: Usage
    load: Load
    setups: Decision  # one machine and one rented setup, which is what assumptions and warnings are about
    purchase: Purchase
    rental: Rental
    machine: Machine
    hire: Hire
    curve: Curve
    costs: FleetCosts
    allowed: dict[str, int]  # the most machines, by the field that says so
    scenarios: dict[float, Curve]  # by the factor on demand

    @property
    def capacity(self) -> float:
        return float(self.curve.best * self.machine.capacity)

    def own_gpus(self, count: int) -> int:
        return int(count * self.purchase.machine.gpu_count)


def _peak_count(context: Asked, usage: Usage, machine: Machine) -> int:
    count = int(whole_units(usage.peak_gpus, machine.capacity))
    if count > MOST_MACHINES:
        raise Refusal.of(
            "buy.gpu" if context.request.buy.relative_speed is None else "buy.relative_speed",
            f"The peak would take over {MOST_MACHINES:,} machines this slow. Choose a faster or larger one.",
        )
    return count


def plan_fleet(context: Asked, usage: Usage) -> Plan:
    finance, needs, load = finance_of(context), needs_of(context), load_of(usage.demand, usage.covered)
    batch = context.notes.given_or("workload.pattern", context.request.workload.pattern, "batch") == "batch"
    work = Work(max(HOURS_PER_MONTH * load.mean / needs.reference_count, 1.0), batch)
    rent = find_rentals(context, needs, work, finance)
    purchases, capacities = find_machines(context, needs, work, finance, load, rent)
    chosen = int(purchases.totals.argmin())
    purchase = purchases.one(context, chosen)
    machine = Machine(purchase.owned, capacities.item(chosen), rent.waiting)
    allowed = {field: int(most) for field, most in allowed_counts(context, purchase.owned).items()}
    peak_count = _peak_count(context, usage, machine)

    def curve_at(factor: float) -> Curve:
        counts = np.arange(whole_units(peak_count * max(factor, 1), 1) + 1)
        totals = fleet_totals(load.scaled(factor), machine, counts, rent.hires, finance).min(axis=0)
        return Curve(totals, cheapest_count(totals[: min([len(counts), *allowed.values()]) + 1]))

    curve = curve_at(1)
    best = int(fleet_totals(load, machine, curve.best, rent.hires, finance).argmin())
    rental, hire = rent.rentals[best], rent.hires[best]
    overflow = rent.overflow if purchase.owned.lead_time_months else OverflowSource(None)
    setups = Decision(context, needs, work, finance, purchases, rent.priced, purchase, rental, overflow)
    costs = FleetCosts(*map(float, fleet_costs(load, machine, curve.best, hire, finance)))
    scenarios = {factor: curve_at(factor) for factor in (0.75, 1.25)}
    return Plan(usage, load, setups, purchase, rental, machine, hire, curve, costs, allowed, scenarios)
