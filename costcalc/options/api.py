"""The third side of a question in tokens: each provider's API for the model, or the user's own prices."""

from dataclasses import dataclass

import numpy as np

from costcalc.hardware.candidates import Candidates
from costcalc.hardware.filter import Obstacle
from costcalc.inputs.asked import Names
from costcalc.inputs.notes import Source
from costcalc.inputs.settle import Inputs
from costcalc.inputs.site import vat_source
from costcalc.model.traffic import ApiTerms, Traffic
from costcalc.model.units import Numbers
from costcalc.options.defaults import Default, Settled, Settler
from costcalc.options.option import Option, Side, priced
from pricing.api_prices import (
    Tokens,
    api_offers,
    api_provider_name,
    match_api_model,
    match_api_provider,
    median_offer,
)
from pricing.catalog import Catalog
from pricing.names import one_of
from pricing.performance.models import find_model
from pricing.rows import ApiPrice


@dataclass(frozen=True, eq=False)
class Endpoints(Candidates):
    """APIs for one model, which have no GPU that the user sees."""

    model: str | None
    provider: Numbers
    offer: Numbers  # an `ApiPrice`; None at the prices of the request
    public: Numbers


Api = Option[Endpoints, ApiTerms]


def _listed(name: str) -> Default[Endpoints]:
    def value(inputs: Inputs, endpoints: Endpoints, settled: Settled) -> Numbers:
        if endpoints.offer is None:
            return settled["input_price"]
        prices = [(getattr(offer, name), offer.input_price) for offer in endpoints.offer]
        return np.array([usual if price is None else price for price, usual in prices]) * inputs.per_usd

    def source(inputs: Inputs, endpoint: Endpoints) -> Source:
        offer = endpoint.offer
        if offer is None or getattr(offer, name) is None:
            return Source("default", "None is known, so the input price")
        return Source("catalog", offer.source, offer.date)

    return Default(f"api.{name}", value, source)


CALLING: Settler[Endpoints, ApiTerms] = Settler(
    ApiTerms,
    ("api",),
    *map(_listed, ("input_price", "cached_input_price", "output_price")),
    Default("api.price_change_per_year"),
    Default(
        "api.surcharge",
        lambda inputs, endpoints, _: inputs.vat_rate * endpoints.public,
        lambda inputs, one: vat_source(inputs) if inputs.vat_rate and one.public else Source(),
    ),
)


def served_model(inputs: Inputs) -> str | None:
    """The id of the workload's model."""
    name = inputs.request.workload.model
    return name and find_model(inputs.catalog, name).id


def _priced(inputs: Inputs, traffic: Traffic, endpoints: Endpoints) -> Api:
    terms = CALLING.settle(
        inputs,
        endpoints,
        input_tokens=traffic.input_tokens,
        output_tokens=traffic.output_tokens,
        cached_share=traffic.cached_share,
    )
    return priced(endpoints, terms, terms.duty(traffic), inputs.finance)


def _none_known(catalog: Catalog, model: str | None, others: list[ApiPrice]) -> Obstacle:
    own = "api.input_price and api.output_price"
    if others:
        hosts = one_of(sorted(api_provider_name(catalog, offer.provider) for offer in others))
        return Obstacle("api.providers", f"these providers list no price for {model}. Try {hosts}.")
    unknown = f"no provider lists a price for {model}" if model else "APIs are priced by a model's name"
    return Obstacle("api.model", f"{unknown}. Give api.model, or {own}.")


def calling(inputs: Inputs, traffic: Traffic) -> Side[Endpoints, ApiTerms]:
    """The user's prices, else the median provider's: the cheapest often serves a narrower model, or few."""
    api, catalog = inputs.request.api, inputs.catalog
    if api.input_price is not None:  # names are then only labels
        provider = api.providers[0] if api.providers and len(api.providers) == 1 else None
        model = api.model or served_model(inputs)
        own = Endpoints(catalog, False, 0, 0, 0, 1.0, model, provider, None, public=False)
        return Side(_priced(inputs, traffic, own))
    names = Names(catalog)
    model = names.one("api.model", match_api_model, api.model) or served_model(inputs)
    providers = names.each("api.providers", match_api_provider, api.providers)
    names.refuse_unknown()
    tokens = Tokens(traffic.input_tokens, traffic.output_tokens, traffic.cached_share)
    offers = api_offers(catalog, model or "", providers, tokens)
    if (median := median_offer(offers)) is None:
        return Side(None, None, _none_known(catalog, model, api_offers(catalog, model or "")))
    endpoints = Endpoints(
        *(catalog, False, np.zeros(len(offers), np.int64), 0, 0, 1.0, model),
        provider=np.array([offer.provider for offer in offers], dtype=object),
        offer=np.array(offers, dtype=object),
        public=np.array([not offer.own for offer in offers]),
    )
    options = _priced(inputs, traffic, endpoints)
    return Side(options.one(offers.index(median)), options)
