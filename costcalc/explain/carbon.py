"""Emissions from electricity, where the grid is known. Making the hardware is not counted."""

from costcalc.hardware.candidates import per_setup
from costcalc.hardware.for_rent import Instances
from costcalc.hardware.gpu_power import gpu_power
from costcalc.inputs.settle import Inputs
from costcalc.model.power import wall_power_w
from costcalc.options.option import Rental
from pricing.catalog import Catalog, per_catalog
from pricing.defaults import defaults
from pricing.gpus import gpu_table
from pricing.hosts import MODULE_SERVER, SERVER, hosts
from pricing.places import Place
from pricing.providers import region_places


@per_setup
def _rented_place(setup: Instances) -> Place | None:
    offer = setup.offer
    return region_places(setup.catalog).get((offer.provider, offer.region)) if offer else None


def _intensity(given_g_per_kwh: float | None, place: Place | None) -> float | None:
    return place.carbon_g_per_kwh if given_g_per_kwh is None and place else given_g_per_kwh


@per_catalog
def _rented_gpu_w(catalog: Catalog, task: str, gpu_id: str) -> float:
    """One busy GPU, with its share of a full server and of the data centre's cooling."""
    table, host = gpu_table(catalog), hosts(catalog)
    kind = MODULE_SERVER if table.by_id[gpu_id].is_module else SERVER
    host_w = host.power_w[kind] / host.max_gpus[kind] + host.power_per_gpu_w[kind]
    draw_w = gpu_power(catalog, task).draw_w[table.index[gpu_id]]
    return float(
        wall_power_w(draw_w, host_w, host.supply_efficiency[kind]) * defaults(catalog)["cloud_pue"].value
    )


def owned_carbon_kg(inputs: Inputs, energy_kwh: float) -> float | None:
    g_per_kwh = _intensity(inputs.request.site.carbon_g_per_kwh, inputs.place)
    return None if g_per_kwh is None else energy_kwh * g_per_kwh / 1000


def rented_carbon_kg(inputs: Inputs, rental: Rental, busy_hours: float) -> float | None:
    g_per_kwh = _intensity(inputs.request.rent.carbon_g_per_kwh, _rented_place(rental.setup))
    if g_per_kwh is None:
        return None
    gpu = rental.gpu or inputs.reference
    return float(
        _rented_gpu_w(inputs.catalog, inputs.job.task, gpu.id)
        * rental.setup.gpus_used
        * busy_hours
        * g_per_kwh
        / 1e6
    )


def note_carbon(inputs: Inputs, owns: bool, rental: Rental | None) -> None:
    request = inputs.request
    for field, given, place in (
        ("site.carbon_g_per_kwh", request.site.carbon_g_per_kwh, inputs.place if owns else None),
        ("rent.carbon_g_per_kwh", request.rent.carbon_g_per_kwh, rental and _rented_place(rental.setup)),
    ):
        if given is None and place and place.carbon_g_per_kwh is not None:
            source = f"{place.name}: {place.carbon_source}"
            inputs.notes.assume(field, place.carbon_g_per_kwh, "catalog", source, place.carbon_date)
