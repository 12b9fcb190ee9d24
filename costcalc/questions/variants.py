"""One machine at other power limits and with other counts of its card, priced as in a buy-or-rent answer."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.gpu_power import at_limit
from costcalc.inputs.asked import Asked
from costcalc.model.costs import Owned, OwningCosts, OwningMonth, total
from costcalc.model.units import Bools, Floats, Ints, Numbers
from costcalc.questions.buy_search import buy_filter, machines_for
from costcalc.questions.buying import Purchases, owned_setups, price_purchases, purchase_prices
from costcalc.questions.candidates import pick
from costcalc.questions.machines import Machines, build_machines
from costcalc.questions.owning_terms import Terms
from costcalc.questions.setups import Obstacle

_NO_PRICE = ("buy.gpu_price", "buy.condition")


class Variants(NamedTuple):
    """Arrays, or numbers after `one`. Speed and power include the user's own measurements."""

    machines: Machines
    owned: Owned
    month: OwningMonth
    costs: OwningCosts
    limit_w: Numbers
    gpu_draw_w: Numbers
    running_total: Numbers  # the total, with an unknown purchase left out; infinite where a rent is unknown
    total: Numbers  # infinite where unknown
    cost_per_work: Numbers  # for one GPU-hour's work of the reference

    def one(self, index: int) -> "Variants":
        return Variants._make(
            pick(part, index) if isinstance(part, tuple) else part.item(index) for part in self
        )


class Subject(NamedTuple):
    """The machine that a power-limit question is about."""

    context: Asked
    terms: Terms
    machine: Machines  # as asked for: at `buy.power_limit_w`, if there is one
    least_kind: int | None
    priced: bool

    @property
    def power_scale(self) -> float:
        """The user's own reading at the wall, over the estimate."""
        given_w = self.context.request.buy.power_w
        return 1.0 if given_w is None else float(given_w / self.machine.power_w)

    def build(self, gpus_used: Ints, limit_w: Floats, circuit_w: float = np.inf) -> Machines:
        rows = np.full(len(limit_w), self.machine.stock_row)
        catalog, needs = self.context.catalog, self.terms.needs
        machines = build_machines(
            catalog, needs, rows, gpus_used, limit_w=limit_w, least_kind=self.least_kind, circuit_w=circuit_w
        )
        # A search within a tight budget can leave the host out.
        same = machines.gpu_count == self.machine.gpu_count
        return machines._replace(host_price=np.where(same, self.machine.host_price, machines.host_price))

    def _owned(self, machines: Machines) -> Owned:
        """The user's figures are for the machine as asked for; variants keep the estimated proportions."""
        context, asked, buy = self.context, self.machine, self.context.request.buy
        finance = self.terms.finance
        owned = owned_setups(context, machines, finance, purchase_prices(context, machines))
        # One circuit is on one meter, though a larger machine would be taken to pay another tariff.
        owned = owned._replace(electricity_price=owned_setups(context, asked, finance, 0.0).electricity_price)
        for field, given, estimate in (
            ("speed", buy.relative_speed, "speed"),
            ("power_w", buy.power_w, "power_w"),
            ("idle_power_w", buy.idle_power_w, "idle_power_w"),
            ("resale_value", buy.resale_value, "gpu_count"),
        ):
            if given is not None:
                owned = owned._replace(
                    **{field: given * (getattr(machines, estimate) / getattr(asked, estimate))}
                )
        return owned

    def variants(self, gpus_used: Ints, limit_w: Floats) -> Variants:
        terms, machines = self.terms, self.build(gpus_used, limit_w)
        owned = self._owned(machines)
        costs = terms.costs(owned)
        running_total = np.where(terms.can_price(owned), total(costs), np.inf)
        whole = self.context.request.buy.system_price is not None
        priced: Bools = ((machines.gpu_count == self.machine.gpu_count) | (not whole)) & self.priced
        known_total = np.where(priced, running_total, np.inf)
        work_done = terms.gpu_hours * (1.0 if terms.work.batch else owned.speed)
        draw_w = at_limit(self.context.catalog, terms.needs.task, machines.gpu, limit_w)[1]
        totals = (running_total, known_total, known_total / work_done)
        return Variants(machines, owned, terms.month(owned), costs, limit_w, draw_w, *totals)

    def at_limits(self, limit_w: Floats) -> Variants:
        return self.variants(np.full(len(limit_w), self.machine.gpus_used), limit_w)


def subject_of(context: Asked, terms: Terms) -> Subject:
    """The machine that the user names, whatever the circuit; else the one that a buy-or-rent answer picks."""
    request, needs = context.request, terms.needs
    if context.buy_gpu is None and request.buy.system_price is not None:
        raise Refusal.of("buy.gpu", "What a limit does depends on the card. Give buy.gpu.")
    wish, asked = buy_filter(context, needs), context
    if context.buy_gpu:
        asked = context._replace(request=request._replace(site=request.site._replace(circuit_w=None)))
    found = price_purchases(asked, needs, terms.work, terms.finance, terms.overflow)
    if isinstance(found, Purchases):
        return Subject(
            context, terms, pick(found.machines, int(found.totals.argmin())), wish.least_kind, True
        )
    if context.buy_gpu and found.field in (*_NO_PRICE, "rent.overflow_price"):
        priced = found.field not in _NO_PRICE
        wish = wish._replace(own_price=wish.own_price or not priced, circuit_w=None)
        machines = machines_for(context.catalog, needs, wish)
        if not isinstance(machines, Obstacle):
            return Subject(context, terms, pick(machines, 0), wish.least_kind, priced)
        found = machines
    raise Refusal.of(found.field, f"There is no machine to limit: {found.message}")
