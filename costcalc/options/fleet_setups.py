"""The machines and the rented setups that a fleet can be made of.

A log counts single GPUs, so speeds are GPU for GPU: a machine of eight is set against eight of the log's.
"""

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.candidates import Candidates
from costcalc.hardware.filter import Obstacle
from costcalc.hardware.for_sale import buy_wish, machines_for
from costcalc.hardware.machines import Machines
from costcalc.hardware.sizing import sizing
from costcalc.inputs.fields import MONEY
from costcalc.inputs.request import Buy
from costcalc.inputs.settle import Inputs
from costcalc.model.fleet import Layer, Load
from costcalc.model.terms import Overflow
from costcalc.options.option import Rental
from costcalc.options.overflow import OverflowSource, overflow_source
from costcalc.options.renting import renting

_SIZES = (1, 2, 4, 8)
# Money and watts belong to a machine of some size; shares, rates and months suit any.
_OF_ONE_MACHINE = [
    name
    for name, field in Buy.FIELDS.items()
    if getattr(field, "unit", "").partition("/")[0] in (MONEY, "W")
    and name not in ("budget", "power_limit_w")
]


def _sized(inputs: Inputs, gpu_count: int) -> Inputs:
    return inputs.with_needs(job=inputs.job._replace(gpu_count=gpu_count, reference_count=gpu_count))


def layer_for(inputs: Inputs, load: Load, setup: Candidates) -> Layer:
    size = setup.gpu_count
    if inputs.job.model and not inputs.job.shares_work:
        split_over = sizing(inputs.catalog, inputs.job, None).split_over
        size = size * (split_over[inputs.job.reference_gpu] / split_over[setup.gpu_index])
    return Layer(load, size, inputs.demand.batch)


def sized_for_rent(inputs: Inputs) -> Inputs:
    count = inputs.request.rent.gpu_count
    return _sized(inputs, count) if count else inputs


def gpu_for_gpu(inputs: Inputs, rental: Rental) -> Rental:
    if (
        not rental.setup.gpu_known
        or inputs.request.rent.relative_speed is not None
        or not inputs.job.shares_work
    ):
        return rental
    speed = rental.speed * (inputs.job.reference_count / rental.setup.gpus_used)
    return rental._replace(terms=rental.terms._replace(relative_speed=speed))


def fleet_rentals(inputs: Inputs) -> tuple[list[Rental], OverflowSource, Overflow]:
    """The best with no commitment, or else the best for each term; and the rent until machines arrive.

    That rent is given twice: as a buy-or-rent answer states it, and for one GPU-hour of the log.
    """
    inputs = sized_for_rent(inputs)
    cheapest, options, obstacle = renting(inputs, each_count=False)
    if obstacle:
        raise Refusal([obstacle.as_error("Nothing can be rented")])
    assert cheapest is not None
    found = [cheapest]
    if options:
        terms = options.terms.commitment_months
        found = [options.only_if(terms == term).cheapest() for term in np.unique(terms)]
    if not found[0].terms.commitment_months:
        del found[1:]  # commitments are then reserved beside it
    overflow, first = overflow_source(inputs, found[0]), found[0].setup
    assert overflow.rent is not None  # there is a rental to fall back on
    gpus = inputs.job.reference_count * (first.gpu_count / first.gpus_used if overflow.to_rental else 1)
    waiting = overflow.rent._replace(price=overflow.rent.price / gpus)
    return [gpu_for_gpu(inputs, rental) for rental in found], overflow, waiting


def size_is_open(inputs: Inputs) -> bool:
    """Whether the search may choose the GPUs in a machine: not once any figure is given for one."""
    request = inputs.request
    counts = (request.workload.gpu_count, request.buy.gpu_count, request.rent.gpu_count)
    return all(
        given is None for given in (*counts, *(getattr(request.buy, name) for name in _OF_ONE_MACHINE))
    )


def _machines_of(inputs: Inputs, sizes: list[int]) -> Machines:
    wish = buy_wish(inputs)._replace(rehoused=False)  # a fleet is several machines anyway
    found = [
        machines_for(inputs.catalog, _sized(inputs, size).needs, wish._replace(gpu_count=size))
        for size in sizes
    ]
    parts = [part for part in found if isinstance(part, Machines)]
    if not parts:
        assert isinstance(found[-1], Obstacle)
        raise Refusal([found[-1].as_error("Nothing can be bought")])
    return parts[0].joined(parts[1:])


def fleet_machines(inputs: Inputs) -> Machines:
    """Every GPU of a fleet works, so what is sold only by the server is sized by the server."""
    sizes = [inputs.request.buy.gpu_count or inputs.job.reference_count]
    if size_is_open(inputs):
        least = min(inputs.request.workload.gpus_per_job or 1, _SIZES[-1])
        sizes = sorted(size for size in {*sizes, *_SIZES} if size >= least)
    machines = _machines_of(inputs, sizes)
    if not (machines.gpus_used == machines.gpu_count).any():
        machines = _machines_of(inputs, np.unique(machines.gpu_count).tolist())
    return machines.only(machines.gpus_used == machines.gpu_count)
