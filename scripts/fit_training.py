"""Refit the catalog's training tables from pricing/data/measurements: python -m scripts.fit_training"""

from collections.abc import Iterator

import numpy as np

from pricing.catalog import BUNDLED_FOLDER, bundled_catalog
from pricing.gpus import gpu_table
from pricing.performance.training import TrainingFactor, TrainingRate
from pricing.tables import dump_table
from scripts.speed.cards import family
from scripts.training.evidence import Source, read
from scripts.training.study import Study


def fitted_tables(study: Study) -> dict[str, bytes]:
    return {
        TrainingFactor.TABLE: dump_table(TrainingFactor, _factors(study)),
        TrainingRate.TABLE: dump_table(TrainingRate, _rates(study)),
    }


def _factors(study: Study) -> Iterator[TrainingFactor]:
    date = max(source.date for source in read(Source) if source.date)

    def fitted(name: str, value: float, unit: str, source: str) -> TrainingFactor:
        return TrainingFactor(name, _rounded(value), unit, "catalog", source, date)

    basis = f"Fitted to {len(study.results)} results of {len(set(study.publishers))} publishers"
    for row in study.estimates.values():
        if row.spread:
            yield fitted(row.name, getattr(study.fit().known, row.name), row.unit, f"{row.meaning}. {basis}")
        else:
            yield TrainingFactor(row.name, row.value, row.unit, "estimate", row.meaning, date)

    measured = 1 / study.held_out(software_known=False)
    ends = {
        "dense_low": (~study.mixture, 10),
        "dense_high": (~study.mixture, 90),
        "mixture_high": (study.mixture, 90),
    }
    for name, (rows, percent) in ends.items():
        value = np.percentile(measured[rows], percent, weights=study.weights[rows], method="inverted_cdf")
        source = (
            f"The {percent}th percentile of measured over predicted, with each publisher left out in turn"
        )
        yield fitted(name, float(value), "multiple", source)

    source = f"What {len(study.runs)} published pre-training runs took beyond the steady rate, on 1,024 GPUs"
    yield fitted("overhead_1024", study.overhead_1024(), "share", source)


def _rates(study: Study) -> Iterator[TrainingRate]:
    table = gpu_table(bundled_catalog())
    measured = {row.gpu for row in study.results}
    families = {family(table.by_id[gpu]) for gpu in measured}
    for gpu, tflops in zip(table.rows, study.fit().tflops, strict=True):
        evidence = "card" if gpu.id in measured else "family" if family(gpu) in families else "none"
        yield TrainingRate(gpu.id, _rounded(tflops), evidence)


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")


def main() -> None:
    for name, content in fitted_tables(Study()).items():
        (BUNDLED_FOLDER / name).write_bytes(content)
        print(f"Wrote {name}")


if __name__ == "__main__":
    main()
