"""Providers, their regions and their instances, by name."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from pricing.catalog import Catalog, per_catalog
from pricing.names import UnknownName, name_key, nearest, one_of, shortened
from pricing.own import effective
from pricing.places import Place, places
from pricing.rows import Provider, Region

T = TypeVar("T")
Site = tuple[str, str]  # provider and region: two providers may give one name to different places


@per_catalog
def providers_by_id(catalog: Catalog) -> dict[str, Provider]:
    return {provider.id: provider for provider in effective.providers(catalog)}


@per_catalog
def region_places(catalog: Catalog) -> dict[Site, Place]:
    known = places(catalog)
    return {
        (row.provider, row.region): known[row.place] for row in catalog.rows(Region) if row.place in known
    }


def _look_up(name: str, known: Mapping[str, tuple[str, T]], what: str, hint: str) -> T:
    key = name_key(name[:200])
    if key not in known:
        near = nearest(key, {each: shown for each, (shown, _) in known.items()})
        guess = f" Did you mean {one_of(near)}?" if near else ""
        raise UnknownName(f"{shortened(name)} is not a known {what}.{guess} {hint}")
    return known[key][1]


@per_catalog
def _provider_names(catalog: Catalog) -> dict[str, tuple[str, str]]:
    rows = effective.providers(catalog)
    names = {name_key(name): (row.id, row.id) for row in rows for name in (row.name, *row.aliases)}
    return names | {name_key(row.id): (row.id, row.id) for row in rows}


def match_provider(catalog: Catalog, name: str) -> str:
    return _look_up(name, _provider_names(catalog), "provider", "/v1/providers lists them all.")


@per_catalog
def _region_names(catalog: Catalog) -> dict[str, tuple[str, frozenset[Site]]]:
    known, located = places(catalog), region_places(catalog)
    sites: dict[str, set[Site]] = defaultdict(set)
    shown: dict[str, str] = {}
    for site in sorted(
        {(offer.provider, offer.region) for offer in effective.offers(catalog) if offer.region}
    ):
        names = [site[1]]
        if place := located.get(site):
            country = known.get(place.country, place)
            names += [place.id, place.name, country.id, country.name, *country.aliases]
            names += ["EU"] * place.in_eu + ["Europe"] * place.in_europe
        for name in names:
            sites[name_key(name)].add(site)
            shown.setdefault(name_key(name), name)
    return {key: (shown[key], frozenset(found)) for key, found in sites.items()}


def match_region(catalog: Catalog, name: str) -> frozenset[Site]:
    """The regions of this name, or those in this country, US state, `EU` or `Europe`."""
    hint = "Give a provider's region, or a country that has one, or EU."
    return _look_up(name, _region_names(catalog), "region", hint)


@per_catalog
def _instance_names(catalog: Catalog) -> dict[str, tuple[str, str]]:
    names = {offer.instance for offer in effective.offers(catalog)}
    return {name_key(name): (name, name_key(name)) for name in sorted(names)}


def match_instance(catalog: Catalog, name: str) -> str:
    """The `name_key` of a known instance."""
    return _look_up(name, _instance_names(catalog), "instance", "/v1/offers lists them all.")
