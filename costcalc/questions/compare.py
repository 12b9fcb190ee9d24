"""Should I buy or rent? Or, for traffic, call an API?"""

from collections.abc import Collection

from costcalc.explain.compare import full_answer
from costcalc.hardware.run_hours import with_runs
from costcalc.inputs.asked import Asked, look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import Inputs, settle
from costcalc.options.buying import buying, with_memory_of
from costcalc.options.decision import Decision, choose
from costcalc.options.option import side_of
from costcalc.options.overflow import overflow_source
from costcalc.options.renting import renting
from costcalc.options.traffic import choose_of_three, until_delivery


def search(inputs: Inputs, count_is_assumed: bool = False) -> Decision:
    inputs = with_runs(inputs, count_is_assumed)
    rent = renting(inputs)
    overflow = (until_delivery if inputs.traffic else overflow_source)(inputs, rent.best)
    buy = side_of(buying(inputs, overflow.rent))
    if (lowered := with_memory_of(inputs, buy.best)) is not inputs:
        rent = renting(lowered)
        overflow = overflow_source(inputs, rent.best)
    return Decision(inputs, buy, rent, overflow)


def weigh(found: Decision) -> Decision:
    traffic = found.inputs.traffic
    return choose_of_three(found, traffic) if traffic else choose(found)


def decide(asked: Asked) -> Decision:
    return weigh(search(settle(asked)))


def compare(request: Request, include: Collection[str] = ()) -> Json:
    return full_answer(decide(look_up(request)), include)
