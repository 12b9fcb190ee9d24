import numpy as np
import pytest

from costcalc.errors import Refusal
from costcalc.hardware.training import overhead_share, training_basis, training_speeds
from costcalc.inputs.model_size import size_model
from costcalc.inputs.notes import Notes
from costcalc.inputs.request import METHODS, SAVERS, Workload
from costcalc.model.memory import Shape
from costcalc.model.training import Coefficients, Setups, Work, steady_tokens_per_s
from pricing.catalog import Catalog
from pricing.gpus import gpu_table
from pricing.performance.training import MemorySaver, TrainingFactor, TrainingRate

GB = 2**30
H100 = "h100-sxm5-80gb"


def size(catalog, precision=16, checkpointing=True, saver=None, model="llama-3.1-8b", **fields):
    workload = Workload(model=model, checkpointing=checkpointing, memory_saver=saver, **fields)
    return size_model(catalog, workload, "training", precision, Notes())


def speeds(catalog, gpu, count=1, checkpointing=True, **fields):
    index, counts = np.array([gpu_table(catalog).index[gpu]]), np.array([count])
    found = training_speeds(catalog, size(catalog, **fields).recipe, checkpointing, index, counts)
    return found._make(float(each[0]) for each in found)


def rate(*args, **fields):
    return speeds(*args, **fields).tokens_per_s


def without(catalog, *row_types):
    gone = {row_type.TABLE for row_type in row_types}
    return Catalog({name: rows for name, rows in catalog.files.items() if name not in gone}, catalog.date)


@pytest.mark.parametrize(("adapters", "checkpointing", "flop"), [(0, 0, 6), (0, 1, 8), (1, 0, 4), (1, 1, 6)])
def test_an_ideal_card_does_the_textbook_operations_for_each_parameter(adapters, checkpointing, flop):
    ideal = Coefficients(*[1] * len(Coefficients._fields))._replace(
        attention_time=0, score_bytes=0, activation_bytes=0, layer_ns=0
    )
    shape = Shape(1e9, 1e9, 0, 0, 16, 2048, 8192, 0, 16, 1024)
    work = Work(shape, 2048, adapters, 0, checkpointing, 2, 2e9, 16e9, False, False, 1)
    setups = Setups(4, 100, False, 1000, 80e9, True, 0)
    assert steady_tokens_per_s(work, setups, ideal) == pytest.approx(4 * 100e12 / (flop * 1e9))


@pytest.mark.parametrize("pcie_multiple", [1, 2])
def test_offloaded_weights_cross_the_link_three_times_at_its_generations_rate(pcie_multiple):
    known = Coefficients(*[1] * len(Coefficients._fields))._replace(layer_ns=0, pcie_gb_tokens_per_s=60_000)
    shape = Shape(1e9, 1e9, 0, 0, 16, 2048, 8192, 0, 16, 1024)
    work = Work(shape, 2048, 0, 0, 0, 2, 2e9, 16e9, True, False, 1)
    setups = Setups(1, 1e12, False, 1e12, 80e9, False, 0, pcie_multiple)
    assert steady_tokens_per_s(work, setups, known) == pytest.approx(pcie_multiple * 60_000 / (3 * 2))


@pytest.mark.parametrize(
    ("gpu", "count", "fields", "published"),
    [
        ("a100-sxm4-80gb", 4, {"model": "llama-3-8b", "context_tokens": 4096}, 12_250),  # VectorLM
        (H100, 96, {"model": "llama-2-7b", "context_tokens": 4096, "checkpointing": False}, 921_600),  # IBM
        ("rtx-4090", 2, {"model": "llama-2-7b", "method": "qlora"}, 4_660),  # Answer.AI
        ("a100-sxm4-80gb", 8, {"model": "llama-3.1-70b", "saver": "offload_all"}, 1_568),  # torchtune
    ],
)
def test_published_rates_lie_in_the_range(catalog, gpu, count, fields, published):
    found = speeds(catalog, gpu, count, **fields)
    assert found.low < published < found.high


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("precision", [32, 16, 8])
def test_every_gpu_has_a_rate_that_grows_with_the_count_but_no_faster(catalog, method, precision):
    recipe = size(catalog, precision, method=method).recipe
    counts = np.array([1, 2, 4, 8, 64, 512, 4096])
    index = np.arange(len(gpu_table(catalog).rows))[:, None]
    found = training_speeds(catalog, recipe, True, *np.broadcast_arrays(index, counts))
    assert np.all((found.low > 0) & (found.low < found.tokens_per_s) & (found.tokens_per_s < found.high))
    assert np.all(np.diff(found.tokens_per_s) > 0)
    assert np.all(np.diff(found.tokens_per_s / counts) < 0)


def test_fp8_helps_only_a_card_that_has_it(catalog):
    assert 1.15 < rate(catalog, H100, precision=8) / rate(catalog, H100) < 1.6
    assert rate(catalog, "a100-sxm4-80gb", precision=8) == rate(catalog, "a100-sxm4-80gb")


def test_checkpointing_is_chosen_for_each_setup_and_costs_up_to_a_third(catalog):
    index = np.array([gpu_table(catalog).index[H100]] * 2)
    found = training_speeds(catalog, size(catalog).recipe, np.array([False, True]), index, np.array([8, 8]))
    assert 1.2 < found.tokens_per_s[0] / found.tokens_per_s[1] <= 4 / 3


def test_little_evidence_widens_the_range_and_is_said(catalog):
    dense, mixture, old = (
        speeds(catalog, H100),
        speeds(catalog, H100, model="qwen3-30b-a3b"),
        speeds(catalog, "t4"),
    )
    assert dense.high / dense.low < min(mixture.high / mixture.low, old.high / old.low)
    index = gpu_table(catalog).index
    assert "little measured" in training_basis(
        catalog, size(catalog, model="qwen3-30b-a3b").recipe, index[H100]
    )
    assert "little measured" not in training_basis(catalog, size(catalog).recipe, index[H100])
    assert "no training was measured" in training_basis(catalog, size(catalog).recipe, index["t4"])


def test_the_allowance_grows_with_the_cluster(catalog):
    assert overhead_share(catalog, 1) == 0.1
    assert 0.3 < overhead_share(catalog, 1024) < 0.6


def test_a_snapshot_without_the_tables_uses_the_bundled_ones(catalog):
    old = without(catalog, TrainingFactor, TrainingRate, MemorySaver)
    assert speeds(old, H100, 8) == speeds(catalog, H100, 8)
    assert size(old, saver="pure_16bit") == size(catalog, saver="pure_16bit")


@pytest.mark.parametrize(
    ("method", "released_gb"), [("full", 125.986), ("lora", 18.8374), ("qlora", 9.00408)]
)
def test_a_snapshot_without_savers_needs_the_memory_that_the_release_gave(catalog, method, released_gb):
    assert size(without(catalog, MemorySaver), method=method).required_gb == pytest.approx(
        released_gb, abs=0.01
    )


@pytest.mark.parametrize(
    ("saver", "each_bytes"),
    [("none", 16), ("pure_16bit", 8), ("8bit_optimizer", 6), ("fused_step", 4), ("offload_optimizer", 2)],
)
def test_savers_keep_so_many_bytes_a_parameter(catalog, saver, each_bytes):
    parts = size(catalog, saver=saver).parts
    assert parts.weights + parts.gradients + parts.optimizer == pytest.approx(each_bytes * 8.03e9 / GB)


def test_each_saver_needs_less_memory_and_none_is_faster_than_the_default(catalog):
    assert tuple(row.id for row in catalog.rows(MemorySaver)) == SAVERS
    assert np.all(np.diff([size(catalog, saver=saver).required_gb for saver in SAVERS]) < 0)
    rates = [rate(catalog, H100, saver=saver) for saver in SAVERS[1:]]
    assert np.all(np.diff(rates) <= 0)
    assert rates[-1] < 0.7 * rates[0]


@pytest.mark.parametrize(
    ("checkpointing", "saver", "published_gb"),
    [(False, "pure_16bit", 42.9), (True, "pure_16bit", 24.9), (True, "fused_step", 17.6)],
)
def test_memory_follows_torchtunes_full_fine_tunes(catalog, checkpointing, saver, published_gb):
    found = size(catalog, 16, checkpointing, saver, "llama-3.2-3b", context_tokens=4096, batch_size=2)
    assert found.required_gb == pytest.approx(published_gb, rel=0.15)


def test_an_unknown_saver_is_refused_with_those_that_exist(catalog):
    with pytest.raises(Refusal, match="pure_16bit"):
        size(catalog, saver="magic")
