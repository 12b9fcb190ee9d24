"""Questions as buyers ask them, and what a person who knows GPUs expects of the answers."""

import dataclasses

import pytest

from pricing.defaults import Default
from pricing.rows import HardwarePrice
from pricing.snapshots import Update, publish
from tests.asking import ask, assumed, codes, offer, only_offers, refusal

H100 = "h100-sxm5-80gb"
NODE = {"gpu_count": 8, "reference_gpu": "H100"}
CHAT = {"hours_per_day": 4, "model": "gpt-oss-120b", "task": "llm_generation"}


def message(answer, code):
    return next(each["message"] for each in answer["warnings"] if each["code"] == code)


def only_cards(catalog, *cards):
    """Each is a GPU, a price, its listings and their age in days."""
    day = catalog.date.toordinal()
    rows = [
        HardwarePrice(gpu, "used", price, "Made up", catalog.date.fromordinal(day - age), count=count)
        for gpu, price, count, age in cards
    ]
    publish(lambda _: Update({HardwarePrice: rows}))


def test_a_budget_that_buys_nothing_for_the_job_names_the_cheapest_that_would():
    answer = ask(utilization=0.5, budget=100_000, **NODE)
    assert (answer["verdict"], answer["buy"]) == ("rent", None)
    least = int(message(answer, "nothing_to_buy").split("$")[1].split(".")[0].replace(",", ""))
    assert ask(utilization=0.5, budget=least, **NODE)["buy"]
    assert ask(utilization=0.5, budget=least - 2, **NODE)["buy"] is None


def test_what_was_assumed_gives_way_before_the_host_and_the_summary_says_so(catalog):
    only_cards(catalog, ("rtx-3090", 1500, 9, 0), ("rtx-5070", 600, 9, 0))  # a host is 1,200
    picks = {budget: ask(hours_per_week=10, budget=budget) for budget in (599, 600, 1500, 1800, 2700)}
    assert picks.pop(599)["buy"] is None
    assert [each["buy"]["costs"]["purchase"] for each in picks.values()] == [600, 1500, 1800, 2700]
    assert ["a PC is needed" in each["summary"] for each in picks.values()] == [True, True, False, False]
    assert ["not the 24 GB" in each["summary"] for each in picks.values()] == [True, False, True, False]
    assert ask(hours_per_week=10, budget=1400, min_vram_gb=24)["buy"] is None


def test_the_search_buys_nothing_that_leaves_most_of_the_work_to_be_rented(catalog):
    only_cards(catalog, ("rtx-3060-12gb", 300, 9, 0))  # a fifth as fast as the reference
    assert ask(utilization=0.3)["buy"]["gpu"] == "rtx-3060-12gb"
    assert ask(utilization=0.5)["buy"] is None
    assert ask(utilization=0.5, buy_gpu="3060", reference_gpu="4090")["summary"].startswith("The ")


@pytest.mark.parametrize(
    ("count", "age", "winner"), [(2, 90, "rtx-3090"), (1, 0, "rtx-4090"), (9, 91, "rtx-4090")]
)
def test_an_old_or_thin_price_sets_no_verdict(catalog, count, age, winner):
    only_cards(catalog, ("rtx-3090", 500, count, age), ("rtx-4090", 2500, 7, 0))
    assert ask(utilization=0.2)["buy"]["gpu"] == winner
    assert ask(utilization=0.2, buy_gpu="3090")["buy"]["price_count"] == count


def test_tradeoffs_go_past_an_assumed_limit_but_not_a_stated_one():
    only_offers(offer("a", "rtx-3060-12gb", 0.05), offer("b", "rtx-4090", 0.8), offer("c", "rtx-3090", 0.9))
    fields = {"utilization": 0.1, "min_vram_gb": 8, "include": ["tradeoffs"]}
    answer = ask(**fields)
    assert [each["provider"] for each in (answer["rent"], *answer["tradeoffs"]["rent"])] == ["b", "a", "b"]
    assert [each["provider"] for each in ask(**fields, max_slowdown=2)["tradeoffs"]["rent"]] == ["b"]


def test_separate_jobs_get_several_small_machines_and_one_job_one():
    fields = {"utilization": 0.5, "gpu_count": 6, "buy_gpu": "4090", "gpu_price": 2000}
    housed = [ask(**fields, gpus_per_job=each)["buy"] for each in (1, 3, 6)]
    assert [(each["machine"], each["machine_count"]) for each in housed] == [
        ("desktop", 3),
        ("workstation", 2),
        ("server", 1),
    ]
    assert housed[0]["costs"]["purchase"] == 6 * 2000 + 3 * 700 + 6 * 500
    assert "Raise that" in refusal(**fields, gpus_per_job=7)["workload.gpus_per_job"]


def test_fewer_gpus_will_do_if_they_are_as_fast_and_hold_as_much():
    only_offers(*(offer("a", H100, 3 * count, count) for count in (1, 2, 4)), offer("b", "rtx-4090", 90, 8))
    assert ask(utilization=0.5, gpu_count=8)["rent"]["gpu_count"] == 4  # two hold only 160 of the 192 GB
    assert ask(utilization=0.5, gpu_count=8, rent_gpu_count=8)["rent"]["provider"] == "b"


def test_a_spread_job_uses_the_whole_server_unless_the_count_is_fixed():
    fields = {"utilization": 1, "parameters_b": 13, "buy_gpu": "H100"}
    assert "whole_server" not in codes(ask(**fields))
    assert ask(**fields)["buy"]["relative_speed"] > 2
    assert "whole_server" in codes(ask(**fields, buy_gpu_count=3))


def test_a_typical_rent_rests_on_three_providers():
    only_offers(offer("a", "rtx-4090", 0.5), offer("b", "rtx-4090", 0.7))
    assert ask(utilization=0.5)["typical_rent"] is None
    only_offers(offer("a", "rtx-4090", 0.5), offer("b", "rtx-4090", 0.7), offer("c", "rtx-3090", 5))
    typical = ask(utilization=0.5)["typical_rent"]
    assert (typical["providers"], typical["hourly_price"], typical["like_gpus"]) == (3, 0.7, ["rtx-3090"])


def test_selling_costs_money_and_what_is_new_is_used_from_its_first_day():
    fields = {"utilization": 0.5, "system_price": 4000, "power_w": 500, "horizon_months": 12}
    assert ask(**fields)["buy"]["costs"]["resale"] == -4000 * 0.75 * 0.75 * 0.85
    assert ask(**fields, condition="used")["buy"]["costs"]["resale"] == -4000 * 0.75 * 0.85
    assert ask(**fields, resale_value=1000)["buy"]["costs"]["resale"] == -1000
    assert ask(**fields, resale_value=1000, selling_cost=0.1)["buy"]["costs"]["resale"] == -900
    assert ask(hours_total=300, horizon_months=1)["verdict"] == "rent"


def test_rented_storage_adds_disks_to_an_estimated_host_only():
    fields = {"utilization": 0.4, "buy_gpu": "3090", "gpu_price": 1000, "storage_gb": 2000}
    assert ask(**fields)["buy"]["costs"]["purchase"] == 1000 + 1200 + 2000 * 0.15
    assert ask(**fields, host_price=800)["buy"]["costs"]["purchase"] == 1800


def test_a_household_pays_vat_on_the_catalogs_prices_and_never_on_its_own(catalog):
    only_cards(catalog, ("rtx-3090", 1000, 9, 0))
    only_offers(offer("a", "rtx-3090", 1))
    fields = {"utilization": 0.1, "buy_gpu": "3090", "location": "DE", "horizon_months": 1}

    def paid(**more):
        answer = ask(**fields, **more)
        return answer["buy"]["costs"]["purchase"], answer["rent"]["total"]

    assert paid() == pytest.approx((2200 * 1.19, 73 * 1.19))
    assert paid(gpu_price=900, hourly_price=2) == pytest.approx((900 + 1200 * 1.19, 146))
    assert paid(host_price=500) == pytest.approx((1000 * 1.19 + 500, 73 * 1.19))
    assert paid(sector="commercial") == paid(buy_surcharge=0, rent_surcharge=0) == (2200, 73)


def test_a_mini_pc_stands_on_a_desk_and_its_speed_is_said_to_be_assumed():
    for model in ({}, {"precision": 16, "needs_cuda": True}):
        answer = ask(**CHAT, **model, system_price=2200, power_w=140)
        assert (answer["buy"]["costs"]["upkeep"], answer["buy"]["costs"]["colocation"]) == (0, 0)
        assert answer["summary"].startswith("Your machine is assumed")
    assert "speed_assumed" not in codes(ask(**CHAT, system_price=2200, power_w=140, hourly_price=1))


def test_a_model_at_home_runs_as_released_on_unified_memory():
    answer = ask(**CHAT)
    assert answer["buy"]["machine"] == "appliance"
    expected = {"workload.precision": 4, "workload.needs_cuda": False, "workload.pattern": "interactive"}
    assert assumed(answer).items() >= expected.items()
    assert ask(utilization=0.5, task="training")["buy"]["machine"] != "appliance"


@pytest.mark.parametrize(
    ("text", "bits"), [("fp8", 8), ("BF16", 16), ("int4", 4), ("Q4_K_M", 4), ("q8_0", 8)]
)
def test_precision_reads_the_names_of_formats(client, text, bits):
    fields = {"utilization": 0.5, "model": "qwen3-32b", "task": "inference"}
    expected = ask(**fields, precision=bits)["required_gb"]
    assert ask(**fields, precision=text)["required_gb"] == expected
    assert (
        client.get("/v1/compare", query_string=fields | {"precision": text}).json["required_gb"] == expected
    )


def test_an_8_bit_cache_is_half_as_large():
    fields = {"utilization": 0.5, "model": "llama-3.1-8b", "task": "inference", "context_tokens": 65_536}
    full, half = (ask(**fields, kv_precision=bits)["required_gb"] for bits in (16, 8))
    assert full - half == pytest.approx(4, rel=0.11)  # 32 layers × 2,048 numbers × 65,536 tokens, and slack


@pytest.mark.parametrize(
    ("fields", "field", "reading"),
    [
        (NODE | {"hourly_price": 2.5}, "rent.hourly_price", "rent.gpu_hour_price"),
        (NODE | {"gpu_hour_price": 32}, "rent.gpu_hour_price", "whole machine"),
        ({"rent_gpu": "H100", "hourly_price": 2190}, "rent.hourly_price", "write 3 "),
        ({"electricity_price": 30}, "site.electricity_price", "write 0.3"),
        ({"system_price": 9000, "power_w": 1.5}, "buy.power_w", "write 1500"),
        ({"buy_gpu": "H100", "gpu_count": 8, "system_price": 28_000}, "buy.system_price", "buy.gpu_price"),
        ({"storage_gb": 100, "storage_price": 80}, "rent.storage_price", "write 0.08"),
    ],
)
def test_a_slip_is_used_but_named_first(fields, field, reading):
    answer = ask(utilization=0.6, **fields)
    first = answer["warnings"][0]
    assert first["code"] == "implausible_input"
    assert first["message"].startswith(field)
    assert reading in first["message"]
    assert answer["summary"].startswith(f"Check {field}")


@pytest.mark.parametrize(
    "fields", [{"electricity_price": 30, "currency": "JPY"}, NODE | {"hourly_price": 16}]
)
def test_a_plausible_figure_draws_no_such_warning(fields):
    assert "implausible_input" not in codes(ask(utilization=0.6, **fields))


def test_a_quote_per_gpu_is_times_the_count():
    assert ask(utilization=0.5, gpu_hour_price=2.5, **NODE)["rent"]["total"] == 20 * 13_140
    assert "Keep one" in refusal(utilization=0.5, gpu_hour_price=2, hourly_price=2)["rent.gpu_hour_price"]


@pytest.mark.parametrize(
    ("fields", "opening"),
    [
        (
            {"buy_gpu": "3090", "instances": ["p5.48xlarge"]},
            "AWS rents these only 8 at a time, so 7 of the 8",
        ),
        (
            {"buy_gpu": "3090", "buy_gpu_count": 4, "reference_gpu": "H100"},
            "The work is assumed to be that of 4 ×",
        ),
    ],
)
def test_the_summary_leads_with_what_most_limits_it(fields, opening):
    assert ask(utilization=0.15, **fields)["summary"].startswith(opening)


def test_a_term_that_was_searched_but_not_taken_is_not_sent_back():
    fields = {"utilization": 0.3, "plans": ["on_demand", "committed"], "commitment_months": 12, **NODE}
    answer = ask(**fields)
    assert answer["rent"]["plan"] == "on_demand"
    again = ask(
        assumed(answer), **{name: value for name, value in fields.items() if name != "commitment_months"}
    )
    assert again["savings"] == pytest.approx(answer["savings"], abs=0.011)


def test_a_prebuilt_machine_is_named_like_a_gpu():
    bought = ask(utilization=0.5, buy_gpu="tinybox green v2")["buy"]
    assert (bought["gpu"], bought["gpu_count"], bought["costs"]["purchase"]) == ("rtx-pro-6000", 4, 91_000)


def test_a_snapshot_without_the_newer_defaults_answers_as_it_did(catalog):
    newer = ("rule.", "max_slowdown", "used_share_of_new", "disk_price_per_gb", "premium_")
    rows = [
        dataclasses.replace(row, value=0.0) if row.name.endswith("selling_cost") else row
        for row in catalog.rows(Default)
        if not row.name.startswith(newer)
    ]
    publish(lambda _: Update({Default: rows}))
    expected = {"workload.precision": 16, "workload.needs_cuda": True, "workload.pattern": "batch"}
    assert assumed(ask(**CHAT)).items() >= (expected | {"workload.max_slowdown": 1.5}).items()
    bought = ask(utilization=0.5, system_price=4000, power_w=500, horizon_months=12, storage_gb=99)["buy"]
    assert (bought["costs"]["purchase"], bought["costs"]["resale"]) == (4000, -3000)


def test_power_limits_lead_with_what_fits(client):
    asked = "/v1/power-limit?buy.gpu=4090&gpu_count=4&circuit_w=600"
    assert client.get(asked).json["summary"].startswith("The fastest layout on 600 W is 1 card")


def test_a_ranking_shows_owning_and_rented_overflow_apart(client):
    for item in client.get("/v1/rankings?metric=ownership&utilization=0.9").json["items"]:
        buy = item["buy"]
        assert buy["owning_total"] + buy["overflow_total"] == pytest.approx(buy["total"], abs=0.02)
        assert buy["rented_share"] == pytest.approx(max(1 - item["relative_speed"] / 0.9, 0), abs=1e-5)


def test_cards_that_only_hold_a_model_are_set_against_one_that_holds_it_alone():
    only_offers(offer("a", "rtx-3090", 1, 2), offer("b", "rtx-a6000", 0.5))
    fields = CHAT | {"model": "llama-3.1-70b", "precision": 4, "buy_gpu": "3090", "buy_gpu_count": 2}
    assert ask(**fields)["rent"]["gpu_count"] == 1


def test_a_verdict_that_rests_on_a_free_pc_or_less_memory_says_so(catalog):
    only_cards(catalog, ("rtx-5070", 600, 9, 0))
    only_offers(offer("a", "rtx-4090", 1))
    assert (
        "Buy, but only if 12 GB will do and you already have the PC:"
        in ask(hours_per_week=10, budget=700)["summary"]
    )
    assert "Buy, but only if 12 GB will do:" in ask(hours_per_week=60, budget=1900)["summary"]


def test_separate_jobs_keep_their_count_where_more_gpus_gain_nothing():
    assert (
        ask(utilization=0.85, gpu_count=64, gpus_per_job=8, reference_gpu="H100")["rent"]["gpu_count"] == 64
    )


def test_work_past_a_rented_setups_month_is_said_to_take_several():
    only_offers(offer("a", "rtx-3090", 0.5))
    answer = ask(utilization=1)
    assert f"takes {1 / answer['rent']['relative_speed']:.1f} such rented setups" in answer["summary"]


def test_a_budget_for_half_a_cluster_is_told_what_that_half_saves():
    fields = {"utilization": 0.8, "gpu_count": 64, "reference_gpu": "H100", "budget": 1_000_000}
    told, half = ask(**fields), ask(**fields, buy_gpu_count=32)
    assert told["buy"] is None
    assert f"saves ${half['savings']:,.0f} (set buy.gpu_count=32)" in told["summary"]


@pytest.mark.parametrize(("months", "premium_left"), [(12, 0.5), (24, 0), (36, 0)])
def test_a_shortage_premium_fades_over_two_years(months, premium_left):
    fields = {"buy_gpu": "5090", "gpu_price": 5999, "host_price": 0, "condition": "used", "selling_cost": 0}
    resale = ask(utilization=0.5, horizon_months=months, **fields)["buy"]["costs"]["resale"]
    assert resale == -((1999 + 4000 * premium_left) * 0.75 ** (months / 12) // 1)


def test_memory_that_gives_way_for_buying_gives_way_for_renting(catalog):
    only_cards(catalog, ("rtx-5070", 600, 9, 0))
    only_offers(offer("a", "rtx-4090", 1), offer("b", "rtx-4080", 0.3))
    assert ask(hours_per_week=10, budget=1900)["rent"]["gpu"] == "rtx-4080"
    assert ask(hours_per_week=10, budget=1900, min_vram_gb=24)["rent"]["gpu"] == "rtx-4090"


def test_a_reference_with_no_purchase_price_is_pointed_out():
    fields = {"utilization": 0.9, "gpu_count": 8, "task": "inference", "needs_cuda": False}
    assert "No purchase price is known for the MI300X" in ask(**fields, reference_gpu="MI300X")["summary"]


@pytest.mark.parametrize(
    ("code", "open_question", "settled"),
    [
        ("one_job_assumed", {"gpu_count": 8, "buy_gpu": "RTX 3090"}, {"gpus_per_job": 1}),
        (
            "gpus_shared",
            {"gpu_count": 10, "pattern": "interactive", "reference_gpu": "RTX 3060"},
            {"buy_gpu_count": 10, "rent_gpu_count": 10},
        ),
        (
            "dense_assumed",
            {"parameters_b": 671, "precision": 4, "task": "inference"},
            {"model": "deepseek-v3"},
        ),
    ],
)
def test_a_reading_that_was_assumed_is_named_until_it_is_settled(code, open_question, settled):
    question = {"utilization": 0.5} | open_question
    assert (code in codes(ask(**question)), code in codes(ask(**question | settled))) == (True, False)
