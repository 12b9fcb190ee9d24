"""How many machines to own: the total for every count, from none to the peak."""

from typing import NamedTuple

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal
from costcalc.hardware.machines import Machines
from costcalc.inputs.settle import Inputs
from costcalc.inputs.usage import Usage
from costcalc.model.fleet import Load, cheapest_count, lowest_totals, whole_units
from costcalc.model.terms import BUY_LINES, RENT_LINES, BuyTerms
from costcalc.model.units import HALF_A_CENT, Floats, Numbers
from costcalc.options.fleet_setups import layer_for
from costcalc.options.option import Plan, Purchase, Rental, pick, plan_of, priced

MOST_MACHINES = 2 * limits.GPUS
FLEET_LINES = (*BUY_LINES, *RENT_LINES)


class Curve(NamedTuple):
    totals: Floats  # by the number of machines
    best: int  # the cheapest count within the budget and the circuit

    @property
    def total(self) -> float:
        return float(self.totals[self.best])


class Sharing(NamedTuple):
    """Owned machines serve each hour first, and rented setups the rest. `machines` may be an array."""

    inputs: Inputs
    load: Load
    machines: Machines
    terms: BuyTerms
    rentals: list[Rental]

    @property
    def capacity(self) -> Numbers:
        """Of one machine, in the log's GPUs."""
        return layer_for(self.inputs, self.load, self.machines).capacity(self.terms.relative_speed)

    def plans(self, count: Numbers) -> list[Plan]:
        """With `count` machines: one for each of the rented setups."""
        inputs, load = self.inputs, self.load
        duty = self.terms.duty(layer_for(inputs, load, self.machines)._replace(count=count))
        owned, plans = priced(self.machines, self.terms, duty, inputs.finance), []
        for setup, terms, *_ in self.rentals:
            rest = terms.duty(layer_for(inputs, load, setup)._replace(below=count * self.capacity))
            plans.append(plan_of(inputs, owned, priced(setup, terms, rest, inputs.finance)))
        return plans

    def totals(self, count: Numbers) -> Floats:
        totals: Floats = np.min([plan.total for plan in self.plans(count)], axis=0)
        return totals

    def allowed_counts(self) -> dict[str, Numbers]:
        """The most machines under each limit that is given. Both bound the whole fleet."""
        request = self.inputs.request
        bounds = (
            ("buy.budget", request.buy.budget, self.terms.outlay),
            ("site.circuit_w", request.site.circuit_w, self.terms.power_w),
        )
        return {
            field: np.floor((limit + HALF_A_CENT) / np.maximum(each, 1e-9))
            for field, limit, each in bounds
            if limit is not None
        }

    def with_best_machine(self) -> "Sharing":
        """The candidate with the lowest total for a fleet of one or more."""
        for_peak = whole_units(self.load.peak, self.capacity)
        most = np.maximum(for_peak, 1)
        for allowed in self.allowed_counts().values():
            most = np.minimum(most, allowed)
        totals = lowest_totals(self.totals, np.maximum(most, 1), for_peak)
        best = int(np.where((most > 0) | (not most.any()), totals, np.inf).argmin())
        return self._replace(machines=self.machines.one(best), terms=pick(self.terms, best))

    def curve(self, peak_count: int, demand_factor: float) -> Curve:
        counts = np.arange(whole_units(peak_count * max(demand_factor, 1), 1) + 1)
        totals = self._replace(load=self.load.scaled(demand_factor)).totals(counts)
        most = int(min([len(counts), *self.allowed_counts().values()]))
        return Curve(totals, cheapest_count(totals[: most + 1]))


class Fleet(NamedTuple):
    usage: Usage
    sharing: Sharing
    plan: Plan
    curve: Curve
    scenarios: dict[float, Curve]  # by the factor on demand

    @property
    def purchase(self) -> Purchase:
        return self.plan.options[0]

    @property
    def rental(self) -> Rental:
        return self.plan.options[-1]

    def own_gpus(self, count: int) -> int:
        return int(count * self.purchase.setup.gpu_count)


def size_fleet(usage: Usage, sharing: Sharing) -> Fleet:
    peak_count = int(whole_units(usage.peak_gpus, sharing.capacity))
    if peak_count > MOST_MACHINES:
        raise Refusal.of(
            "buy.gpu" if sharing.inputs.request.buy.relative_speed is None else "buy.relative_speed",
            f"The peak would take over {MOST_MACHINES:,} machines this slow. Choose a faster or larger one.",
        )
    curve = sharing.curve(peak_count, 1)
    plan = min(sharing.plans(curve.best), key=lambda each: float(each.total))
    return Fleet(
        usage, sharing, plan, curve, {factor: sharing.curve(peak_count, factor) for factor in (0.75, 1.25)}
    )
