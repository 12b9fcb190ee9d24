"""The `buy` and `rent` blocks of an answer, and their alternatives."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from costcalc.explain.assumptions import speed_basis
from costcalc.explain.carbon import owned_carbon_kg, rented_carbon_kg
from costcalc.explain.runs import run_json
from costcalc.hardware.sizing import reference_tokens_per_s
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.options.decision import Decision
from costcalc.options.option import ALTERNATIVES, Option, Purchase, Rental
from pricing.catalog import Catalog
from pricing.hosts import KINDS
from pricing.providers import providers_by_id

OTHER_BUYS, OTHER_RENTS = ("gpu_index",), ("gpu_index", "provider")  # in which alternatives differ
_NO_TRAFFIC = dict.fromkeys(("replicas", "gpus_per_replica", "capacity_requests_per_s", "per_million_tokens"))


def tokens_per_s_at(inputs: Inputs, speed: float) -> float | None:
    tokens = reference_tokens_per_s(inputs.catalog, inputs.job)
    return tokens and significant(tokens * speed)


def provider_name(inputs: Inputs, provider_id: str) -> str:
    provider = providers_by_id(inputs.catalog).get(provider_id)
    return provider.name if provider else provider_id


def catalog_json(catalog: Catalog) -> Json:
    return {"id": catalog.id, "date": catalog.date.isoformat()}


def running_months(inputs: Inputs, purchase: Purchase) -> float:
    last_month = min(inputs.finance.horizon_months, purchase.duty.last_month)
    return float(max(last_month - purchase.terms.lead_time_months, 0))


def energy_kwh_of(inputs: Inputs, purchase: Purchase) -> float:
    """Over the horizon, cooling included."""
    return float(
        purchase.terms.energy_kwh(purchase.duty) * running_months(inputs, purchase) * purchase.duty.count
    )


def purchase_json(inputs: Inputs, purchase: Purchase) -> Json:
    machine, terms, duty, costs, total = purchase
    gpu, listing, buy = machine.gpu, machine.listing, inputs.request.buy
    energy_kwh, speed = energy_kwh_of(inputs, purchase), terms.relative_speed
    return {
        "gpu": gpu and gpu.id,
        "gpu_name": gpu and gpu.name,
        "vram_gb": gpu and gpu.vram_gb,
        "gpu_count": machine.gpu_count,
        "machine": KINDS[machine.kind],
        "machine_count": machine.machine_count,
        "condition": listing.condition if listing else None if buy.condition == "any" else buy.condition,
        "relative_speed": speed,
        "speed_basis": speed_basis(inputs, gpu, buy.relative_speed),
        "tokens_per_s": tokens_per_s_at(inputs, speed),
        "busy_hours": cents(duty.busy_hours * running_months(inputs, purchase)),
        "power_w": terms.power_w,
        "power_limit_w": machine.limit_w or None,
        "energy_kwh": cents(energy_kwh),
        "carbon_kg": cents(owned_carbon_kg(inputs, energy_kwh)),
        "total": cents(total),
        "per_gpu_hour": rate(total / inputs.gpu_hours),
        "costs": lines_in_cents(costs),
        "own_price": listing is None or listing.own,
        "source": listing and listing.source,
        "date": listing and listing.date.isoformat(),
        "price_count": listing and listing.count,
        **_NO_TRAFFIC,
        **run_json(inputs, "buy", purchase),
    }


def rental_json(inputs: Inputs, rental: Rental) -> Json:
    setup, terms, duty, costs, total = rental
    gpu, offer, months = setup.gpu, setup.offer, inputs.finance.horizon_months
    return {
        "provider": setup.provider,
        "provider_name": setup.provider and provider_name(inputs, setup.provider),
        "instance": offer and offer.instance,
        "instance_count": setup.instance_count,
        "region": (offer and offer.region) or None,
        "plan": setup.plan,
        "marketplace": offer is not None and offer.marketplace,
        "gpu": gpu and gpu.id,
        "gpu_name": gpu and gpu.name,
        "vram_gb": gpu and gpu.vram_gb,
        "gpu_count": setup.gpu_count,
        "relative_speed": terms.relative_speed,
        "speed_basis": speed_basis(inputs, gpu, inputs.request.rent.relative_speed),
        "tokens_per_s": tokens_per_s_at(inputs, terms.relative_speed),
        "hourly_price": float(f"{terms.hourly_price:.10g}"),
        "upfront_price": cents(terms.upfront_price),
        "commitment_months": terms.commitment_months,
        "billed_hours": cents(terms.billed_hours(duty) * months),
        "carbon_kg": cents(rented_carbon_kg(inputs, rental, terms.running_hours(duty) * months)),
        "total": cents(total),
        "per_gpu_hour": rate(total / inputs.gpu_hours),
        "costs": lines_in_cents(costs),
        "own_price": offer is None or offer.own,
        "source": offer and offer.source,
        "date": offer and offer.date.isoformat(),
        "price_count": offer and 1,
        **_NO_TRAFFIC,
        **run_json(inputs, "rent", rental),
    }


def places_of_runners_up(options: Option[Any, Any], *columns: str) -> Iterator[int]:
    """The next best after the cheapest, each different in one of these columns of its setup."""
    return islice(
        options.cheapest_of_each(*(getattr(options.setup, name) for name in columns)), 1, 1 + ALTERNATIVES
    )


def runners_up(options: Option[Any, Any] | None, *columns: str) -> list[Option[Any, Any]]:
    return [options.one(place) for place in places_of_runners_up(options, *columns)] if options else []


def alternatives(decision: Decision) -> Json:
    """Another GPU to buy; another GPU or provider to rent."""
    inputs = decision.inputs
    return {
        "buy": [purchase_json(inputs, each) for each in runners_up(decision.buy.options, *OTHER_BUYS)],
        "rent": [rental_json(inputs, each) for each in runners_up(decision.rent.options, *OTHER_RENTS)],
        "api": [],
    }


def about(inputs: Inputs) -> Json:
    """What every answer ends with."""
    return inputs.notes.as_json() | {"catalog": catalog_json(inputs.catalog)}
