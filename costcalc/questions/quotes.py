"""Which of these quotes is the cheapest?"""

from functools import partial

from costcalc.hardware.run_hours import with_runs
from costcalc.inputs.asked import look_up
from costcalc.inputs.quotes import Quote, with_reference
from costcalc.inputs.request import Request
from costcalc.inputs.settle import settle
from costcalc.options.quotes.desk import Desk
from costcalc.options.search import search


def rank(request: Request, offers: list[Quote]) -> Desk:
    shared = with_reference(look_up(request), offers, lambda asked: with_runs(settle(asked)))
    is_assumed = request.workload.gpu_count is None
    return Desk(shared, partial(search, count_is_assumed=is_assumed)).with_quotes(offers)
