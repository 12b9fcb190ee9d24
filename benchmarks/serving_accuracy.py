"""The serving model on laboratories left out of its fit: python -m benchmarks.serving_accuracy"""

import pandas as pd

from costcalc.hardware.serving import served_shape
from pricing.catalog import bundled_catalog
from scripts.speed import serving


def errors(predicted: pd.Series, measured: pd.Series) -> tuple[float, float]:
    """The median and the 90th percentile."""
    median, high = (predicted / measured - 1).abs().quantile([0.5, 0.9])
    return median, high


def share_in_range(runs: pd.DataFrame) -> float:
    return float(runs["total"].between(runs["low"], runs["high"]).mean())


def held_out() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Predictions at each run's batch size, and at given paces for each user."""
    runs = serving.read_runs()
    fits = serving.fits_without(runs)
    ends = serving.ranges(serving.at_batch(runs, fits))
    return serving.at_batch(runs, fits, ends), serving.at_pace(runs, fits, ends)


def _print_row(name: str, runs: pd.DataFrame) -> None:
    median, high = errors(runs["predicted"], runs["total"])
    bias = (runs["predicted"] / runs["total"]).median() - 1
    print(
        f"| {name} | {len(runs):,} | {median:.0%} | {high:.0%} | {bias:+.0%} | {share_in_range(runs):.0%} |"
    )


def report(batched: pd.DataFrame, paced: pd.DataFrame) -> None:
    print("| throughput | runs | median | 90th percentile | bias | in range |\n|---|---|---|---|---|---|")
    experts = batched["model"].map(lambda name: served_shape(bundled_catalog(), name).experts > 0)
    _print_row("At a given batch", batched)
    _print_row("Dense models", batched[~experts])
    _print_row("Mixtures of experts", batched[experts])
    _print_row(
        "The same on several GPUs, stock software",
        batched[experts & (batched["gpu_count"] > 1) & ~batched["tuned"]],
    )
    _print_row("Several PCIe cards, or memory nearly full", batched[batched["doubtful"]])
    for name, own in batched.groupby("laboratory"):
        _print_row(str(name), own)
    _print_row("At a pace for each user", paced)
    for pace, own in paced.groupby("pace"):
        _print_row(f"At {pace} tokens a second", own)
    median, high = errors(batched["predicted_per_user"], batched["per_user"])
    print(f"\nEach user's pace at a given batch: median {median:.0%}, 90th percentile {high:.0%}")
    print(f"Paces wrongly found out of reach: {(paced['predicted'] == 0).mean():.0%}")


if __name__ == "__main__":
    report(*held_out())
