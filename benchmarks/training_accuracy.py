"""Leave one publisher out of the fit of training speed: python -m benchmarks.training_accuracy"""

import numpy as np

from costcalc.hardware.training import training_factors
from costcalc.model.units import Floats
from pricing.catalog import bundled_catalog
from scripts.training.study import Study


def errors(ratios: Floats, weights: Floats | None = None) -> tuple[float, float]:
    """The median and the 90th percentile."""
    median, high = np.quantile(abs(ratios - 1), [0.5, 0.9], weights=weights, method="inverted_cdf")
    return float(median), float(high)


def _cell(ratios: Floats, weights: Floats | None = None) -> str:
    return "{:.0%} / {:.0%}".format(*errors(ratios, weights))


def main() -> None:
    study = Study()
    answered, told = study.held_out(software_known=False), study.held_out(software_known=True)
    dense, methods = ~study.mixture, np.array([row.method for row in study.results])
    parts = {
        "dense": dense,
        **{f"dense, {method}": dense & (methods == method) for method in ("full", "lora", "qlora")},
        "dense, standard software": dense & ~study.tuned,
        "dense, tuned software": dense & study.tuned,
        "offloaded": np.array([row.saver is not None for row in study.results]),
        "mixtures of experts": study.mixture,
        **{f"by {name}": study.publishers == name for name in np.unique(study.publishers)},
    }
    print("Error in tokens a second, with the publisher left out: median / 90th percentile\n")
    print("| results | count | as answered | told whether the software is tuned | median ratio |")
    print("|---|---|---|---|---|")
    for label, rows in parts.items():
        cells = (_cell(answered[rows]), _cell(told[rows]), f"{np.median(answered[rows]):.2f}")
        print(f"| {label} | {rows.sum()} | {' | '.join(cells)} |")
    equal = np.array([1 / (dense & (study.publishers == name)).sum() for name in study.publishers[dense]])
    cells = (_cell(answered[dense], equal), _cell(told[dense], equal), "")
    print(f"| dense, each publisher counting equally | {dense.sum()} | {' | '.join(cells)} |")
    runs = study.held_out_runs()
    print(f"| hours of whole runs | {len(runs)} | {_cell(runs)} | | {np.median(runs):.2f} |")
    low, high = (training_factors(bundled_catalog())[f"dense_{end}"].value for end in ("low", "high"))
    inside = (low <= 1 / answered) & (1 / answered <= high)
    print(f"\n{inside[dense].mean():.0%} of dense results lie from {low:g} to {high:g} times the answer.")


if __name__ == "__main__":
    main()
