from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costcalc.hardware.serving import Served, replicas, served_shape
from costcalc.inputs.model_size import size_model
from costcalc.inputs.notes import Notes
from costcalc.inputs.request import PRECISIONS, Workload
from pricing.catalog import Catalog, bundled_catalog
from pricing.gpus import Gpu, gpu_table
from pricing.performance.models import LanguageModel
from pricing.performance.serving import ServingFactor
from pricing.tables import dump_table

MODELS = [row.id for row in bundled_catalog().rows(LanguageModel)]


def setup(catalog, model, gpu, count=1, bits=16, kv_bits=16, tokens=(1000, 300)):
    job = Served(served_shape(catalog, model), bits, kv_bits, *tokens)
    return replicas(catalog, job, np.array([gpu_table(catalog).index[gpu]]), np.array([count]))


def test_a_published_curve_is_followed_until_memory_fills(catalog):
    # docs.nvidia.com/nim/benchmarking/llm/1.0.0/performance: past 100 users only the wait grows.
    served = setup(catalog, "llama-3.3-70b", "h100-sxm5-80gb", 2, 8, 8, (5000, 500))
    found = served.at_batch(np.array([1, 25, 100, 250]))
    assert found.output_tokens_per_s == pytest.approx([51.67, 623.4, 917.26, 920.12], rel=0.25)
    assert found.batch_size[2] == found.batch_size[3] < 100


def test_a_card_that_the_weights_nearly_fill_takes_few_requests_and_says_so(catalog):
    # 15 of 24 GB are weights, and a request's cache is about 0.15 GB.
    served = setup(catalog, "llama-3.1-8b", "l4")
    found = served.at_batch(256)
    assert 10 < found.batch_size[0] < 9 / 0.15
    assert "nearly fill" in served.basis(0, 256)
    assert "nearly fill" not in served.basis(0, 1)
    assert found.high / found.low > 2 * served.at_batch(1).high / served.at_batch(1).low


def test_a_setup_that_cannot_hold_the_model_serves_nothing(catalog):
    served = setup(catalog, "llama-3.3-70b", "rtx-4090")
    assert not served.holds_model[0]
    assert not np.any([served.at_batch(8), served.at_speed(30)])
    assert served.curve().batch_size.size == 0


def test_a_pace_beyond_the_bandwidth_is_out_of_reach(catalog):
    # 300 GB/s over 15 GB of weights is at most 20 tokens a second.
    served = setup(catalog, "llama-3.1-8b", "l4")
    assert served.capacity_requests_per_s(30) == 0 < served.capacity_requests_per_s(10)


def test_the_curve_runs_from_one_request_to_a_full_memory(catalog):
    served = setup(catalog, "qwen3-32b", "h100-sxm5-80gb", bits=8)
    curve = served.curve()
    assert (curve.batch_size[0], curve.batch_size[-1]) == (1, served.at_batch(10_000).batch_size[0])
    assert (np.diff(curve.output_tokens_per_s) > 0).all()
    assert (np.diff(curve.tokens_per_s_per_user) < 0).all()


def test_an_8_bit_cache_holds_twice_the_requests(catalog):
    wide, narrow = (setup(catalog, "qwen3-8b", "l40s", kv_bits=bits).times.most_requests for bits in (16, 8))
    assert narrow == pytest.approx(2 * wide)


def test_nvlink_beats_pcie_on_the_same_chip(catalog):
    module, card = (setup(catalog, "llama-3.3-70b", gpu, 4) for gpu in ("h200-sxm", "h200-nvl"))
    assert module.at_batch(64).requests_per_s > 1.2 * card.at_batch(64).requests_per_s
    assert "PCIe" in card.basis(0, 64)


def test_a_model_known_by_size_is_served_like_its_kind(catalog):
    gpu, count = np.array([gpu_table(catalog).index["h200-sxm"]]), np.array([2])
    sized = replicas(catalog, Served(served_shape(catalog, None, 70), 16, 16, 1000, 300), gpu, count)
    named = setup(catalog, "llama-3.3-70b", "h200-sxm", 2)
    assert sized.at_batch(32).requests_per_s == pytest.approx(named.at_batch(32).requests_per_s, rel=0.1)


def test_a_new_kind_of_computer_needs_only_its_specifications(catalog):
    # github.com/ggml-org/llama.cpp/discussions/4167: 120 tokens a second on an M5 Max, which no fit has seen.
    mac = replace(
        gpu_table(catalog).by_id["dgx-spark"],
        id="mac",
        vendor="Apple",
        compute_capability=None,
        bandwidth_gb_s=614,
        tensor16_tflops=60,
        precisions=("fp32", "fp16", "bf16"),
    )
    macs = Catalog(catalog.files | {Gpu.TABLE: dump_table(Gpu, [mac])}, catalog.date)
    one, two = (setup(macs, "llama-2-7b", "mac", count, 4, tokens=(1, 128)) for count in (1, 2))
    assert one.at_batch(1).tokens_per_s_per_user == pytest.approx(119.92, rel=0.2)
    assert two.at_batch(1).tokens_per_s_per_user < one.at_batch(1).tokens_per_s_per_user
    assert "No serving run" in one.basis(0, 1)


def test_an_older_snapshot_takes_the_bundled_factors_and_shapes(catalog):
    models = [replace(row, heads=0, kv_heads=0, experts=0) for row in catalog.rows(LanguageModel)]
    files = {name: rows for name, rows in catalog.files.items() if name != ServingFactor.TABLE}
    older = Catalog(files | {LanguageModel.TABLE: dump_table(LanguageModel, models)}, catalog.date)
    old, new = (setup(each, "qwen3-30b-a3b", "h200-sxm").at_speed(30) for each in (older, catalog))
    assert np.array_equal(old, new)


@given(
    model=st.sampled_from(MODELS) | st.floats(1e-3, 1e4),
    bits=st.sampled_from(PRECISIONS),
    kv_bits=st.sampled_from([8, 16]),
    tokens=st.tuples(st.integers(1, 200_000), st.integers(1, 30_000)),
    cached_share=st.floats(0, 1),
    count=st.sampled_from([1, 2, 3, 4, 8, 16]),
    pace=st.floats(0, 300),
)
def test_every_gpu_gives_sound_figures(catalog, model, bits, kv_bits, tokens, cached_share, count, pace):
    name, parameters_b = (model, None) if isinstance(model, str) else (None, model)
    table = gpu_table(catalog)
    gpu = np.arange(len(table.rows))
    job = Served(served_shape(catalog, name, parameters_b), bits, kv_bits, *tokens, cached_share)
    served = replicas(catalog, job, gpu, np.full_like(gpu, count))
    found = served.at_speed(pace)
    assert np.isfinite(found).all()
    assert (found.low <= found.output_tokens_per_s).all()
    assert (found.output_tokens_per_s <= found.high).all()
    assert (found.tokens_per_s_per_user[found.batch_size > 0] >= pace * (1 - 1e-9)).all()
    assert np.array_equal(served.capacity_requests_per_s(pace), found.requests_per_s)
    assert (served.capacity_requests_per_s(pace / 2) >= found.requests_per_s).all()


@pytest.mark.parametrize("bits", [16, 8, 4])
def test_what_the_memory_question_fits_is_served(catalog, bits):
    table = gpu_table(catalog)
    gpu = np.flatnonzero([row.form_factor != "system" for row in table.rows])
    for model in MODELS:
        size = size_model(catalog, Workload(model=model, context_tokens=1300), "inference", bits, Notes())
        counts = size.gpus_needed(table.vram_gb[gpu])
        job = Served(served_shape(catalog, model), bits, 16, 1000, 300)
        assert replicas(catalog, job, gpu[counts > 0], counts[counts > 0]).holds_model.all(), model
