"""Fit pricing/data/power_curves.csv to the measured sweeps: `python -m scripts.fit_power`."""

import datetime
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from costcalc.model.units import Floats
from pricing.catalog import BUNDLED_FOLDER, bundled_catalog
from pricing.gpus import Gpu, gpu_table
from pricing.performance.power import CURVE_STEPS, POOLED, PowerCurve
from pricing.tables import dump_table, parse_table

SHARES = np.arange(1, CURVE_STEPS + 1) / CURVE_STEPS
STRESS = "stress"
GENERATION = "llm_generation"
NEAR_DEFAULT = 0.7  # Further down, the cores grow too slow to keep the memory busy.
# Whose sweeps may speak for a task, best first. One stream of tokens waits on memory; the rest on arithmetic.
STAND_INS = {
    "training": ("training", "inference"),
    "inference": ("inference", "training"),
    GENERATION: (GENERATION,),
    "image_generation": ("image_generation", "inference", "training"),
}
ARITHMETIC = tuple(task for task in STAND_INS if task != GENERATION)
# A job that draws less than this share of the card's hungriest was waiting for data.
FED_SHARE = 0.85


@dataclass(frozen=True, slots=True)
class Sweep:
    """One job on one board at a series of limits. Speeds are against the board's default limit."""

    TABLE: ClassVar[str] = "power_sweeps.csv"
    gpus: tuple[str, ...]  # cards that differ only in memory size share their sweeps
    task: str
    job: str
    default_limit_w: float
    draw_w: float | None  # at the default limit
    limits_w: tuple[str, ...]
    speeds: tuple[str, ...]
    source: str
    date: datetime.date | None  # none where the source gives none

    @property
    def points(self) -> tuple[Floats, Floats]:
        return np.array(self.limits_w, dtype=float), np.array(self.speeds, dtype=float)

    @property
    def origin(self) -> str:
        """Who measured it."""
        return self.source.partition("@")[0]


def read_sweeps() -> tuple[Sweep, ...]:
    return parse_table(Sweep, (BUNDLED_FOLDER / "measurements" / Sweep.TABLE).read_bytes())


def fed(sweeps: Sequence[Sweep]) -> list[Sweep]:
    """Of one card's sweeps, those that kept it busy."""
    most_w = max(sweep.draw_w or 0 for sweep in sweeps)
    return [sweep for sweep in sweeps if sweep.draw_w is None or sweep.draw_w >= FED_SHARE * most_w]


def own_sweeps(sweeps: Sequence[Sweep], gpu: Gpu, tasks: Iterable[str]) -> list[Sweep]:
    """A card's sweeps for the first of these tasks that has any."""
    for task in tasks:
        if found := [sweep for sweep in sweeps if gpu.id in sweep.gpus and sweep.task == task]:
            return fed(found)
    return []


def pooled_draw_share(sweeps: Sequence[Sweep], task: str) -> float:
    """The hungriest job's share of its limit, since circuits are judged by it."""
    for stand_in in (*STAND_INS[task], "training"):
        if shares := [s.draw_w / s.default_limit_w for s in sweeps if s.task == stand_in and s.draw_w]:
            return max(shares)
    raise ValueError(f"No sweep gives a draw for {task}.")


def own_draw_w(own: Sequence[Sweep], gpu: Gpu, pooled_share: float) -> float:
    measured_w = max(sweep.draw_w or 0 for sweep in own)
    return min(measured_w, gpu.board_power_w) or pooled_share * gpu.board_power_w


def combined(curves: Sequence[Floats], average: Callable[[Floats], np.floating]) -> Floats:
    """The average of each step over the curves that reach it; NaN where none does."""
    reached = (step[np.isfinite(step)] for step in np.transpose(curves))
    return np.array([average(step) if step.size else np.nan for step in reached])


def own_steps(own: Sequence[Sweep], gpu: Gpu, draw_w: float) -> Floats:
    """The log of the speed gained from each share of the draw to the next.

    Steps are averaged, not speeds, so that a curve does not jump where one sweep ends.
    """
    steps = []
    for sweep in own:
        limits_w, speeds = sweep.points
        # A factory-overclocked board is read at the reference card's default.
        unlimited = np.interp(gpu.board_power_w, limits_w, speeds)
        curve = np.minimum(np.interp(SHARES * draw_w, limits_w, speeds, left=np.nan) / unlimited, 1)
        curve[-1] = 1
        steps.append(np.diff(np.log(np.fmax.accumulate(curve))))
    return combined(steps, np.mean)


def tail_steps(sweeps: Sequence[Sweep]) -> Floats:
    """Below every real job's sweep: the power law on which the deepest stress tests end."""
    ends = [np.log(sweep.points)[:, :2] for sweep in sweeps if sweep.task == STRESS]
    exponent = np.mean([np.diff(speeds) / np.diff(limits) for limits, speeds in ends])
    return np.diff(np.log(SHARES)) * float(exponent)


def arithmetic_steps(sweeps: Sequence[Sweep], gpus: dict[str, Gpu]) -> Floats:
    """The median card's steps, so that neither one card's cliff nor its many sweeps set the curve.

    Each card is read against the pooled draw, because that is all that is known of a card with no sweep.
    """
    cards = []
    for gpu in (gpus[id_] for id_ in swept_gpus(sweeps, ARITHMETIC)):
        by_task = [
            own_steps(own, gpu, pooled_draw_share(sweeps, task) * gpu.board_power_w)
            for task in ARITHMETIC
            if (own := own_sweeps(sweeps, gpu, [task]))
        ]
        cards.append(combined(by_task, np.mean))
    return filled(combined(cards, np.median), tail_steps(sweeps))


def clock_bound_share(sweeps: Sequence[Sweep], arithmetic: Floats) -> float:
    """The share of a token's time that stretches as arithmetic does, on the median card.

    A limit lowers the clock of the cores but not that of the memory, so the rest of the time stays.
    """
    draw_share = pooled_draw_share(sweeps, GENERATION)
    by_gpu: dict[str, list[float]] = {}
    for sweep in sweeps:
        if sweep.task == GENERATION:
            limits_w, speeds = sweep.points
            shares = limits_w / sweep.default_limit_w
            near = shares >= NEAR_DEFAULT
            stretch = 1 / np.interp(shares[near] / draw_share, SHARES, curve_of(arithmetic)) - 1
            slope = stretch @ (1 / speeds[near] - 1) / (stretch @ stretch)
            by_gpu.setdefault(sweep.gpus[0], []).append(slope)
    return float(np.median([np.mean(slopes) for slopes in by_gpu.values()]))


def pooled_steps(sweeps: Sequence[Sweep], gpus: dict[str, Gpu], task: str) -> tuple[Floats, str]:
    """The steps of a card that has no sweep for this task, and what they rest on."""

    def source(tasks: Container[str]) -> str:
        return "Pooled from published sweeps of " + ", ".join(gpus[i].name for i in swept_gpus(sweeps, tasks))

    steps = arithmetic_steps(sweeps, gpus)
    if task != GENERATION:
        return steps, source(ARITHMETIC)
    share = clock_bound_share(sweeps, steps)
    times = 1 - share + share / curve_of(steps)
    steps = np.where(SHARES[:-1] >= NEAR_DEFAULT, -np.diff(np.log(times)), steps)
    return steps, f"{source([task])}; at first {share:.0%} of a token's time slows as arithmetic does"


def swept_gpus(sweeps: Sequence[Sweep], tasks: Container[str]) -> list[str]:
    return sorted({sweep.gpus[0] for sweep in sweeps if sweep.task in tasks})


def filled(steps: Floats, otherwise: Floats) -> Floats:
    return np.where(np.isnan(steps), otherwise, steps)


def curve_of(steps: Floats) -> Floats:
    return np.exp(-np.append(np.cumsum(steps[::-1])[::-1], 0))


def speeds_of(steps: Floats) -> tuple[str, ...]:
    return tuple(f"{speed:.4g}" for speed in curve_of(steps))


def own_source(own: Sequence[Sweep]) -> str:
    origins = ", ".join(sorted({sweep.origin for sweep in own}))
    count = f"{len(own)} {own[0].task.replace('_', ' ').replace('llm', 'LLM')} sweep{'s' * (len(own) > 1)}"
    return f"{count} of this card: {origins}"


def fit(sweeps: Sequence[Sweep], gpus: dict[str, Gpu]) -> list[PowerCurve]:
    """For each task the pooled curve, then a curve for each card with sweeps of its own."""
    newest = max(sweep.date for sweep in sweeps if sweep.date)
    curves = []
    for task, stand_ins in STAND_INS.items():
        share = pooled_draw_share(sweeps, task)
        pooled, source = pooled_steps(sweeps, gpus, task)
        curves.append(PowerCurve(POOLED, task, round(share, 4), speeds_of(pooled), source, newest))
        for gpu in gpus.values():
            if own := own_sweeps(sweeps, gpu, stand_ins):
                draw_w = own_draw_w(own, gpu, share)
                speeds = speeds_of(filled(own_steps(own, gpu, draw_w), pooled))
                own_share = round(draw_w / gpu.board_power_w, 4)
                date = max((sweep.date for sweep in own if sweep.date), default=newest)
                curves.append(PowerCurve(gpu.id, task, own_share, speeds, own_source(own), date))
    return curves


def fitted_table() -> bytes:
    return dump_table(PowerCurve, fit(read_sweeps(), gpu_table(bundled_catalog()).by_id))


if __name__ == "__main__":
    path = BUNDLED_FOLDER / PowerCurve.TABLE
    path.write_bytes(fitted_table())
    print(f"Wrote {path}")
