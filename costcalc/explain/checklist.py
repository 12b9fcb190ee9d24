"""What a buyer must check before ordering a card."""

import math

from costcalc.hardware.machines import Machines
from costcalc.inputs.notes import Json
from pricing.catalog import Catalog
from pricing.defaults import defaults
from pricing.gpus import gpu_table
from pricing.hosts import APPLIANCE, MODULE_SERVER, hosts

_SUPPLY_SIZES_W = (450, 550, 650, 750, 850, 1000, 1200, 1600, 2000)
_LARGE_SUPPLY_STEP_W = 200


def power_supply_w(catalog: Catalog, machine: Machines) -> int | None:
    """For each machine, at the cards' default limit: a limit lowers the mean draw, not the spikes."""
    if machine.kind in (MODULE_SERVER, APPLIANCE):
        return None  # sold with its own
    host, cards = hosts(catalog), math.ceil(machine.gpu_count / machine.machine_count)
    each_w = gpu_table(catalog).rows[machine.gpu_index].board_power_w + host.power_per_gpu_w[machine.kind]
    needed_w = (cards * each_w + host.power_w[machine.kind]) * defaults(catalog)["supply_headroom"].value
    large_w: int = math.ceil(needed_w / _LARGE_SUPPLY_STEP_W) * _LARGE_SUPPLY_STEP_W
    return next((size_w for size_w in _SUPPLY_SIZES_W if size_w >= needed_w), large_w)


def checklist(catalog: Catalog, machine: Machines) -> Json:
    gpu = gpu_table(catalog).rows[machine.gpu_index]
    return {
        "power_supply_w": power_supply_w(catalog, machine),
        "board_power_w": gpu.board_power_w,
        "slot_width": gpu.slot_width,
        "cooling": gpu.cooling,
        "form_factor": gpu.form_factor,
        "compute_capability": gpu.compute_capability,
        "precisions": list(gpu.precisions),
        "nvlink": gpu.nvlink,
    }
