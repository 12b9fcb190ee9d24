"""The charts of a power-limit answer and of a fleet."""

from costcalc.inputs.notes import Json
from costcalc.web.page import figures
from costcalc.web.page.charts.plot import Axis, Chart, Point, holding, money_axis, spanning

_MOST_CURVE_POINTS = 200


def _line(answer: Json, figure: str) -> list[Point]:
    return [(point["limit_w"], point[figure]) for point in answer["points"]]


def fitting(answer: Json) -> Json:
    """The best settings, but none that overloads the circuit."""
    return {
        aim: point if point and point["fits_circuit"] is not False else None
        for aim, point in answer["best"].items()
    }


def _mark(chart: Chart, label: str, point: Json | None, figure: str) -> None:
    if point and point["limit_w"] <= chart.x.high:
        chart.add_marker(f"{label}: {point['limit_w']:g} W", point["limit_w"], [point[figure]])


def _limit_chart(answer: Json, figure: str, label: str, y: Axis, best: str, aim: str) -> Chart:
    points = answer["points"]
    chart = Chart(
        spanning(points[0]["limit_w"], points[-1]["limit_w"], figures.number), "Limit per GPU, W", y
    )
    chart.add_line("buy", label, _line(answer, figure))
    _mark(chart, aim, fitting(answer)[best], figure)
    _mark(chart, "Your limit", answer["at_limit"], figure)
    return chart


def limit_charts(answer: Json, circuit_w: float | None) -> dict[str, Chart]:
    """Speed, power at the wall and, where it is known, cost. None for a card that takes no limit."""
    points = answer["points"]
    if len(points) == 1:
        return {}
    energy = [point["energy_per_work"] or 0 for point in points]
    speed = _limit_chart(
        answer, "relative_speed", "Speed", holding([1, *energy], figures.percent), "energy", "Least energy"
    )
    speed.add_line("rent", "Energy for the same work", _line(answer, "energy_per_work"))
    watts = holding([points[-1]["power_w"], circuit_w or 0], figures.number)
    power = _limit_chart(answer, "power_w", "Whole machine", watts, "circuit", "Highest that fits")
    if circuit_w:
        power.add_level("rent", f"Circuit, {circuit_w:,.0f} W", circuit_w)
    charts = {"speed": speed, "power": power}
    if None not in (costs := [point["cost_per_work"] for point in points]):
        axis = money_axis(costs, answer["currency"])
        charts["cost"] = _limit_chart(answer, "cost_per_work", "Cost", axis, "cost", "Cheapest")
    return charts


def listed_points(answer: Json) -> list[Json]:
    """For a table, highest first: some round limits, both ends, the best ones and the user's."""
    points = answer["points"]
    span_w = points[-1]["limit_w"] - points[0]["limit_w"]
    step_w = next((step for step in (10, 25, 50) if span_w <= step * 10), 100)
    round_ones = [point for point in points if point["limit_w"] % step_w == 0]
    listed = filter(None, (*round_ones, points[0], points[-1], *answer["best"].values(), answer["at_limit"]))
    return [point for _, point in sorted({each["limit_w"]: each for each in listed}.items(), reverse=True)]


def _add_layers(chart: Chart, demand: list[Point], owned: float, with_reserved: float) -> None:
    """Each is filled from the axis up to its top, over the one before."""
    peak = max((gpus or 0 for _, gpus in demand), default=0)
    layers = (
        ("on-demand", "On demand", with_reserved, peak),
        ("reserved", "Reserved", owned, with_reserved),
        ("owned", "Owned", 0, owned),
    )
    for style, label, low, high in layers:
        if min(high, peak) > low:
            chart.add_area(style, label, ((day, gpus and min(gpus, high)) for day, gpus in demand))


def demand_chart(answer: Json) -> Chart:
    demand, level = answer["demand"], answer["owned_level"]
    with_reserved = level + answer["reserved_level"]
    step_days, means = demand["step_hours"] / 24, demand["mean_gpus"]
    peaks = demand["peak_gpus"] if demand["step_hours"] > 1 else []
    days = len(means) * step_days
    chart = Chart(
        spanning(0, days, figures.number, 0.25 if days < 2 else 7 if 14 <= days <= 56 else 0),
        "Days into the log",
        holding([with_reserved, *filter(None, means + peaks)], figures.number),
    )

    def steps(values: list[float | None]) -> list[Point]:
        if len(values) > _MOST_CURVE_POINTS:  # too narrow to show as steps
            return [((place + 0.5) * step_days, value) for place, value in enumerate(values)]
        return [((place + end) * step_days, value) for place, value in enumerate(values) for end in (0, 1)]

    if peaks:
        chart.add_line("faint", "Busiest hour", steps(peaks))
    chart.add_line(
        "demand", f"Mean of {demand['step_hours']} hours" if peaks else "GPUs in use", steps(means)
    )
    if answer["own_gpus"]:
        chart.add_level("buy", "What the owned GPUs can do", level)
    if answer["reserved_gpus"]:
        label = "With the reserved ones" if level else "What the reserved GPUs can do"
        chart.add_level("rent", label, with_reserved)
    _add_layers(chart, steps(means), level, with_reserved)
    return chart


def thinned_curve(answer: Json, most: int = _MOST_CURVE_POINTS) -> list[Json]:
    """At most about `most` points, with both ends and the best."""
    curve = answer["curve"]
    every, kept = len(curve) // most + 1, (answer["own_gpus"], curve[-1]["own_gpus"])
    return [point for place, point in enumerate(curve) if place % every == 0 or point["own_gpus"] in kept]


def fleet_cost_chart(answer: Json) -> Chart:
    curve = thinned_curve(answer)
    chart = Chart(
        spanning(0, curve[-1]["own_gpus"], figures.number),
        "GPUs owned",
        money_axis((point["total"] for point in curve), answer["currency"]),
    )
    chart.add_line(
        "buy", "Own these, rent the rest", ((point["own_gpus"], point["total"]) for point in curve)
    )
    chart.add_level(
        "rent", "Own nothing" if answer["reserved"] else "Rent everything", answer["rent_all_total"]
    )
    chart.add_marker(f"Cheapest: {answer['own_gpus']:,}", answer["own_gpus"], [answer["total"]])
    return chart
