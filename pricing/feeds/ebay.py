"""Asking prices of cards on eBay, through its Browse API. Only medians and counts are kept."""

import base64
import os
import statistics
from collections import defaultdict
from typing import Any

from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest
from pricing.feeds.http import Client
from pricing.feeds.titles import TitleFilter, model_of, search_words
from pricing.gpus import Gpu, gpu_table
from pricing.rows import HardwarePrice

SITES_VARIABLE = "EBAY_SITES"

# By country: the site's currency, and the VAT that its prices include.
_SITES = {
    "US": ("USD", 0.0),
    "DE": ("EUR", 0.19),
    "GB": ("GBP", 0.2),
    "FR": ("EUR", 0.2),
    "IT": ("EUR", 0.22),
    "ES": ("EUR", 0.21),
}
_GRAPHICS_CARDS = "27386"
# Open-box and refurbished cards count as used. Those sold for parts are not asked for.
_CONDITIONS = {"1000": "new"} | dict.fromkeys(
    ("1500", "2000", "2010", "2020", "2030", "2500", "3000"), "used"
)
_LEAST_LISTINGS = 3
_SPREAD = 2.5  # A price this many times off the median is of something else, whatever its title says.


def read(client: Client, harvest: Harvest) -> None:
    countries, token = _countries(), _token(client)
    cards = [gpu for gpu in gpu_table(harvest.catalog).rows if gpu.form_factor == "PCIe" and model_of(gpu)]
    for country in countries:
        with harvest.part(country):
            found = [(gpu, listing) for gpu in cards for listing in _search(client, token, gpu, country)]
            harvest.hardware += _medians(harvest, country, found)


def _countries() -> list[str]:
    named = os.environ.get(SITES_VARIABLE, "").upper().replace(",", " ").replace("UK", "GB").split()
    if not set(named) <= set(_SITES):
        raise fields.FeedError(f"{SITES_VARIABLE} may name only {', '.join(_SITES)}")
    return list(dict.fromkeys(named or _SITES))


def _token(client: Client) -> str:
    if ":" not in client.key:
        raise fields.FeedError(f"write {FEED.key_variable} as CLIENT_ID:CLIENT_SECRET")
    reply = client.json(
        "/identity/v1/oauth2/token",
        form={"grant_type": "client_credentials", "scope": "https://api.ebay.com/oauth/api_scope"},
        headers={"Authorization": f"Basic {base64.b64encode(client.key.encode()).decode()}"},
    )
    return str(fields.value(reply, "access_token"))


def _search(client: Client, token: str, gpu: Gpu, country: str) -> list[Any]:
    """The best 200 matches: the most that one page holds, and plenty for a median."""
    wanted = f"conditionIds:{{{'|'.join(_CONDITIONS)}}},buyingOptions:{{FIXED_PRICE}}"
    page = client.json(
        "/buy/browse/v1/item_summary/search",
        {
            "q": search_words(gpu),
            "category_ids": _GRAPHICS_CARDS,
            "filter": f"{wanted},itemLocationCountry:{country}",
            "limit": 200,
        },
        headers={"Authorization": f"Bearer {token}", "X-EBAY-C-MARKETPLACE-ID": f"EBAY_{country}"},
    )
    return fields.items(page, "itemSummaries") if fields.number(page, "total") else []


def _medians(harvest: Harvest, country: str, found: list[tuple[Gpu, Any]]) -> list[HardwarePrice]:
    currency, vat_share = _SITES[country]
    titles = {gpu: TitleFilter(gpu, gpu_table(harvest.catalog).rows) for gpu in dict(found)}
    asks: defaultdict[tuple[str, str], list[float]] = defaultdict(list)

    def read_row(match: tuple[Gpu, Any]) -> bool:
        gpu, row = match
        title, price = str(fields.value(row, "title")), fields.members(row, "price")
        condition = _CONDITIONS.get(str(row.get("conditionId")))
        # A group of variations shows the price of its cheapest.
        if not condition or "itemGroupType" in row or not titles[gpu].accepts(title):
            raise fields.LeftOut("not one working card of the model")
        if fields.text(price, "currency") != currency:
            raise fields.LeftOut("another currency")
        asks[gpu.id, condition].append(fields.price(price, "value"))
        return True

    harvest.each(found, read_row)
    usual = {key: _near_the_middle(prices) for key, prices in asks.items()}
    return [
        HardwarePrice(
            gpu,
            condition,
            round(statistics.median(prices), 2),
            FEED.source,
            harvest.today,
            country=country,
            currency=currency,
            vat_share=vat_share,
            count=len(prices),
            series="eBay asks",
            feed=FEED.name,
        )
        for (gpu, condition), prices in usual.items()
        if len(prices) >= _LEAST_LISTINGS
    ]


def _near_the_middle(prices: list[float]) -> list[float]:
    middle = statistics.median(prices)
    return [price for price in prices if middle / _SPREAD <= price <= middle * _SPREAD]


FEED = Feed(
    "ebay",
    "https://api.ebay.com",
    "Median asking price on eBay (api.ebay.com)",
    read,
    key_variable="EBAY_API_KEY",
    needs_key=True,
    size=10,
)
