"""The shape of a buy-or-rent answer. Money is in the answer's currency; totals are discounted to today."""

from marshmallow import Schema

from costcalc.model.terms import BUY_LINES, RENT_LINES
from costcalc.schemas.parts import costs, flag, integer, many, number, one, optional, text, word
from costcalc.schemas.shapes import CostedAnswer, OfPurchase, OfRental, Setup

VERDICTS = ("buy", "rent")


BuyCosts, RentCosts = costs("BuyCosts", BUY_LINES), costs("RentCosts", RENT_LINES)


class Side(Setup):
    gpu_count = integer("GPUs paid for.")
    tokens_per_s = number("For llm_generation with a model.", null=True)
    carbon_kg = number("CO2e from electricity over the horizon; null where the grid is unknown.", null=True)
    total = number("The sum of `costs`.")
    per_gpu_hour = number("The total over the reference setup's GPU-hours.")


class BuySide(OfPurchase, Side):
    machine_count = integer()
    busy_hours = number("Over the horizon.")
    costs = one(BuyCosts)


class RentSide(OfRental, Side):
    provider_name = text(null=True)
    instance_count = integer()
    marketplace = flag()
    hourly_price = number("The whole rented setup, without the upfront price.")
    upfront_price = number("Due as each term starts.")
    commitment_months = integer()
    billed_hours = number("Over the horizon.")
    costs = one(RentCosts)


class BreakEven(Schema):
    days = number("When cash spent on renting reaches cash spent on owning, within 20 years.", null=True)
    busy_hours = number("The workload's hours up to that day.", null=True)
    utilization = number("The lowest at which the totals are equal.", null=True)
    hourly_price = number("The rented setup's price at which the totals are equal.", null=True)


class TypicalRent(Schema):
    hourly_price = number()
    total = number()
    verdict = word(VERDICTS)
    providers = integer("How many the median is of.")


class Alternatives(Schema):
    buy = many(BuySide)
    rent = many(RentSide)


class TimelineMonth(Schema):
    month = integer()
    buy = number(null=True)
    rent = number(null=True)


class InputRange(Schema):
    input = text("Override its range with `ranges.INPUT_low` and `ranges.INPUT_high`.")
    field = text()
    value = number()
    low = number()
    high = number()
    source = text()


class Swing(InputRange):
    savings_low = number()
    savings_high = number()
    swing = number()
    flips_at = number("The nearest value at which the verdict changes.", null=True)


class RentScenario(Schema):
    name = word(("falling", "flat", "rising"))
    price_change_per_year = number()
    savings = number()
    verdict = word(VERDICTS)
    buy_probability = number()


class Risk(Schema):
    buy_probability = number("The share of draws in which buying wins.")
    savings_p10 = number()
    savings_p50 = number()
    savings_p90 = number()
    draws = integer()
    seed = integer()
    ranges = many(InputRange)
    rent_scenarios = many(RentScenario)


class CompareAnswer(CostedAnswer):
    verdict = word(VERDICTS)
    savings = number("What buying saves: negative when renting wins.", null=True)
    required_gb = number("Memory that the model needs.", null=True)
    break_even = one(BreakEven)
    internal_rate_of_return = number("A year, of buying against renting, after tax.", null=True)
    buy = one(BuySide, "Null where nothing can be bought.", null=True)
    rent = one(RentSide, "Null where nothing can be rented.", null=True)
    typical_rent = one(TypicalRent, "The rented GPU at the median provider.", null=True)
    alternatives = one(Alternatives, "The next best five of each side, cheapest first.")
    timeline = optional(many(TimelineMonth, "Cumulative cash, undiscounted, after tax."))
    sensitivity = optional(many(Swing, "Largest swing first.", null=True))
    risk = optional(one(Risk, null=True))
