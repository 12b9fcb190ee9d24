"""The user's own prices, stored as given: in their own currency and in tables that no refresh touches.

Each row has a `key`. A price imported later replaces the one with the same key.
"""

import datetime
from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class OwnOffer:
    TABLE: ClassVar[str] = "own_offers.csv"
    provider: str
    instance: str
    region: str  # empty for every region
    plan: str
    gpu: str
    gpu_count: int
    hourly_price: float  # the whole instance, without the upfront price
    upfront_price: float = 0.0
    commitment_months: int = 0
    currency: str = "USD"
    date: datetime.date | None = None  # None only until it is imported
    note: str = ""
    provider_name: str = ""  # as written, for a provider that the catalog does not list

    @property
    def key(self) -> tuple[object, ...]:
        instance, region = self.instance.casefold(), self.region.casefold()
        return self.provider, instance, region, self.plan, self.gpu, self.gpu_count, self.commitment_months


@dataclass(frozen=True, slots=True)
class OwnHardwarePrice:
    """A quote for one card or, with `system_gpus`, for a whole machine with that many."""

    TABLE: ClassVar[str] = "own_hardware_prices.csv"
    gpu: str
    condition: str
    price: float
    system_gpus: int = 0
    currency: str = "USD"
    date: datetime.date | None = None
    note: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        return self.gpu, self.condition, self.system_gpus


@dataclass(frozen=True, slots=True)
class OwnTariff:
    TABLE: ClassVar[str] = "own_electricity.csv"
    location: str
    sector: str  # empty for every sector
    price_per_kwh: float
    currency: str = "USD"
    date: datetime.date | None = None
    note: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        return self.location, self.sector


@dataclass(frozen=True, slots=True)
class OwnDiscount:
    TABLE: ClassVar[str] = "own_discounts.csv"
    provider: str
    plan: str  # empty for every plan, and for storage and egress too
    discount: float
    date: datetime.date | None = None
    note: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        return self.provider, self.plan


@dataclass(frozen=True, slots=True)
class OwnApiPrice:
    """Prices for a million tokens."""

    TABLE: ClassVar[str] = "own_api_prices.csv"
    provider: str
    model: str
    input_price: float
    cached_input_price: float | None
    output_price: float
    currency: str = "USD"
    date: datetime.date | None = None
    note: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        return self.provider, self.model


OwnPrice = OwnOffer | OwnHardwarePrice | OwnTariff | OwnDiscount | OwnApiPrice

KINDS: dict[str, type[OwnPrice]] = {
    "offers": OwnOffer,
    "hardware": OwnHardwarePrice,
    "electricity": OwnTariff,
    "discounts": OwnDiscount,
    "api": OwnApiPrice,
}
