"""What traffic changes in a buy-or-rent answer."""

from costcalc.explain.traffic import warnings
from costcalc.explain.traffic.sides import api_json, bought_json, rented_json
from costcalc.explain.traffic.summary import summary
from costcalc.explain.warnings.verdict import warn_of_everything
from costcalc.inputs.notes import Json
from costcalc.model.contest import BUY, RENT
from costcalc.model.traffic import Traffic
from costcalc.options.decision import Decision, TypicalRent
from costcalc.options.traffic import all_bought, all_rented, possible_winners, rating, sure_purchase


def in_all(decision: Decision) -> Decision:
    """With each side's setups as one, which is how warnings speak of them."""
    inputs, purchase, rental = decision.inputs, decision.purchase, decision.rental
    return decision._replace(
        buy=decision.buy._replace(best=purchase and all_bought(inputs, purchase)),
        rent=decision.rent._replace(best=rental and all_rented(inputs, rental)),
    )


def _drop_idle_leads(whole: Decision) -> None:
    """Idle GPUs do not limit the comparison where their side would lose even if they were free."""
    for code, option in (("whole_server", whole.purchase), ("idle_gpus", whole.rental)):
        if option and option.total * option.setup.gpus_used / option.setup.gpu_count > min(
            whole.totals.values()
        ):
            whole.inputs.notes.leads.pop(code, None)


def served_sides(decision: Decision, traffic: Traffic, whole: Decision, typical: TypicalRent | None) -> Json:
    """The summary and the three sides, once everything has been warned of."""
    inputs, purchase, rental, api = decision.inputs, decision.purchase, decision.rental, decision.api
    ratings = {}
    for side, option in ((BUY, purchase), (RENT, rental)):
        if option and (rated := rating(inputs, side, option)):
            ratings[side] = rated
            warnings.warn_of_replicas(inputs, traffic, side, option, rated)
    contenders = possible_winners(decision, ratings)
    if len(contenders) > 1 and (sure := sure_purchase(decision, ratings)):
        contenders = {BUY}
        warnings.warn_of_unsure_setup(decision, traffic, ratings[BUY], sure)
    elif len(contenders) > 1:
        warnings.warn_of_speed_error(decision, traffic, ratings, contenders)
    if api.best:
        warnings.warn_of_api(decision, api.best)
    elif api.obstacle:
        inputs.notes.warn("no_api", f"No API is compared: {api.obstacle.message}")
    warn_of_everything(whole, typical)
    _drop_idle_leads(whole)
    if whole.rental:
        warnings.warn_of_commitment(decision, whole.rental)
    warnings.warn_of_traffic(decision, traffic, contenders)
    return {
        "summary": summary(decision, contenders),
        "buy": purchase and bought_json(inputs, purchase),
        "rent": rental and rented_json(inputs, rental),
        "api": api.best and api_json(inputs, api.best),
    }
