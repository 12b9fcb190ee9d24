"""Traffic as the amount of work: its defaults, and what it needs of a GPU."""

import math
from dataclasses import replace

from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Needs, names_other_vendor, needs_of
from costcalc.model.traffic import Traffic
from pricing.catalog import bundled_catalog
from pricing.defaults import defaults

TRAFFIC_AMOUNTS = ("requests_per_s", "requests_per_day")
USUAL_TOKENS_PER_S = 30.0  # for each user

# What `needs_of` assumes for work in hours, which plays no part here.
_OF_HOURS = ("pattern", "gpu_count", "reference_gpu", "gpus_per_job", "batch_size")


def _of_use(asked: Asked, name: str) -> float:
    """A snapshot that has no uses takes the bundled ones."""
    workload = asked.request.workload
    if (given := getattr(workload, name)) is not None:
        return float(given)
    key = f"use.{asked.notes.given_or('workload.use', workload.use, 'chat')}.{name}"
    row = defaults(asked.catalog).get(key) or defaults(bundled_catalog())[key]
    return asked.notes.assume(f"workload.{name}", row.value, row.origin, row.source, row.date)


def traffic_of(asked: Asked) -> Traffic | None:
    workload, given_or = asked.request.workload, asked.notes.given_or
    if workload.requests_per_day is None and workload.requests_per_s is None:
        return None
    hours = given_or("workload.service_hours_per_day", workload.service_hours_per_day, 24.0)
    return Traffic(
        workload.requests_per_day or (workload.requests_per_s or 0) * 3600 * hours,
        hours,
        _of_use(asked, "input_tokens"),
        _of_use(asked, "output_tokens"),
        _of_use(asked, "cached_share")
        if workload.input_tokens is None
        else given_or("workload.cached_share", workload.cached_share, 0.0),
        given_or("workload.peak_factor", workload.peak_factor, 2.0),
        given_or("workload.spare_replicas", workload.spare_replicas, 0),
        given_or("workload.min_tokens_per_s", workload.min_tokens_per_s, USUAL_TOKENS_PER_S),
    )


def serving_needs(asked: Asked, traffic: Traffic) -> Needs:
    """A model must hold at least one request. The pace is the traffic's to keep, so it is not among these."""
    workload, notes = asked.request.workload, asked.notes
    has_model = workload.model is not None or workload.parameters_b is not None
    request_tokens = math.ceil(traffic.input_tokens + traffic.output_tokens) if has_model else None
    task = notes.given_or("workload.task", workload.task, "inference")
    usually_cuda = task == "inference" and not names_other_vendor(asked)
    fields = {
        "task": "inference",
        "context_tokens": workload.context_tokens or request_tokens,
        "min_vram_gb": workload.min_vram_gb or 0.0,
        "min_tokens_per_s": None,
        "needs_cuda": usually_cuda if workload.needs_cuda is None else workload.needs_cuda,
    }
    needs = needs_of(replace(asked, rent_gpu=None).with_fields(workload=fields))
    for name in _OF_HOURS if has_model else (*_OF_HOURS, "precision", "task"):
        notes.assumptions.pop(f"workload.{name}", None)
    return needs._replace(most_slowdown=needs.max_slowdown if workload.min_tokens_per_s else math.inf)
