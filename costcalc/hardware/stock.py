"""What is for sale: each current price, then one unpriced row for each GPU, for users who bring their own."""

import numpy as np

from pricing.catalog import Catalog, per_catalog, recent_per_catalog
from pricing.defaults import default_value
from pricing.gpus import gpu_table
from pricing.hardware import current_prices, prebuilt_prices
from pricing.hardware.evidence import CurrentPrice
from pricing.offers import STALE_PRICE_DAYS

FRESH, UPDATED, THIN = range(3)  # how well a price is founded
_DOZENS = 24


class Stock:
    def __init__(self, catalog: Catalog, prices: tuple[CurrentPrice, ...]) -> None:
        table = gpu_table(catalog)
        priced = [price for price in prices if price.gpu in table.index]
        self.catalog, self.first_unpriced = catalog, len(priced)
        self.prices: list[CurrentPrice | None] = [*priced, *[None] * len(table.rows)]
        self.gpus = gpus = [*(table.by_id[price.gpu] for price in priced), *table.rows]
        self.gpu = np.array([table.index[gpu.id] for gpu in gpus])
        self.price = np.array([price.price if price else 0.0 for price in self.prices])
        self.system_gpus = np.array([price.system_gpus if price else 0 for price in self.prices])
        self.used = np.array([price is not None and price.condition == "used" for price in self.prices])
        self.own = np.array([price is None or price.own for price in self.prices])
        self.evidence = np.array([evidence_of(catalog, price) for price in self.prices])
        listings = np.array([price.count if price else 1 for price in self.prices])
        units = np.maximum(listings * default_value(catalog, "used_units_per_listing"), _DOZENS)
        # The most GPUs that a price can be trusted for.
        self.supply = np.where(self.used & ~self.own, units * np.maximum(self.system_gpus, 1), np.inf)
        self.launch_price = np.array([gpu.launch_price or np.inf for gpu in gpus])
        self.module = np.array([gpu.is_module for gpu in gpus])
        self.passive = np.array([gpu.cooling == "passive" for gpu in gpus])
        most_w = default_value(catalog, "rack_most_fan_cooled_w")
        too_hot = np.array([gpu.cooling == "active" and gpu.board_power_w > most_w for gpu in gpus])
        self.appliance = np.array([gpu.form_factor == "system" for gpu in gpus])
        self.wall_power_w = np.array([gpu.wall_power_w or 0.0 for gpu in gpus])  # 0 where it is not known
        self.wall_idle_w = np.array([gpu.wall_idle_w or 0.0 for gpu in gpus])
        self.priced = np.arange(len(gpus)) < self.first_unpriced
        self.priced_whole = ~self.module | (self.system_gpus > 0)  # modules come only in their server
        self.is_card = ~self.module & ~self.appliance & (self.system_gpus == 0)
        self.suits_rack = ~(self.is_card & too_hot)

    def has_price(self, gpu: int) -> bool:
        return bool((self.gpu[: self.first_unpriced] == gpu).any())

    def unpriced_row(self, gpu: int) -> int:
        return self.first_unpriced + gpu


def evidence_of(catalog: Catalog, price: CurrentPrice | None) -> int:
    if price is None or price.own:
        return FRESH
    if not price.well_founded:
        return THIN
    return UPDATED if (catalog.date - price.date).days > STALE_PRICE_DAYS else FRESH


@per_catalog
def _stock_of(catalog: Catalog, prices: tuple[CurrentPrice, ...]) -> Stock:
    return Stock(catalog, prices)


@recent_per_catalog
def stock(catalog: Catalog, country: str = "US", prebuilt: str = "") -> Stock:
    """For a buyer in this country, or of this one machine. Countries with like prices share one."""
    return _stock_of(
        catalog, prebuilt_prices(catalog, prebuilt) if prebuilt else current_prices(catalog, country)
    )
