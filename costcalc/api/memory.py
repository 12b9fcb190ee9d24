"""How much memory a model needs, and what holds it."""

from collections.abc import Iterator

from costcalc.api.question import ASSUMPTION_COLUMNS, Question
from costcalc.api.rankings import GPU_PRICES, GPUS, LEFT_OUT_COLUMNS
from costcalc.errors import FieldError
from costcalc.formats.cells import Columns, under
from costcalc.inputs.notes import Json
from costcalc.inputs.request import REQUEST, TOP
from costcalc.questions.memory import NO_MODEL, memory
from costcalc.schemas.form import Checked, Form
from costcalc.schemas.rankings_answer import MemoryAnswer
from costcalc.schemas.rules import CONSISTENT

_TAKEN = (
    *under("workload", "model parameters_b task precision method context_tokens batch_size kv_precision"),
    *under("workload", "checkpointing memory_saver min_vram_gb min_tokens_per_s needs_cuda"),
    *under("buy", "condition budget"),
)
_NEED = (
    *("model", "task", "precision", "required_gb"),
    *under("parts", "weights gradients optimizer activations kv_cache overhead"),
)
_SETUPS = Columns(
    (
        *("gpu", "gpu_name", "gpu_count", "vram_gb", "per_gpu_gb", "close_fit", "tokens_per_s"),
        *("price", "condition", "hourly_price", "provider", "currency", *_NEED, "catalog.id"),
    ),
    "setups",
)


def some_model(given: Json) -> Iterator[FieldError]:
    if given.keys().isdisjoint(("workload.model", "workload.parameters_b")):
        yield NO_MODEL


def _answer(checked: Checked) -> Json:
    return memory(checked.request, checked.given.get("gpus", ()), checked.given.get("gpu_prices", ()))


MEMORY = Question(
    name="memory",
    path="/v1/memory",
    summary="The GPU memory that a model needs, and the smallest setups that hold it",
    form=Form(
        {**{name: REQUEST[name] for name in _TAKEN}, "gpus": GPUS, "gpu_prices": GPU_PRICES, **TOP},
        (some_model, *CONSISTENT),
    ),
    answer=_answer,
    response=MemoryAnswer,
    tables={
        "setups": _SETUPS,
        "answer": Columns((*_NEED, "summary", "warnings", "catalog.id")),
        "left_out": LEFT_OUT_COLUMNS,
        "assumptions": ASSUMPTION_COLUMNS,
    },
    example={"workload.model": "Llama 3.1 70B", "workload.task": "llm_generation", "workload.precision": 4},
)
