"""The throughput question. The models behind it have tests of their own."""

import pytest
from click.testing import CliRunner

import costcalc
from costcalc.api.throughput import THROUGHPUT
from costcalc.cli import main
from costcalc.schemas.form import nested
from tests.asking import assumed, codes

SERVING = {"gpu": "H100 SXM", "model": "llama-3.1-8b", "input_tokens": 1000, "output_tokens": 250}
TRAINING = {"gpu": "H100 SXM", "gpu_count": 8, "model": "llama-3.1-8b", "task": "training"}


def ask(given, **fields):
    answer = costcalc.throughput(nested({THROUGHPUT.form.resolve(k): v for k, v in (given | fields).items()}))
    assert THROUGHPUT.response().validate(answer) == {}
    return answer


def test_serving_takes_the_largest_batch_that_keeps_the_pace():
    answer = ask(SERVING, min_tokens_per_s=60)
    assert answer["tokens_per_s_per_user"] >= 60
    assert ask(SERVING, batch_size=answer["batch_size"] + 1)["tokens_per_s_per_user"] < 60
    assert answer["output_tokens_per_s"] == pytest.approx(250 * answer["requests_per_s"], 1e-5)
    assert answer["low"] < answer["output_tokens_per_s"] < answer["high"]
    assert assumed(ask(SERVING))["workload.min_tokens_per_s"] == 30


def test_the_curve_runs_from_one_request_to_what_memory_holds():
    answer = ask(SERVING, gpu="4090", batch_size=5000)
    first, last = answer["curve"][0], answer["curve"][-1]
    # 24 GB less 15 of weights hold under 60 requests of 1,250 tokens at 128 kB each.
    assert (first["batch_size"], codes(answer)) == (1, {"batch_limited"})
    assert 20 < answer["batch_size"] == last["batch_size"] < 60
    assert 40 < first["tokens_per_s_per_user"] < 1008 / 15  # the bandwidth over the weights


def test_a_pace_out_of_reach_gives_nothing_and_says_so():
    answer = ask(SERVING, min_tokens_per_s=5000)
    assert (answer["batch_size"], answer["requests_per_s"], codes(answer)) == (0, 0, {"slow_gpu"})
    assert "a lone user" in answer["summary"]


def test_the_count_defaults_to_the_fewest_that_hold_the_model():
    assert ask(SERVING, model="llama-3.1-70b")["gpu_count"] == 2
    assert ask(SERVING, model="llama-3.1-70b", precision="int4")["gpu_count"] == 1


def test_training_is_within_what_the_arithmetic_allows():
    answer = ask(TRAINING, checkpointing=False)
    assert 0.3 < answer["tokens_per_s"] * 6 * 8.03e9 / (8 * 989e12) < 0.6
    assert answer["low"] < answer["tokens_per_s"] < answer["high"]
    assert ask(TRAINING)["tokens_per_s"] == answer["tokens_per_s"]
    assert ask(TRAINING, checkpointing=True)["tokens_per_s"] < 0.85 * answer["tokens_per_s"]


def test_training_short_of_memory_is_answered_with_a_warning():
    answer = ask(TRAINING, gpu="4090", gpu_count=1)
    assert answer["tokens_per_s"] > 0
    assert answer["per_gpu_gb"] > 24
    assert "memory_short" in codes(answer)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        (SERVING | {"gpu": None}, "buy.gpu"),
        (SERVING | {"model": None}, "workload.model"),
        (SERVING | {"output_tokens": None}, "workload.output_tokens"),
        (SERVING | {"task": "llm_generation"}, "workload.task"),
        (SERVING | {"task": "training"}, "workload.input_tokens"),
        (SERVING | {"method": "lora"}, "workload.method"),
        (SERVING | {"context_tokens": 4096}, "workload.context_tokens"),
        (SERVING | {"model": "llama-3.1-70b", "gpu_count": 1}, "buy.gpu_count"),
    ],
)
def test_refusals_name_the_field(fields, field):
    with pytest.raises(costcalc.Refusal) as refused:
        ask(fields)
    assert field in dict(refused.value.errors)


@pytest.mark.parametrize("fields", [SERVING, TRAINING], ids=["serving", "training"])
def test_route_table_and_command_agree(client, fields):
    answer = ask(fields)
    assert client.get("/v1/throughput", query_string=fields).json == answer
    assert answer["basis"] in client.get("/v1/throughput.csv", query_string=fields).text
    curve = client.get("/v1/throughput.csv", query_string=fields | {"table": "curve"}).text
    assert len(curve.splitlines()) == 1 + len(answer["curve"] or ())
    shown = CliRunner().invoke(main, ["throughput", *(f"{name}={value}" for name, value in fields.items())])
    assert answer["summary"] in " ".join(shown.output.split())
