"""Every field of a request, defined once: its type, unit, limits, label and meaning.

On a checked request, `None` means that the user did not give the field.
"""

from costcalc import limits
from costcalc.inputs.fields import (
    SHARE,
    Bits,
    Choice,
    Currency,
    Fields,
    Flag,
    Name,
    Quantity,
    Several,
    Whole,
    money,
    share,
    speed,
    watts,
    yearly_change,
)
from costcalc.inputs.fields import gpu_count as _gpu_count
from costcalc.inputs.group import Group
from costcalc.inputs.ranges import range_ends
from costcalc.model import depreciation
from costcalc.model.units import HOURS_PER_MONTH, HOURS_PER_WEEK
from pricing.rows import PLANS, SECTORS

TASKS = ("training", "inference", "llm_generation", "image_generation")
PRECISIONS = (32, 16, 8, 4)
METHODS = ("full", "lora", "qlora")
USES = ("chat", "rag", "coding_agent", "extraction")
SAVERS = (
    "none",
    "chunked_loss",
    "pure_16bit",
    "8bit_optimizer",
    "fused_step",
    "offload_optimizer",
    "offload_all",
)

_MONTHS = limits.HORIZON_MONTHS


def _hours(description: str, unit: str, most: float) -> Quantity:
    return Quantity("Busy time", description, unit, most=most, above=True)


def _capacity(side: str) -> Quantity:
    label = f"Capacity of a {side} replica"
    description = f"Your own measurement of one replica of the {side} setup, at min_tokens_per_s."
    return Quantity(label, description, "requests/s", least=1e-6, most=1e6).since(2)


def _token_price(label: str, description: str) -> Quantity:
    return money(label, f"Your own price for a million {description}", "Mtok")


def _replica_gpus(side: str) -> Quantity:
    description = "Lets one setup hold several replicas. Default: all its GPUs if given, else searched."
    return _gpu_count(f"GPUs in a {side} replica", description).since(2)


def _tokens_per_s(label: str, setup: str) -> Quantity:
    description = f"For train_tokens: your own measurement of the whole {setup} setup."
    return Quantity(label, description, "tokens/s", least=0.001, most=1e12).since(2)


class Workload(Group):
    utilization = share("Busy time", "The share of all hours in which the GPUs are busy.", above=True)
    hours_per_day = _hours("Busy hours a day, on every day of the week.", "h/day", 24)
    hours_per_week = _hours("Busy hours a week.", "h/week", HOURS_PER_WEEK)
    hours_per_month = _hours("Busy hours a month.", "h/month", HOURS_PER_MONTH)
    hours_total = _hours("Busy hours in all, spread over the horizon.", "h", _MONTHS * HOURS_PER_MONTH)
    gpu_count = _gpu_count(
        "GPUs at once", "GPUs busy at once. Default: the count to buy or rent, else what the model takes."
    )
    reference_gpu = Name(
        "Hours counted on",
        "The GPU that the hours were counted on. Default: the GPU to buy or rent, "
        "else one by the memory needed.",
        "RTX 4090",
    )
    pattern = Choice(
        "A faster GPU",
        "batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default for "
        "llm_generation): the hours are fixed.",
        ("batch", "interactive"),
    )
    task = Choice(
        "Task", "What the GPUs do. Default training. llm_generation is one stream of tokens.", TASKS
    )
    precision = Bits(
        "Precision",
        "Bits in each weight, or as text fp8, int4 and the like. Default: the model's, else 16.",
        PRECISIONS,
    )
    min_vram_gb = Quantity("Memory per GPU", "Memory needed on each GPU, as marketed.", "GB", most=1e6)
    model = Name(
        "Model", "A model from which the memory is worked out. /v1/models lists them.", "Llama 3.1 70B"
    )
    parameters_b = Quantity(
        "Model size", "A model's size in billions of parameters.", "B", most=1e5, above=True
    )
    method = Choice(
        "Training method", "How the model is trained. Default: qlora at 4 bits, else full.", METHODS
    )
    context_tokens = Whole(
        "Context length",
        "Tokens in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096.",
        "tokens",
        most=100_000_000,
    )
    batch_size = Whole("Batch size", "Sequences or images at once. Default 1.", "", most=1_000_000)
    max_slowdown = Quantity(
        "Slowest setup allowed",
        "The search leaves out setups more than this many times slower than the reference. Default 2.",
        "x",
        least=0.001,
        most=1e6,
    )
    min_tokens_per_s = Quantity(
        "Slowest stream allowed",
        "The slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with "
        "a model. It replaces max_slowdown.",
        "tokens/s",
        most=1e6,
        above=True,
    )
    needs_cuda = Flag(
        "Needs CUDA",
        "Whether AMD and Apple are left out. Default true, but false for llm_generation or if you name one.",
    )
    gpus_per_job = _gpu_count(
        "GPUs in one job",
        "How many one job needs in one machine. Default: all for training, else what the model takes.",
    ).since(2)
    kv_precision = Bits(
        "Cache precision", "Bits in each number of the model's cache. Default 16.", (16, 8)
    ).since(2)
    checkpointing = Flag(
        "Checkpointing",
        "Whether training recomputes activations, which saves memory and costs time. "
        "Default: only where memory needs it.",
    ).since(2)
    memory_saver = Choice(
        "Memory saver", "How training saves memory beyond checkpointing. Default chunked_loss.", SAVERS
    ).since(2)
    train_tokens = Quantity(
        "Tokens in a run",
        "The amount of work: the tokens of one training run, all epochs together. "
        "Needs a model, or tokens_per_s on both sides.",
        "tokens",
        least=1,
        most=1e16,
    ).since(2)
    runs = Whole("Runs", "Training runs within the horizon. Default 1.", "runs", most=1_000_000).since(2)
    deadline_days = Quantity(
        "Deadline",
        "The longest that one run may take. It replaces max_slowdown. Default 30.",
        "days",
        least=0.001,
        most=10_000,
    ).since(2)
    restart_share = Quantity(
        "Allowance for restarts",
        "The time that restarts and evaluation add to a run at a modelled speed. Default: by its GPUs.",
        SHARE,
        most=1,
    ).since(2)
    requests_per_s = Quantity(
        "Requests a second", "Mean requests a second in service hours.", "requests/s", most=1e7, above=True
    ).since(2)
    requests_per_day = Quantity(
        "Requests a day", "Requests in a whole day.", "requests/day", most=1e11, above=True
    ).since(2)
    service_hours_per_day = Quantity(
        "Service hours",
        "Outside them rented GPUs are stopped and owned ones idle. Default 24.",
        "h/day",
        least=0.01,
        most=24,
    ).since(2)
    use = Choice("Use", "Gives the usual tokens and cached share of a request. Default chat.", USES).since(2)
    input_tokens = Quantity(
        "Input tokens", "Mean tokens in one request's prompt.", "tokens", least=1, most=100_000_000
    ).since(2)
    output_tokens = Quantity(
        "Output tokens",
        "Mean tokens in one reply, its reasoning included.",
        "tokens",
        least=1,
        most=100_000_000,
    ).since(2)
    cached_share = share(
        "Cached input",
        "The share of input that repeats a cached prefix. Default 0 with your own input_tokens.",
    ).since(2)
    peak_factor = Quantity(
        "Peak over mean", "Peak over mean traffic. Default 2.", "x", least=1, most=1000
    ).since(2)
    spare_replicas = Whole(
        "Spare replicas", "Replicas kept beyond the peak's. Default 0.", "", least=0, most=1000
    ).since(2)


class Buy(Group):
    gpu = Name("GPU to buy", "The GPU to buy. Without it the catalog is searched.", "RTX 3090")
    gpu_count = _gpu_count("GPUs to buy", "GPUs to buy. Default: as many as the workload takes.")
    gpu_price = money("Price of each GPU", "The price of each GPU. Needs buy.gpu.", "GPU")
    host_price = money(
        "Rest of the machine",
        "The rest of the machine, or of all machines. 0 if you have a PC for the cards.",
    )
    system_price = money(
        "Price of the whole purchase", "The whole purchase, instead of gpu_price and host_price."
    )
    condition = Choice("Condition", "Whether used hardware will do. Default any.", ("new", "used", "any"))
    budget = money("Budget", "The most that the purchase may cost, with its surcharge.")
    power_w = watts("Power while busy", "The whole purchase at the wall while busy.")
    idle_power_w = watts(
        "Power while idle", "The whole purchase at the wall while not busy. 0 if it is switched off."
    )
    power_limit_w = watts(
        "Limit per GPU", "A limit on each GPU. Changes speed, and power unless power_w is given.", above=True
    )
    upkeep_per_year = money("Upkeep", "Administration, support and repairs.", "year")
    resale_value = money("Resale value", "What the purchase sells for at the horizon.")
    lead_time_months = Whole(
        "Lead time", "Months until it arrives; the work is rented meanwhile.", "months", least=0, most=_MONTHS
    )
    surcharge = share(
        "Sales tax or surcharge",
        "A share added to the purchase, such as sales tax. Default: a household's VAT, else 0.",
    )
    relative_speed = speed(
        "Speed of the purchase", "Your own measurement of the bought setup's throughput over the reference's."
    )
    selling_cost = share(
        "Selling cost",
        "The share of the resale lost to fees and shipping. Default 0 with your own resale_value.",
    ).since(2)
    loan_rate = Quantity(
        "Loan rate",
        "The interest on a loan for the purchase, a twelfth of it each month.",
        f"{SHARE}/year",
        most=1,
    ).since(2)
    loan_months = Whole(
        "Loan term", "The loan's level monthly payments. Default: the horizon.", "months", most=_MONTHS
    ).since(2)
    down_payment = share("Down payment", "The share of the purchase that is not borrowed. Default 0.").since(
        2
    )
    lease_per_month = money(
        "Lease", "Paid as each month starts, for the whole machine, instead of a purchase price.", "month"
    ).since(2)
    lease_months = Whole(
        "Lease term", "Paid in full once begun. Default: the horizon.", "months", most=_MONTHS
    ).since(2)
    buyout_price = money(
        "Buyout",
        "Paid as the lease ends, to keep the machine. Without it the lease renews, and there is no resale.",
    ).since(2)
    tokens_per_s = _tokens_per_s("Training speed of the purchase", "bought")
    capacity_requests_per_s = _capacity("bought")
    gpus_per_replica = _replica_gpus("bought")


class Rent(Group):
    gpu = Name("GPU to rent", "The GPU to rent. A family, such as H100, means any of its members.", "H100")
    gpu_count = _gpu_count("GPUs to rent", "GPUs to rent. Default: as many as the workload takes.")
    providers = Several(Name("Providers", "Only these providers. /v1/providers lists them.", "aws"))
    regions = Several(
        Name("Regions", "Only these regions, or those in these countries or US states, or in the EU.", "EU")
    )
    instances = Several(Name("Instances", "Only these instance types.", "p5.48xlarge"))
    plans = Several(Choice("Plans", "The plans to consider. Default on_demand.", PLANS))
    marketplaces = Flag(
        "Include private hosts", "Whether private hosts (Vast, RunPod Community) count. Default false."
    )
    hourly_price = money(
        "Hourly rent", "Your own quote for the whole rented setup, instead of the catalog.", "h"
    )
    upfront_price = money(
        "Upfront price", "Your quote's payment at the start of each term. Needs commitment_months."
    )
    commitment_months = Whole(
        "Commitment", "The term of your quote, or of the offers to search.", "months", least=0, most=_MONTHS
    )
    storage_gb = Quantity(
        "Storage", "Storage, billed whether the instance runs or not. Default 0.", "GB", most=1e9
    )
    storage_price = money("Storage price", "Per GB-month. Default: the provider's.", "GB/month")
    egress_gb_per_month = Quantity("Egress", "Data sent out of the cloud. Default 0.", "GB/month", most=1e9)
    egress_price = money("Egress price", "Per GB. Default: the provider's.", "GB")
    overhead_share = share(
        "Extra hours billed", "Hours billed on top of the work. Default 0; on spot, a loss for restarts."
    )
    price_change_per_year = yearly_change("Yearly change of rents", "The yearly change of rents. Default 0.")
    surcharge = share(
        "VAT or overhead on rent",
        "A share added to every rental cost, such as VAT or a university's overhead. Default 0.",
    )
    relative_speed = speed(
        "Speed of the rental", "Your own measurement of the rented setup's throughput over the reference's."
    )
    overflow_price = money(
        "Rent for overflow",
        "The rent for one hour of the workload that an owned machine cannot take. "
        "Default: your quote, else the cheapest on-demand offer.",
        "h",
    )
    carbon_g_per_kwh = Quantity(
        "Cloud's carbon intensity",
        "Grams of CO2e per kWh in the cloud. Default: its region's grid.",
        "",
        most=1e4,
    )
    gpu_hour_price = money(
        "Price of a GPU-hour", "Your own quote for each GPU, instead of hourly_price.", "GPU/h"
    ).since(2)
    credits = money("Credits", "Cloud credits. They pay rental costs as they fall due, overflow too.").since(
        2
    )
    credits_months = Whole(
        "Credits last", "The month at whose end the credits expire. Default 12.", "months", most=_MONTHS
    ).since(2)
    reserved_hourly_price = money(
        "Reserved rent", "Your own quote for one reserved setup, paid for every hour of its term.", "h"
    ).since(2)
    reserved_months = Whole(
        "Reserved for",
        "A reservation's term. Default: 12 for your quote, any in the catalog.",
        "months",
        most=_MONTHS,
    ).since(2)
    reserved_upfront_price = money(
        "Reserved upfront price", "Your quote's payment for one reserved setup as each term starts."
    ).since(2)
    reserved_gpu = Name("GPU to reserve", "The GPU to reserve, if it is not rent.gpu.", "H100").since(2)
    reserved_gpu_count = _gpu_count(
        "GPUs in a reservation", "The GPUs in the setup of your reserved quote. Default: as in a rented one."
    ).since(2)
    reserved_relative_speed = speed(
        "Speed of a reservation", "Of your reserved quote, GPU for GPU against the log's. Default: as rented."
    ).since(2)
    tokens_per_s = _tokens_per_s("Training speed of the rental", "rented")
    capacity_requests_per_s = _capacity("rented")
    gpus_per_replica = _replica_gpus("rented")


class Api(Group, since=2):
    model = Name("API's model", "Default: the workload's. /v1/api-prices lists them.", "gpt-oss-120b")
    providers = Several(Name("API providers", "The median is taken of these only.", "together"))
    input_price = _token_price("API's input price", "input tokens. Needs output_price.")
    output_price = _token_price("API's output price", "output tokens. Needs input_price.")
    cached_input_price = _token_price("API's cached input price", "cached tokens. Default: your input_price.")
    price_change_per_year = yearly_change("Yearly change of API prices", "Of all three prices. Default 0.")
    surcharge = share(
        "VAT or overhead on the API", "A share added to its bill. Default: a household's VAT, else 0."
    )


class Site(Group):
    location = Name(
        "Location", "A country or US state. Gives the electricity price and carbon intensity.", "US-CA"
    )
    sector = Choice("Tariff", "The tariff. Default: residential for a desktop, else commercial.", SECTORS)
    electricity_price = money(
        "Electricity price", "Per kWh. Default: the location's, else the US average.", "kWh"
    )
    electricity_change_per_year = yearly_change(
        "Yearly change of electricity", "The yearly change of the electricity price. Default 0."
    )
    pue = Quantity(
        "Cooling overhead (PUE)",
        "Cooling overhead, as a factor on the energy. Default: by kind of machine.",
        "x",
        least=1,
        most=10,
    )
    colocation_per_kw_month = money(
        "Colocation", "Rack rent on power_w. Default: an estimate for servers, else 0.", "kW/month"
    )
    circuit_w = watts("Circuit", "The continuous power that the circuit or supply allows.", above=True)
    carbon_g_per_kwh = Quantity(
        "Site's carbon intensity", "Grams of CO2e per kWh at the site. Default: its grid.", "", most=1e4
    )


class Finance(Group):
    horizon_months = Whole(
        "Horizon", "The time over which costs are compared. Default 36.", "months", most=_MONTHS
    )
    discount_rate = Quantity("Discount rate", "The cost of capital. Default 0.", f"{SHARE}/year", most=1)
    tax_rate = share(
        "Tax on profit", "The tax on profit that costs and write-offs save. Default 0.", below=True
    )
    depreciation = Choice(
        "Depreciation", "How the purchase is written off. Default straight_line.", depreciation.METHODS
    )
    depreciation_years = Whole(
        "Written off over", "The years of a straight line. Default 5.", "years", most=50
    )


class Upgrade(Group):
    owned_gpu = Name(
        "Your GPU",
        "The GPU that you have. Hours are counted on it, unless reference_gpu is given.",
        "RTX 3090",
    )
    owned_gpu_count = _gpu_count("How many", "How many you have. Default: workload.gpu_count, else 1.")
    sale_price = money(
        "They would sell for",
        "What all of them together would sell for today. Default: the catalog's used price.",
    )
    owned_power_w = watts("Your power while busy", "Your whole machine at the wall while busy.")
    owned_idle_power_w = watts(
        "Your power while idle", "Your whole machine at the wall while not busy. 0 if it is switched off."
    )
    owned_upkeep_per_year = money(
        "Your upkeep", "Administration, support and repairs of your machine.", "year"
    )
    owned_relative_speed = speed(
        "Your machine's speed", "Your own measurement of your machine's throughput over the reference's."
    )
    owned_resale_value = money(
        "Your GPUs' later resale value", "What your GPUs would sell for at the horizon, if you keep them."
    )
    owned_electricity_price = money(
        "Your electricity price", "Per kWh, for your machine. Default: site.electricity_price.", "kWh"
    )
    owned_pue = Quantity(
        "Your cooling overhead (PUE)",
        "Cooling overhead of your machine. Default: site.pue.",
        "x",
        least=1,
        most=10,
    )
    owned_colocation_per_kw_month = money(
        "Your colocation", "Rack rent of your machine. Default: the site's.", "kW/month"
    )
    reuse_host = Flag(
        "Reuse your machine", "Whether new cards go into your machine where it can take them. Default true."
    )


class Ranges(
    Group, derived=range_ends(workload=Workload, buy=Buy, rent=Rent, api=Api, site=Site, finance=Finance)
):
    draws = Whole("Draws", "Random draws for the risk block. Default 2,000.", "", least=100, most=100_000)
    seed = Whole("Seed", "The seed of those draws. Default 0.", "", least=0, most=2**32 - 1)


class Request(Group):
    workload = Workload()
    buy = Buy()
    rent = Rent()
    api = Api()
    site = Site()
    finance = Finance()
    ranges = Ranges()
    upgrade = Upgrade()
    currency = Currency(
        "Currency", "The ISO 4217 code of all money in the request and the answer. Default USD.", "EUR"
    )
    exchange_rate = Quantity(
        "Exchange rate", "Units of the currency per US dollar. Default: the ECB's.", "", least=1e-6, most=1e7
    )
    catalog = Name("Price snapshot", "The id of a price snapshot to answer from. Default: the newest.")


def _of_group(group: str) -> Fields:
    return {name: field for name, field in Request.FIELDS.items() if name.rpartition(".")[0] == group}


TOP, RANGES, UPGRADE = _of_group(""), _of_group("ranges"), _of_group("upgrade")
CATALOG: Fields = {"catalog": TOP["catalog"]}
OF_RUNS = (
    *(f"workload.{name}" for name in ("train_tokens", "runs", "deadline_days", "restart_share")),
    *("buy.tokens_per_s", "rent.tokens_per_s"),
)
_OF_TRAFFIC = (
    *("requests_per_s", "requests_per_day", "service_hours_per_day", "use", "input_tokens", "output_tokens"),
    *("cached_share", "peak_factor", "spare_replicas", "capacity_requests_per_s", "gpus_per_replica"),
)
TRAFFIC: Fields = {
    name: field for name, field in Request.FIELDS.items() if name.rpartition(".")[2] in _OF_TRAFFIC
} | dict(_of_group("api"))
# Only a fleet takes these.
RESERVED: Fields = {
    name: field for name, field in Request.FIELDS.items() if name.startswith("rent.reserved_")
}
# What a buy-or-rent question takes beside traffic, and what the others do, whose work is in hours.
REQUEST: Fields = {
    name: field
    for name, field in Request.FIELDS.items()
    if name not in {*RANGES, *UPGRADE, *TRAFFIC, *RESERVED}
}
IN_HOURS: Fields = {name: field for name, field in REQUEST.items() if name not in OF_RUNS}
