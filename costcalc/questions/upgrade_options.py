"""Keeping the owned GPUs and replacing them, each priced over the horizon."""

from typing import NamedTuple

from costcalc.errors import FieldError, Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import needs_of
from costcalc.inputs.request import Upgrade
from costcalc.inputs.settle import finance_of, work_of
from costcalc.model import break_even
from costcalc.model.costs import NO_RENT, Comparison, Overflow, Owned
from costcalc.model.upgrade import (
    UpgradeCosts,
    holding_costs,
    out_of_use,
    payback_months,
    replacing_costs,
    selling_costs,
)
from costcalc.questions.buying import Purchase, Purchases
from costcalc.questions.decision import Decision, overflow_source, rent_side
from costcalc.questions.renting import Rental
from costcalc.questions.setups import Obstacle
from costcalc.questions.upgrade_owned import Old, old_machine, with_owned_reference
from costcalc.questions.upgrade_search import does_all, fits_host, price_replacements


class Options(NamedTuple):
    setups: Decision  # the replacement and the rented setup, as a buy-or-rent answer has them
    old: Old
    reuse_host: bool

    @property
    def overflow(self) -> Overflow:
        return self.setups.overflow.terms or NO_RENT

    @property
    def running(self) -> Owned:
        return self.old.owned if self.old.runs_work else out_of_use(self.old.owned)

    @property
    def keep_name(self) -> str:
        return "keep" if does_all(self.setups.work, self.old) else "keep_and_rent"

    def reuses_host(self, purchase: Purchase) -> bool:
        return self.reuse_host and bool(fits_host(self.setups.context, self.old, purchase.machine))

    def keeping(self) -> UpgradeCosts | None:
        """None where work is left over and nothing can be rented."""
        setups = self.setups
        if setups.overflow.terms is None and not does_all(setups.work, self.old):
            return None
        if self.old.runs_work or setups.rental is None:
            return holding_costs(setups.work, self.running, self.overflow, setups.finance)
        return holding_costs(setups.work, self.running, NO_RENT, setups.finance).plus(
            _all_rented(setups.rental)
        )

    def replacing(self, new: Owned) -> UpgradeCosts:
        setups = self.setups
        return replacing_costs(
            setups.work, self.running, self.old.sale_price, new, self.overflow, setups.finance
        )

    def selling_and_renting(self, rental: Rental) -> UpgradeCosts:
        today = self.setups.finance._replace(horizon_months=0)
        sale = selling_costs(self.setups.work, self.running, self.old.sale_price, NO_RENT, today)
        return sale.plus(_all_rented(rental))

    def payback_months(self, new: Owned) -> float | None:
        setups, old = self.setups, self.old
        if old.runs_work or setups.rental is None:
            return payback_months(setups.work, self.running, old.sale_price, new, self.overflow)
        net = new._replace(price=new.purchase - old.sale_price, surcharge=0.0)
        comparison = Comparison(setups.work, net, setups.rental.rented, setups.finance, self.overflow.price)
        return break_even.payback_months(comparison)


def _all_rented(rental: Rental) -> UpgradeCosts:
    """With no work done at home, the rent is a whole rental: its plan, overhead, storage and egress count."""
    return UpgradeCosts(overflow=rental.total - rental.costs.tax, tax=rental.costs.tax)


def price_options(context: Asked, upgrade: Upgrade) -> Options:
    context, gpu, count = with_owned_reference(context, upgrade)
    finance = finance_of(context)
    work, needs = work_of(context, finance), needs_of(context)
    old = old_machine(context, needs, finance, upgrade, gpu, count)

    rentals, rental = rent_side(context, needs, work, finance)
    overflow = overflow_source(context, needs, work, rental)

    reuse = context.notes.given_or("upgrade.reuse_host", upgrade.reuse_host, True)
    purchases = price_replacements(context, needs, work, finance, overflow.terms, old, reuse)
    purchase = (
        purchases.one(context, int(purchases.totals.argmin())) if isinstance(purchases, Purchases) else None
    )
    if isinstance(purchases, Obstacle) and overflow.terms is None and not does_all(work, old):
        raise Refusal(
            [
                FieldError(purchases.field, f"Nothing can be bought: {purchases.message}"),
                FieldError(
                    "rent.overflow_price", f"The {gpu.name} cannot do all the work. Give a rent for the rest."
                ),
            ]
        )
    found = (context, needs, work, finance, purchases, rentals, purchase, rental, overflow)
    return Options(Decision(*found), old, reuse)
