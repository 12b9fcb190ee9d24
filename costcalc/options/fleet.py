"""How many machines to own, and setups to reserve: the lowest total for every count of machines."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal
from costcalc.hardware.candidates import Candidates
from costcalc.hardware.machines import Machines
from costcalc.inputs.settle import Inputs
from costcalc.inputs.usage import Usage
from costcalc.model.fleet import Load, cheapest_count, cheapest_reserved, lowest_totals, whole_units
from costcalc.model.terms import BUY_LINES, RENT_LINES, RESERVED_LINES, BuyTerms, Terms
from costcalc.model.units import HALF_A_CENT, Bools, Floats, Numbers
from costcalc.options.buying import buy_terms
from costcalc.options.fleet_setups import layer_for
from costcalc.options.option import Option, Plan, Purchase, Rental, Reservation, pick, plan_of, priced

MOST_MACHINES = 2 * limits.GPUS
FLEET_LINES = (*BUY_LINES, *RENT_LINES, *RESERVED_LINES)


class Curve(NamedTuple):
    totals: Floats  # by the number of machines
    reserved: Floats  # the setups reserved beside them
    best: int  # the cheapest count within the budget and the circuit

    @property
    def total(self) -> float:
        return float(self.totals[self.best])

    @property
    def best_reserved(self) -> int:
        return int(self.reserved[self.best])


class Sharing(NamedTuple):
    """Owned machines serve each hour first, then reserved setups, then rented ones.

    `machines` may be an array.
    """

    inputs: Inputs
    load: Load
    machines: Machines
    terms: BuyTerms
    rentals: list[Rental]
    reservation: Reservation | None = None

    @property
    def capacity(self) -> Numbers:
        """Of one machine, in the log's GPUs."""
        return layer_for(self.inputs, self.load, self.machines).capacity(self.terms.relative_speed)

    @property
    def reserved_capacity(self) -> float:
        """Of one reserved setup, in the log's GPUs."""
        if self.reservation is None:
            return 0.0
        return float(
            layer_for(self.inputs, self.load, self.reservation.setup).capacity(self.reservation.speed)
        )

    def plans(self, count: Numbers, reserved_count: Numbers) -> list[Plan]:
        """With so many machines and reserved setups: one for each of the rented setups."""
        below, reserved = count * self.capacity, reserved_count * self.reserved_capacity

        def option(setup: Candidates, terms: Terms, **place: Numbers) -> Option[Any, Any]:
            layer = layer_for(self.inputs, self.load, setup)._replace(**place)
            return priced(setup, terms, terms.duty(layer), self.inputs.finance)

        fixed = [option(self.machines, self.terms, count=count, reserved=reserved)]
        if offer := self.reservation:
            fixed.append(option(offer.setup, offer.terms, count=reserved_count, below=below))
        return [
            plan_of(self.inputs, *fixed, option(each.setup, each.terms, below=below, reserved=reserved))
            for each in self.rentals
        ]

    def totals(self, count: Numbers, reserved_count: Numbers) -> Floats:
        totals: Floats = np.min([plan.total for plan in self.plans(count, reserved_count)], axis=0)
        return totals

    def best_reserved(self, count: Floats) -> Floats:
        most = whole_units(self.load.peak, self.reserved_capacity) if self.reservation else 0.0
        return cheapest_reserved(partial(self.totals, count), np.full(count.shape, most))

    def scaled(self, demand_factor: float) -> "Sharing":
        return self._replace(load=self.load.scaled(demand_factor))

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
        """The candidate with the lowest total for a fleet of one or more; within the limits, if any is."""
        for_peak = whole_units(self.load.peak, self.capacity)
        most = unlimited = np.maximum(for_peak, 1)
        for allowed in self.allowed_counts().values():
            most = np.minimum(most, allowed)
        most = most if most.any() else unlimited
        totals = lowest_totals(
            lambda count: self.totals(count, self.best_reserved(count)), np.maximum(most, 1), for_peak
        )
        best = int(np.where(most > 0, totals, np.inf).argmin())
        return self._replace(machines=self.machines.one(best), terms=pick(self.terms, best))

    def only_machines(self, kept: Bools) -> "Sharing":
        machines = self.machines.only(kept)
        terms = buy_terms(self.inputs, machines, self.terms.overflow)
        return self._replace(machines=machines, terms=terms)

    def curve(self, peak_gpus: float, demand_factor: float = 1) -> Curve:
        peak_count = whole_units(peak_gpus, self.capacity)
        if peak_count > MOST_MACHINES:
            raise Refusal.of(
                "buy.gpu" if self.inputs.request.buy.relative_speed is None else "buy.relative_speed",
                f"The peak would take over {MOST_MACHINES:,} machines this slow. "
                "Choose a faster or larger one.",
            )
        counts = np.arange(whole_units(peak_count * max(demand_factor, 1), 1) + 1)
        scaled = self.scaled(demand_factor)
        reserved = scaled.best_reserved(counts)
        totals = scaled.totals(counts, reserved)
        most = int(min([len(counts), *self.allowed_counts().values()]))
        return Curve(totals, reserved, cheapest_count(totals[: most + 1]))


class Fleet(NamedTuple):
    usage: Usage
    searched: Sharing  # with every machine that was considered
    sharing: Sharing
    plan: Plan
    curve: Curve
    scenarios: dict[float, Curve]  # by the factor on demand

    @property
    def purchase(self) -> Purchase:
        return self.plan.options[0]

    @property
    def reservation(self) -> Reservation | None:
        """The offer that was weighed, even if none of it is taken."""
        return self.plan.options[1] if self.sharing.reservation else None

    @property
    def rental(self) -> Rental:
        return self.plan.options[-1]

    @property
    def reserved_share(self) -> float:
        """Of the work, once the machines have arrived."""
        sharing, curve = self.sharing, self.curve
        served = sharing.load.within(
            curve.best * sharing.capacity, curve.best_reserved * sharing.reserved_capacity
        )
        return float(served / (sharing.load.mean or 1))

    def own_gpus(self, count: int) -> int:
        return int(count * self.purchase.setup.gpu_count)

    def reserved_gpus(self, count: float) -> int:
        return int(count * self.reservation.setup.gpu_count) if self.reservation else 0

    def planned_total(self, demand_factor: float) -> float:
        """With the advised counts, whatever the demand turns out to be."""
        return float(self.sharing.scaled(demand_factor).totals(self.curve.best, self.curve.best_reserved))


def size_fleet(usage: Usage, searched: Sharing, reservations: list[Reservation]) -> Fleet:
    """With the best of the reservations. Where none is taken, that is the best for owning nothing."""
    offered = [searched._replace(reservation=each) for each in reservations] or [searched]
    sharings = [each.with_best_machine() for each in offered]
    curves = [each.curve(usage.peak_gpus) for each in sharings]
    searched, sharing, curve = min(
        zip(offered, sharings, curves, strict=True),
        key=lambda each: (round(each[2].total, 2), each[2].totals[0]),
    )
    plan = min(sharing.plans(curve.best, curve.best_reserved), key=lambda each: float(each.total))
    scenarios = {factor: sharing.curve(usage.peak_gpus, factor) for factor in (0.75, 1.25)}
    return Fleet(usage, searched, sharing, plan, curve, scenarios)
