"""The three sides of an answer in tokens, their alternatives, and what was assumed of them."""

from itertools import islice
from typing import Any

from costcalc.explain.assumptions import note_overflow, note_purchase, note_rental
from costcalc.explain.sides import purchase_json, rental_json, runners_up
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.model.contest import BUY, RENT
from costcalc.model.traffic import MILLION
from costcalc.options.api import CALLING, Api
from costcalc.options.decision import Decision
from costcalc.options.option import ALTERNATIVES, Option, Purchase, Rental
from costcalc.options.traffic import all_rented, rating, replicas_of
from pricing.api_prices import api_provider_name


def _per_million_tokens(inputs: Inputs, total: float) -> float:
    traffic = inputs.traffic
    assert traffic is not None
    tokens = traffic.requests_per_month * (traffic.input_tokens + traffic.output_tokens)
    return rate(total * MILLION / (tokens * inputs.finance.horizon_months))


def _served(inputs: Inputs, side: str, option: Option[Any, Any], whole: Json) -> Json:
    rated, hours = rating(inputs, side, option), inputs.demand.hours_per_month * inputs.finance.horizon_months
    return whole | {
        "relative_speed": None,
        "speed_basis": "estimated" if rated else "given",
        "tokens_per_s": rated and significant(rated.tokens_per_s),
        "per_gpu_hour": rate(option.total / (hours * whole["gpu_count"])),
        "replicas": replicas_of(inputs, option),
        "gpus_per_replica": option.setup.replica_gpus,
        "capacity_requests_per_s": option.speed,
        "per_million_tokens": _per_million_tokens(inputs, option.total),
    }


def bought_json(inputs: Inputs, purchase: Purchase) -> Json:
    whole = purchase_json(inputs, purchase)
    for name in ("gpu_count", "machine_count", "power_w"):
        whole[name] *= int(purchase.duty.count)
    return _served(inputs, BUY, purchase, whole)


def rented_json(inputs: Inputs, rental: Rental) -> Json:
    return _served(inputs, RENT, rental, rental_json(inputs, all_rented(inputs, rental)))


def api_json(inputs: Inputs, api: Api) -> Json:
    setup, terms, _, costs, total = api
    offer = setup.offer
    return {
        "provider": setup.provider,
        "provider_name": setup.provider and api_provider_name(inputs.catalog, setup.provider),
        "model": setup.model,
        "input_price": rate(terms.input_price),
        "cached_input_price": rate(terms.cached_input_price),
        "output_price": rate(terms.output_price),
        "total": cents(total),
        "per_million_tokens": _per_million_tokens(inputs, total),
        "costs": lines_in_cents(costs),
        "own_price": not setup.public,
        "source": offer and offer.source,
        "date": offer and offer.date.isoformat(),
    }


def other_apis(decision: Decision, most: int = ALTERNATIVES) -> list[Api]:
    """Cheapest first."""
    best, options, _ = decision.api
    if best is None or options is None:
        return []
    places = (
        at
        for at in options.cheapest_of_each(options.setup.provider)
        if options.setup.provider[at] != best.setup.provider
    )
    return [options.one(place) for place in islice(places, most)]


def alternatives(decision: Decision) -> Json:
    inputs = decision.inputs
    return {
        "buy": [bought_json(inputs, each) for each in runners_up(decision.buy.options, "gpu_index")],
        "rent": [
            rented_json(inputs, each) for each in runners_up(decision.rent.options, "gpu_index", "provider")
        ],
        "api": [api_json(inputs, each) for each in other_apis(decision)],
    }


def _note_replicas(inputs: Inputs, side: str, option: Option[Any, Any]) -> None:
    """Prices and power are stated for one setup, so its size is too."""
    notes, given, setup = inputs.notes, getattr(inputs.request, side), option.setup
    if given.gpu_count != setup.gpu_count:
        notes.assume(f"{side}.gpu_count", setup.gpu_count, "default", "In one setup")
    if given.gpus_per_replica is None and setup.gpu_count > 1:
        notes.assume(f"{side}.gpus_per_replica", setup.replica_gpus)
    if rated := rating(inputs, side, option):
        source = (
            f"The serving model, at {rated.batch_size:,} requests in flight. Eight in ten measurements "
            f"would lie between {rated.low:.3g} and {rated.high:.3g}"
        )
        notes.assume(f"{side}.capacity_requests_per_s", option.speed, "estimate", source)
        if option.gpu and side == RENT and inputs.rent_gpu and len(inputs.rent_gpu.members) > 1:
            notes.assume("rent.gpu", option.gpu.id)


def _note_api(inputs: Inputs, api: Api, providers: int) -> None:
    given, notes, offer = inputs.request.api, inputs.notes, api.setup.offer
    if offer and given.model is None:
        notes.assume("api.model", offer.model, "default", "The workload's")
    if offer and len(given.providers or ()) != 1:
        source = "Your own price" if offer.own else f"The median of {providers} for this request"
        notes.assume("api.providers", [offer.provider], "catalog", source, offer.date)
    CALLING.note(inputs, api)


def note_assumptions(decision: Decision) -> None:
    inputs, purchase, rental, api = decision.inputs, decision.purchase, decision.rental, decision.api
    if inputs.job.model:
        inputs.notes.given_or(
            "workload.needs_cuda", inputs.request.workload.needs_cuda, inputs.needs.needs_cuda
        )
    if purchase:
        note_purchase(inputs, purchase)
        _note_replicas(inputs, BUY, purchase)
        note_overflow(inputs, decision.overflow)
    if rental:
        note_rental(inputs, rental)
        _note_replicas(inputs, RENT, rental)
    if api.best:
        _note_api(inputs, api.best, len(api.options.setup) if api.options else 1)
