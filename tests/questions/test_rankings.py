import csv
import io
from pathlib import Path

import pytest
from click.testing import CliRunner

import costcalc
from costcalc.api.compare import COMPARE
from costcalc.api.rankings import RANKINGS
from costcalc.cli import main
from costcalc.options.ranking import METRICS
from costcalc.schemas.form import nested
from pricing.gpus import gpu_table
from pricing.hardware import current_prices
from tests.asking import assumed, codes
from tests.questions.cards import answer, refused

JANUARY_2023 = "prices=launch released_by=2023-01-30 min_vram_gb=0"


def ranking(query=""):
    return answer(RANKINGS, query)


def cards(query=""):
    return {item["gpu"]: item for item in ranking(query)["items"]}


def left_out(query):
    return {card["gpu"]: card["field"] for card in ranking(query)["left_out"]}


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("task", ["training", "inference", "llm_generation", "image_generation"])
def test_every_card_is_either_ranked_best_first_or_left_out_with_a_reason(catalog, metric, task):
    found = ranking(f"metric={metric} task={task}")
    scores = [item["score"] for item in found["items"]]
    assert scores == sorted(scores, reverse=True)
    listed = [card["gpu"] for card in found["items"] + found["left_out"]]
    assert sorted(listed) == sorted(gpu_table(catalog).by_id)


@pytest.mark.parametrize(
    ("metric", "per"),
    [
        ("purchase", lambda item: item["price"]),
        ("ownership", lambda item: item["buy"]["total"] - item["buy"]["costs"]["overflow"]),
        ("rental", lambda item: item["price"]),
        ("energy", lambda item: item["buy"]["gpu_draw_w"] * item["gpu_count"] / 1000),
        ("speed", lambda item: 1),
    ],
)
def test_a_score_is_speed_over_the_metrics_measure(metric, per):
    for item in cards(f"metric={metric} min_vram_gb=0 gpu_count=2").values():
        assert item["score"] == pytest.approx(item["relative_speed"] / per(item), rel=1e-4)


def test_the_cost_of_owning_by_hand():
    query = (
        "metric=ownership buy.gpu=3090 system_price=2200 power_w=450 idle_power_w=0 resale_value=0 "
        "electricity_price=0.12 utilization=0.15"
    )
    by_hand = 2200 + 0.45 * 0.15 * 8760 * 3 * 0.12
    assert cards(query)["rtx-3090"]["score"] == pytest.approx(1 / by_hand, rel=1e-5)
    assert cards(query)["rtx-4090"]["buy"]["power_w"] > 450  # the user's figures are for one card's machine


def test_the_defaults_are_reported():
    found = ranking()
    expected = {"metric": "purchase", "workload.utilization": 0.5, "workload.min_vram_gb": 24}
    assert assumed(found).items() >= expected.items()
    assert "memory_assumed" in codes(found)
    assert assumed(ranking("task=image_generation"))["workload.min_vram_gb"] == 12


@pytest.mark.parametrize(
    "terms",
    [
        "utilization=0.9 buy.surcharge=0.1",
        "utilization=0.3 gpu_count=8 location=DE currency=EUR tax_rate=0.2 discount_rate=0.08",
        "hours_per_week=40 gpu_count=2 host_price=500 lead_time_months=2 pattern=interactive",
        "utilization=0.5 power_limit_w=250 condition=used",
    ],
)
def test_a_machine_and_a_rental_have_the_figures_that_compare_gives(terms):
    terms += " reference_gpu=4090 min_vram_gb=12"
    for gpu, item in cards(f"metric=ownership {terms}").items():
        buy = answer(COMPARE, f"{terms} buy.gpu={gpu}")["buy"]
        for name in ("total", "costs", "power_w", "energy_kwh", "per_gpu_hour", "gpu_count", "condition"):
            assert item["buy"][name] == buy[name], (gpu, name)
        assert item["relative_speed"] == buy["relative_speed"]
    terms = terms.replace("power_limit_w=250", "")
    for gpu, item in cards(f"metric=rental {terms}").items():
        rent = answer(COMPARE, f"{terms} rent.gpu={gpu}")["rent"]
        assert (item["rent"]["total"], item["relative_speed"]) == (rent["total"], rent["relative_speed"])


def test_the_assumptions_sent_back_give_the_first_card_its_score_again():
    first = ranking("metric=ownership")
    again = costcalc.rankings(nested(assumed(first) | {"metric": "ownership"}))["items"][0]
    assert (again["gpu"], again["score"]) == (first["items"][0]["gpu"], first["items"][0]["score"])


def test_a_card_without_a_price_is_listed_for_speed_and_energy_but_never_for_purchase(catalog):
    assert "a40" not in {price.gpu for price in current_prices(catalog)}
    for metric in ("speed", "energy"):
        card = cards(f"metric={metric}")["a40"]
        assert (card["price"], card["buy"]["total"], card["buy"]["own_price"]) == (None, None, False)
    for query in ("metric=purchase", "metric=ownership", "metric=speed budget=100000"):
        assert left_out(query)["a40"] == "gpu_prices"


def test_old_cards_and_amd_are_not_picked_unless_asked_for():
    assert {"v100-pcie-32gb", "p40", "rx-7900-xtx"}.isdisjoint(cards())
    assert "rx-7900-xtx" not in cards("metric=speed")
    assert "radeon-ai-pro-r9700" in cards("needs_cuda=false")
    assert left_out("needs_cuda=false")["rx-7900-xtx"] == "gpus"  # first, on a price of July
    assert "outdated_gpu" in codes(cards("metric=speed")["p40"])
    assert set(cards("gpus=P40,4090")) == {"p40", "rtx-4090"}


def test_a_fanless_card_is_not_put_in_the_users_pc_and_its_server_counts_against_a_budget():
    assert left_out("metric=ownership host_price=0")["a30"] == "buy.host_price"
    assert left_out("budget=3000")["a30"] == "buy.budget"
    assert "passive_cooling" in codes(cards()["a30"])


def test_modules_are_priced_as_whole_servers():
    assert left_out("")["h100-sxm5-80gb"] == "workload.gpu_count"
    server = cards("gpu_count=8 condition=new")["h100-sxm5-80gb"]
    assert server["price"] == server["buy"]["system_price"]
    # July's $285,000, and the median rise of the data-centre cards in Korea: the H100 NVL's.
    assert server["price"] == pytest.approx(285_000 * 45_400 / 40_845, rel=1e-4)


@pytest.mark.parametrize(
    "prices",
    [
        "gpu_prices=4090:1800,A40:2500",
        "gpu_prices=4090:$1,800.00;a40:2500",
        "gpu_prices=4090:1800 gpu_prices=A40:2500",
    ],
)
def test_own_prices_for_several_cards(prices):
    found = cards(prices)
    assert (found["rtx-4090"]["price"], found["a40"]["price"]) == (1800, 2500)
    assert (found["a40"]["buy"]["own_price"], found["rtx-3090"]["buy"]["own_price"]) == (True, False)
    assert list(found.values()) == costcalc.rankings({"gpu_prices": {"4090": 1800, "A40": 2500}})["items"]


def test_own_prices_are_in_the_requests_currency_and_catalog_prices_are_converted():
    found = cards("currency=EUR exchange_rate=0.5 buy.gpu=3090 gpu_price=700 gpu_prices=5090:2000")
    assert (found["rtx-3090"]["price"], found["rtx-5090"]["price"]) == (700, 2000)
    assert found["rtx-4090"]["price"] == cards()["rtx-4090"]["price"] / 2


def test_a_priced_card_is_listed_though_it_lacks_the_assumed_memory():
    assert "memory_short" in codes(cards("gpu_prices=4070:400")["rtx-4070"])
    assert left_out("gpu_prices=4070:400 min_vram_gb=24")["rtx-4070"] == "workload.min_vram_gb"


def test_an_imported_quote_sets_a_cards_price(tmp_path):
    quotes = tmp_path / "quotes.csv"
    quotes.write_text("gpu,price,condition,date\nA40,999,used,2026-11-01\n")
    assert CliRunner().invoke(main, ["prices", "import", str(quotes)]).exit_code == 0
    first = ranking()["items"][0]
    assert (first["gpu"], first["price"], first["buy"]["own_price"]) == ("a40", 999, True)


def test_an_own_rent_applies_to_its_card_alone():
    terms = "metric=rental reference_gpu=4090"
    found, listed = cards(f"{terms} rent.gpu=A40 hourly_price=0.1"), cards(terms)
    assert (found["a40"]["rank"], found["a40"]["price"]) == (1, 0.1)
    assert found["rtx-4090"]["price"] == listed["rtx-4090"]["price"]


def test_overhead_lowers_a_rental_score_and_a_budget_does_not_limit_it():
    plain, found = cards("metric=rental"), ranking("metric=rental overhead_share=0.25 budget=1")
    for item in found["items"]:
        assert item["score"] == pytest.approx(plain[item["gpu"]]["score"] / 1.25, rel=1e-5)
    assert len(found["items"]) == len(plain)
    assert "fields_unused" in codes(found)


def test_launch_prices_of_the_cards_released_by_a_day():
    found = cards(JANUARY_2023)
    assert [found[gpu]["price"] for gpu in ("rtx-3080-10gb", "rtx-4070-ti", "rtx-4090")] == [699, 799, 1599]
    assert left_out(JANUARY_2023)["rtx-4070"] == "released_by"
    assert "rtx-4070-ti" in cards("prices=launch released_by=2023-01-05 min_vram_gb=0")
    assert "rtx-4070-ti" not in cards("prices=launch released_by=2023-01-04 min_vram_gb=0")


@pytest.mark.parametrize("work", ["task=training precision=16", "task=inference precision=8"])
def test_the_docs_comparison_with_dettmers_is_what_the_route_answers(work):
    manual = (Path(__file__).parents[2] / "docs" / "rankings.md").read_text(encoding="utf-8")
    for item in ranking(f"{JANUARY_2023} {work}")["items"][:5]:
        assert f"{item['gpu_name']}, {item['share_of_best']:.0%}" in manual


def test_budget_condition_and_memory_filter_the_list():
    found = cards("budget=1100 condition=new min_vram_gb=16 buy.surcharge=0.1")
    assert found
    for item in found.values():
        assert item["price"] * 1.1 <= 1100
        assert (item["buy"]["condition"], item["vram_gb"] >= 16) == ("new", True)
    assert all(item["price"] <= 600 for item in cards("budget=1000 host_price=400 min_vram_gb=0").values())


def test_assumed_memory_gives_way_to_a_budget():
    found = ranking("budget=500")
    assert max(item["price"] for item in found["items"]) <= 500
    assert {"memory_lowered", "budget_cards_only"} <= codes(found)


def test_a_model_sets_each_cards_count_and_the_slowest_stream_filters():
    model = "model=llama-3.1-70b precision=4 task=llm_generation"
    found = cards(model)
    assert (found["rtx-3090"]["gpu_count"], found["rtx-a6000"]["gpu_count"]) == (2, 1)
    assert found["rtx-3090"]["price"] == 2 * found["rtx-3090"]["buy"]["gpu_price"]
    assert left_out(model)["rtx-3070"] == "workload.model"
    assert min(item["tokens_per_s"] for item in cards(f"{model} min_tokens_per_s=20").values()) >= 20


def test_every_machine_fits_a_given_circuit():
    found = cards("metric=speed buy.gpu_count=4 circuit_w=1440")
    assert max(item["buy"]["power_w"] for item in found.values()) <= 1440
    assert found["rtx-3090"]["buy"]["power_limit_w"] == (1440 * 0.92 - 220) // 4
    assert "rtx-5090" not in found  # its floor is 400 W


def test_the_checklist():
    found = cards()
    assert found["rtx-3090"]["checklist"] == {
        "power_supply_w": 750,  # (350 + 130) × 1.4 = 672
        "board_power_w": 350,
        "slot_width": 3,
        "cooling": "active",
        "form_factor": "PCIe",
        "compute_capability": 8.6,
        "precisions": ["fp32", "fp16", "bf16", "tf32", "int8"],
        "nvlink": "bridge",
    }
    assert cards("gpu_count=4")["rtx-3090"]["checklist"]["power_supply_w"] == 2400  # (1,400 + 220) × 1.4
    assert found["dgx-spark"]["checklist"]["power_supply_w"] is None
    assert "precision_fallback" in codes(cards("precision=8")["rtx-3090"])


@pytest.mark.parametrize(
    ("query", "field", "remedy"),
    [
        ("metric=cheapest", "metric", "ownership"),
        ("min_vram_gb=1000", "workload.min_vram_gb", "to 270"),
        ("budget=10", "buy.budget", "Raise buy.budget to $"),
        ("released_by=01/02/2023", "released_by", "2023-01-31"),
        ("released_by=2023-02-30", "released_by", "2023-01-31"),
        ("released_by=1999-01-01", "released_by", "later"),
        ("gpu_prices=4090", "gpu_prices", "4090:1800,3090:700"),
        ("gpu_prices=4090:0", "gpu_prices", "For '4090'"),
        ("gpu_prices=4090:1,800", "gpu_prices", "1800"),
        ("gpu_prices=4099:100", "gpu_prices", "Did you mean"),
        ("gpu_prices=4090:1,RTX4090:2", "gpu_prices", "twice"),
        ("gpu_prices=4090:1 buy.gpu=4090 gpu_price=2", "gpu_prices", "Keep one"),
        ("gpus=RTX6000", "gpus", "Ada"),
        ("gpus=A40", "gpu_prices", "Give yours"),
        ("power_w=500", "buy.power_w", "buy.gpu"),
        ("buy.gpu=4090 gpu_price=0", "buy.gpu_price", "ownership"),
        ("metric=rental hourly_price=2", "rent.hourly_price", "rent.gpu"),
        ("metric=rental prices=launch", "prices", "another metric"),
        ("prices=launch condition=used", "buy.condition", "new cards"),
        ("circuit_w=15", "site.circuit_w", "amperes"),
        ("model=llama-3.1-405b buy.gpu_count=1", "workload.model", "more GPUs"),
    ],
)
def test_a_refusal_names_the_field_and_what_would_work(query, field, remedy):
    assert remedy in refused(RANKINGS, query)[field]


def test_the_route_gives_json_csv_and_one_value(client):
    items = client.get("/v1/rankings?metric=speed").json["items"]
    rows = list(
        csv.DictReader(io.StringIO(client.get("/v1/rankings.csv?metric=speed").data.decode("utf-8-sig")))
    )
    assert [(row["gpu"], float(row["price"]) if row["price"] else None) for row in rows] == [
        (item["gpu"], item["price"]) for item in items
    ]
    assert client.get("/v1/rankings?metric=speed&field=items.0.gpu").text == items[0]["gpu"]
    assert client.post("/v1/rankings", json={"metric": "speed"}).json["items"] == items
