"""The terms on which an owned machine is priced, for questions that have no rent side."""

from typing import NamedTuple

from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Needs, needs_of
from costcalc.inputs.settle import finance_of, work_of
from costcalc.model.costs import (
    NO_RENT,
    Finance,
    Overflow,
    Owned,
    OwningCosts,
    OwningMonth,
    Work,
    owning_costs,
    owning_month,
)
from costcalc.model.units import Numbers
from costcalc.questions.buying import does_all_work
from costcalc.questions.decision import Decision, OverflowSource, overflow_source, rent_side
from costcalc.questions.setups import Obstacle


class Terms(NamedTuple):
    needs: Needs
    work: Work
    finance: Finance
    overflow: Overflow | None  # None where nothing can be rented

    @property
    def gpu_hours(self) -> float:
        """Those of the reference setup, over the horizon."""
        return float(self.work.hours_per_month * self.finance.horizon_months * self.needs.reference_count)

    def month(self, owned: Owned) -> OwningMonth:
        return owning_month(self.work, owned, self.overflow or NO_RENT)

    def costs(self, owned: Owned) -> OwningCosts:
        return owning_costs(self.work, owned, self.overflow or NO_RENT, self.finance)

    def can_price(self, owned: Owned) -> Numbers:
        """False where some work must be rented and no rent is known."""
        return (self.overflow is not None) | does_all_work(self.work, owned)

    def decision(self, context: Asked) -> Decision:
        """One with no sides, from which any setup's warnings can be had."""
        sides, overflow = (Obstacle("", ""), None, None, None), OverflowSource(self.overflow)
        return Decision(context, self.needs, self.work, self.finance, *sides, overflow)


def terms_of(context: Asked) -> tuple[Terms, OverflowSource]:
    """Work that a machine cannot take goes where a buy-or-rent answer would send it."""
    finance = finance_of(context)
    work, needs = work_of(context, finance), needs_of(context)
    overflow = overflow_source(context, needs, work, rent_side(context, needs, work, finance)[1])
    return Terms(needs, work, finance, overflow.terms), overflow
