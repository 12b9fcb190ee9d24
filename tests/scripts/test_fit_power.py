import statistics

from benchmarks.power_accuracy import TARGET_BAND, errors_by_gpu, left_out
from pricing.performance.power import PowerCurve
from scripts.fit_power import fitted_table, read_sweeps


def test_the_shipped_curves_are_what_the_fit_gives(catalog):
    assert catalog.files[PowerCurve.TABLE] == fitted_table(), "Run python -m scripts.fit_power"


def test_a_gpu_left_out_is_predicted_within_3_points_near_its_default_limit():
    sweeps = read_sweeps()
    assert statistics.mean(errors_by_gpu(sweeps, left_out(sweeps), TARGET_BAND).values()) <= 3
