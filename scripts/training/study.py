"""The fit, and how far it lies from the results of a publisher that it was not fitted to."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from costcalc.hardware.training import is_mixture, setups_of, work_of
from costcalc.inputs.training import Recipe, memory_saver
from costcalc.model.memory import Shape
from costcalc.model.training import Coefficients, Setups, Work, overhead_share, steady_tokens_per_s
from costcalc.model.units import Floats
from pricing.catalog import bundled_catalog
from pricing.gpus import gpu_table
from pricing.performance.speeds import BASELINE_GPU
from scripts.speed.cards import SustainedRates
from scripts.speed.evidence import load_evidence
from scripts.speed.throughput import Throughputs
from scripts.training.evidence import Estimate, Result, Source, WholeRun, read, shape

NOISE = 0.15  # of one result; further off than this, it pulls no harder
INDEPENDENT_RESULTS = 60  # what all the rows are worth, since those of one table share their errors
TABLE_SIZE_POWER = 0.3  # a publisher's say grows with this power of its rows
STEPS = 15  # of Gauss-Newton
USUAL_RUN_GPUS = 1024
USUAL_RUN_CONTEXT_TOKENS = 4096


class Jobs(NamedTuple):
    """Many jobs as one, with an array for each number."""

    work: Work
    setups: Setups
    gpu_index: Any

    def tokens_per_s(self, tflops: Floats, known: Coefficients) -> Floats:
        return steady_tokens_per_s(self.work, self.setups._replace(tflops=tflops[self.gpu_index]), known)


class Fit(NamedTuple):
    tflops: Floats
    known: Coefficients


def _jobs(jobs: Sequence[tuple[Recipe, float, str, int]]) -> Jobs:
    catalog = bundled_catalog()
    index = np.array([gpu_table(catalog).index[gpu] for _, _, gpu, _ in jobs])
    works = [work_of(recipe, checkpointing) for recipe, checkpointing, _, _ in jobs]
    setups = [
        setups_of(catalog, recipe, index[[row]], np.array([count]))
        for row, (recipe, _, _, count) in enumerate(jobs)
    ]
    shapes: Any = np.array([work.shape for work in works], dtype=np.float64).T
    work = Work(Shape(*shapes), *np.array([work[1:] for work in works], dtype=np.float64).T)
    return Jobs(work, Setups(*map(np.concatenate, zip(*setups, strict=True))), index)


def _weights(publishers: Sequence[str]) -> Floats:
    rows = Counter(publishers)
    weights: Floats = np.array([rows[each] ** (TABLE_SIZE_POWER - 1) for each in publishers])
    return weights / weights.sum()


class Study:
    def __init__(self) -> None:
        catalog, sources = bundled_catalog(), {source.id: source for source in read(Source)}
        self.estimates = {row.name: row for row in read(Estimate)}
        self.results, self.runs = read(Result), read(WholeRun)
        self.publishers = np.array([sources[row.table].publisher for row in self.results])
        self.tuned = np.array([sources[row.table].tuned for row in self.results])
        self.weights = _weights(list(self.publishers))
        self.measured = np.array([row.tokens_per_s for row in self.results])
        recipes = [
            Recipe(
                shape(row), row.method, row.precision, row.context_tokens, memory_saver(catalog, row.saver)
            )
            for row in self.results
        ]
        self.mixture = np.array([is_mixture(recipe) for recipe in recipes])
        self._jobs = _jobs(
            [
                (recipe, row.checkpointing or 0, row.gpu, row.gpu_count)
                for recipe, row in zip(recipes, self.results, strict=True)
            ]
        )
        self._run_jobs = _jobs([self._run_job(run) for run in self.runs])
        self._evidence = load_evidence()
        self._rates: dict[str, Floats] = {}
        self._fits: dict[str, Fit] = {}

    @staticmethod
    def _run_job(run: WholeRun) -> tuple[Recipe, float, str, int]:
        context_tokens = run.context_tokens or USUAL_RUN_CONTEXT_TOKENS
        recipe = Recipe(
            shape(run), "full", run.precision, context_tokens, memory_saver(bundled_catalog(), None)
        )
        return recipe, 0, run.gpu, run.gpu_count or USUAL_RUN_GPUS

    def _tflops(self, without: str) -> Floats:
        """Midway between a card's rate in bare matrix products and its relative speed in training."""
        evidence = self._evidence
        # llmq is behind the relative speeds too.
        benchmark = without if without in evidence.benchmarks else ""
        if benchmark not in self._rates:
            results = tuple(row for row in evidence.results if row.benchmark != benchmark)
            relative = Throughputs(dataclasses.replace(evidence, results=results)).fit("")["training", 16]
            products = SustainedRates(evidence).fit("")
            baseline = list(evidence.gpus).index(BASELINE_GPU)
            rates = np.sqrt(products * relative / relative[baseline] * products[baseline])
            fitted = list(evidence.gpus)
            alike = [fitted.index(gpu.speed_of or gpu.id) for gpu in gpu_table(bundled_catalog()).rows]
            self._rates[benchmark] = rates[alike]
        return self._rates[benchmark]

    def fit(self, without: str = "") -> Fit:
        """The most likely coefficients, under log-normal priors and with nothing from one publisher."""
        if without not in self._fits:
            self._fits[without] = self._fit(without)
        return self._fits[without]

    def _fit(self, without: str) -> Fit:
        tflops = self._tflops(without)
        fitted = [row for row in self.estimates.values() if row.spread]
        start, firmness = np.log([row.value for row in fitted]), np.array([row.spread**-2 for row in fitted])

        def known(logs: Floats, tuning: Any) -> Coefficients:
            return Coefficients(
                **{row.name: float(np.exp(x)) for row, x in zip(fitted, logs, strict=True)}, tuning=tuning
            )

        def predicted(logs: Floats) -> Floats:
            return np.log(self._jobs.tokens_per_s(tflops, known(logs, self.tuned)))

        logs, say = start, (self.publishers != without) * self.weights * INDEPENDENT_RESULTS
        for _ in range(STEPS):
            now = predicted(logs)
            gap = np.log(self.measured) - now
            slopes = np.array([(predicted(logs + 1e-6 * step) - now) / 1e-6 for step in np.eye(len(logs))])
            pull = slopes * say / (NOISE * np.hypot(NOISE, gap))
            logs = logs + np.linalg.solve(
                pull @ slopes.T + np.diag(firmness), pull @ gap - firmness * (logs - start)
            )
        return Fit(tflops, known(logs, self.estimates["tuning"].value))

    def held_out(self, *, software_known: bool) -> Floats:
        """Predicted over measured. Answers are not told whether the software is tuned."""
        ratios = np.empty(len(self.results))
        for publisher in np.unique(self.publishers):
            tflops, known = self.fit(publisher)
            predicted = self._jobs.tokens_per_s(
                tflops, known._replace(tuning=self.tuned) if software_known else known
            )
            np.copyto(ratios, predicted / self.measured, where=self.publishers == publisher)
        return ratios

    def _run_stretches(self, without: str) -> Floats:
        """Each run's hours over those at the steady rate."""
        per_gpu = self._run_jobs.tokens_per_s(*self.fit(without)) / self._run_jobs.setups.gpu_count
        stretches: Floats = per_gpu * [run.gpu_hours * 3600 / (run.tokens_b * 1e9) for run in self.runs]
        return stretches

    def overhead_1024(self, without: str = "") -> float:
        """The allowance that leaves the middle publisher's runs right."""
        least, counts = self.estimates["overhead_1"].value, self._run_jobs.setups.gpu_count
        implied = least + (self._run_stretches(without) - 1 - least) / overhead_share(counts, 0, 1)
        publishers = np.array([run.publisher for run in self.runs])
        return float(
            np.median([np.median(implied[publishers == each]) for each in set(publishers) - {without}])
        )

    def held_out_runs(self) -> Floats:
        """Predicted over published hours, with neither the speeds nor the runs of a run's publisher."""
        least, counts = self.estimates["overhead_1"].value, self._run_jobs.setups.gpu_count
        return np.array(
            [
                (1 + overhead_share(counts[row], least, self.overhead_1024(run.publisher)))
                / self._run_stretches(run.publisher)[row]
                for row, run in enumerate(self.runs)
            ]
        )
