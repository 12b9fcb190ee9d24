"""Charges, and all that follows from a list of them: costs by line, the total, and cash by month.

Nothing here names a line. An amount may be an array, so one call prices every candidate or random draw.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from costcalc.model.due import AsRentFallsDue, Due, Finance
from costcalc.model.units import Floats, Numbers, lesser

TAX = "tax"
Costs = dict[str, Numbers]  # by line, in today's money; the last line is the whole effect of tax

_LONGEST_TERM_MONTHS = 240  # how far past the horizon a payment can lie


@dataclass(slots=True)  # not frozen, which would treble the time to make one; an answer makes some eighty
class Charge:
    """One cost, before tax and at today's price. Money that comes in is negative."""

    line: str
    amount: Numbers
    due: Due
    change_per_year: Numbers = 0.0
    deducted: Due | None = None  # when it saves tax, if not as it is paid
    note: str = ""  # what the line holds, where its name does not say
    rented: bool = False  # whether credits can pay it

    @property
    def is_credit(self) -> bool:
        return type(self.due) is AsRentFallsDue

    def times(self, count: Numbers) -> "Charge":
        """For so many setups. An unused line stays a plain 0, which takes no time to price."""
        if type(self.amount) is float and self.amount == 0.0:
            return self
        return Charge(
            self.line,
            self.amount * count,
            self.due,
            self.change_per_year,
            self.deducted,
            self.note,
            self.rented,
        )


def lines_of(charges: Iterable[Charge]) -> dict[str, str]:
    """Each line with its note, in the order of an answer's `costs`."""
    lines: dict[str, str] = {}
    for charge in charges:
        lines[charge.line] = lines.get(charge.line) or charge.note
    return lines | {TAX: "The whole effect of tax; the other lines are before tax."}


def discount(month: Numbers, discount_rate: Numbers) -> Numbers:
    """Today's worth of 1 paid at the end of `month`."""
    return (1 + discount_rate) ** (-month / 12)


def _payments(due: Due, finance: Finance) -> tuple[Floats, Numbers]:
    """The multiple paid in each month, up to the horizon or a later last payment, and its price year."""
    times, years = due.payment(np.arange(finance.horizon_months + _LONGEST_TERM_MONTHS + 1), finance)
    length = max(finance.horizon_months, np.flatnonzero(times).max(initial=0)) + 1
    return times[:length].astype(float), np.broadcast_to(years, times.shape)[:length]


@functools.lru_cache(maxsize=4096, typed=True)
def _worth_by_year(due: Due, finance: Finance) -> tuple[float, ...]:
    times, years = _payments(due, finance)
    worths = times * discount(np.arange(len(times)), finance.discount_rate)
    return tuple(np.bincount(years, worths)[::-1].tolist())


def _worth(due: Due, change_per_year: Numbers, finance: Finance) -> Numbers:
    """Today's worth of an amount of 1."""
    try:
        by_year = _worth_by_year(due, finance)
    except TypeError:  # it holds an array: candidates differ in their term
        return _worth_of_each(due, change_per_year, finance)
    worth, growth = 0.0, 1 + change_per_year
    for in_year in by_year:
        worth = worth * growth + in_year
    return worth


_plain_worth = functools.lru_cache(maxsize=4096, typed=True)(_worth)


def _worth_of_each(due: Numbers, change_per_year: float, finance: Finance) -> Numbers:
    name, values = next(pair for pair in due._asdict().items() if isinstance(pair[1], np.ndarray))
    worths = np.empty(len(values))
    for value in set(values.tolist()):
        worths = np.where(
            values == value, _worth(due._replace(**{name: value}), change_per_year, finance), worths
        )
    return worths


def credit_among(charges: Iterable[Charge]) -> Charge | None:
    for charge in charges:
        if type(charge.due) is AsRentFallsDue and charge.amount:
            return charge
    return None


def joined(lists: Iterable[Iterable[Charge]]) -> list[Charge]:
    """The charges of several options. Each lists the same credits, which can be spent only once."""
    charges = [charge for each in lists for charge in each]
    credit = credit_among(charges)
    return [each for each in charges if each is credit or not each.is_credit] if credit else charges


def rent_so_far(credit: Charge, charges: Iterable[Charge], finance: Finance) -> Iterator[Numbers]:
    """The running total of what a credit could pay, from month 0 until it expires."""
    rents, so_far, month = [each for each in charges if each.rented and np.any(each.amount)], 0.0, 0
    while credit.due.payment(month, finance).times:
        for rent in rents:
            times, years = rent.due.payment(month, finance)
            so_far = so_far + rent.amount * (times * (1 + rent.change_per_year) ** years)
        yield so_far
        month += 1


def drawn(credit: Charge, charges: Iterable[Charge], finance: Finance) -> Iterator[Numbers]:
    """What a credit brings in each month, as a negative cost."""
    before = 0.0
    for so_far in rent_so_far(credit, charges, finance):
        used = lesser(so_far, -credit.amount)
        yield before - used
        before = used


def costs_of(charges: Sequence[Charge], finance: Finance) -> Costs:
    costs: Costs = {}
    deductible: Numbers = 0.0
    tax_rate = finance.tax_rate
    for charge in charges:
        line, amount = charge.line, charge.amount
        if type(amount) is float and amount == 0.0:
            if line not in costs:
                costs[line] = 0.0
            continue
        change = charge.change_per_year
        if type(charge.due) is AsRentFallsDue:
            by_month = enumerate(drawn(charge, charges, finance))
            worth = sum(cash * discount(month, finance.discount_rate) for month, cash in by_month)
        else:
            try:
                worth = amount * _plain_worth(charge.due, change, finance)
            except TypeError:  # an array cannot be looked up
                worth = amount * _worth(charge.due, change, finance)
        costs[line] = costs[line] + worth if line in costs else worth
        if tax_rate:
            deducted = charge.deducted
            deductible = deductible + (
                worth if deducted is None else amount * _worth(deducted, change, finance)
            )
    costs[TAX] = -tax_rate * deductible
    return costs


def total_of(costs: Costs) -> Numbers:
    total: Numbers = 0.0
    for cost in costs.values():
        if type(cost) is not float or cost:  # adding 0 to an array is not free
            total = total + cost
    return total


Timing = tuple[type, Due, float]  # a charge without its amount; the type tells apart dues that look alike


@functools.lru_cache(maxsize=256)
def cash_of_each(timings: tuple[Timing, ...], finance: Finance, least_months: int) -> Floats:
    """A row for each timing: the cash by month for an amount of 1."""
    payments = [(*_payments(due, finance), change) for _, due, change in timings]
    cash = np.zeros((len(timings), max(least_months + 1, *(len(times) for times, _, _ in payments), 1)))
    for row, (times, years, change) in zip(cash, payments, strict=True):
        row[: len(times)] = times * (1 + change) ** years
    return cash


def cash_flows(charges: Sequence[Charge], finance: Finance, least_months: int = 0) -> Floats:
    """One option's cash paid out in each month: undiscounted, after tax, up to its last payment."""
    credit = credit_among(charges)
    paid = [(each.amount, each.due, each) for each in charges if each.amount and each is not credit]
    if finance.tax_rate:
        paid += [
            (-finance.tax_rate * amount, due if each.deducted is None else each.deducted, each)
            for amount, due, each in paid
        ]
    timings = tuple([(type(due), due, each.change_per_year) for _, due, each in paid])
    cash = cash_of_each(timings, finance, max(least_months, finance.horizon_months))
    flows: Floats = np.array([amount for amount, _, _ in paid], dtype=np.float64).dot(cash)
    if credit:
        credited = np.fromiter(drawn(credit, charges, finance), float)[: len(flows)]
        flows[: len(credited)] += credited * (1 - finance.tax_rate)
    return flows


def cash_of_both(one: Sequence[Charge], other: Sequence[Charge], finance: Finance) -> tuple[Floats, Floats]:
    """Of equal length, though a term on either side can run past the horizon."""
    first = cash_flows(one, finance)
    second = cash_flows(other, finance, len(first) - 1)
    return first if len(first) == len(second) else cash_flows(one, finance, len(second) - 1), second
