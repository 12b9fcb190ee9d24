import itertools

import numpy as np
import pytest

from costcalc.hardware.speed import card_speeds, scaling, tokens_per_s
from costcalc.inputs.request import PRECISIONS, TASKS
from costcalc.model.speed import throughput_multiple
from pricing.catalog import Catalog
from pricing.gpus import gpu_table
from pricing.tables import TableError

CASES = list(itertools.product(TASKS, PRECISIONS))
FASTEST_FIRST = [
    "b300-sxm b200-sxm h200-sxm gh200-96gb h100-sxm5-80gb h100-pcie-80gb a100-sxm4-80gb a100-pcie-80gb",
    "h200-sxm h200-nvl h100-nvl-94gb h100-pcie-80gb l40s l40 l4 t4",
    "a100-sxm4-80gb a100-sxm4-40gb a100-pcie-40gb a30",
    "rtx-5090 rtx-5080 rtx-5070-ti rtx-5070 rtx-5060-ti-16gb rtx-5060",
    "rtx-5090 rtx-4090 rtx-4080-super rtx-4080 rtx-4070-ti-super rtx-4070-ti rtx-4070-super rtx-4070",
    "rtx-4070 rtx-4060-ti-16gb rtx-4060",
    "rtx-4090 rtx-3090",
    "rtx-3090-ti rtx-3090 rtx-3080-ti rtx-3080-10gb rtx-3070 rtx-3060-ti rtx-3060-12gb",
    "rtx-a6000 rtx-a5500 rtx-a5000 rtx-a4500 rtx-a4000",
    "rtx-6000-ada rtx-5000-ada rtx-4000-ada rtx-2000-ada",
    "rtx-pro-6000 rtx-pro-6000-max-q rtx-pro-5000-48gb rtx-pro-4500 rtx-pro-4000",
    "mi355x mi300x",
    "mi325x mi300x rx-7900-xtx rx-6900-xt",
]


def at(catalog, gpu):
    return gpu_table(catalog).index[gpu]


def multiple(catalog, task, gpu, count, split_over=1):
    return scaling(catalog, task, np.array([at(catalog, gpu)]), np.array(count), np.array([split_over]))


def pace(catalog, gpu, read_gb, precision, count=1, **options):
    counts = np.full(len(gpu_table(catalog).rows), count)
    return tokens_per_s(catalog, read_gb, counts, precision, **options)[at(catalog, gpu)]


@pytest.mark.parametrize(("task", "precision"), CASES)
def test_every_card_has_a_speed_against_the_rtx_4090(catalog, task, precision):
    cards = card_speeds(catalog, task, precision)
    assert len(cards.speed) == len(cards.fallback) == len(cards.source) == len(gpu_table(catalog).rows)
    assert cards.speed[at(catalog, "rtx-4090")] == 1
    assert ((cards.speed > 0.005) & (cards.speed < 10)).all()
    assert ((cards.error > 0.05) & (cards.error < 0.5)).all()
    assert cards.error[cards.measured].max() < cards.error[~cards.measured].min()


@pytest.mark.parametrize(("task", "precision"), CASES)
def test_sister_cards_are_in_order(catalog, task, precision):
    for ladder in FASTEST_FIRST:
        speeds = [card_speeds(catalog, task, precision).speed[at(catalog, gpu)] for gpu in ladder.split()]
        assert speeds == sorted(speeds, reverse=True), ladder


@pytest.mark.parametrize(
    ("task", "precision", "gpu", "other", "one_benchmark", "another"),
    [
        ("training", 16, "h100-sxm5-80gb", "rtx-4090", 868 / 297, 59000 / 14000),  # Lambda BERT; llmq 1.5B
        ("training", 16, "rtx-3090", "rtx-4090", 0.5, 905 / 1301),  # half the matmul rate; Lambda ResNet
        ("training", 16, "h100-sxm5-80gb", "a100-sxm4-80gb", 868 / 443, 794.5 / 264.5),  # BERT; matmul
        ("inference", 8, "h100-sxm5-80gb", "l40s", 88527 / 43820, 5777 / 1642),  # MLPerf ResNet; Llama 8B
        ("inference", 8, "mi300x", "h100-sxm5-80gb", 3460 / 3900, 3014 / 3017),  # Llama 70B, v5.1; v4.1
    ],
)
def test_a_ratio_lies_between_published_results(catalog, task, precision, gpu, other, one_benchmark, another):
    speed = card_speeds(catalog, task, precision).speed
    assert one_benchmark < speed[at(catalog, gpu)] / speed[at(catalog, other)] < another


def test_a_card_is_measured_only_at_arithmetic_that_it_was_run_with(catalog):
    h200 = at(catalog, "h200-sxm")
    assert card_speeds(catalog, "training", 16).measured[h200]
    assert not card_speeds(catalog, "training", 8).measured[h200]
    assert "another precision" in card_speeds(catalog, "training", 8).source[h200]


@pytest.mark.parametrize(
    ("gpu", "task", "precision", "words"),
    [
        ("gtx-1080-ti", "training", 16, "no tensor cores"),
        ("p40", "llm_generation", 4, "reads prompts slowly"),
        ("t4", "training", 16, "no BF16"),
        ("t4", "training", 8, "no BF16"),
        ("a100-sxm4-80gb", "training", 8, "no FP8: it runs 8-bit work in 16-bit"),
        ("rtx-3090", "inference", 8, "no FP8: it runs 8-bit work in INT8"),
        ("h100-sxm5-80gb", "inference", 4, "no FP4: it stores 4-bit weights and runs them in 8-bit"),
        ("v100-sxm2-16gb", "image_generation", 4, "runs them in 16-bit"),
    ],
)
def test_a_missing_format_is_named_with_what_runs_instead(catalog, gpu, task, precision, words):
    assert words in card_speeds(catalog, task, precision).fallback[at(catalog, gpu)]


@pytest.mark.parametrize(
    ("gpu", "task", "precision"),
    [
        ("rtx-3090", "llm_generation", 4),
        ("rtx-3090", "training", 16),
        ("t4", "inference", 16),
        ("t4", "training", 32),
        ("rtx-4090", "training", 8),
        ("rtx-5090", "inference", 4),
    ],
)
def test_no_fallback_is_reported_where_it_does_not_bear(catalog, gpu, task, precision):
    assert card_speeds(catalog, task, precision).fallback[at(catalog, gpu)] is None


def test_shared_speeds_cannot_be_changed(catalog):
    with pytest.raises(ValueError, match="read-only"):
        card_speeds(catalog, "training", 16).speed[0] = 1


def test_a_catalog_without_speeds_names_the_table(catalog):
    with pytest.raises(TableError, match=r"speeds\.csv lacks a row"):
        card_speeds(Catalog({"gpus.csv": catalog.files["gpus.csv"]}, catalog.date), "training", 16)


def test_losses_add_up_by_doublings():
    # 32 cards: three doublings in the machine, two between machines, and one of the split.
    found = throughput_multiple(np.array([32]), np.array([2]), *np.array([[0.02], [0.05], [0.09]]))
    assert found == pytest.approx([32 / 1.25])


def test_training_keeps_about_95_percent_of_each_card_and_less_without_nvlink(catalog):
    nvlink, pcie, geforce = (
        multiple(catalog, "training", gpu, [4])[0] / 4 for gpu in ("h100-sxm5-80gb", "l40s", "rtx-4090")
    )
    assert 0.98 > nvlink > pcie > geforce > 0.9


@pytest.mark.parametrize("gpu", ["h100-sxm5-80gb", "l40s", "rtx-4090"])
@pytest.mark.parametrize("task", ["training", "inference", "image_generation"])
@pytest.mark.parametrize("split_over", [1, 2, 16])
def test_another_card_always_helps_and_never_by_more_than_one(catalog, gpu, task, split_over):
    throughput = multiple(catalog, task, gpu, np.arange(1, 100_001), split_over)
    assert throughput[0] == 1
    assert ((np.diff(throughput) > 0) & (np.diff(throughput) <= 1 + 1e-9)).all()


def test_a_large_cluster_keeps_most_of_its_speed(catalog):
    assert 7000 < multiple(catalog, "training", "h100-sxm5-80gb", [10_000])[0] < 9000


def test_copies_add_up_but_one_stream_gains_nothing(catalog):
    assert multiple(catalog, "inference", "rtx-4090", [6]) == [6]
    assert multiple(catalog, "image_generation", "l4", [1000]) == [1000]
    assert multiple(catalog, "inference", "rtx-4090", [6], split_over=2) < [6]
    assert multiple(catalog, "llm_generation", "rtx-4090", [1, 8], split_over=2).tolist() == [1, 1]


@pytest.mark.parametrize(
    ("gpu", "count", "read_gb", "precision", "published"),
    [
        ("h100-sxm5-80gb", 1, 3.8, 4, 267.8),  # Llama 2 7B, llama.cpp's scoreboard
        ("rtx-4090", 1, 3.8, 4, 186.2),
        ("rtx-3090", 2, 42.1, 4, 16.29),  # Llama 3 70B, Xiongjie Dai
        ("rtx-4090", 2, 42.1, 4, 19.06),
        ("rtx-4090", 1, 15.1, 16, 54.34),
    ],
)
def test_tokens_per_second_match_published_runs(catalog, gpu, count, read_gb, precision, published):
    assert pace(catalog, gpu, read_gb, precision, count) == pytest.approx(published, rel=0.07)


def test_a_mixture_of_experts_matches_a_run_that_is_not_in_the_fit(catalog):
    # Qwen3 30B-A3B at Q8_0 (8.5 bits), from benches/dgx-spark in llama.cpp.
    assert pace(catalog, "dgx-spark", 3.3 * 8.5 / 8, 8, mixture=True) == pytest.approx(61.06, rel=0.1)
    assert pace(catalog, "rtx-5090", 2, 4, mixture=True) < pace(catalog, "rtx-5090", 2, 4)


@pytest.mark.parametrize("read_gb", [0.01, 4, 800])
def test_no_stream_beats_its_bandwidth_or_gains_from_more_cards(catalog, read_gb):
    for gpu in gpu_table(catalog).rows:
        one_card = pace(catalog, gpu.id, read_gb, 16)
        assert 0 < pace(catalog, gpu.id, read_gb, 16, count=4) < one_card < gpu.bandwidth_gb_s / read_gb
