"""gpurentalprices.com's daily list of per-GPU prices, for the smaller clouds and marketplaces."""

import datetime
import re
import statistics
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest
from pricing.feeds.http import Client
from pricing.names import name_key
from pricing.rows import Provider
from pricing.shapes import node_sizes

_PLANS = {
    "on-demand": "on_demand",
    "secure": "on_demand",
    "community": "on_demand",
    "marketplace": "on_demand",
    "spot": "spot",
    "reserved": "committed",
}
# Its rows for these partly disagree with the providers' own lists, or leave out the host.
_NOT_TAKEN = ("aws", "azure", "gcp", "oci")
_HOST = re.compile(r"https?://(?:www\.)?([\w.-]{1,80})", re.ASCII)
_HOURS_PER_MONTH = 730


@dataclass(frozen=True, slots=True)
class _Product:
    """What a row prices. A marketplace has a row for each machine."""

    provider: Provider
    gpu: str
    plan: str
    months: int
    marketplace: bool
    sizes: tuple[int, ...]
    note: str
    source: str
    date: datetime.date


def read(client: Client, harvest: Harvest) -> None:
    reply = client.json("/adriannutiu/gpu-rental-prices/main/data/latest.json")
    known = harvest.catalog.rows(Provider)
    providers = {name_key(name): each for each in known for name in (each.id, *each.aliases)}
    prices: defaultdict[_Product, list[float]] = defaultdict(list)

    def read_row(row: Any) -> bool:
        name, kind = fields.text(row, "provider"), fields.text(row, "kind")
        provider = providers.get(name_key(name))
        if kind == "serverless" or (provider and provider.id in _NOT_TAKEN):
            return False
        if provider is None:  # Nothing in the reply says whether it is a cloud or a marketplace.
            raise fields.LeftOut("unknown provider", name)
        product = _product(row, reply, provider, harvest)
        if row.get("availability") == "out-of-stock":
            harvest.withdraw(provider.id, product.plan, product.date, product.gpu, product.months)
            raise fields.LeftOut("out of stock", provider.id)
        price = _price(row)
        prices[product].append(price)
        return True

    harvest.each(fields.items(reply, "offers"), read_row)
    harvest.each(prices, lambda product: _add(product, prices[product], harvest))


def _product(row: Any, reply: Any, provider: Provider, harvest: Harvest) -> _Product:
    kind, date = fields.text(row, "kind"), _date(row, reply, harvest)
    if kind not in _PLANS:
        raise fields.LeftOut("unknown kind of price", kind)
    plan = _PLANS[kind]
    if (provider.id, plan) == ("runpod", "spot"):
        raise fields.LeftOut("no longer sold", "runpod spot")
    if provider.id == "salad":  # Home PCs, which can drop out at any time whatever the priority paid for.
        plan = "spot"
        harvest.withdraw(provider.id, "on_demand", date)
    vram_gb = fields.number(row, "vram_gb") if row.get("vram_gb") else None
    gpu, note = harvest.gpu(provider.id, fields.text(row, "gpu"), vram_gb)
    marketplace = provider.marketplace or kind in ("community", "marketplace")
    sizes: tuple[int, ...] = ()
    if row.get("min_gpus"):
        least = fields.gpu_count(row, "min_gpus")
        known = node_sizes(harvest.catalog).get((provider.id, gpu, marketplace), ())
        sizes = (least, *(size for size in known if size > least))
    host = _HOST.match(str(row.get("source_url")))
    source = harvest.feed.source + (f", from {host[1]}" if host else "")
    months = _months(row) if plan == "committed" else 0
    return _Product(provider, gpu, plan, months, marketplace, sizes, note, source, date)


def _months(row: Any) -> int:
    terms = row.get("commitment")
    if not isinstance(terms, dict) or not terms.get("months") or row.get("rate_basis") == "starting-at":
        raise fields.LeftOut("reserved without a firm price and term")
    return fields.term_months(terms, "months")


def _price(row: Any) -> float:
    """Some monthly prices are spread over 720 hours, and a commitment is billed here for 730."""
    price, terms = fields.price(row, "usd_hr"), row.get("commitment")
    return price * 720 / _HOURS_PER_MONTH if "720 hours" in str(terms) else price


def _add(product: _Product, prices: list[float], harvest: Harvest) -> bool:
    listings = product.provider.marketplace and len(prices) > 1
    harvest.add_per_gpu(
        product.provider.id,
        product.gpu,
        product.plan,
        statistics.median(prices) if listings else min(prices),
        marketplace=product.marketplace,
        sizes=product.sizes,
        note=f"{product.note} Median of {len(prices)} listings." if listings else product.note,
        source=product.source,
        date=product.date,
        commitment_months=product.months,
    )
    return True


def _date(row: Any, reply: Any, harvest: Harvest) -> datetime.date:
    """The rows of a provider that could not be read are carried forward into each day's list."""
    states = reply.get("providers")
    state = states.get(row["provider"]) if isinstance(states, dict) else None
    stamps = ((row, "fetched_at"), (state, "last_verified"), (reply, "date"))
    dates = [
        fields.past_date(each, name, harvest.today)
        for each, name in stamps
        if isinstance(each, dict) and each.get(name)
    ]
    if not dates:
        raise fields.BadField("the row has no date")
    return min(dates)


FEED = Feed(
    "gpurentalprices",
    "https://raw.githubusercontent.com",
    "gpurentalprices.com (CC BY 4.0)",
    read,
    judged_whole=True,
)
