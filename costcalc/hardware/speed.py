"""How fast each card is. Every array is aligned with `gpu_table(catalog).rows`."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from costcalc.errors import Refusal
from costcalc.model.speed import throughput_multiple, token_ms
from costcalc.model.units import Bools, Floats, Ints
from pricing.catalog import Catalog, per_catalog
from pricing.gpus import Gpu, gpu_table
from pricing.performance.speeds import ScalingLoss, Speed, TokenTime, link, number_format
from pricing.tables import TableError

T = TypeVar("T")

_ARITHMETIC = {"fp16": "16-bit", "fp8": "8-bit", "int8": "8-bit"}


@dataclass(frozen=True, slots=True)
class CardSpeeds:
    """One card of each kind at one task and precision."""

    speed: Floats  # RTX 4090 = 1
    measured: Bools
    fallback: tuple[str | None, ...]  # what the card lacks for this work, and what it runs instead
    source: tuple[str, ...]
    date: datetime.date
    error: Floats  # relative; about an 80% interval


@per_catalog
def card_speeds(catalog: Catalog, task: str, precision: int) -> CardSpeeds:
    gpus = gpu_table(catalog).rows
    found = {row.gpu: row for row in catalog.rows(Speed) if (row.task, row.precision) == (task, precision)}
    if not found and catalog.rows(Speed):
        raise Refusal.of("catalog", f"It has no speeds for {task} at {precision} bits. Use a later one.")
    rows = _aligned(found, (gpu.id for gpu in gpus), Speed.TABLE)
    measured = np.array([row.measured for row in rows])
    measured.flags.writeable = False
    return CardSpeeds(
        speed=_frozen([row.speed for row in rows]),
        measured=measured,
        fallback=tuple(_fallback(gpu, task, precision) for gpu in gpus),
        source=tuple(row.source for row in rows),
        date=max(row.date for row in rows),
        error=_frozen([row.error for row in rows]),
    )


def scaling(catalog: Catalog, task: str, gpu_index: Ints, gpu_count: Ints, split_over: Ints) -> Floats:
    """Throughput of `gpu_count` cards over one, with each copy of the model on `split_over` of them."""
    if task == "llm_generation":
        return np.ones(np.broadcast(gpu_index, gpu_count, split_over).shape)
    within, between, split = _losses(catalog, task)
    return throughput_multiple(gpu_count, split_over, within[gpu_index], between[gpu_index], split[gpu_index])


def tokens_per_s(
    catalog: Catalog, read_gb_per_token: float, gpu_count: Ints, precision: int, *, mixture: bool = False
) -> Floats:
    """One stream's pace on each kind of GPU. `mixture` adds the cost of routing between experts."""
    return 1000 / token_ms(read_gb_per_token, precision, gpu_count, *_token_times(catalog, mixture))


@per_catalog
def _losses(catalog: Catalog, task: str) -> tuple[Floats, ...]:
    found = {row.link: row for row in catalog.rows(ScalingLoss) if row.task == task}
    rows = _aligned(found, map(link, gpu_table(catalog).rows), ScalingLoss.TABLE)
    return _columns([(row.within_machine, row.between_machines, row.split_model) for row in rows])


@per_catalog
def _token_times(catalog: Catalog, mixture: bool) -> tuple[Floats, ...]:
    found = {row.gpu: row for row in catalog.rows(TokenTime)}
    return _columns(
        [
            (
                row.read_ms_per_gb,
                row.compute_ms_per_b,
                row.overhead_ms + mixture * row.mixture_overhead_ms,
                row.handover_ms,
            )
            for row in _aligned(found, gpu_table(catalog).by_id, TokenTime.TABLE)
        ]
    )


def _aligned(found: Mapping[str, T], keys: Iterable[str], table: str) -> list[T]:
    try:
        return [found[key] for key in keys]
    except KeyError as missing:
        raise TableError(f"{table} lacks a row for {missing}. Run python -m scripts.fit_speeds.") from None


def _columns(rows: Sequence[tuple[float, ...]]) -> tuple[Floats, ...]:
    return tuple(_frozen(column) for column in zip(*rows, strict=True))


def _frozen(values: Sequence[float]) -> Floats:
    """Every request shares these arrays, so none may change them."""
    array = np.array(values, dtype=np.float64)
    array.flags.writeable = False
    return array


def _fallback(gpu: Gpu, task: str, precision: int) -> str | None:
    if task == "llm_generation":
        # Narrow weights are unpacked as they are read, which any card can do.
        slow_prompts = f"The {gpu.name} has no tensor cores: it reads prompts slowly, on its ordinary cores."
        return None if gpu.tensor_cores else slow_prompts
    if not gpu.tensor_cores:
        ordinary = f"The {gpu.name} has no tensor cores: it runs this work on its ordinary cores"
        return ordinary + ("." if precision == 32 else f", where {precision} bits mainly save memory.")
    return " ".join(f"The {gpu.name} has no {lack}." for lack in _lacks(gpu, task, precision)) or None


def _lacks(gpu: Gpu, task: str, precision: int) -> Iterable[str]:
    runs = number_format(gpu, task, precision)
    if precision == 8 and "fp8" not in gpu.precisions:
        instead = "INT8, which fewer models come in" if runs == "int8" else "16-bit arithmetic"
        yield f"FP8: it runs 8-bit work in {instead}"
    if precision == 4 and "fp4" not in gpu.precisions:
        yield f"FP4: it stores 4-bit weights and runs them in {_ARITHMETIC[runs]} arithmetic"
    if task == "training" and runs == "fp16" and "bf16" not in gpu.precisions:
        yield "BF16: it trains in FP16 with loss scaling, which some models do not tolerate"
