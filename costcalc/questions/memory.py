"""The answer to "how much memory does this model need, and what holds it?"."""

from costcalc.errors import FieldError, Refusal
from costcalc.inputs import wording
from costcalc.inputs.asked import Asked, look_up, warn_of_stale_catalog
from costcalc.inputs.model_size import ModelSize, size_model
from costcalc.inputs.notes import Json, Notes
from costcalc.inputs.request import Request
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.questions.card_rentals import hourly_price
from costcalc.questions.compare import catalog_json
from costcalc.questions.owning_terms import terms_of
from costcalc.questions.ranked import Entry, rank
from costcalc.questions.setups import reference_tokens_per_s
from costcalc.questions.shortlist import ByName, cards_of
from pricing.gpus import Gpu, gpu_table
from pricing.names import one_of

NO_MODEL = FieldError("workload.model", "Name a model, or give its size in workload.parameters_b.")

_CLOSE_FIT_SHARE = 0.93  # error correction or a desktop can take the rest
_NO_BEARING = (
    "finance.",
    "workload.utilization",
    "workload.pattern",
    "workload.gpu_count",
    "workload.reference_gpu",
)


def is_close_fit(model: ModelSize, gpu: Gpu, gpu_count: int) -> bool:
    return bool(model.per_gpu_gb(gpu_count) > _CLOSE_FIT_SHARE * gpu.vram_gb)


def _setup(entry: Entry, gpu: Gpu, model: ModelSize, tokens_per_s: float | None) -> Json:
    build, rental = entry.build, entry.rental
    count, listing = build.purchase.machine.gpus_used, build.purchase.listing
    return {
        "gpu": gpu.id,
        "gpu_name": gpu.name,
        "gpu_count": count,
        "vram_gb": gpu.vram_gb,
        "per_gpu_gb": significant(model.per_gpu_gb(count)),
        "close_fit": is_close_fit(model, gpu, count),
        "tokens_per_s": tokens_per_s and significant(tokens_per_s * build.purchase.owned.speed),
        "price": cents(build.price) if build.priced else None,
        "condition": listing and listing.condition,
        "price_source": listing and listing.source,
        "price_date": listing and listing.date.isoformat(),
        "hourly_price": rental and rate(hourly_price(rental)),
        "provider": rental and rental.provider,
    }


def _summary(model: ModelSize, task: str, precision: int, setups: list[Json]) -> str:
    smallest: dict[int, float] = {}
    for setup in setups:
        smallest.setdefault(setup["gpu_count"], setup["vram_gb"])
    ways = [f"{wording.counted(count, 'GPU')} of {gb:g} GB" for count, gb in list(smallest.items())[:3]]
    work = task.replace("_", " ").replace("llm", "token")
    return f"{model.name} needs {model.required_gb:,.1f} GB for {work} at {precision} bits: {one_of(ways)}."


def _warn_of_assumed_task(context: Asked, precision: int) -> None:
    workload = context.request.workload
    if workload.task is None and workload.method is None:
        running = size_model(context.catalog, workload, "llm_generation", precision, Notes())
        context.notes.warn(
            "task_assumed",
            f"This is for training. Running the model takes {running.required_gb if running else 0:,.1f} GB: "
            "set workload.task to llm_generation or inference.",
        )


def memory(request: Request, gpus: tuple[str, ...] = (), gpu_prices: ByName = ()) -> Json:
    context = look_up(request)
    cards, terms = cards_of(context, gpus, gpu_prices, None), terms_of(context)[0]
    notes, needs, table = context.notes, terms.needs, gpu_table(context.catalog)
    if needs.model is None:
        raise Refusal([NO_MODEL])
    ranking = rank(
        context, terms, cards._replace(wanted=cards.wanted & (cards.named | ~table.outdated)), "speed"
    )
    tokens_per_s = reference_tokens_per_s(context.catalog, needs)
    setups = [
        _setup(entry, table.rows[entry.build.purchase.machine.gpu], needs.model, tokens_per_s)
        for entry in ranking.entries
    ]
    setups.sort(key=lambda setup: (setup["gpu_count"], setup["vram_gb"], setup["price"] or float("inf")))
    notes.given_or("workload.needs_cuda", request.workload.needs_cuda, True)
    notes.assumptions = {
        name: row for name, row in notes.assumptions.items() if not name.startswith(_NO_BEARING)
    }
    _warn_of_assumed_task(context, needs.precision)
    warn_of_stale_catalog(context)
    return {
        "summary": _summary(needs.model, needs.task, needs.precision, setups),
        "model": needs.model.name,
        "task": needs.task,
        "precision": needs.precision,
        "required_gb": significant(needs.model.required_gb),
        "parts": {name: significant(gb) for name, gb in needs.model.parts._asdict().items()},
        "currency": context.currency,
        "setups": setups,
        "left_out": ranking.shortlist.left_out(),
        **notes.as_json(),
        "catalog": catalog_json(context.catalog),
    }
