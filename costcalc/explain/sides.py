"""The `buy` and `rent` blocks of an answer, and their alternatives."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from costcalc.explain.assumptions import speed_basis
from costcalc.explain.carbon import owned_carbon_kg, rented_carbon_kg
from costcalc.explain.runs import run_json
from costcalc.hardware.candidates import Candidates, per_setup
from costcalc.hardware.for_rent import Instances
from costcalc.hardware.machines import Machines
from costcalc.hardware.sizing import reference_tokens_per_s
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.options.decision import Decision
from costcalc.options.option import ALTERNATIVES, Option, Purchase, Rental
from pricing.catalog import Catalog
from pricing.hardware import CurrentPrice
from pricing.hosts import KINDS
from pricing.providers import providers_by_id
from pricing.rows import Offer

OTHER_BUYS, OTHER_RENTS = ("gpu_index",), ("gpu_index", "provider")  # in which alternatives differ
_NO_TRAFFIC = dict.fromkeys(("replicas", "gpus_per_replica", "capacity_requests_per_s", "per_million_tokens"))


def tokens_per_s_at(inputs: Inputs, speed: float) -> float | None:
    tokens = reference_tokens_per_s(inputs.catalog, inputs.job)
    return tokens and significant(tokens * speed)


def provider_name(inputs: Inputs, provider_id: str) -> str:
    return _provider_name(inputs.catalog, provider_id)


def _provider_name(catalog: Catalog, provider_id: str) -> str:
    provider = providers_by_id(catalog).get(provider_id)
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


def _gpu_json(setup: Candidates) -> Json:
    gpu = setup.gpu
    return {
        "gpu": gpu and gpu.id,
        "gpu_name": gpu and gpu.name,
        "vram_gb": gpu and gpu.vram_gb,
        "gpu_count": setup.gpu_count,
    }


def _price_json(price: CurrentPrice | Offer | None, count: int | None) -> Json:
    return {
        "own_price": price is None or price.own,
        "source": price and price.source,
        "date": price and price.date.isoformat(),
        "price_count": count,
    }


@per_setup
def _machine_json(machine: Machines) -> Json:
    listing = machine.listing
    return {
        **_gpu_json(machine),
        "machine": KINDS[machine.kind],
        "machine_count": machine.machine_count,
        "condition": listing and listing.condition,
        "power_limit_w": machine.limit_w or None,
        **_price_json(listing, listing.count if listing else None),
    }


@per_setup
def _instance_json(setup: Instances) -> Json:
    offer = setup.offer
    return {
        "provider": setup.provider,
        "provider_name": setup.provider and _provider_name(setup.catalog, setup.provider),
        "instance": offer and offer.instance,
        "instance_count": setup.instance_count,
        "region": (offer and offer.region) or None,
        "plan": setup.plan,
        "marketplace": offer is not None and offer.marketplace,
        **_gpu_json(setup),
        **_price_json(offer, 1 if offer else None),
    }


def _with_costs(inputs: Inputs, side: str, option: Option[Any, Any], described: Json) -> Json:
    """Adds what both sides have."""
    speed, total = option.terms.relative_speed, option.total
    described["relative_speed"] = speed
    described["speed_basis"] = speed_basis(
        inputs, described["gpu"], getattr(inputs.request, side).relative_speed
    )
    described["tokens_per_s"] = tokens_per_s_at(inputs, speed) if inputs.job.model else None
    described["total"] = cents(total)
    described["per_gpu_hour"] = rate(total / inputs.gpu_hours)
    described["costs"] = lines_in_cents(option.costs)
    described.update(_NO_TRAFFIC)
    described.update(run_json(inputs, side, option))
    return described


def purchase_json(inputs: Inputs, purchase: Purchase) -> Json:
    machine, terms, duty, _, _ = purchase
    described, months = _machine_json(machine).copy(), running_months(inputs, purchase)
    energy_kwh = float(terms.energy_kwh(duty) * months * duty.count)
    if described["condition"] is None and inputs.request.buy.condition != "any":
        described["condition"] = inputs.request.buy.condition
    described["busy_hours"] = cents(duty.busy_hours * months)
    described["power_w"] = terms.power_w
    described["energy_kwh"] = cents(energy_kwh)
    described["carbon_kg"] = cents(owned_carbon_kg(inputs, energy_kwh))
    return _with_costs(inputs, "buy", purchase, described)


def rental_json(inputs: Inputs, rental: Rental) -> Json:
    setup, terms, duty, _, _ = rental
    described, months = _instance_json(setup).copy(), inputs.finance.horizon_months
    described["hourly_price"] = float(f"{terms.hourly_price:.10g}")
    described["upfront_price"] = cents(terms.upfront_price)
    described["commitment_months"] = terms.commitment_months
    described["billed_hours"] = cents(terms.billed_hours(duty) * months)
    described["carbon_kg"] = cents(rented_carbon_kg(inputs, rental, terms.running_hours(duty) * months))
    return _with_costs(inputs, "rent", rental, described)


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
