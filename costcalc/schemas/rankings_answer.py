"""The shapes of a ranking and of a memory answer. Money is in the answer's currency."""

from marshmallow import Schema

from costcalc.inputs.request import TASKS
from costcalc.options.ranking import METRICS, PRICES
from costcalc.schemas.compare_answer import BuyCosts
from costcalc.schemas.parts import date, flag, integer, many, number, one, text, texts, word
from costcalc.schemas.shapes import Answer, Caution, CostedAnswer, OfPurchase, OfRental


class CardSetup(Schema):
    gpu = text()
    gpu_name = text()
    gpu_count = integer("GPUs in use.")
    vram_gb = number("On each GPU.")
    tokens_per_s = number("For llm_generation with a model.", null=True)


class RankedMachine(OfPurchase):
    gpu_count = integer("GPUs paid for.")
    gpu_price = number("Each GPU; of a server that is sold whole, its share.", null=True)
    system_price = number("The whole machine, before the surcharge.", null=True)
    gpu_draw_w = number("Each GPU, while busy.")
    carbon_kg = number("CO2e from that energy; null where the grid is unknown.", null=True)
    owning_total = number("The total without rented work: what `ownership` divides by.", null=True)
    total = number("As `buy.total` in a buy-or-rent answer.", null=True)
    per_gpu_hour = number("The total over the reference setup's GPU-hours.", null=True)
    costs = one(BuyCosts, null=True)


class RankedRental(OfRental):
    gpu_count = integer("GPUs paid for.")
    hourly_price = number("The whole rented setup, with an upfront price spread over its term.")
    total = number("As `rent.total` in a buy-or-rent answer.")


class Checklist(Schema):
    power_supply_w = integer("An estimate for each machine; null where it comes with its own.", null=True)
    board_power_w = number("The card's default limit.")
    slot_width = integer("Of the reference card; many makers' are wider.", null=True)
    cooling = word(("active", "passive"))
    form_factor = text()
    compute_capability = number("Null for AMD.", null=True)
    precisions = texts("Number formats with fast hardware paths.")
    nvlink = text("no, bridge, baseboard or module; null where unknown.", null=True)


class RankedCard(CardSetup):
    rank = integer()
    relative_speed = number("Throughput over the reference setup's.")
    speed_basis = word(("measured", "estimated", "given"))
    price = number("All the cards, or a server that is sold whole; for `rental`, an hour's rent.", null=True)
    score = number("In `score_unit`. Higher is better.")
    share_of_best = number("The score over the first card's.")
    release_date = date()
    buy = one(RankedMachine)
    rent = one(RankedRental, "The cheapest way to rent it.", null=True)
    checklist = one(Checklist, "What a buyer must check.")
    warnings = many(Caution, "Those that bear on this card.")


class LeftOut(Schema):
    gpu = text()
    gpu_name = text()
    field = text("The request field that would bring it in.")
    reason = text()


class RankingsAnswer(CostedAnswer):
    metric = word(METRICS)
    prices = word(PRICES)
    score_unit = text()
    reference_gpu = text("The GPU that speeds are relative to.")
    required_gb = number("Memory that the model needs.", null=True)
    items = many(RankedCard, "Best first.")
    left_out = many(LeftOut)


class MemoryParts(Schema):
    weights = number()
    gradients = number()
    optimizer = number()
    activations = number()
    kv_cache = number()
    overhead = number()


class HoldingSetup(CardSetup):
    per_gpu_gb = number("Needed on each GPU.")
    close_fit = flag("Whether so little is spare that error correction or a desktop could take it.")
    price = number("All the cards, or a server that is sold whole.", null=True)
    condition = word(("new", "used"), null=True)
    price_source = text(null=True)
    price_date = date(null=True)
    hourly_price = number("The cheapest on-demand rent of the setup.", null=True)
    provider = text("Of that rent.", null=True)


class MemoryAnswer(Answer):
    model = text()
    task = word(TASKS)
    precision = integer()
    required_gb = number("On a single GPU, in the GB in which cards are sold.")
    parts = one(MemoryParts, "They add up to `required_gb`.")
    setups = many(
        HoldingSetup, "The fewest of each card that hold the model: by count, then memory, then price."
    )
    left_out = many(LeftOut)
