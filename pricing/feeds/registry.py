"""Which feeds exist, and which of them a user's names and addresses mean."""

import contextlib
from collections.abc import Mapping, Sequence

from pricing.catalog import Catalog
from pricing.feeds import (
    aws,
    azure,
    ebay,
    ecb,
    eia,
    eurostat,
    gpurentalprices,
    lambda_cloud,
    litellm,
    oci,
    runpod,
    skypilot,
    vast,
)
from pricing.feeds.feed import Feed
from pricing.names import UnknownName, name_key, nearest, shortened
from pricing.providers import match_provider
from pricing.rows import Offer

# Providers' own feeds come first: they are merged in this order.
FEEDS = {
    feed.name: feed
    for feed in (
        *(module.FEED for module in (aws, azure, oci, runpod, vast, lambda_cloud)),
        *(skypilot.feed(cloud, [cloud]) for cloud in skypilot.OWN_CLOUDS),
        skypilot.feed("skypilot", skypilot.CLOUDS),
        *(module.FEED for module in (gpurentalprices, eurostat, ecb, eia, ebay, litellm)),
    )
}


def feed_name(catalog: Catalog, name: str) -> str:
    """The feed of this name, or the one that reads the provider of this name."""
    if name_key(name) in FEEDS:
        return name_key(name)
    with contextlib.suppress(UnknownName):
        provider = match_provider(catalog, name)
        for each in (provider, *(offer.feed for offer in catalog.rows(Offer) if offer.provider == provider)):
            if each in FEEDS:
                return each
    [near] = nearest(name_key(name), {known: known for known in FEEDS}, most=1)
    raise UnknownName(
        f"No feed reads {shortened(name)}. Did you mean {near}? The feeds are {', '.join(FEEDS)}."
    )


def chosen_feeds(names: Sequence[str], urls: Mapping[str, str]) -> list[tuple[Feed, str]]:
    """The named feeds, by default all, each with the address to read it from."""
    wanted = set(names) or set(FEEDS) - set(skypilot.OWN_CLOUDS)
    feeds = dict(FEEDS)
    if "skypilot" in wanted:  # A cloud that has a name or address of its own is not read twice.
        wanted |= set(skypilot.OWN_CLOUDS) & set(urls)
        feeds["skypilot"] = skypilot.feed(
            "skypilot", [each for each in skypilot.CLOUDS if each not in wanted & set(skypilot.OWN_CLOUDS)]
        )
    return [
        (feed, urls.get(name) or urls.get(feed.label) or feed.origin)
        for name, feed in feeds.items()
        if name in wanted
    ]
