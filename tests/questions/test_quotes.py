"""Quotes: each total is a buy-or-rent answer's, and each figure to bargain with holds when sent back."""

import copy
import random

import pytest

import costcalc
from costcalc.schemas.quotes_answer import QuotesAnswer

FREE_TO_RUN = {"power_w": 0, "upkeep_per_year": 0, "resale_value": 0}
YEAR = {"workload": {"utilization": 0.5}, "finance": {"horizon_months": 12}}
PLAIN = YEAR | {
    "quotes": [
        {"name": "Own", "buy": FREE_TO_RUN | {"system_price": 7008}},
        {"name": "Hourly", "rent": {"hourly_price": 1}},
        {"name": "Euros", "currency": "EUR", "exchange_rate": 0.5, "rent": {"hourly_price": 0.6}},
    ]
}
H100 = {"gpu": "H100 SXM", "gpu_count": 8}
TRAFFIC = {
    "workload": {"model": "llama-3.3-70b", "precision": 8, "requests_per_day": 400_000},
    "quotes": [
        {
            "name": "Server",
            "buy": {"gpu": "H200", "gpu_count": 2, "system_price": 80_000, "lead_time_months": 2},
        },
        {"name": "Cloud", "rent": {"gpu": "H200", "gpu_count": 2, "hourly_price": 6, "credits": 9000}},
        {"name": "Tokens", "api": {"input_price": 0.9, "output_price": 0.9}},
    ],
}


def by_name(answer):
    assert QuotesAnswer().validate(answer) == {}
    return {item["name"]: item for item in answer["items"]}


def desk(seed):
    draw = random.Random(seed)

    def setup():
        return {
            "gpu": draw.choice(["H100 SXM", "H200 SXM", "A100 SXM4 80GB"]),
            "gpu_count": draw.choice([8, 16]),
        }

    def bought(**price):
        return {"buy": setup() | {"lead_time_months": draw.choice([0, 3])} | price}

    def rented(low, high, **rest):
        return {"rent": setup() | {"gpu_hour_price": draw.uniform(low, high)} | rest}

    offers = [
        bought(system_price=draw.uniform(2e5, 5e5)),
        bought(gpu_price=draw.uniform(2e4, 4e4), loan_rate=0.09),
        bought(
            lease_per_month=draw.uniform(6e3, 12e3), lease_months=24, buyout_price=draw.choice([None, 9e4])
        ),
        rented(2, 5, credits=draw.uniform(1e4, 2e5)),
        rented(2, 5),
        rented(1, 2, commitment_months=12, upfront_price=2e4, credits=draw.uniform(0, 1e5)),
    ]
    return {
        "workload": {"utilization": draw.uniform(0.1, 1), "reference_gpu": "H100 SXM", "gpu_count": 8},
        "finance": {"discount_rate": 0.1, "tax_rate": draw.choice([0, 0.25]), "horizon_months": 40},
        "quotes": [{"name": f"Seller {place}"} | offer for place, offer in enumerate(offers)],
    }


def test_plain_quotes_by_hand():
    answer = costcalc.quotes(PLAIN)
    items = by_name(answer)
    assert [(name, item["total"], item["extra"]) for name, item in items.items()] == [
        ("Hourly", 4380, 0),
        ("Euros", 5256, 876),
        ("Own", 7008, 2628),
    ]
    assert [item["price_to_win"] for item in items.values()] == [
        None,
        {"field": "rent.hourly_price", "value": pytest.approx(0.5)},
        {"field": "buy.system_price", "value": pytest.approx(4380)},
    ]
    assert [tuple(each.values()) for each in answer["winners"]] == [(0, 0.8, "Hourly"), (0.8, 1, "Own")]
    assert [(item["cash_at_start"], item["cash_by_year"]) for item in items.values()][::2] == [
        (0, [4380]),
        (7008, [0]),
    ]
    assert answer["summary"].startswith('"Hourly" is the cheapest, at $4,380 over 1 year. That is $876 less')


@pytest.mark.parametrize("request_", [*map(desk, range(4)), TRAFFIC])
def test_a_total_is_what_compare_gives_beside_the_cheapest_on_demand_quote(request_):
    answer, quotes = costcalc.quotes(request_), {each["name"]: each for each in request_["quotes"]}
    shared = {name: group for name, group in request_.items() if name != "quotes"}
    for name, item in by_name(answer).items():
        side = item["side"]
        alone = costcalc.compare(
            shared | {"rent": quotes[answer["overflow_to"]]["rent"], side: quotes[name][side]}
        )
        assert (item["total"], item["costs"]) == (alone[side]["total"], alone[side]["costs"])
    assert answer["market"]["rent"] == costcalc.compare(shared)["rent"]


@pytest.mark.parametrize("request_", [*map(desk, range(8)), TRAFFIC])
def test_the_price_to_win_ties_when_it_is_sent_back(request_):
    items = [item for item in costcalc.quotes(request_)["items"] if item["price_to_win"]]
    assert items
    for item in items:
        changed = copy.deepcopy(request_)
        side, name = item["price_to_win"]["field"].split(".")
        next(each for each in changed["quotes"] if each["name"] == item["name"])[side][name] = item[
            "price_to_win"
        ]["value"]
        first, second = costcalc.quotes(changed)["items"][:2]
        assert item["name"] in (first["name"], second["name"])
        assert second["extra"] <= 0.011


@pytest.mark.parametrize("seed", range(8))
def test_each_winner_wins_its_stretch_and_ties_at_its_ends(seed):
    request = desk(seed)
    stretches = costcalc.quotes(request)["winners"]
    assert (stretches[0]["from_utilization"], stretches[-1]["to_utilization"]) == (0, 1)
    for stretch in stretches:
        low, high = stretch["from_utilization"], stretch["to_utilization"]
        for utilization in {low, (low + high) / 2, high} - {0}:
            request["workload"]["utilization"] = utilization
            assert by_name(costcalc.quotes(request))[stretch["name"]]["extra"] <= 0.011


def test_the_first_setup_is_the_reference_and_the_catalog_takes_the_overflow():
    small = {"gpu": "H100 SXM", "gpu_count": 8, "system_price": 250_000}
    quotes = [
        {"name": "Large", "buy": small | {"gpu_count": 16, "system_price": 5e5}},
        {"name": "Small", "buy": small},
    ]
    answer = costcalc.quotes({"workload": {"utilization": 0.9}, "quotes": quotes})
    workload = {"utilization": 0.9, "gpu_count": 16, "reference_gpu": "H100 SXM"}
    alone = costcalc.compare({"workload": workload, "buy": small})["buy"]
    assert alone["costs"]["overflow"] > 0
    assert (by_name(answer)["Small"]["total"], answer["overflow_to"]) == (alone["total"], None)
    assert {"workload.gpu_count": 16}.items() <= {
        e["field"]: e["value"] for e in answer["assumptions"]
    }.items()


def test_a_price_is_set_against_the_catalogs_for_the_same_thing():
    listed = costcalc.compare(YEAR | {"buy": H100 | {"condition": "new"}, "rent": H100})
    quotes = [
        {"name": "Dear", "buy": H100 | {"system_price": 1.1 * listed["buy"]["costs"]["purchase"]}},
        {"name": "Cheap", "rent": H100 | {"hourly_price": 0.8 * listed["rent"]["hourly_price"]}},
        {"name": "Unnamed", "rent": {"hourly_price": 30}},
        {"name": "Listed", "rent": H100},
    ]
    answer = costcalc.quotes(YEAR | {"quotes": quotes})
    ratios = {name: item["against_market"] for name, item in by_name(answer).items()}
    assert ratios == {"Dear": 1.1, "Cheap": 0.8, "Unnamed": None, "Listed": None}
    assert {"catalog_priced", "speed_assumed"} <= {each["code"] for each in answer["warnings"]}


def test_assumptions_go_back_in_the_quotes_own_currency_and_silence_is_pointed_out():
    quotes = [
        {"name": "Silent", "currency": "GBP", "buy": H100 | {"system_price": 200_000}},
        {"name": "Full", "buy": H100 | {"system_price": 260_000, "upkeep_per_year": 9000}},
    ]
    request = YEAR | {"currency": "EUR", "quotes": quotes}
    answer = costcalc.quotes(request)
    silent = by_name(answer)["Silent"]
    assert (silent["left_out"], by_name(answer)["Full"]["left_out"]) == (["buy.upkeep_per_year"], [])
    assert 'stated by "Full", but not by "Silent"' in answer["warnings"][0]["message"]
    quotes[0]["buy"] |= {
        e["field"][4:]: e["value"] for e in silent["assumptions"] if e["field"][:4] == "buy."
    }
    assert by_name(costcalc.quotes(request))["Silent"]["total"] == pytest.approx(silent["total"], abs=0.011)


def test_a_training_run_is_the_same_work_for_each():
    workload = {"model": "llama-3.1-8b", "train_tokens": 2e10, "runs": 10}
    quotes = [
        {"name": "A", "rent": H100 | {"hourly_price": 20}},
        {"name": "B", "buy": H100 | {"system_price": 3e5}},
    ]
    answer = costcalc.quotes({"workload": workload, "quotes": quotes})
    alone = costcalc.compare({"workload": workload, "rent": quotes[0]["rent"], "buy": quotes[1]["buy"]})
    assert [by_name(answer)[name]["total"] for name in "AB"] == [
        alone["rent"]["total"],
        alone["buy"]["total"],
    ]
    assert answer["winners"] is None


def test_bad_quotes_are_refused_by_name_and_field_all_at_once():
    quotes = [
        {"name": "Dell", "buy": {"system_price": -1, "gpu": "H10000"}},
        {"name": "Dell", "rent": {"hourly_price": 1}},
        {"rent": {"hourly_price": 1, "colour": 2}},
        {"name": "Both", "buy": {"system_price": 1}, "rent": {"hourly_price": 1}},
        {"name": "Empty"},
        "text",
        {"name": "Abroad", "currency": "XXQ", "buy": {"lease_per_month": 5, "loan_rate": 0}},
        {"name": "Tokens", "api": {"input_price": 1}},
        {"name": "Fine", "rent": {"hourly_price": 1}},
    ]
    with pytest.raises(costcalc.Refusal) as refused:
        costcalc.quotes(YEAR | {"quotes": quotes})
    errors = dict(refused.value.errors)
    assert {field.removeprefix("quotes.") for field in errors} == {
        *("0.buy.system_price", "0.buy.gpu", "1.name", "2.name", "2.rent.colour", "3.rent", "4", "5"),
        *("6.currency", "6.buy.loan_rate", "7.api.input_price"),
    }
    assert errors["quotes.6.currency"].startswith('Quote 7, "Abroad": ')


@pytest.mark.parametrize(
    ("changes", "fields"),
    [
        ({"quotes": []}, ["quotes"]),
        ({"quotes": None}, ["quotes"]),
        ({"quotes": [PLAIN["quotes"][0]] * 201}, ["quotes"]),
        (
            {"workload": {}, "quotes": [{"name": "A", "rent": {"credits": -1}}]},
            ["workload.utilization", "quotes.0.rent.credits"],
        ),
        ({"quotes": [{"name": "A", "buy": {"system_price": 9, "budget": 1}}]}, ["quotes.0.buy.budget"]),
    ],
)
def test_what_else_is_refused(changes, fields):
    with pytest.raises(costcalc.Refusal) as refused:
        costcalc.quotes(PLAIN | changes)
    assert [field for field, _ in refused.value.errors] == fields


def test_a_price_that_looks_half_filled_in_leads_the_summary():
    quotes = [{"name": "Half", "rent": H100 | {"upfront_price": 9000, "commitment_months": 12}}]
    assert costcalc.quotes(YEAR | {"quotes": quotes})["summary"].startswith(
        'Check "Half": rent.upfront_price.'
    )


def test_a_whole_price_without_a_count_says_what_it_is_taken_for():
    quotes = [
        {"name": "A", "rent": H100 | {"hourly_price": 20}},
        {"name": "B", "rent": {"gpu": "L40S", "hourly_price": 7}},
    ]
    warnings = {
        each["code"]: each["message"] for each in costcalc.quotes(YEAR | {"quotes": quotes})["warnings"]
    }
    assert warnings["gpu_count_assumed"].startswith('"B": Its price is taken to be for 8 × L40S')


RUNS = {"model": "llama-3.1-8b", "train_tokens": 5e9, "runs": 20, "deadline_days": 3}


@pytest.mark.parametrize("first", [0, 1, 2])
def test_a_runs_quote_with_no_count_is_sized_for_the_deadline(first):
    sides = [
        {"buy": {"gpu": "RTX PRO 6000", "gpu_price": 8000}},
        {"rent": {"gpu": "H100 SXM", "gpu_hour_price": 2.2}},
        {"buy": H100 | {"system_price": 250_000}},
    ]
    quotes = [{"name": str(place)} | side for place, side in enumerate(sides)]
    answer = costcalc.quotes({"workload": RUNS, "quotes": quotes[first:] + quotes[:first]})
    for place, side in enumerate(sides):
        alone, item = (
            costcalc.compare({"workload": RUNS} | side)[next(iter(side))],
            by_name(answer)[str(place)],
        )
        assert (item["gpu_count"], item["total"]) == (alone["gpu_count"], pytest.approx(alone["total"], 1e-4))
    assert answer["market"]["buy"]["run_days"] <= 3
    assert answer["market"]["rent"]["run_days"] <= 3


def test_a_bare_price_for_a_run_is_refused_by_name():
    with pytest.raises(costcalc.Refusal) as refused:
        costcalc.quotes({"workload": RUNS, "quotes": [{"name": "Dell", "buy": {"system_price": 9000}}]})
    assert [error.field for error in refused.value.errors] == ["quotes.0.buy.tokens_per_s"]


def test_a_runs_assumptions_sent_back_give_the_same_totals():
    quotes = [
        {"name": "Cards", "buy": {"gpu": "RTX PRO 6000", "gpu_price": 8000}},
        {"name": "Cloud", "rent": {"gpu": "H100 SXM", "gpu_hour_price": 2.2}},
    ]
    answer = costcalc.quotes({"workload": RUNS, "quotes": quotes})
    messages = [warning["message"].split(": ", 1)[-1] for warning in answer["warnings"]]
    assert sum("125.1 GB" in message for message in messages) == 1

    def assumed(group, entries):
        fields = ((*entry["field"].partition("."), entry["value"]) for entry in entries)
        return {name: value for of, _, name, value in fields if of == group}

    for quote, side in zip(quotes, ("buy", "rent"), strict=True):
        quote[side] |= assumed(side, by_name(answer)[quote["name"]]["assumptions"])
    again = costcalc.quotes({"workload": RUNS | assumed("workload", answer["assumptions"]), "quotes": quotes})
    assert [item["total"] for item in again["items"]] == [item["total"] for item in answer["items"]]


def test_an_api_quote_per_token_is_called_a_slip():
    quote = {"name": "Tokens", "api": {"input_price": 6e-7, "output_price": 0.7}}
    first = costcalc.quotes({"workload": {"requests_per_day": 1000}, "quotes": [quote]})["warnings"][0]
    assert (first["code"], first["message"].endswith("per token: write 0.6.")) == ("implausible_input", True)


@pytest.mark.parametrize("beside", [{}, {"model": "llama-3.3-70b"}])
def test_a_files_model_is_the_apis_own_in_its_row(beside):
    file = b"name,model,gpu,gpu_count,hourly_price,api.providers\n"
    file += b"Cloud,llama-3.3-70b,H200 SXM,2,6,\nClosed,gpt-4o,,,,openai\n"
    workload = {"requests_per_day": 1000}
    answer = costcalc.quotes({"workload": workload | beside}, file)
    alone = costcalc.compare({"workload": workload | {"model": "llama-3.3-70b"}, "api": {"model": "gpt-4o"}})
    assert by_name(answer)["Closed"]["total"] == alone["api"]["total"]
    assert "api_model_differs" in [warning["code"] for warning in answer["warnings"]]


def test_a_title_gives_the_currency_of_the_quotes_that_name_none():
    file = b"All prices in EUR\nname,hourly_price,currency\nParis,2,\nOhio,2,USD\n"
    items = by_name(costcalc.quotes(YEAR, file))
    assert (items["Paris"]["quoted_in"], items["Ohio"]["quoted_in"]) == ("EUR", "USD")


def test_a_sheet_in_peoples_own_words_gives_what_the_fields_give():
    file = """Vendor,GPU,Purchase price,APR,Monthly lease,Lease term (years),Buyout,Hourly price
        Dell,8x H100 SXM,"€265,000",9%,-,-,-,n/a
        Bank,8x H100 SXM,-,-,7900,2,1,-
        Cloud,4 × H100 SXM,,,,,,£9
        * Amounts in CHF unless marked"""
    quotes = [
        {"name": "Dell", "currency": "EUR", "buy": H100 | {"system_price": 265_000, "loan_rate": 0.09}},
        {
            "name": "Bank",
            "currency": "CHF",
            "buy": H100 | {"lease_per_month": 7900, "lease_months": 24, "buyout_price": 1},
        },
        {"name": "Cloud", "currency": "GBP", "rent": H100 | {"gpu_count": 4, "hourly_price": 9}},
    ]
    assert costcalc.quotes(YEAR, file.encode()) == costcalc.quotes(YEAR | {"quotes": quotes})


def test_each_column_of_figures_that_is_not_read_is_named():
    file = b"name,hourly_price,Setup fee,Nodes,Term,Quote date,Contact\nA,2,$5000,2,36,2026-11-01,Ann"
    said = [each["message"] for each in costcalc.quotes(YEAR, file)["warnings"] if each["code"] == "not_read"]
    assert [message.split("'")[1] for message in said] == ["Setup fee", "Nodes", "Term"]
    assert "commitment_months" in said[2]


def test_api_quotes_under_a_title_per_thousand_tokens_are_refused():
    file = b"Prices per 1K tokens\nname,input_price,output_price\nA,0.003,0.015"
    with pytest.raises(costcalc.Refusal, match="not for a million"):
        costcalc.quotes({"workload": {"requests_per_day": 1000}}, file)
