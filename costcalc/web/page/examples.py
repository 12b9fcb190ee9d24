"""The worked examples that the page opens on."""

from costcalc.inputs.usage import Usage, usage_from_hours
from costcalc.web.page.query import Query

PRESETS: dict[str, Query] = {
    "Learning at home": {"workload.min_vram_gb": "12", "workload.hours_per_week": "10"},
    "Fine-tuning": {
        "workload.model": "qwen3-14b",
        "workload.method": "qlora",
        "workload.hours_per_week": "40",
    },
    "Image generation": {
        "workload.task": "image_generation",
        "workload.min_vram_gb": "16",
        "workload.hours_per_day": "4",
    },
    "Local LLM": {
        "workload.task": "llm_generation",
        "workload.model": "qwen3-32b",
        "workload.precision": "4",
        "workload.hours_per_day": "8",
    },
    "A lab's server": {
        "workload.min_vram_gb": "80",
        "workload.gpu_count": "8",
        "workload.utilization": "0.6",
    },
    "Always-on service": {
        "workload.task": "inference",
        "workload.min_vram_gb": "48",
        "workload.pattern": "interactive",
        "workload.hours_per_day": "24",
    },
}
OPENING: Query = {"workload.reference_gpu": "rtx-4090", "workload.hours_per_week": "40"}


def _chatting(model: str) -> Query:
    return {
        "workload.task": "llm_generation",
        "workload.model": model,
        "workload.precision": "4",
        "workload.hours_per_day": "4",
    }


AT_HOME = {
    "A small model": _chatting("llama-3.1-8b"),
    "A mid-sized one": _chatting("qwen3-32b"),
    "A large one": _chatting("llama-3.3-70b"),
}


def _serving(model: str, per_day: int, use: str, more: Query) -> Query:
    return {"workload.model": model, "workload.requests_per_day": str(per_day), "workload.use": use} | more


SERVED = {
    "A small assistant": _serving("gpt-oss-120b", 20_000, "chat", {}),
    "A busy product": _serving("llama-3.3-70b", 2_000_000, "chat", {"workload.precision": "8"}),
    "Search at scale": _serving("gpt-oss-120b", 10_000_000, "rag", {}),
    "Against a closed model": _serving("gpt-oss-120b", 50_000, "chat", {"api.model": "claude-sonnet-4-6"}),
}


def _training(model: str, method: str, tokens: str, days: int, runs: int) -> Query:
    given = {"model": model, "method": method, "train_tokens": tokens, "deadline_days": days, "runs": runs}
    return {f"workload.{name}": str(value) for name, value in given.items()}


TRAINED = {
    "One small fine-tune": _training("llama-3.1-8b", "qlora", "50M", 3, 1),
    "Fine-tune every quarter": _training("llama-3.1-8b", "lora", "5B", 7, 12),
    "All weights of a 70B": _training("llama-3.3-70b", "full", "10B", 14, 4),
    "Pre-train from scratch": _training("llama-3.2-3b", "full", "1T", 30, 1),
}


def example_usage() -> Usage:
    """Four made-up weeks of a lab: busy in working hours, quiet at weekends, with a deadline in the third."""

    def gpus_in_use(hour: int) -> float:
        day, clock = divmod(hour, 24)
        at_work = max(0, 6 - abs(clock - 14)) * (day % 7 < 5)
        deadline = max(0, 12 - abs(hour - 17.5 * 24) / 6)
        return 3 + (day * 3) % 4 + round(at_work + deadline)

    return usage_from_hours([gpus_in_use(hour) for hour in range(28 * 24)])
