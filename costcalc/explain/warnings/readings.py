"""Where a workload can be read in two ways, and the other way would give another answer."""

from costcalc.inputs.settle import Inputs
from costcalc.options.decision import Decision
from pricing.hosts import RACKED

_WORKSTATION_GPUS = 4
_USUALLY_A_MIXTURE_B = 200


def _warn_of_one_job(decision: Decision) -> None:
    inputs, purchase = decision.inputs, decision.purchase
    workload, buy = inputs.request.workload, inputs.request.buy
    if (
        inputs.job.task == "training"
        and workload.gpus_per_job is None
        and (count := workload.gpu_count or 0) > _WORKSTATION_GPUS
        and inputs.reference.cooling == "active"
        and (buy.system_price, buy.gpu_count) == (None, None)
        and (purchase is None or purchase.setup.kind in RACKED)
    ):
        remedy = (
            "If the jobs are separate, workload.gpus_per_job=1 lets in desktops, which cost less to keep."
        )
        message = f"All {count} GPUs are taken to work on one job, which needs a rack server. {remedy}"
        inputs.notes.warn("one_job_assumed", message, remedy)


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


def warn_of_readings(decision: Decision) -> None:
    if not decision.inputs.runs:
        _warn_of_one_job(decision)
    _warn_of_sharing(decision)
    _warn_of_dense(decision.inputs)
