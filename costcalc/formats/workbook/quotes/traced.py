"""Each quote, priced by the model's own terms with cells for its figures and the shared ones."""

from operator import attrgetter
from typing import Any, NamedTuple

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.formulas import BLANK, Value
from costcalc.formats.workbook.inputs import InputCells, name_of
from costcalc.formats.workbook.serving.traced import trace_api, trace_setups, trace_traffic
from costcalc.formats.workbook.sides import (
    Live,
    LiveSide,
    Steps,
    trace_finance,
    trace_run_speed,
    trace_work,
    with_terms_of_payment,
)
from costcalc.formats.workbook.tracing import Formula
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.inputs.quotes import is_money
from costcalc.inputs.request import REQUEST
from costcalc.model.contest import API, BUY, RENT, all_setups
from costcalc.model.demand import Duty
from costcalc.model.due import paid_months
from costcalc.model.terms import BuyTerms, Overflow, RentTerms
from costcalc.model.traffic import ApiTerms
from costcalc.model.units import Numbers
from costcalc.options.quotes.desk import Desk, Priced


class QuoteCells(InputCells):
    """A quote's own inputs. Those that all share stay on the sheet of inputs."""

    def __init__(self, desk: Desk, each: Priced, key: str, shared: InputCells) -> None:
        self._key, self._shared, self._quote, self._rate = (
            key,
            shared,
            each.quote,
            each.quote.rate(desk.shared),
        )
        super().__init__(each.found, each.inputs.notes.as_json())

    def cell(self, field: str, used: Value = None, default: Value = BLANK) -> Numbers:
        if field in self._shared.live:
            return Formula(name_of(field))
        super().cell(field, used, default)
        quote = self._quote
        given = quote.given.get(field.removeprefix(f"{quote.side}."))
        if given and self._rate != 1 and is_money(field):
            quoted = wording.money(given, quote.currency)
            source = f"Quoted as {quoted}, at {self._rate:.6g} to the {quote.currency}"
            self.live[field] = self.live[field]._replace(source=source)
        return Formula(f"{self._key}_{name_of(field)}")


class LiveQuote(NamedTuple):
    item: Json  # of the answer
    cells: QuoteCells
    side: LiveSide  # its key begins the name of each of the quote's cells
    live: Live
    paid_months: int  # as answered

    @property
    def key(self) -> str:
        return self.side.key


class LiveDesk(NamedTuple):
    shared: InputCells
    work: list[Figure]
    quotes: list[LiveQuote]


def _shared_cells(desk: Desk, answer: Json) -> InputCells:
    """A figure of the site is shared unless the machines differ in it, as a rack's does from a desk's."""
    bought = [each for each in desk.ranked if each.quote.side == BUY]
    names = [name for name in BuyTerms._fields if f"site.{name}" in REQUEST]
    alike = [name for name in names if len({getattr(each.option.terms, name) for each in bought}) == 1]
    noted = bought[0].inputs.notes.assumptions if bought else {}
    assumed = [noted[field] for name in alike if (field := f"site.{name}") in noted]
    market, pinned = desk.market(), desk.shared.notes.assumptions
    reference = {name: None for name in ("reference_gpu", "gpu_count") if f"workload.{name}" in pinned}
    as_asked = market._replace(inputs=market.inputs.with_fields(workload=reference))
    cells = InputCells(as_asked, {"assumptions": [*answer["assumptions"], *assumed]})
    for name in alike:
        cells.cell(f"site.{name}", attrgetter(name)(bought[0].option.terms))
    return cells


class _Traced(NamedTuple):
    """A quote's terms, and what the work asks of it."""

    terms: Any
    duty: Duty


def _trace(each: Priced, key: str, demand: Any, cells: QuoteCells, steps: Steps) -> _Traced:
    side, found = each.quote.side, each.found
    if side == API:
        api = trace_api(found, demand, cells, steps, f"{key}_")
        return _Traced(api, api.duty(demand))
    kind, *groups = (BuyTerms, BUY, "site") if side == BUY else (RentTerms, RENT)
    terms = cells.terms(kind, each.option.terms, *groups)
    if found.inputs.traffic:
        steps.name(f"{key}_room", "Replicas in one setup", Formula(str(each.option.setup.replicas)), "whole")
        return _Traced(terms, trace_setups(found, side, key, terms, demand, cells, steps))
    if found.inputs.runs:
        terms = terms._replace(relative_speed=trace_run_speed(found, side, key, cells, steps))
    return _Traced(terms, terms.duty(demand))


def _overflow(desk: Desk, traced: list[_Traced], demand: Any) -> Overflow | None:
    """The terms of the quote that takes it."""
    for each, (terms, duty) in zip(desk.ranked, traced, strict=True):
        if each is desk.overflow:
            return all_setups(terms, duty.count) if each.inputs.traffic else terms.as_overflow(demand)
    return None


def _side(key: str, name: str, terms: Any, duty: Duty, horizon: Numbers, steps: Steps) -> LiveSide:
    if not isinstance(terms, ApiTerms):
        steps.name(f"{key}_busy_hours", "Hours busy a month", duty.busy_hours)
    if isinstance(terms, BuyTerms):
        terms = with_terms_of_payment(terms, horizon, steps, f"{key}_")
        steps.name(f"{key}_energy_kwh", "Energy in kWh, with cooling", terms.energy_kwh(duty))
        steps.name(f"{key}_overflow_hours", "Hours of work that do not fit", duty.left_hours)
        steps.name(f"{key}_overflow_rate", "Rent for an hour of that work", terms.overflow_rent(1), "price")
    elif isinstance(terms, RentTerms):
        steps.name(f"{key}_billed_hours", "Hours billed", terms.billed_hours(duty))
    steps.name(f"{key}_paid_months", "Months paid for, at most", _paid_months(terms, horizon), "whole")
    return steps.side(key, name, terms.charges(duty), always=True)


def _paid_months(terms: object, horizon_months: Numbers) -> Numbers:
    term = terms.lease_months if isinstance(terms, BuyTerms) else getattr(terms, "commitment_months", 1)
    return paid_months(horizon_months, term)


def trace_quotes(desk: Desk, answer: Json) -> LiveDesk:
    shared, steps, first = _shared_cells(desk, answer), Steps(), desk.ranked[0]
    demand, finance = (
        (trace_traffic(shared, steps), trace_finance(shared, steps))
        if first.inputs.traffic
        else trace_work(first.found, shared, steps)
    )
    keys = [f"quote_{place}" for place, _ in enumerate(desk.ranked, 1)]
    cells = [QuoteCells(desk, each, key, shared) for each, key in zip(desk.ranked, keys, strict=True)]
    work, own_steps = steps.taken(), [Steps(steps.names) for _ in keys]
    traced = [
        _trace(each, key, demand, own_cells, own)
        for each, key, own_cells, own in zip(desk.ranked, keys, cells, own_steps, strict=True)
    ]
    overflow, quotes = _overflow(desk, traced, demand), []
    for place, (each, (terms, duty), own) in enumerate(zip(desk.ranked, traced, own_steps, strict=True)):
        if each.quote.side == BUY:
            listed = each.option.terms.overflow
            price = None if overflow else cells[place].cell("rent.overflow_price", listed.price)
            terms = terms._replace(overflow=overflow or listed._replace(price=price))
        item, live = answer["items"][place], Live(work, (), finance, own.names, [])
        side = _side(keys[place], item["name"], terms, duty, finance.horizon_months, own)
        months = _paid_months(each.option.terms, answer["horizon_months"])
        quotes.append(LiveQuote(item, cells[place], side, live, months))
    return LiveDesk(shared, work, quotes)
