"""Requests for a full search of both sides, no two alike."""

import random

from costcalc.inputs.notes import Json

KINDS = {"": False, ", no shortlist reused": True}  # how a figure's name ends, and its `new_kinds`

_MEMORY_GB = (12, 16, 24, 48, 80)
_TASKS = ("training", "inference", "image_generation")
_COUNTS = (1, 2, 4, 8)
_MODELS = ("llama-3.1-8b", "qwen3-32b", "llama-3.3-70b", "gpt-oss-120b", "deepseek-v3")
_PLACES = ("US-CA", "US-TX", "US-NY", "US-WA", "DE", "FR", "GB", "SE")


def distinct_requests(count: int, seed: int, *, new_kinds: bool = False) -> list[Json]:
    """By dotted name: 60 kinds of question in 8 places, each with its own amount of work.

    With `new_kinds` the memory and the slowdown allowed never repeat either, so no shortlist is reused.
    """
    draw = random.Random(seed)
    requests = []
    for _ in range(count):
        request = {
            "workload.utilization": round(draw.uniform(0.02, 0.98), 9),
            "workload.min_vram_gb": draw.choice(_MEMORY_GB),
            "workload.task": draw.choice(_TASKS),
            "workload.gpu_count": draw.choice(_COUNTS),
            "site.location": draw.choice(_PLACES),
        }
        if new_kinds:
            request["workload.min_vram_gb"] = round(request["workload.min_vram_gb"] - draw.random(), 9)
            request["workload.max_slowdown"] = round(draw.uniform(1.4, 1.6), 9)
        requests.append(request)
    return requests


def token_requests(count: int, seed: int, *, new_kinds: bool = False) -> list[Json]:
    """By dotted name: 20 kinds of service in 8 places. With `new_kinds` no size of request repeats."""
    draw = random.Random(seed)
    return [
        {
            "workload.requests_per_day": round(10 ** draw.uniform(3, 7.5), 3),
            "workload.model": draw.choice(_MODELS),
            "workload.input_tokens": draw.choice((500, 1000, 3000, 8000)) + new_kinds * draw.random(),
            "site.location": draw.choice(_PLACES),
        }
        for _ in range(count)
    ]


def batch_file(requests: list[Json]) -> bytes:
    rows = [requests[0].keys(), *(request.values() for request in requests)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()
