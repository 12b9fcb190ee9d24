"""LiteLLM's list of per-token prices, which volunteers keep.

The format: https://docs.litellm.ai/docs/provider_registration/add_model_pricing
"""

import contextlib
import re
from typing import Any

from pricing.api_prices import RELEASE_SUFFIX, USUAL_TOKENS, ApiProvider, api_providers, request_price
from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest
from pricing.feeds.http import Client
from pricing.names import UnknownName
from pricing.performance.models import find_model
from pricing.rows import ApiPrice

_CACHED = "cache_read_input_token_cost"
_NOT_MODELS = ("sample_spec", "fallback_generalizations")
# Closed models for other media, for one trade, or under a name that moves.
_SPECIAL = re.compile(
    r"audio|realtime|search|image|tts|live|vision|computer|robotics|omni|transcribe|custom|exp|beta|latest"
    r"|gemma|cyber|healthcare|law|rosalind|agent|reasoning"
)
# What hosts put around an open model's name: their own or its maker's, a tier, a revision.
_WRAPPING = re.compile(
    r"^(databricks-|zai-|(us\.|global\.)?(meta|qwen|google|openai|zai|minimax|moonshot|moonshotai|nvidia)\.)"
    r"|^us\.|(-(turbo|fast|ultra|maas|terminus|exp|v0\.\d|v?1:0))+$"
)


def read(client: Client, harvest: Harvest) -> None:
    entries = fields.parse_json(client.get("/BerriAI/litellm/main/model_prices_and_context_window.json"))
    if not isinstance(entries, dict):
        raise fields.FeedError("the reply is not an object of models")
    providers = {name: row for row in api_providers(harvest.catalog) for name in row.listed_as}

    def read_row(row: tuple[str, Any]) -> bool:
        key, entry = row
        if isinstance(entry, dict) and "litellm_provider" not in entry:
            return False
        # Vertex AI has a name for each maker whose models it hosts: vertex_ai-llama_models.
        provider = providers.get(fields.text(entry, "litellm_provider").partition("-")[0])
        if not provider or entry.get("mode") not in ("chat", "responses"):
            return False
        key = fields.label({"name": key}, "name")
        model = _model(harvest, provider, key)
        if model:
            _add(harvest, provider.id, model, key, entry)
        return bool(model)

    harvest.each(((key, entry) for key, entry in entries.items() if key not in _NOT_MODELS), read_row)


def _model(harvest: Harvest, provider: ApiProvider, key: str) -> str | None:
    """An open model that the catalog knows, or a closed one at its own maker."""
    if provider.id == "bedrock" and "/" in key:  # one region's copy
        return None
    folder, _, name = key.lower().rpartition("/")
    # Fireworks writes a point as p, and llama-v3p1 for Llama 3.1.
    bare = re.sub(r"(?<=\d)p(?=\d)", ".", _WRAPPING.sub("", name)).replace("llama-v", "llama-")
    with contextlib.suppress(UnknownName):
        model = find_model(harvest.catalog, bare).id
        # A coding model can have another's shape, but is sold as a product of its own.
        return model if ("coder" in bare) == ("coder" in model) else None
    is_closed = name.startswith(provider.closed_models) and folder in ("", *provider.listed_as)
    return name if is_closed and not (_SPECIAL.search(name) or RELEASE_SUFFIX.search(name)) else None


def _add(harvest: Harvest, provider: str, model: str, key: str, entry: dict[str, Any]) -> None:
    """Of a provider's several listings of one model, the cheapest stays."""
    if "deprecation_date" in entry and fields.text(entry, "deprecation_date") <= harvest.today.isoformat():
        raise fields.LeftOut("withdrawn")
    if "input_cost_per_token" not in entry and "output_cost_per_token" not in entry:
        raise fields.LeftOut("no price")
    offer = ApiPrice(
        provider=provider,
        model=model,
        input_price=_per_million(entry, "input_cost_per_token"),
        cached_input_price=_per_million(entry, _CACHED) if entry.get(_CACHED) else None,
        output_price=_per_million(entry, "output_cost_per_token"),
        source=harvest.feed.source,
        date=harvest.today,
        note=f"Listed as {key}",
    )
    if provider == "fireworks" and offer.input_price == offer.output_price:
        raise fields.LeftOut("the price of a size class, not an offer")
    known = harvest.api_prices.setdefault((model, provider), offer)
    if request_price(offer, USUAL_TOKENS) < request_price(known, USUAL_TOKENS):
        harvest.api_prices[model, provider] = offer


def _per_million(entry: dict[str, Any], name: str) -> float:
    return float(f"{fields.price(entry, name) * 1e6:.4g}")


FEED = Feed(
    "litellm", "https://raw.githubusercontent.com", "LiteLLM's price list (github.com/BerriAI/litellm)", read
)
