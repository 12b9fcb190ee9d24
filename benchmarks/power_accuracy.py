"""Power-limit curves against the sweeps, leaving one source out: `python -m benchmarks.power_accuracy`."""

import statistics
from collections.abc import Callable, Sequence

import numpy as np

from costcalc.hardware.gpu_power import at_limit, estimate_floor_w, readings
from costcalc.model.power import limited_speed
from costcalc.model.units import Floats
from pricing.catalog import bundled_catalog
from pricing.gpus import gpu_table
from pricing.performance.power import POOLED
from scripts.fit_power import STAND_INS, STRESS, Sweep, fit, read_sweeps

TARGET_POINTS = 2.5
TARGET_BAND = (0.7, 1.0)
BANDS = (TARGET_BAND, (0.5, 0.7), (0.0, 0.5))

Predictor = Callable[[Sweep, Floats], Floats]


def left_out(sweeps: Sequence[Sweep]) -> Predictor:
    """The pooled curve and draw, fitted without any sweep of the source that they predict."""
    gpus = gpu_table(bundled_catalog()).by_id
    pooled = {
        (origin, curve.task): curve
        for origin in {sweep.origin for sweep in sweeps if sweep.task != STRESS}
        for curve in fit([sweep for sweep in sweeps if sweep.origin != origin], gpus)
        if curve.gpu == POOLED
    }

    def predict(sweep: Sweep, limits_w: Floats) -> Floats:
        curve = pooled[sweep.origin, sweep.task]
        shares = limits_w / (curve.draw_share * sweep.default_limit_w)
        return limited_speed(np.array([curve.speeds], dtype=float), np.zeros(len(shares), int), shares)

    return predict


def as_shipped(sweep: Sweep, limits_w: Floats) -> Floats:
    """The card's own curve, which was fitted to this sweep among others."""
    catalog = bundled_catalog()
    index = np.full(len(limits_w), gpu_table(catalog).index[sweep.gpus[0]])
    return at_limit(catalog, sweep.task, index, limits_w)[0]


def no_loss(sweep: Sweep, limits_w: Floats) -> Floats:
    return np.ones(len(limits_w))


def errors_by_source(
    sweeps: Sequence[Sweep], predict: Predictor, band: tuple[float, float]
) -> dict[tuple[str, str], float]:
    """Mean absolute error in points of speed, for each sweep and then for each task and source.

    The default limit itself is left out: every method is right there.
    """
    errors: dict[tuple[str, str], list[float]] = {}
    for sweep in sweeps:
        limits_w, speeds = sweep.points
        shares = limits_w / sweep.default_limit_w
        inside = (shares >= band[0]) & (shares < band[1])
        if sweep.task != STRESS and inside.any():
            missed = abs(predict(sweep, limits_w[inside]) - speeds[inside])
            errors.setdefault((sweep.task, sweep.origin), []).append(100 * float(missed.mean()))
    return {key: statistics.mean(each) for key, each in errors.items()}


def mean_error(sweeps: Sequence[Sweep], predict: Predictor, band: tuple[float, float] = TARGET_BAND) -> float:
    return statistics.mean(errors_by_source(sweeps, predict, band).values())


def floor_errors_w() -> list[float]:
    floors_w, _ = readings(bundled_catalog())
    return [
        abs(estimate_floor_w(gpu, {other: w for other, w in floors_w.items() if other != gpu})[0] - floor_w)
        for gpu, floor_w in floors_w.items()
    ]


def main() -> None:
    sweeps = read_sweeps()
    pooled = left_out(sweeps)
    methods: dict[str, Predictor] = {
        "pooled curve, source left out": pooled,
        "own curve, not left out": as_shipped,
        "no loss": no_loss,
        "speed in proportion to the limit": lambda sweep, limits_w: limits_w / sweep.default_limit_w,
    }
    columns = {task: ([sweep for sweep in sweeps if sweep.task == task], TARGET_BAND) for task in STAND_INS}
    columns |= {f"all, {band[0]:.0%} to {band[1]:.0%}": (list(sweeps), band) for band in BANDS}
    print("| method | " + " | ".join(columns) + " |")
    print("|---" * (len(columns) + 1) + "|")
    for name, predict in methods.items():
        means = (mean_error(some, predict, band) for some, band in columns.values())
        print(f"| {name} | " + " | ".join(f"{mean:.1f}" for mean in means) + " |")

    mean = mean_error(sweeps, pooled)
    print(f"\nTarget of {TARGET_POINTS} points: {'met' if mean <= TARGET_POINTS else 'MISSED'} ({mean:.2f})")
    for (task, origin), error in sorted(errors_by_source(sweeps, pooled, TARGET_BAND).items()):
        print(f"{error:4.1f} {task}, {origin}")
    floors_w = floor_errors_w()
    print(
        f"Lowest limit, each of {len(floors_w)} readings left out: "
        f"median error {statistics.median(floors_w):.0f} W, worst {max(floors_w):.0f} W"
    )


if __name__ == "__main__":
    main()
