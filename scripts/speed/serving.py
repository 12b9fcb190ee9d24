"""The serving model against published runs: its fit, and its errors on a laboratory left out of the fit."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from costcalc.hardware.serving import Replicas, served_shape
from costcalc.hardware.serving.rates import card_of
from costcalc.model import serving
from costcalc.model.serving import Card, Factors, Layout, Replica, Work
from costcalc.model.units import Floats
from pricing.catalog import BUNDLED_FOLDER, bundled_catalog
from pricing.gpus import gpu_table
from pricing.performance.speeds import link
from pricing.tables import parse_table

MEASUREMENTS = BUNDLED_FOLDER / "measurements"
PACES = (20, 30, 50, 75, 100, 150)  # tokens a second for each user
_CURVE_COLUMNS = {"batch_sizes": "batch", "output_tokens_per_s": "total", "tokens_per_s_per_user": "per_user"}
_NOISE = 0.15  # of a logarithm; larger misses count in proportion, not by their square
_INDEPENDENT_RUNS = 300  # what all runs together weigh against the estimates: those of a series err alike
_NO_RANGE = np.ones((2, 2))
_PER_USER_WEIGHT = 0.7  # it mostly repeats the run's throughput


@dataclass(frozen=True, slots=True)
class Estimate:
    TABLE: ClassVar[str] = "serving_estimates.csv"
    name: str
    value: float
    doubt: float  # of its logarithm; 0 keeps it out of the fit
    reason: str


def read_estimates() -> tuple[Estimate, ...]:
    return parse_table(Estimate, (MEASUREMENTS / Estimate.TABLE).read_bytes())


def read_runs() -> pd.DataFrame:
    """One row for each batch size of each series, with its source's columns."""
    series = pd.read_csv(MEASUREMENTS / "serving_runs.csv", dtype=dict.fromkeys(_CURVE_COLUMNS, str))
    series = series.merge(pd.read_csv(MEASUREMENTS / "serving_sources.csv"), left_on="source", right_on="id")
    for column, name in _CURVE_COLUMNS.items():
        series[name] = series.pop(column).str.split("|")
    series["per_user"] = series["per_user"].fillna(series["batch"].map(lambda sizes: [np.nan] * len(sizes)))
    names = list(_CURVE_COLUMNS.values())
    return series.explode(names).astype(dict.fromkeys(names, float)).reset_index(names="series")


def latest_date(runs: pd.DataFrame) -> datetime.date:
    return datetime.date.fromisoformat(runs["date"].max())


def weights(runs: pd.DataFrame) -> Floats:
    """A laboratory weighs as the square root of its runs."""
    each: Floats = runs.groupby("laboratory")["batch"].transform("size").to_numpy() ** -0.5
    return each / each.sum()


class Setups:
    """Runs as arrays, each with the pipeline stages that it had."""

    def __init__(self, runs: pd.DataFrame) -> None:
        catalog = bundled_catalog()
        shapes = runs["model"].map({name: served_shape(catalog, name) for name in set(runs["model"])}.get)
        jobs = runs[["precision", "kv_precision", "input_tokens", "output_tokens", "cached_share"]].to_numpy()
        works = [serving.work_of(shape, *job) for shape, job in zip(shapes, jobs, strict=True)]
        self._work = Work(*np.array(works, dtype=float).T)
        ways = (runs["gpu_count"] / runs["stages"]).to_numpy()
        kv_heads = [shape.kv_heads for shape in shapes]
        self._layout = Layout(ways, runs["stages"].to_numpy(), np.minimum(ways, kv_heads))
        gpus = gpu_table(catalog).by_id
        self._kind, kinds = pd.MultiIndex.from_frame(runs[["gpu", "precision"]]).factorize()
        self._kinds = [(gpus[gpu], bits) for gpu, bits in kinds]
        self._slow_link = np.array([link(gpus[gpu]) != "fabric" for gpu in runs["gpu"]])
        self._slow_link &= runs["gpu_count"].to_numpy() > 1

    def times(self, named: dict[str, float], tuning: Floats | float = 1.0) -> Replica:
        factors = Factors(*(named[name] for name in Factors._fields))
        cards = np.array([card_of(gpu, bits, factors, named) for gpu, bits in self._kinds])
        tuned = factors._replace(
            token_us=factors.token_us * tuning, expert_width=factors.expert_width * tuning
        )
        times = serving.replica_of(self._work, Card(*cards[self._kind].T), self._layout, tuned)
        most, raised = np.maximum((times.most_requests, times.raised_requests), 1)  # it did run
        return times._replace(most_requests=most, raised_requests=raised)

    def replicas(self, named: dict[str, float], ranges: Floats) -> Replicas:
        """As answers see them: on stock settings, under a steady load."""
        return Replicas(self.times(named), np.zeros_like(self._slow_link), self._slow_link, ranges)


def fit(runs: pd.DataFrame) -> dict[str, float]:
    """Each factor moves from its estimate as far as the runs outweigh the doubt in it."""
    estimates, setups = read_estimates(), Setups(runs)
    start, doubt = np.array([(each.value, each.doubt) for each in estimates]).T
    batch, total, per_user, tuned, burst = (
        runs[["batch", "total", "per_user", "tuned", "burst"]].to_numpy(float).T
    )
    scale = np.sqrt(_INDEPENDENT_RUNS * weights(runs))

    def named(moves: Floats) -> dict[str, float]:
        return {
            each.name: value for each, value in zip(estimates, start * np.exp(doubt * moves), strict=True)
        }

    def misses(ratios: Floats) -> Floats:
        logs = np.nan_to_num(np.log(ratios)) / _NOISE
        robust: Floats = scale * np.sign(logs) * np.sqrt(2 * (np.hypot(1, logs) - 1))
        return robust

    def residuals(moves: Floats) -> Floats:
        values = named(moves)
        times = setups.times(values, values["tuned_share"] ** tuned)
        held = np.minimum(batch, times.most_requests)
        predicted = serving.requests_per_s(times, held) * times.output_tokens * values["burst_share"] ** burst
        pace = 1 / serving.stream_token_s(times, held)
        return np.concatenate([misses(predicted / total), _PER_USER_WEIGHT * misses(pace / per_user), moves])

    return named(least_squares(residuals, np.zeros(len(estimates)), ftol=1e-6).x)


def fits_without(runs: pd.DataFrame) -> dict[str, dict[str, float]]:
    """By the laboratory left out."""
    return {name: fit(runs[runs["laboratory"] != name]) for name in sorted(set(runs["laboratory"]))}


def at_batch(runs: pd.DataFrame, fits: dict[str, dict[str, float]], ends: Floats = _NO_RANGE) -> pd.DataFrame:
    """The runs with their predictions, each by the fit that has not seen its laboratory."""
    parts = []
    for name, own in runs.groupby("laboratory"):
        replicas = Setups(own).replicas(fits[str(name)], ends)
        found = replicas.at_batch(own["batch"].to_numpy())
        parts.append(
            own.assign(
                predicted=found.output_tokens_per_s,
                predicted_per_user=found.tokens_per_s_per_user,
                low=found.low,
                high=found.high,
                doubtful=replicas.doubtful(found.batch_size),
            )
        )
    return pd.concat(parts)


def ranges(predicted: pd.DataFrame) -> Floats:
    """Measured over predicted: the 10th and 90th percentiles, for usual and for doubtful setups."""
    kinds = (predicted[predicted["doubtful"] == doubtful] for doubtful in (False, True))
    usual, doubtful = (
        np.quantile(
            runs["total"] / runs["predicted"], [0.1, 0.9], weights=weights(runs), method="inverted_cdf"
        )
        for runs in kinds
    )
    # The doubtful runs are too few to show that either end is any closer.
    return np.array([[usual[0], min(usual[0], doubtful[0])], [usual[1], max(usual[1], doubtful[1])]])


def at_pace(runs: pd.DataFrame, fits: dict[str, dict[str, float]], ends: Floats) -> pd.DataFrame:
    """Throughput at each pace that a measured series spans, interpolated, beside the held-out prediction."""
    points = []
    for _, series in runs.dropna(subset="per_user").groupby("series"):
        if len(series) > 1 and series["per_user"].is_monotonic_decreasing:
            paces, totals = np.log(series[["per_user", "total"]].to_numpy()[::-1].T)
            points += [
                series.iloc[0].to_dict()
                | {"pace": pace, "total": np.exp(np.interp(np.log(pace), paces, totals))}
                for pace in PACES
                if paces[0] <= np.log(pace) <= paces[-1]
            ]
    parts = []
    for name, own in pd.DataFrame(points).groupby("laboratory"):
        found = Setups(own).replicas(fits[str(name)], ends).at_speed(own["pace"].to_numpy())
        parts.append(own.assign(predicted=found.output_tokens_per_s, low=found.low, high=found.high))
    return pd.concat(parts)
