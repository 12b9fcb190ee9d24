"""Should I buy or rent?"""

from collections.abc import Collection

from costcalc.explain.compare import full_answer
from costcalc.inputs.asked import Asked, look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import Inputs, settle
from costcalc.options.buying import buying
from costcalc.options.decision import Decision, choose
from costcalc.options.option import side_of
from costcalc.options.overflow import overflow_source
from costcalc.options.renting import renting


def search(inputs: Inputs) -> Decision:
    rent = renting(inputs)
    overflow = overflow_source(inputs, rent.best)
    buy = side_of(buying(inputs, overflow.rent))
    return Decision(inputs, buy, rent, overflow)


def decide(asked: Asked) -> Decision:
    return choose(search(settle(asked)))


def compare(request: Request, include: Collection[str] = ()) -> Json:
    return full_answer(decide(look_up(request)), include)
