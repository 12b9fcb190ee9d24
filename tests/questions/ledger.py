"""The arithmetic of docs/method.md, one month at a time. It shares nothing with the product."""

import math
from collections import defaultdict
from types import SimpleNamespace

MACRS = [0.2, 0.32, 0.192, 0.1152, 0.1152, 0.0576]


def _need(q, speed):
    return q.utilization * 730 / (speed if q.pattern == "batch" else 1)


def _grown(change, month):
    return (1 + change) ** ((month - 1) // 12)


def _owning_month(q, month):
    spread = q.upfront_price / (q.commitment_months * 730) if q.commitment_months else 0
    rate = (q.hourly_price + spread) * _grown(q.price_change_per_year, month) * (1 + q.rent_surcharge)
    all_rented = _need(q, q.rent_relative_speed) * rate
    if month <= q.lead_time_months:
        return {"overflow": all_rented}
    need = _need(q, q.buy_relative_speed)
    busy = min(need, 730)
    kwh = (q.power_w * busy + q.idle_power_w * (730 - busy)) / 1000 * q.pue
    return {
        "electricity": kwh * q.electricity_price * _grown(q.electricity_change_per_year, month),
        "colocation": q.power_w / 1000 * q.colocation_per_kw_month,
        "upkeep": q.upkeep_per_year / 12,
        "overflow": all_rented * (1 - busy / need),
    }


def _renting_month(q, month):
    """`upfront` is due as the month begins."""
    term, markup = q.commitment_months, 1 + q.rent_surcharge
    first = (month - 1) // term * term + 1 if term else month
    hours = max(_need(q, q.rent_relative_speed) * (1 + q.overhead_share), 730 if term else 0)
    price_level = _grown(q.price_change_per_year, first) * markup
    return {
        "compute": hours * q.hourly_price * price_level,
        "upfront": q.upfront_price * price_level if term and month == first else 0,
        "storage": q.storage_gb * q.storage_price * markup,
        "egress": q.egress_gb_per_month * q.egress_price * markup,
    }


def _question(fields):
    unused = dict.fromkeys(("loan_rate", "lease_per_month", "buyout_price")) | {
        "credits": 0,
        "down_payment": 0,
    }
    terms = dict.fromkeys(("loan_months", "lease_months"), fields["horizon_months"]) | {"credits_months": 12}
    return SimpleNamespace(**unused | terms | fields)


def _loan(q, last):
    """(month, paid, the interest in it). The sum borrowed comes in today."""
    if q.loan_rate is None:
        return []
    owed, rate = q.system_price * (1 + q.buy_surcharge) * (1 - q.down_payment), q.loan_rate / 12
    level = owed / sum((1 + rate) ** -month for month in range(1, q.loan_months + 1))
    rows = [(0, -owed, 0)]
    for month in range(1, min(q.loan_months, last) + 1):
        interest = owed * rate
        paid = owed + interest if month == last else level
        owed += interest - paid
        rows.append((month, paid, interest))
    return rows


def _lease(q, last):
    """(month, paid)."""
    if q.lease_per_month is None:
        return []
    terms = math.ceil(last / q.lease_months) if q.buyout_price is None else 1
    return [(month, q.lease_per_month * (1 + q.buy_surcharge)) for month in range(terms * q.lease_months)]


def _purchase(q, last):
    """(month, paid), or None."""
    if q.lease_per_month is None:
        return 0, q.system_price * (1 + q.buy_surcharge)
    if q.buyout_price is None or q.lease_months > last:
        return None
    return q.lease_months, q.buyout_price * (1 + q.buy_surcharge)


def entries(fields):
    """Every payment as (side, line, month, amount)."""
    q = _question(fields)
    last, term = q.horizon_months, q.commitment_months or 1
    paid = []
    for month in range(1, last + 1):
        paid += [("buy", line, month, amount) for line, amount in _owning_month(q, month).items()]
    for month in range(1, math.ceil(last / term) * term + 1):
        for line, amount in _renting_month(q, month).items():
            if month <= last or line == "compute":
                paid.append(("rent", line, month - (line == "upfront"), amount))
    left = {"buy": q.credits, "rent": q.credits}
    for side, line, month, amount in sorted(paid, key=lambda entry: entry[2]):
        if month <= q.credits_months and (side == "rent" or line == "overflow"):
            paid.append((side, "credits", month, -min(amount, left[side])))
            left[side] = max(left[side] - amount, 0)
    paid += [("buy", "lease", month, amount) for month, amount in _lease(q, last)]
    paid += [(side, "tax", month, -q.tax_rate * amount) for side, _, month, amount in paid]
    for month, amount, interest in _loan(q, last):
        paid += [("buy", "financing", month, amount), ("buy", "tax", month, -q.tax_rate * interest)]
    if _purchase(q, last) is None:
        return paid

    bought, purchase = _purchase(q, last)
    book, straight = purchase, [1 / q.depreciation_years] * q.depreciation_years
    for year, share in enumerate({"macrs_5": MACRS, "immediate": [1]}.get(q.depreciation, straight), 1):
        if bought + year * 12 <= last:
            paid.append(("buy", "tax", bought + year * 12, -q.tax_rate * share * purchase))
            book -= share * purchase
    paid.append(("buy", "tax", last, q.tax_rate * (q.resale_value - book)))
    return [*paid, ("buy", "purchase", bought, purchase), ("buy", "resale", last, -q.resale_value)]


def present_costs(fields, rate):
    costs = {"buy": defaultdict(float), "rent": defaultdict(float)}
    for side, line, month, amount in entries(fields):
        costs[side][line] += amount * (1 + rate) ** (-month / 12)
    return costs


def savings(fields, rate):
    costs = present_costs(fields, rate)
    return sum(costs["rent"].values()) - sum(costs["buy"].values())


def payback_days(fields):
    q, at_once = _question(fields), defaultdict(float)
    for month, amount, *_ in filter(None, (_purchase(q, 240), *_loan(q, 240), *_lease(q, 240))):
        at_once[month] += amount
    left = {"buy": q.credits, "rent": q.credits}

    def net(side, month, rent):
        credited = min(rent, left[side]) if month <= q.credits_months else 0
        left[side] -= credited
        return rent - credited

    behind, reached = 0, None
    for month in range(241):
        if month:
            renting, owning = _renting_month(q, month), _owning_month(q, month)
            del renting["upfront"]
            owning["overflow"] = net("buy", month, owning["overflow"])
            gain = net("rent", month, sum(renting.values())) - sum(owning.values())
            if reached is None and gain >= behind:
                reached = month - 1 + behind / gain
            behind -= gain
        upfront = _renting_month(q, month + 1)["upfront"] if month < 240 else 0
        behind += at_once[month] - net("rent", month, upfront)
        if behind > 0 and at_once[month] > 0:
            reached = None
        elif behind <= 0 and reached is None:
            reached = month
    return None if reached is None else reached * 365 / 12
