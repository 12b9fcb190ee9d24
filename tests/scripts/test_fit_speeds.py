import csv
import dataclasses
import io
import re

import numpy as np
import pytest

from costcalc.inputs.request import TASKS
from scripts.fit_speeds import fitted_tables
from scripts.speed.accuracy import Study
from scripts.speed.cards import in_order
from scripts.speed.evidence import load_evidence
from scripts.speed.regression import Effect, Regression


@pytest.fixture(scope="module")
def evidence():
    return load_evidence()


def cells(content):
    """The words, then the numbers."""
    texts = [text for row in csv.reader(io.StringIO(content.decode())) for text in row]
    is_number = re.compile(r"[\d.]+").fullmatch
    return [text for text in texts if not is_number(text)], [float(text) for text in texts if is_number(text)]


def test_the_catalog_holds_what_the_script_fits(catalog, evidence):
    tables = fitted_tables(evidence)
    assert len(tables) == 3
    for name, content in tables.items():
        (held_words, held_numbers), (words, numbers) = cells(catalog.files[name]), cells(content)
        assert held_words == words, name
        # Another machine's linear algebra may round a last digit the other way.
        assert held_numbers == pytest.approx(numbers, rel=0.001, abs=0.0011), name


def test_no_measurement_of_a_held_out_gpu_enters_its_fit(evidence):
    def tripled(rows, field):
        return tuple(
            dataclasses.replace(row, **{field: 3 * getattr(row, field)}) if row.gpu == "l40s" else row
            for row in rows
        )

    altered = Study(
        dataclasses.replace(
            evidence,
            results=tripled(evidence.results, "throughput"),
            tokens=tripled(evidence.tokens, "tokens_per_s"),
            matmuls=tripled(evidence.matmuls, "tflops"),
        )
    )
    plain = Study(evidence)
    np.testing.assert_equal(altered.fit("l40s"), plain.fit("l40s"))
    l40s = list(evidence.gpus).index("l40s")
    assert altered.fit().speeds["training", 16][l40s] > 1.3 * plain.fit().speeds["training", 16][l40s]


def test_every_measurement_has_a_known_gpu_and_a_source(evidence):
    for row in (*evidence.results, *evidence.tokens, *evidence.matmuls, *evidence.scalings):
        assert row.gpu in evidence.gpus
        assert row.source.startswith("github.com/")


@pytest.mark.parametrize("task", [task for task in TASKS if task != "llm_generation"])
def test_the_weights_of_a_task_add_up_to_one(evidence, task):
    assert sum(row.weight for row in evidence.benchmarks.values() if row.task == task) == pytest.approx(1)


def test_a_run_as_noisy_as_the_prior_moves_its_card_halfway_and_no_other():
    regression = Regression([Effect(0.1, lambda card: card)], ["a"], ["a", "b"])
    times = regression.predict(np.ones((3, 1)), np.array([4.0]), np.array([0.1]), np.array([True]))
    assert times[:, 0] == pytest.approx([2, 1])


def test_the_regression_recovers_the_parts_of_a_time():
    effects = [Effect(0, lambda _: 0), Effect(2, lambda _: 0, part=0), Effect(2, lambda _: 0, part=1)]
    parts = np.array([[1.0, 1], [1, 4], [4, 1], [1, 1]])
    times = parts[:3] @ [2, 0.5]
    found = Regression(effects, "abc", "d").predict(parts, times, np.full(3, 0.001), np.ones(3, bool))
    assert found[0] == pytest.approx([2, 0.5], rel=0.001)


def test_sisters_out_of_order_meet_at_their_geometric_mean():
    assert in_order(np.array([4.0, 9, 1]), (np.array([0, 0]), np.array([1, 2]))) == pytest.approx([6, 6, 1])
