"""Azure's Retail Prices API: on-demand, spot and reserved Linux virtual machines."""

import dataclasses
import datetime
import re
from collections.abc import Iterator
from typing import Any

from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest, offer_key
from pricing.feeds.http import Client
from pricing.rows import Offer
from pricing.shapes import instance_types

_SIZES_PER_QUERY = 10  # keeps the filter short
_HOURS_PER_YEAR = 8760
_RESTRICTED_REGIONS = ("usgov", "usdod", "jio")
_OTHER_PRODUCTS = re.compile(r"windows|cloud ?services", re.IGNORECASE)
_METER = ("armSkuName", "armRegionName", "productName", "meterName", "type", "reservationTerm")

_Starts = dict[tuple[str, ...], datetime.date]  # of each meter, the day on which today's price began


def read(client: Client, harvest: Harvest) -> None:
    sizes = list(instance_types(harvest.catalog, "azure"))
    rows: dict[str, Any] = {}  # Paging by offset can repeat a row.
    for start in range(0, len(sizes), _SIZES_PER_QUERY):
        rows |= {repr(row): row for row in _items(client, sizes[start : start + _SIZES_PER_QUERY])}
    starts: _Starts = {}
    newest_first = sorted(rows.values(), key=_start_text, reverse=True)
    harvest.each(newest_first, lambda row: _read_row(row, starts, harvest))
    _drop_placeholders(harvest)


def _items(client: Client, sizes: list[str]) -> Iterator[Any]:
    wanted = " or ".join(f"armSkuName eq '{size}'" for size in sizes)
    page = client.json("/api/retail/prices", {"$filter": f"serviceName eq 'Virtual Machines' and ({wanted})"})
    followed = set()
    while True:
        yield from fields.items(page, "Items")
        if not (link := page.get("NextPageLink")):
            return
        if not isinstance(link, str) or link in followed:
            raise fields.FeedError("its next-page link does not lead on")
        followed.add(link)
        page = client.follow(link)


def _drop_placeholders(harvest: Harvest) -> None:
    """A spot meter at the on-demand price is no offer."""
    listed = {offer_key(offer): offer for offer in harvest.catalog.rows(Offer)} | harvest.offers
    for key, offer in list(harvest.offers.items()):
        firm = offer.plan == "spot" and listed.get(offer_key(dataclasses.replace(offer, plan="on_demand")))
        if firm and offer.hourly_price >= firm.hourly_price:
            del harvest.offers[key]


def _start_text(row: Any) -> str:
    return str(row.get("effectiveStartDate") or "") if isinstance(row, dict) else ""


def _is_in_force(row: Any, starts: _Starts, today: datetime.date) -> bool:
    """A meter's past and coming prices stand beside today's, and an old one need not have an end date."""
    start = fields.date(row, "effectiveStartDate") if _start_text(row) else datetime.date.min
    end = fields.date(row, "effectiveEndDate") if row.get("effectiveEndDate") else today
    meter = tuple(str(row.get(name)) for name in _METER)
    return start <= today <= end and starts.setdefault(meter, start) == start


def _read_row(row: Any, starts: _Starts, harvest: Harvest) -> object:
    size, region, meter = (fields.text(row, name) for name in ("armSkuName", "armRegionName", "meterName"))
    kind = fields.text(row, "type")
    if (
        kind == "DevTestConsumption"
        or _OTHER_PRODUCTS.search(fields.text(row, "productName"))
        or meter.endswith("Low Priority")
        or region.startswith(_RESTRICTED_REGIONS)
        or not size.startswith("Standard_N")
    ):
        return None
    shape = harvest.instance_type("azure", size)
    if not _is_in_force(row, starts, harvest.today):
        raise fields.LeftOut("not in force today")
    if fields.text(row, "unitOfMeasure") != "1 Hour" or row.get("currencyCode", "USD") != "USD":
        raise fields.BadField("the price is not in US dollars an hour")
    region, price = fields.label(row, "armRegionName"), fields.price(row, "retailPrice")
    if kind == "Consumption":
        return harvest.add(shape, "spot" if meter.endswith("Spot") else "on_demand", price, region)
    term = re.fullmatch(r"([1-9]) Years?", fields.text(row, "reservationTerm"))
    if kind != "Reservation" or not term:
        raise fields.BadField("the type or term of the price is unknown")
    # Whatever its unit says, a reservation's price is for the whole term.
    years = int(term[1])
    note = "Reservation: the term's price, spread over its hours."
    return harvest.add(
        shape, "committed", price / (years * _HOURS_PER_YEAR), region, commitment_months=12 * years, note=note
    )


FEED = Feed("azure", "https://prices.azure.com", "Azure Retail Prices API (prices.azure.com)", read)
