"""How the savings move when inputs move: one at a time, and all at once."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from costcalc.model.comparison import Comparison, verdict
from costcalc.model.contest import API, BUY, RENT, Contest
from costcalc.model.demand import Runs
from costcalc.model.depreciation import market_value
from costcalc.model.terms import BuyTerms, RentTerms
from costcalc.model.traffic import ApiTerms
from costcalc.model.units import Floats, Numbers, lesser

HORIZON = "horizon_months"

# The term that each input is; utilization and the horizon have their own handling.
_OF_BUYING = {name: name for name in BuyTerms._fields} | {"buy_speed": "relative_speed"}
_OF_RENTING = {name: name for name in RentTerms._fields} | {"rent_speed": "relative_speed"}
# A training run's inputs, and the input that each is a multiple of and stands in for.
OF_RUNS = {"train_tokens": "utilization", "buy_tokens_per_s": "buy_speed", "rent_tokens_per_s": "rent_speed"}


def _with_terms_of(buy: BuyTerms, names: tuple[str, ...], months: int) -> BuyTerms:
    terms: dict[str, Numbers] = dict.fromkeys(names, months)
    return buy._replace(**terms)


class Case(NamedTuple):
    """A comparison, and what follows the horizon when that is changed."""

    comparison: Comparison
    resale_loss_per_year: float = 0.0  # 0 keeps the resale value
    fixed_total_hours: bool = False
    runs: Runs | None = None
    as_long_as_horizon: tuple[str, ...] = ()  # the terms of a loan or a lease that the user left open

    def _unit(self, name: str) -> float:
        """One of `OF_RUNS` over the input that it stands in for."""
        assert self.runs is not None
        if name == "train_tokens":
            return float(self.runs.tokens / self.comparison.demand.utilization)
        return float(self.runs.reference_tokens_per_s)

    def value(self, name: str) -> float:
        if name in OF_RUNS:
            return self.value(OF_RUNS[name]) * self._unit(name)
        demand, buy, rent, finance, _ = self.comparison
        for terms, members in ((buy, _OF_BUYING), (rent, _OF_RENTING)):
            if name in members:
                return float(getattr(terms, members[name]))
        return float(finance.horizon_months if name == HORIZON else demand.utilization)

    def savings(self, changed: Mapping[str, Numbers]) -> Numbers:
        """With these inputs changed. Any but the horizon may be an array."""
        demand, buy, rent, finance, overflow_to_rent = self.comparison
        changed = {**changed, **{OF_RUNS[n]: changed[n] / self._unit(n) for n in OF_RUNS if n in changed}}
        buy = buy._replace(**{_OF_BUYING[name]: changed[name] for name in changed if name in _OF_BUYING})
        rent = rent._replace(**{_OF_RENTING[name]: changed[name] for name in changed if name in _OF_RENTING})
        utilization: Numbers = changed.get("utilization", demand.utilization)
        months = int(changed.get(HORIZON, finance.horizon_months))
        if self.runs:
            utilization = utilization * finance.horizon_months / months
        elif self.fixed_total_hours:
            utilization = lesser(utilization * finance.horizon_months / months, 1.0)
        resale = market_value(buy.resale_value, self.resale_loss_per_year, months - finance.horizon_months)
        buy, finance = buy._replace(resale_value=resale), finance._replace(horizon_months=months)
        buy = _with_terms_of(buy, self.as_long_as_horizon, months)
        return Comparison(demand, buy, rent, finance, overflow_to_rent).at_utilization(utilization).savings()


_TERMS_OF_TRAFFIC = {
    **{
        name: (BUY, name) for name in ("system_price", "lease_per_month", "electricity_price", "resale_value")
    },
    **{name: (RENT, name) for name in ("hourly_price", "upfront_price", "price_change_per_year")},
    **{f"{side}_capacity": (side, "relative_speed") for side in (BUY, RENT)},
    **{f"api_{name}": (API, name) for name in ApiTerms._fields},
    "requests_per_day": ("demand", "requests_per_day"),
    HORIZON: ("finance", HORIZON),
}


def side_moved_by(name: str) -> str | None:
    """None for an input that moves all three."""
    part = _TERMS_OF_TRAFFIC[name][0]
    return part if part in (BUY, RENT, API) else None


class TrafficCase(NamedTuple):
    contest: Contest
    verdict: str
    resale_loss_per_year: float = 0.0
    as_long_as_horizon: tuple[str, ...] = ()

    def value(self, name: str) -> float:
        part, term = _TERMS_OF_TRAFFIC[name]
        return float(getattr(getattr(self.contest, part), term))

    def totals(self, changed: Mapping[str, Numbers]) -> dict[str, Numbers]:
        """With these inputs changed. The price of cached input follows that of input."""
        parts, was = self.contest._asdict(), self.contest
        for name, value in changed.items():
            part, term = _TERMS_OF_TRAFFIC[name]
            parts[part] = parts[part]._replace(**{term: int(value) if name == HORIZON else value})
        longer = parts["finance"].horizon_months - was.finance.horizon_months
        resale = market_value(parts[BUY].resale_value, self.resale_loss_per_year, longer)
        cached_share = was.api.cached_input_price / was.api.input_price if was.api.input_price else 1.0
        buy = parts[BUY]._replace(resale_value=resale)
        parts[BUY] = _with_terms_of(buy, self.as_long_as_horizon, parts["finance"].horizon_months)
        if "api_input_price" in changed:
            parts[API] = parts[API]._replace(cached_input_price=parts[API].input_price * cached_share)
        contest = Contest(**parts)
        return {side: contest.total(side) for side in contest.sides}

    def lead(self, changed: Mapping[str, Numbers]) -> Numbers:
        """What the verdict's side saves against the next best."""
        totals = self.totals(changed)
        own = totals.pop(self.verdict)
        return reduce(lesser, totals.values()) - own


def _root(savings: Callable[[Floats], Numbers], grid: Floats, near: float) -> float | None:
    """The zero nearest to `near`, found on ever finer grids."""
    for _ in range(4):
        values = np.broadcast_to(savings(grid), grid.shape)
        (changes,) = np.nonzero((values[:-1] > 0) != (values[1:] > 0))
        if not len(changes):
            return None
        at = changes[np.abs(grid[changes] - near).argmin()]
        low, high = grid[at], grid[at + 1]
        grid = np.linspace(low, high, 65)
    return float(low + (high - low) * values[at] / (values[at] - values[at + 1]))


def flip_point(case: Case | TrafficCase, name: str, lowest: float, highest: float) -> float | None:
    """The value nearest the present one at which the verdict changes, the other inputs staying put."""
    now, savings = case.value(name), case.savings if isinstance(case, Case) else case.lead
    if name == HORIZON:
        present = verdict(savings({}))
        horizons = sorted(range(int(lowest), int(highest) + 1), key=lambda months: abs(months - now))
        return next((n for n in horizons if verdict(savings({HORIZON: n})) != present), None)
    grid = np.concatenate([np.linspace(lowest, highest, 101), np.geomspace(1e-6, highest, 200), [now]])
    return _root(lambda values: savings({name: values}), np.unique(grid.clip(lowest, highest)), now)


def triangular(shares: Floats, low: float, likeliest: float, high: float) -> Floats:
    """Turn even draws from 0 to 1 into draws between `low` and `high` that are densest at `likeliest`."""
    peak, width = min(max(likeliest, low), high), high - low
    rising = low + np.sqrt(shares * width * (peak - low))
    falling = high - np.sqrt((1 - shares) * width * (high - peak))
    return np.where(shares * width < peak - low, rising, falling)


def of_draws(
    outcome: Callable[[Mapping[str, Numbers]], Numbers], draws: Mapping[str, Floats], rows: int = 1
) -> Floats:
    """So many figures for each draw, in one array operation for each distinct horizon."""
    horizons = draws[HORIZON].round()
    outcomes = np.empty((rows, len(horizons)))
    for months in np.unique(horizons):
        (chosen,) = np.nonzero(horizons == months)
        outcomes[:, chosen] = outcome(
            {name: values[chosen] for name, values in draws.items()} | {HORIZON: months}
        )
    return outcomes
