"""Keeping the owned GPUs, replacing them, or selling them and renting: each a plan over the horizon."""

from typing import NamedTuple

import numpy as np

from costcalc.hardware.filter import Filter, Obstacle, Rule
from costcalc.hardware.for_sale import buy_wish, machines_for
from costcalc.hardware.machines import Machines
from costcalc.inputs.settle import Inputs
from costcalc.model.break_even import SEARCHED_MONTHS, payback_months
from costcalc.model.terms import BUY_LINES, NO_RENT, Overflow
from costcalc.model.units import Numbers
from costcalc.options.buying import NO_KNOWN_RENT, does_all_work, does_most_work, is_in_budget, purchases_of
from costcalc.options.option import Plan, Purchase, Rental, plan_of, priced
from costcalc.options.owned_gpus import AT_SITE, OwnedGpus
from pricing.hosts import CARD_SERVERS, RACKED, SERVER, hosts

UPGRADE_LINES = ("purchase", "sale", *BUY_LINES)
_OF_HOUSING = ("upkeep_per_year", *AT_SITE)


class Choices(NamedTuple):
    inputs: Inputs
    old: OwnedGpus
    rental: Rental | None
    overflow: Overflow | None
    reuse_host: bool

    def _old(self, overflow: Overflow | None, sold_in_month: int | None = None) -> Purchase:
        terms = self.old.terms._replace(overflow=overflow or NO_RENT)
        if not self.old.runs_work:  # as if it never arrived, so that all of the work is rented
            terms = terms._replace(lead_time_months=SEARCHED_MONTHS)
        duty = terms.duty(self.inputs.demand)
        if sold_in_month is not None:
            terms, duty = (
                terms._replace(resale_value=self.old.sale_price),
                duty._replace(last_month=sold_in_month),
            )
        return priced(self.old.machine, terms, duty, self.inputs.finance)

    @property
    def old_does_all(self) -> bool:
        return bool(does_all_work(self._old(None)))

    @property
    def keep_name(self) -> str:
        return "keep" if self.old_does_all else "keep_and_rent"

    def fits_host(self, machines: Machines) -> Numbers:
        """Plug-in cards, no more than the host has room for, and without a fan only in a server."""
        items, rows, host = machines.stock, machines.stock_row, self.old.machine
        room = hosts(machines.catalog).max_gpus[host.kind] * host.machine_count
        cooled = ~items.passive[rows] | (host.kind in CARD_SERVERS)
        may = self.reuse_host and host.kind <= SERVER and self.inputs.request.buy.system_price is None
        return items.is_card[rows] & cooled & (machines.gpu_count <= room) & may

    def replacements(self) -> Purchase | Obstacle:
        """Their totals leave out the sale and the old GPUs' last months, which are the same for all."""
        inputs, old, wish = self.inputs, self.old, buy_wish(self.inputs)
        if self.reuse_host and old.machine.kind in CARD_SERVERS:
            wish = wish._replace(least_kind=old.machine.kind)
        if self.reuse_host and old.machine.machine_count == 1 and old.runs_work:
            wish = wish._replace(rehoused=False)  # cards that fit the host are not shared out over new ones
        machines = machines_for(inputs.catalog, inputs.needs, wish)
        if isinstance(machines, Obstacle):
            return machines
        fits = self.fits_host(machines)  # the same host stands in the same room, on the same tariff
        machines = machines.changed(
            host_price=np.where(fits, 0.0, machines.host_price),
            new_host=~fits,
            kind=np.where(fits, old.machine.kind, machines.kind),
        )
        purchases, chosen = purchases_of(inputs, machines, self.overflow), Filter(machines.gpu_index)
        if wish.gpu is None and old.runs_work:
            other = (machines.gpu_index != old.machine.gpu_index) | (
                machines.gpu_count > old.machine.gpu_count
            )
            reason = f"no priced GPU that suits is faster than the {old.gpu.name}. Name one."
            chosen.require(Rule(other & (machines.speed > old.terms.relative_speed), "buy.gpu", reason))
        if wish.gpu is None and self.overflow:
            chosen.require(does_most_work(inputs, purchases))
        outlays = purchases.terms.outlay
        chosen.require(
            Rule(
                is_in_budget(inputs, outlays),
                "buy.budget",
                lambda left: f"the cheapest costs {inputs.money(outlays[left].min())}. Raise buy.budget.",
            )
        )
        if self.overflow is None:
            bridged = self.old_does_all or not purchases.terms.lead_time_months
            chosen.require(Rule((purchases.duty.left_hours <= 0) & bridged, *NO_KNOWN_RENT))
        return chosen.obstacle() or purchases.only_if(chosen.kept)

    def _all_rented(self, rental: Rental) -> Rental:
        """With no work done at home, overflow is a whole rental, with its overhead, storage and egress."""
        costs = {line: cost for line, cost in rental.costs.items() if line in UPGRADE_LINES}
        return rental._replace(costs={"overflow": rental.total - sum(costs.values()), **costs})

    def keeping(self) -> Plan | None:
        """None where work is left over and nothing can be rented."""
        if self.overflow is None and not self.old_does_all:
            return None
        if self.old.runs_work or self.rental is None:
            return Plan((self._old(self.overflow),))
        return Plan((self._old(None), self._all_rented(self.rental)))

    def replacing(self, new: Purchase) -> Plan:
        """Until the new GPUs arrive, the old ones do the work that a first-time buyer would have to rent."""
        bridged = priced(new.setup, new.terms, new.duty._replace(waiting_hours=0.0), self.inputs.finance)
        return plan_of(
            self.inputs, self._old(self.overflow, sold_in_month=new.terms.lead_time_months), bridged
        )

    def savings_housed_alike(self, new: Purchase) -> float | None:
        """Where only one side is racked: if what was assumed of its upkeep and site were the other's."""
        inputs, old, upgrade, buy = (
            self.inputs,
            self.old,
            self.inputs.request.upgrade,
            self.inputs.request.buy,
        )
        old_is_racked = old.machine.kind in RACKED
        if old_is_racked == (new.setup.kind in RACKED):
            return None
        if old_is_racked:
            names = [name for name in _OF_HOUSING if getattr(upgrade, f"owned_{name}") is None]
        else:
            names = list(_OF_HOUSING if buy.upkeep_per_year is None else AT_SITE)
        racked, other = (old.terms, new.terms) if old_is_racked else (new.terms, old.terms)
        assumed = (name for name in names if getattr(inputs.request.site, name, None) is None)
        terms = racked._replace(**{name: getattr(other, name) for name in assumed})
        alike = self._replace(old=old._replace(terms=terms)) if old_is_racked else self
        keeping = alike.keeping()
        return (
            keeping
            and keeping.total - alike.replacing(new if old_is_racked else new._replace(terms=terms)).total
        )

    def selling_and_renting(self, rental: Rental) -> Plan:
        return Plan((self._old(None, sold_in_month=0), self._all_rented(rental)))

    def payback_months(self, keeping: Plan, new: Purchase) -> float | None:
        """When lower running costs have repaid the purchase less the sale."""
        if self.old.runs_work or self.rental is None:
            months = payback_months(self.replacing(new).charges, keeping.charges)
            return None if months is None else max(months, float(new.terms.lead_time_months))
        return payback_months(Plan((self._old(None, sold_in_month=0), new)).charges, keeping.charges)
