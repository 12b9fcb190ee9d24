"""Power-limit curves against the sweeps, leaving one GPU out: `python -m benchmarks.power_accuracy`."""

import statistics
from collections.abc import Callable, Sequence

import numpy as np

from costcalc.hardware.gpu_power import at_limit, estimate_floor_w, readings
from costcalc.model.power import limited_speed
from costcalc.model.units import Floats
from pricing.catalog import bundled_catalog
from pricing.gpus import gpu_table
from pricing.performance.power import POOLED
from scripts.fit_power import STRESS, Sweep, fit, read_sweeps, swept_gpus

TARGET_POINTS = 3
TARGET_BAND = (0.7, 1.0)
BANDS = (TARGET_BAND, (0.5, 0.7), (0.0, 0.5))

Predictor = Callable[[Sweep, Floats], Floats]


def left_out(sweeps: Sequence[Sweep]) -> Predictor:
    """The pooled curve and draw, fitted without the GPU that they predict."""
    gpus = gpu_table(bundled_catalog()).by_id
    pooled = {
        (gpu, curve.task): curve
        for gpu in swept_gpus(sweeps)
        for curve in fit([sweep for sweep in sweeps if gpu not in sweep.gpus], gpus)
        if curve.gpu == POOLED
    }

    def predict(sweep: Sweep, limits_w: Floats) -> Floats:
        curve = pooled[sweep.gpus[0], sweep.task]
        shares = limits_w / (curve.draw_share * sweep.default_limit_w)
        return limited_speed(np.array([curve.speeds], dtype=float), np.zeros(len(shares), int), shares)

    return predict


def as_shipped(sweep: Sweep, limits_w: Floats) -> Floats:
    """The card's own curve, which was fitted to this sweep among others."""
    catalog = bundled_catalog()
    index = np.full(len(limits_w), gpu_table(catalog).index[sweep.gpus[0]])
    return at_limit(catalog, sweep.task, index, limits_w)[0]


def errors_by_gpu(sweeps: Sequence[Sweep], predict: Predictor, band: tuple[float, float]) -> dict[str, float]:
    """Mean absolute error in points of speed, for each sweep and then for each GPU.

    The default limit itself is left out: every method is right there.
    """
    errors: dict[str, list[float]] = {}
    for sweep in sweeps:
        limits_w, speeds = sweep.points
        shares = limits_w / sweep.default_limit_w
        inside = (shares >= band[0]) & (shares < band[1])
        if sweep.task != STRESS and inside.any():
            missed = abs(predict(sweep, limits_w[inside]) - speeds[inside])
            errors.setdefault(sweep.gpus[0], []).append(100 * float(missed.mean()))
    return {gpu: statistics.mean(each) for gpu, each in errors.items()}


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
        "pooled curve, GPU left out": pooled,
        "own curve, not left out": as_shipped,
        "no loss": lambda sweep, limits_w: np.ones(len(limits_w)),
        "speed in proportion to the limit": lambda sweep, limits_w: limits_w / sweep.default_limit_w,
    }
    print("| method | " + " | ".join(f"{low:.0%} to {high:.0%}" for low, high in BANDS) + " |")
    print("|---" * (len(BANDS) + 1) + "|")
    for name, predict in methods.items():
        means = (statistics.mean(errors_by_gpu(sweeps, predict, band).values()) for band in BANDS)
        print(f"| {name} | " + " | ".join(f"{mean:.1f}" for mean in means) + " |")

    by_gpu = errors_by_gpu(sweeps, pooled, TARGET_BAND)
    mean = statistics.mean(by_gpu.values())
    print(f"\nTarget of {TARGET_POINTS} points: {'met' if mean <= TARGET_POINTS else 'MISSED'} ({mean:.2f})")
    print("By GPU: " + ", ".join(f"{gpu} {error:.1f}" for gpu, error in by_gpu.items()))
    floors_w = floor_errors_w()
    print(
        f"Lowest limit, each of {len(floors_w)} readings left out: "
        f"median error {statistics.median(floors_w):.0f} W, worst {max(floors_w):.0f} W"
    )


if __name__ == "__main__":
    main()
