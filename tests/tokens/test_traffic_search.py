"""Serving in tokens: the search for replicas and APIs, and each way to ask."""

import math
import random

import pytest
from click.testing import CliRunner

import costcalc
from costcalc import Refusal
from costcalc.api.compare import COMPARE
from costcalc.cli import main
from costcalc.formats.dotted import read_fields
from costcalc.schemas.compare_answer import CompareAnswer
from pricing.catalog import bundled_catalog
from pricing.defaults import Default, defaults
from pricing.rows import ApiPrice
from pricing.snapshots import Update, load_catalog, publish
from tests.asking import ask, assumed, codes, offer, only_offers, refusal
from tests.tables import records

SMALL = {"workload.model": "llama-3.1-8b", "workload.requests_per_day": 100_000}
SIDES = ("buy", "rent", "api")


def only_apis(**input_prices):
    date = load_catalog().date
    rows = [
        ApiPrice(name, "llama-3.1-8b", price, None, 0, "Made up", date)
        for name, price in input_prices.items()
    ]
    publish(lambda catalog: Update({ApiPrice: rows}))


def some_question(seed):
    draw = random.Random(seed)
    extras = {
        "workload.spare_replicas": 1,
        "workload.service_hours_per_day": 10,
        "workload.precision": draw.choice((4, 8)),
        "workload.use": draw.choice(("rag", "coding_agent", "extraction")),
        "workload.min_tokens_per_s": draw.choice((10, 60)),
        "site.location": draw.choice(("DE", "GB", "US-TX")),
        "site.sector": "residential",
        "site.circuit_w": 20_000,
        "currency": "EUR",
        "buy.gpu": draw.choice(("H100", "RTX 4090", "L40S")),
        "buy.gpu_count": draw.choice((1, 2, 8)),
        "buy.budget": 10 ** draw.uniform(2.7, 6),
        "buy.lead_time_months": 2,
        "buy.power_limit_w": 400,
        "buy.host_price": 1500,
        "rent.gpu": draw.choice(("H100", "A100", "B200")),
        "rent.gpu_count": draw.choice((2, 4)),
        "rent.plans": [draw.choice(("spot", "committed"))],
        "rent.storage_gb": 500,
        "finance.tax_rate": 0.2,
    }
    return {
        "workload.model": draw.choice(("llama-3.1-8b", "llama-3.3-70b", "gpt-oss-120b", "deepseek-r1")),
        "workload.requests_per_day": round(10 ** draw.uniform(3, 7.7)),
        **dict(draw.sample(list(extras.items()), 5)),
    }


@pytest.mark.parametrize("seed", range(60))
def test_replicas_carry_the_peak_and_assumptions_sent_back_give_the_same_totals(seed):
    given = some_question(seed)
    answer = ask(given | {"include": ["timeline", "tradeoffs"] + ["risk", "sensitivity"] * (seed < 8)})
    assert CompareAnswer().validate(answer) == {}
    peak = 2 * given["workload.requests_per_day"] / 3600 / given.get("workload.service_hours_per_day", 24)
    for side in filter(None, (answer["buy"], answer["rent"], *answer["alternatives"]["buy"])):
        spare = given.get("workload.spare_replicas", 0)
        assert side["replicas"] == math.ceil(peak / side["capacity_requests_per_s"]) + spare
        assert side["gpu_count"] >= side["replicas"] * side["gpus_per_replica"]
        assert side["gpus_per_replica"] * side["vram_gb"] > 0.9 * answer["required_gb"]
    if answer["buy"]:
        assert answer["buy"]["costs"]["purchase"] <= given.get("buy.budget", math.inf)
    again = ask(given | assumed(answer))
    for side in SIDES:
        assert (again[side] and again[side]["total"]) == (
            answer[side] and pytest.approx(answer[side]["total"])
        )


def test_the_capacity_is_that_of_the_throughput_question():
    replica = {"model": "llama-3.3-70b", "precision": 8, "input_tokens": 900, "output_tokens": 300}
    setup = {"gpu": "h100-sxm5-80gb", "gpu_count": 4}
    alone = costcalc.throughput({"workload": replica, "buy": setup})["requests_per_s"]
    buy = costcalc.compare({"workload": replica | {"requests_per_s": 20}, "buy": setup})["buy"]
    assert buy["capacity_requests_per_s"] == pytest.approx(alone, rel=1e-3)


def test_a_named_gpu_that_cannot_hold_the_model_is_told_of():
    answer = ask(SMALL | {"workload.model": "llama-3.3-70b", "buy.gpu": "RTX 3090", "buy.gpu_count": 2})
    assert answer["buy"] is None
    assert "RTX 3090 is not compared" in answer["summary"]


def test_an_old_snapshot_takes_the_bundled_uses_and_api_prices():
    bundled = bundled_catalog()
    rows = [row for row in bundled.rows(Default) if not row.name.startswith(("use.", "range.api_"))]
    old = publish(lambda catalog: Update({Default: rows, ApiPrice: []}))
    assert "use.chat.input_tokens" not in defaults(old)
    answer, today = (ask(SMALL, catalog=each.id, include=["risk"]) for each in (old, bundled))
    assert assumed(answer)["workload.input_tokens"] == 1155
    assert (answer["api"], answer["risk"]) == (today["api"], today["risk"])


def test_replicas_are_packed_into_whole_instances():
    only_offers(offer("aws", "h100-sxm5-80gb", 40, gpu_count=8))
    measured = {"rent.gpu": "H100", "rent.gpu_count": 2, "rent.capacity_requests_per_s": 0.5}
    rent = ask(SMALL | measured)["rent"]  # a peak of 2.3 a second
    assert (rent["replicas"], rent["instance_count"], rent["gpu_count"]) == (5, 2, 16)
    assert rent["total"] == pytest.approx(2 * 40 * 730 * 36)


def test_modules_are_bought_by_the_server():
    buy = ask(SMALL | {"buy.gpu": "h100-sxm5-80gb", "buy.capacity_requests_per_s": 0.25})["buy"]
    assert (buy["replicas"], buy["machine_count"], buy["gpu_count"]) == (10, 2, 16)


def test_a_priced_server_is_one_replica_unless_it_is_split():
    quote = SMALL | {"workload.requests_per_day": 2e7, "buy.gpu": "h100-sxm5-80gb", "buy.gpu_count": 8}
    whole, split = (
        ask(quote, system_price=250_000),
        ask(quote | {"buy.gpus_per_replica": 1}, system_price=250_000),
    )
    assert whole["buy"]["costs"]["purchase"] == 250_000 * whole["buy"]["replicas"]
    assert split["buy"]["costs"]["purchase"] == 250_000 * math.ceil(split["buy"]["replicas"] / 8)
    assert "large_replica" in codes(whole) - codes(split)


def test_the_search_takes_nothing_that_the_weights_fill():
    answer = ask(model="deepseek-v3", requests_per_day=1000)  # 671 GB, which eight cards of 80 only just hold
    assert min(answer[side]["gpus_per_replica"] * answer[side]["vram_gb"] for side in ("buy", "rent")) > 640


def test_a_large_service_stands_in_racks_without_geforce_cards():
    buy = ask(SMALL | {"workload.requests_per_day": 5e7})["buy"]
    assert buy["machine"].endswith("server")
    assert not buy["gpu"].startswith(("rtx-30", "rtx-40", "rtx-50"))


def test_an_assumed_pace_gives_way_and_a_stated_one_does_not():
    slow = {"workload.model": "llama-3.3-70b", "workload.requests_per_day": 500, "workload.precision": 4}
    slow |= {"buy.gpu": "rtx-a6000", "buy.gpu_count": 1}  # reads 37 GB a token at 768 GB/s
    answer = ask(slow)
    assert answer["buy"]["tokens_per_s"] < 21
    assert "not the 30 assumed" in answer["summary"]
    assert ask(slow, min_tokens_per_s=30)["buy"] is None


@pytest.mark.parametrize(
    ("median", "said"),
    [(50, "But 2 of 5 API providers would win"), (0.003, "Cheaper still would be 2 of 5 API providers")],
)
def test_cheaper_providers_are_counted_right_after_the_verdict(median, said):
    only_apis(deepinfra=0.001, novita=0.002, together=median, groq=60, nebius=70)
    monthly = 100 * 0.001 * 365 / 12  # SMALL has 100 million input tokens a day
    second = ask(SMALL, input_tokens=1000)["summary"].split(". ")[1]
    assert second.startswith(f"{said}, from ${monthly:.2f} a month at DeepInfra")


def test_the_median_provider_is_taken_and_the_cheapest_is_an_alternative():
    only_apis(groq=0.3, together=0.2, deepinfra=0.001)
    answer = ask(SMALL, input_tokens=1000)
    assert (answer["api"]["provider"], answer["api"]["total"]) == ("together", pytest.approx(20 * 3 * 365))
    assert [each["provider"] for each in answer["alternatives"]["api"]] == ["deepinfra", "groq"]
    assert "cheaper_api" in codes(answer)
    assert ask(SMALL | {"api.providers": "Groq"})["api"]["provider"] == "groq"
    assert ask(SMALL | {"workload.model": "qwen3-32b"})["api"] is None


def test_a_household_pays_vat_on_listed_prices_only():
    only_apis(groq=0.2)
    home = SMALL | {"site.location": "DE", "site.sector": "residential", "workload.input_tokens": 1000}
    assert ask(home)["api"]["total"] == pytest.approx(20 * 3 * 365 * 1.19)
    assert ask(home, input_price=0.2, output_price=0)["api"]["total"] == pytest.approx(20 * 3 * 365)


def test_another_model_is_warned_of_and_an_unknown_one_refused():
    assert "api_model_differs" in codes(ask(SMALL | {"api.model": "Claude Sonnet 4.6"}))
    assert "api_model_differs" not in codes(ask(SMALL | {"api.model": "Llama 3.1 8B"}))
    assert list(refusal(SMALL | {"api.model": "no such", "api.providers": "none"})) == [
        "api.model",
        "api.providers",
    ]


def test_inside_the_speed_models_error_no_winner_is_named():
    busy = SMALL | {"workload.requests_per_day": 2e7, "buy.budget": 100, "rent.gpu": "h100-sxm5-80gb"}
    busy |= {"workload.input_tokens": 1000, "workload.output_tokens": 200, "workload.cached_share": 0.25}
    rent = ask(busy)["rent"]

    def at(times):
        price = times * rent["per_million_tokens"]
        return busy | {"api.input_price": price, "api.output_price": price}

    close = ask(at(1.2))
    (message,) = (each["message"] for each in close["warnings"] if each["code"] == "close_call")
    assert (close["verdict"], "Too close to call" in close["summary"]) == ("rent", True)
    assert "Rent:" not in close["summary"]
    assert "--random-input-len 750 --random-prefix-len 250 --random-output-len 200" in message
    assert "close_call" not in codes(ask(at(5)))
    measured = ask(at(1.2) | {"rent.capacity_requests_per_s": rent["capacity_requests_per_s"]})
    assert ("close_call" in codes(measured), "Rent:" in measured["summary"]) == (False, True)


def test_buying_is_named_where_other_gpus_would_win_at_their_low_end():
    """Two cards that share a model over PCIe are cheapest, and could be several times slower."""
    question = {"workload.model": "gpt-oss-120b", "workload.requests_per_day": 200_000}
    question |= {"workload.input_tokens": 1000, "workload.output_tokens": 200}
    answer = ask(question)
    assert answer["summary"].startswith("Buy:")
    assert codes(answer) & {"close_call", "measure_first"} == {"measure_first"}
    (message,) = (each["message"] for each in answer["warnings"] if each["code"] == "measure_first")
    assert "vllm bench serve" in message
    assert "or take 2 × RTX PRO 6000 Max-Q" in message
    replica = {"gpu": "rtx-pro-6000-max-q", "gpu_count": 1}
    served = {"model": "gpt-oss-120b", "input_tokens": 1000, "output_tokens": 200}
    low = costcalc.throughput({"buy": replica, "workload": served})["low"] / 200
    measured = {f"buy.{name}": value for name, value in replica.items()} | {
        "buy.capacity_requests_per_s": low
    }
    assert ask(question | measured)["verdict"] == "buy"
    no_other = ask(question | {"buy.budget": answer["buy"]["costs"]["purchase"]})
    assert codes(no_other) & {"close_call", "measure_first"} == {"close_call"}


@pytest.mark.parametrize(("times", "leads"), [(0.4, False), (0.6, True)])
def test_idle_gpus_lead_only_where_they_could_have_cost_the_verdict(times, leads):
    half_idle = {"workload.model": "llama-3.3-70b", "workload.requests_per_day": 100_000}
    half_idle |= {"buy.gpu": "h100-sxm5-80gb", "buy.gpus_per_replica": 4, "rent.gpu": "b300-sxm"}
    half_idle |= {"rent.surcharge": 1}
    price = times * ask(half_idle)["buy"]["per_million_tokens"]
    answer = ask(half_idle | {"api.input_price": price, "api.output_price": price})
    assert "whole_server" in codes(answer)
    assert answer["summary"].startswith("Of the 8 GPUs") == leads


def test_a_pace_that_no_gpus_reach_is_not_promised_of_the_api():
    answer = ask(SMALL | {"workload.min_tokens_per_s": 2000})
    assert answer["summary"].endswith("2000 tokens a second: check that the API does.")
    assert "served_at_16_bits" not in codes(answer)


def test_every_way_to_ask_gives_the_same_answer(client):
    answer, query = ask(SMALL), "model=llama-3.1-8b&requests_per_day=100000"
    assert client.get(f"/v1/compare?{query}").json == answer
    (row,) = records(client.get(f"/v1/compare.csv?{query}").data)
    batch = client.post(
        "/v1/batch", data=b"model,requests_per_day,utilization\nllama-3.1-8b,100000,\n,,0.5\n"
    )
    in_tokens, in_hours = records(batch.data)
    assert float(row["api.total"]) == float(in_tokens["api.total"]) == answer["api"]["total"]
    assert (in_hours["api.total"], in_hours["error"]) == ("", "")
    listed = records(client.get(f"/v1/compare.csv?{query}&table=api_alternatives").data)
    assert listed[0]["provider"] == answer["alternatives"]["api"][0]["provider"]
    shown = CliRunner().invoke(
        main, ["compare", *query.split("&"), "include=timeline,risk,sensitivity,tradeoffs"]
    )
    assert (shown.exit_code, f"${answer['api']['total']:,.0f}" in shown.output) == (0, True)


@pytest.mark.parametrize("route", ["rankings", "upgrade", "power-limit"])
def test_what_cannot_take_traffic_says_so(client, route):
    response = client.get(f"/v1/{route}?model=llama-3.1-8b&requests_per_day=1000")
    assert "not take traffic" in response.json["errors"][0]["message"]


def test_an_api_is_refused_by_other_questions_in_json_too():
    with pytest.raises(costcalc.Refusal, match="not take traffic"):
        costcalc.rankings({"api": {"model": "gpt-oss-120b"}})


def test_a_closed_model_is_pointed_to_the_api():
    with pytest.raises(Refusal, match=r"Give it as api\.model"):
        ask({"workload.model": "GPT-4o", "workload.requests_per_day": 5000})


@pytest.mark.parametrize("text", ["200,000", "200k", "0.2M", "0.2 million requests"])
def test_a_days_requests_as_people_write_them(text):
    pairs = [("model", "llama-3.1-8b"), ("requests_per_day", text), ("input_tokens", "1,500")]
    workload = read_fields(COMPARE.form, pairs).request.workload
    assert (workload.requests_per_day, workload.input_tokens) == (200_000, 1500)


def test_an_api_is_named_as_people_know_it():
    assert ask(SMALL | {"api.providers": "deepinfra"})["api"]["provider_name"] == "DeepInfra"


def test_a_card_without_the_format_is_said_to_serve_in_16_bits():
    answer = ask(SMALL | {"workload.precision": 4, "buy.gpu": "H100", "rent.gpu": "B200"})
    (message,) = (each["message"] for each in answer["warnings"] if each["code"] == "precision_fallback")
    assert message == "The H100 SXM has no FP4: it stores 4-bit weights and runs them in 16-bit arithmetic."
