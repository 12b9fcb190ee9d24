"""The answer to "what does a power limit cost and save, and what fits my circuit?"."""

import numpy as np

from costcalc.hardware.gpu_power import gpu_power
from costcalc.hardware.stock import stock
from costcalc.inputs import wording
from costcalc.inputs.asked import Asked, look_up, warn_of_stale_catalog
from costcalc.inputs.needs import note_search_limits
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.rounding import significant
from costcalc.questions.assumptions import note_overflow, note_purchase
from costcalc.questions.buy_warnings import warn_of_limit, warn_of_purchase
from costcalc.questions.buying import Purchase
from costcalc.questions.carbon import note_carbon
from costcalc.questions.cautions import warn_of_gpu
from costcalc.questions.circuit import refuse_circuit_below_host
from costcalc.questions.compare import catalog_json
from costcalc.questions.decision import OverflowSource
from costcalc.questions.layouts import layouts
from costcalc.questions.limit_points import best_places, card_range, circuit_limits, point_json, sweep
from costcalc.questions.mixed_cards import Mix, mix_of, mixed_json
from costcalc.questions.owning_terms import terms_of
from costcalc.questions.shortlist import ByName
from costcalc.questions.variants import Subject, Variants, subject_of
from pricing.gpu_names import match_gpu
from pricing.gpus import Gpu, gpu_table
from pricing.hosts import KINDS
from pricing.names import one_of

_NOTABLY_SLOW = 0.75


def _with_first_card(context: Asked, mix: Mix) -> Asked:
    """Without `buy.gpu`, the points are those of the first of the mixed cards."""
    if context.buy_gpu:
        return context
    gpu, request = gpu_table(context.catalog).rows[mix.gpu[0]].id, context.request
    context.notes.assume("buy.gpu", gpu, "default", "The first of mixed_gpus")
    request = request._replace(buy=request.buy._replace(gpu=gpu))
    return context._replace(request=request, buy_gpu=match_gpu(context.catalog, gpu))


def _curve(subject: Subject) -> Json:
    power, gpu = gpu_power(subject.context.catalog, subject.terms.needs.task), subject.machine.gpu
    return {
        "basis": power.curve_basis[gpu],
        "source": power.curve_source[gpu],
        "min_limit_w": power.min_limit_w.item(gpu),
        "default_limit_w": power.default_limit_w.item(gpu),
        "range_basis": "measured" if power.range_measured[gpu] else "estimated",
        "range_source": power.range_source[gpu],
    }


def _purchase(subject: Subject, gpu: Gpu, asked: Variants) -> Purchase:
    listing = stock(subject.context.catalog).prices[subject.machine.stock_row]
    return Purchase(gpu, listing, asked.machines, asked.owned, asked.costs, asked.running_total)


def _warn_of_figures(subject: Subject, gpu: Gpu, answer: Json) -> None:
    context, curve = subject.context, answer["curve"]
    buy, warn = context.request.buy, context.notes.warn
    if curve["range_basis"] == "estimated" and len(answer["points"]) > 1:
        warn(
            "limit_range_estimated",
            f"The {gpu.name}'s lowest limit, {curve['min_limit_w']:g} W, was not read from a board. "
            f"{curve['range_source']}.",
        )
    for point in filter(None, [*answer["best"].values(), *answer["layouts"][:1]]):
        if point["gpu_draw_w"] < answer["points"][-1]["gpu_draw_w"]:
            warn_of_limit(context, subject.terms.needs.task, subject.machine.gpu, point["limit_w"])
    cheapest = answer["best"]["cost"]
    if subject.terms.work.batch and cheapest and cheapest["relative_speed"] < _NOTABLY_SLOW:
        warn(
            "cheapest_is_slow",
            f"At {cheapest['limit_w']:g} W the work costs least, but runs at "
            f"{cheapest['relative_speed']:.0%} of the speed, in hours that would be idle. "
            "If waiting matters, give workload.max_slowdown.",
        )
    if not subject.priced:
        warn(
            "price_unknown",
            f"No price is known for the {gpu.name}, so there are no totals. Give buy.gpu_price.",
        )
    elif any(layout["total"] is None for layout in answer["layouts"]) and buy.system_price is not None:
        warn(
            "price_unknown",
            "buy.system_price is for one count of cards, so the other layouts have no total. "
            "Give buy.gpu_price and buy.host_price instead.",
        )
    measured = [f"buy.{name}" for name in ("power_w", "relative_speed") if getattr(buy, name) is not None]
    if measured:
        where = f"at {buy.power_limit_w:g} W" if buy.power_limit_w else "without a limit"
        warn(
            "figures_scaled",
            f"{' and '.join(measured)}: taken as measured {where}, and scaled to other limits.",
        )


def _warn(subject: Subject, purchase: Purchase, gpu: Gpu, answer: Json) -> None:
    context, circuit_w = subject.context, subject.context.request.site.circuit_w
    if circuit_w is not None and answer["best"]["circuit"] is None:
        context.notes.warn(
            "no_limit_fits",
            f"Even at its lowest limit the machine draws {answer['points'][0]['power_w']:,.0f} W, over the "
            f"circuit's {circuit_w:,.0f} W. "
            + ("See layouts." if answer["layouts"] else "Raise site.circuit_w."),
        )
    _warn_of_figures(subject, gpu, answer)
    if purchase.listing:
        warn_of_stale_catalog(context)
    decision = subject.terms.decision(context)
    warn_of_purchase(decision, purchase)
    warn_of_gpu(decision, gpu, purchase.machine.gpu_count, purchase.owned.speed, False)


def _note_assumptions(subject: Subject, purchase: Purchase, gpu: Gpu, overflow: OverflowSource) -> None:
    context, needs = subject.context, subject.terms.needs
    if context.buy_gpu is None:
        note_search_limits(context, needs, gpu.vram_gb)
    note_purchase(context, needs, purchase)
    note_overflow(context, overflow)
    note_carbon(context, True, None)


def _trade(context: Asked, point: Json) -> str:
    saved = point["electricity_savings_per_year"]
    return (
        f"keeps {point['relative_speed']:.0%} of the speed, draws {point['power_w']:,.0f} W at the wall and "
        f"{'saves' if saved >= 0 else 'costs another'} {context.money(abs(saved))} a year in electricity"
    )


def _circuit_sentence(circuit_w: float, answer: Json) -> str:
    if not answer["layouts"]:
        return f"No layout suits {circuit_w:,.0f} W."
    first = answer["layouts"][0]
    limit = (
        "full power" if first["limit_w"] == answer["curve"]["default_limit_w"] else f"{first['limit_w']:g} W"
    )
    cards = wording.counted(first["gpu_count"], "card")
    return f"The fastest layout on {circuit_w:,.0f} W is {cards} at {limit}."


def _mixed_summary(mixed: Json, circuit_w: float | None) -> str:
    full, in_step, apart = mixed["unlimited"], mixed["data_parallel"], mixed["independent"]
    cards = one_of((wording.gpus(card["gpu_count"], card["gpu_name"]) for card in full["cards"]), "and")
    draws = f"Without a limit, a machine with {cards} draws {full['power_w']:,.0f} W."
    if apart is None:
        return f"{draws} No limits fit it on {circuit_w:,.0f} W."
    speeds = f"separate jobs add up to {apart['independent_speed']:.2f} times the reference's speed"
    if in_step:
        speeds += (
            f", and one training job, at the slowest card's pace, gets {in_step['data_parallel_speed']:.2f}"
        )
    return f"{draws} {'Its' if circuit_w is None else f'On {circuit_w:,.0f} W its'} {speeds}."


def _summary(context: Asked, answer: Json) -> str:
    if answer["mixed"]:
        return _mixed_summary(answer["mixed"], context.request.site.circuit_w)
    setup, frugal = wording.gpus(answer["gpu_count"], answer["gpu_name"]), answer["best"]["energy"]
    circuit_w, sentences = context.request.site.circuit_w, []
    bound = " on this circuit" * (frugal is answer["best"]["circuit"] and frugal is not answer["points"][-1])
    if point := answer["at_limit"]:
        sentences.append(f"At {point['limit_w']:g} W the {setup} machine {_trade(context, point)}.")
    if len(answer["points"]) == 1:
        sentences.append(f"The {answer['gpu_name']} takes no power limit.")
    elif frugal["gpu_draw_w"] == answer["points"][-1]["gpu_draw_w"]:
        sentences.append(
            f"No limit saves energy on the {setup} machine: the work would take that much longer."
        )
    elif point:
        sentences.append(f"The work takes the least energy{bound} at {frugal['limit_w']:g} W.")
    else:
        least = f"The {setup} machine needs the least energy for its work{bound} at {frugal['limit_w']:g} W"
        sentences.append(f"{least}, where it {_trade(context, frugal)}.")
    if circuit_w is not None:
        sentences.append(_circuit_sentence(circuit_w, answer))
    return " ".join(sentences)


def _figures(subject: Subject, gpu: Gpu) -> tuple[Json, Variants]:
    """The figures of the answer, and the machine as it was asked for."""
    context, terms, machine = subject.context, subject.terms, subject.machine
    circuit_limit_w = circuit_limits(subject, np.array([machine.gpus_used])).item()
    swept, given_w = sweep(subject, circuit_limit_w), context.request.buy.power_limit_w
    variants = [swept.one(place) for place in range(len(swept.limit_w))]
    points = [point_json(subject, variant, variants[-1]) for variant in variants]
    default_w = card_range(subject)[1]
    asked = int(np.searchsorted(swept.limit_w, min(given_w or default_w, default_w)))
    best = best_places(subject, swept, circuit_limit_w)
    return {
        "gpu": gpu.id,
        "gpu_name": gpu.name,
        "gpu_count": machine.gpus_used,
        "machine": KINDS[machine.kind],
        "currency": context.currency,
        "horizon_months": terms.finance.horizon_months,
        "utilization": significant(terms.work.utilization),
        "curve": _curve(subject),
        "points": points,
        "at_limit": None if given_w is None else points[asked] | {"limit_w": given_w},
        "best": {aim: None if place is None else points[place] for aim, place in best.items()},
        "layouts": layouts(subject, variants[-1]),
    }, variants[asked]


def power_limit(request: Request, mixed_gpus: ByName = ()) -> Json:
    context = look_up(request)
    mix = mix_of(context, mixed_gpus) if mixed_gpus else None
    if mix:
        context = _with_first_card(context, mix)
    terms, overflow = terms_of(context)
    subject = subject_of(context, terms)
    gpu = gpu_table(context.catalog).rows[subject.machine.gpu]
    answer, asked = _figures(subject, gpu)
    circuit_w = request.site.circuit_w
    if circuit_w is not None and not answer["layouts"] and request.buy.power_w is None:
        smallest = subject.build(np.ones(1, np.int64), np.array(card_range(subject)[1:]))
        refuse_circuit_below_host(context.catalog, circuit_w, smallest.kind.item(), smallest.gpu_count.item())
    answer["mixed"] = mix and mixed_json(context, terms, mix, subject.least_kind)
    purchase = _purchase(subject, gpu, asked)
    _warn(subject, purchase, gpu, answer)
    _note_assumptions(subject, purchase, gpu, overflow)
    return {
        "summary": _summary(context, answer),
        **answer,
        **context.notes.as_json(),
        "catalog": catalog_json(context.catalog),
    }
