"""The rent side: offers from the catalog, or the user's own quote, priced over the horizon."""

import numpy as np

from costcalc.hardware.filter import Obstacle
from costcalc.hardware.for_rent import (
    COMMITTED,
    ON_DEMAND,
    SPOT,
    Instances,
    RentWish,
    instances_for,
    rent_wish,
    smallest_node,
)
from costcalc.hardware.rules import is_one_job_on_modules, nearest_deadline
from costcalc.hardware.run_hours import rent_count_is_open
from costcalc.hardware.run_speeds import counts_and_speeds
from costcalc.hardware.serving.setups import instances_serving, quotes_serving, service_of
from costcalc.hardware.sizing import as_stated, relative_speed, sizing
from costcalc.inputs.needs import warn_of_family
from costcalc.inputs.notes import Json, Source
from costcalc.inputs.settle import Inputs
from costcalc.inputs.site import vat_source
from costcalc.model.terms import RentTerms
from costcalc.model.units import Bools, Floats, Numbers, times
from costcalc.options.defaults import Default, Settled, Settler, from_catalog
from costcalc.options.option import Rental, Side, demand_on, priced, side_of
from pricing.catalog import Catalog, per_catalog
from pricing.defaults import defaults, has_rule
from pricing.gpus import gpu_table
from pricing.offers import offer_table
from pricing.providers import providers_by_id

_AMOUNTS = {"storage": "storage_gb", "egress": "egress_gb_per_month"}


def _unit_price(catalog: Catalog, provider_id: str | None, charge: str) -> tuple[float, Source]:
    """A provider's price for storage or egress in US dollars, or the estimate where it is unknown."""
    provider, row = providers_by_id(catalog).get(provider_id or ""), defaults(catalog)[f"{charge}_price"]
    if (known := getattr(provider, f"{charge}_price", None)) is None:
        return row.value, Source(row.origin, row.source, row.date)
    return known, Source(
        "catalog", getattr(provider, f"{charge}_source"), getattr(provider, f"{charge}_date")
    )


@per_catalog
def _unit_prices_by_offer(catalog: Catalog, charge: str) -> Floats:
    table = offer_table(catalog)
    prices: Floats = np.array([_unit_price(catalog, each, charge)[0] for each in table.provider_index])
    return prices[table.provider]


def unit_price_assumptions(inputs: Inputs, provider: str | None) -> dict[str, Json]:
    """The prices of storage and egress that would be assumed, were there any."""
    notes = inputs.apart().notes
    for charge in _AMOUNTS:
        price, source = _unit_price(inputs.catalog, provider, charge)
        notes.assume(f"rent.{charge}_price", price * inputs.per_usd, *source)
    return notes.assumptions


def _priced_by_provider(charge: str) -> Default[Instances]:
    def value(inputs: Inputs, instances: Instances, settled: Settled) -> Numbers:
        if not settled.get(_AMOUNTS[charge]):
            return 0.0
        if instances.offer_index is None:
            return _unit_price(inputs.catalog, instances.provider, charge)[0] * inputs.per_usd
        return _unit_prices_by_offer(inputs.catalog, charge)[instances.offer_index] * inputs.per_usd

    def source(inputs: Inputs, instance: Instances) -> Source | None:
        used = getattr(inputs.request.rent, _AMOUNTS[charge])
        return _unit_price(inputs.catalog, instance.provider, charge)[1] if used else None

    return Default(f"rent.{charge}_price", value, source)


def _overhead_share(inputs: Inputs, instances: Instances, settled: Settled) -> Numbers:
    if SPOT not in (inputs.request.rent.plans or ()):
        return 0.0
    return (instances.plan == SPOT) * defaults(inputs.catalog)["spot_overhead_share"].value


@per_catalog
def _is_public(catalog: Catalog) -> Bools:
    return np.array([not offer.own for offer in offer_table(catalog).rows], dtype=np.bool_)


def vat_on(inputs: Inputs, instances: Instances, settled: Settled | None = None) -> Numbers:
    """A household's VAT, never on the user's own price."""
    if not inputs.vat_rate or instances.offer_index is None:
        return 0.0
    return inputs.vat_rate * _is_public(inputs.catalog)[instances.offer_index]


RENTING: Settler[Instances, RentTerms] = Settler(
    RentTerms,
    ("rent",),
    Default(
        "rent.overhead_share",
        _overhead_share,
        lambda inputs, one: from_catalog(inputs, "spot_overhead_share") if one.plan == SPOT else Source(),
    ),
    Default("rent.storage_gb"),
    _priced_by_provider("storage"),
    Default("rent.egress_gb_per_month"),
    _priced_by_provider("egress"),
    Default("rent.price_change_per_year"),
    Default(
        "rent.surcharge", vat_on, lambda inputs, one: vat_source(inputs) if vat_on(inputs, one) else Source()
    ),
    Default("rent.credits_months", None, lambda inputs, _: Source() if inputs.request.rent.credits else None),
)


def _priced(inputs: Inputs, instances: Instances, per_usd: float) -> Rental:
    terms = RENTING.settle(
        inputs,
        instances,
        hourly_price=times(instances.hourly_price, per_usd),
        upfront_price=times(instances.upfront_price, per_usd),
        commitment_months=instances.commitment_months,
    )
    return priced(instances, terms, terms.duty(demand_on(inputs, instances)), inputs.finance)


def rentable_for_hours(inputs: Inputs, wish: RentWish) -> Instances | Obstacle:
    """One job on several modules goes to PCIe cards only where one machine of them keeps up with it."""
    catalog, job = inputs.catalog, inputs.job
    found = instances_for(catalog, inputs.needs, wish)
    if job.reference_count == 1 or wish.gpus or wish.instances or isinstance(found, Obstacle):
        return found
    if not (job.batch and is_one_job_on_modules(catalog, job) and has_rule(catalog, "one_job_one_rental")):
        return found
    suits = gpu_table(catalog).is_module[found.gpu_index] | (found.speed >= min(inputs.demand.utilization, 1))
    return found.only(suits) if suits.any() and not suits.all() else found


def rentable(inputs: Inputs, wish: RentWish) -> Instances | Obstacle:
    if inputs.traffic:
        return instances_serving(inputs.catalog, inputs.needs, wish, service_of(inputs, "rent"))
    return rentable_for_hours(inputs, wish)


def rentals_for(inputs: Inputs, wish: RentWish) -> Rental | Obstacle:
    instances = rentable(inputs, wish)
    return instances if isinstance(instances, Obstacle) else _priced(inputs, instances, inputs.per_usd)


def is_quoted(inputs: Inputs) -> bool:
    rent = inputs.request.rent
    return (rent.hourly_price, rent.gpu_hour_price, rent.upfront_price) != (None, None, None)


def _fewest_in_time(inputs: Inputs, gpu: int) -> tuple[int, float]:
    """At a price per GPU: the count that meets a run's deadline in the fewest GPU-hours, and its speed."""
    counts = counts_and_speeds(inputs.catalog, inputs.job, gpu)[0]
    speeds = as_stated(relative_speed(inputs.catalog, inputs.job, np.full(len(counts), gpu), counts))
    in_time = nearest_deadline(inputs.catalog, inputs.needs, speeds, counts > 0)
    best = int((speeds / counts * in_time).argmax())
    return counts.item(best), speeds.item(best)


def _quote(inputs: Inputs) -> Instances:
    """The user's own quote. Without a GPU it is as fast as the reference."""
    rent, job, fit = (
        inputs.request.rent,
        inputs.job,
        sizing(inputs.catalog, inputs.job, inputs.request.rent.gpu_count),
    )
    gpu, count, speed = job.reference_gpu, rent.gpu_count or job.reference_count, 1.0
    if inputs.rent_gpu:
        if inputs.reference_gpu or inputs.buy_gpu or inputs.traffic:
            warn_of_family(inputs, "rent.gpu", inputs.rent_gpu)
        gpu = gpu_table(inputs.catalog).index[inputs.rent_gpu.usual]
        count, speed = fit.gpu_count.item(gpu), as_stated(fit.speed).item(gpu)
    if inputs.rent_gpu and inputs.runs and rent_count_is_open(inputs) and not rent.gpu_count:
        count, speed = _fewest_in_time(inputs, gpu)
    return Instances(
        catalog=inputs.catalog,
        gpu_known=inputs.rent_gpu is not None,
        gpu_index=gpu,
        gpu_count=count,
        gpus_used=count,
        speed=speed,
        offer_index=None,
        provider=next(iter(inputs.providers)) if len(inputs.providers) == 1 else None,
        plan=COMMITTED if rent.commitment_months else SPOT if rent.plans == (SPOT,) else ON_DEMAND,
        instance_count=1,
        node_gpus=int(smallest_node(inputs.catalog, job, gpu, count)),
        hourly_price=rent.hourly_price or (rent.gpu_hour_price or 0.0) * count,
        upfront_price=rent.upfront_price or 0.0,
        commitment_months=rent.commitment_months or 0,
    )


def quoted_rental(inputs: Inputs) -> Rental:
    return _priced(inputs, _quote(inputs), 1.0)


def renting(inputs: Inputs, *, each_count: bool = True) -> Side[Instances, RentTerms]:
    """The user's own quote, else the catalog's offers."""
    if is_quoted(inputs) and inputs.traffic:
        quotes = quotes_serving(_quote(inputs), inputs)
        found = quotes if isinstance(quotes, Obstacle) else _priced(inputs, quotes, 1.0)
        return side_of(found)._replace(options=None)
    if is_quoted(inputs):
        return Side(quoted_rental(inputs))
    wish = rent_wish(inputs)
    return side_of(rentals_for(inputs, wish if each_count else wish._replace(each_count=False)))
