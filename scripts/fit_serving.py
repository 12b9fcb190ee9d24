"""Refit the serving model to pricing/data/measurements/serving_runs.csv: python -m scripts.fit_serving"""

from collections.abc import Iterator

from costcalc.hardware.serving.rates import MATMUL_PREFIX
from costcalc.model.serving import Factors
from pricing.catalog import BUNDLED_FOLDER
from pricing.performance.serving import ServingFactor
from pricing.tables import dump_table
from scripts.speed import serving
from scripts.speed.evidence import load_evidence


def fitted_rows() -> Iterator[ServingFactor]:
    runs = serving.read_runs()
    values, date = serving.fit(runs), serving.latest_date(runs)
    for estimate in serving.read_estimates():
        if estimate.name in Factors._fields:
            origin = "Fitted to serving_runs.csv" if estimate.doubt else "Estimate"
            value = float(f"{values[estimate.name]:.4g}")
            yield ServingFactor(estimate.name, value, f"{origin}: {estimate.reason}", date)

    ranges = serving.ranges(serving.at_batch(runs, serving.fits_without(runs)))
    for end, percentile, row in zip(("low", "high"), (10, 90), ranges, strict=True):
        source = f"Measured over predicted with the laboratory left out: the {percentile}th percentile"
        for kind, value in zip(("usual", "doubtful"), row, strict=True):
            yield ServingFactor(f"{end}.{kind}", round(float(value), 2), source, date)

    evidence = load_evidence()
    for result in evidence.matmuls:
        if evidence.gpus[result.gpu].tensor16_tflops is None:
            yield ServingFactor(MATMUL_PREFIX + result.gpu, result.tflops, result.source, result.date)


def main() -> None:
    (BUNDLED_FOLDER / ServingFactor.TABLE).write_bytes(dump_table(ServingFactor, fitted_rows()))
    print(f"Wrote {ServingFactor.TABLE}")


if __name__ == "__main__":
    main()
