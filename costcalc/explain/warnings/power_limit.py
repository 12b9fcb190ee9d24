"""What must be known before a power limit is relied on."""

from costcalc.explain.warnings.purchase import warn_of_limit, warn_of_overflow, warn_of_purchase
from costcalc.inputs.asked import warn_of_stale_catalog
from costcalc.inputs.notes import Json
from costcalc.options.option import Purchase
from costcalc.options.power_limits import Subject
from pricing.gpus import Gpu

_NOTABLY_SLOW = 0.75


def _warn_of_figures(subject: Subject, gpu: Gpu, answer: Json) -> None:
    inputs, curve = subject.inputs, answer["curve"]
    buy, warn = inputs.request.buy, inputs.notes.warn
    if curve["range_basis"] == "estimated" and len(answer["points"]) > 1:
        warn(
            "limit_range_estimated",
            f"The {gpu.name}'s lowest limit, {curve['min_limit_w']:g} W, was not read from a board. "
            f"{curve['range_source']}.",
        )
    for point in filter(None, [*answer["best"].values(), *answer["layouts"][:1]]):
        if point["gpu_draw_w"] < answer["points"][-1]["gpu_draw_w"]:
            warn_of_limit(inputs, subject.machine.gpu_index, point["limit_w"])
    cheapest = answer["best"]["cost"]
    if inputs.demand.batch and cheapest and cheapest["relative_speed"] < _NOTABLY_SLOW:
        warn(
            "cheapest_is_slow",
            f"At {cheapest['limit_w']:g} W the work costs least, but runs at "
            f"{cheapest['relative_speed']:.0%} of the speed, in hours that would be idle. "
            "If waiting matters, give workload.max_slowdown.",
        )
    if not inputs.demand.batch and cheapest and cheapest is not answer["points"][0]:
        warn(
            "cheapest_per_work",
            f"{cheapest['limit_w']:g} W is best for cost: each unit of work costs least there, the purchase "
            "included. Your hours are fixed, so lower limits save more only by doing less work in them.",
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


def warn_of_limits(subject: Subject, purchase: Purchase, gpu: Gpu, answer: Json) -> None:
    inputs, circuit_w = subject.inputs, subject.inputs.request.site.circuit_w
    if circuit_w is not None and answer["best"]["circuit"] is None:
        inputs.notes.warn(
            "no_limit_fits",
            f"Even at its lowest limit the machine draws {answer['points'][0]['power_w']:,.0f} W, over the "
            f"circuit's {circuit_w:,.0f} W. "
            + ("See layouts." if answer["layouts"] else "Raise site.circuit_w."),
        )
    _warn_of_figures(subject, gpu, answer)
    if purchase.setup.listing:
        warn_of_stale_catalog(inputs)
    warn_of_overflow(inputs, purchase)
    warn_of_purchase(inputs, purchase)
