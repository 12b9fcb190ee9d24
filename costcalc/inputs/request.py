"""A checked request. `None` means that the user did not give the field; `schemas` describes each one."""

from typing import NamedTuple

TASKS = ("training", "inference", "llm_generation", "image_generation")
PRECISIONS = (32, 16, 8, 4)


class Workload(NamedTuple):
    utilization: float | None = None
    hours_per_day: float | None = None
    hours_per_week: float | None = None
    hours_per_month: float | None = None
    hours_total: float | None = None
    gpu_count: int | None = None
    reference_gpu: str | None = None
    pattern: str | None = None
    task: str | None = None
    precision: int | None = None
    min_vram_gb: float | None = None
    model: str | None = None
    parameters_b: float | None = None
    method: str | None = None
    context_tokens: int | None = None
    batch_size: int | None = None
    max_slowdown: float | None = None
    min_tokens_per_s: float | None = None
    needs_cuda: bool | None = None


class Buy(NamedTuple):
    gpu: str | None = None
    gpu_count: int | None = None
    gpu_price: float | None = None
    host_price: float | None = None
    system_price: float | None = None
    condition: str | None = None
    budget: float | None = None
    power_w: float | None = None
    idle_power_w: float | None = None
    power_limit_w: float | None = None
    upkeep_per_year: float | None = None
    resale_value: float | None = None
    lead_time_months: int | None = None
    surcharge: float | None = None
    relative_speed: float | None = None


class Rent(NamedTuple):
    gpu: str | None = None
    gpu_count: int | None = None
    providers: tuple[str, ...] | None = None
    regions: tuple[str, ...] | None = None
    instances: tuple[str, ...] | None = None
    plans: tuple[str, ...] | None = None
    marketplaces: bool | None = None
    hourly_price: float | None = None
    upfront_price: float | None = None
    commitment_months: int | None = None
    storage_gb: float | None = None
    storage_price: float | None = None
    egress_gb_per_month: float | None = None
    egress_price: float | None = None
    overhead_share: float | None = None
    price_change_per_year: float | None = None
    surcharge: float | None = None
    relative_speed: float | None = None
    overflow_price: float | None = None
    carbon_g_per_kwh: float | None = None


class Site(NamedTuple):
    location: str | None = None
    sector: str | None = None
    electricity_price: float | None = None
    electricity_change_per_year: float | None = None
    pue: float | None = None
    colocation_per_kw_month: float | None = None
    circuit_w: float | None = None
    carbon_g_per_kwh: float | None = None


class Finance(NamedTuple):
    horizon_months: int | None = None
    discount_rate: float | None = None
    tax_rate: float | None = None
    depreciation: str | None = None
    depreciation_years: int | None = None


class Ranges(NamedTuple):
    utilization_low: float | None = None
    utilization_high: float | None = None
    hourly_price_low: float | None = None
    hourly_price_high: float | None = None
    upfront_price_low: float | None = None
    upfront_price_high: float | None = None
    price_change_per_year_low: float | None = None
    price_change_per_year_high: float | None = None
    system_price_low: float | None = None
    system_price_high: float | None = None
    electricity_price_low: float | None = None
    electricity_price_high: float | None = None
    resale_value_low: float | None = None
    resale_value_high: float | None = None
    buy_speed_low: float | None = None
    buy_speed_high: float | None = None
    rent_speed_low: float | None = None
    rent_speed_high: float | None = None
    horizon_months_low: int | None = None
    horizon_months_high: int | None = None
    draws: int | None = None
    seed: int | None = None


class Request(NamedTuple):
    workload: Workload = Workload()
    buy: Buy = Buy()
    rent: Rent = Rent()
    site: Site = Site()
    finance: Finance = Finance()
    ranges: Ranges = Ranges()
    currency: str | None = None
    exchange_rate: float | None = None
    catalog: str | None = None
