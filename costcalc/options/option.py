"""An option is one way to get work done; a plan is several that share a demand."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy import ndarray  # by its own name: `np.ndarray` is slow to look up for every column

from costcalc.hardware.candidates import Candidates
from costcalc.hardware.filter import Obstacle
from costcalc.hardware.for_rent import Instances
from costcalc.hardware.machines import Machines
from costcalc.inputs.settle import Inputs
from costcalc.model.charges import TAX, Charge, Costs, costs_of, joined, total_of
from costcalc.model.demand import Demand, Duty
from costcalc.model.due import Finance
from costcalc.model.terms import BuyTerms, RentTerms, ReservedTerms, Terms
from costcalc.model.units import Numbers
from pricing.gpus import Gpu

ALTERNATIVES = 5

S = TypeVar("S", bound=Candidates)
T = TypeVar("T", bound=Terms)
N = TypeVar("N")


def pick(columns: N, index: int) -> N:
    """One candidate's out of a named tuple of arrays. Plain numbers are shared by all."""
    each: Any = columns
    picked: N = tuple.__new__(type(each), [v.item(index) if type(v) is ndarray else v for v in each])
    return picked


class Option(NamedTuple, Generic[S, T]):
    """A setup, the terms on which it is had, and what it then costs: as arrays for all candidates, or one."""

    setup: S
    terms: T
    duty: Duty
    costs: Costs
    total: Numbers  # infinite for a candidate that is out of the running

    @property
    def gpu(self) -> Gpu | None:
        return self.setup.gpu

    @property
    def speed(self) -> Numbers:
        return self.terms.relative_speed

    @property
    def charges(self) -> list[Charge]:
        return self.terms.charges(self.duty)

    def one(self, index: int) -> "Option[S, T]":
        costs = {k: v.item(index) if type(v) is ndarray else v for k, v in self.costs.items()}
        terms, duty = pick(self.terms, index), pick(self.duty, index)
        return Option(self.setup.one(index), terms, duty, costs, self.total.item(index))

    def only_if(self, allowed: Numbers) -> "Option[S, T]":
        return self._replace(total=np.where(allowed, self.total, np.inf))

    def cheapest(self) -> "Option[S, T]":
        return self.one(int(self.total.argmin()))

    def cheapest_of_each(self, *columns: ndarray) -> Iterator[int]:
        """The places of the cheapest candidate for each choice in these columns, cheapest first."""
        seen = set()
        for index in self.total.argsort(kind="stable").tolist():
            if not self.total.item(index) < np.inf:
                return
            if (key := tuple([each.item(index) for each in columns])) not in seen:
                seen.add(key)
                yield index


Purchase = Option[Machines, BuyTerms]
Rental = Option[Instances, RentTerms]
Reservation = Option[Instances, ReservedTerms]


def priced(setup: S, terms: T, duty: Duty, finance: Finance) -> Option[S, T]:
    costs = costs_of(terms.charges(duty), finance)
    return Option(setup, terms, duty, costs, total_of(costs))


class Side(NamedTuple, Generic[S, T]):
    """What a search found on one side."""

    best: Option[S, T] | None
    options: Option[S, T] | None = None  # every candidate; None for the user's own quote
    obstacle: Obstacle | None = None  # where there is none


def demand_on(inputs: Inputs, setups: Candidates) -> Demand:
    return inputs.traffic.packed(setups.replicas) if inputs.traffic else inputs.demand


def side_of(options: Option[S, T] | Obstacle) -> Side[S, T]:
    return Side(None, None, options) if isinstance(options, Obstacle) else Side(options.cheapest(), options)


class Plan(NamedTuple):
    """Options that share one demand."""

    options: tuple[Option[Any, Any], ...]
    shared: Costs | None = None  # in place of the sum of theirs, where several draw on the same credits

    @property
    def charges(self) -> list[Charge]:
        return joined(option.charges for option in self.options)

    @property
    def total(self) -> Numbers:
        return total_of(self.shared) if self.shared else sum(option.total for option in self.options)

    def costs(self, lines: Iterable[str]) -> Costs:
        """Under these lines, with tax last."""
        costs: Costs = dict.fromkeys([*(line for line in lines if line != TAX), TAX], 0.0)
        for part in [self.shared] if self.shared else [option.costs for option in self.options]:
            for line, cost in part.items():
                costs[line] += float(cost)
        return costs


def plan_of(inputs: Inputs, *options: Option[Any, Any]) -> Plan:
    """These options, with the user's credits spent once between them."""
    plan = Plan(options)
    return Plan(options, costs_of(plan.charges, inputs.finance)) if inputs.request.rent.credits else plan
