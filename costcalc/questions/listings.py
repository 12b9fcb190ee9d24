"""The catalog's own tables, filtered."""

import dataclasses
import datetime
from collections.abc import Collection, Iterable
from typing import Any

from costcalc.inputs.asked import Asked
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, significant
from pricing import history
from pricing.api_prices import api_offers, by_model
from pricing.currencies import per_usd
from pricing.gpus import Gpu, gpu_table
from pricing.hardware import CurrentPrice, current_prices
from pricing.hardware.history import purchase_history
from pricing.offers import gpu_hour_price, hourly_price, offer_table
from pricing.performance.models import LanguageModel
from pricing.places import Place, electricity_price, places
from pricing.providers import Site, providers_by_id
from pricing.rows import SECTORS
from pricing.snapshots import list_catalogs


def _plain(value: Any) -> Any:
    if isinstance(value, datetime.date):
        return value.isoformat()
    return list(value) if isinstance(value, tuple) else None if value == "" else value


def _members(row: Any) -> Json:
    return {field.name: _plain(getattr(row, field.name)) for field in dataclasses.fields(row)}


def _converted(asked: Asked, usd: float | None) -> float | None:
    return None if usd is None else float(f"{usd * asked.per_usd:.10g}")


def _price_json(asked: Asked, price: CurrentPrice) -> Json:
    return {
        "condition": price.condition,
        "system_gpus": price.system_gpus,
        "price": cents(price.price * asked.per_usd),
        "own_price": price.own,
        "source": price.source,
        "date": price.date.isoformat(),
        "count": price.count,
        "country": price.country,
        "vat_share": price.vat_share,
        "origin": price.origin,
        "well_founded": price.well_founded,
    }


def gpu_json(asked: Asked, gpu: Gpu, country: str = "US") -> Json:
    prices = [
        _price_json(asked, each) for each in current_prices(asked.catalog, country) if each.gpu == gpu.id
    ]
    of_card = {each["condition"]: each["price"] for each in prices if not each["system_gpus"]}
    return _members(gpu) | {
        "launch_price": cents(_converted(asked, gpu.launch_price)),
        "new_price": of_card.get("new"),
        "used_price": of_card.get("used"),
        "prices": prices,
        "currency": asked.currency,
    }


def gpus(
    asked: Asked, ids: Collection[str], vendor: str | None, min_vram_gb: float, country: str = "US"
) -> list[Json]:
    return [
        gpu_json(asked, gpu, country)
        for gpu in gpu_table(asked.catalog).rows
        if (not ids or gpu.id in ids) and vendor in (None, gpu.vendor) and gpu.vram_gb >= min_vram_gb
    ]


def offers(
    asked: Asked,
    gpu_ids: Collection[str],
    providers: Collection[str],
    sites: Collection[Site],
    exact: dict[str, Collection[object]],
) -> list[Json]:
    """Cheapest per GPU first. An empty filter keeps all; `exact` lists the values allowed, by attribute."""
    table = offer_table(asked.catalog)
    return [
        {
            "provider": offer.provider,
            "instance": offer.instance,
            "region": offer.region or None,
            "plan": offer.plan,
            "gpu": offer.gpu,
            "gpu_count": offer.gpu_count,
            "hourly_price": _converted(asked, hourly_price(offer)),
            "commitment_months": offer.commitment_months,
            "marketplace": offer.marketplace,
            "source": offer.source,
            "date": offer.date.isoformat(),
            "currency": asked.currency,
            "price_per_gpu_hour": _converted(asked, gpu_hour_price(offer)),
            "upfront_price": _converted(asked, offer.upfront_price),
            "own_price": offer.own,
            "doubtful": doubt is not None,
            "note": "; ".join(filter(None, (doubt, offer.note))) or None,
        }
        for offer, doubt in zip(table.rows, table.doubts, strict=True)
        if (not gpu_ids or offer.gpu in gpu_ids)
        and (not providers or offer.provider in providers)
        and (not sites or (offer.provider, offer.region) in sites)
        and all(getattr(offer, name) in allowed for name, allowed in exact.items())
    ]


def api_prices(asked: Asked, models: Collection[str], providers: Collection[str]) -> list[Json]:
    return [
        {
            "provider": offer.provider,
            "model": offer.model,
            "input_price": _converted(asked, offer.input_price),
            "cached_input_price": _converted(asked, offer.cached_input_price),
            "output_price": _converted(asked, offer.output_price),
            "source": offer.source,
            "date": offer.date.isoformat(),
            "currency": asked.currency,
            "own_price": offer.own,
            "note": offer.note or None,
        }
        for model in dict.fromkeys(models or by_model(asked.catalog))
        for offer in api_offers(asked.catalog, model, providers)
    ]


def providers(asked: Asked) -> list[Json]:
    return [
        _members(row)
        | {
            "storage_price": _converted(asked, row.storage_price),
            "egress_price": _converted(asked, row.egress_price),
            "currency": asked.currency,
        }
        for row in providers_by_id(asked.catalog).values()
    ]


def electricity(asked: Asked, wanted: Iterable[Place], sectors: Iterable[str] | None) -> list[Json]:
    catalog = asked.catalog
    return [
        {
            "location": place.id,
            "name": place.name,
            "sector": sector,
            "price_per_kwh": significant(row.price_per_kwh / per_usd(catalog, row.currency) * asked.per_usd),
            "currency": asked.currency,
            "period": row.period,
            "origin": row.origin,
            "own_price": row.own,
            "source": row.source,
            "date": row.date.isoformat(),
            "carbon_g_per_kwh": place.carbon_g_per_kwh,
            "note": row.note or None,
        }
        for place in wanted or places(catalog).values()
        for sector in sectors or SECTORS
        if (row := electricity_price(catalog, place.id, sector))
    ]


def models(asked: Asked) -> list[Json]:
    shown = ("id", "name", "parameters_b", "active_parameters_b", "max_context_tokens", "released_bits")
    return [
        {name: _plain(getattr(row, name)) for name in (*shown, "source", "date")}
        for row in asked.catalog.rows(LanguageModel)
    ]


def catalogs() -> list[Json]:
    return [
        _members(info)
        | {"current": not position, "feeds": {name: _members(each) for name, each in info.feeds.items()}}
        for position, info in enumerate(list_catalogs())
    ]


def rent_history(asked: Asked, gpu_ids: Collection[str], plan: str, provider: str | None) -> list[Json]:
    return [
        _members(point)
        | {
            name: _converted(asked, getattr(point, name))
            for name in ("price_per_gpu_hour", "lowest", "highest")
        }
        | {"change": significant(point.change), "currency": asked.currency}
        for point in history.rent_history(asked.catalog, gpu_ids, plan, provider)
    ]


def purchases(asked: Asked, gpu_ids: Collection[str], country: str | None) -> list[Json]:
    return [
        _members(point)
        | {
            "price": cents(_converted(asked, point.price)),
            "change": significant(point.change),
            "currency": asked.currency,
        }
        for point in purchase_history(asked.catalog, gpu_ids, country)
    ]
