"""How the savings move when inputs move: one at a time, and all at once."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from costcalc.model.comparison import Comparison, verdict
from costcalc.model.depreciation import market_value
from costcalc.model.terms import BuyTerms, RentTerms
from costcalc.model.units import Floats, Numbers, lesser

HORIZON = "horizon_months"

# The term that each input is; utilization and the horizon have their own handling.
_OF_BUYING = {name: name for name in BuyTerms._fields} | {"buy_speed": "relative_speed"}
_OF_RENTING = {name: name for name in RentTerms._fields} | {"rent_speed": "relative_speed"}


class Case(NamedTuple):
    """A comparison, and what follows the horizon when that is changed."""

    comparison: Comparison
    resale_loss_per_year: float = 0.0  # 0 keeps the resale value
    fixed_total_hours: bool = False
    as_long_as_horizon: tuple[str, ...] = ()  # the terms of a loan or a lease that the user left open

    def value(self, name: str) -> float:
        demand, buy, rent, finance, _ = self.comparison
        for terms, members in ((buy, _OF_BUYING), (rent, _OF_RENTING)):
            if name in members:
                return float(getattr(terms, members[name]))
        return float(finance.horizon_months if name == HORIZON else demand.utilization)

    def savings(self, changed: Mapping[str, Numbers]) -> Numbers:
        """With these inputs changed. Any but the horizon may be an array."""
        demand, buy, rent, finance, overflow_to_rent = self.comparison
        buy = buy._replace(**{_OF_BUYING[name]: changed[name] for name in changed if name in _OF_BUYING})
        rent = rent._replace(**{_OF_RENTING[name]: changed[name] for name in changed if name in _OF_RENTING})
        utilization = changed.get("utilization", demand.utilization)
        months = int(changed.get(HORIZON, finance.horizon_months))
        if self.fixed_total_hours:
            utilization = lesser(utilization * finance.horizon_months / months, 1.0)
        resale = market_value(buy.resale_value, self.resale_loss_per_year, months - finance.horizon_months)
        buy, finance = buy._replace(resale_value=resale), finance._replace(horizon_months=months)
        open_terms: dict[str, Numbers] = dict.fromkeys(self.as_long_as_horizon, months)
        buy = buy._replace(**open_terms)
        return Comparison(demand, buy, rent, finance, overflow_to_rent).at_utilization(utilization).savings()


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


def flip_point(case: Case, name: str, lowest: float, highest: float) -> float | None:
    """The value nearest the present one at which the verdict changes, the other inputs staying put."""
    now = case.value(name)
    if name == HORIZON:
        present = verdict(case.savings({}))
        horizons = sorted(range(int(lowest), int(highest) + 1), key=lambda months: abs(months - now))
        return next((n for n in horizons if verdict(case.savings({HORIZON: n})) != present), None)
    grid = np.concatenate([np.linspace(lowest, highest, 101), np.geomspace(1e-6, highest, 200), [now]])
    return _root(lambda values: case.savings({name: values}), np.unique(grid.clip(lowest, highest)), now)


def triangular(shares: Floats, low: float, likeliest: float, high: float) -> Floats:
    """Turn even draws from 0 to 1 into draws between `low` and `high` that are densest at `likeliest`."""
    peak, width = min(max(likeliest, low), high), high - low
    rising = low + np.sqrt(shares * width * (peak - low))
    falling = high - np.sqrt((1 - shares) * width * (high - peak))
    return np.where(shares * width < peak - low, rising, falling)


def savings_of_draws(case: Case, draws: Mapping[str, Floats]) -> Floats:
    """One array operation for each distinct horizon among the draws."""
    horizons = draws[HORIZON].round()
    savings = np.empty(len(horizons))
    for months in np.unique(horizons):
        (chosen,) = np.nonzero(horizons == months)
        savings[chosen] = case.savings(
            {name: values[chosen] for name, values in draws.items()} | {HORIZON: months}
        )
    return savings
