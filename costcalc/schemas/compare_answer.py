"""The shape of a buy-or-rent answer. Money is in the answer's currency; totals are discounted to today."""

from marshmallow import Schema

from costcalc.model.terms import BUY_LINES, RENT_LINES
from costcalc.model.traffic import API_LINES
from costcalc.schemas.parts import costs, date, flag, integer, many, number, one, optional, text, texts, word
from costcalc.schemas.shapes import CostedAnswer, OfPurchase, OfRental, Setup

VERDICTS = ("buy", "rent", "api")


BuyCosts, RentCosts = costs("BuyCosts", BUY_LINES), costs("RentCosts", RENT_LINES)
ApiCosts = costs("ApiCosts", API_LINES)
_PER_MILLION = "The total over all input and output tokens, in millions."


class Side(Setup):
    gpu_count = integer("GPUs paid for.")
    tokens_per_s = number(
        "One stream's, for llm_generation with a model or for traffic; the whole setup's in a run.", null=True
    )
    carbon_kg = number("CO2e from electricity over the horizon; null where the grid is unknown.", null=True)
    total = number("The sum of `costs`.")
    per_gpu_hour = number("The total over the reference setup's GPU-hours; for traffic, over its own.")


class _Compared(Side):
    relative_speed = number("Throughput over the reference setup's; null for traffic.", null=True)
    run_days = number("Of one training run.", null=True)
    checkpointing = flag("Whether a run's modelled speed is with checkpointing.", null=True)
    replicas = integer("This and the next three are for traffic.", null=True)
    gpus_per_replica = integer(null=True)
    capacity_requests_per_s = number("Of one replica.", null=True)
    per_million_tokens = number(_PER_MILLION, null=True)


class BuySide(OfPurchase, _Compared):
    machine_count = integer()
    busy_hours = number("Over the horizon.")
    costs = one(BuyCosts)


class RentSide(OfRental, _Compared):
    provider_name = text(null=True)
    instance_count = integer()
    marketplace = flag()
    hourly_price = number("The whole rented setup, without the upfront price.")
    upfront_price = number("Due as each term starts.")
    commitment_months = integer()
    billed_hours = number("Over the horizon.")
    costs = one(RentCosts)


class ApiSide(Schema):
    provider = text(null=True)
    provider_name = text(null=True)
    model = text(null=True)
    input_price = number("For a million tokens, like the next two.")
    cached_input_price = number()
    output_price = number()
    total = number("The sum of `costs`.")
    per_million_tokens = number(_PER_MILLION)
    costs = one(ApiCosts)
    own_price = flag("Whether the prices are the user's own.")
    source = text(null=True)
    date = date(null=True)


class BreakEven(Schema):
    days = number("When cash spent on renting reaches cash spent on owning, within 20 years.", null=True)
    busy_hours = number("The workload's hours up to that day.", null=True)
    utilization = number("The lowest at which the totals are equal.", null=True)
    hourly_price = number("The rented setup's price at which the totals are equal.", null=True)
    requests_per_day = number("The lowest at which these GPUs cost no more than the API.", null=True)


class TypicalRent(Schema):
    hourly_price = number()
    total = number()
    verdict = word(VERDICTS)
    providers = integer("How many the median is of: at least three.")
    like_gpus = texts("GPUs of like speed and memory whose prices were taken in to reach three.")


class Tradeoffs(Schema):
    buy = many(BuySide)
    rent = many(RentSide)


class Alternatives(Tradeoffs):
    api = many(ApiSide)


class TimelineMonth(Schema):
    month = integer()
    buy = number(null=True)
    rent = number(null=True)
    api = number(null=True)


class InputRange(Schema):
    input = text("Override its range with `ranges.INPUT_low` and `ranges.INPUT_high`.")
    field = text()
    value = number()
    low = number()
    high = number()
    source = text()


class Swing(InputRange):
    savings_low = number(null=True)
    savings_high = number(null=True)
    lead_low = number("What the answer's verdict then saves against the next best side.")
    lead_high = number()
    verdict_low = word(VERDICTS)
    verdict_high = word(VERDICTS)
    swing = number("Of that lead.")
    flips_at = number("The nearest value at which the verdict changes.", null=True)


class Chances(Schema):
    buy_probability = number("The share of draws in which buying wins.")
    rent_probability = optional(number("For traffic."))
    api_probability = optional(number("For traffic."))


class RentScenario(Chances):
    name = word(("falling", "flat", "rising"))
    price_change_per_year = number()
    savings = number(null=True)
    verdict = word(VERDICTS)


class Risk(Chances):
    savings_p10 = number(null=True)
    savings_p50 = number(null=True)
    savings_p90 = number(null=True)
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
    api = one(ApiSide, "For traffic; null where no API is known.", null=True)
    typical_rent = one(TypicalRent, "The rented GPU at the median provider.", null=True)
    alternatives = one(Alternatives, "The next best five of each side, cheapest first.")
    timeline = optional(many(TimelineMonth, "Cumulative cash, undiscounted, after tax."))
    sensitivity = optional(many(Swing, "Largest swing first.", null=True))
    risk = optional(one(Risk, null=True))
    tradeoffs = optional(one(Tradeoffs, "Setups that no other beats on both total and speed, slowest first."))
