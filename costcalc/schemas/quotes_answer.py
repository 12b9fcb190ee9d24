"""The shape of an answer to quotes. Money is in the answer's currency, except in a quote's own fields."""

from marshmallow import Schema

from costcalc.model.charges import TAX
from costcalc.model.terms import BUY_LINES, RENT_LINES
from costcalc.model.traffic import API_LINES
from costcalc.schemas.compare_answer import ApiSide, BuySide, RentSide
from costcalc.schemas.parts import integer, many, number, one, optional, series, text, texts, word
from costcalc.schemas.quotes import SIDES
from costcalc.schemas.shapes import Assumption, CostedAnswer

_NOTES = BUY_LINES | RENT_LINES | API_LINES
QUOTE_LINES = tuple(sorted(_NOTES, key=lambda line: (line in BUY_LINES and line in RENT_LINES, line == TAX)))
QuoteCosts = Schema.from_dict(
    {line: optional(number(_NOTES[line])) for line in QUOTE_LINES}, name="QuoteCosts"
)


class PriceToWin(Schema):
    field = text()
    value = number("In the currency that it was quoted in.")


class RankedQuote(Schema):
    name = text()
    side = word(SIDES)
    terms = text("In words: outright, a lease of 3 years, on demand.")
    total = number("The sum of `costs`.")
    extra = number("Over the best.")
    costs = one(QuoteCosts, "The lines of its side.")
    per_gpu_hour = number("As in a buy-or-rent answer.", null=True)
    per_million_tokens = number("For traffic.", null=True)
    cash_at_start = number("Paid on the first day, after tax.")
    cash_by_year = series("Paid after that, in months 1 to 12 and so on: undiscounted, after tax.")
    against_market = number(
        "Its price over the catalog's for the same thing: 1.1 is a tenth more.", null=True
    )
    price_to_win = one(PriceToWin, "At which it ties the best; null where no price would do.", null=True)
    quoted_in = text("The currency of its own fields.")
    gpu = text(null=True)
    gpu_name = text(null=True)
    gpu_count = integer(null=True)
    relative_speed = number("Throughput over the reference setup's.", null=True)
    speed_basis = word(("measured", "estimated", "given"), null=True)
    left_out = texts("The fields of costs that another quote states, and this one does not.")
    assumptions = many(Assumption, "What was assumed for this quote.")


class Winner(Schema):
    from_utilization = number()
    to_utilization = number()
    name = text()


class Market(Schema):
    buy = one(BuySide, null=True)
    rent = one(RentSide, null=True)
    api = one(ApiSide, "For traffic.", null=True)


class QuotesAnswer(CostedAnswer):
    best = text("The cheapest quote's name.")
    items = many(RankedQuote, "Cheapest first.")
    winners = many(
        Winner, "Which quote wins at each utilization; null unless the work is in hours.", null=True
    )
    overflow_to = text("The quote that takes what a machine cannot; null for the catalog.", null=True)
    market = one(Market, "The catalog's best for the same work.")
