"""The answer to "which GPU gives the most for my money?"."""

import math
from dataclasses import replace

from costcalc.explain.assumptions import note_overflow, note_purchase, note_rental, speed_basis
from costcalc.explain.carbon import note_carbon, owned_carbon_kg
from costcalc.explain.checklist import checklist
from costcalc.explain.leads import with_lead
from costcalc.explain.sides import about, energy_kwh_of, tokens_per_s_at
from costcalc.explain.warnings.gpu import warn_of_gpu
from costcalc.explain.warnings.purchase import warn_of_overflow, warn_of_purchase
from costcalc.explain.warnings.rental import warn_of_offer
from costcalc.explain.warnings.slips import warn_of_slips
from costcalc.inputs import wording
from costcalc.inputs.asked import warn_of_stale_catalog
from costcalc.inputs.model_size import ModelSize
from costcalc.inputs.needs import Needs, assumed_vram_reason
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.model.units import HALF_A_CENT
from costcalc.options.buying import has_known_total
from costcalc.options.card_options import Build
from costcalc.options.overflow import OverflowSource
from costcalc.options.ranking import Entry, Ranking
from pricing.gpus import Gpu, gpu_table
from pricing.hosts import KINDS

_UNITS = {
    "purchase": "speed per {} of price",
    "ownership": "speed per {} of the cost of owning",
    "rental": "speed per {} an hour",
    "energy": "speed per kW that the GPUs draw",
    "speed": "speed",
}
_CLAIMS = {
    "purchase": "gives the most speed for its price",
    "ownership": "gives the most speed for its cost of owning",
    "rental": "gives the most speed for its rent",
    "energy": "gives the most speed for its power",
    "speed": "is the fastest",
}
_OF_ONE_RENTAL = ("gpu", "gpu_count", "relative_speed", "hourly_price", "upfront_price", "commitment_months")
_CLOSE_FIT_SHARE = 0.93  # error correction or a desktop can take the rest
_CLOSE_SHARE = 0.9  # speeds are estimated to about a tenth


def left_out_json(ranking: Ranking) -> list[Json]:
    rows = gpu_table(ranking.inputs.catalog).rows
    return [
        {"gpu": rows[gpu].id, "gpu_name": rows[gpu].name, "field": field, "reason": reason}
        for gpu, (field, reason) in ranking.left_out.items()
    ]


def is_close_fit(model: ModelSize, gpu: Gpu, gpu_count: int) -> bool:
    return bool(model.per_gpu_gb(gpu_count) > _CLOSE_FIT_SHARE * gpu.vram_gb)


def _cautions(entry: Entry, needs: Needs, metric: str) -> list[Json]:
    """The warnings that a buy-or-rent answer would give of this setup, bar those of the slow."""
    purchase, rental = entry.build.purchase, entry.rental
    inputs = replace(entry.build.inputs.apart(), needs=needs._replace(max_slowdown=math.inf))
    if metric == "rental" and rental and rental.gpu:
        if rental.setup.offer:
            warn_of_offer(inputs, rental, rental.setup.offer)
        warn_of_gpu(inputs, rental.gpu, rental.setup.gpu_count, rental.speed)
    else:
        if metric == "ownership":  # only there does the amount of work bear on the list
            warn_of_overflow(inputs, purchase)
        warn_of_purchase(inputs, purchase)
    count = rental.setup.gpus_used if rental and metric == "rental" else purchase.setup.gpus_used
    model, gpu = inputs.job.model, gpu_table(inputs.catalog).rows[purchase.setup.gpu_index]
    if model and is_close_fit(model, gpu, count):
        inputs.notes.warn(
            "memory_close",
            f"{model.name} takes {model.per_gpu_gb(count):.1f} of each {gpu.name}'s {gpu.vram_gb:g} GB. "
            "Error correction or a desktop could take the rest.",
        )
    return inputs.notes.warnings


def _price_origin(build: Build) -> Json:
    gpu, listing = build.purchase.gpu, build.purchase.setup.listing
    if listing:
        return {
            "condition": listing.condition,
            "own_price": listing.own,
            "source": listing.source,
            "date": listing.date.isoformat(),
        }
    if gpu and build.launch_priced and build.priced:
        date = gpu.release_date.isoformat()
        return {"condition": "new", "own_price": False, "source": gpu.launch_price_source, "date": date}
    return {"condition": None, "own_price": build.priced, "source": None, "date": None}


def _buy_json(build: Build) -> Json:
    inputs, purchase = build.inputs, build.purchase
    machine, terms, _, costs, total = purchase
    energy_kwh = energy_kwh_of(inputs, purchase)
    known = build.priced and has_known_total(purchase)
    return {
        "gpu_count": machine.gpu_count,
        "machine": KINDS[machine.kind],
        "gpu_price": cents(build.price / machine.gpu_count) if build.priced else None,
        "system_price": cents(terms.system_price) if build.priced else None,
        **_price_origin(build),
        "power_limit_w": machine.limit_w or None,
        "gpu_draw_w": significant(build.gpus_draw_w / machine.gpus_used),
        "power_w": terms.power_w,
        "energy_kwh": cents(energy_kwh),
        "carbon_kg": cents(owned_carbon_kg(inputs, energy_kwh)),
        "owning_total": cents(build.owning_total) if build.priced else None,
        "total": cents(total) if known else None,
        "per_gpu_hour": rate(total / inputs.gpu_hours) if known else None,
        "costs": lines_in_cents(costs) if known else None,
        "overflow_total": cents(total - build.owning_total) if known else None,
        "rented_share": significant(purchase.duty.left_hours / inputs.demand.hours_per_month),
        "machine_count": machine.machine_count,
        "price_count": machine.listing and machine.listing.count,
    }


def _rent_json(entry: Entry) -> Json | None:
    if (rental := entry.rental) is None:
        return None
    offer = rental.setup.offer
    return {
        "provider": rental.setup.provider,
        "instance": offer and offer.instance,
        "region": (offer and offer.region) or None,
        "plan": rental.setup.plan,
        "gpu_count": rental.setup.gpu_count,
        "hourly_price": rate(rental.terms.spread_price),
        "total": cents(rental.total),
        "own_price": offer is None or offer.own,
        "source": offer and offer.source,
        "date": offer and offer.date.isoformat(),
        "price_count": offer and 1,
    }


def _item(entry: Entry, place: int, ranking: Ranking, metric: str, needs: Needs) -> Json:
    build, rental = entry.build, entry.rental if metric == "rental" else None
    inputs, machine = build.inputs, build.purchase.setup
    gpu = gpu_table(inputs.catalog).rows[machine.gpu_index]
    speed = rental.speed if rental else build.purchase.speed
    given = inputs.request.buy.relative_speed
    if rental:
        given = speed if speed == inputs.request.rent.relative_speed else None
    return {
        "rank": place,
        "gpu": gpu.id,
        "gpu_name": gpu.name,
        "gpu_count": rental.setup.gpus_used if rental else machine.gpus_used,
        "vram_gb": gpu.vram_gb,
        "relative_speed": speed,
        "speed_basis": speed_basis(inputs, gpu.id, given),
        "tokens_per_s": tokens_per_s_at(inputs, speed),
        "price": rate(rental.terms.spread_price) if rental else cents(build.price) if build.priced else None,
        "score": significant(entry.score),
        "share_of_best": significant(entry.score / ranking.entries[0].score),
        "release_date": gpu.release_date.isoformat(),
        "buy": _buy_json(build),
        "rent": _rent_json(entry),
        "checklist": checklist(inputs.catalog, machine),
        "warnings": _cautions(entry, needs, metric),
    }


def _setup(item: Json) -> str:
    return wording.gpus(item["gpu_count"], item["gpu_name"])


def _summary(inputs: Inputs, metric: str, items: list[Json], reference: str) -> str:
    first, buy, facts = items[0], items[0]["buy"], []
    if _setup(first) != reference:
        facts.append(f"{first['relative_speed']:.2f} times the speed of the {reference}")
    if metric == "rental":
        facts.append(f"{inputs.money(first['price'])} an hour")
    elif first["price"] is not None:
        server = f" for a server of {buy['gpu_count']:,}" * (buy["gpu_count"] > first["gpu_count"])
        facts.append(inputs.money(first["price"]) + " used" * (buy["condition"] == "used") + server)
    if metric == "ownership":
        facts.append(f"{inputs.money(buy['owning_total'])} to own with its machine")
    sentence = f"Of {wording.counted(len(items), 'card')}, the {_setup(first)} {_CLAIMS[metric]}"
    sentence += f": {', '.join(facts)}." if facts else "."
    if len(items) > 1:
        sentence += f" The {_setup(items[1])} is next, with {items[1]['share_of_best']:.0%} of its score."
    return sentence


def _warn_of_list(inputs: Inputs, ranking: Ranking, items: list[Json]) -> None:
    needs, warn, budget = inputs.needs, inputs.notes.warn, inputs.request.buy.budget
    short = sum(why.field == "workload.min_vram_gb" for why in ranking.left_out.values())
    if ranking.inputs.needs.min_vram_gb < needs.min_vram_gb:
        warn(
            "memory_lowered",
            f"No card within reach has the {needs.min_vram_gb:g} GB assumed for this work, so those with "
            "less are ranked. Check that your work fits.",
            f"No card within reach has the {needs.min_vram_gb:g} GB assumed for this work.",
        )
    elif needs.vram_assumed and short:
        warn(
            "memory_assumed",
            f"The work is taken to need {needs.min_vram_gb:g} GB, which leaves out "
            f"{wording.counted(short, 'card')}. Give workload.min_vram_gb (0 for all) or workload.model.",
        )
    if len(items) > 1 and items[1]["share_of_best"] > _CLOSE_SHARE:
        warn(
            "close_ranking",
            f"The {_setup(items[0])} and the {_setup(items[1])} are less than a tenth apart, and speeds and "
            "prices are not that exact.",
        )
    machine_price = ranking.entries[0].build.purchase.terms.outlay
    if budget is not None and machine_price > budget + HALF_A_CENT:
        warn(
            "budget_cards_only",
            f"The budget is for the cards. With a PC around it, the {_setup(items[0])} costs about "
            f"{inputs.money(machine_price)}. Give buy.host_price to count the rest of the machine.",
        )


def _note_machine(inputs: Inputs, ranking: Ranking, overflow: OverflowSource) -> None:
    """Each card has its own figures, so those of one stand here: `buy.gpu`, else the first priced."""
    builds = [entry.build for entry in ranking.entries if entry.build.priced]
    if inputs.buy_gpu:
        builds = [build for build in builds if build.inputs.buy_gpu]
    if not builds:
        return
    purchase, notes = builds[0].purchase, inputs.notes
    note_purchase(inputs, purchase)
    note_overflow(inputs, overflow)
    note_carbon(inputs, True, None)
    for field in ("buy.gpu_count", "buy.condition", "buy.power_limit_w"):
        notes.assumptions.pop(field, None)  # sent back, these would bind every card
    if purchase.gpu and not inputs.buy_gpu:
        notes.assume(
            "buy.gpu", purchase.gpu.id, "catalog", "The card that the machine's figures here are for"
        )


def _note_assumptions(inputs: Inputs, ranking: Ranking, metric: str, overflow: OverflowSource) -> None:
    needs, notes, rental = ranking.inputs.needs, inputs.notes, ranking.entries[0].rental
    if needs.vram_assumed:
        reason = assumed_vram_reason(inputs)
        notes.assume(
            "workload.min_vram_gb", needs.min_vram_gb, "default", reason if needs.min_vram_gb else None
        )
    notes.given_or("workload.needs_cuda", inputs.request.workload.needs_cuda, needs.needs_cuda)
    if metric != "rental":
        notes.given_or("buy.condition", inputs.request.buy.condition, "any")
        _note_machine(inputs, ranking, overflow)
    elif rental:
        note_rental(inputs, rental)
        for field in _OF_ONE_RENTAL:
            notes.assumptions.pop(f"rent.{field}", None)  # each item has its own


def rankings_answer(
    inputs: Inputs, ranking: Ranking, overflow: OverflowSource, metric: str, prices: str
) -> Json:
    notes = inputs.notes
    items = [
        _item(entry, place, ranking, metric, inputs.needs) for place, entry in enumerate(ranking.entries, 1)
    ]
    _warn_of_list(inputs, ranking, items)
    if prices == "launch":
        notes.warn(
            "launch_prices",
            "These are launch prices, in the money of their day. Few cards sell for them now.",
        )
    else:
        warn_of_stale_catalog(inputs)
    for warning in items[0]["warnings"]:
        notes.warn(**warning)
    warn_of_slips(inputs)
    _note_assumptions(inputs, ranking, metric, overflow)
    reference = inputs.reference
    return {
        "summary": with_lead(
            inputs, _summary(inputs, metric, items, wording.gpus(inputs.job.reference_count, reference.name))
        ),
        "metric": metric,
        "prices": prices,
        "score_unit": _UNITS[metric].format(inputs.currency),
        "currency": inputs.currency,
        "horizon_months": inputs.finance.horizon_months,
        "utilization": significant(inputs.demand.utilization),
        "reference_gpu": reference.id,
        "required_gb": inputs.job.model and significant(inputs.job.model.required_gb),
        "items": items,
        "left_out": left_out_json(ranking),
        **about(inputs),
    }
