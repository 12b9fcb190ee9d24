"""How fast one setup serves or trains a model."""

from costcalc.api.memory import some_model
from costcalc.api.question import Question
from costcalc.explain.throughput import OF_A_BATCH
from costcalc.formats.cells import Columns, under
from costcalc.inputs.fields import Choice
from costcalc.inputs.request import CATALOG, Request
from costcalc.questions.throughput import throughput
from costcalc.schemas.form import Form
from costcalc.schemas.rules import required
from costcalc.schemas.throughput_answer import TASKS, ThroughputAnswer

_TAKEN = (
    *under("workload", "model parameters_b precision kv_precision input_tokens output_tokens"),
    *under("workload", "method context_tokens checkpointing memory_saver"),
)
_REWORDED = {
    "buy.gpu": "The GPU.",
    "buy.gpu_count": "GPUs that share one copy of the model. Default: the fewest that hold it.",
    "workload.batch_size": "Inference: requests in flight. Training: sequences on each GPU, for its memory.",
    "workload.min_tokens_per_s": "Each user's stream, which sets the batch unless that is given. Default 30.",
}
_FIELDS = {
    "workload.task": Choice("Task", "Default: inference with input_tokens, else training.", TASKS),
    **{name: Request.FIELDS[name] for name in _TAKEN},
    **{
        name: Request.FIELDS[name].reworded(Request.FIELDS[name].label, said)
        for name, said in _REWORDED.items()
    },
    **CATALOG,
}
_ANSWER = (
    *("model", "task", "precision", "gpu", "gpu_count", *OF_A_BATCH, "tokens_per_s", "checkpointing"),
    *("low", "high", "basis", "summary", "warnings", "catalog.id"),
)

THROUGHPUT = Question(
    name="throughput",
    path="/v1/throughput",
    summary="The tokens a second at which one setup serves or trains a model",
    form=Form(_FIELDS, (required("buy.gpu", "Name the GPU, such as H100."), some_model)),
    answer=lambda checked: throughput(checked.request),
    response=ThroughputAnswer,
    tables={
        "answer": Columns(_ANSWER),
        "curve": Columns(OF_A_BATCH, "curve"),
        "assumptions": Columns(("field", "value", "origin", "source", "date"), "assumptions"),
    },
    example={
        "buy.gpu": "H100 SXM",
        "workload.model": "Llama 3.1 8B",
        "workload.input_tokens": 1000,
        "workload.output_tokens": 300,
    },
)
