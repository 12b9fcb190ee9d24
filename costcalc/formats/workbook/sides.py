"""The sides of a decision, priced by the model's own terms with input cells for their figures."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.inputs import InputCells
from costcalc.formats.workbook.tracing import Formula, Node, call, node_of, spelt
from costcalc.inputs import wording
from costcalc.model.break_even import bends
from costcalc.model.charges import Charge
from costcalc.model.demand import Duty, Hours, Runs
from costcalc.model.due import Finance
from costcalc.model.terms import BuyTerms, Overflow, RentTerms
from costcalc.model.units import HOURS_PER_MONTH, Numbers, greater, is_finite, where
from costcalc.options.decision import Decision

_PARTS = ("", "second", "third", "fourth")  # of one line; a name with digits can read as an address


class LiveFinance(Finance):
    def written_off(self, years: Numbers) -> Numbers:
        return call("INDEX", Formula("years_written_off"), years + 1)


class Entry(NamedTuple):
    """A charge. Its cells are `key_amount` and `key_worth`, and the column `key_timing`."""

    key: str
    label: str
    charge: Charge


class LiveSide(NamedTuple):
    key: str  # begins the name of each of its cells; `can_key` is 1 where it has a price
    heading: str
    entries: list[Entry]
    steps: list[Figure]  # from the inputs to each entry's amount

    @property
    def in_a_sentence(self) -> str:
        return self.heading[0].lower() + self.heading[1:]

    @property
    def lines(self) -> list[str]:
        return list(dict.fromkeys(entry.charge.line for entry in self.entries))

    @property
    def priced(self) -> list[Entry]:
        """Those that are an amount times a factor: all but the credits."""
        return [entry for entry in self.entries if not entry.charge.is_credit]

    @property
    def rented(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.charge.rented]

    @property
    def takes_credits(self) -> bool:
        return any(entry.charge.is_credit for entry in self.entries)

    @property
    def credit(self) -> Entry:
        return next(entry for entry in self.entries if entry.charge.is_credit)


class Steps:
    """Gives parts of the model's arithmetic cells of their own. It only makes formulas easier to read."""

    def __init__(self, named: Mapping[Node, str] | None = None) -> None:
        self.names: dict[Node, str] = dict(named or {})
        self._figures: list[Figure] = []

    def name(self, name: str, label: str, part: Numbers, style: str = "number", note: str = "") -> None:
        self._figures.append(Figure(name, label, spelt(part, self.names), style, note))
        self.names[node_of(part)] = name

    def taken(self) -> list[Figure]:
        """The steps named since the last call."""
        figures, self._figures = self._figures, []
        return figures

    def side(self, key: str, heading: str, charges: Iterable[Charge], *, always: bool = False) -> LiveSide:
        """Unless it is `always` there, its amounts are 0 while it has no price."""
        side, seen = LiveSide(key, heading, [], self.taken()), Counter[str]()
        for charge in charges:
            part = _PARTS[seen[charge.line]]
            seen[charge.line] += 1
            name = "_".join(filter(None, (key, part, charge.line)))
            label = wording.label(charge.line) + (part and f", {part} part")
            side.entries.append(Entry(name, label, charge))
            amount = spelt(charge.amount if always else Formula(f"can_{key}") * charge.amount, self.names)
            label += ", a month" * charge.due.accrues
            side.steps.append(Figure(f"{name}_amount", label, amount, note=charge.note))
        return side


class Live(NamedTuple):
    """A comparison in formulas."""

    work: list[Figure]  # the steps that the sides share
    sides: tuple[LiveSide, ...]
    finance: Finance
    names: dict[Node, str]
    bends: list[str]  # the utilizations at which the savings bend, for work in hours


def with_terms_of_payment(buy: BuyTerms, horizon_months: Numbers, steps: Steps, prefix: str = "") -> BuyTerms:
    """As in a request, a loan's rate or a lease's payment brings it about, and its term may be left out."""

    def term(what: str, price: Numbers, months: Numbers) -> Numbers:
        months = where(is_finite(price), where(is_finite(months), months, horizon_months), 0)
        steps.name(f"{prefix}{what}_term", f"Months of the {what}", months, "whole", f"0 without a {what}.")
        return months

    return buy._replace(
        loan_months=term("loan", buy.loan_rate, buy.loan_months),
        lease_months=term("lease", buy.lease_per_month, buy.lease_months),
    )


def _live_runs(runs: Runs, inputs: InputCells) -> Runs:
    return runs._replace(
        tokens=inputs.cell("workload.train_tokens"),
        count=inputs.cell("workload.runs"),
        reference_tokens_per_s=Formula("reference_speed"),
    )


def _trace_runs(runs: Runs, inputs: InputCells, steps: Steps) -> Hours:
    """Tokens and runs are the inputs, and utilization follows."""
    reference = Formula(f"{runs.reference_tokens_per_s:.15G}")
    steps.name("reference_speed", "Tokens a second of the reference setup", reference)
    hours = _live_runs(runs, inputs).hours(Formula("horizon_months"))
    steps.name("utilization", "Utilization", hours.utilization, "share")
    return Hours(Formula("utilization") * HOURS_PER_MONTH)


def trace_run_speed(decision: Decision, side: str, key: str, inputs: InputCells, steps: Steps) -> Numbers:
    """Tokens a second are the input, and the relative speed follows."""
    runs, option, speed = decision.inputs.runs, getattr(decision, side).best, Formula(f"{key}_speed")
    assert runs is not None
    del inputs.live[f"{side}.relative_speed"]
    reference, live = runs.reference_tokens_per_s, _live_runs(runs, inputs)
    own = inputs.cell(f"{side}.tokens_per_s", option and option.speed * reference, reference)
    steps.name(speed.node, f"Relative speed, to {side}", own / live.reference_tokens_per_s, "factor")
    steps.name(f"{key}_run_days", f"Days of one run, to {side}", live.days(speed))
    return speed


def trace_finance(inputs: InputCells, steps: Steps) -> Finance:
    finance = LiveFinance(*(inputs.cell(f"finance.{name}") for name in Finance._fields[:3]))
    inputs.cell("finance.depreciation")
    inputs.cell("finance.depreciation_years")
    steps.name("month_hours", "Hours in a month", HOURS_PER_MONTH)
    return finance


def trace_work(decision: Decision, inputs: InputCells, steps: Steps) -> tuple[Hours, Finance]:
    """What all options share."""
    finance = trace_finance(inputs, steps)
    if runs := decision.inputs.runs:
        demand = _trace_runs(runs, inputs, steps)
    else:
        utilization = inputs.cell("workload.utilization", decision.inputs.demand.utilization)
        demand = Hours(utilization * HOURS_PER_MONTH, inputs.cell("workload.pattern") == "batch")
    steps.name("work_hours", "Work a month, in hours of the reference setup", demand.hours_per_month)
    return demand, finance


def trace_terms(decision: Decision, inputs: InputCells) -> tuple[BuyTerms, RentTerms]:
    purchase, rental = decision.purchase, decision.rental
    return (
        inputs.terms(BuyTerms, purchase and purchase.terms, "buy", "site"),
        inputs.terms(RentTerms, rental and rental.terms, "rent"),
    )


def name_rental_term(rent: RentTerms, steps: Steps) -> None:
    note = "A term keeps the price of its first month, and once begun is paid in full."
    steps.name("term_months", "Months in a rental term", greater(rent.commitment_months, 1), "whole", note)


def owning(buy: BuyTerms, duty: Duty, overflow: Overflow, inputs: InputCells, steps: Steps) -> LiveSide:
    """`overflow` holds unless an overflow price is typed."""
    price = inputs.cell("rent.overflow_price")
    buy = buy._replace(overflow=overflow._replace(price=where(is_finite(price), price, overflow.price)))
    buy = with_terms_of_payment(buy, Formula("horizon_months"), steps)
    steps.name("busy_hours", "Hours busy", duty.busy_hours)
    steps.name("energy_kwh", "Energy in kWh, with cooling", buy.energy_kwh(duty))
    steps.name("overflow_hours", "Hours of work that do not fit", duty.left_hours)
    note = "Without an overflow price: the rented setup's, its upfront price spread over the term."
    steps.name("overflow_rate", "Rent for an hour of that work", buy.overflow_rent(1), "price", note)
    return steps.side("buy", "Owning", buy.charges(duty))


def renting(rent: RentTerms, duty: Duty, steps: Steps) -> LiveSide:
    steps.name("billed_hours", "Hours billed", rent.billed_hours(duty), note="A commitment bills every hour.")
    return steps.side("rent", "Renting", rent.charges(duty))


def trace(decision: Decision, inputs: InputCells) -> Live:
    (buy, rent), steps = trace_terms(decision, inputs), Steps()
    demand, finance = trace_work(decision, inputs, steps)
    for side in ("buy", "rent") if decision.inputs.runs else ():
        trace_run_speed(decision, side, side, inputs, steps)
    note = "Speed does not shorten interactive work."
    steps.name("buy_pace", "Hours of work in an owned hour", demand.pace(buy.relative_speed), "factor", note)
    steps.name("rent_pace", "Hours of work in a rented hour", demand.pace(rent.relative_speed), "factor")
    name_rental_term(rent, steps)
    work = steps.taken()
    sides = (
        owning(buy, buy.duty(demand), rent.as_overflow(demand), inputs, steps),
        renting(rent, rent.duty(demand), steps),
    )
    levels = [spelt(bend, steps.names)[1:] for bend in bends(demand, buy, rent)]
    return Live(work, sides, finance, steps.names, levels)
