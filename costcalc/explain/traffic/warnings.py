"""What someone who serves a model must know, beside what holds for any purchase or rental."""

import math
from collections.abc import Collection
from typing import Any

from costcalc.explain.sides import provider_name
from costcalc.explain.warnings.slips import warn_of_slip
from costcalc.hardware.serving.setups import capacities, leaves_room, service_of
from costcalc.inputs import wording
from costcalc.inputs.settle import Inputs
from costcalc.inputs.traffic import USUAL_TOKENS_PER_S
from costcalc.model.contest import API, BUY, RENT
from costcalc.model.traffic import Traffic
from costcalc.options.api import Api, served_model
from costcalc.options.decision import Decision, cheaper_commitment
from costcalc.options.option import Option, Purchase, Rental
from costcalc.options.traffic import Rating, replicas_of
from pricing.api_prices import api_provider_name
from pricing.names import one_of
from pricing.offers import STALE_PRICE_DAYS

_AS_WINNER = {API: "the API", BUY: "buying", RENT: "renting"}
_WORTH_SPLITTING = 1.25
_WORTH_SWITCHING = 0.75  # of the median API, where that wins anyway
_WORTH_TUNING_GPUS = 64
_LEAST_COMMITTED_SHARE = 0.3  # of the rent on demand; where even that would lose, none is looked for
_TOKEN_PRICES = (0.001, 1000.0)  # in US dollars a million; nothing is listed outside them
_MOST_REQUESTS_PER_S = 50_000


def bench_command(traffic: Traffic, batch_size: int) -> str:
    """For a server that is already running. Its random prefix is the cached part of each prompt."""
    cached = min(round(traffic.input_tokens * traffic.cached_share), math.ceil(traffic.input_tokens) - 1)
    return (
        "vllm bench serve --model MODEL --dataset-name random "
        f"--random-input-len {math.ceil(traffic.input_tokens) - cached} --random-prefix-len {cached} "
        f"--random-output-len {math.ceil(traffic.output_tokens)} --ignore-eos "
        f"--max-concurrency {batch_size} --num-prompts {max(10 * batch_size, 50)}"
    )


def _how_to_measure(decision: Decision, traffic: Traffic, ratings: dict[str, Rating]) -> str:
    steps = []
    for side, rated in ratings.items():
        option = decision.purchase if side == BUY else decision.rental
        if option and option.gpu:
            count = option.setup.replica_gpus
            steps.append(
                f"For {side}.capacity_requests_per_s, with {side}.gpu={option.gpu.id} and "
                f"{side}.gpu_count={count} (estimated {rated.low:.3g} to {rated.high:.3g}), serve the model "
                f"on {wording.setup(count, option.gpu.name)} and run "
                f"`{bench_command(traffic, rated.batch_size)}`."
            )
    return (
        f"Measure one replica. {' '.join(steps)} Change the concurrency until the mean TPOT is "
        f"{1000 / traffic.min_tokens_per_s:.3g} ms, and give the request throughput. Check the time to "
        "first token there too: it is not estimated here."
    )


def warn_of_speed_error(
    decision: Decision, traffic: Traffic, ratings: dict[str, Rating], contenders: Collection[str]
) -> None:
    sides = one_of(sorted(_AS_WINNER[side] for side in contenders))
    how = _how_to_measure(decision, traffic, {side: ratings[side] for side in ratings if side in contenders})
    decision.inputs.notes.warn(
        "close_call", f"Too close to call: within the speed model's error, {sides} could win. {how}"
    )


def warn_of_unsure_setup(decision: Decision, traffic: Traffic, rated: Rating, sure: Purchase) -> None:
    inputs, setup, picked = decision.inputs, sure.setup, decision.purchase
    assert picked is not None
    assert picked.gpu is not None
    assert sure.gpu is not None
    gpus = wording.setup(setup.gpu_count * int(sure.duty.count), sure.gpu.name)
    if picked.gpu == sure.gpu:
        gpus += f" in replicas of {setup.replica_gpus}"
    monthly = inputs.money(sure.total / inputs.finance.horizon_months)
    lead = (
        f"A replica on {wording.setup(picked.setup.replica_gpus, picked.gpu.name)} could prove too slow to "
        f"pay. Measure first, or take {gpus}: about {monthly} a month, which wins even at the low estimate."
    )
    inputs.notes.warn("measure_first", f"{lead} {_how_to_measure(decision, traffic, {BUY: rated})}", lead)


def _warn_of_large_replica(inputs: Inputs, side: str, option: Option[Any, Any]) -> None:
    """Several copies of a model often serve more than one that is spread over all the same GPUs."""
    service, setup = service_of(inputs, side), option.setup
    if service.served is None or not service.replica_gpus or service.setup_gpus:
        return
    table = capacities(
        inputs.catalog, service.served, service.min_tokens_per_s, service._replace(replica_gpus=None).counts
    )
    row = setup.gpu_index
    served = table.figures.requests_per_s[row] * table.keeps_pace[row] * (setup.replica_gpus // table.counts)
    each = table.counts.item(served.argmax())
    if each < setup.replica_gpus and served.max() > _WORTH_SPLITTING * option.speed:
        lead = (
            f"The {setup.replica_gpus} GPUs to {side} are taken as one replica; in replicas of {each} they "
            f"would serve {served.max() / option.speed:.1f} times as much."
        )
        matters = replicas_of(inputs, option) > 1
        inputs.notes.warn("large_replica", f"{lead} Set {side}.gpus_per_replica={each}.", lead * matters)


def warn_of_replicas(
    inputs: Inputs, traffic: Traffic, side: str, option: Option[Any, Any], rated: Rating
) -> None:
    if not rated.keeps_pace and option.gpu:
        slow = (
            f"To {side}, the {option.gpu.name} gives each user about {rated.tokens_per_s:,.0f} tokens "
            f"a second, not the {traffic.min_tokens_per_s:g} assumed."
        )
        inputs.notes.warn("needs_lowered", f"{slow} Give workload.min_tokens_per_s to insist.", slow)
    if (model := inputs.job.model) and option.gpu:
        if not leaves_room(model, option.setup):
            replica = wording.setup(option.setup.replica_gpus, option.gpu.name)
            tight = f"The weights of {model.name} nearly fill {replica}."
            inputs.notes.warn("memory_short", f"{tight} The server may not start without tuning.", tight)
        if model.mixture and replicas_of(inputs, option) * option.setup.replica_gpus >= _WORTH_TUNING_GPUS:
            inputs.notes.warn(
                "large_service",
                "Capacity is estimated for stock settings. At this size, spreading the experts over many "
                "machines can serve far more on each GPU, and an API's price is open to bargaining.",
            )
    _warn_of_large_replica(inputs, side, option)


def warn_of_commitment(decision: Decision, rental: Rental) -> None:
    """`rental` is all the rented setups."""
    inputs, lowest = decision.inputs, min(decision.totals.values())
    if not rental.setup.offer or _LEAST_COMMITTED_SHARE * rental.total > lowest:
        return
    if best := cheaper_commitment(inputs, rental):
        monthly = inputs.money(best.total / inputs.finance.horizon_months)
        cost = (
            f"Reserving at {provider_name(inputs, best.setup.provider)}, "
            f"{wording.months(best.terms.commitment_months)} at a time, would cost {monthly} a month."
        )
        inputs.notes.warn(
            "commitment_cheaper", f"{cost} Add committed to rent.plans.", cost * (best.total < lowest)
        )


def _warn_of_token_prices(inputs: Inputs) -> None:
    lowest, highest = _TOKEN_PRICES
    for name in ("input_price", "output_price"):
        price, field = getattr(inputs.request.api, name), f"api.{name}"
        if price and price < lowest * inputs.per_usd:
            per, factor = ("token", 1e6) if price < lowest * inputs.per_usd / 10 else ("thousand", 1e3)
            reading = f"That is probably the price per {per}: write {price * factor:g}"
            warn_of_slip(
                inputs, field, f"{price:g} for a million tokens is far below any known price", reading
            )
        elif price and price > highest * inputs.per_usd:
            what = f"{inputs.money(price)} for a million tokens is far above any known price"
            warn_of_slip(inputs, field, what, "It is probably in cents, or in another currency")


def _warn_of_cheaper_api(decision: Decision) -> None:
    inputs, options, lowest = decision.inputs, decision.api.options, min(decision.totals.values())
    wins_anyway = decision.verdict == API
    if options is None or options.total.min() >= lowest * (_WORTH_SWITCHING if wins_anyway else 1):
        return
    providers, cheapest = options.setup.provider, options.cheapest()
    count = f"{len(set(providers[options.total < lowest]))} of {len(set(providers))} API providers"
    name = api_provider_name(inputs.catalog, cheapest.setup.provider)
    lead = (
        f"{f'Cheaper still would be {count}' if wins_anyway else f'But {count} would win'}, from "
        f"{inputs.money(cheapest.total / inputs.finance.horizon_months)} a month at {name}."
    )
    remedy = "Check their precision and rate limits, and set api.providers."
    inputs.notes.warn("cheaper_api", f"The API is priced at the median provider. {lead} {remedy}", lead)


def warn_of_api(decision: Decision, api: Api) -> None:
    inputs, offer, model = decision.inputs, api.setup.offer, served_model(decision.inputs)
    warn = inputs.notes.warn
    _warn_of_token_prices(inputs)
    if inputs.request.api.model and api.setup.model != model:
        lead = f"The API serves {api.setup.model}, and the quality of the models is not compared."
        warn("api_model_differs", f"{lead} Token counts differ between models too.", lead * bool(model))
    if offer and (inputs.catalog.date - offer.date).days > STALE_PRICE_DAYS:
        warn(
            "price_stale",
            f"{api_provider_name(inputs.catalog, offer.provider)}'s price is from {offer.date}. "
            "Check it, and give api.input_price.",
        )
    if (pace := inputs.request.workload.min_tokens_per_s or 0) > USUAL_TOKENS_PER_S:
        warn(
            "api_pace_unknown",
            f"An API's speed is not known here. Check that it gives {pace:g} tokens a second.",
        )
    _warn_of_cheaper_api(decision)
    released_at_16 = inputs.job.model and inputs.job.precision == 16 and not inputs.request.workload.precision
    if released_at_16 and (decision.purchase or decision.rental):
        warn(
            "served_at_16_bits",
            "The GPUs serve the model at 16 bits, while many APIs serve it at 8. Set workload.precision=8 "
            "to do likewise, on fewer GPUs.",
        )


def warn_of_traffic(decision: Decision, traffic: Traffic, contenders: Collection[str]) -> None:
    inputs = decision.inputs
    if (
        set(contenders) != {API}
        and not traffic.spare_replicas
        and inputs.request.workload.spare_replicas is None
    ):
        inputs.notes.warn(
            "no_spare",
            "No spare replica is counted, nor the work of running a service. If it must survive a failure, "
            "set workload.spare_replicas=1.",
        )
    if (per_s := inputs.request.workload.requests_per_s) and per_s > _MOST_REQUESTS_PER_S:
        what = f"{per_s:,.0f} a second is more than the largest services get"
        warn_of_slip(inputs, "workload.requests_per_s", what, "It is probably workload.requests_per_day")
