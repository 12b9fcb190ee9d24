"""The machine around the GPUs, by kind. Figures are `KIND.NAME` rows of the defaults table."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pricing.catalog import Catalog, per_catalog
from pricing.defaults import defaults

KINDS = ("desktop", "workstation", "small_server", "server", "module_server", "appliance")
DESKTOP, WORKSTATION, SMALL_SERVER, SERVER, MODULE_SERVER, APPLIANCE = range(len(KINDS))
CARD_SERVERS = (SMALL_SERVER, SERVER)
RACKED = (*CARD_SERVERS, MODULE_SERVER)
MOST_ROOM_POWER_W = 6000  # of machines that stand in no rack
USUAL_SECTOR = ("residential", "commercial", "commercial", "commercial", "commercial", "residential")

_ByKind = NDArray[np.float64]


class Hosts(NamedTuple):
    """Each figure for every kind, in the order of `KINDS`: one part per machine, one part per GPU."""

    max_gpus: _ByKind
    price: _ByKind
    price_per_gpu: _ByKind
    used_price_share: _ByKind
    network_price: _ByKind
    power_w: _ByKind
    power_per_gpu_w: _ByKind
    idle_w: _ByKind
    idle_per_gpu_w: _ByKind
    supply_efficiency: _ByKind
    upkeep: _ByKind
    upkeep_per_gpu: _ByKind
    pue: _ByKind
    colocation: _ByKind
    selling_cost: _ByKind  # the share of the resale lost to fees and shipping


@per_catalog
def hosts(catalog: Catalog) -> Hosts:
    values = {f"{kind}.selling_cost": 0.0 for kind in KINDS}  # older snapshots have none
    values |= {name: row.value for name, row in defaults(catalog).items()}
    return Hosts(*(np.array([values[f"{kind}.{name}"] for kind in KINDS]) for name in Hosts._fields))
