import numpy as np
import pytest

from benchmarks.serving_accuracy import errors, held_out, share_in_range
from costcalc.hardware.serving import Served, replicas, served_shape
from pricing.gpus import gpu_table
from pricing.performance.serving import serving_factors
from scripts.fit_serving import fitted_rows
from scripts.speed import serving


def test_the_shipped_factors_are_what_the_fit_gives(catalog):
    fitted = {row.name: row.value for row in fitted_rows()}
    assert serving_factors(catalog) == pytest.approx(fitted, rel=0.03), "Run python -m scripts.fit_serving"


def test_laboratories_left_out_are_predicted_within_the_stated_errors():
    batched, paced = held_out()
    assert np.all(np.array(errors(batched["predicted"], batched["total"])) <= (0.15, 0.45))
    assert np.all(np.array(errors(paced["predicted"], paced["total"])) <= (0.30, 0.80))
    assert 0.75 < share_in_range(batched) < 0.9
    assert share_in_range(paced) > 0.75


def test_answers_use_the_model_that_is_judged(catalog):
    runs = serving.read_runs().query("stages == 1").sample(40, random_state=1)
    judged = serving.Setups(runs).replicas(serving_factors(catalog), np.ones((2, 2)))
    for run, expected in zip(
        runs.itertuples(), judged.at_batch(runs["batch"].to_numpy()).requests_per_s, strict=True
    ):
        shape = served_shape(catalog, run.model)
        job = Served(
            shape, run.precision, run.kv_precision, run.input_tokens, run.output_tokens, run.cached_share
        )
        found = replicas(
            catalog, job, np.array([gpu_table(catalog).index[run.gpu]]), np.array([run.gpu_count])
        )
        assert found.at_batch(run.batch).requests_per_s[0] == pytest.approx(expected)


def test_every_run_has_a_cited_source():
    runs = serving.read_runs()
    listed = (serving.MEASUREMENTS / "serving_runs.csv").read_text().splitlines()[1:]
    assert runs["series"].nunique() == len(listed)
    assert runs["origin"].notna().all()
