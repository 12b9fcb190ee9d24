import numpy as np
import pytest

from costcalc.hardware.gpu_power import at_limit, gpu_power
from costcalc.inputs.request import TASKS
from costcalc.model.power import wall_power_w
from pricing.gpus import gpu_table
from pricing.performance.power import PowerRange


def speed_at(catalog, gpu, task, limit_w):
    return at_limit(catalog, task, np.array([gpu_table(catalog).index[gpu]]), np.array([limit_w]))[0][0]


def test_four_rtx_3090s_in_training_draw_what_puget_measured(catalog):
    draw_w = gpu_power(catalog, "training").draw_w[gpu_table(catalog).index["rtx-3090"]]
    assert wall_power_w(4 * draw_w, 220, 0.92) == pytest.approx(1717, rel=0.02)


@pytest.mark.parametrize("task", TASKS)
def test_speed_rises_from_the_floor_to_exactly_1_on_every_gpu(catalog, task):
    power = gpu_power(catalog, task)
    for index, gpu in enumerate(gpu_table(catalog).rows):
        assert 0 < power.idle_w[index] < power.min_limit_w[index] <= gpu.board_power_w, gpu.id
        # One stream on an H100 SXM was measured at 434 W of 700.
        least = 0.6 if (gpu.id, task) == ("h100-sxm5-80gb", "llm_generation") else 0.7
        assert least * gpu.board_power_w < power.draw_w[index] <= gpu.board_power_w, gpu.id
        limits_w = np.linspace(power.min_limit_w[index], gpu.board_power_w, 200)
        speeds, draws_w = at_limit(catalog, task, np.full(200, index), limits_w)
        assert speeds[0] > 0.1, gpu.id
        assert (np.diff(speeds) >= 0).all(), gpu.id
        assert speeds[-1] == 1
        assert (draws_w <= limits_w).all()


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("above_w", [0, 1, np.inf])
def test_a_limit_at_or_above_the_draw_changes_nothing(catalog, task, above_w):
    unlimited_w = gpu_power(catalog, task).draw_w
    speeds, draws_w = at_limit(catalog, task, np.arange(len(unlimited_w)), unlimited_w + above_w)
    assert (speeds == 1).all()
    assert (draws_w == unlimited_w).all()


@pytest.mark.parametrize(
    ("gpu", "task", "limit_w", "low", "high"),
    [
        ("rtx-4090", "llm_generation", 300, 0.955, 0.975),  # two sweeps lose 3.3% and 3.5%
        ("rtx-3090", "training", 300, 0.91, 0.99),
        ("rtx-3090", "training", 150, 0.18, 0.36),  # the cliff
        ("rtx-5090", "inference", 400, 0.84, 0.87),
        ("a40", "training", 150, 0.54, 0.61),
        ("h100-sxm5-80gb", "llm_generation", 345, 0.945, 0.965),  # 146.6 tokens a second against 153.6
        ("h100-sxm5-80gb", "inference", 485, 0.83, 0.85),  # prompts: 33,878 against 40,381
    ],
)
def test_own_curves_lie_within_the_cards_sweeps(catalog, gpu, task, limit_w, low, high):
    assert low <= speed_at(catalog, gpu, task, limit_w) <= high


@pytest.mark.parametrize("gpu", ["h100-pcie-80gb", "h100-sxm5-80gb", "rtx-5080", "l40s"])
def test_token_generation_loses_far_less_than_arithmetic(catalog, gpu):
    limit_w = 0.7 * gpu_table(catalog).by_id[gpu].board_power_w
    tokens, training = (1 - speed_at(catalog, gpu, task, limit_w) for task in ("llm_generation", "training"))
    assert tokens < training / 4


def test_the_rtx_3090s_cliff_is_not_lent_to_other_cards(catalog):
    # The RTX 3080 Ti has the same default limit, and no sweep.
    assert (
        speed_at(catalog, "rtx-3090", "training", 170)
        < speed_at(catalog, "rtx-3080-ti", "training", 170) - 0.1
    )


@pytest.mark.parametrize(
    ("gpu", "task", "basis"),
    [
        ("rtx-3090", "training", "measured"),
        ("rtx-4090", "llm_generation", "measured"),
        ("rtx-4090", "training", "pooled"),
        ("rtx-pro-6000", "training", "pooled"),  # it has stress tests only
        ("h100-sxm5-80gb", "inference", "measured"),
        ("h200-sxm", "inference", "pooled"),
    ],
)
def test_each_curve_says_what_it_rests_on(catalog, gpu, task, basis):
    power, index = gpu_power(catalog, task), gpu_table(catalog).index[gpu]
    assert power.curve_basis[index] == basis
    assert ("of this card" in power.curve_source[index]) == (basis == "measured")


@pytest.mark.parametrize(
    ("gpu", "floor_w"), [("rtx-3090", 100), ("rtx-4090", 150), ("rtx-5090", 400), ("h100-sxm5-80gb", 200)]
)
def test_floors_are_those_that_boards_report(catalog, gpu, floor_w):
    power, index = gpu_power(catalog, "training"), gpu_table(catalog).index[gpu]
    assert (power.min_limit_w[index], power.range_measured[index]) == (floor_w, True)


def test_an_unread_floor_is_estimated_from_a_relative_and_says_so(catalog):
    power, index = gpu_power(catalog, "training"), gpu_table(catalog).index["rtx-a6000"]
    assert (power.min_limit_w[index], power.range_measured[index]) == (100, False)
    assert power.range_source[index].startswith("Estimate: no reading for this card; the A")


def test_every_range_is_of_a_known_gpu_and_sourced(catalog):
    rows = catalog.rows(PowerRange)
    assert len({row.gpu for row in rows} & gpu_table(catalog).by_id.keys()) == len(rows)
    assert all(row.source for row in rows)
