"""How fast does one setup serve or train a model?"""

import math

from costcalc.errors import FieldError, Refusal
from costcalc.explain.throughput import serving_answer, training_answer
from costcalc.inputs.asked import look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import settle

OF_SERVING = ("input_tokens", "output_tokens", "min_tokens_per_s")


def _serving_errors(request: Request) -> list[FieldError]:
    workload = request.workload
    errors = [
        FieldError(f"workload.{name}", "This is required for inference. Give the mean of one request.")
        for name in OF_SERVING[:2]
        if getattr(workload, name) is None
    ]
    if workload.context_tokens is not None:
        message = (
            "In inference the context is workload.input_tokens and workload.output_tokens. Leave it out."
        )
        errors.append(FieldError("workload.context_tokens", message))
    return errors


def throughput(request: Request) -> Json:
    asked, workload = look_up(request), request.workload
    of_serving = [name for name in OF_SERVING if getattr(workload, name) is not None]
    task = asked.notes.given_or("workload.task", workload.task, "inference" if of_serving else "training")
    if task == "training":
        if of_serving:
            message = "This is for inference, but the task is training. Leave it out."
            raise Refusal([FieldError(f"workload.{name}", message) for name in of_serving])
        return training_answer(settle(asked.with_fields(workload={"task": task})))
    if errors := _serving_errors(request):
        raise Refusal(errors)
    context_tokens = math.ceil((workload.input_tokens or 0) + (workload.output_tokens or 0))
    one_request = {"task": task, "context_tokens": context_tokens, "batch_size": 1}
    return serving_answer(settle(asked.with_fields(workload=one_request)), workload.batch_size)
