"""Which cards a list holds, and why each of the others is left out."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from costcalc.errors import FieldError, Refusal
from costcalc.inputs.asked import Asked, Names
from costcalc.inputs.needs import Needs, warn_of_family
from costcalc.inputs.notes import Json
from costcalc.model.units import NODE_GPUS, Bools, Floats
from costcalc.questions.setups import lowest_speed, setups
from pricing.gpu_names import match_gpu
from pricing.gpus import gpu_table

ByName = tuple[tuple[str, float], ...]  # a number for each of several GPUs, as the user named them


class Cards(NamedTuple):
    """What the user said about particular cards. Arrays are in the order of the GPU table."""

    wanted: Bools
    named: Bools  # these pass the rules that are only an expert's judgement
    own_price: Floats  # NaN where there is none
    released_by: datetime.date | None


def by_gpu(context: Asked, names: Names, field: str, pairs: ByName) -> dict[int, float]:
    """The user's numbers by index in the GPU table."""
    table, found = gpu_table(context.catalog), dict[int, float]()
    for name, number in pairs:
        if match := names.one(field, match_gpu, name):
            warn_of_family(context, field, match)
            if table.index[match.usual] in found:
                twice = f"The {table.by_id[match.usual].name} is given twice. Keep one."
                names.errors.append(FieldError(field, twice))
            found[table.index[match.usual]] = number
    return found


def cards_of(
    context: Asked, gpus: tuple[str, ...], gpu_prices: ByName, released_by: datetime.date | None
) -> Cards:
    table, names = gpu_table(context.catalog), Names(context.catalog)
    only = [table.index[gpu] for match in names.each("gpus", match_gpu, gpus) for gpu in match.members]
    prices = by_gpu(context, names, "gpu_prices", gpu_prices)
    named = [*only, *prices]
    if context.buy_gpu:
        named.append(table.index[context.buy_gpu.usual])
        buy = context.request.buy
        if named[-1] in prices and (buy.gpu_price, buy.system_price) != (None, None):
            twice = f"The {context.buy_gpu.name} already has your price under buy. Keep one."
            names.errors.append(FieldError("gpu_prices", twice))
    if context.rent_gpu:
        named += [table.index[gpu] for gpu in context.rent_gpu.members]
    names.refuse_unknown()
    own_price = np.full(len(table.rows), np.nan)
    own_price[list(prices)] = list(prices.values())
    is_named = among(len(own_price), named)
    return Cards(is_named | (not only), is_named, own_price, released_by)


def among(size: int, indices: Iterable[int]) -> Bools:
    chosen = np.zeros(size, dtype=np.bool_)
    chosen[list(indices)] = True
    return chosen


class Shortlist:
    """Applies one rule after another to the cards. The rule that leaves none refuses the request."""

    def __init__(self, context: Asked, cards: Cards) -> None:
        self.table = gpu_table(context.catalog)
        self.cards = cards
        self.kept: Bools = cards.wanted.copy()
        self.reasons: dict[int, FieldError] = {}

    def require(self, passes: Bools, field: str, reason: str) -> None:
        """`reason` says what the failing cards lack, and the remedy."""
        failing = np.flatnonzero(self.kept & ~passes).tolist()
        self.kept = self.kept & passes
        if not self.kept.any():
            raise Refusal.of(field, f"No card is left. {reason}")
        self.reasons |= dict.fromkeys(failing, FieldError(field, reason))

    def require_unless_named(self, passes: Bools, field: str, reason: str) -> None:
        self.require(passes | self.cards.named, field, reason)

    def left_out(self) -> list[Json]:
        rows = self.table.rows
        return [
            {"gpu": rows[gpu].id, "gpu_name": rows[gpu].name, "field": field, "reason": reason}
            for gpu, (field, reason) in sorted(self.reasons.items())
        ]


def _require_memory(shortlist: Shortlist, context: Asked, needs: Needs, gpu_count: int | None) -> None:
    table, fit = shortlist.table, setups(context.catalog, needs, gpu_count)
    most_gb = table.vram_gb[shortlist.kept].max()
    shortlist.require(
        fit.has_memory | (shortlist.cards.named & needs.vram_assumed),
        "workload.min_vram_gb",
        f"Less than {needs.min_vram_gb:g} GB on each GPU. Lower workload.min_vram_gb"
        + (
            f" to {most_gb:g}, or name a model so that it can be spread."
            if most_gb < needs.min_vram_gb
            else "."
        ),
    )
    if model := needs.model:
        need = f"{model.name} needs {model.required_gb:,.0f} GB"
        remedy = "lower workload.precision or workload.context_tokens"
        shortlist.require(
            fit.holds_model,
            "workload.model",
            f"{need}, more than these cards hold. Allow more GPUs, or {remedy}.",
        )
        shortlist.require_unless_named(
            (fit.split_over <= NODE_GPUS) | table.is_module,
            "workload.model",
            f"{need}, more than one machine of these cards holds. Name the card in gpus, or {remedy}.",
        )


def shortlist_for(
    context: Asked, needs: Needs, cards: Cards, gpu_count: int | None, *, outdated: bool
) -> Shortlist:
    """The cards that can do the work. `outdated`: whether those that an expert would not pick stay in."""
    shortlist = Shortlist(context, cards)
    table = shortlist.table
    if cards.released_by:
        shortlist.require(
            np.array([gpu.release_date <= cards.released_by for gpu in table.rows]),
            "released_by",
            f"Released after {cards.released_by}. Give a later released_by.",
        )
    if needs.needs_cuda:
        shortlist.require_unless_named(
            table.has_cuda, "workload.needs_cuda", "No CUDA. Set workload.needs_cuda=false."
        )
    if not outdated:
        shortlist.require_unless_named(
            ~table.outdated,
            "gpus",
            "Too old for today's software, or no tensor cores. Name the card in gpus.",
        )
    _require_memory(shortlist, context, needs, gpu_count)
    return shortlist


def speed_floor(context: Asked, needs: Needs) -> tuple[float, str, str]:
    """The slowest relative speed that the user accepts, its field and the reason. A list has no default."""
    if needs.min_tokens_per_s:
        field, reason = (
            "workload.min_tokens_per_s",
            f"Under {needs.min_tokens_per_s:g} tokens a second. Lower",
        )
    else:
        field = "workload.max_slowdown"
        reason = f"More than {needs.max_slowdown:g} times slower than the reference. Raise"
    asked = needs.min_tokens_per_s or context.request.workload.max_slowdown
    return lowest_speed(context.catalog, needs) if asked else 0.0, field, f"{reason} {field}."
