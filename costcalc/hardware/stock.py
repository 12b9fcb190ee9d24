"""What is for sale: each current price, then one unpriced row for each GPU, for users who bring their own."""

import numpy as np

from pricing.catalog import Catalog, per_catalog
from pricing.gpus import gpu_table
from pricing.hardware import CurrentPrice, current_prices


class Stock:
    def __init__(self, catalog: Catalog) -> None:
        table = gpu_table(catalog)
        priced = [price for price in current_prices(catalog) if price.gpu in table.index]
        self.first_unpriced = len(priced)
        self.prices: list[CurrentPrice | None] = [*priced, *[None] * len(table.rows)]
        gpus = [*(table.by_id[price.gpu] for price in priced), *table.rows]
        self.gpu = np.array([table.index[gpu.id] for gpu in gpus])
        self.price = np.array([price.price if price else 0.0 for price in self.prices])
        self.system_gpus = np.array([price.system_gpus if price else 0 for price in self.prices])
        self.used = np.array([price is not None and price.condition == "used" for price in self.prices])
        self.launch_price = np.array([gpu.launch_price or np.inf for gpu in gpus])
        self.module = np.array([gpu.is_module for gpu in gpus])
        self.passive = np.array([gpu.cooling == "passive" for gpu in gpus])
        self.appliance = np.array([gpu.form_factor == "system" for gpu in gpus])
        self.priced = np.arange(len(gpus)) < self.first_unpriced
        self.priced_whole = ~self.module | (self.system_gpus > 0)  # modules come only in their server

    def unpriced_row(self, gpu: int) -> int:
        return self.first_unpriced + gpu


@per_catalog
def stock(catalog: Catalog) -> Stock:
    return Stock(catalog)
