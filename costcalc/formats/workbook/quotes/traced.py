"""Each quote, priced by the model's own terms with cells for its figures and the shared ones."""

from operator import attrgetter
from typing import NamedTuple

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.formulas import BLANK, Value
from costcalc.formats.workbook.inputs import InputCells, name_of
from costcalc.formats.workbook.sides import Live, LiveSide, Steps, trace_work, with_terms_of_payment
from costcalc.formats.workbook.tracing import Formula
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.inputs.quotes import is_money
from costcalc.inputs.request import REQUEST
from costcalc.model.contest import BUY
from costcalc.model.demand import Hours
from costcalc.model.due import paid_months
from costcalc.model.terms import BuyTerms, RentTerms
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


def _terms(desk: Desk, cells: list[QuoteCells], demand: Hours) -> list[BuyTerms | RentTerms]:
    terms = [
        own.terms(BuyTerms, option.terms, "buy", "site")
        if quote.side == BUY
        else own.terms(RentTerms, option.terms, "rent")
        for (quote, _, option), own in zip(desk.ranked, cells, strict=True)
    ]
    taker = next((place for place, each in enumerate(desk.ranked) if each is desk.overflow), None)
    for place, (quote, _, option) in enumerate(desk.ranked):
        if quote.side == BUY and taker is not None:
            terms[place] = terms[place]._replace(overflow=terms[taker].as_overflow(demand))
        elif quote.side == BUY:
            listed = option.terms.overflow
            price = cells[place].cell("rent.overflow_price", listed.price)
            terms[place] = terms[place]._replace(overflow=listed._replace(price=price))
    return terms


def _side(
    key: str, name: str, terms: BuyTerms | RentTerms, demand: Hours, live: Live, steps: Steps
) -> LiveSide:
    horizon, duty = live.finance.horizon_months, terms.duty(demand)
    steps.name(f"{key}_busy_hours", "Hours busy a month", duty.busy_hours)
    if isinstance(terms, BuyTerms):
        terms = with_terms_of_payment(terms, horizon, steps, f"{key}_")
        steps.name(f"{key}_energy_kwh", "Energy in kWh, with cooling", terms.energy_kwh(duty))
        steps.name(f"{key}_overflow_hours", "Hours of work that do not fit", duty.left_hours)
        steps.name(f"{key}_overflow_rate", "Rent for an hour of that work", terms.overflow_rent(1), "price")
    else:
        steps.name(f"{key}_billed_hours", "Hours billed", terms.billed_hours(duty))
    steps.name(f"{key}_paid_months", "Months paid for, at most", _paid_months(terms, horizon), "whole")
    return steps.side(key, name, terms.charges(duty), always=True)


def _paid_months(terms: BuyTerms | RentTerms, horizon_months: Numbers) -> Numbers:
    return paid_months(
        horizon_months, terms.lease_months if isinstance(terms, BuyTerms) else terms.commitment_months
    )


def trace_quotes(desk: Desk, answer: Json) -> LiveDesk:
    shared, steps = _shared_cells(desk, answer), Steps()
    demand, finance = trace_work(desk.ranked[0].found, shared, steps)
    keys = [f"quote_{place}" for place, _ in enumerate(desk.ranked, 1)]
    cells = [QuoteCells(desk, each, key, shared) for each, key in zip(desk.ranked, keys, strict=True)]
    work, quotes = steps.taken(), []
    for place, terms in enumerate(_terms(desk, cells, demand)):
        own, item = Steps(steps.names), answer["items"][place]
        live = Live(work, (), finance, own.names, [])
        side = _side(keys[place], item["name"], terms, demand, live, own)
        months = _paid_months(desk.ranked[place].option.terms, answer["horizon_months"])
        quotes.append(LiveQuote(item, cells[place], side, live, months))
    return LiveDesk(shared, work, quotes)
