"""The cheapest setup of each side, for the question as it was asked or as it might have been."""

from typing import Any

from costcalc.errors import Refusal
from costcalc.hardware.run_hours import with_runs
from costcalc.inputs.asked import look_up
from costcalc.inputs.settle import Inputs, settle
from costcalc.options.buying import buying, with_memory_of
from costcalc.options.decision import Decision
from costcalc.options.option import side_of
from costcalc.options.overflow import overflow_source
from costcalc.options.renting import renting
from costcalc.options.traffic import until_delivery


def search(inputs: Inputs, count_is_assumed: bool = False) -> Decision:
    inputs = with_runs(inputs, count_is_assumed)
    rent = renting(inputs)
    overflow = (until_delivery if inputs.traffic else overflow_source)(inputs, rent.best)
    buy = side_of(buying(inputs, overflow.rent))
    if (lowered := with_memory_of(inputs, buy.best)) is not inputs:
        rent = renting(lowered)
        overflow = overflow_source(inputs, rent.best)
    return Decision(inputs, buy, rent, overflow)


def search_with(inputs: Inputs, **groups: dict[str, Any]) -> Decision | None:
    """What the user would find who asked again with these fields; None if that is refused."""
    try:
        return search(settle(look_up(inputs.with_fields(**groups).request, inputs.catalog)))
    except Refusal:
        return None
