"""A fleet's advice in words, and in the monthly terms of a bill."""

from costcalc.explain.leads import with_lead
from costcalc.explain.summary import how_paid
from costcalc.inputs import wording
from costcalc.inputs.usage import Usage
from costcalc.model.charges import Charge, costs_of, total_of
from costcalc.model.due import Monthly
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.options.fleet import Curve, Fleet

_SHORTEST_MONTH_HOURS, _LONGEST_MONTH_HOURS = 28 * 24 - 1, 31 * 24 + 1  # with a change of the clocks
_MORE_THAN_PEAKS = 1 / 3  # of the work


def _month_hours(usage: Usage) -> float:
    """A bill for one month keeps its own length, so that its figure is the one on the invoice."""
    is_one_month = usage.bill and _SHORTEST_MONTH_HOURS <= usage.hours <= _LONGEST_MONTH_HOURS
    return usage.hours if is_one_month else HOURS_PER_MONTH


def paid_per_month(usage: Usage) -> float | None:
    if usage.bill is None or usage.paid_per_gpu_hour is None:
        return None
    return usage.bill.spend * _month_hours(usage) / usage.hours


def total_per_month(fleet: Fleet) -> float:
    """A bill is neither discounted nor after tax, so the total becomes a rent of the same worth."""
    worth = total_of(costs_of([Charge("compute", 1.0, Monthly())], fleet.sharing.inputs.finance))
    return float(fleet.curve.total / worth * _month_hours(fleet.usage) / HOURS_PER_MONTH)


def _against_bill(fleet: Fleet) -> str:
    usage, curve, money = fleet.usage, fleet.curve, fleet.sharing.inputs.money
    if not usage.bill or not (monthly := paid_per_month(usage)):
        return ""
    paid = f"You paid {money(monthly)} a month"
    if usage.hours < _SHORTEST_MONTH_HOURS:
        paid = f"You paid {money(usage.bill.spend)}, which makes {money(monthly)} a month"
    counts = {"owning": fleet.own_gpus(curve.best), "reserving": fleet.reserved_gpus(curve.best_reserved)}
    plan = " and ".join(f"{verb} {count:,}" for verb, count in counts.items() if count)
    if not plan and usage.bill.sets_rent:
        return f"{paid}. "
    return f"{paid}; {plan or 'renting as below'} would cost {money(total_per_month(fleet))}. "


def _owned(fleet: Fleet) -> str:
    count, gpu = fleet.curve.best, fleet.purchase.gpu
    own = fleet.own_gpus(count)
    what = f"{own:,} × {gpu.name}" if gpu else wording.counted(own, "GPU")
    return f"{what} in {wording.counted(count, 'machine')}" if own > count else what


def _reserved(fleet: Fleet) -> str:
    assert fleet.reservation is not None
    count, gpu = fleet.reserved_gpus(fleet.curve.best_reserved), fleet.reservation.gpu
    what = f"{count:,} × {gpu.name}" if gpu else wording.counted(count, "GPU")
    return f"{what} for {wording.months(fleet.reservation.terms.commitment_months)} at a time"


def _rest(fleet: Fleet) -> str:
    share = float(fleet.rental.duty.share) - fleet.reserved_share
    if share < 0.005:
        return "the rare peaks" if share > 1e-9 else "nothing more" if fleet.reserved_share else "nothing"
    return f"the {'rest' if share > _MORE_THAN_PEAKS else 'peaks'} ({share:.0%} of the work)"


def _advice(fleet: Fleet) -> str:
    inputs, curve = fleet.sharing.inputs, fleet.curve
    cost = f"{inputs.money(curve.total)} over {wording.months(inputs.finance.horizon_months)}"
    if not fleet.sharing.load.mean:
        return "Own nothing: no GPU was in use in this log."
    if not curve.best and not curve.best_reserved:
        return f"Rent everything, for {cost}."
    reserve = f", reserve {_reserved(fleet)}" if curve.best_reserved else ""
    if curve.best:
        own, other_total = _owned(fleet) + how_paid(fleet.purchase.terms), curve.totals[0]
        other = "owning nothing" if curve.reserved[0] else "renting everything"
    else:
        own, other_total, other = "nothing", float(fleet.sharing.totals(0, 0)), "reserving nothing"
    saving = inputs.money(other_total - curve.total)
    return f"Own {own}{reserve} and rent {_rest(fleet)}: {cost}, {saving} less than {other}."


def _if_demand_changes(fleet: Fleet) -> str:
    curves = [fleet.curve, *fleet.scenarios.values()]

    def counts(curve: Curve) -> str:
        reserved = f" and reserve {fleet.reserved_gpus(curve.best_reserved):,}"
        return f"{fleet.own_gpus(curve.best):,}{reserved * any(each.best_reserved for each in curves)}"

    advised, lower, higher = map(counts, curves)
    if lower == higher == advised:
        return "That holds with demand a quarter lower or higher."
    return f"With demand a quarter lower, own {lower}; a quarter higher, {higher}."


def fleet_summary(fleet: Fleet) -> str:
    return _against_bill(fleet) + with_lead(
        fleet.sharing.inputs, f"{_advice(fleet)} {_if_demand_changes(fleet)}"
    )
