"""Where a workload can be read in two ways, and the other way would give another answer."""

from costcalc.explain.summary import bought, rented
from costcalc.inputs.settle import Inputs
from costcalc.options.api import served_model
from costcalc.options.decision import Decision
from costcalc.options.search import search_with
from pricing.api_prices import api_offers, median_offer
from pricing.performance.models import quantization_of

_WORKSTATION_GPUS = 4
_USUALLY_A_MIXTURE_B = 200
_USUAL_BITS_AT_HOME = 4
_NOTABLY_CHEAPER = 0.9
_MOST_CHAT_HOURS_PER_DAY = 12


def _totals(found: Decision | None) -> str:
    """Of the question as it might have been asked."""
    if found is None:
        return ""
    money, purchase, rental = found.inputs.money, found.purchase, found.rental
    own = [f"{money(purchase.total)} to own {bought(found, purchase)}"] if purchase else []
    rent = [f"{money(rental.total)} to rent {rented(found, rental)}"] if rental else []
    return ", or ".join(own + rent)


def _warn_of_one_job(decision: Decision) -> None:
    inputs = decision.inputs
    workload, buy = inputs.request.workload, inputs.request.buy
    if not (
        inputs.job.task == "training"
        and workload.gpus_per_job is None
        and (count := workload.gpu_count or 0) > _WORKSTATION_GPUS
        and inputs.reference.cooling == "active"
        and (buy.system_price, buy.gpu_count) == (None, None)
    ):
        return
    apart = search_with(inputs, workload={"gpus_per_job": 1})
    if (
        apart
        and apart.totals
        and min(apart.totals.values()) < _NOTABLY_CHEAPER * min(decision.totals.values())
    ):
        turns = f"the verdict is {apart.verdict}: " * (apart.verdict != decision.verdict)
        costs = f"As separate jobs (workload.gpus_per_job=1), {turns}the work costs {_totals(apart)}."
        one_job = f"All {count} GPUs are taken to work on one job, and so to share a machine."
        inputs.notes.warn("one_job_assumed", f"{one_job} {costs}", costs)


def _warn_of_precision(inputs: Inputs) -> None:
    """A model defaults to the bits that it is released in, but few run it so for one user."""
    workload, job = inputs.request.workload, inputs.job
    if (
        job.task == "llm_generation"
        and job.model
        and job.gpu_count == 1
        and job.precision > _USUAL_BITS_AT_HOME
        and workload.precision is None
        and not (inputs.traffic or quantization_of(workload.model or "").bits)
        and inputs.request.buy.system_price is None
        and (totals := _totals(search_with(inputs, workload={"precision": _USUAL_BITS_AT_HOME})))
    ):
        costs = f"At 4 bits, as most run it (workload.precision=4), it costs {totals}."
        inputs.notes.warn("fewer_bits", f"The model is sized at {job.precision} bits. {costs}", costs)


def _warn_of_sharing(decision: Decision) -> None:
    inputs = decision.inputs
    count, request = inputs.request.workload.gpu_count, inputs.request
    if not count or request.workload.pattern != "interactive":
        return
    for side, option in (("buy", decision.purchase), ("rent", decision.rental)):
        if option and option.setup.gpu_count < count and getattr(request, side).gpu_count is None:
            remedy = f"For a GPU each, set buy.gpu_count and rent.gpu_count to {count}."
            message = f"The work of {count} GPUs shares {option.setup.gpu_count} to {side}. {remedy}"
            inputs.notes.warn("gpus_shared", message, message)


def _warn_of_dense(inputs: Inputs) -> None:
    workload = inputs.request.workload
    if workload.model is None and (workload.parameters_b or 0) >= _USUALLY_A_MIXTURE_B:
        inputs.notes.warn(
            "dense_assumed",
            "The model is taken as dense, but most of this size are mixtures of experts, which run several "
            "times as fast. Name it in workload.model.",
            "If the model is a mixture of experts, name it: it is then much faster.",
        )


def _warn_of_chat_hours(inputs: Inputs) -> None:
    """An assistant that is always on mostly waits."""
    if inputs.job.task != "llm_generation" or inputs.demand.batch or inputs.traffic:
        return
    if round(hours := inputs.demand.utilization * 24, 1) > _MOST_CHAT_HOURS_PER_DAY:
        lead = (
            f"All {hours:.3g} hours a day count as generating at full load: if the model mostly waits, "
            "give only its busy hours."
        )
        rest = "An owned machine's idle power is counted for the others, but no rent."
        inputs.notes.warn("hours_are_busy", f"{lead} {rest}", lead)


def _warn_of_api(inputs: Inputs) -> None:
    """Who runs a model for one user could pay by the token instead."""
    if inputs.job.task != "llm_generation" or inputs.traffic:
        return
    if offer := median_offer(api_offers(inputs.catalog, served_model(inputs) or "")):
        read, written = (
            inputs.money(price * inputs.per_usd) for price in (offer.input_price, offer.output_price)
        )
        inputs.notes.warn(
            "api_available",
            f"An API serves this model for about {read} a million tokens read and {written} a million "
            "written. To weigh it, ask about serving it, with workload.requests_per_day instead of hours.",
        )


def warn_of_readings(decision: Decision) -> None:
    if not decision.inputs.runs:
        _warn_of_one_job(decision)
    _warn_of_sharing(decision)
    _warn_of_precision(decision.inputs)
    _warn_of_dense(decision.inputs)
    _warn_of_chat_hours(decision.inputs)
    _warn_of_api(decision.inputs)
