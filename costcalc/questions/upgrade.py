"""Should I replace the GPU that I have?"""

from costcalc.errors import FieldError, Refusal
from costcalc.explain.upgrade import note_owned_gpus, upgrade_answer
from costcalc.inputs.asked import look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import settle
from costcalc.options.decision import Decision
from costcalc.options.option import side_of
from costcalc.options.overflow import overflow_source
from costcalc.options.owned_gpus import owned_gpus, with_owned_reference
from costcalc.options.renting import renting
from costcalc.options.upgrade import Choices


def upgrade(request: Request) -> Json:
    asked, gpu, count = with_owned_reference(look_up(request))
    inputs = settle(asked)
    old = owned_gpus(inputs, gpu, count)
    note_owned_gpus(inputs, old)
    rent = renting(inputs)
    overflow = overflow_source(inputs, rent.best)
    reuse_host = inputs.notes.given_or("upgrade.reuse_host", request.upgrade.reuse_host, True)
    choices = Choices(inputs, old, rent.best, overflow.rent, reuse_host)
    buy = side_of(choices.replacements())
    if buy.obstacle and choices.keeping() is None:
        rest = FieldError(
            "rent.overflow_price", f"The {gpu.name} cannot do all the work. Give a rent for the rest."
        )
        raise Refusal([buy.obstacle.as_error("Nothing can be bought"), rest])
    return upgrade_answer(choices, Decision(inputs, buy, rent, overflow))
