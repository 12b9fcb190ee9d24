"""The answer to "how much memory does this model need, and what holds it?"."""

from costcalc.explain.rankings import is_close_fit, left_out_json
from costcalc.explain.sides import about, tokens_per_s_at
from costcalc.inputs import wording
from costcalc.inputs.asked import warn_of_stale_catalog
from costcalc.inputs.model_size import ModelSize, size_model
from costcalc.inputs.notes import Json, Notes
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.options.ranking import Entry, Ranking
from pricing.gpus import Gpu, gpu_table
from pricing.names import one_of

_NO_BEARING = (
    "finance.",
    "workload.utilization",
    "workload.pattern",
    "workload.gpu_count",
    "workload.gpus_per_job",
    "workload.reference_gpu",
)


def _setup(entry: Entry, gpu: Gpu, model: ModelSize) -> Json:
    build, rental = entry.build, entry.rental
    count, listing = build.purchase.setup.gpus_used, build.purchase.setup.listing
    return {
        "gpu": gpu.id,
        "gpu_name": gpu.name,
        "gpu_count": count,
        "vram_gb": gpu.vram_gb,
        "per_gpu_gb": significant(model.per_gpu_gb(count)),
        "close_fit": is_close_fit(model, gpu, count),
        "tokens_per_s": tokens_per_s_at(build.inputs, build.purchase.speed),
        "price": cents(build.price) if build.priced else None,
        "condition": listing and listing.condition,
        "price_source": listing and listing.source,
        "price_date": listing and listing.date.isoformat(),
        "hourly_price": rental and rate(rental.terms.spread_price),
        "provider": rental and rental.setup.provider,
    }


def _summary(model: ModelSize, task: str, precision: int, setups: list[Json]) -> str:
    smallest: dict[int, float] = {}
    for setup in setups:
        smallest.setdefault(setup["gpu_count"], setup["vram_gb"])
    ways = [f"{wording.counted(count, 'GPU')} of {gb:g} GB" for count, gb in list(smallest.items())[:3]]
    work = task.replace("_", " ").replace("llm", "token")
    return f"{model.name} needs {model.required_gb:,.1f} GB for {work} at {precision} bits: {one_of(ways)}."


def _warn_of_assumed_task(inputs: Inputs, precision: int) -> None:
    workload = inputs.request.workload
    if (workload.task, workload.method, workload.checkpointing, workload.memory_saver) == (None,) * 4:
        running = size_model(inputs.catalog, workload, "llm_generation", precision, Notes())
        inputs.notes.warn(
            "task_assumed",
            f"This is for training. Running the model takes {running.required_gb if running else 0:,.1f} GB: "
            "set workload.task to llm_generation or inference.",
        )


def memory_answer(ranking: Ranking, model: ModelSize) -> Json:
    inputs = ranking.inputs
    notes, table = inputs.notes, gpu_table(inputs.catalog)
    setups = [
        _setup(entry, table.rows[entry.build.purchase.setup.gpu_index], model) for entry in ranking.entries
    ]
    setups.sort(key=lambda setup: (setup["gpu_count"], setup["vram_gb"], setup["price"] or float("inf")))
    notes.given_or("workload.needs_cuda", inputs.request.workload.needs_cuda, inputs.needs.needs_cuda)
    notes.assumptions = {
        name: row for name, row in notes.assumptions.items() if not name.startswith(_NO_BEARING)
    }
    _warn_of_assumed_task(inputs, inputs.job.precision)
    warn_of_stale_catalog(inputs)
    return {
        "summary": _summary(model, inputs.job.task, inputs.job.precision, setups),
        "model": model.name,
        "task": inputs.job.task,
        "precision": inputs.job.precision,
        "required_gb": significant(model.required_gb),
        "parts": {name: significant(gb) for name, gb in model.parts._asdict().items()},
        "currency": inputs.currency,
        "setups": setups,
        "left_out": left_out_json(ranking),
        **about(inputs),
    }
