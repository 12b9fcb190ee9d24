"""SkyPilot's catalogs, for what no keyless feed of a provider's own gives. Its rows carry no date."""

import csv
import functools
import io
import re
from collections.abc import Sequence
from typing import Any

from pricing.feeds import fields
from pricing.feeds.feed import Feed, Harvest, offer_key
from pricing.feeds.http import Client
from pricing.rows import Offer
from pricing.shapes import InstanceType, instance_types

OWN_CLOUDS = ("gcp", "nebius", "verda")  # These have no other feed of their own, so their ids name this one.
CLOUDS = (*OWN_CLOUDS, "aws", "lambda")

_PRICES = {"on_demand": "Price", "spot": "SpotPrice"}
_COLUMNS = ("InstanceType", "AcceleratorName", "AcceleratorCount", "Region", *_PRICES.values())
_ATTACHED_TO_N1 = ("T4", "V100", "P100", "P4")
_N1_HOST = re.compile(r"n1-standard-(\d{1,3})")
_VCPUS_PER_GPU = 4  # as in the smallest GPU machines that the large clouds sell whole
_WITHOUT_HOST_PRICE = ("a4-",)  # Google bills these machines by their GPUs alone.
_LEAST_PRICE_OVER_COMMITTED = 1.15  # Google's other machines cost 1.2 to 1.6 times a year's commitment.

_Row = dict[str, Any]


def feed(name: str, clouds: Sequence[str]) -> Feed:
    source = "SkyPilot's catalog (github.com/skypilot-org/skypilot-catalog)"
    return Feed(
        name, "https://raw.githubusercontent.com", source, functools.partial(read, clouds), family="skypilot"
    )


def lists_only_stock(offer: Offer) -> bool:
    """Whether the offer's list holds only what is in stock that hour, so that a gap in it means nothing."""
    return (offer.feed, offer.provider) == ("skypilot", "verda")


def read(clouds: Sequence[str], client: Client, harvest: Harvest) -> None:
    for cloud in clouds:
        with harvest.part(cloud):
            path = f"/skypilot-org/skypilot-catalog/master/catalogs/v8/{cloud}/vms.csv"
            _read_cloud(cloud, client.get(path), harvest)


def _read_cloud(cloud: str, body: bytes, harvest: Harvest) -> None:
    rows = _rows(body)
    if cloud == "gcp":
        hosts = _hosts_by_zone(rows)
        harvest.each(rows, lambda row: _read_gcp_gpus(_whole(row), hosts, harvest))
    else:
        harvest.each(rows, lambda row: _read_instance(cloud, _whole(row), harvest))
    if not any(offer.provider == cloud for offer in harvest.offers.values()):
        raise fields.FeedError("the reply holds no usable rows")


def _rows(body: bytes) -> list[_Row]:
    try:
        reader = csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline=""), strict=True)
        missing = [name for name in _COLUMNS if name not in (reader.fieldnames or ())]
        if missing:
            raise fields.FeedError(f"the reply is not a table with the column {missing[0]}")
        rows: list[_Row] = list(reader)
    except (UnicodeDecodeError, csv.Error):
        raise fields.FeedError("the reply is not a whole CSV file") from None
    if rows and None in rows[-1].values():
        raise fields.FeedError("the reply was cut off")
    return rows


def _whole(row: _Row) -> _Row:
    if None in row or None in row.values():
        raise fields.BadField("the row does not have a cell for each column")
    return row


def _read_instance(cloud: str, row: _Row, harvest: Harvest) -> bool:
    if not row["AcceleratorName"]:
        return False
    name = fields.label(row, "InstanceType")
    # The files do not say whose they are, and a mirror may mix them up.
    if any(name in instance_types(harvest.catalog, other) for other in CLOUDS if other != cloud):
        raise fields.BadField("the instance is another cloud's")
    if instance_types(harvest.catalog, cloud):  # Here `H100` alone could be SXM, PCIe or NVL.
        shape, note = harvest.instance_type(cloud, name), ""
    else:
        gpu, note = harvest.gpu(cloud, fields.text(row, "AcceleratorName"))
        shape = harvest.shape(cloud, gpu, fields.gpu_count(row, "AcceleratorCount"), name)
    prices = _prices(row)
    if cloud == "aws":
        prices.pop("on_demand", None)  # AWS's own feed gives these.
    # Lambda's types are repeated for every region, whether or not it has them.
    region = "" if cloud == "lambda" else fields.label(row, "Region")
    for plan, price in prices.items():
        harvest.add(shape, plan, price, region, note=note)
    return True


def _prices(*parts: _Row) -> dict[str, float]:
    """The sum for each plan that every part has a price for. Spot at the on-demand price is a placeholder."""
    prices = {
        plan: sum(fields.price(part, column) for part in parts)
        for plan, column in _PRICES.items()
        if all(fields.has_price(part, column) for part in parts)
    }
    if not prices:
        raise fields.LeftOut("no price")
    if len(prices) == 2 and prices["spot"] >= prices["on_demand"]:
        del prices["spot"]
    return prices


def _zone(row: _Row) -> tuple[str, str]:
    return row["Region"], row.get("AvailabilityZone", "")


def _hosts_by_zone(rows: list[_Row]) -> dict[tuple[str, str], dict[str, _Row]]:
    hosts: dict[tuple[str, str], dict[str, _Row]] = {}
    for row in rows:
        if row["InstanceType"] and not row["AcceleratorName"]:
            hosts.setdefault(_zone(row), {})[row["InstanceType"]] = row
    return hosts


def _read_gcp_gpus(row: _Row, hosts: dict[tuple[str, str], dict[str, _Row]], harvest: Harvest) -> bool:
    """Google prices GPUs and their host apart, and neither can be had alone."""
    if not row["AcceleratorName"] or row["AcceleratorName"].startswith("tpu"):
        return False
    machines = _gcp_machines(row, hosts.get(_zone(row), {}), harvest)
    if not machines:
        raise fields.LeftOut("no host in its zone")
    for shape, host in machines:
        if shape.name.startswith(_WITHOUT_HOST_PRICE) and not fields.has_price(_whole(host), "Price"):
            _add_whole_machine(shape, row, harvest)
            continue
        for plan, price in _prices(row, _whole(host)).items():
            if plan == "spot" or not shape.spot_only:
                offer = harvest.add(
                    shape, plan, price, fields.label(row, "Region"), note="The GPUs plus their host."
                )
                harvest.summed.add(offer_key(offer))
    return True


def _add_whole_machine(shape: InstanceType, row: _Row, harvest: Harvest) -> None:
    """Its `Price` can be that of a queued or booked run, which Google also files under on-demand."""
    year = [
        offer.hourly_price
        for offer in harvest.catalog.rows(Offer)
        if offer.instance == shape.name and offer.commitment_months == 12
    ]
    prices, region = _prices(row), fields.label(row, "Region")
    if "spot" in prices:
        harvest.add(shape, "spot", prices["spot"], region)
    if "on_demand" in prices:
        if prices["on_demand"] < min(year, default=0) * _LEAST_PRICE_OVER_COMMITTED:
            raise fields.LeftOut("too close to a year's commitment to be the on-demand price", shape.name)
        harvest.add(shape, "on_demand", prices["on_demand"], region)


def _gcp_machines(row: _Row, hosts: dict[str, _Row], harvest: Harvest) -> list[tuple[InstanceType, _Row]]:
    name, count = fields.text(row, "AcceleratorName"), fields.gpu_count(row, "AcceleratorCount")
    if name not in _ATTACHED_TO_N1:
        shapes = [
            shape for shape in instance_types(harvest.catalog, "gcp").values() if shape.billed_as == name
        ]
        if not shapes:
            raise fields.LeftOut("unknown GPU", name)
        return [
            (shape, hosts[shape.name]) for shape in shapes if shape.gpu_count == count and shape.name in hosts
        ]
    gpu, _ = harvest.gpu("gcp", name)
    sizes = sorted((int(size[1]), host) for host in hosts if (size := _N1_HOST.fullmatch(host)))
    return [
        (harvest.shape("gcp", gpu, count, f"{host} + {count}x {name}"), hosts[host])
        for vcpus, host in sizes
        if vcpus >= _VCPUS_PER_GPU * count
    ][:1]
