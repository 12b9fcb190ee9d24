"""A training run in a buy-or-rent question."""

import csv
import io

import pytest

import costcalc
from costcalc.api.compare import COMPARE
from costcalc.formats.dotted import read_fields
from costcalc.schemas.compare_answer import CompareAnswer
from costcalc.schemas.form import nested
from tests.asking import ask, assumed, codes, dotted, offer, only_offers, refusal

OWN = {
    "workload.train_tokens": 1.8e9,
    "workload.runs": 36,
    "buy.system_price": 9000,
    "buy.tokens_per_s": 5000,
    "buy.power_w": 1000,
    "buy.idle_power_w": 0,
    "buy.upkeep_per_year": 0,
    "buy.resale_value": 0,
    "site.electricity_price": 0.1,
    "site.pue": 1,
    "rent.hourly_price": 4,
    "rent.tokens_per_s": 12_500,
}
QLORA = dotted(model="llama-3.1-8b", method="qlora", train_tokens=5e7, deadline_days=3)
FULL = dotted(model="llama-3.1-8b", method="full", train_tokens=1e11)
H100S = FULL | dotted(buy_gpu="H100 SXM", buy_gpu_count=8, rent_gpu="H100 SXM", rent_gpu_count=8)
QUESTIONS = {
    "own speeds": OWN,
    "qlora": QLORA,
    "full": FULL,
    "named": H100S,
    "pre-training": dotted(model="llama-3.1-70b", train_tokens=2e12, deadline_days=60),
    "many runs": QLORA | dotted(runs=900, budget=3000, location="DE", currency="EUR"),
    "more than a machine does": QLORA | dotted(runs=9000, buy_gpu="4090", buy_gpu_count=1, plans=["spot"]),
    "a price per GPU": FULL | dotted(rent_gpu="H100", gpu_hour_price=2, runs=30),
    "a count for both": dotted(model="llama-3.1-70b", train_tokens=1e9, gpu_count=8),
    "nothing to buy": FULL | dotted(budget=5000),
}


def steady(side, **workload):
    request = {"buy": {name: side[name] for name in ("gpu", "gpu_count")}, "workload": workload}
    return costcalc.throughput(request)["tokens_per_s"]


def test_own_speeds_need_no_model_and_bear_no_allowance():
    """A run is 100 hours owned and 40 rented: 9,000 + 3,600 kWh × 0.10, against 1,440 h × 4."""
    answer = ask(OWN, restart_share=0.5)
    buy, rent = answer["buy"], answer["rent"]
    assert (buy["total"], buy["busy_hours"], buy["tokens_per_s"]) == (9360, 3600, 5000)
    assert (rent["total"], rent["billed_hours"], rent["tokens_per_s"]) == (5760, 1440, 12_500)
    assert (buy["run_days"], rent["run_days"]) == pytest.approx((100 / 24, 40 / 24), rel=1e-5)
    assert buy["speed_basis"] == rent["speed_basis"] == "given"
    # Each run saves 160 - 10, so 60 of them repay the machine.
    assert answer["summary"] == (
        "Rent: the setup of your quote does a run in 40 hours, for $160 each: $5,760 for 36 runs "
        "over 3 years. Buying the machine would take 4.2 days a run and cost $9,360 over 3 years. "
        "Owning pays from 61 runs in that time."
    )


def test_runs_cost_what_their_hours_do():
    fields = dotted(discount_rate=0.08, tax_rate=0.2, lead_time_months=4, storage_gb=100)
    in_hours = {name: value for name, value in OWN.items() if "tokens" not in name and "runs" not in name}
    expected = ask(in_hours | fields, hours_total=3600, rent_relative_speed=2.5, include=["timeline"])
    answer = ask(OWN | fields, include=["timeline"])
    for member in ("savings", "break_even", "timeline"):
        assert answer[member] == expected[member]


def test_a_modelled_speed_is_the_steady_one_less_the_allowance():
    usual, given = ask(H100S), ask(H100S, restart_share=0.5)
    rate = steady(usual["buy"], model="llama-3.1-8b")
    assert 0.1 < assumed(usual)["workload.restart_share"] < 0.44
    assert usual["buy"]["tokens_per_s"] == pytest.approx(
        rate / (1 + assumed(usual)["workload.restart_share"]), 1e-5
    )
    assert given["rent"]["tokens_per_s"] == pytest.approx(rate / 1.5, 1e-5)
    assert given["rent"]["billed_hours"] == pytest.approx(1e11 * 1.5 / rate / 3600, 1e-5)


@pytest.mark.parametrize("name", QUESTIONS)
def test_assumptions_sent_back_give_the_same_totals(name):
    answer = ask(QUESTIONS[name], include=["timeline", "sensitivity", "risk", "tradeoffs"])
    assert CompareAnswer().validate(answer) == {}
    again = ask(QUESTIONS[name] | assumed(answer))
    assert again["utilization"] == answer["utilization"]
    assert "memory_short" not in codes(answer) | codes(again)
    for side in ("buy", "rent"):
        assert (again[side] or {}).get("total") == pytest.approx((answer[side] or {}).get("total"), abs=0.011)


@pytest.mark.parametrize("tokens", [1e7, 1e9, 1e11, 1e13])
def test_both_sides_meet_the_deadline_and_a_longer_one_never_costs_more(tokens):
    totals = {"buy": [], "rent": []}
    for days in (5, 20, 80):
        answer = ask(FULL, train_tokens=tokens, deadline_days=days)
        for side, found in totals.items():
            assert all(each["run_days"] <= days for each in (answer[side], *answer["alternatives"][side]))
            assert answer[side]["run_days"] == pytest.approx(
                tokens / answer[side]["tokens_per_s"] / 86_400, 2e-5
            )
            found.append(answer[side]["total"])
    assert all(found == sorted(found, reverse=True) for found in totals.values())


def test_the_count_of_a_named_gpu_is_searched():
    answer = ask(FULL, train_tokens=1e12, buy_gpu="H100 SXM", rent_gpu="H100 SXM", gpu_hour_price=2)
    count = answer["buy"]["gpu_count"]
    assert answer["buy"]["run_days"] <= 30
    assert answer["rent"]["gpu_count"] == count
    assert answer["rent"]["hourly_price"] == 2 * count
    fewer = ask(FULL, train_tokens=1e12, buy_gpu="H100 SXM", buy_gpu_count=count - 8)
    assert fewer["buy"]["run_days"] > 30 >= fewer["rent"]["run_days"]
    assert "deadline_missed" in codes(fewer)
    assert fewer["summary"].startswith("A run takes")


def test_one_sides_count_does_not_bind_the_other():
    question = FULL | dotted(min_vram_gb=80, rent_gpu="H100 SXM")
    assert ask(question, rent_gpu_count=64)["buy"]["total"] == pytest.approx(
        ask(question)["buy"]["total"], 1e-5
    )


def test_a_stated_deadline_never_gives_way_but_an_assumed_one_does_and_says_so():
    question = dotted(model="llama-3.1-8b", method="qlora", train_tokens=1e10, budget=2500)
    assert ask(question, deadline_days=30)["buy"] is None
    answer = ask(question)
    assert answer["buy"]["run_days"] > 30
    assert "misses the assumed deadline" in answer["summary"]
    assert ask(question, train_tokens=1e11)["buy"] is None
    assert "workload.deadline_days" in refusal(FULL, train_tokens=1e15, deadline_days=1)


def test_checkpointing_is_only_where_memory_needs_it():
    only_offers(offer("lambda", "h100-sxm5-80gb", 3))
    question = QLORA | dotted(context_tokens=8192, buy_gpu="4090", buy_gpu_count=1, restart_share=0)
    workload = {"model": "llama-3.1-8b", "method": "qlora", "context_tokens": 8192}
    answer, always = ask(question), ask(question, checkpointing=True)
    assert (answer["buy"]["checkpointing"], answer["rent"]["checkpointing"]) == (True, False)
    assert answer["rent"]["tokens_per_s"] == pytest.approx(
        steady(answer["rent"], **workload, checkpointing=False), 1e-5
    )
    assert always["rent"]["tokens_per_s"] < answer["rent"]["tokens_per_s"] / 1.2
    assert "workload.model" not in refusal(question, memory_saver="magic")
    assert ask(question, checkpointing=False)["buy"] is None


def test_savers_and_checkpointing_bear_on_memory():
    def needed(**workload):
        return costcalc.memory({"workload": {"model": "llama-3.1-8b", **workload}})["required_gb"]

    # 8.03 billion parameters, at 4 bytes of optimizer each instead of 12.
    assert needed() - needed(memory_saver="pure_16bit") == pytest.approx(8.03e9 * 8 / 2**30, rel=0.1)
    assert needed(checkpointing=False) > needed(checkpointing=True) == needed()


def test_tradeoffs_give_days_against_cost():
    for setups in ask(FULL, include=["tradeoffs"])["tradeoffs"].values():
        days, totals = ([each[name] for each in setups] for name in ("run_days", "total"))
        assert len(days) > 3
        assert days == sorted(days, reverse=True)
        assert totals == sorted(totals)
    stated = ask(FULL, deadline_days=10, include=["tradeoffs"])["tradeoffs"]
    assert max(each["run_days"] for each in stated["buy"] + stated["rent"]) <= 10


def test_a_verdict_inside_the_models_error_says_what_to_measure():
    answer = ask(H100S, runs=19)
    assert abs(answer["savings"]) > 0.1 * answer["buy"]["total"]
    (message,) = (each["message"] for each in answer["warnings"] if each["code"] == "close_call")
    assert "buy.tokens_per_s and rent.tokens_per_s" in message
    assert "close_call" not in codes(ask(H100S | assumed(answer), runs=19)) | codes(ask(H100S))


def test_a_mixture_is_said_to_be_little_measured():
    assert "mixture_unmeasured" in codes(ask(QLORA, model="mixtral-8x7b")) - codes(ask(QLORA))


def test_sensitivity_moves_tokens_and_their_speeds_as_a_request_would():
    answer = ask(H100S, runs=19, include=["sensitivity"])
    swings, held = {each["field"]: each for each in answer["sensitivity"]}, H100S | assumed(answer)
    assert "workload.utilization" not in swings
    for field in ("workload.train_tokens", "buy.tokens_per_s", "rent.tokens_per_s"):
        moved = ask(held | {field: swings[field]["high"]}, runs=19)
        assert moved["savings"] == pytest.approx(swings[field]["savings_high"], abs=2)
    (flip,) = (
        each["flips_at"]
        for each in ask(OWN, include=["sensitivity"])["sensitivity"]
        if each["input"] == "train_tokens"
    )
    assert flip == pytest.approx(1.8e9 * 60 / 36)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"workload.train_tokens": 1e9}, "workload.model"),
        (OWN | {"rent.tokens_per_s": None}, "workload.model"),
        (QLORA | {"workload.utilization": 0.5}, "workload.train_tokens"),
        (QLORA | {"workload.task": "inference"}, "workload.task"),
        (QLORA | {"buy.tokens_per_s": 900}, "buy.tokens_per_s"),
        (QLORA | {"rent.hourly_price": 2}, "rent.tokens_per_s"),
        (OWN | {"buy.relative_speed": 1}, "buy.relative_speed"),
        ({"workload.utilization": 0.5, "workload.runs": 2}, "workload.runs"),
        (OWN | {"include": ["risk"], "ranges.utilization_low": 0.1}, "ranges.utilization_low"),
        (
            dotted(utilization=0.5, parameters_b=8, task="inference", checkpointing=True),
            "workload.checkpointing",
        ),
    ],
)
def test_refusals_name_the_field(fields, field):
    assert field in refusal(fields)


@pytest.mark.parametrize("question", ["rankings", "upgrade", "fleet", "power_limit", "memory"])
def test_other_questions_refuse_a_run(question):
    with pytest.raises(costcalc.Refusal) as refused:
        getattr(costcalc, question)(nested(QLORA))
    assert "/v1/compare" in dict(refused.value.errors)["workload.train_tokens"]


@pytest.mark.parametrize(
    ("text", "tokens"), [("50M", 5e7), ("1.1B", 1.1e9), ("5 billion tokens", 5e9), ("1,5t", 1.5e12)]
)
def test_tokens_are_read_as_people_write_them(text, tokens):
    checked = read_fields(COMPARE.form, [("parameters_b", "8B"), ("train_tokens", text)])
    assert (checked.request.workload.train_tokens, checked.request.workload.parameters_b) == (tokens, 8)


def test_a_query_and_a_batch_ask_the_same(client):
    days = ask(QLORA)["rent"]["run_days"]
    query = "model=llama-3.1-8b&method=qlora&train_tokens=50,000,000&deadline_days=3 days&field=rent.run_days"
    assert float(client.get(f"/v1/compare?{query}").text) == days
    file = b"model,method,train_tokens,deadline_days\nllama-3.1-8b,qlora,5e7,3\n"
    (row,) = csv.DictReader(
        io.StringIO(client.post("/v1/batch", data={"file": (io.BytesIO(file), "a.csv")}).text)
    )
    assert float(row["rent.run_days"]) == days
    assert row["error"] == ""


@pytest.mark.parametrize(
    ("method", "saver", "host_gb"),
    [("full", "offload_optimizer", 105), ("full", "offload_all", 120), ("lora", "offload_all", 15)],
)
def test_offloading_tells_what_it_takes_of_the_host(method, saver, host_gb):
    """8.03 billion parameters, of 14, 16 and 2 bytes."""
    answer = ask(FULL, method=method, memory_saver=saver, train_tokens=1e8)
    assert "host_memory" in codes(answer)
    assert f"about {host_gb} GB of host memory" in str(answer["warnings"])
    assert answer["summary"].startswith("Offloading") == (method == "full")


def test_a_single_run_is_also_priced_as_if_done_now():
    """40 hours at $4 are within the credits, which pay only a third of a run spread over three years."""
    answer = ask(OWN, runs=1, credits=1000)
    assert answer["rent"]["total"] == pytest.approx(160 * 2 / 3, abs=0.01)
    assert answer["summary"].endswith("spread over 3 years; done now, the run costs $0.00.")
    assert "run_spread" not in codes(ask(OWN, runs=1)) | codes(ask(OWN, credits=1000))


def test_a_model_released_at_4_bits_is_said_to_train_only_adapters():
    run = dotted(model="gpt-oss-20b", train_tokens=1e9)
    assert "only adapters are trained" in str(ask(run)["warnings"])
    assert "method_assumed" not in codes(ask(run, method="qlora"))


def test_a_deadline_out_of_reach_is_told_in_days():
    eight = FULL | dotted(gpu_count=8)
    fastest = ask(eight, include=["tradeoffs"])["tradeoffs"]["rent"][-1]["run_days"]
    message = refusal(eight, deadline_days=0.1)["workload.deadline_days"]
    assert f"a run takes {fastest:.1f} days even on the fastest setup" in message


@pytest.mark.parametrize("named", [{}, dotted(buy_gpu="3090", rent_gpu="3090")])
def test_activations_that_no_count_of_gpus_divides_are_named(named):
    message = refusal(FULL | named, context_tokens=200_000 if named else 1_000_000)["workload.model"]
    assert "GB on each GPU, however many share the work" in message


@pytest.mark.parametrize("deadline_days", [0.5, 3, 20])
def test_the_counts_left_unpriced_hold_nothing_cheaper(deadline_days):
    answer = ask(FULL, deadline_days=deadline_days, include=["tradeoffs"])
    assert answer["rent"]["total"] == min(each["total"] for each in answer["tradeoffs"]["rent"])
