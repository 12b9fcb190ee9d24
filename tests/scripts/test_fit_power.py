import dataclasses

import numpy as np
import pytest

from benchmarks.power_accuracy import left_out, mean_error, no_loss
from pricing.performance.power import PowerCurve
from scripts.fit_power import GENERATION, SHARES, Sweep, clock_bound_share, fitted_table, read_sweeps


def test_the_shipped_curves_are_what_the_fit_gives(catalog):
    assert catalog.files[PowerCurve.TABLE] == fitted_table(), "Run python -m scripts.fit_power"


def test_a_source_left_out_is_predicted_within_3_points_near_the_default_limit():
    sweeps = read_sweeps()
    error = mean_error(sweeps, left_out(sweeps))
    assert error <= 3
    assert error < mean_error(sweeps, no_loss) - 1


def test_a_source_has_no_say_in_its_own_prediction():
    sweeps = read_sweeps()
    asked, limits_w = sweeps[-1], np.array([400.0, 500.0])
    spoiled = [
        dataclasses.replace(sweep, speeds=sweep.speeds[::-1]) if sweep.origin == asked.origin else sweep
        for sweep in sweeps
    ]
    assert left_out(spoiled)(asked, limits_w).tolist() == left_out(sweeps)(asked, limits_w).tolist()


def test_the_share_of_time_that_a_limit_stretches_is_recovered():
    # Arithmetic takes 1.25 times as long at 80 W. With a fifth of the time in it, a token takes 1.05 times.
    sweep = Sweep(
        ("card",), GENERATION, "job", 100, 100, ("80", "100"), (str(1 / 1.05), "1"), "made up", None
    )
    assert clock_bound_share([sweep], np.diff(np.log(SHARES))) == pytest.approx(0.2)
