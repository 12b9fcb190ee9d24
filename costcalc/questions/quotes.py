"""Which of these quotes is the cheapest?"""

from costcalc.inputs.asked import look_up
from costcalc.inputs.quotes import Quote, with_reference
from costcalc.inputs.request import Request
from costcalc.options.quotes.desk import Desk
from costcalc.questions.compare import search


def rank(request: Request, offers: list[Quote]) -> Desk:
    shared = with_reference(look_up(request), offers)
    return Desk(shared, search).with_quotes(offers)
