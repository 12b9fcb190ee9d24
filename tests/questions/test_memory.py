import pytest

import costcalc
from costcalc.api.compare import COMPARE
from costcalc.api.memory import MEMORY
from tests.asking import codes
from tests.questions.cards import answer, refused

LLAMA_70B = "model=llama-3.1-70b precision=4 task=llm_generation"


def setups(query):
    return {setup["gpu"]: setup for setup in answer(MEMORY, query)["setups"]}


def test_llama_70b_at_4_bits_fits_two_24_gb_cards_and_not_one():
    found = setups(LLAMA_70B)
    assert [found[gpu]["gpu_count"] for gpu in ("rtx-3090", "rtx-4090", "rtx-a6000")] == [2, 2, 1]
    assert "2 GPUs of 24 GB" in answer(MEMORY, LLAMA_70B)["summary"]


def test_the_parts_add_up_and_match_hand_arithmetic():
    found = answer(MEMORY, "model=llama-3.1-8b task=inference context_tokens=8192 batch_size=4")
    assert sum(found["parts"].values()) == pytest.approx(found["required_gb"], rel=1e-5)
    assert found["parts"]["weights"] == pytest.approx(8.03e9 * 2 / 2**30, rel=1e-3)
    assert found["parts"]["kv_cache"] == 4 * 8192 * 32 * (2 * 8 * 128) * 2 / 2**30


def test_setups_hold_the_model_and_the_smallest_come_first():
    found = list(setups("parameters_b=30 method=lora").values())
    assert all(setup["per_gpu_gb"] <= setup["vram_gb"] for setup in found)
    sizes = [(setup["gpu_count"], setup["vram_gb"]) for setup in found]
    assert sizes == sorted(sizes)


def test_a_setup_is_what_compare_would_buy():
    setup, compared = (
        setups(LLAMA_70B)["rtx-3090"],
        answer(COMPARE, f"{LLAMA_70B} utilization=0.5 buy.gpu=3090"),
    )
    assert setup["gpu_count"] == compared["buy"]["gpu_count"]
    assert setup["tokens_per_s"] == pytest.approx(compared["buy"]["tokens_per_s"], rel=1e-5)
    assert answer(MEMORY, LLAMA_70B)["required_gb"] == compared["required_gb"]


def test_filters():
    assert min(setup["tokens_per_s"] for setup in setups(f"{LLAMA_70B} min_tokens_per_s=30").values()) >= 30
    assert max(setup["price"] for setup in setups(f"{LLAMA_70B} budget=3000").values()) <= 3000
    assert {"p40", "mi300x"}.isdisjoint(setups(f"{LLAMA_70B} needs_cuda=true"))
    assert "mi300x" in setups(LLAMA_70B)
    assert set(setups(f"{LLAMA_70B} gpus=P40")) == {"p40"}


def test_own_prices_count_against_the_budget():
    assert setups(f"{LLAMA_70B} budget=1500 gpu_prices=3090:700")["rtx-3090"]["price"] == 1400


def test_a_close_fit_is_marked():
    found = setups(LLAMA_70B)
    assert (found["rtx-3060-12gb"]["close_fit"], found["rtx-3090"]["close_fit"]) == (True, False)


def test_assuming_training_says_what_running_the_model_takes():
    found, running = answer(MEMORY, "model=llama-3.1-70b precision=4"), answer(MEMORY, LLAMA_70B)
    (message,) = [each["message"] for each in found["warnings"] if each["code"] == "task_assumed"]
    assert f"{running['required_gb']:.1f} GB" in message
    assert "task_assumed" not in codes(running)
    assert not any(each["field"].startswith("finance") for each in found["assumptions"])


@pytest.mark.parametrize(
    ("query", "field", "remedy"),
    [
        ("precision=4", "workload.model", "parameters_b"),
        ("model=lama-3.1-70b", "workload.model", "llama-3.1-70b"),
        ("parameters_b=5000 context_tokens=10000000", "workload.parameters_b", "Lower"),
        ("model=llama-3.1-70b task=inference method=lora", "workload.method", "training"),
        (f"{LLAMA_70B} min_tokens_per_s=9999", "workload.min_tokens_per_s", "Lower"),
        (f"{LLAMA_70B} finance.tax_rate=0.2", "finance.tax_rate", "no bearing"),
    ],
)
def test_a_refusal_names_the_field_and_what_would_work(query, field, remedy):
    assert remedy in refused(MEMORY, query)[field]


def test_the_route_and_the_function_agree(client):
    found = costcalc.memory({"workload": {"parameters_b": 13}})
    assert client.get("/v1/memory?parameters_b=13").json == found
    assert float(client.get("/v1/memory?parameters_b=13&field=required_gb").text) == found["required_gb"]
    assert len(client.get("/v1/memory.csv?parameters_b=13").text.splitlines()) == len(found["setups"]) + 1


def test_the_caches_precision_is_not_silently_ignored_in_training():
    assert "field_unused" in codes(answer(MEMORY, "model=llama-3.1-8b task=training kv_precision=8"))
