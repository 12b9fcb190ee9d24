"""Every field of a request: its unit, limits and meaning. `questions.request` holds the checked values."""

from collections.abc import Mapping
from typing import Any

from marshmallow.fields import Field

from costcalc import limits
from costcalc.inputs import model_size
from costcalc.inputs.request import PRECISIONS, TASKS
from costcalc.model import depreciation
from costcalc.model.units import HOURS_PER_MONTH, HOURS_PER_WEEK
from costcalc.questions.uncertainty import INPUTS
from costcalc.schemas.fields import (
    SHARE,
    Choice,
    Currency,
    Flag,
    Name,
    Quantity,
    Several,
    Whole,
    gpu_count,
    money,
    share,
    speed,
    watts,
    yearly_change,
)
from pricing.rows import PLANS, SECTORS

Fields = Mapping[str, Field[Any]]  # by dotted name

_MONTHS = limits.HORIZON_MONTHS


def group(name: str, /, **members: Field[Any]) -> dict[str, Field[Any]]:
    return {f"{name}.{member}": field for member, field in members.items()}


def _hours(description: str, unit: str, most: float) -> Quantity:
    return Quantity(description, unit, most=most, above=True)


WORKLOAD = group(
    "workload",
    utilization=share("The share of all hours in which the GPUs are busy.", above=True),
    hours_per_day=_hours("Busy hours a day, on every day of the week.", "h/day", 24),
    hours_per_week=_hours("Busy hours a week.", "h/week", HOURS_PER_WEEK),
    hours_per_month=_hours("Busy hours a month.", "h/month", HOURS_PER_MONTH),
    hours_total=_hours("Busy hours in all, spread over the horizon.", "h", _MONTHS * HOURS_PER_MONTH),
    gpu_count=gpu_count("GPUs busy at once. Default: the count to buy or rent, else what the model takes."),
    reference_gpu=Name(
        "The GPU that the hours were counted on. Default: the GPU to buy or rent, "
        "else one by the memory needed.",
        "RTX 4090",
    ),
    pattern=Choice(
        "batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive: "
        "the hours are fixed.",
        ("batch", "interactive"),
    ),
    task=Choice("What the GPUs do. Default training. llm_generation is one stream of tokens.", TASKS),
    precision=Whole("Bits in each weight. Default 16.", "bits", least=4, most=32, among=PRECISIONS),
    min_vram_gb=Quantity("Memory needed on each GPU, as marketed.", "GB", most=1e6),
    model=Name("A model from which the memory is worked out. /v1/models lists them.", "Llama 3.1 70B"),
    parameters_b=Quantity("A model's size in billions of parameters.", "B", most=1e5, above=True),
    method=Choice("How the model is trained.", model_size.METHODS),
    context_tokens=Whole("Tokens in one sequence.", "tokens", most=100_000_000),
    batch_size=Whole("Sequences or images at once. Default 1.", "", most=1_000_000),
    max_slowdown=Quantity(
        "The search leaves out setups more than this many times slower than the reference. Default 1.5.",
        "x",
        least=0.001,
        most=1e6,
    ),
    min_tokens_per_s=Quantity(
        "For llm_generation with a model: the slowest stream that will do. It replaces max_slowdown.",
        "tokens/s",
        most=1e6,
        above=True,
    ),
    needs_cuda=Flag("Whether the software needs CUDA. Default true, which leaves AMD out."),
)

BUY = group(
    "buy",
    gpu=Name("The GPU to buy. Without it the catalog is searched.", "RTX 3090"),
    gpu_count=gpu_count("GPUs to buy. Default: as many as the workload takes."),
    gpu_price=money("The price of each GPU. Needs buy.gpu.", "GPU"),
    host_price=money("The rest of the machine, or of all machines. 0 if you have a PC for the cards."),
    system_price=money("The whole purchase, instead of gpu_price and host_price."),
    condition=Choice("Whether used hardware will do. Default any.", ("new", "used", "any")),
    budget=money("The most that the purchase may cost, with its surcharge."),
    power_w=watts("The whole purchase at the wall while busy."),
    idle_power_w=watts("The whole purchase at the wall while not busy. 0 if it is switched off."),
    power_limit_w=watts("A limit on each GPU. Changes speed, and power unless power_w is given.", above=True),
    upkeep_per_year=money("Administration, support and repairs.", "year"),
    resale_value=money("What the purchase sells for at the horizon."),
    lead_time_months=Whole(
        "Months until it arrives; the work is rented meanwhile.", "months", least=0, most=_MONTHS
    ),
    surcharge=share("A share added to the purchase, such as sales tax. Default 0."),
    relative_speed=speed("Your own measurement of the bought setup's throughput over the reference's."),
)

RENT = group(
    "rent",
    gpu=Name("The GPU to rent. A family, such as H100, means any of its members.", "H100"),
    gpu_count=gpu_count("GPUs to rent. Default: as many as the workload takes."),
    providers=Several(Name("Only these providers. /v1/providers lists them.", "aws")),
    regions=Several(
        Name("Only these regions, or those in these countries or US states, or in the EU.", "EU")
    ),
    instances=Several(Name("Only these instance types.", "p5.48xlarge")),
    plans=Several(Choice("The plans to consider. Default on_demand.", PLANS)),
    marketplaces=Flag("Whether private hosts (Vast, RunPod Community) count. Default false."),
    hourly_price=money("Your own quote for the whole rented setup, instead of the catalog.", "h"),
    upfront_price=money("Your quote's payment at the start of each term. Needs commitment_months."),
    commitment_months=Whole(
        "The term of your quote, or of the offers to search.", "months", least=0, most=_MONTHS
    ),
    storage_gb=Quantity("Storage, billed whether the instance runs or not. Default 0.", "GB", most=1e9),
    storage_price=money("Per GB-month. Default: the provider's.", "GB/month"),
    egress_gb_per_month=Quantity("Data sent out of the cloud. Default 0.", "GB/month", most=1e9),
    egress_price=money("Per GB. Default: the provider's.", "GB"),
    overhead_share=share("Hours billed on top of the work. Default 0; on spot, a loss for restarts."),
    price_change_per_year=yearly_change("The yearly change of rents. Default 0."),
    surcharge=share("A share added to every rental cost, such as VAT or a university's overhead. Default 0."),
    relative_speed=speed("Your own measurement of the rented setup's throughput over the reference's."),
    overflow_price=money(
        "The rent for one hour of the workload that an owned machine cannot take. "
        "Default: your quote, else the cheapest on-demand offer.",
        "h",
    ),
    carbon_g_per_kwh=Quantity(
        "Grams of CO2e per kWh in the cloud. Default: its region's grid.", "", most=1e4
    ),
)

SITE = group(
    "site",
    location=Name("A country or US state. Gives the electricity price and carbon intensity.", "US-CA"),
    sector=Choice("The tariff. Default: residential for a desktop, else commercial.", SECTORS),
    electricity_price=money("Per kWh. Default: the location's, else the US average.", "kWh"),
    electricity_change_per_year=yearly_change("The yearly change of the electricity price. Default 0."),
    pue=Quantity(
        "Cooling overhead, as a factor on the energy. Default: by kind of machine.", "x", least=1, most=10
    ),
    colocation_per_kw_month=money(
        "Rack rent on power_w. Default: an estimate for servers, else 0.", "kW/month"
    ),
    circuit_w=watts("The continuous power that the circuit or supply allows.", above=True),
    carbon_g_per_kwh=Quantity("Grams of CO2e per kWh at the site. Default: its grid.", "", most=1e4),
)

FINANCE = group(
    "finance",
    horizon_months=Whole("The time over which costs are compared. Default 36.", "months", most=_MONTHS),
    discount_rate=Quantity("The cost of capital. Default 0.", f"{SHARE}/year", most=1),
    tax_rate=share("The tax on profit that costs and write-offs save. Default 0.", below=True),
    depreciation=Choice("How the purchase is written off. Default straight_line.", depreciation.METHODS),
    depreciation_years=Whole("The years of a straight line. Default 5.", "years", most=50),
)

CATALOG: Fields = {"catalog": Name("The id of a price snapshot to answer from. Default: the newest.")}

TOP: Fields = {
    "currency": Currency("The ISO 4217 code of all money in the request and the answer. Default USD.", "EUR"),
    "exchange_rate": Quantity(
        "Units of the currency per US dollar. Default: the ECB's.", "", least=1e-6, most=1e7
    ),
    **CATALOG,
}

REQUEST: Fields = {**WORKLOAD, **BUY, **RENT, **SITE, **FINANCE, **TOP}


def _range_end(field_name: str, end: str) -> Field[Any]:
    like = REQUEST[field_name]
    assert isinstance(like, Quantity)
    description = f"The {end} value of {field_name}."
    if isinstance(like, Whole):
        return Whole(description, like.unit, least=int(like.least), most=int(like.most))
    return Quantity(description, like.unit, least=like.least, most=like.most, above=like.above)


RANGES = group(
    "ranges",
    **{
        f"{name}_{end}": _range_end(each.field, end)
        for name, each in INPUTS.items()
        for end in ("low", "high")
    },
    draws=Whole("Random draws for the risk block. Default 2,000.", "", least=100, most=100_000),
    seed=Whole("The seed of those draws. Default 0.", "", least=0, most=2**32 - 1),
)
