"""The shapes of the catalog's lists. An item's members are its CSV columns: add new ones only at the end."""

from marshmallow import Schema, fields

from costcalc.schemas.parts import date, flag, integer, many, number, text, texts, word
from pricing.rows import PLANS, SECTORS


class HardwarePrice(Schema):
    condition = word(("new", "used"))
    system_gpus = integer("0 for a card alone, else the GPUs of the whole machine.")
    price = number("Without VAT.")
    own_price = flag()
    source = text()
    date = date("Of the latest observation.")
    count = integer("The listings or sales behind it, at least.")
    country = text("Where it was observed.")
    vat_share = number("The rate of VAT that was taken out of the observed price.")
    origin = word(("catalog", "estimate"), "An estimate was brought up to date, or from abroad.")
    well_founded = flag("Whether it is recent and broad enough to set a verdict.")


class Gpu(Schema):
    id = text()
    name = text()
    vram_gb = number("Of shared memory, what the GPU may use.")
    vendor = text()
    segment = text()
    architecture = text()
    compute_capability = number(null=True)
    memory_type = text(null=True)
    bandwidth_gb_s = number()
    board_power_w = number()
    fp32_tflops = number()
    tensor_cores = flag()
    tensor16_tflops = number("Dense, with FP32 accumulation.", null=True)
    fp8_tflops = number("Dense.", null=True)
    int8_tops = number("Dense.", null=True)
    precisions = texts("Number formats with fast hardware paths.")
    nvlink = text(null=True)
    form_factor = text()
    cooling = text()
    slot_width = integer(null=True)
    release_date = date()
    launch_price = number("Not today's price.", null=True)
    launch_price_source = text(null=True)
    new_price = number("Today's, of the card alone.", null=True)
    used_price = number("Today's, of the card alone.", null=True)
    currency = text()
    aliases = texts()
    source = text("Of the specifications.")
    date = date()
    note = text(null=True)
    prices = many(HardwarePrice, "Today's prices with their sources.")
    wall_power_w = number("Of a whole computer, under load.", null=True)
    wall_idle_w = number(null=True)
    tasks = texts("Those that it is searched for; empty for all.")
    speed_of = text("The same chip with other memory, whose speeds it shares.", null=True)


class Offer(Schema):
    provider = text()
    instance = text()
    region = text(null=True)
    plan = word(PLANS)
    gpu = text()
    gpu_count = integer()
    hourly_price = number("The whole instance, with the upfront price spread over the term.")
    commitment_months = integer()
    marketplace = flag()
    source = text()
    date = date()
    currency = text()
    price_per_gpu_hour = number()
    upfront_price = number()
    own_price = flag()
    doubtful = flag("Old or implausibly cheap: it sets no verdict unless it is asked for by name.")
    note = text(null=True)


class ApiPrice(Schema):
    provider = text()
    model = text()
    input_price = number("Per million tokens.")
    cached_input_price = number("Null where none is listed: the input price then applies.", null=True)
    output_price = number("Per million tokens.")
    source = text()
    date = date("When it was seen listed.")
    currency = text()
    own_price = flag()
    note = text(null=True)


class Provider(Schema):
    id = text()
    name = text()
    aliases = texts()
    marketplace = flag()
    storage_price = number("Per GB-month.", null=True)
    storage_source = text(null=True)
    storage_date = date(null=True)
    egress_price = number("Per GB.", null=True)
    egress_source = text(null=True)
    egress_date = date(null=True)
    currency = text()
    source = text(null=True)
    date = date(null=True)
    note = text(null=True)


class Tariff(Schema):
    location = text()
    name = text()
    sector = word(SECTORS)
    price_per_kwh = number()
    currency = text()
    period = text()
    origin = word(("catalog", "estimate"))
    own_price = flag()
    source = text()
    date = date()
    carbon_g_per_kwh = number(null=True)
    note = text(null=True)


class Model(Schema):
    id = text()
    name = text()
    parameters_b = number()
    active_parameters_b = number("Those that one token passes through.")
    max_context_tokens = integer()
    released_bits = integer()
    source = text()
    date = date()


class FeedOutcome(Schema):
    status = text()
    date = date("Of the rows that the catalog has from the feed.", null=True)
    message = text(null=True)


class Snapshot(Schema):
    id = text()
    date = date("Of its prices.")
    created = text("When it was written.", null=True)
    current = flag("Whether answers come from it by default.")
    bundled = flag("Whether it shipped with a release.")
    feeds = fields.Dict(fields.String(), fields.Nested(FeedOutcome), required=True)


class RentPoint(Schema):
    date = date()
    series = text("Prices are comparable only within one series, GPU, term and kind of market.")
    gpu = text()
    plan = word(PLANS)
    commitment_months = integer()
    marketplace = flag()
    provider = text(null=True)
    price_per_gpu_hour = number("The median provider's in that week.")
    lowest = number(null=True)
    highest = number(null=True)
    currency = text()
    providers = integer()
    change = number("Since the series' previous point, among the providers in both.", null=True)
    source = text()


class PurchasePoint(Schema):
    date = date()
    series = text("Prices are comparable only within one series, GPU, condition and country.", null=True)
    gpu = text()
    condition = word(("new", "used"))
    system_gpus = integer("0 for a card alone, else the GPUs of the whole machine.")
    country = text()
    price = number("Without VAT, at the catalog's exchange rate; null where it has none.", null=True)
    currency = text()
    observed_price = number()
    observed_currency = text()
    vat_share = number("The rate of VAT that the observed price includes.")
    sold = flag("Of completed sales, not asks.")
    count = integer("The listings or sales behind it, at least.", null=True)
    doubtful = flag("It shows a direction, and sets no verdict.")
    change = number("Since the series' previous point.", null=True)
    source = text()
    note = text(null=True)
