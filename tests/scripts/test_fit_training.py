import numpy as np
import pytest

from benchmarks.training_accuracy import errors
from costcalc.hardware.training import training_factors
from scripts.fit_training import fitted_tables
from scripts.training.study import Study


@pytest.fixture(scope="module")
def study():
    return Study()


def test_the_shipped_tables_are_what_the_fit_gives(catalog, study):
    for name, content in fitted_tables(study).items():
        assert catalog.files[name] == content, "Run python -m scripts.fit_training"


@pytest.mark.parametrize(("software_known", "most"), [(True, (0.15, 0.35)), (False, (0.19, 0.42))])
def test_a_publisher_left_out_is_predicted(study, software_known, most):
    found = errors(study.held_out(software_known=software_known)[~study.mixture])
    assert np.all(np.array(found) <= most)


def test_whole_runs_are_predicted_within_a_quarter(study):
    assert errors(study.held_out_runs())[0] <= 0.25


def test_the_range_holds_eight_in_ten(catalog, study):
    low, high = (training_factors(catalog)[f"dense_{end}"].value for end in ("low", "high"))
    measured, dense = 1 / study.held_out(software_known=False), ~study.mixture
    inside = (low <= measured) & (measured <= high)
    assert np.average(inside[dense], weights=study.weights[dense]) == pytest.approx(0.8, abs=0.02)


def test_a_fit_reads_nothing_of_the_publisher_left_out(study):
    spoilt = Study()
    spoilt.measured[spoilt.publishers == "qwen"] *= 10
    assert spoilt.fit("qwen").known == pytest.approx(study.fit("qwen").known)
