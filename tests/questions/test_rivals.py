"""What the answer says of the setups that it did not pick. Each figure is checked by asking for it."""

import pytest

import costcalc
from pricing.defaults import Default
from pricing.snapshots import Update, publish
from tests.asking import ask, assumed, codes, offer, only_offers
from tests.questions.test_buyers import H100, NODE, message, only_cards

CHAT = {"hours_per_day": 4, "task": "llm_generation"}


def dollars(side):
    return f"${side['total']:,.0f}"


def without_default(catalog, name):
    rows = [row for row in catalog.rows(Default) if row.name != name]
    publish(lambda _: Update({Default: rows}))


def test_assumed_memory_gives_way_by_half_before_it_gives_way_altogether(catalog):
    only_cards(catalog, ("rtx-5060", 100, 9, 0), ("rtx-5070", 700, 9, 0), ("rtx-3090", 1500, 9, 0))
    picks = [ask(hours_per_week=5, host_price=0, budget=most)["buy"] for most in (699, 700, 1500)]
    assert [pick["vram_gb"] for pick in picks] == [8, 12, 24]
    without_default(catalog, "rule.memory_gives_way_by_half")
    assert ask(hours_per_week=5, host_price=0, budget=700)["buy"]["vram_gb"] == 8


def test_a_budget_spent_on_the_host_names_the_card_that_it_would_buy_without(catalog):
    only_cards(catalog, ("rtx-5060", 300, 9, 0), ("rtx-3090", 1500, 9, 0))  # a host is 1,200
    total = dollars(ask(hours_per_week=10, budget=1500, host_price=0)["buy"])
    sentence = f"With 24 GB, the RTX 3090 would cost {total} in all in a PC that you have"
    assert sentence in ask(hours_per_week=10, budget=1500)["summary"]


@pytest.mark.parametrize(("price", "said"), [(1.14, True), (1.16, False)])
def test_a_much_faster_setup_for_little_more_is_named(price, said):
    only_offers(offer("a", "rtx-3090", 1), offer("b", "rtx-4090", price))
    answer = ask(hours_total=1000, pattern="interactive", condition="new")
    assert (answer["verdict"], answer["rent"]["gpu"]) == ("rent", "rtx-3090")
    assert ("For $140 more in all, the RTX 4090 at b is 1.8 times as fast" in answer["summary"]) == said
    assert ("faster_for_little" in codes(answer)) == said


@pytest.mark.parametrize("work", [{"utilization": 0.5, **NODE}, {"utilization": 0.5, "gpu_count": 8}])
def test_a_rack_is_not_filled_with_cards_that_are_made_for_a_desk(catalog, work):
    only_cards(catalog, ("rtx-pro-6000", 5000, 9, 0), ("rtx-pro-6000-max-q", 20_000, 9, 0))
    assert ask(**work, buy_gpu_count=8, max_slowdown=3)["buy"]["gpu"] == "rtx-pro-6000-max-q"
    assert "hot_cards" in codes(ask(**work, buy_gpu_count=8, buy_gpu="RTX PRO 6000 WS"))
    assert ask(utilization=0.5, gpu_count=2)["buy"]["gpu"] == "rtx-pro-6000"


def test_one_job_on_modules_is_not_moved_to_a_cluster_of_pcie_cards(catalog):
    only_cards(catalog, ("h100-pcie-80gb", 5000, 9, 0))
    only_offers(offer("a", "h100-pcie-80gb", 1, 8), offer("b", H100, 30, 8))
    cluster = {"utilization": 0.3, "gpu_count": 64, "reference_gpu": "H100", "max_slowdown": 4}
    one, separate = ask(**cluster), ask(**cluster, gpus_per_job=8)
    assert (one["buy"], one["rent"]["gpu"]) == (None, H100)
    assert "workload.gpus_per_job" in message(one, "nothing_to_buy")
    assert {separate[side]["gpu"] for side in ("buy", "rent")} == {"h100-pcie-80gb"}


@pytest.mark.parametrize(
    ("model", "memory", "count"),  # at about 4.5 bits a weight: 5, 40, 130 and 230 GB; and 580 for Kimi
    [
        ("llama-3.1-8b", "max-36gb", 1),
        ("llama-3.3-70b", "max-64gb", 1),
        ("qwen3-235b-a22b", "ultra-256gb", 1),
        ("llama-3.1-405b", "ultra-512gb", 1),
        ("kimi-k2", "ultra-512gb", 2),
    ],
)
def test_a_family_of_machines_means_the_cheapest_that_holds_the_model(model, memory, count):
    answer = ask(**CHAT, model=model, precision=4, buy_gpu="Mac Studio")
    assert (answer["buy"]["gpu"], answer["buy"]["gpu_count"]) == (f"mac-studio-m5-{memory}", count)
    assert ("linked_machines" in codes(answer)) == (count > 1)


def test_two_linked_machines_are_named_where_the_search_takes_a_server():
    question = {**CHAT, "model": "kimi-k2", "precision": 4}
    assert f"512GB also hold the model, and sell for ${2 * 22_299:,}" in ask(**question)["summary"]
    assert "linked_machines" not in codes(ask(**question, needs_cuda=True))
    assert "linked_machines" not in codes(ask(**question, budget=40_000))


@pytest.mark.parametrize(
    ("code", "question", "other_way"),
    [
        ("one_job_assumed", {"utilization": 0.5, "gpu_count": 8}, {"gpus_per_job": 1}),
        ("fewer_bits", {**CHAT, "model": "llama-3.3-70b"}, {"precision": 4}),
    ],
)
def test_the_other_reading_is_priced_on_both_sides(code, question, other_way):
    summary, other = ask(**question)["summary"], ask(**question, **other_way)
    assert f"{dollars(other['buy'])} to own" in summary
    assert f"{dollars(other['rent'])} to rent" in summary
    assert code not in codes(other)


def test_more_cards_are_named_where_they_cost_less_than_renting_the_rest(catalog):
    only_cards(catalog, ("rtx-3090", 1500, 9, 0))  # about half as fast as the reference
    question = {"utilization": 1, "gpu_count": 2, "task": "image_generation"}
    answer, more = ask(**question, max_slowdown=3), ask(**question, buy_gpu_count=4)
    assert answer["buy"]["costs"]["overflow"] > more["buy"]["costs"]["overflow"] == 0
    assert f"would cost {dollars(more['buy'])} in all" in message(answer, "more_cards_cheaper")


def test_a_used_server_comes_with_the_cost_of_a_new_one():
    answer, new = (ask(utilization=0.8, **NODE, **more) for more in ({}, {"condition": "new"}))
    new = next(each for each in (new["buy"], *new["alternatives"]["buy"]) if each["relative_speed"] >= 1)
    assert dollars(new) in message(answer, "new_instead")


def test_a_cheaper_offer_in_instances_too_small_is_named():
    only_offers(offer("a", "rtx-4090", 0.6), offer("b", "rtx-4090", 4, 4))
    said = message(ask(utilization=0.5, gpu_count=4), "smaller_instances")
    assert "a's RTX 4090 would do the work for 40% less rent, but is not listed with 4" in said
    assert "smaller_instances" not in codes(ask(utilization=0.5, gpu_count=4, gpus_per_job=1))


def test_a_commitment_paid_in_advance_is_not_set_against_hourly_offers():
    paid = offer("b", "rtx-4090", 0, 4, "committed", upfront_price=1000, commitment_months=12)
    only_offers(offer("a", "rtx-4090", 0.6), paid)
    answer = ask(utilization=0.5, gpu_count=4, plans=["on_demand", "committed"])
    assert (answer["rent"]["total"], "smaller_instances" in codes(answer)) == (3000, False)


def test_bursts_come_with_the_rent_at_the_users_own_pace():
    only_offers(offer("a", "rtx-4090", 1), offer("b", H100, 2))
    answer = ask(hours_total=1000)
    assert answer["rent"]["gpu"] == H100
    assert "nearer your own pace, the RTX 4090 at a costs $1,000." in answer["summary"]


@pytest.mark.parametrize(("median", "said"), [(0.1, True), (0.9, False)])
def test_marketplaces_are_named_where_their_median_would_turn_the_verdict(median, said):
    hosts = [
        offer(name, "rtx-4090", median + step, marketplace=True)
        for name, step in (("x", -0.01), ("y", 0), ("z", 0.01))
    ]
    only_offers(offer("a", "rtx-4090", 1), *hosts)
    answer = ask(hours_per_week=50)
    assert (answer["verdict"], "marketplace_cheaper" in codes(answer)) == ("buy", said)
    assert "marketplace_cheaper" not in codes(ask(hours_per_week=50, marketplaces=False))


def test_a_model_that_only_just_fits_is_pointed_out():
    question = {**CHAT, "precision": 4, "buy_gpu": "Strix Halo 128GB"}
    assert "The model fills 99%" in ask(**question, model="qwen3-235b-a22b")["summary"]
    assert "memory_full" not in codes(ask(**question, model="gpt-oss-120b"))


@pytest.mark.parametrize("named", ["buy_gpu", "reference_gpu"])
def test_whoever_names_a_gpu_without_cuda_may_rent_one(catalog, named):
    only_offers(offer("a", "mi300x", 1), offer("b", "b300-sxm", 9))
    fields = {named: "MI300X", "task": "inference", "utilization": 0.5}
    answer = ask(**fields)
    assert (answer["rent"]["gpu"], assumed(answer)["workload.needs_cuda"]) == ("mi300x", False)
    assert "no_cuda" in codes(answer)
    assert ask(**fields, needs_cuda=True)["rent"]["gpu"] == "b300-sxm"
    without_default(catalog, "rule.named_without_cuda")
    assert ask(**fields)["rent"]["gpu"] == "b300-sxm"


def test_an_owned_or_serving_gpu_without_cuda_counts_too():
    owner = {
        "upgrade": {"owned_gpu": "rx-7900-xtx"},
        "workload": {"reference_gpu": "4090", "utilization": 0.5},
    }
    served = ask(model="llama-3.1-8b", requests_per_day=100_000, buy_gpu="MI300X")
    assert [assumed(each)["workload.needs_cuda"] for each in (costcalc.upgrade(owner), served)] == [False] * 2


def test_fewer_of_a_much_faster_gpu_that_is_named_are_priced():
    fields = {"gpu_count": 64, "reference_gpu": "a100-sxm4-80gb", "buy_gpu": "B200", "utilization": 0.8}
    fewer = ask(**fields, buy_gpu_count=16)
    assert fewer["buy"]["relative_speed"] >= 1
    said = f"with buy.gpu_count=16, owning costs {dollars(fewer['buy'])}, ${fewer['savings']:,.0f} less than"
    assert said in ask(**fields)["summary"]
    assert said in ask(**fields, budget=2e6)["summary"]
    for stated in ({"buy_gpu_count": 64}, {"system_price": 4e6}, {"reference_gpu": "B300"}):
        assert "fewer_cards_cheaper" not in codes(ask(**fields | stated))


def test_a_replacement_is_also_priced_at_the_size_of_the_work():
    def upgrade(**buy):
        owned = {"owned_gpu": "a100-sxm4-80gb", "owned_gpu_count": 64}
        return costcalc.upgrade(
            {"upgrade": owned, "workload": {"utilization": 0.8}, "buy": {"gpu": "B200", **buy}}
        )

    saves = f"with buy.gpu_count=16, replacing saves ${upgrade(gpu_count=16)['savings']:,.0f}."
    assert saves in upgrade()["summary"]
    assert "fewer_cards_cheaper" not in codes(upgrade(gpu_count=64))


@pytest.mark.parametrize(
    ("location", "gpu", "said"),
    [
        ("CN", "A100", True),
        ("AE", "H100", True),
        ("SA", "4090", True),
        ("RU", "H100", True),
        ("CN", "3090", False),
        ("IL", "H100", False),
    ],
)
def test_export_controls_are_named_where_they_may_apply(location, gpu, said):
    answer = ask(utilization=0.8, buy_gpu=gpu, location=location, electricity_price=0.1)
    assert ("US export licence" in answer["summary"], "export_controls" in codes(answer)) == (said, said)


@pytest.mark.parametrize(("hours", "said"), [(24, True), (13, True), (12, False)])
def test_a_whole_day_of_chat_is_said_to_be_counted_as_busy(hours, said):
    summary = ask(model="llama3.1:8b", **CHAT | {"hours_per_day": hours})["summary"]
    assert (f"All {hours} hours a day count as generating at full load" in summary) == said


def test_a_near_tie_that_is_no_slower_and_far_cheaper_to_buy_is_named():
    answer = ask(gpu_count=8, reference_gpu="H100", utilization=0.5, location="NL", horizon_months=60)
    best = answer["buy"]
    near = next(each for each in answer["alternatives"]["buy"] if each["gpu"] == "h100-sxm5-80gb")
    less = 1 - near["costs"]["purchase"] / best["costs"]["purchase"]
    extra = near["total"] - best["total"]
    assert (
        f"For ${extra:,.0f} more in all, the used 8 × H100 SXM machine costs {less:.0%} less"
        in answer["summary"]
    )
    assert "faster_for_little" not in codes(answer)


def test_how_a_place_was_read_closes_the_summary():
    summary = ask(utilization=0.15, location="CA")["summary"]
    assert summary.index("CA is taken to mean Canada.") > summary.index(" over 3 years")
