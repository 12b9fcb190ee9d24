"""Per-token prices of hosted models, in US dollars for a million tokens."""

import contextlib
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from pricing.catalog import Catalog, bundled_catalog, per_catalog, recent_per_catalog
from pricing.currencies import per_usd
from pricing.names import UnknownName, name_key, nearest, shortened
from pricing.own.effective import own_source, why_unusable
from pricing.own.rows import OwnApiPrice
from pricing.performance.models import find_model
from pricing.rows import ApiPrice

_LONGEST_NAME = 200
# The date of a closed model's release. Prices are kept for the name without it.
RELEASE_SUFFIX = re.compile(r"[-@ ](\d{4}-\d\d-\d\d|\d\d-\d\d(\d\d)?|\d{8}|\d{3,4}|latest)$")
_VERSION_FIRST = re.compile(r"^(\d+)(haiku|sonnet|opus|fable)$")


@dataclass(frozen=True, slots=True)
class ApiProvider:
    TABLE: ClassVar[str] = "api_providers.csv"
    id: str
    aliases: tuple[str, ...]
    listed_as: tuple[str, ...]  # in the feed
    closed_models: tuple[str, ...]  # how the names of its own begin
    name: str = ""


class Tokens(NamedTuple):
    """One request."""

    input: float
    output: float
    cached_share: float = 0.0


USUAL_TOKENS = Tokens(3, 1)  # the mix by which price lists are commonly compared


def request_price(offer: ApiPrice, tokens: Tokens) -> float:
    """Cached input costs as much as the rest where no price is listed for it."""
    cached = offer.input_price if offer.cached_input_price is None else offer.cached_input_price
    input_price = (1 - tokens.cached_share) * offer.input_price + tokens.cached_share * cached
    return (tokens.input * input_price + tokens.output * offer.output_price) / 1e6


def api_offers(
    catalog: Catalog, model: str, providers: Collection[str] = (), tokens: Tokens = USUAL_TOKENS
) -> list[ApiPrice]:
    """Each provider's price for the model of this id, cheapest for such a request first."""
    offers = (
        offer for offer in by_model(catalog).get(model, ()) if not providers or offer.provider in providers
    )
    return sorted(offers, key=lambda offer: (request_price(offer, tokens), offer.provider))


def median_offer(cheapest_first: list[ApiPrice]) -> ApiPrice | None:
    """The middle provider's, or the cheaper of two. The user's own price outranks it."""
    own = [offer for offer in cheapest_first if offer.own]
    return own[0] if own else cheapest_first[(len(cheapest_first) - 1) // 2] if cheapest_first else None


def public_prices(catalog: Catalog) -> tuple[ApiPrice, ...]:
    """The bundled ones stand in where a snapshot has none."""
    return catalog.rows(ApiPrice) or bundled_catalog().rows(ApiPrice)


def api_providers(catalog: Catalog) -> tuple[ApiProvider, ...]:
    return catalog.rows(ApiProvider) or bundled_catalog().rows(ApiProvider)


@per_catalog
def _provider_names(catalog: Catalog) -> dict[str, str]:
    return {row.id: row.name for row in api_providers(catalog)}


def api_provider_name(catalog: Catalog, provider_id: str) -> str:
    return _provider_names(catalog).get(provider_id) or provider_id


@per_catalog
def by_model(catalog: Catalog) -> dict[str, list[ApiPrice]]:
    """Every price, with the user's own in place of the same provider's."""
    prices = {(row.model, row.provider): row for row in public_prices(catalog)}
    models = _model_ids(row.model for row in prices.values())
    providers = _provider_ids(catalog, ())
    for own in catalog.rows(OwnApiPrice):
        if not why_unusable(catalog, own):
            # A model or provider that was the user's alone may since have been listed.
            model = models.get(_model_key(own.model), own.model)
            provider = providers.get(name_key(own.provider), own.provider)
            prices[model, provider] = _in_dollars(catalog, own, provider, model)
    grouped: dict[str, list[ApiPrice]] = {}
    for (model, _), row in sorted(prices.items()):
        grouped.setdefault(model, []).append(row)
    return grouped


def _in_dollars(catalog: Catalog, own: OwnApiPrice, provider: str, model: str) -> ApiPrice:
    rate = per_usd(catalog, own.currency)
    return ApiPrice(
        provider=provider,
        model=model,
        input_price=own.input_price / rate,
        cached_input_price=None if own.cached_input_price is None else own.cached_input_price / rate,
        output_price=own.output_price / rate,
        source=own_source(catalog, own.output_price, own.currency),
        date=own.date or catalog.date,
        own=True,
        note=own.note,
    )


def _model_key(name: str) -> str:
    """`Sonnet 4.6`, `claude-4.6-sonnet` and `anthropic/claude-sonnet-4-6-20260217` are one model."""
    bare = RELEASE_SUFFIX.sub("", name[:_LONGEST_NAME].strip().casefold().rpartition("/")[2])
    return _VERSION_FIRST.sub(r"\2\1", name_key(bare).removesuffix("preview").removeprefix("claude"))


def _model_ids(models: Iterable[str]) -> dict[str, str]:
    # Where a model and its preview are both listed, the shorter name is the one that counts.
    return {_model_key(model): model for model in sorted(set(models), reverse=True)}


def is_only_an_api(catalog: Catalog, name: str) -> bool:
    """For a name that is no open model's."""
    return _model_key(name) in _model_ids(by_model(catalog))


@recent_per_catalog
def match_api_model(catalog: Catalog, name: str) -> str:
    """The id of an open model, whether or not anyone hosts it, or of a closed one that has a price."""
    if name in by_model(catalog):
        return name
    with contextlib.suppress(UnknownName):
        return find_model(catalog, name).id
    ids, key = _model_ids(by_model(catalog)), _model_key(name)
    if key in ids:
        return ids[key]
    begun = [model for model in by_model(catalog) if key and _model_key(model).startswith(key)]
    hint = ", ".join(begun[-5:] or nearest(key, ids))
    raise UnknownName(
        f"{shortened(name)} has no API price. The nearest are {hint}; /v1/api-prices lists all."
    )


def _provider_ids(catalog: Catalog, others: Iterable[str]) -> dict[str, str]:
    listed = {
        name_key(name): row.id
        for row in api_providers(catalog)
        for name in (row.id, row.name or row.id, *row.aliases, *row.listed_as)
    }
    return {name_key(other): other for other in others} | listed


@recent_per_catalog
def match_api_provider(catalog: Catalog, name: str) -> str:
    ids = _provider_ids(catalog, (own.provider for own in catalog.rows(OwnApiPrice)))
    if name_key(name) in ids:
        return ids[name_key(name)]
    [near] = nearest(name_key(name), ids, most=1)
    raise UnknownName(f"{shortened(name)} is not a known API provider. Did you mean {near}?")
