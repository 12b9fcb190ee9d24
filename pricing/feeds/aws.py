"""AWS on-demand prices and savings plans, from the JSON behind its pricing pages."""

import contextlib
import itertools
import re
from typing import Any
from urllib.parse import quote

from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest
from pricing.feeds.http import Client

_PATH = "/pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel/{}/Linux/index.json"
_PLANS_PATH = "/pricing/2.0/meteredUnitMaps/computesavingsplan/USD/current/{}/Linux/Shared/index.json"
_REGIONS = {
    "US East (N. Virginia)": "us-east-1",
    "US East (Ohio)": "us-east-2",
    "US West (Oregon)": "us-west-2",
    "EU (Frankfurt)": "eu-central-1",
    "EU (Stockholm)": "eu-north-1",
    "EU (London)": "eu-west-2",
    "Asia Pacific (Tokyo)": "ap-northeast-1",
}
# The cheaper kind of plan has a document for each family, region and term: too many to ask for everywhere.
_INSTANCE_PLAN_LOCATION = "US East (N. Virginia)"
_TERMS_YEARS = (1, 3)
_GPU_FAMILY = re.compile(r"(g|gr|p)\d")


def read(client: Client, harvest: Harvest) -> None:
    _read_on_demand(client, harvest)
    if harvest.offers:
        with harvest.part("savings plans"):
            _read_savings_plans(client, harvest)


def _read_on_demand(client: Client, harvest: Harvest) -> None:
    # All regions or none: a failure in one says that the rest cannot be trusted either.
    replies: dict[str, Any] = {}
    for location in _REGIONS:
        try:
            replies |= fields.members(client.json(_PATH.format(quote(location))), "regions")
        except fields.NotFound:
            harvest.notes.append(f"{_REGIONS[location]}: not found (HTTP 404)")
    rows = [
        (region, row)
        for location, region in _REGIONS.items()
        if location in replies
        for row in fields.members(replies, location).values()
    ]
    harvest.each(rows, lambda each: _read_row(each[0], each[1], harvest))


def _read_row(region: str, row: Any, harvest: Harvest) -> object:
    name = fields.text(row, "Instance Type")
    if not _GPU_FAMILY.match(name) or row.get("Operating System", "Linux") != "Linux":
        return None
    return harvest.add(harvest.instance_type("aws", name), "on_demand", fields.price(row, "price"), region)


def _read_savings_plans(client: Client, harvest: Harvest) -> None:
    """Both kinds give the same instance on the same terms, so `harvest` keeps the lower price."""

    def read_plan(kind: str, document: str, location: str, years: int) -> None:
        def read_row(row: Any) -> object:
            # Rows without this field are no savings plans.
            name = row.get("ec2:InstanceType") if isinstance(row, dict) else None
            if not (isinstance(name, str) and _GPU_FAMILY.match(name)):
                return None
            shape = harvest.instance_type("aws", fields.text(row, "ec2:InstanceType"))
            terms = {"commitment_months": 12 * years, "note": f"{kind} Savings Plan, nothing upfront."}
            return harvest.add(shape, "committed", fields.price(row, "price"), _REGIONS[location], **terms)

        with contextlib.suppress(fields.NotFound):  # Not every family has a plan for every term.
            regions = fields.members(
                client.json(_PLANS_PATH.format(quote(f"{document}/{location}"))), "regions"
            )
            if location in regions:
                harvest.each(fields.members(regions, location).values(), read_row)

    for location, years in itertools.product(_REGIONS, _TERMS_YEARS):
        read_plan("Compute", f"compute-savings-plan-ec2/{years} year/No Upfront", location, years)
    planned = {offer.instance for offer in harvest.offers.values() if offer.plan == "committed"}
    for family, years in itertools.product(sorted({name.split(".")[0] for name in planned}), _TERMS_YEARS):
        document = f"instance-savings-plan-ec2/{years} year/No Upfront/{family}"
        read_plan("EC2 Instance", document, _INSTANCE_PLAN_LOCATION, years)


FEED = Feed("aws", "https://b0.p.awsstatic.com", "AWS's EC2 pricing page (b0.p.awsstatic.com)", read)
