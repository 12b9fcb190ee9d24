"""How much memory does this model need, and what holds it?"""

from costcalc.errors import FieldError, Refusal
from costcalc.explain.memory import memory_answer
from costcalc.hardware.cards import ByName, cards_of
from costcalc.inputs.asked import look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import settle
from costcalc.options.ranking import rank
from pricing.gpus import gpu_table

NO_MODEL = FieldError("workload.model", "Name a model, or give its size in workload.parameters_b.")


def memory(request: Request, gpus: tuple[str, ...] = (), gpu_prices: ByName = ()) -> Json:
    asked = look_up(request)
    cards, inputs = cards_of(asked, gpus, gpu_prices, None), settle(asked)
    if inputs.job.model is None:
        raise Refusal([NO_MODEL])
    current = cards.wanted & (cards.named | ~gpu_table(inputs.catalog).outdated)
    return memory_answer(rank(inputs, cards._replace(wanted=current), None, "speed"), inputs.job.model)
