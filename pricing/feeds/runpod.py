"""RunPod's GPU types: by GraphQL without a key, or from its successor, REST v2, with one."""

import itertools
from typing import Any

from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest
from pricing.feeds.http import Client

_QUERY = (
    "{ gpuTypes { id displayName memoryInGb secureCloud communityCloud securePrice communityPrice "
    "maxGpuCountSecureCloud maxGpuCountCommunityCloud } }"
)
_TIERS = ("secure", "community")
_POD_SIZES = (1, 2, 4, 8)


def read(client: Client, harvest: Harvest) -> None:
    rows = (
        fields.items(client.json("/v2/catalog/gpus", bearer=True), "gpus") if client.key else _types(client)
    )

    def read_tier(each: tuple[Any, str]) -> bool:
        row, tier = each
        return _read_tier(_in_graphql_names(row, tier) if client.key else row, tier, harvest)

    harvest.each(itertools.product(rows, _TIERS), read_tier)
    harvest.withdraw("runpod", "spot", harvest.today)  # RunPod no longer rents interruptible pods.


def _types(client: Client) -> list[Any]:
    try:
        reply = client.json("/graphql", post={"query": _QUERY})
        if isinstance(reply, dict) and reply.get("errors"):
            raise fields.FeedError("it answered with a GraphQL error")
        return fields.items(fields.members(reply, "data"), "gpuTypes")
    except fields.FeedError as error:
        raise fields.FeedError(f"{error}. If its GraphQL API has been retired, set RUNPOD_API_KEY") from None


def _in_graphql_names(row: Any, tier: str) -> dict[str, Any]:
    if not fields.flag(row, tier):
        return {f"{tier}Cloud": False}
    most = fields.members(row, "maxCount") if row.get("maxCount") else {}
    return {
        "id": fields.value(row, "id"),
        "memoryInGb": fields.number(row, "memory"),
        f"{tier}Cloud": True,
        f"{tier}Price": fields.value(fields.members(row, "price"), tier),
        f"maxGpuCount{tier.title()}Cloud": most.get(tier),
    }


def _read_tier(row: Any, tier: str, harvest: Harvest) -> bool:
    if not fields.flag(row, f"{tier}Cloud"):  # Its price is then a placeholder, however plausible.
        return False
    gpu, note = harvest.gpu("runpod", fields.text(row, "id"), fields.number(row, "memoryInGb"))
    price = fields.price(row, f"{tier}Price")
    largest = f"maxGpuCount{tier.title()}Cloud"
    sizes = [size for size in _POD_SIZES if row.get(largest) and size <= fields.number(row, largest)]
    harvest.add_per_gpu(
        "runpod", gpu, "on_demand", price, marketplace=tier == "community", sizes=sizes, note=note
    )
    return True


FEED = Feed(
    "runpod", "https://api.runpod.io", "RunPod API (api.runpod.io)", read, key_variable="RUNPOD_API_KEY"
)
