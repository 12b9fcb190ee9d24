"""Providers, their regions and their instances, by name."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from pricing.catalog import Catalog, per_catalog
from pricing.names import UnknownName, name_key, nearest, one_of, shortened
from pricing.own import effective
from pricing.places import Place, places
from pricing.rows import Offer, Provider, Region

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


def _place_names(catalog: Catalog, place: Place | None) -> list[str]:
    if place is None:
        return []
    country = places(catalog).get(place.country, place)
    names = [place.id, place.name, country.id, country.name, *country.aliases]
    return names + ["EU"] * place.in_eu + ["Europe"] * place.in_europe


@per_catalog
def _region_names(catalog: Catalog) -> dict[str, tuple[str, frozenset[Site]]]:
    located = region_places(catalog)
    offered = {(offer.provider, offer.region) for offer in effective.offers(catalog)}
    names: dict[Site, list[str]] = defaultdict(list)
    for provider, region in sorted(offered):
        if region:
            names[provider, region] = [region, *_place_names(catalog, located.get((provider, region)))]
    stated = {name_key(region) for _, region in offered}
    for row in catalog.rows(Region):
        if row.takes_unstated and (row.provider, "") in offered:
            # Whoever asks for us-east-1 means the offers that say so, not all of Lambda's.
            names[row.provider, ""] += [row.region] * (name_key(row.region) not in stated)
            names[row.provider, ""] += _place_names(catalog, located.get((row.provider, row.region)))
    sites: dict[str, set[Site]] = defaultdict(set)
    shown: dict[str, str] = {}
    for site, each in names.items():
        for name in each:
            sites[name_key(name)].add(site)
            shown.setdefault(name_key(name), name)
    return {key: (shown[key], frozenset(found)) for key, found in sites.items()}


def match_region(catalog: Catalog, name: str) -> frozenset[Site]:
    """The regions of this name, or those in this country, US state, `EU` or `Europe`.

    A site with an empty region is a provider that is there, but does not say which of its GPUs are.
    """
    hint = "Give a provider's region, or a country that has one, or EU."
    sites = _look_up(name, _region_names(catalog), "region", hint)
    # AWS's eu-west-1 is in Ireland and Nebius's eu-west1 in France: a region's very name means no other.
    spelled = name.strip().casefold()
    if spelled in _region_spellings(catalog):
        sites = frozenset(site for site in sites if site[1].casefold() == spelled)
    if not sites:
        raise UnknownName(f"{shortened(name)} has no offers in the catalog. {hint}")
    return sites


@per_catalog
def _region_spellings(catalog: Catalog) -> set[str]:
    regions = {row.region for row in catalog.rows(Region) if not row.takes_unstated}
    return {name.casefold() for name in regions | {offer.region for offer in catalog.rows(Offer)}}


@per_catalog
def _instance_names(catalog: Catalog) -> dict[str, tuple[str, str]]:
    names = {offer.instance for offer in effective.offers(catalog)}
    return {name_key(name): (name, name_key(name)) for name in sorted(names)}


def match_instance(catalog: Catalog, name: str) -> str:
    """The `name_key` of a known instance."""
    return _look_up(name, _instance_names(catalog), "instance", "/v1/offers lists them all.")
