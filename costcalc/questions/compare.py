"""Should I buy or rent? Or, for traffic, call an API?"""

from collections.abc import Collection

from costcalc.explain.compare import full_answer
from costcalc.inputs.asked import Asked, look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import settle
from costcalc.options.decision import Decision, choose
from costcalc.options.search import search
from costcalc.options.traffic import choose_of_three


def weigh(found: Decision) -> Decision:
    traffic = found.inputs.traffic
    return choose_of_three(found, traffic) if traffic else choose(found)


def decide(asked: Asked) -> Decision:
    return weigh(search(settle(asked)))


def compare(request: Request, include: Collection[str] = ()) -> Json:
    return full_answer(decide(look_up(request)), include)
