"""One bought setup against one rented setup, to be priced again with any figure changed."""

from typing import NamedTuple

from costcalc.model.charges import Charge, costs_of, total_of
from costcalc.model.demand import Hours
from costcalc.model.due import Finance
from costcalc.model.terms import BuyTerms, RentTerms
from costcalc.model.units import HALF_A_CENT, HOURS_PER_MONTH, Numbers


class Comparison(NamedTuple):
    demand: Hours
    buy: BuyTerms
    rent: RentTerms
    finance: Finance
    overflow_to_rent: bool  # whether overflow goes to the rented setup, and so follows its price

    def buy_charges(self) -> list[Charge]:
        buy, rent = self.buy, self.rent
        overflow = (
            rent.as_overflow(self.demand) if self.overflow_to_rent else rent.overflow_at(buy.overflow.price)
        )
        return buy._replace(overflow=overflow).charges(buy.duty(self.demand))

    def rent_charges(self) -> list[Charge]:
        return self.rent.charges(self.rent.duty(self.demand))

    def buy_total(self) -> Numbers:
        return total_of(costs_of(self.buy_charges(), self.finance))

    def rent_total(self) -> Numbers:
        return total_of(costs_of(self.rent_charges(), self.finance))

    def savings(self) -> Numbers:
        """What buying saves."""
        return self.rent_total() - self.buy_total()

    def at_utilization(self, utilization: Numbers) -> "Comparison":
        return Comparison(Hours(utilization * HOURS_PER_MONTH, self.demand.batch), *self[1:])

    def at_hourly_price(self, price: Numbers) -> "Comparison":
        return self._replace(rent=self.rent._replace(hourly_price=price))


def verdict(savings: float) -> str:
    """The lower total wins; a tie, to the cent, is `rent`."""
    return "buy" if savings >= HALF_A_CENT else "rent"
