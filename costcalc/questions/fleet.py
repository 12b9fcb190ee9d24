"""How many GPUs should we own, and how many reserve?"""

from costcalc.explain.fleet import fleet_answer
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import needs_of
from costcalc.inputs.notes import Json
from costcalc.inputs.settle import Inputs, finance_of, with_leased_price, with_prebuilt_count
from costcalc.inputs.site import sector_of
from costcalc.inputs.usage import Usage
from costcalc.model.demand import Hours
from costcalc.model.fleet import Load, load_of
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.options.buying import buy_terms
from costcalc.options.fleet import Sharing, size_fleet
from costcalc.options.fleet_reservations import fleet_reservations
from costcalc.options.fleet_setups import fleet_machines, fleet_rentals


def _settle(asked: Asked, load: Load) -> Inputs:
    """Rented setups are searched for the log's mean demand."""
    asked = with_prebuilt_count(asked)
    finance, needs = finance_of(asked), needs_of(asked)
    asked = with_leased_price(asked, finance)
    mean = Hours(max(HOURS_PER_MONTH * load.mean / needs.job.reference_count, 1.0), needs.job.batch)
    return Inputs(
        **vars(asked),
        finance=finance,
        demand=mean,
        needs=needs,
        sector=sector_of(asked, needs.job, load.peak),
    )


def fleet(asked: Asked, usage: Usage) -> Json:
    load = load_of(usage.demand, usage.covered)
    inputs = _settle(asked, load)
    rentals, overflow, waiting = fleet_rentals(inputs)
    machines = fleet_machines(inputs)
    sharing = Sharing(inputs, load, machines, buy_terms(inputs, machines, waiting), rentals)
    reservations = fleet_reservations(inputs, load, rentals[0], usage.bill)
    return fleet_answer(size_fleet(usage, sharing, reservations), overflow)
