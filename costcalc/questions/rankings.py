"""The answer to "which GPU gives the most for my money?"."""

import datetime
from typing import NamedTuple

from costcalc.inputs import wording
from costcalc.inputs.asked import Asked, look_up, warn_of_stale_catalog
from costcalc.inputs.needs import assumed_vram_reason
from costcalc.inputs.notes import Json, Notes
from costcalc.inputs.request import Request
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.model.units import HALF_A_CENT
from costcalc.questions.assumptions import note_overflow, note_purchase, note_rental, speed_basis
from costcalc.questions.buy_warnings import warn_of_purchase
from costcalc.questions.carbon import note_carbon, owned_carbon_kg
from costcalc.questions.card_machines import Build
from costcalc.questions.card_rentals import hourly_price
from costcalc.questions.cautions import warn_of_gpu
from costcalc.questions.checklist import checklist
from costcalc.questions.compare import catalog_json
from costcalc.questions.decision import OverflowSource
from costcalc.questions.memory import is_close_fit
from costcalc.questions.owning_terms import Terms, terms_of
from costcalc.questions.ranked import Entry, Ranking, rank
from costcalc.questions.rent_warnings import warn_of_offer
from costcalc.questions.setups import reference_tokens_per_s
from costcalc.questions.shortlist import ByName, cards_of
from pricing.gpus import gpu_table
from pricing.hosts import KINDS
from pricing.names import one_of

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
_CLOSE_SHARE = 0.9  # speeds are estimated to about a tenth


class RankingOptions(NamedTuple):
    metric: str | None = None
    prices: str | None = None
    released_by: datetime.date | None = None
    gpus: tuple[str, ...] = ()
    gpu_prices: ByName = ()


def _cautions(entry: Entry, terms: Terms, metric: str) -> list[Json]:
    """The warnings that a buy-or-rent answer would give of this setup, bar those of the slow."""
    purchase, rental = entry.build.purchase, entry.rental
    context = entry.build.context._replace(notes=Notes())
    decision = terms._replace(needs=terms.needs._replace(max_slowdown=float("inf"))).decision(context)
    if metric == "rental" and rental and rental.gpu:
        if rental.offer:
            warn_of_offer(decision, rental, rental.offer)
        warn_of_gpu(decision, rental.gpu, rental.gpu_count, rental.rented.speed, False)
    elif purchase.gpu:
        if metric != "ownership":  # only there does the amount of work bear on the list
            decision = decision._replace(overflow=OverflowSource(None))
        warn_of_purchase(decision, purchase)
        warn_of_gpu(decision, purchase.gpu, purchase.machine.gpu_count, purchase.owned.speed, False)
    count = rental.gpus_used if rental and metric == "rental" else purchase.machine.gpus_used
    model, gpu = terms.needs.model, gpu_table(context.catalog).rows[purchase.machine.gpu]
    if model and is_close_fit(model, gpu, count):
        context.notes.warn(
            "memory_close",
            f"{model.name} takes {model.per_gpu_gb(count):.1f} of each {gpu.name}'s {gpu.vram_gb:g} GB. "
            "Error correction or a desktop could take the rest.",
        )
    return context.notes.warnings


def _price_origin(build: Build) -> Json:
    gpu, listing = build.purchase.gpu, build.purchase.listing
    origin: Json = {"condition": None, "own_price": build.priced, "source": None, "date": None}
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
    return origin


def _buy_json(build: Build, terms: Terms) -> Json:
    _, _, machine, owned, costs, total = build.purchase
    running_months = max(terms.finance.horizon_months - owned.lead_time_months, 0)
    energy_kwh = terms.month(owned).energy_kwh * running_months
    known = build.priced and terms.can_price(owned)
    return {
        "gpu_count": machine.gpu_count,
        "machine": KINDS[machine.kind],
        "gpu_price": cents(build.gpu_price) if build.priced else None,
        "system_price": cents(owned.price) if build.priced else None,
        **_price_origin(build),
        "power_limit_w": machine.limit_w or None,
        "gpu_draw_w": significant(build.gpus_draw_w / machine.gpus_used),
        "power_w": owned.power_w,
        "energy_kwh": cents(energy_kwh),
        "carbon_kg": cents(owned_carbon_kg(build.context, energy_kwh)),
        "owning_total": cents(build.owning_total) if build.priced else None,
        "total": cents(total) if known else None,
        "per_gpu_hour": rate(total / terms.gpu_hours) if known else None,
        "costs": lines_in_cents(costs) if known else None,
    }


def _rent_json(entry: Entry) -> Json | None:
    if (rental := entry.rental) is None:
        return None
    offer = rental.offer
    return {
        "provider": rental.provider,
        "instance": offer and offer.instance,
        "region": (offer and offer.region) or None,
        "plan": rental.plan,
        "gpu_count": rental.gpu_count,
        "hourly_price": rate(hourly_price(rental)),
        "total": cents(rental.total),
        "own_price": offer is None or offer.own,
        "source": offer and offer.source,
        "date": offer and offer.date.isoformat(),
    }


def _item(entry: Entry, place: int, ranking: Ranking, metric: str, terms: Terms) -> Json:
    build, rental = entry.build, entry.rental if metric == "rental" else None
    context, machine, needs = build.context, build.purchase.machine, terms.needs
    gpu = gpu_table(context.catalog).rows[machine.gpu]
    speed = rental.rented.speed if rental else build.purchase.owned.speed
    given = context.request.buy.relative_speed
    if rental:
        given = speed if speed == context.request.rent.relative_speed else None
    tokens = reference_tokens_per_s(context.catalog, needs)
    return {
        "rank": place,
        "gpu": gpu.id,
        "gpu_name": gpu.name,
        "gpu_count": rental.gpus_used if rental else machine.gpus_used,
        "vram_gb": gpu.vram_gb,
        "relative_speed": speed,
        "speed_basis": speed_basis(context, needs, gpu, given),
        "tokens_per_s": tokens and significant(tokens * speed),
        "price": rate(hourly_price(rental)) if rental else cents(build.price) if build.priced else None,
        "score": significant(entry.score),
        "share_of_best": significant(entry.score / ranking.entries[0].score),
        "release_date": gpu.release_date.isoformat(),
        "buy": _buy_json(build, terms),
        "rent": _rent_json(entry),
        "checklist": checklist(context.catalog, machine),
        "warnings": _cautions(entry, terms, metric),
    }


def _setup(item: Json) -> str:
    return wording.gpus(item["gpu_count"], item["gpu_name"])


def _summary(context: Asked, metric: str, items: list[Json], reference: str) -> str:
    first, buy, facts = items[0], items[0]["buy"], []
    if _setup(first) != reference:
        facts.append(f"{first['relative_speed']:.2f} times the speed of the {reference}")
    if metric == "rental":
        facts.append(f"{context.money(first['price'])} an hour")
    elif first["price"] is not None:
        server = f" for a server of {buy['gpu_count']:,}" * (buy["gpu_count"] > first["gpu_count"])
        facts.append(context.money(first["price"]) + " used" * (buy["condition"] == "used") + server)
    if metric == "ownership":
        facts.append(f"{context.money(buy['owning_total'])} to own with its machine")
    sentence = f"Of {wording.counted(len(items), 'card')}, the {_setup(first)} {_CLAIMS[metric]}"
    sentence += f": {', '.join(facts)}." if facts else "."
    if len(items) > 1:
        sentence += f" The {_setup(items[1])} is next, with {items[1]['share_of_best']:.0%} of its score."
    return sentence


def _for_renting(context: Asked) -> Asked:
    """What limits a purchase does not limit a rental."""
    request = context.request
    buy, site = request.buy, request.site
    limits = {
        "buy.budget": buy.budget,
        "buy.power_limit_w": buy.power_limit_w,
        "site.circuit_w": site.circuit_w,
    }
    if given := [field for field, value in limits.items() if value is not None]:
        context.notes.warn("fields_unused", f"{one_of(given, 'and')} had no effect: these cards are rented.")
    buy, site = buy._replace(budget=None, power_limit_w=None), site._replace(circuit_w=None)
    return context._replace(request=request._replace(buy=buy, site=site))


def _warn_of_list(context: Asked, asked: Terms, ranking: Ranking, items: list[Json]) -> None:
    needs, warn, budget = asked.needs, context.notes.warn, context.request.buy.budget
    short = sum(why.field == "workload.min_vram_gb" for why in ranking.shortlist.reasons.values())
    if ranking.terms.needs.min_vram_gb < needs.min_vram_gb:
        warn(
            "memory_lowered",
            f"No card within reach has the {needs.min_vram_gb:g} GB assumed for this work, so those with "
            "less are ranked. Check that your work fits.",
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
    machine_price = ranking.entries[0].build.purchase.owned.purchase
    if budget is not None and machine_price > budget + HALF_A_CENT:
        warn(
            "budget_cards_only",
            f"The budget is for the cards. With a PC around it, the {_setup(items[0])} costs about "
            f"{context.money(machine_price)}. Give buy.host_price to count the rest of the machine.",
        )


def _note_machine(context: Asked, terms: Terms, ranking: Ranking, overflow: OverflowSource) -> None:
    """Each card has its own figures, so those of one stand here: `buy.gpu`, else the first priced."""
    builds = [entry.build for entry in ranking.entries if entry.build.priced]
    if context.buy_gpu:
        builds = [build for build in builds if build.context.buy_gpu]
    if not builds:
        return
    purchase, notes = builds[0].purchase, context.notes
    note_purchase(context, terms.needs, purchase)
    note_overflow(context, overflow)
    note_carbon(context, True, None)
    for field in ("buy.gpu_count", "buy.condition", "buy.power_limit_w"):
        notes.assumptions.pop(field, None)  # sent back, these would bind every card
    if purchase.gpu and not context.buy_gpu:
        notes.assume(
            "buy.gpu", purchase.gpu.id, "catalog", "The card that the machine's figures here are for"
        )


def _note_assumptions(context: Asked, ranking: Ranking, metric: str, overflow: OverflowSource) -> None:
    needs, notes, rental = ranking.terms.needs, context.notes, ranking.entries[0].rental
    if needs.vram_assumed:
        reason = assumed_vram_reason(context)
        notes.assume(
            "workload.min_vram_gb", needs.min_vram_gb, "default", reason if needs.min_vram_gb else None
        )
    notes.given_or("workload.needs_cuda", context.request.workload.needs_cuda, True)
    if metric != "rental":
        notes.given_or("buy.condition", context.request.buy.condition, "any")
        _note_machine(context, ranking.terms, ranking, overflow)
    elif rental:
        note_rental(context, needs, rental)
        for field in (
            "gpu",
            "gpu_count",
            "relative_speed",
            "hourly_price",
            "upfront_price",
            "commitment_months",
        ):
            notes.assumptions.pop(f"rent.{field}", None)  # each item has its own


def rankings(request: Request, options: RankingOptions) -> Json:
    context = look_up(request)
    notes = context.notes
    cards = cards_of(context, options.gpus, options.gpu_prices, options.released_by)
    metric = notes.given_or("metric", options.metric, "purchase")
    prices = notes.given_or("prices", options.prices, "current")
    if metric == "rental":
        context = _for_renting(context)
    terms, overflow = terms_of(context)
    ranking = rank(context, terms, cards, metric, prices == "launch")
    items = [_item(entry, place, ranking, metric, terms) for place, entry in enumerate(ranking.entries, 1)]
    _warn_of_list(context, terms, ranking, items)
    if prices == "launch":
        notes.warn(
            "launch_prices",
            "These are launch prices, in the money of their day. Few cards sell for them now.",
        )
    else:
        warn_of_stale_catalog(context)
    for warning in items[0]["warnings"]:
        notes.warn(**warning)
    _note_assumptions(context, ranking, metric, overflow)
    needs = terms.needs
    reference = gpu_table(context.catalog).rows[needs.reference_gpu]
    return {
        "summary": _summary(context, metric, items, wording.gpus(needs.reference_count, reference.name)),
        "metric": metric,
        "prices": prices,
        "score_unit": _UNITS[metric].format(context.currency),
        "currency": context.currency,
        "horizon_months": terms.finance.horizon_months,
        "utilization": significant(terms.work.utilization),
        "reference_gpu": reference.id,
        "required_gb": needs.model and significant(needs.model.required_gb),
        "items": items,
        "left_out": ranking.shortlist.left_out(),
        **notes.as_json(),
        "catalog": catalog_json(context.catalog),
    }
