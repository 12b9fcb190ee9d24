import dataclasses
import datetime
from pathlib import Path

import pytest

from pricing.catalog import Catalog, read_tables
from pricing.names import UnknownName
from pricing.places import places
from pricing.providers import match_region
from pricing.rows import Offer, Region
from pricing.tables import dump_table


def offers_in(catalog, name):
    sites = match_region(catalog, name)
    return [offer for offer in catalog.rows(Offer) if (offer.provider, offer.region) in sites]


def providers_in(catalog, name):
    return {offer.provider for offer in offers_in(catalog, name)}


def replacing(catalog, rows):
    row_type = type(rows[0])
    return Catalog(catalog.files | {row_type.TABLE: dump_table(row_type, rows)}, catalog.date)


@pytest.mark.parametrize(
    ("name", "there", "elsewhere"),
    [
        ("EU", {"nebius", "verda", "scaleway", "ovh", "runpod", "aws"}, {"crusoe", "hyperstack", "vast"}),
        ("Europe", {"scaleway", "crusoe"}, {"hyperstack", "jarvislabs"}),
        ("Poland", {"scaleway"}, {"ovh", "verda"}),
        ("US", {"lambda", "runpod", "coreweave"}, {"scaleway", "verda"}),
        ("fr-par-2", {"scaleway"}, {"ovh"}),
    ],
)
def test_a_place_finds_the_smaller_clouds_that_are_there(catalog, name, there, elsewhere):
    assert providers_in(catalog, name) & (there | elsewhere) == there


def test_a_gpu_known_to_be_elsewhere_is_not_in_the_eu(catalog):
    gpus = {offer.gpu for offer in offers_in(catalog, "EU") if offer.provider == "nebius"}
    assert gpus & {"h100-sxm5-80gb", "b200-sxm"} == {"h100-sxm5-80gb"}


@pytest.mark.parametrize(
    ("name", "provider"), [("us-east-1", "aws"), ("US-EAST1", "gcp"), ("eu-west1", "nebius")]
)
def test_a_regions_very_name_brings_no_lookalike(catalog, name, provider):
    assert match_region(catalog, name) == {(provider, name.lower())}


def test_a_region_without_offers_is_not_taken_for_its_lookalike(catalog):
    with pytest.raises(UnknownName, match="'eu-west-1' has no offers"):
        match_region(catalog, "eu-west-1")


def test_a_refreshed_offer_is_placed_by_its_own_region_or_else_by_its_provider(catalog):
    verda = next(offer for offer in catalog.rows(Offer) if offer.provider == "verda")
    refreshed = replacing(catalog, [dataclasses.replace(verda, region=r) for r in ("FIN-01", "ICE-01", "")])
    assert match_region(refreshed, "EU") == {("verda", "FIN-01"), ("verda", "")}


def test_every_site_that_takes_offers_says_that_its_gpus_are_unknown(catalog):
    taking = [row for row in catalog.rows(Region) if row.takes_unstated]
    assert taking
    assert all("not which GPUs" in row.note for row in taking)


def test_regions_stored_without_the_column_match_as_they_did(catalog):
    old = b"provider,region,place,source,date\nverda,FIN-01,FI,its name,2026-11-28\n"
    with pytest.raises(UnknownName):
        match_region(Catalog(catalog.files | {Region.TABLE: old}, catalog.date), "Finland")


def test_an_old_snapshot_has_no_vat():
    [folder] = (Path(__file__).parent / "snapshot_v1").iterdir()
    old = Catalog(read_tables(folder), datetime.date(2026, 1, 15))
    assert {place.vat_rate for place in places(old).values()} == {None}
