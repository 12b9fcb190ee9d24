"""The rows of the price tables. Money is in US dollars unless a row has a `currency`."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

PLANS = ("on_demand", "spot", "committed")
SECTORS = ("residential", "commercial", "industrial")


@dataclass(frozen=True, slots=True)
class Provider:
    TABLE: ClassVar[str] = "providers.csv"
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    marketplace: bool = False
    storage_price: float | None = None  # per GB-month
    storage_source: str = ""
    storage_date: datetime.date | None = None
    egress_price: float | None = None  # per GB
    egress_source: str = ""
    egress_date: datetime.date | None = None
    source: str = ""
    date: datetime.date | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class Offer:
    """One instance for rent. A per-GPU price with no known node size has `gpu_count` 1."""

    TABLE: ClassVar[str] = "offers.csv"
    provider: str
    instance: str
    region: str  # empty where the provider states none
    plan: str
    gpu: str
    gpu_count: int
    hourly_price: float  # the whole instance, without the upfront price
    source: str
    date: datetime.date
    upfront_price: float = 0.0  # due as each term starts
    commitment_months: int = 0
    marketplace: bool = False
    feed: str = ""  # the feed that read it
    own: bool = False  # the user's own price
    note: str = ""


@dataclass(frozen=True, slots=True)
class Region:
    """Where a provider's region lies. `place` is a country code or a US state such as `US-VA`."""

    TABLE: ClassVar[str] = "regions.csv"
    provider: str
    region: str
    place: str
    source: str
    date: datetime.date
    # Whether the provider's offers that state no region count as here. The site is known; its GPUs are not.
    takes_unstated: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class HardwarePrice:
    """One observed price of a card or, with `system_gpus`, of a whole machine with that many."""

    TABLE: ClassVar[str] = "hardware_prices.csv"
    gpu: str
    condition: str  # new or used
    price: float
    source: str
    date: datetime.date
    system_gpus: int = 0
    sold: bool = False  # a completed sale, not an ask
    own: bool = False
    note: str = ""
    country: str = "US"
    currency: str = "USD"
    vat_share: float = 0.0  # the rate of VAT that the price includes
    count: int | None = None  # the listings or sales behind it, at least; older snapshots do not say
    series: str = ""  # names prices that were taken in one way, and so can be compared over time
    basis: str = ""  # "list" for a maker's own price; "doubtful" for one that only shows a direction
    product: str = ""  # the name of a prebuilt machine
    feed: str = ""


@dataclass(frozen=True, slots=True)
class ApiPrice:
    """One provider's prices for a million tokens of one model."""

    TABLE: ClassVar[str] = "api_prices.csv"
    provider: str
    model: str  # for an open model, its id in models.csv
    input_price: float
    cached_input_price: float | None
    output_price: float
    source: str
    date: datetime.date  # when it was seen listed, not when it last changed
    own: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class ElectricityPrice:
    """The current price for one place and sector."""

    TABLE: ClassVar[str] = "electricity.csv"
    location: str
    sector: str
    price_per_kwh: float
    currency: str
    period: str
    source: str
    date: datetime.date  # the period's last day
    origin: str = "catalog"  # or estimate, with the reason in the note
    feed: str = ""
    own: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class ExchangeRate:
    TABLE: ClassVar[str] = "exchange_rates.csv"
    currency: str
    per_eur: float
    source: str
    date: datetime.date
