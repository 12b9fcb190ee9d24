"""Vast.ai's listings, as the median of its verified hosts for each GPU and machine size."""

import statistics
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Any

from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest
from pricing.feeds.http import Client

# It allows ten requests a minute, so each asks for a few GPUs.
_QUERIES = (
    ("H100 SXM", "H100 NVL", "H100 PCIE", "H200", "H200 NVL", "B200", "B300"),
    ("A100 SXM4", "A100 PCIE", "L40S", "L40", "L4", "A40", "A10"),
    ("RTX PRO 6000 WS", "RTX PRO 6000 S", "RTX 6000Ada", "RTX A6000", "RTX A5000", "RTX A4000"),
    ("RTX 5090",),
    ("RTX 4090",),
    ("RTX 3090", "RTX 3090 Ti", "RTX 3080", "RTX 3060"),
    ("RTX 5080", "RTX 5070 Ti", "RTX 5070", "RTX 5060 Ti"),
    ("RTX 4080", "RTX 4080S", "RTX 4070", "RTX 4070S", "RTX 4070 Ti", "RTX 4060 Ti"),
)
_MOST_LISTINGS = 500
_LISTINGS_WITHOUT_KEY = 64  # whatever the limit asked for, and with no sign that there are more
_MOST_REQUESTS = 26  # At ten a minute, thirty fit into a feed's time. The rest are for retries.


def read(client: Client, harvest: Harvest) -> None:
    listings: dict[tuple[str, ...], dict[str, Any]] = {names: {} for names in _QUERIES}
    waiting = deque((names, 0.0) for names in _QUERIES)
    for _ in range(_MOST_REQUESTS):
        if not waiting:
            break
        names, least_price = waiting.popleft()
        found, has_more = _page(client, names, least_price)
        listings[names] |= {_identity(row): row for row in found}
        if not has_more:
            continue
        if (reached := _price_reached(found)) > least_price:
            waiting.append((names, reached))
        else:
            harvest.cut_short = True
            harvest.notes.append(
                f"{', '.join(names)}: medians of the first {len(listings[names]):,} listings"
            )
    for names, _ in waiting:  # A median of the cheapest listings alone would be too low.
        harvest.cut_short = True
        harvest.notes.append(f"{', '.join(names)}: too many listings to read in time; set VAST_API_KEY")
        del listings[names]
    _add_medians({key: row for each in listings.values() for key, row in each.items()}.values(), harvest)


def _page(client: Client, names: tuple[str, ...], least_price: float) -> tuple[list[Any], bool]:
    """Listings from this price up, and whether there may be more. The API has no paging of its own."""
    query = {
        "gpu_name": {"in": names},
        "rentable": {"eq": True},
        "verified": {"eq": True},
        "dph_total": {"gte": least_price},
        "order": [["dph_total", "asc"]],
        "type": "ondemand",
        "limit": _MOST_LISTINGS,
    }
    reply = client.json("/api/v0/bundles/", post=query, bearer=bool(client.key))
    found = fields.items(reply, "offers")
    return found, len(found) >= _LISTINGS_WITHOUT_KEY or bool(reply.get("truncated"))


def _identity(row: Any) -> str:
    """A listing comes again on the next page, perhaps with a new score."""
    return repr(row.get("id", row) if isinstance(row, dict) else row)


def _price_reached(page: list[Any]) -> float:
    try:
        return fields.number(page[-1], "dph_total")
    except (fields.BadField, IndexError):
        return 0


def _add_medians(listings: Iterable[Any], harvest: Harvest) -> None:
    prices: defaultdict[tuple[str, int, str], list[float]] = defaultdict(list)

    def read_row(row: Any) -> bool:
        if fields.text(row, "verification") != "verified" or not fields.flag(row, "rentable"):
            raise fields.LeftOut("host not verified or not rentable")
        gpu, _ = harvest.gpu("vast", fields.text(row, "gpu_name"), fields.number(row, "gpu_ram") / 1024)
        count, price = fields.gpu_count(row, "num_gpus"), fields.price(row, "dph_total")
        # A lowest bid above the on-demand price is a host's way of refusing bids.
        if row.get("min_bid") and 0 < fields.number(row, "min_bid") < price:
            prices[gpu, count, "spot"].append(fields.number(row, "min_bid"))
        prices[gpu, count, "on_demand"].append(price)
        return True

    def add_median(key: tuple[str, int, str]) -> object:
        (gpu, count, plan), found = key, prices[key]
        note = f"Median of {len(found)} verified listings." if found[1:] else "A single verified listing."
        shape = harvest.shape("vast", gpu, count)
        return harvest.add(shape, plan, statistics.median(found), marketplace=True, note=note)

    harvest.each(listings, read_row)
    harvest.each(prices, add_median)


FEED = Feed(
    "vast",
    "https://console.vast.ai",
    "Vast.ai API (console.vast.ai)",
    read,
    key_variable="VAST_API_KEY",
    rate=(10, 60),
)
