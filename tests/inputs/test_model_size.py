import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.memory_accuracy import read_runs, size_of, tensor_error
from costcalc import limits
from costcalc.errors import Refusal
from costcalc.inputs.model_size import implied_kv_precision, implied_precision, size_model
from costcalc.inputs.notes import Notes
from costcalc.inputs.request import PRECISIONS, TASKS, Workload

GB = 2**30
COUNTS = np.array([1, 2, 3, 4, 6, *range(8, limits.GPUS + 1, 8)])


def size(catalog, task="inference", bits=16, notes=None, **fields):
    return size_model(catalog, Workload(**fields), task, bits, notes or Notes())


def notes_of(catalog, *args, **fields):
    notes = Notes()
    size(catalog, *args, notes=notes, **fields)
    return notes


def test_no_model_gives_no_size_and_assumes_nothing(catalog):
    assert size(catalog) is None
    assert notes_of(catalog).as_json() == {"assumptions": [], "warnings": []}


@pytest.mark.parametrize("task", ["inference", "llm_generation"])
@pytest.mark.parametrize("fields", [{"model": "Llama 3.1 70B"}, {"parameters_b": 70}])
def test_70b_at_4_bits_fits_two_24_gb_cards_or_one_of_48(catalog, task, fields):
    needed = size(catalog, task, 4, **fields).gpus_needed(np.array([24.0, 32.0, 48.0]))
    assert needed.tolist() == [2, 2, 1]


def test_weights_match_the_published_file_sizes(catalog):
    # github.com/XiongjieDai/GPU-Benchmarks-on-LLM-Inference, F16 and Q4_K_M.
    assert size(catalog, model="llama-3-8b").parts.weights == pytest.approx(14.96, abs=0.01)
    assert size(catalog, model="llama-3-70b").parts.weights == pytest.approx(131.42, abs=0.02)
    assert size(catalog, bits=4, model="llama-3-70b").parts.weights == pytest.approx(39.59, rel=0.05)


@pytest.mark.parametrize(
    ("model", "numbers"),
    [
        ("llama-3.1-70b", 80 * 2 * 8 * 128 * 32768),
        ("deepseek-v3", 61 * (512 + 64) * 32768),
        ("gpt-oss-120b", 18 * 2 * 8 * 64 * (32768 + 128)),
        ("qwen3.5-27b", 16 * 2 * 4 * 256 * 32768),
    ],
)
def test_the_cache_follows_each_kind_of_attention_and_stays_at_16_bits(catalog, model, numbers):
    parts = size(catalog, bits=4, model=model, context_tokens=32768, batch_size=3).parts
    assert parts.kv_cache == pytest.approx(3 * numbers * 2 / GB)


def test_an_8_bit_cache_is_half_the_size(catalog):
    workload = Workload(model="llama-3.1-8b", context_tokens=32768)
    model = size_model(catalog, workload, "inference", 8, Notes(), kv_precision=8)
    assert model.parts.kv_cache == 32 * 2048 * 32768 / GB


@pytest.mark.parametrize(
    ("model", "task", "allowed"),
    [
        ("llama-3.1-70b", "inference", [1, 2, 4, 5, 8, 16, 24]),  # 64 heads, 80 layers
        ("qwen3-8b", "inference", [1, 2, 3, 4, 6, 8, 16, 24]),  # 32 heads, 36 layers
        ("deepseek-v3", "inference", [1, 2, 4, 8, 16, 24]),  # 128 heads, 61 layers
        ("llama-3.2-1b", "llm_generation", [1, 2, 3, 4, 5, 6, 7, 8, 16]),  # 16 layers
        ("llama-3.2-1b", "training", [1, 2, 3, 4, 5, 6, 7, 8, 16, 24]),
    ],
)
def test_a_model_splits_as_its_heads_and_layers_allow(catalog, model, task, allowed):
    counts = np.array([*range(1, 9), 16, 24])
    assert counts[size(catalog, task, model=model).splits_over(counts)].tolist() == allowed


@pytest.mark.parametrize(("task", "cards"), [("inference", 4), ("llm_generation", 3)])
def test_64_heads_do_not_split_over_three_cards_but_80_layers_do(catalog, task, cards):
    assert size(catalog, task, model="llama-3.1-70b").gpus_needed(np.array([48.0])).tolist() == [cards]


@pytest.mark.parametrize(
    ("model", "task", "ways"),
    [
        ("llama-3.1-70b", "inference", 8),
        ("qwen3-235b-a22b", "inference", 4),
        ("deepseek-v3", "inference", 1),
        ("deepseek-v3", "llm_generation", 8),
    ],
)
def test_eight_gpus_divide_the_cache_by_its_heads(catalog, model, task, ways):
    one, two = (size(catalog, task, model=model, batch_size=count) for count in (1, 2))
    assert two.per_gpu_gb(8) - one.per_gpu_gb(8) == pytest.approx(1.03 * one.parts.kv_cache / ways)


@pytest.mark.parametrize(
    ("name", "bits", "kv_bits"),
    [
        ("Qwen/Qwen3-32B", 16, 16),
        ("gpt-oss-120b", 4, 16),
        ("deepseek-v3", 8, 16),
        ("Qwen/Qwen3-32B-AWQ", 4, 16),
        ("Qwen/Qwen2.5-72B-Instruct-GPTQ-Int8", 8, 16),
        ("nvidia/DeepSeek-R1-0528-NVFP4", 4, 16),
        ("RedHatAI/Meta-Llama-3.1-70B-Instruct-quantized.w4a16", 4, 16),
        ("RedHatAI/Llama-3.3-70B-Instruct-FP8-dynamic", 8, 16),
        ("Llama-3.1-8B-Instruct-FP8-KV", 8, 8),
        ("unsloth/Qwen3-8B-unsloth-bnb-4bit", 4, 16),
        ("mlx-community/gemma-3-27b-it-8bit", 8, 16),
        ("unsloth/Qwen3-32B-GGUF", 4, 16),
        ("hf.co/bartowski/Qwen_Qwen3-32B-GGUF:Q6_K_L", 8, 16),
        ("Qwen3-30B-A3B-Instruct-2507-UD-Q4_K_XL.gguf", 4, 16),
        ("llama3.1:70b", 4, 16),
        ("llama3.1:70b-instruct-q4_K_M", 4, 16),
        ("llama3.1:8b-instruct-q8_0", 8, 16),
        ("llama3.1:8b-instruct-fp16", 16, 16),
        ("nothing-AWQ", None, 16),
    ],
)
def test_a_name_implies_its_precision(catalog, name, bits, kv_bits):
    assert (implied_precision(catalog, name), implied_kv_precision(name)) == (bits, kv_bits)


def test_a_mixture_holds_every_expert_but_reads_only_the_active_ones(catalog):
    mixtral = size(catalog, "llm_generation", model="mixtral-8x7b", context_tokens=1000)
    assert mixtral.parts.weights == pytest.approx(46.7e9 * 2 / GB)
    read_numbers = 12.88e9 - 32000 * 4096 + 32 * 2 * 8 * 128 * 1000
    assert mixtral.read_gb_per_token == pytest.approx(read_numbers * 2 / 1e9)


@pytest.mark.parametrize("bits", [32, 16, 8])
def test_full_training_takes_16_bytes_a_parameter(catalog, bits):
    parts = size(catalog, "training", bits, parameters_b=7).parts
    assert parts.weights + parts.gradients + parts.optimizer == pytest.approx(16 * 7e9 / GB)
    assert parts.kv_cache == 0


@pytest.mark.parametrize(
    ("model", "method", "too_small_gb", "enough_gb"),
    [("llama-3.1-8b", "lora", 16, 24), ("llama-3.1-8b", "qlora", 6, 12), ("llama-3.1-70b", "qlora", 32, 48)],
)
def test_adapters_fit_the_cards_that_people_use(catalog, model, method, too_small_gb, enough_gb):
    assert too_small_gb < size(catalog, "training", model=model, method=method).required_gb <= enough_gb


@pytest.mark.parametrize(("bits", "method"), [(32, "full"), (16, "full"), (8, "full"), (4, "qlora")])
def test_training_reports_its_defaults(catalog, bits, method):
    assumed = notes_of(catalog, "training", bits, model="qwen3-8b").assumptions
    assert {field: each["value"] for field, each in assumed.items()} == {
        "workload.method": method,
        "workload.context_tokens": 2048,
        "workload.batch_size": 1,
        "workload.checkpointing": True,
        "workload.memory_saver": "chunked_loss",
    }


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("bits", PRECISIONS)
def test_assumptions_sent_back_give_the_same_size(catalog, task, bits):
    assumed = notes_of(catalog, task, bits, parameters_b=12).assumptions
    fields = {field.removeprefix("workload."): each["value"] for field, each in assumed.items()}
    sizes = {size(catalog, task, bits, parameters_b=12, **each) for each in (fields, {})}
    assert len(sizes) == 1
    assert notes_of(catalog, task, bits, parameters_b=12, **fields).assumptions == {}


def test_more_gpus_do_not_hold_a_larger_image_model(catalog):
    image = size(catalog, "image_generation", parameters_b=12)
    assert image.gpus_needed(np.array([16.0, 32.0])).tolist() == [0, 1]


def test_more_gpus_do_not_hold_one_long_training_sequence(catalog):
    long = size(catalog, "training", model="llama-3.1-8b", method="lora", context_tokens=131072)
    assert long.gpus_needed(np.array([24.0])).tolist() == [0]


@pytest.mark.parametrize(
    ("task", "bits", "fields", "field", "remedy"),
    [
        ("inference", 16, {"model": "lama-3.1-70b"}, "model", r"llama-3\.1-70b.*workload\.parameters_b"),
        ("image_generation", 16, {"model": "qwen3-8b"}, "model", "llm_generation"),
        ("inference", 16, {"model": "qwen3-8b", "parameters_b": 70}, "parameters_b", r"8\.19 billion"),
        ("inference", 16, {"parameters_b": 7, "method": "lora"}, "method", "task to training"),
        ("training", 4, {"parameters_b": 7, "method": "full"}, "method", "qlora"),
        ("image_generation", 16, {"parameters_b": 3, "context_tokens": 77}, "context_tokens", "Leave it out"),
    ],
)
def test_a_contradiction_is_refused_with_what_would_work(catalog, task, bits, fields, field, remedy):
    with pytest.raises(Refusal, match=remedy) as refusal:
        size(catalog, task, bits, **fields)
    assert [error.field for error in refusal.value.errors] == [f"workload.{field}"]


def test_every_fault_is_named_at_once(catalog):
    with pytest.raises(Refusal) as refusal:
        size(catalog, model="nothing", method="lora")
    assert {error.field for error in refusal.value.errors} == {"workload.model", "workload.method"}


@pytest.mark.parametrize(
    ("task", "fields", "codes"),
    [
        ("inference", {"model": "qwen3-8b", "parameters_b": 8}, []),
        ("inference", {"parameters_b": 8}, []),
        ("training", {"model": "qwen3-8b", "method": "full"}, []),
        ("training", {"model": "qwen3-8b"}, ["method_assumed"]),
        ("training", {"method": "lora"}, ["model_missing"]),
        ("inference", {"model": "qwen3-8b", "context_tokens": 100_000}, ["context_too_long"]),
        ("inference", {"parameters_b": 8, "context_tokens": 100_000}, ["model_shape_assumed"]),
        ("inference", {"model": "gpt-oss-120b"}, ["model_precision"]),
        ("inference", {"model": "gpt-oss-120b", "precision": 16}, []),
    ],
)
def test_warnings_appear_only_where_they_bear(catalog, task, fields, codes):
    assert [warning["code"] for warning in notes_of(catalog, task, **fields).warnings] == codes


@given(
    task=st.sampled_from(TASKS),
    bits=st.sampled_from(PRECISIONS),
    parameters_b=st.floats(1e-6, 1e5),
    batch_size=st.integers(1, 64),
    vram_gb=st.floats(0.1, 300),
    exact_count=st.sampled_from([1, 2, 3, 5, 6, 8, 24, limits.GPUS]),
)
def test_the_count_is_the_least_that_holds_the_model(
    catalog, task, bits, parameters_b, batch_size, vram_gb, exact_count
):
    model = size(catalog, task, bits, parameters_b=parameters_b, batch_size=batch_size)
    assert min(model.parts) >= 0
    assert sum(model.parts) == model.required_gb == model.per_gpu_gb(1)
    cards_gb = np.array([vram_gb, model.per_gpu_gb(exact_count)])
    for card_gb, needed in zip(cards_gb, model.gpus_needed(cards_gb), strict=True):
        holding = COUNTS[(model.per_gpu_gb(COUNTS) <= card_gb) & model.splits_over(COUNTS)]
        assert needed == (holding[0] if holding.size else 0)


@given(task=st.sampled_from(TASKS), bits=st.sampled_from(PRECISIONS), parameters_b=st.floats(1e-3, 1e4))
def test_a_larger_model_needs_more(catalog, task, bits, parameters_b):
    small, large = (size(catalog, task, bits, parameters_b=b) for b in (parameters_b, parameters_b * 1.05))
    assert small.required_gb < large.required_gb


def test_measured_inference_is_matched_and_never_understated():
    runs = [run for run in read_runs() if run.group == "inference"]
    assert np.median([abs(tensor_error(run)) for run in runs]) < 0.05
    assert all(size_of(run).required_gb >= run.peak_gb for run in runs)
