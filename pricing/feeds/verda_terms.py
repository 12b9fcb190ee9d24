"""Verda's commitments: its published discount for each term, off its on-demand prices."""

from typing import Any

from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest
from pricing.feeds.http import Client

_MONTHS_PER_UNIT = {"month": 1, "year": 12}


def read(client: Client, harvest: Harvest) -> None:
    discounts_percent: dict[int, float] = {}

    def read_term(row: Any) -> bool:
        if not fields.flag(row, "is_enabled"):
            return False
        months_each = _MONTHS_PER_UNIT.get(fields.text(row, "unit_name"), 0)
        percent = fields.number(row, "discount_percentage")
        if percent:
            discounts_percent[fields.term_months(row, "unit_value", months_each)] = percent
        return True

    harvest.each(_rows(client, "/v1/long-term/periods/instances"), read_term)
    harvest.each(_rows(client, "/v1/instance-types"), lambda row: _read_type(row, discounts_percent, harvest))


def _rows(client: Client, path: str) -> list[Any]:
    reply = client.json(path)
    if not isinstance(reply, list):
        raise fields.FeedError("the reply is not a list")
    return reply


def _read_type(row: Any, discounts_percent: dict[int, float], harvest: Harvest) -> bool:
    gpus = fields.members(row, "gpu")
    if not fields.number(gpus, "number_of_gpus"):
        return False
    if fields.text(row, "currency").lower() != "usd":
        raise fields.BadField("the price is not in US dollars")
    count, price = fields.gpu_count(gpus, "number_of_gpus"), fields.price(row, "price_per_hour")
    vram_gb = fields.number(fields.members(row, "gpu_memory"), "size_in_gigabytes") / count
    gpu, note = harvest.gpu("verda", fields.text(row, "model"), vram_gb)
    for months, percent in discounts_percent.items():
        harvest.add(
            harvest.shape("verda", gpu, count),
            "committed",
            price * (1 - percent / 100),
            commitment_months=months,
            note=f"Computed: published as {percent:g}% off on-demand. {note}".strip(),
        )
    return True


FEED = Feed("verdaterms", "https://api.verda.com", "Verda API (api.verda.com)", read)
