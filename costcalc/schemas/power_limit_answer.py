"""The shape of a power-limit answer. Money is in the answer's currency."""

from marshmallow import Schema

from costcalc.schemas.parts import flag, integer, many, number, one, text, word
from costcalc.schemas.shapes import CostedAnswer
from pricing.hosts import KINDS


class WallPower(Schema):
    power_w = number("The whole machine at the wall, while busy.")
    fits_circuit = flag("Null without `site.circuit_w`.", null=True)
    heat_btu_per_hour = integer("Given off while busy. In watts it is `power_w`.")


class LimitPoint(WallPower):
    limit_w = number("On each GPU.")
    relative_speed = number("Against the machine as asked for, without a limit.")
    gpu_draw_w = number("Each GPU, while busy.")
    reference_speed = number("Against the reference setup, as `buy.relative_speed` in a buy-or-rent answer.")
    tokens_per_s = number("For llm_generation with a model.", null=True)
    energy_per_work = number("`power_w` over speed, against the machine without a limit.", null=True)
    energy_kwh_per_year = number("Idle hours and cooling included.")
    carbon_kg_per_year = number("CO2e from that energy; null where the grid is unknown.", null=True)
    electricity_per_year = number("At today's price.")
    electricity_savings_per_year = number("Against the machine without a limit.")
    extra_hours_per_year = number("How much longer a year's work takes. 0 for interactive work.")
    overflow_per_year = number("Rent for work that the machine cannot take.", null=True)
    total = number("Over the horizon, as `buy.total` in a buy-or-rent answer.", null=True)
    savings = number("Over the horizon, against the machine without a limit.", null=True)
    cost_per_work = number("The total over the work done, in GPU-hours of the reference.", null=True)


class Layout(LimitPoint):
    gpu_count = integer()
    machine = word(KINDS)
    throughput_rank = integer()
    cost_rank = integer("By `cost_per_work`.", null=True)
    system_price = number("The whole machine, before the surcharge.", null=True)


class BestLimits(Schema):
    energy = one(LimitPoint, "The least energy for a unit of work.")
    cost = one(LimitPoint, "The least total cost for a unit of work.", null=True)
    circuit = one(LimitPoint, "The highest limit that fits `site.circuit_w`.", null=True)


class PowerCurve(Schema):
    basis = word(("measured", "pooled"), "The card's own sweeps, or those of other cards.")
    source = text()
    min_limit_w = number()
    default_limit_w = number()
    range_basis = word(("measured", "estimated"), "Of `min_limit_w`.")
    range_source = text()


class MixedCard(Schema):
    gpu = text()
    gpu_name = text()
    gpu_count = integer()
    limit_w = number()
    gpu_draw_w = number()
    reference_speed = number("One such card against the reference setup.")


class MixedSetting(WallPower):
    data_parallel_speed = number("One training job, against the reference setup.", null=True)
    independent_speed = number("A job on each card, against the reference setup.")
    cards = many(MixedCard)


class MixedMachine(Schema):
    machine = word(KINDS)
    gpu_count = integer()
    unlimited = one(MixedSetting)
    at_limit = one(MixedSetting, "Every card at `buy.power_limit_w`.", null=True)
    data_parallel = one(
        MixedSetting, "Each card limited to the pace of the slowest, on the circuit.", null=True
    )
    independent = one(MixedSetting, "The limits that give separate jobs the most, on the circuit.", null=True)


class PowerLimitAnswer(CostedAnswer):
    gpu = text()
    gpu_name = text()
    gpu_count = integer("GPUs in use.")
    machine = word(KINDS)
    curve = one(PowerCurve)
    points = many(LimitPoint, "From the card's lowest limit to its default.")
    at_limit = one(LimitPoint, "The point for `buy.power_limit_w`.", null=True)
    best = one(BestLimits)
    layouts = many(Layout, "Counts and limits that fit `site.circuit_w`, the fastest first.")
    mixed = one(MixedMachine, "For `mixed_gpus`.", null=True)
